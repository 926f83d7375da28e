#' The estimates in a table, and their covariance
#'
#' Effects and means come from one fit, so they are correlated. These methods give what is
#' needed to compare or combine them. They apply to the tables of [partial_effects()],
#' [adjusted_means()] and its [pairs()], [turning_point()], [category_contrasts()] and
#' [mcdonald_moffitt()], also after rows have been chosen or sorted.
#'
#' @param object One of those tables.
#' @param ... Not used.
#' @return A named vector, or a matrix that follows the fit's variance.
#' @examples
#' fit <- fit_logit(working ~ young_children + age, wives)
#' effects <- partial_effects(fit)
#' coef(effects)
#' vcov(effects)
#' @export
coef.socreg_table <- function(object, ...) {
  check_dots(coef.socreg_table, ...)
  table_estimates(object)$values
}

#' @rdname coef.socreg_table
#' @export
vcov.socreg_table <- function(object, ...) {
  check_dots(vcov.socreg_table, ...)
  estimates <- table_estimates(object)
  names <- names(estimates$values)
  `dimnames<-`(estimates_covariance(estimates), list(names, names))
}

#' The estimates behind the rows that a table now has, named by its labels
#' @param table A `socreg_table`.
#' @noRd
table_estimates <- function(table) {
  estimates <- attr(table, "estimates", TRUE)
  if (is.null(estimates)) {
    abort(
      "invalid_statistic", "This table keeps no covariance.",
      i = "Use {.fn coef} and {.fn vcov} on the fit, or on its effects or means."
    )
  }
  rows <- match(estimate_labels(table), estimates$labels)
  if (anyNA(rows) || !identical(table$estimate, estimates$values[rows])) {
    abort(
      "data_changed", "This table's labels or estimates were edited, or others were added.",
      i = "Use the table as it was returned. Its rows may be chosen and sorted."
    )
  }
  estimates$values <- stats::setNames(estimates$values[rows], estimates$labels[rows])
  estimates$gradients <- estimates$gradients[rows, , drop = FALSE]
  estimates
}
