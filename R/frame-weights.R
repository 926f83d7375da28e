# Weights, and what they stand for.
#
# A frame's `weights` multiply each row's contribution. Its counts say how many
# single cases the row stands for: its frequency, times its number of trials.

weight_types <- c("precision", "frequency", "sampling")

#' The weights as a numeric vector, or `NULL`
#' @param weights The user's value.
#' @param size Integer: the number of data rows.
#' @noRd
read_weights <- function(weights, size) {
  if (is.null(weights)) {
    return(NULL)
  }
  if (is.character(weights) && length(weights) > 1) {
    check_not_numbers(unique(weights), "weights", is_text = TRUE)
  }
  if (!(is.numeric(weights) || is.logical(weights)) || NCOL(weights) > 1) {
    abort(
      "bad_weights",
      "{.arg weights} must be one column of numbers, but it holds
       {kind_of(weights)}.",
      i = "Name the column without quotes, as in {.code weights = w}."
    )
  }
  check_variable(if (is.logical(weights)) weights + 0L else weights, "weights", size)
}

#' A frame with its weights checked, and their type and totals recorded
#' @param frame A frame. A grouped outcome has left its `trials` there.
#' @param request List from `read_request()`.
#' @param is_linear Logical: least squares, as opposed to a likelihood model.
#' @noRd
settle_weights <- function(frame, request, is_linear) {
  type <- request$weight_type
  if (is.null(frame$weights)) {
    if (!is.null(type) && is.null(request$weights)) {
      abort(
        "bad_weights", "{.arg weight_type} is given, but {.arg weights} is not.",
        i = "Name the column of weights, as in {.code weights = w}."
      )
    }
  } else {
    frame$weight_type <- check_weights(frame, request, type, is_linear)
  }
  if (!is.null(frame$trials)) {
    kept <- rownames(frame$fingerprint) != "(weights)"
    frame$fingerprint <- frame$fingerprint[kept, , drop = FALSE]
    frame$weights <- frame$trials * (frame$weights %||% 1)
  }
  count_cases(frame)
}

#' The type of a frame's weights, once they have passed its checks
#' @inheritParams settle_weights
#' @param type String, or `NULL` if the user gave none.
#' @noRd
check_weights <- function(frame, request, type, is_linear) {
  found <- tally(frame, frame$weights, weights = NULL)
  rows_where <- function(test) {
    describe_rows(frame, used_rows(frame)[test(take_rows(frame$weights, frame$rows))])
  }
  if (found$lowest < 0) {
    abort(
      "bad_weights",
      "{.arg weights} is negative in {rows_where(function(w) w < 0)}.",
      i = "If a negative value is a code for missing, set it to NA."
    )
  }
  type <- type %||% default_weight_type(frame, request, found, is_linear)
  if (type == "precision" && !is_linear) {
    abort(
      "bad_weights", "Precision weights apply only to least squares.",
      i = "Use {.code weight_type = \"frequency\"} or {.code \"sampling\"}."
    )
  }
  if (type == "sampling" && isTRUE(frame$is_proportion)) {
    abort(
      "bad_weights", "The weights of a proportion are its numbers of trials.",
      i = "To add sampling weights, write the outcome as
           {.code cbind(events, others)}."
    )
  }
  if (type == "frequency" && !found$all_whole &&
    any(is_fraction(take_rows(frame$weights, frame$rows)))) {
    abort(
      "bad_weights",
      "Frequencies count cases, but {.arg weights} is not a whole number in
       {rows_where(is_fraction)}.",
      i = "For survey weights, use {.code weight_type = \"sampling\"}."
    )
  }
  type
}

#' The type of weights whose type the user left unsaid
#' @inheritParams settle_weights
#' @param found The `tally()` of the weights.
#' @noRd
default_weight_type <- function(frame, request, found, is_linear) {
  if (!is.null(request$default_weight_type)) {
    return(request$default_weight_type)
  }
  if ((found$all_whole && found$highest <= 1) || isTRUE(frame$is_proportion)) {
    return("frequency")
  }
  calls <- vapply(weight_types, function(type) {
    request$call$weight_type <- type
    expression_name(request$call)
  }, "")
  abort(
    "weight_type",
    "Say what the weights mean with {.arg weight_type}: the standard errors
     depend on it.",
    i = "If each row stands for that many identical cases:",
    " " = "{.code {calls[2]}}",
    i = "If they are survey or census weights:",
    " " = "{.code {calls[3]}}",
    if (is_linear && !is_grouped(frame)) {
      c(
        i = "If each is 1 over its row's error variance, as in {.fn lm}:",
        " " = "{.code {calls[1]}}"
      )
    }
  )
}

