#' Survival curves, life tables and cumulative incidence
#'
#' Describes durations without a model: the share who last beyond each time (Kaplan and Meier
#' 1958), or what follows from it. With several causes it gives the share who have left by
#' each (Aalen and Johansen 1978).
#'
#' @inheritParams fit_duration
#' @param formula A formula whose outcome is a [duration][durations]. Each combination of the
#'   variables on its right is a group, and `~ 1` gives one.
#' @param times Numeric vector. The default is each time of an event, and for a restricted mean,
#'   the last time at which every group is still observed.
#' @param type String: `"survival"`, `"incidence"`, `"cumulative_hazard"` (Nelson and Aalen's),
#'   `"restricted_mean"` or `"median"`. The default is the first, with several causes the second,
#'   and with repeated events the third.
#' @param breaks Numeric vector: the ends of a life table's intervals. Each holds its start and
#'   not its end, and cases who enter or are censored in it count as at risk for half of it.
#' @param level Number: the confidence level.
#' @return A data frame of the groups, any `cause`, and `time`, `n_risk`, `n_event`, `estimate`,
#'   `std.error`, `conf.low` and `conf.high`. `n_event` counts the events since the row before.
#'   After the last case has been censored, an estimate is `NA`. `plot()` draws the curves with
#'   their bands and the numbers at risk.
#' @details Errors are Greenwood's. Under sampling weights or clusters they come from each case's
#'   influence. Intervals for a share are made on the scale of log(-log), so they stay from 0 to 1.
#' @seealso [log_rank_test()], [show_work()]
#' @references Aalen, O. O. and Johansen, S. (1978). An empirical transition matrix for
#'   non-homogeneous Markov chains based on censored observations. *Scandinavian Journal of
#'   Statistics*, 5, 141-150.
#'
#' Kaplan, E. L. and Meier, P. (1958). Nonparametric estimation from incomplete observations.
#' *Journal of the American Statistical Association*, 53, 457-481.
#' @examples
#' survival_table(Surv(week, arrested) ~ aid, prisoners, times = c(13, 26, 52))
#' plot(survival_table(Surv(week, arrested) ~ aid, prisoners))
#' @export
survival_table <- function(formula, data = NULL, times = NULL, ..., type = NULL, breaks = NULL,
                           event = NULL, censored = NULL, id = NULL, weights = NULL, subset = NULL,
                           na.action = getOption("na.action"), weight_type = NULL, cluster = NULL,
                           level = 0.95) {
  request <- read_request("survival_table", match.call(), environment(), parent.frame())
  frame <- spells_frame(request, list(event = event, censored = censored, takes_causes = TRUE))
  has_causes <- length(frame$causes) > 1
  type <- check_curve_type(type, frame, times, breaks)
  groups <- spell_groups(frame, seq_along(attr(frame$terms, "variables"))[-(1:2)] - 1)
  counts <- lapply(groups$rows, function(rows) {
    frame$rows <- rows
    if (is.null(breaks)) event_counts(frame) else life_counts(frame, breaks)
  })
  if (type == "restricted_mean") {
    times <- times %||% min(vapply(counts, function(x) x$watched[1], 0))
  }
  if (!is.null(times)) times <- sort(unique(check_times(times)))
  causes <- if (type %in% c("incidence", "cumulative_hazard")) seq_along(frame$causes) else 0
  if (!is.null(event) && causes[1] > 0) causes <- 1
  cells <- expand.grid(cause = causes, group = seq_along(counts))
  tables <- Map(function(cause, group) {
    curve_table(counts[[group]], type, cause, times, check_level(level))
  }, cells$cause, cells$group)
  labels <- groups$labels[cells$group, , drop = FALSE]
  if (has_causes && causes[1] > 0) labels$cause <- frame$causes[cells$cause]
  each <- rep(seq_along(tables), vapply(tables, nrow, 0L))
  table <- list2DF(c(lapply(labels, `[`, each), do.call(Map, c(list(c), tables))))
  names(table) <- rev(make.unique(rev(names(table))))
  new_table(
    table, "socreg_survival", paste0(curve_titles[[type]], ": ", names(frame$variables)[1]),
    c(
      if (has_causes && causes[1] == 0) "Here a spell ends with an event of any cause.",
      if (!is.null(breaks)) "Each row is about the interval that ends at its time.",
      if (is_complex_sample(list(frame = frame))) "The errors allow for the weights and clusters."
    ),
    titles = c(
      time = "Time", n_risk = "At risk", n_event = "Events", cause = "Cause",
      conf.low = paste0("Lower ", 100 * level, "%"), conf.high = paste0("Upper ", 100 * level, "%")
    ),
    curves = list(
      type = type, labels = labels, cells = cells, level = level, time = exit_variables(frame),
      counts = counts, groups = groups$labels
    )
  )
}

