# A subset's rows are copied out of the data, so that a fit holds no other. Its
# frame's `origin` has:
#   size, rows   the data's length, and the rows that `subset` chose
#   elsewhere    how many cases with weight it left out, which a survey's variance counts
#   weightless   the rows left out that had no weight

#' A frame cut down to the rows of a subset
#' @param frame A frame, whose `rows` are not yet set.
#' @param selected Integer data rows.
#' @noRd
cut_to_subset <- function(frame, selected) {
  for (k in which(vapply(frame$recipes, is.call, NA))) {
    frame$frozen[[names(frame$recipes)[k]]] <- frozen_recipe(frame, k, is_summary)
  }
  frame$origin <- c(list(size = frame$size, rows = selected), cases_elsewhere(frame, selected))
  frame$row_names <- if (is.null(frame$row_names)) selected else frame$row_names[selected]
  frame$size <- length(selected)
  frame$weights <- take_rows(frame$weights, selected)
  frame$variables <- lapply(frame$variables, take_rows, selected)
  frame$inputs <- lapply(frame$inputs, function(x) hide_unused_levels(take_rows(x, selected)))
  frame
}

#' Is this a few numbers, such as a mean or some knots, and not a copy of the data?
#' @param value Any object.
#' @noRd
is_summary <- function(value) {
  (is.numeric(unclass(value)) || is.logical(value)) && !is.factor(value) && length(value) <= 101
}

#' What a survey's variance needs to know of the rows left out
#' @inheritParams cut_to_subset
#' @noRd
cases_elsewhere <- function(frame, selected) {
  if (is.null(frame$weights)) {
    return(NULL)
  }
  others <- seq_len(frame$size)[-selected]
  has_weight <- frame$weights[others] > 0 & !is.na(frame$weights[others])
  outcome <- frame$variables[[1]]
  cases <- if (NCOL(outcome) == 2) outcome[others[has_weight], ] else has_weight
  list(elsewhere = sum(cases, na.rm = TRUE), weightless = others[!has_weight])
}

#' A factor whose unused levels, which may name people, keep only their places
#' @param x Any column. An ordered factor is a scale, and stays whole.
#' @noRd
hide_unused_levels <- function(x) {
  if (is.factor(x) && !is.ordered(x)) {
    unused <- which(!engine_used_codes(x, nlevels(x), NULL))
    attr(x, "levels")[unused] <- sprintf("(left out %d)", unused)
    attr(x, "contrasts") <- NULL
  }
  x
}

#' The length of the data that a frame came from
#' @param frame A frame.
#' @noRd
source_size <- function(frame) {
  frame$origin$size %||% frame$size
}

#' Where the rows used stood in the data that a frame came from
#' @param frame A frame.
#' @noRd
source_rows <- function(frame) {
  if (is.null(frame$origin)) used_rows(frame) else frame$origin$rows[used_rows(frame)]
}

#' A frame's column at the length of the data, and NA outside the subset
#' @param x Vector or matrix over the frame's rows.
#' @param frame A frame.
#' @noRd
over_source_rows <- function(x, frame) {
  take_rows(x, if (!is.null(frame$origin)) match(seq_len(frame$origin$size), frame$origin$rows))
}

#' Variables as they were computed from the whole data, for an update from a subset's rows
#' @param read List of results of `read_expression()`.
#' @param fitted The attribute that `with_own_data()` sets.
#' @param env Environment of the formula.
#' @param size Integer: the number of data rows.
#' @noRd
keep_fitted_variables <- function(read, fitted, env, size) {
  for (name in intersect(names(read), names(fitted$computed))) {
    read[[name]][c("value", "predict_call", "frozen")] <- fitted$computed[[name]]
  }
  for (name in setdiff(names(read), fitted$names)) {
    recipe <- read[[name]]$recipe
    inputs <- Filter(function(x) NROW(x) == size, read[[name]]$reads)
    if (!identical(freeze(read[[name]]$predict_call %||% recipe, inputs, env), recipe)) {
      abort(
        "data_changed",
        "{.code {name}} depends on the rows outside the {.arg subset}, which a fit does not keep.",
        i = "Pass the whole data as {.arg data}."
      )
    }
  }
  read
}
