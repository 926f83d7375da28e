# Outcomes that are censored or truncated at limits.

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
    frame$response <- match_limit(frame_response(frame), limits[[side]], frame$spread) %||%
      frame$response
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
  if (any(gap[near] > 0)) {
    replace(as.numeric(y), near, if (length(limit) == 1) limit else limit[near])
  }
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
  name <- if (length(limit) == 1) {
    format(limit)
  } else {
    expression_name(frame$recipes[[paste0("(", side, ")")]])
  }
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

#' Refuse a censored model in which no case is censored, or whose limit just misses a pile
#' @param frame A frame.
#' @param limits Named list of the limits that no case is at.
#' @param is_every Logical: are those all the limits?
#' @noRd
check_piles <- function(frame, limits, is_every) {
  y <- frame_response(frame)
  found <- tally(frame, y)
  ends <- c(left = found$lowest, right = found$highest)
  at_ends <- function(weights) vapply(ends, function(end) tally(frame, y == end, weights)$total, 0)
  shares <- at_ends(frame$weights) / found$weight
  is_pile <- at_ends(frame_counts(frame) %||% ((frame$weights %||% 1) > 0)) > 1 & shares >= 0.01
  # Beside a limit that censors, only a pile within rounding of the other is suspect.
  is_near <- abs(ends - unlist(limits)[names(ends)]) < 0.02 * frame$spread
  if (!is_every) is_pile <- is_pile & is_near %in% TRUE
  if (!is_every && !any(is_pile)) {
    return(invisible())
  }
  piles <- sprintf(
    "%s%% of the cases are at its %s value. If that is a limit, set `%s = %s`.",
    format_fixed(100 * shares, 1), c("lowest", "highest"), names(ends),
    vapply(ends, format, "", digits = 10)
  )[is_pile]
  abort(
    "bad_outcome",
    if (is_every) {
      "No case of {.var {names(frame$variables)[1]}} is at a limit, so nothing is censored."
    } else {
      "No case of {.var {names(frame$variables)[1]}} is at {.arg {names(limits)}}, but
       many just miss it."
    },
    if (length(piles) > 0) c(i = "{paste(piles, collapse = ' ')}"),
    i = if (is_every) {
      "With no censoring, use {.fn fit_ols}. If cases beyond a limit are not in the data, use
       {.fn fit_truncated}."
    }
  )
}
