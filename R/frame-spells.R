# Coding a duration. A frame's `response` is then each spell's time, and its `spells` has:
#   entry      when it came under observation, or `NULL` if all did at the start
#   upper      the latest time of its event: the time itself if seen, and Inf if censored
#   cause      0 if censored, and otherwise a position in the frame's `causes`
#   is_bounded whether any event is known only to lie within bounds
# The first of the `causes` is the event, and any others compete with it.

# What a status may say to mean that a spell is censored, once folded to small letters.
censoring_words <- c(
  "0", "false", "no", "n", "none", "noevent", "cens", "censor", "censored", "censoring", "alive",
  "ongoing"
)

#' A frame whose outcome is coded as spells
#' @param frame A frame.
#' @param options List: the user's `event` and `censored`, and whether the model
#'   `takes_bounds` and `takes_causes` with no event among them.
#' @noRd
code_spells <- function(frame, options) {
  y <- frame$variables[[1]]
  if (!is_duration(y)) {
    abort(
      "bad_outcome", "The outcome {.var {names(frame$variables)[1]}} is not a duration.",
      i = "Write it as {.code Surv(time, status)}, or as {.code Surv(start, stop, status)}."
    )
  }
  refuse_special_terms(frame)
  time <- frame$response <- as.vector(y[, 1])
  if (colnames(y)[2] == "upper") {
    refuse_arguments(c("event", "censored"), event = options$event, censored = options$censored)
    upper <- replace(as.vector(y[, 2]), y[, 2] == -1, Inf)
    frame$spells <- list(upper = upper, cause = as.integer(upper < Inf))
    frame$spells$is_bounded <- any(take_rows(upper < Inf & upper != time, frame$rows))
    frame$causes <- "the event"
  } else {
    frame <- code_causes(frame, options)
    frame$spells$upper <- replace(time, frame$spells$cause != 1L, Inf)
    if (ncol(y) == 3) frame$spells$entry <- as.vector(y[, 3])
  }
  if (isTRUE(frame$spells$is_bounded) && !isTRUE(options$takes_bounds)) {
    abort(
      "bad_outcome", "Some events are known only to lie within bounds, which this cannot take.",
      i = "Use {.fn fit_duration}."
    )
  }
  check_spells(frame)
  frame
}

#' A frame with its spells' causes
#' @inheritParams code_spells
#' @noRd
code_causes <- function(frame, options) {
  y <- frame$variables[[1]]
  status <- as.vector(y[, 2])
  used <- take_rows(status, frame$rows)
  codes <- sort(used[engine_code_values(used, 50L)$firsts])
  is_text <- colnames(y)[2] == "category"
  labels <- labels_of(y, codes)
  shown <- if (is_text) labels else as.character(codes)
  find <- function(value, argument) {
    found <- pmin(match(as.character(value), shown), match(value, labels), na.rm = TRUE)
    if (is.logical(value)) found <- match(as.numeric(value), codes)
    if (!is.atomic(value) || length(value) == 0 || anyNA(found)) {
      abort(
        "bad_argument", "{.arg {argument}} is {listing(value)}, but the status is {listing(shown)}."
      )
    }
    found
  }
  events <- if (!is.null(options$event)) find(options$event, "event")
  censored <- if (!is.null(options$censored)) {
    find(options$censored, "censored")
  } else {
    setdiff(which(engine_fold_text(shown) %in% censoring_words), events)
  }
  others <- setdiff(seq_along(codes), c(events, censored))
  # Beside a named event, one other code can only be censoring.
  if (length(events) > 0 && length(censored) == 0 && length(others) == 1) {
    censored <- others
    others <- integer()
  }
  check_causes(shown, events, censored, others, options, is_text)
  if (length(events) == 0) {
    events <- others[1]
    others <- others[-1]
  }
  position <- integer(length(codes))
  position[events] <- 1L
  position[others] <- seq_along(others) + 1L
  frame$spells <- list(cause = position[match(status, codes)])
  names <- if (is.null(labels)) shown else ifelse(is.na(labels), shown, labels)
  frame$causes <- c(paste(names[events], collapse = " or "), names[others])
  frame
}

#' Refuse a status whose meaning is unclear
#' @param shown Character vector: its values.
#' @param events,censored,others Integer positions among them.
#' @inheritParams code_spells
#' @param is_text Logical: is it text or a factor?
#' @noRd
check_causes <- function(shown, events, censored, others, options, is_text) {
  values <- listing(shown, quote = if (is_text) "\"" else "")
  if (length(shown) > 50) {
    abort(
      "bad_outcome", "The status has over 50 values, so it may be a time.",
      i = "The order is {.code Surv(time, status)}, or {.code Surv(start, stop, status)}."
    )
  }
  if (length(c(events, others)) == 0) {
    abort("constant_outcome", "Every spell is censored, so there are no events to describe.")
  }
  is_plain <- length(others) == 1 && (length(censored) == 1 || shown[others] == "1")
  takes_causes <- isTRUE(options$takes_causes)
  if (length(events) == 0 && !is_plain && !(takes_causes && length(shown) > 2)) {
    if (takes_causes && length(censored) == 0 && is_text) {
      return(invisible())
    }
    abort(
      "bad_outcome", "The status is {values}, so it is not clear which is the event.",
      i = "Say which with {.arg event}. Any other that is not censoring then competes with it."
    )
  }
}

