# From the user's formula and data to a terms object.

#' The data argument as a list of columns, or an environment, or `NULL`
#' @param data The user's value.
#' @param name String: the argument's name.
#' @noRd
check_data <- function(data, name = "data") {
  if (is.null(data) || is.list(data) || is.environment(data)) {
    return(data)
  }
  if (is.table(data) || stats::is.mts(data)) {
    return(as.data.frame(data))
  }
  abort(
    "bad_argument",
    "{.arg {name}} must be a data frame, but it holds {kind_of(data)}.",
    i = if (is.character(data)) {
      "Read a file first, with {.fn read.csv}, haven or readxl."
    } else if (inherits(data, "formula")) {
      "The formula comes first, and the data second."
    } else if (is.matrix(data)) {
      "Convert a matrix with {.fn as.data.frame}."
    }
  )
}

#' The terms of a fitter's formula, with `.` expanded
#' @param formula The user's value.
#' @param data Data frame, list, environment or `NULL`.
#' @noRd
read_terms <- function(formula, data) {
  if (!rlang::is_formula(formula, lhs = TRUE)) {
    abort(
      "bad_formula",
      "{.arg formula} must name an outcome and predictors, as in {.code y ~ x}.",
      i = if (is.data.frame(formula)) {
        "The formula comes first, and the data second."
      } else if (is.character(formula)) {
        "Remove the quotes, or convert the text with {.fn as.formula}."
      }
    )
  }
  read_terms_only(formula, data)
}

#' The terms of any formula
#' @inheritParams read_terms
#' @noRd
read_terms_only <- function(formula, data) {
  found <- screen_formula(formula, length(data) - 1)
  withCallingHandlers(
    terms.formula(formula, data = if (found$has_dot && is.list(data)) data),
    error = function(e) {
      abort("bad_formula", "The formula cannot be read.", x = "{conditionMessage(e)}")
    }
  )
}

#' Refuse too many terms before they are expanded, and `x^2`, which a formula reads as `x`
#' @param formula Formula.
#' @param dot Number: the columns that a dot stands for.
#' @return What src/bridge_formula.cpp found.
#' @noRd
screen_formula <- function(formula, dot = 1) {
  found <- engine_screen_formula(formula, dot)
  if (found$terms > most_columns) {
    abort(
      "too_many_columns",
      "The formula has about {format_count(found$terms)} terms, and the limit is
       {format_count(most_columns)} model columns.",
      i = "Use fewer predictors, or interactions of lower order."
    )
  }
  power <- found$lost_power
  if (!is.null(power)) {
    meant <- if (identical(power[[1]], quote(`:`))) call("*", power[[2]], power[[3]]) else power
    abort(
      "bad_formula",
      "In a formula {.code {expression_name(power)}} crosses terms, and squares nothing.",
      i = "For the arithmetic, write {.code I({expression_name(meant)})}."
    )
  }
  found
}

#' Terms that no longer need some of their variables
#' @param terms A terms object.
#' @param removed Integer positions of variables that no term uses.
#' @noRd
drop_variables <- function(terms, removed) {
  attr(terms, "variables") <- attr(terms, "variables")[-(removed + 1)]
  if (length(attr(terms, "factors")) > 0) {
    attr(terms, "factors") <- attr(terms, "factors")[-removed, , drop = FALSE]
  }
  offsets <- attr(terms, "offset")
  if (!is.null(offsets)) {
    attr(terms, "offset") <- offsets - findInterval(offsets, removed)
  }
  terms
}

#' An expression's name, as `model.frame()` gives it
#' @param expression A symbol or call.
#' @noRd
expression_name <- function(expression) {
  if (is.symbol(expression)) {
    return(as.character(expression))
  }
  paste(deparse(expression, width.cutoff = 500, backtick = TRUE), collapse = " ")
}

#' The expressions of a formula's variables, by name
#' @param terms A terms object.
#' @noRd
term_expressions <- function(terms) {
  expressions <- engine_term_variables(terms)
  for (k in seq_along(expressions)[!nzchar(names(expressions))]) {
    names(expressions)[k] <- expression_name(expressions[[k]])
  }
  expressions
}

#' One of a model's other formulas, which shares the main one's rows
#' @param formula A formula. Without a left side, it takes the main one's.
#' @param name String: the part's name.
#' @param main The main formula's terms.
#' @param data Data frame, list, environment or `NULL`.
#' @noRd
read_part <- function(formula, name, main, data) {
  screen_formula(formula)
  is_equation <- name %in% c("second", "selection")
  whole <- if (!is_equation) {
    stats::update.formula(stats::formula(main), formula)
  } else {
    rlang::new_formula(rlang::f_lhs(formula) %||% main[[2]], rlang::f_rhs(formula))
  }
  terms <- read_terms(whole, data)
  if (!is_equation) attr(terms, "intercept") <- 1L
  removed <- removed_variables(terms)
  if (length(removed) > 0) terms <- drop_variables(terms, removed)
  environment(terms) <- globalenv()
  list(terms = terms, expressions = term_expressions(terms), env = environment(formula))
}

#' A request whose formula, if it is `y ~ x | z`, is split at the bar
#' @param request List from `read_request()`.
#' @noRd
split_at_bar <- function(request) {
  formula <- request$formula
  if (inherits(formula, "Formula")) formula <- request$formula <- stats::formula(formula)
  if (rlang::is_formula(formula, lhs = TRUE) && rlang::is_call(formula[[3]], "|")) {
    request$formula[[3]] <- formula[[3]][[2]]
    request$parts$second <- rlang::new_formula(NULL, formula[[3]][[3]], environment(formula))
  }
  request
}

#' Refuse other packages' notation for fixed and random effects, which R would
#' read as "or"
#' @param expression A call to `|`.
#' @inheritParams read_expression
#' @noRd
check_bar <- function(expression, data, env, name) {
  is_condition <- function(side) {
    value <- tryCatch(
      suppressWarnings(read_expression(side, data, env, name)$value),
      socreg_bad_variable = function(e) NULL
    )
    length(value) > 1 && !is.factor(value) && all(value %in% c(0, 1, NA))
  }
  if (!all(vapply(as.list(expression)[-1], is_condition, NA))) {
    abort(
      "bad_formula", "{.code {name}} has a bar, which this model does not take.",
      i = "A bar sets off the second part of a model with a hurdle or inflated zeros.",
      i = "For fixed effects, add the groups as a term, as in {.code + factor(school)}.",
      i = "There are no random effects. To allow for groups, use {.code cluster = ~ school}."
    )
  }
}

#' Some expressions joined by `+`
#' @param expressions List of symbols and calls.
#' @noRd
sum_of <- function(expressions) {
  Reduce(function(a, b) call("+", a, b), expressions)
}
