# Coding and checking outcomes that are categories, counts or limited numbers.

# Each category is an index, and a pass handles every pair of indexes.
category_limit <- 50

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
  if (length(levels) > category_limit) {
    abort(
      "bad_outcome",
      "The outcome {.var {name}} has {format_count(length(levels))} categories, and the limit
       is {category_limit}.",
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

#' A frame with its `limits` read, NA where they differ by row; its outcome within them;
#' and that outcome's `spread`
#' @param frame A frame whose `limits` are those that the user gave.
#' @param is_truncated Logical: must values lie strictly inside?
#' @noRd
code_limited <- function(frame, is_truncated) {
  y <- code_numeric_outcome(frame)$variables[[1]]
  found <- tally(frame, y)
  if (found$lowest == found$highest) abort_constant_outcome(frame, found$lowest)
  frame$spread <- sqrt(
    tally(frame, (as.numeric(y) - found$total / found$weight)^2)$total / found$weight
  )
  limits <- check_limits(frame$limits$left %||% 0, frame$limits$right %||% Inf, frame)
  frame$limits <- lapply(limits, function(limit) if (length(limit) == 1) limit else NA_real_)
  for (side in names(limits)) {
    if (identical(abs(limits[[side]]), Inf)) next
    frame$response <- match_limit(frame_response(frame), limits[[side]], frame$spread) %||% frame$response
    check_within(frame, limits[[side]], side, is_truncated)
  }
  frame
}

#' The limits as a list
#' @param left,right The user's values.
#' @param frame A frame, which holds those that differ by row.
#' @noRd
check_limits <- function(left, right, frame) {
  limits <- list(
    left = frame$variables[["(left)"]] %||% left, right = frame$variables[["(right)"]] %||% right
  )
  is_valid <- function(x) is.numeric(x) && NCOL(x) == 1 && (length(x) > 1 || isTRUE(!is.na(x)))
  if (!all(vapply(limits, is_valid, NA)) || tally(frame, limits$left < limits$right)$lowest == 0) {
    abort(
      "bad_argument",
      "{.arg left} and {.arg right} must each be one number or a column of numbers,
       {.arg left} the lower.",
      i = "For an upper limit alone, add {.code left = -Inf}."
    )
  }
  lapply(limits, as.numeric)
}

#' An outcome with the values that are a limit but for rounding set to it; `NULL` if none is
#'
#' Stata stores a float, which has 24 bits, and a text file keeps fewer digits than R.
#' @param y,limit Numeric vectors.
#' @param spread Number: the outcome's SD, beside which the rounding must be slight.
#' @noRd
match_limit <- function(y, limit, spread) {
  gap <- abs(y - limit)
  near <- which(gap <= pmin(2^-23 * abs(limit), 1e-3 * spread))
  if (any(gap[near] > 0)) replace(as.numeric(y), near, if (length(limit) == 1) limit else limit[near])
}

#' Refuse values beyond a limit
#' @inheritParams code_limited
#' @param limit Numeric vector: one number, or one for each row.
#' @param side String: "left" or "right".
#' @noRd
check_within <- function(frame, limit, side, is_truncated) {
  is_low <- side == "left"
  is_beyond <- if (is_truncated) `>=` else `>`
  y <- frame_response(frame)
  is_wrong <- if (is_low) is_beyond(limit, y) else is_beyond(y, limit)
  if (tally(frame, is_wrong)$highest == 0) {
    return(invisible())
  }
  name <- if (length(limit) == 1) format(limit) else expression_name(frame$recipes[[paste0("(", side, ")")]])
  clamp <- sprintf("%s(%s, %s)", if (is_low) "pmax" else "pmin", names(frame$variables)[1], name)
  refuse_outcomes(
    frame, function(y) is_wrong[weighted_rows(frame)],
    paste(
      if (is_truncated) "must be strictly" else "cannot be",
      if (is_low == is_truncated) "above" else "below",
      if (is_low) "its lower limit," else "its upper limit,", name
    ),
    if (is_truncated) {
      "Leave those rows out with `subset`, or keep them with `fit_tobit()`."
    } else {
      paste0(
        "If those are codes for missing, set them to NA. To censor them, write `", clamp,
        "` as the outcome. Or set `", side, "` to the true limit; -Inf and Inf are none."
      )
    }
  )
}

#' Refuse a censored model in which no case is censored
#' @param frame A frame.
#' @noRd
abort_uncensored <- function(frame) {
  y <- frame_response(frame)
  found <- tally(frame, y)
  ends <- c(left = found$lowest, right = found$highest)
  cases <- vapply(ends, function(end) tally(frame, y == end, frame_counts(frame) %||% (frame$weights %||% 1) > 0)$total, 0)
  shares <- vapply(ends, function(end) tally(frame, y == end)$total / found$weight, 0)
  piles <- sprintf(
    "%s%% of the cases are at its %s value. If that is a limit, set `%s = %s`.",
    format_fixed(100 * shares, 1), c("lowest", "highest"), names(ends), vapply(ends, format, "", digits = 10)
  )[cases > 1 & shares >= 0.01]
  abort(
    "bad_outcome",
    "No case of {.var {names(frame$variables)[1]}} is at a limit, so nothing is censored.",
    if (length(piles) > 0) c(i = "{paste(piles, collapse = ' ')}"),
    i = "With no censoring, use {.fn fit_ols}. If cases beyond a limit are not in the data,
         use {.fn fit_truncated}."
  )
}