#' Refuse spells that cannot be
#' @param frame A frame with `spells`.
#' @noRd
check_spells <- function(frame) {
  time <- frame$response
  spells <- frame$spells
  refuse_spells(frame, time < 0 | spells$upper < 0, "A time is negative")
  refuse_spells(frame, spells$upper < time, "The upper bound is before the lower")
  if (!is.null(spells$entry)) {
    refuse_spells(frame, spells$entry < 0, "A time is negative")
    refuse_spells(frame, spells$entry > time, "A spell stops before it starts")
    refuse_spells(
      frame, time - spells$entry <= 4e-15 * time, "A spell stops when it starts",
      "Such a case was never at risk. Leave it out, or lengthen it by part of a unit of time."
    )
  }
  id <- frame$variables[["(id)"]]
  if (!is.null(id)) {
    rows <- used_rows(frame)
    rows <- rows[order(id[rows], time[rows])]
    later <- rows[-1]
    earlier <- rows[-length(rows)]
    # Spells that each start their own clock are successive, and cannot be seen to overlap.
    overlaps <- id[later] == id[earlier] &
      (spells$entry[later] %||% Inf) < time[earlier] * (1 - 1e-12)
    if (any(overlaps)) {
      given <- c(frame$inputs, frame$variables)[[all.vars(frame$recipes[["(id)"]])[1]]] %||% id
      abort(
        "bad_spells",
        "The spells of {.arg id} {listing(unique(given[later[overlaps]]))} overlap, in
         {describe_rows(frame, sort(unique(c(earlier[overlaps], later[overlaps]))))}.",
        i = "A case is in one spell at a time. If each spell restarts the clock, write
             {.code Surv(stop - start, status)}."
      )
    }
  }
}

#' Refuse the spells for which something holds
#' @param frame A frame.
#' @param holds Logical vector over its rows.
#' @param what,advice Strings.
#' @noRd
refuse_spells <- function(frame, holds, what,
                          advice = "Correct it, or set it to NA to leave the row out.") {
  holds <- take_rows(holds, frame$rows)
  if (any(holds)) {
    abort(
      "bad_spells", "{what}, in {describe_rows(frame, used_rows(frame)[holds])}.", i = "{advice}"
    )
  }
}

#' A frame clustered by its `id`, where the spells of one case are not independent
#' @param frame A frame with `spells`.
#' @param is_robust Logical: will its variance be a sandwich in any case?
#' @noRd
cluster_by_id <- function(frame, is_robust) {
  id <- frame$variables[["(id)"]]
  if (is.null(id) || !is.null(frame$cluster) || !anyDuplicated(take_rows(id, frame$rows))) {
    return(frame)
  }
  rows <- used_rows(frame)
  is_repeated <- is.null(frame$spells$entry) || anyDuplicated(
    id[rows[frame$spells$cause[rows] == 1]]
  )
  if (is_repeated || is_robust || weighs_as(frame, "sampling")) {
    if (weighs_as(frame, "frequency")) {
      abort(
        "bad_weights", "An {.arg id} with a frequency is several cases, so it cannot be a cluster.",
        i = "Repeat the rows, and give each case its own {.arg id}."
      )
    }
    frame$cluster <- stats::setNames(
      list(group_codes(list(id))), expression_name(frame$recipes[["(id)"]])
    )
  }
  frame
}

#' Is any case still at risk after an event, on the same clock?
#' @param frame A frame with `spells`.
#' @noRd
goes_on <- function(frame) {
  id <- frame$variables[["(id)"]]
  if (is.null(id) || is.null(frame$spells$entry)) {
    return(FALSE)
  }
  rows <- used_rows(frame)
  rows <- rows[order(frame$response[rows])]
  any(frame$spells$cause[rows] > 0 & duplicated(id[rows], fromLast = TRUE))
}

#' Refuse what describes the wait for a first event, where later events are counted too
#' @param frame A frame with `spells`.
#' @param type String.
#' @noRd
check_first_events <- function(frame, type) {
  if (!type %in% c("hazard", "cumulative_hazard") && goes_on(frame)) {
    abort(
      "invalid_statistic",
      "Some cases are still at risk after an event, so the hazard does not give the {type}.",
      i = "{.code type = \"cumulative_hazard\"} gives the mean number of events. For the first
           event, keep each case's spells up to it."
    )
  }
}

#' The distinct times among some, in order, with those that differ only by rounding as one
#' @param x Numeric vector.
#' @return List of the `times`, and each element's position among them in `codes`.
#' @noRd
distinct_times <- function(x) {
  coded <- engine_code_values(x, most_distinct_values)
  values <- if (is.null(coded$codes)) x else x[coded$firsts]
  ranked <- order(values, method = "radix")
  sorted <- values[ranked]
  # A difference of dates carries the rounding of the dates, which are larger than it is.
  slack <- pmax(4e-15 * sorted, pmin(1e-11 * diff(range(sorted)), 1e-9 * sorted))
  is_new <- c(TRUE, diff(sorted) > slack[-1])
  codes <- integer(length(values))
  codes[ranked] <- cumsum(is_new)
  list(times = sorted[is_new], codes = take_rows(codes, coded$codes))
}

#' The positions of a frame's variables that are `strata()`
#' @param frame A frame.
#' @noRd
strata_positions <- function(frame) {
  which(vapply(frame$recipes, is_survival_call, NA, "strata"))
}

#' Times at which something is wanted
#' @param times The user's argument.
#' @noRd
check_times <- function(times) {
  times <- as_time(times)
  if (length(times) == 0 || !all(is.finite(times) & times >= 0)) {
    abort(
      "bad_argument", "{.arg times} must be numbers, 0 or more, as in {.code times = c(5, 10)}."
    )
  }
  times
}

#' An `id` as numbers, since names are not categories of the model
#' @param id Vector.
#' @noRd
case_codes <- function(id) {
  replace(group_codes(list(id)), is.na(id), NA)
}