#' How many single cases each row stands for, or `NULL` for one each
#' @param frame A frame.
#' @noRd
frame_counts <- function(frame) {
  if (weighs_as(frame, "frequency")) frame$weights else frame$counts %||% frame$trials
}

#' How much of the sample each row is, leaving its precision aside, or `NULL`
#' if they are all alike
#' @param frame A frame.
#' @noRd
case_weights <- function(frame) {
  if (!weighs_as(frame, "precision")) {
    frame$weights
  } else if (!is.null(frame$counts) || frame$n_rows < length(used_rows(frame))) {
    (frame$weights > 0) * (frame$counts %||% 1)
  }
}

#' The precision of a case in each row used, or 1 if the fit has no such weights
#' @param frame A frame.
#' @noRd
row_precisions <- function(frame) {
  if (!weighs_as(frame, "precision")) {
    return(1)
  }
  row_weights(frame) / pmax(take_rows(frame$counts, frame$rows) %||% 1, 1)
}

#' A frame whose weights are multiplied by estimated precisions
#' @param frame A frame with no weights, or with frequency or sampling weights.
#' @param precisions Numeric vector over the rows used.
#' @noRd
add_precisions <- function(frame, precisions) {
  frame$unweighted <- list(
    weights = frame$weights, weight_type = frame$weight_type, counts = frame$counts
  )
  weights <- (frame$weights %||% 1) * over_data_rows(precisions, frame)
  if (!weighs_as(frame, "sampling")) {
    frame$counts <- rlang::duplicate(frame_counts(frame))
    frame$weight_type <- "precision"
  }
  replace_weights(frame, weights)
}

#' The user's weights over the data rows, without any trials, or `NULL`
#' @param frame A frame.
#' @noRd
given_weights <- function(frame) {
  if (is.null(frame$weight_type) || is.null(frame$trials)) {
    return(if (!is.null(frame$weight_type)) frame$weights)
  }
  ifelse(frame$trials > 0, frame$weights / frame$trials, 0)
}

#' A frame with `n`, its number of cases, and `total_weight`
#' @param frame A frame.
#' @noRd
count_cases <- function(frame) {
  if (is.null(frame$weights)) {
    frame$n <- frame$total_weight <- frame$n_rows <- length(used_rows(frame))
    return(frame)
  }
  found <- tally(frame, 1)
  if (found$rows == 0) {
    abort(
      "no_rows", "No rows are left: every weight or number of trials is 0.",
      i = "Check {.arg weights} and the outcome."
    )
  }
  frame$n_rows <- as.integer(found$rows)
  frame$total_weight <- found$weight
  frame$n <- if (weighs_as(frame, "frequency")) {
    round(found$weight)
  } else if (!is.null(frame_counts(frame))) {
    round(tally(frame, frame_counts(frame), weights = frame$weights > 0)$total)
  } else {
    frame$n_rows
  }
  frame
}

#' Do the weights stand for a sampling design?
#' @param fit A fit.
#' @noRd
has_sampling_weights <- function(fit) {
  weighs_as(fit$frame, "sampling")
}

#' Are a frame's weights of a type?
#' @param frame A frame.
#' @param type String: one of `weight_types`.
#' @noRd
weighs_as <- function(frame, type) {
  !is.null(frame$weight_type) && frame$weight_type == type
}

#' The factor that puts weighted sums on the scale of the sample. It is 1 unless
#' they are sampling weights, whose own scale is arbitrary.
#' @param fit A fit.
#' @noRd
sample_scale <- function(fit) {
  if (has_sampling_weights(fit)) fit$frame$n / fit$frame$total_weight else 1
}
