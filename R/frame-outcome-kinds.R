# Coding and checking outcomes that are categories, counts or limited numbers.

# Each category is an index, and a pass handles every pair of indexes.
most_categories <- 50

#' A frame whose response numbers its `categories` from 0
#' @param frame A frame.
#' @param is_ordered Logical: does the categories' order matter?
#' @param reference The user's value: the category to put first, or `NULL`.
#' @noRd
code_categories <- function(frame, is_ordered, reference = NULL) {
  name <- names(frame$variables)[1]
  y <- outcome_factor(frame, is_ordered)
  is_used <- engine_used_codes(y, nlevels(y), if (!is.null(frame$rows %||% frame$weights)) {
    weighted_rows(frame)
  })
  levels <- levels(y)[is_used]
  if (length(levels) == 1) abort_constant_outcome(frame, levels)
  if (length(levels) > most_categories) {
    abort(
      "bad_outcome",
      "The outcome {.var {name}} has {format_count(length(levels))} categories, and the limit
       is {most_categories}.",
      i = "Merge some, or treat it as a number with {.fn fit_ols}."
    )
  }
  if (!all(is_used) && any(is_used)) {
    warn(
      "empty_category", "No row used has {.var {name}} in {listing(levels(y)[!is_used])}.",
      i = "The model is for the other categories. {.fn droplevels} silences this warning."
    )
  }
  check_spellings(levels, name)
  first <- choose_reference(reference, levels, attr(frame$variables[[1]], "labels", TRUE), name)
  frame$categories <- levels
  frame$category_codes <- match(levels, c(levels[first], levels[-first])) - 1L
  frame$response <- c(0L, frame$category_codes)[match(levels(y), levels, 0L) + 1L][y]
  frame
}

#' An outcome as a factor, with numbers named by their value labels
#' @inheritParams code_categories
#' @noRd
outcome_factor <- function(frame, is_ordered) {
  y <- frame$variables[[1]]
  name <- names(frame$variables)[1]
  if (NCOL(y) > 1) {
    abort(
      "bad_outcome", "The outcome {.var {name}} has {ncol(y)} columns.",
      i = "Give a table of counts one row for each category, with
           {.code weight_type = \"frequency\"}."
    )
  }
  if (is_ordered && frame$outcome_is_text && nlevels(y) > 2) {
    values <- suppressWarnings(as.numeric(levels(y)))
    if (anyNA(values)) {
      abort(
        "bad_outcome",
        "The outcome {.var {name}} is text, which has no order: {listing(levels(y))}.",
        i = "Give the order with {.code factor({name}, levels = c(...))}."
      )
    }
    y <- values[y]
  }
  if (is.factor(y)) {
    return(y)
  }
  coded <- quick_factor(if (is.null(frame$rows)) y else replace(y, -frame$rows, NA), name)
  labels <- attr(y, "labels", TRUE)
  named <- names(labels)[match(levels(coded), labels)]
  if (length(named) > 0) levels(coded) <- make.unique(ifelse(is.na(named), levels(coded), named))
  coded
}

#' The position of the reference category
#' @inheritParams code_categories
#' @param levels Character vector.
#' @param labels The outcome's value labels, or `NULL`.
#' @param name String: the outcome's name.
#' @noRd
choose_reference <- function(reference, levels, labels, name) {
  if (is.null(reference)) {
    return(1L)
  }
  found <- if (is.atomic(reference) && length(reference) == 1) {
    match(c(as.character(reference), names(labels)[labels == reference]), levels)
  }
  if (all(is.na(found))) {
    abort(
      "bad_argument",
      "{.arg reference} must be one category of {.var {name}}: {listing(levels, 10)}.",
      if (rlang::is_string(reference)) suggest(reference, levels)
    )
  }
  found[!is.na(found)][1]
}

#' Refuse the rows on which an outcome has impossible values
#' @param frame A frame.
#' @param test Function of the outcome that finds them.
#' @param fault,advice Strings.
#' @noRd
refuse_outcomes <- function(frame, test, fault, advice) {
  rows <- weighted_rows(frame)
  y <- as.vector(frame$variables[[1]])[rows]
  wrong <- test(y)
  if (any(wrong)) {
    abort(
      "bad_outcome", "The outcome {.var {names(frame$variables)[1]}} {fault}.",
      x = "It is {listing(unique(signif(y[wrong], 7)), 4)} in {describe_rows(frame, rows[wrong])}.",
      i = "{advice}"
    )
  }
}

#' A frame whose outcome is a count that suits its treatment of zeros
#' @param frame A frame.
#' @param zeros String.
#' @noRd
code_counts <- function(frame, zeros) {
  found <- tally(code_numeric_outcome(frame), frame$variables[[1]])
  if (found$lowest < 0) {
    refuse_outcomes(
      frame, function(y) y < 0, "is a count, so it cannot be negative",
      "If a negative value is a code for missing, set it to NA."
    )
  }
  if (!found$all_whole) {
    refuse_outcomes(
      frame, is_fraction, "is a count, so it must be a whole number",
      "For a rate, model the count with `offset(log(exposure))`."
    )
    frame$response <- round(as.vector(frame$variables[[1]]))
  }
  if (zeros == "truncated" && found$lowest == 0) {
    refuse_outcomes(
      frame, function(y) y == 0, "cannot be 0 in a zero-truncated model",
      "Leave out the zeros with `subset`, or model them too with `zeros = \"hurdle\"`."
    )
  }
  if (found$lowest == found$highest && (is.null(frame$offset) || found$highest <= 1)) {
    abort_constant_outcome(frame, found$lowest)
  }
  if (zeros %in% c("inflated", "hurdle") && found$lowest > 0 && found$rows > 0) {
    abort(
      "bad_outcome", "The outcome {.var {names(frame$variables)[1]}} has no zeros to model.",
      i = "If zeros cannot be observed, use {.code zeros = \"truncated\"}."
    )
  }
  frame
}
