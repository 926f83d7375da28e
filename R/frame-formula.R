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
  right <- formula[[length(formula)]]
  used <- all.names(right)
  if (any(used == "." | used == "^" | used == "*") || length(used) > most_columns) {
    check_term_count(right, length(data) - 1)
  }
  check_powers(right, used)
  withCallingHandlers(
    stats::terms.formula(formula, data = if (is.list(data) && any(used == ".")) data),
    error = function(e) {
      abort(
        "bad_formula", "The formula cannot be read.",
        x = "{conditionMessage(e)}"
      )
    }
  )
}

#' Refuse a formula that R would take minutes to expand
#' @param right Expression: the formula's right side.
#' @param dot Number of columns that `.` stands for.
#' @noRd
check_term_count <- function(right, dot) {
  terms <- count_terms(right, dot)
  if (terms > most_columns) {
    abort(
      "too_many_columns",
      "The formula has about {format_count(terms)} terms, and the limit is
       {format_count(most_columns)} model columns.",
      i = "Use fewer predictors, or interactions of lower order."
    )
  }
}

#' Refuse `x^2` and `x * x`, which a formula reads as plain `x`
#' @param right Expression: a formula's right side.
#' @param used Character vector: its names.
#' @noRd
check_powers <- function(right, used = all.names(right)) {
  pending <- if (any(used == "^" | used == "*" | used == ":")) list(right)
  while (length(pending) > 0) {
    x <- pending[[1]]
    pending <- pending[-1]
    if (!rlang::is_call(x, c("+", "-", "(", "|", "*", ":", "/", "^", "%in%"))) next
    if (is_lost_power(x)) {
      meant <- if (identical(x[[1]], quote(`:`))) call("*", x[[2]], x[[3]]) else x
      abort(
        "bad_formula",
        "In a formula {.code {expression_name(x)}} crosses terms, and squares nothing.",
        i = "For the arithmetic, write {.code I({expression_name(meant)})}."
      )
    }
    # A term that is taken out cannot be missed.
    pending <- c(as.list(x)[if (rlang::is_call(x, "-", 2)) 2 else -1], pending)
  }
}

#' Does a formula's operator cross one term with itself?
#' @param x A call.
#' @noRd
is_lost_power <- function(x) {
  if (rlang::is_call(x, c("*", ":"), 2)) {
    return(identical(x[[2]], x[[3]]) && is_lost_power(call("^", x[[2]], 2)))
  }
  rlang::is_call(x, "^", 2) && !identical(x[[3]], 1) && !"." %in% all.names(x) &&
    count_terms(x[[2]], 1) <= 1
}

#' How many terms a formula expands to, if no variable is repeated
#' @inheritParams check_term_count
#' @noRd
count_terms <- function(right, dot) {
  total <- 0
  # A long sum nests to the left, too deeply for recursion.
  while (rlang::is_call(right, c("+", "-"), n = 2)) {
    sign <- if (identical(right[[1]], quote(`+`))) 1 else -1
    total <- total + sign * count_terms(right[[3]], dot)
    right <- right[[2]]
  }
  if (!rlang::is_call(right, c("(", "*", ":", "/", "^"))) {
    return(total + if (identical(right, quote(.))) dot else !is.numeric(right))
  }
  sides <- vapply(as.list(right)[-1], count_terms, 0, dot)
  total + switch(as.character(right[[1]]),
    "*" = sum(sides) + prod(sides),
    ":" = prod(sides),
    "^" = {
      order <- if (is.numeric(right[[3]])) max(0, right[[3]]) else 1
      sum(choose(sides[1], seq_len(min(order, max(0, sides[1])))))
    },
    sum(sides)
  )
}

#' Positions of variables that the formula only removes, as in `y ~ . - id`
#' @param terms A terms object.
#' @noRd
removed_variables <- function(terms) {
  factors <- attr(terms, "factors")
  count <- length(attr(terms, "variables")) - 1
  used <- logical(count)
  if (length(factors) > 0) {
    used <- .rowSums(factors, count, ncol(factors)) > 0
  }
  used[c(1, attr(terms, "offset"))] <- TRUE
  seq_len(count)[!used]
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
  expressions <- as.vector(attr(terms, "variables"), "list")[-1]
  names <- character(length(expressions))
  for (k in seq_along(names)) names[k] <- expression_name(expressions[[k]])
  names(expressions) <- names
  expressions
}

#' One of a model's other formulas, which shares the main one's rows
#' @param formula A formula. Without a left side, it takes the main one's.
#' @param name String: the part's name.
#' @param main The main formula's terms.
#' @param data Data frame, list, environment or `NULL`.
#' @noRd
read_part <- function(formula, name, main, data) {
  check_powers(formula[[length(formula)]])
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
