# Who is at risk when. Event times are numbered through the strata in turn, and *runs* have:
#   time, stratum  for each event time
#   first, last    for each row used, the first and last event times at which it is at risk
#   is_event       for each row used, whether its spell ends in an event
#   entry, exit    for each row used, its spell's ends, with rounding errors merged

#' The runs of a frame's spells
#' @param frame A frame with `spells`.
#' @param strata Integer codes for the rows used, or `NULL`.
#' @param is_event Logical vector for those rows.
#' @noRd
risk_runs <- function(frame, strata = NULL,
                      is_event = take_rows(frame$spells$cause, frame$rows) == 1L) {
  size <- length(is_event)
  entry <- take_rows(frame$spells$entry, frame$rows)
  found <- distinct_times(c(take_rows(frame$response, frame$rows), entry))
  times <- found$times
  exit <- if (is.null(entry)) found$codes else found$codes[seq_len(size)]
  entry <- if (!is.null(entry)) found$codes[-seq_len(size)]
  if (any(entry == exit)) {
    refuse_spells(frame, over_data_rows(entry == exit, frame), "A spell stops when it starts")
  }
  runs <- list(is_event = is_event, exit = times[exit], entry = if (!is.null(entry)) times[entry])
  stratum <- rep(1L, length(times))
  if (!is.null(strata)) {
    span <- length(times) + 1
    found <- distinct_times((strata - 1) * span + c(exit, entry))
    exit <- found$codes[seq_len(size)]
    entry <- if (!is.null(entry)) found$codes[-seq_len(size)]
    stratum <- as.integer(found$times %/% span + 1)
    times <- times[found$times %% span]
  }
  has_event <- tabulate(exit[is_event], length(times)) > 0
  passed <- cumsum(has_event)
  before <- if (is.null(entry)) c(0L, passed)[match(stratum, stratum)][exit] else passed[entry]
  c(runs, list(
    time = times[has_event], stratum = stratum[has_event], first = before + 1L, last = passed[exit]
  ))
}

#' The total of some weights in each event time's risk set
#' @param runs Result of `risk_runs()`.
#' @param weights Numeric vector over its rows, or `NULL` for ones.
#' @noRd
risk_totals <- function(runs, weights) {
  count <- length(runs$time)
  totals <- sum_from_code(weights, runs$last, count) -
    sum_from_code(weights, runs$first - 1L, count)
  if (is.null(weights)) {
    return(totals)
  }
  # Where nobody is left, the difference is only rounding.
  cases <- function(codes) sum_from_code(weights > 0, codes, count)
  totals * (cases(runs$last) > cases(runs$first - 1L))
}

#' The total of some values at each code and all later ones
#' @inheritParams sum_by_code
#' @noRd
sum_from_code <- function(x, codes, count) {
  rev(cumsum(rev(sum_by_code(x, codes, count))))
}

#' The time up to which somebody is always at risk, from the first entry on
#' @param entry,exit Numeric vectors; `entry` may be `NULL`.
#' @return That time, and if others enter later, when the next does.
#' @noRd
watched_until <- function(entry, exit) {
  if (is.null(entry)) {
    return(max(exit))
  }
  ranked <- order(entry, method = "radix")
  reached <- cummax(exit[ranked])
  gap <- which(entry[ranked][-1] > reached[-length(reached)])[1]
  if (is.na(gap)) max(exit) else c(reached[gap], entry[ranked][gap + 1])
}

#' Warn of a gap in which nobody is at risk
#' @param gap Result of `watched_until()`.
#' @noRd
warn_gap <- function(gap) {
  if (length(gap) == 2) {
    warn(
      "nobody_at_risk",
      "Nobody is at risk from {gap[1]} to {gap[2]}, so the data do not say how many last
       beyond that. Later estimates are NA.",
      i = "To start the clock after the gap, use {.arg subset}."
    )
  }
}

#' Each row's stratum, over a frame's rows, or `NULL` if it has none
#' @param frame A frame.
#' @param positions Integer: the positions of its `strata()`.
#' @noRd
frame_strata <- function(frame, positions = strata_positions(frame)) {
  if (length(positions) > 1) {
    abort("bad_formula", "Name every stratum in one term, as in {.code strata(sex, region)}.")
  }
  if (length(positions) == 1) as.integer(take_rows(frame$variables[[positions]], frame$rows))
}
