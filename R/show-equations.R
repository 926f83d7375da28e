# The parts of a printout that models with several indexes add.

#' @export
model_title.socreg_limited <- function(fit) {
  method <- if (fit$family == "heckman_steps") "in two steps" else "by maximum likelihood"
  paste(model_kind(fit)$title(fit), method)
}

#' @export
statistic_lines.socreg_limited <- function(fit) {
  c(NextMethod(), model_kind(fit)$statistics(fit))
}

#' A table's columns with a heading over each equation
#' @param columns List of character vectors: the coefficients' names, then figures.
#' @param fit A fit.
#' @noRd
by_equation <- function(columns, fit) {
  roles <- coefficient_roles(fit)
  titles <- vapply(fit$indexes, function(index) index$title %||% "", "")[roles$index]
  if (has_thresholds(fit)) titles[roles$is_ancillary] <- "Thresholds"
  untested <- is_untested(fit)
  for (name in c("z", "t", "df", "p")) {
    if (!is.null(columns[[name]])) columns[[name]][untested] <- ""
  }
  columns[[1]] <- paste0(ifelse(nzchar(titles), "  ", ""), columns[[1]])
  starts <- which(nzchar(titles) & !duplicated(titles))
  order <- order(c(starts - 0.5, seq_along(titles)))
  lapply(stats::setNames(seq_along(columns), names(columns)), function(k) {
    c(if (k == 1) titles[starts] else character(length(starts)), columns[[k]])[order]
  })
}

#' Which coefficients, such as thresholds, printouts do not test against 0
#' @param fit A fit.
#' @noRd
is_untested <- function(fit) {
  roles <- coefficient_roles(fit)
  which(roles$is_ancillary & !roles$name %in% c("log_alpha", "atanh_rho", "inverse_mills"))
}

#' An ancillary parameter on its natural scale, with its interval
#' @param fit A fit.
#' @param position Integer: the coefficient's, counted back from the last.
#' @param title String.
#' @param transform Function from the coefficient to that scale.
#' @param aside Function of the value that gives a remark.
#' @noRd
ancillary_line <- function(fit, position, title, transform, aside = function(value) "") {
  column <- length(fit$coefficients) + 1 - position
  values <- transform(c(fit$coefficients[[column]], stats::confint(fit, column)))
  figures <- format_figure(values)
  paste0(
    title, " = ", figures[1], aside(values[1]),
    if (!anyNA(values)) paste0(", 95% Wald interval ", figures[2], " to ", figures[3])
  )
}
