# A selected sample, in which the outcome and its own predictors may be missing
# wherever a row was not selected.

#' `drop_missing()` for such a sample. Its response is NaN where unselected.
#' @inheritParams drop_missing
#' @param selection The selection formula, from `read_part()`.
#' @noRd
drop_missing_if_selected <- function(frame, selection, spoilers, na_action) {
  variables <- frame$variables
  name <- names(selection$expressions)[1]
  chosen <- selection_indicator(frame, name)
  excused <- which(!names(variables) %in% names(selection$expressions))
  skipped <- which(!chosen)
  for (k in excused) {
    frame$variables[[k]] <- fill_rows(variables[[k]], skipped)
  }
  frame <- drop_missing(frame, lapply(spoilers, replace, skipped, FALSE), na_action)
  frame$variables <- variables
  found <- frame$fingerprint <- digest(shared_columns(frame))
  has_gaps <- found[, "missing"] > 0 | found[, "lowest"] == -Inf | found[, "highest"] == Inf
  frame$gappy <- setdiff(excused[has_gaps[excused]], 1)
  code_numeric_outcome(frame)
  frame$response <- replace(as.numeric(variables[[1]]), skipped, NaN)
  frame$selection_event <- attr(chosen, "event")
  frame
}

#' Which rows were selected, with the `event` in words as an attribute
#' @param frame A frame.
#' @param name String: the selection formula's outcome.
#' @noRd
selection_indicator <- function(frame, name) {
  x <- frame$variables[[name]]
  values <- sort(unique(take_rows(x, frame$rows)))
  if (length(values) != 2 || NCOL(x) > 1 || !(is.factor(x) || all(values == 0:1))) {
    abort(
      "bad_outcome",
      "{.var {name}} must tell selected rows from the others, but it is
       {listing(as.vector(values))}.",
      i = "Give {.arg selection} a condition, as in {.code hours > 0 ~ age}. The data must
           hold the unselected rows too."
    )
  }
  event <- paste(
    name, if (is.logical(x)) "is" else "=", if (is.factor(x)) listing(values[2]) else values[2]
  )
  structure(as.vector(x == values[2]), event = event)
}

#' A variable with a usable value in those of some rows that lack one
#' @param x Vector or matrix.
#' @param rows Integer rows.
#' @noRd
fill_rows <- function(x, rows = seq_len(NROW(x))) {
  is_gap <- gaps_in(x)
  rows <- rows[is_gap[rows]]
  if (length(rows) == 0) x else take_rows(x, replace(seq_along(is_gap), rows, which.min(is_gap)))
}

#' Which rows of a variable are missing or infinite
#' @param x Vector or matrix.
#' @noRd
gaps_in <- function(x) {
  is_gap <- !is.finite(unclass(x))
  if (is.matrix(x)) rowSums(is_gap) > 0 else as.vector(is_gap)
}

#' A frame that the engine can read, though it never uses the values filled in
#' @param frame A frame with `gappy` variables.
#' @noRd
fill_gaps <- function(frame) {
  frame$variables[frame$gappy] <- lapply(frame$variables[frame$gappy], fill_rows)
  if (!is.null(frame$offset)) frame$offset <- fill_rows(frame$offset)
  frame
}

#' For each row used, whether it lacks one of the outcome's predictors
#' @param frame A frame.
#' @noRd
gappy_rows <- function(frame) {
  take_rows(Reduce(`|`, lapply(frame$variables[frame$gappy], gaps_in)), frame$rows) %||% FALSE
}
