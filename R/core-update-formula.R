# The formula of an update: new terms read the workspace as it now is, and old terms keep
# the constants that they were fitted with.

#' The formula that was given to `update()`
#' @param formula The user's value: a formula, or its text.
#' @param env Environment of the call.
#' @noRd
read_written <- function(formula, env) {
  formula <- tryCatch(stats::as.formula(formula, env), error = function(e) NULL)
  if (!rlang::is_formula(formula)) {
    abort(
      "bad_formula", "The changes to the model must be a formula, as in {.code . ~ . + age}.",
      i = "Name any other argument, as in {.code data = survey}."
    )
  }
  screen_formula(formula)
  formula
}

#' `update.formula()`, for formulas of one part or two
#' @param old,new Formulas.
#' @noRd
revise_formula <- function(old, new) {
  if (!rlang::is_call(old[[3]], "|") && !rlang::is_call(rlang::f_rhs(new), "|")) {
    return(stats::update.formula(old, new))
  }
  if (!rlang::is_call(old[[3]], "|")) {
    # With no bar, the second part has the first one's terms, but not its offset.
    terms <- stats::terms(old)
    labels <- lapply(attr(terms, "term.labels"), str2lang)
    old[[3]] <- call("|", old[[3]], sum_of(c(attr(terms, "intercept"), labels)))
  }
  stats::formula(stats::update(Formula::Formula(old), new))
}

#' The expressions of the variables in all of a formula's parts, by name
#' @param formula A formula, in which `.` is one more variable.
#' @noRd
formula_variables <- function(formula) {
  right <- formula[[length(formula)]]
  if (rlang::is_call(right, "|")) formula[[length(formula)]] <- call("+", right[[2]], right[[3]])
  term_expressions(stats::terms(stats::as.formula(formula), allowDotAsName = TRUE))
}

#' An expression with some names replaced
#' @param expression A symbol or call.
#' @param values Named list, or `NULL`.
#' @noRd
substitute_in <- function(expression, values) {
  do.call(substitute, list(expression, as.list(values)))
}

#' A formula in an environment that gives each of its names the right value
#' @param formula The revised formula.
#' @param written The formula that the user wrote, or `NULL`.
#' @param constants Named list of the fitted values.
#' @param env Environment in which written names are read.
#' @noRd
with_scope <- function(formula, written, constants, env) {
  formula <- as.call(as.list(formula))
  if (length(constants) > 0 && !is.null(written)) {
    variables <- formula_variables(formula)
    is_written <- names(variables) %in% names(formula_variables(written))
    fresh <- intersect(unlist(lapply(variables[is_written], all.names)), names(constants))
    fresh <- Filter(function(name) is_redefined(name, constants[[name]], env), as.character(fresh))
    # Where an old term shares such a name, it shows the value that it keeps.
    stand_ins <- lapply(rlang::set_names(fresh), function(name) {
      value <- constants[[name]]
      is_short <- is.atomic(value) && length(value) == 1 && is.null(attributes(value))
      if (is_short) value else as.name(paste0(name, "_as_fitted"))
    })
    formula <- replace_variables(formula, variables[!is_written], stand_ins)
    names(constants)[match(fresh, names(constants))] <- sprintf("%s_as_fitted", fresh)
  }
  eval(formula, list2env(as.list(constants), parent = env))
}

#' Does a name now hold something of the same kind as a fit's constant, but different?
#' @param name String.
#' @param fitted Its value in the fit.
#' @param env Environment.
#' @noRd
is_redefined <- function(name, fitted, env) {
  now <- get0(name, env, mode = if (is.function(fitted)) "function" else "any")
  if (is.null(now) || is.function(now) != is.function(fitted)) {
    return(FALSE)
  }
  if (!is.function(now) || is_package_function(now) || is_package_function(fitted)) {
    return(!identical(clean_column(now, name), fitted))
  }
  describe <- function(closure) {
    lapply(
      as.list(environment(closure), sorted = TRUE),
      function(x) if (is.function(x)) deparse(x) else x
    )
  }
  !identical(describe(detach_function(now, name, character())), describe(fitted))
}

#' A formula with names replaced inside some of its variables alone
#' @param expression Any part of a formula.
#' @param variables List of expressions.
#' @param values Named list.
#' @noRd
replace_variables <- function(expression, variables, values) {
  if (length(values) == 0) {
    return(expression)
  }
  if (any(vapply(variables, identical, NA, expression))) {
    return(substitute_in(expression, values))
  }
  if (rlang::is_call(expression, c("~", "|", "+", "-", "*", ":", "/", "^", "(", "%in%"))) {
    expression[-1] <- lapply(as.list(expression)[-1], replace_variables, variables, values)
  }
  expression
}
