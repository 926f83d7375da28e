# The levels that a model's factors have on the rows that it uses.

#' A frame whose predictors keep only the levels in use
#' @param frame A frame with its weights settled.
#' @noRd
settle_levels <- function(frame) {
  if (!is.null(frame$origin) && is.factor(frame$variables[[1]])) {
    frame <- replace_variable(frame, 1, hide_unused_levels(frame$variables[[1]]))
  }
  factors <- engine_which(frame$variables[-1], "factor") + 1L
  if (length(factors) > 0 && !weighs_as(frame, "precision") &&
    frame$n_rows < length(used_rows(frame))) {
    frame <- drop_weightless_levels(frame, factors)
  }
  for (k in factors) {
    name <- names(frame$variables)[k]
    x <- drop_unused_levels(frame$variables[[k]], name, frame$rows)
    check_level_count(x, name, frame)
    check_spellings(attr(x, "levels"), name)
    frame <- replace_variable(frame, k, x)
  }
  frame
}

#' Leave out the rows of a level that no case is in, as in an empty table cell
#' @param frame A frame.
#' @param factors Integer positions of its factors.
#' @noRd
drop_weightless_levels <- function(frame, factors) {
  weighted <- weighted_rows(frame)
  for (x in frame$variables[factors]) {
    is_present <- engine_used_codes(x, nlevels(x), weighted)
    rows <- used_rows(frame)
    if (!all(is_present)) frame$rows <- rows[is_present[x[rows]]]
  }
  frame
}

#' Refuse a factor with one level, or with one for every case
#' @param x Factor without unused levels.
#' @param name String.
#' @param frame A frame.
#' @noRd
check_level_count <- function(x, name, frame) {
  count <- length(attr(x, "levels"))
  if (count < 2) {
    abort(
      "bad_variable",
      "{.var {name}} has only one category, {listing(levels(x))}, in the rows used.",
      i = "Leave it out of the formula, or check {.arg subset} and which rows
           have missing values."
    )
  }
  if (count > most_columns + 1 || (count >= frame$n && frame$n > 20)) {
    abort_identifier(name, format_count(count))
  }
}
