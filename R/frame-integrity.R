# A fit shares its columns with the data, and data.table can change those in
# place. A fingerprint taken at the fit turns that into an error.

#' A frame's numeric and factor columns: variables, then weights, then inputs
#' @param frame A frame.
#' @noRd
shared_columns <- function(frame) {
  columns <- frame$variables
  # Once multiplied by trials, the weights are the fit's own.
  if (is.null(frame$trials)) columns[["(weights)"]] <- frame$weights
  inputs <- frame$inputs
  if (length(inputs) == 0) columns else c(columns, inputs[!vapply(inputs, is.character, NA)])
}

#' The names of a frame's columns that no longer match its fingerprint
#' @param frame A frame.
#' @noRd
changed_columns <- function(frame) {
  columns <- shared_columns(frame)
  now <- digest(columns)
  then <- frame$fingerprint
  is_changed <- now[, "hash_high"] != then[, "hash_high"] | now[, "hash_low"] != then[, "hash_low"]
  for (k in which(is_changed & now[, "probe"] != then[, "probe"])) {
    x <- abs(as.numeric(unclass(columns[[k]])))
    is_changed[k] <- abs(now[k, "checksum"] - then[k, "checksum"]) > 1e-14 * sum(x[is.finite(x)])
  }
  names(columns)[is_changed]
}

#' A frame with one variable replaced, and its fingerprint kept current
#' @param frame A frame.
#' @param position Integer: the variable's position.
#' @param value Its new value.
#' @noRd
replace_variable <- function(frame, position, value) {
  if (!identical(value, frame$variables[[position]])) {
    frame$variables[[position]] <- value
    frame$fingerprint[position, ] <- digest(list(value))
  }
  frame
}

#' The columns from which some of a frame's variables are computed
#' @param frame A frame.
#' @param positions Integer positions of the variables.
#' @return Named list, at the data's full length.
#' @noRd
frame_inputs <- function(frame, positions = seq_along(frame$recipes)) {
  stored <- c(frame$inputs, frame$variables)
  needed <- unique(unlist(lapply(frame$recipes[positions], all.vars)))
  stored[intersect(needed, names(stored))]
}

#' Do two columns hold the same values, whatever their types and attributes?
#' @param a,b Vectors or matrices.
#' @param tolerance Number: the difference allowed, relative to `b`'s range.
#' @noRd
same_values <- function(a, b, tolerance = 0) {
  if (is.factor(b) || is.character(b) || is.character(a) || is.factor(a)) {
    return(identical(as.character(a), as.character(b)))
  }
  a <- as.numeric(a)
  b <- as.numeric(b)
  length(a) == length(b) && identical(is.na(a), is.na(b)) && all(
    a == b | abs(a - b) <= tolerance * max(0, abs(b[is.finite(b)])),
    na.rm = TRUE
  )
}

#' A frame with other weights, and its totals and fingerprint kept current
#' @param frame A frame.
#' @param weights Numeric vector over the data rows.
#' @noRd
replace_weights <- function(frame, weights) {
  frame$weights <- weights
  frame$fingerprint <- digest(shared_columns(frame))
  count_cases(frame)
}