#' The type of a survival table, checked against its other arguments
#' @param frame A frame with `spells`.
#' @inheritParams survival_table
#' @noRd
check_curve_type <- function(type, frame, times, breaks) {
  types <- c("survival", "incidence", "cumulative_hazard", "restricted_mean", "median")
  usual <- if (goes_on(frame)) types[3] else types[1 + (length(frame$causes) > 1)]
  type <- check_choice(type %||% usual, types, "type")
  check_first_events(frame, type)
  if (!is.null(times) && (type == "median" || !is.null(breaks))) {
    abort("bad_argument", "{.arg times} does not go with a median, or with {.arg breaks}.")
  }
  if (!is.null(breaks) && (type %in% types[4:5] || is_complex_sample(list(frame = frame)))) {
    abort(
      "bad_argument", "A life table gives shares or hazards, for cases sampled with equal chances.",
      i = "Use {.arg times} in place of {.arg breaks}."
    )
  }
  type
}

curve_titles <- c(
  survival = "Share with no event yet", incidence = "Share who have had the event",
  cumulative_hazard = "Cumulative hazard", restricted_mean = "Restricted mean duration",
  median = "Median duration"
)

#' The frame of a description of durations, with its `terms`
#' @param request Result of `read_request()`.
#' @inheritParams code_spells
#' @noRd
spells_frame <- function(request, options) {
  built <- build_frame(request)
  if (!is.null(built$frame$offset)) {
    abort("bad_formula", "There is no model here to take an offset.")
  }
  frame <- settle_weights(code_spells(built$frame, options), request, FALSE)
  frame <- cluster_by_id(frame, FALSE)
  if (length(frame$cluster) > 1) abort("bad_argument", "This can be clustered in one way only.")
  c(frame, list(terms = built$terms))
}

#' The groups that some of a frame's variables make
#' @param frame A frame.
#' @param positions Integer vector.
#' @return List of each group's `rows` with weight, and a data frame of their `labels`.
#' @noRd
spell_groups <- function(frame, positions) {
  rows <- if (is.null(frame$weights)) frame$rows else weighted_rows(frame)
  if (length(positions) == 0) {
    return(list(rows = list(rows), labels = data.frame(row.names = 1L)))
  }
  factors <- lapply(rlang::set_names(positions, names(frame$variables)[positions]), function(k) {
    x <- take_rows(frame$variables[[k]], rows)
    if (is.matrix(x)) {
      abort("bad_variable", "{.code {names(frame$variables)[k]}} is not one column.")
    }
    labels <- attr(x, "labels", TRUE)
    x <- if (is.factor(x)) x else quick_factor(x, names(frame$variables)[k])
    check_spellings(levels(x), names(frame$variables)[k])
    shown <- names(labels)[match(levels(x), labels)]
    if (length(shown) > 0) levels(x) <- make.unique(ifelse(is.na(shown), levels(x), shown))
    x
  })
  codes <- group_codes(unname(factors))
  if (max(codes) > 200) {
    abort(
      "too_many_columns",
      "The formula makes {format_count(max(codes))} groups, and the limit is 200.",
      i = "Group a number with {.fn cut}, or use {.fn fit_cox}."
    )
  }
  labels <- list2DF(lapply(factors, `[`, match(seq_len(max(codes)), codes)))
  ranked <- do.call(order, unname(labels))
  codes <- structure(codes, levels = as.character(seq_len(max(codes))), class = "factor")
  list(
    rows = unname(split(rows %||% seq_len(frame$size), codes))[ranked],
    labels = labels[ranked, , drop = FALSE]
  )
}

