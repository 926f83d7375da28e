# Quick reads of whole columns, and the limits on a model's size.

most_columns <- 5000

#' A weighted summary of one vector over a frame's rows of positive weight
#' @param frame A frame, or an engine model.
#' @param x Numeric vector over the data rows, or one number.
#' @param weights The same, or `NULL`.
#' @noRd
tally <- function(frame, x, weights = frame$weights) {
  engine_tally(x, weights, frame$rows, frame$size)
}

#' Some rows of a vector or matrix
#' @param x Vector, matrix or `NULL`.
#' @param rows Integer vector, or `NULL` for all.
#' @noRd
take_rows <- function(x, rows) {
  if (is.null(rows) || is.null(x)) {
    return(x)
  }
  taken <- if (is.matrix(x)) x[rows, , drop = FALSE] else x[rows]
  attr(taken, "labels") <- attr(x, "labels", TRUE)
  attr(taken, "label") <- attr(x, "label", TRUE)
  attr(taken, "elsewhere") <- attr(x, "elsewhere", TRUE)
  taken
}

#' Which numbers are not whole, allowing for rounding?
#' @param x Numeric vector.
#' @noRd
is_fraction <- function(x) {
  abs(x - round(x)) > 1e-9 * abs(x)
}

#' A vector, or a matrix's first column
#' @param x Vector or matrix.
#' @noRd
first_column <- function(x) {
  if (is.matrix(x)) x[, 1] else x
}