#' Who is at risk and who leaves at each event time
#' @param frame A frame with `spells`, on one group's rows.
#' @return List of each `time`, `at_risk`, and `events` with a column for each cause; how long
#'   somebody is `watched`; when cases `enter` and `leave`; and in a complex sample, its `units`.
#' @noRd
event_counts <- function(frame) {
  cause <- take_rows(frame$spells$cause, frame$rows)
  weights <- row_weights(frame)
  runs <- risk_runs(frame, NULL, cause > 0L)
  count <- length(runs$time)
  cells <- (runs$last + count * (cause - 1L)) * runs$is_event
  watched <- watched_until(runs$entry, runs$exit)
  warn_gap(watched)
  flow <- function(times) {
    found <- distinct_times(times)
    list(time = found$times, total = cumsum(sum_by_code(weights, found$codes, length(found$times))))
  }
  list(
    time = runs$time, at_risk = risk_totals(runs, weights), watched = watched,
    events = matrix(
      sum_by_code(weights, cells, count * length(frame$causes)), count, length(frame$causes)
    ),
    leave = flow(runs$exit), enter = if (!is.null(runs$entry)) flow(runs$entry),
    units = if (is_complex_sample(list(frame = frame))) {
      codes <- take_rows(frame$cluster[[1]], frame$rows) %||% seq_along(cause)
      list(
        first = runs$first, last = runs$last, cause = cause, weights = weights %||% 1,
        codes = codes,
        count = length(unique(codes)), is_clustered = !is.null(frame$cluster)
      )
    }
  )
}

#' The same for the intervals of a life table
#' @inheritParams event_counts
#' @param breaks Numeric vector.
#' @noRd
life_counts <- function(frame, breaks) {
  counts <- event_counts(frame)
  ends <- sort(unique(check_times(breaks[breaks != Inf])))
  ends <- ends[ends > 0]
  before <- function(time, total) {
    c(0, total)[findInterval(c(0, ends) * (1 - 4e-15), time, left.open = TRUE) + 1]
  }
  events <- matrix(
    apply(counts$events, 2, function(x) diff(before(counts$time, cumsum(x)))), length(ends)
  )
  left <- before(counts$leave$time, counts$leave$total)
  everyone <- max(counts$leave$total)
  present <- if (is.null(counts$enter)) {
    list(at_start = everyone, by_end = everyone)
  } else {
    starts <- c(0, ends)[seq_along(ends)]
    through <- function(time, total) c(0, total)[findInterval(starts * (1 + 4e-15), time) + 1]
    on_start <- function(time, total) through(time, total) - before(time, total)[seq_along(ends)]
    # A spell that is cut at a break leaves and enters there, and is one case.
    carried <- pmin(
      on_start(counts$enter$time, counts$enter$total),
      on_start(counts$leave$time, counts$leave$total) -
        on_start(counts$time, cumsum(rowSums(counts$events)))
    )
    list(
      at_start = through(counts$enter$time, counts$enter$total) - carried,
      by_end = before(counts$enter$time, counts$enter$total)[-1]
    )
  }
  at_risk <- (present$at_start + present$by_end - diff(left) + rowSums(events)) / 2 -
    left[seq_along(ends)]
  at_risk <- pmax(at_risk, rowSums(events))
  kept <- cumsum(at_risk == 0 & cumsum(at_risk) > 0) == 0 & at_risk > 0
  counts[c("time", "at_risk", "events", "watched", "is_grouped")] <- list(
    ends[kept], at_risk[kept], events[kept, , drop = FALSE], max(0, ends[kept]), TRUE
  )
  counts
}

#' The weight of the cases at risk at some times
#' @param counts Result of `event_counts()`.
#' @param times Numeric vector.
#' @noRd
at_risk_at <- function(counts, times) {
  before <- function(flow, is_open = TRUE) {
    c(0, flow$total)[findInterval(times * (1 - 4e-15), flow$time, left.open = is_open) + 1]
  }
  entered <- if (is.null(counts$enter)) {
    max(counts$leave$total)
  } else {
    ifelse(times == 0, before(counts$enter, FALSE), before(counts$enter))
  }
  pmax(0, entered - before(counts$leave))
}
