#' Cut spells into pieces
#'
#' Gives each case a row for each stretch of time in which it was at risk. This is the
#' person-period file, to which predictors that change over time can be joined.
#'
#' @param formula A formula whose outcome is a [duration][durations]. Its right side names the
#'   columns to keep, and `~ .` keeps them all.
#' @param data Data frame.
#' @param breaks Numeric vector: the times at which to cut. The default is every whole number.
#' @inheritParams fit_duration
#' @return A data frame with the `case`'s row in `data`, the number of the `period`, its `start`
#'   and `stop`, and `event`, which is 1 if it ends in the event. With competing causes, `cause`
#'   says which ended it. The kept columns follow. Rows with a missing duration are left out.
#' @examples
#' weeks <- split_spells(Surv(week, arrested) ~ aid + age, prisoners)
#' head(weeks)
#' fit_cox(Surv(start, stop, event) ~ aid + age + I(age * stop), weeks)
#' @export
split_spells <- function(formula, data, breaks = NULL, event = NULL, censored = NULL) {
  terms <- read_terms(formula, check_data(data))
  columns <- all.vars(attr(drop_variables(terms, c(1, removed_variables(terms))), "variables"))
  for (name in setdiff(columns, names(data))) abort_unknown_variable(name, data)
  formula[[3]] <- 1
  request <- list(formula = formula, data = data, na.action = "na.omit", caller = parent.frame())
  frame <- code_spells(build_frame(request)$frame, list(event = event, censored = censored))
  pieces <- cut_spells(frame, breaks)
  added <- list(
    case = pieces$rows, period = pieces$period, start = pieces$start, stop = pieces$stop,
    event = as.integer(pieces$cause == 1L),
    cause = if (length(frame$causes) > 1) {
      factor(pieces$cause, 0:length(frame$causes), make.unique(c("censored", frame$causes)))
    }
  )
  added <- added[lengths(added) > 0]
  kept <- lapply(as.list(data)[columns], take_rows, pieces$rows)
  names(kept) <- utils::tail(make.unique(c(names(added), columns)), length(columns))
  structure(c(added, kept), row.names = .set_row_names(length(pieces$rows)), class = "data.frame")
}

# The most pieces into which spells are cut.
most_pieces <- 1e8

#' A frame's spells in pieces
#' @param frame A frame with `spells`.
#' @param breaks Numeric vector, or `NULL` for every whole number.
#' @return List with each piece's data `rows`, `period`, `start`, `stop` and `cause`.
#' @noRd
cut_spells <- function(frame, breaks) {
  refuse_spells(
    frame, frame$response == 0, "A spell ends at time 0", "Number the first period 1, and not 0."
  )
  rows <- used_rows(frame)
  stop <- frame$response[rows]
  start <- frame$spells$entry[rows] %||% numeric(length(rows))
  if (!is.null(breaks)) breaks <- sort(unique(c(0, check_times(breaks))))
  # A time within rounding error of a break is on it.
  period_of <- function(times) {
    if (is.null(breaks)) floor(times) + 1 else findInterval(times, breaks)
  }
  first <- period_of(start * (1 + 1e-12))
  sizes <- pmax(1, period_of(stop * (1 - 1e-12)) - first + 1)
  if (sum(sizes) > most_pieces) {
    abort(
      "too_large",
      "The spells make {format_count(sum(sizes))} pieces, and the limit is
       {format_count(most_pieces)}.",
      i = "Measure time in longer periods."
    )
  }
  period <- sequence(sizes, first)
  ends <- cumsum(sizes)
  edge <- function(k) if (is.null(breaks)) k - 1 else breaks[k]
  list(
    rows = rep.int(rows, sizes), period = period,
    start = replace(edge(period), ends - sizes + 1, start),
    stop = replace(edge(period + 1), ends, stop),
    cause = replace(integer(length(period)), ends, frame$spells$cause[rows])
  )
}

#' What every model of durations shares
#' @noRd
spells_description <- function() {
  extend(
    plain_description(),
    classes = "socreg_durations", can = c("inference", "durations"), code_outcome = code_spells,
    summarise = spell_totals, heading = spells_heading,
    residual_types = c("martingale", "deviance", "response"),
    measures = function(fit) {
      c(likelihood_r_squared(fit)["cox_snell"], concordance = concordance_of(fit))
    }
  )
}

#' A new fit of durations, with its clusters and the responses that the engine reads
#' @param fit A fit that is not yet solved.
#' @noRd
specify_spells <- function(fit) {
  fit$frame <- cluster_by_id(fit$frame, !fit$spec$vcov %in% classical_types)
  fit$spec$fixed_responses <- list(upper = NA, entry = NA)
  for (k in predictor_positions(fit)) {
    # A case's own time of exit is known only afterwards, so it predicts the exit by construction.
    used <- intersect(all.vars(fit$frame$recipes[[k]]), exit_variables(fit$frame))
    if (length(used) > 0 && !is_split_at_events(fit)) {
      abort(
        "bad_formula",
        "{.code {names(fit$frame$variables)[k]}} uses {.var {used[1]}}, which is the outcome.",
        i = "For an effect that varies with the current time, use {.fn fit_cox} with an argument
             such as {.code varying = ~ age}, or cut the spells with {.fn split_spells}."
      )
    }
  }
  fit
}

#' The columns from which a duration's end is computed, and not its start
#' @param frame A frame.
#' @noRd
exit_variables <- function(frame) {
  recipe <- frame$recipes[[1]]
  if (!is_survival_call(recipe, "Surv")) {
    return(all.vars(recipe))
  }
  given <- match.call(read_duration, recipe)
  exit <- if (is.null(frame$spells$entry)) given$time else given$time2
  if (is.symbol(exit)) as.character(exit)
}

#' Does each spell end at the only event time that it holds, so that its end is the current time?
#' @param fit A fit.
#' @noRd
is_split_at_events <- function(fit) {
  runs <- risk_runs(fit$frame)
  held <- which(runs$first <= runs$last)
  if (can(fit, "periods")) {
    return(all(runs$exit - (runs$entry %||% 0) == 1))
  }
  can(fit, "risk_sets") && all(runs$time[runs$first[held]] == runs$exit[held])
}

#' Harrell's concordance of a fit's x'b with the order of the events
#' @param fit An unclassed fit.
#' @noRd
concordance_of <- function(fit) {
  frame <- fit$frame
  if (isTRUE(frame$spells$is_bounded) || length(equations(fit)) > 1) {
    return(NA_real_)
  }
  index <- first_column(row_values(engine_model(fit), fit$solution$finite, "index"))
  if (can(fit, "accelerated")) index <- -index
  runs <- risk_runs(frame, frame_strata(frame, fit$spec$options$strata))
  # A case that has left by another cause will never have this one.
  if (can(fit, "subhazard")) {
    runs$last[take_rows(frame$spells$cause, frame$rows) > 1] <- length(runs$time)
  }
  engine_concordance(
    runs,
    distinct_times(index - min(index) + 1)$codes, row_weights(frame) %||% rep(1, length(index))
  )
}

#' The weighted number of events, and the time at risk
#' @param fit A fit.
#' @noRd
spell_totals <- function(fit) {
  frame <- fit$frame
  totals <- c(
    events = tally(frame, frame$spells$cause == 1L)$total,
    time = tally(frame, frame$response)$total - tally(frame, frame$spells$entry %||% 0)$total
  )
  if (totals[["events"]] == 0) {
    abort("constant_outcome", "No spell that has weight ends in the event.")
  }
  totals
}

#' What a printout says of a fit's spells
#' @param fit A fit.
#' @noRd
spells_heading <- function(fit) {
  frame <- check_unchanged(fit)$frame
  count <- function(holds) {
    format_count(
      round(tally(frame, holds, frame_counts(frame) %||% ((frame$weights %||% 1) > 0))$total)
    )
  }
  cause <- frame$spells$cause
  c(Events = paste0(
    count(cause == 1L),
    if (!frame$causes[1] %in% c("1", "the event")) paste0(" (", frame$causes[1], ")"),
    if (length(frame$causes) > 1) paste0(", with ", count(cause > 1L), " competing"),
    ", and ", count(cause == 0L), " censored"
  ))
}

#' A description whose coefficients are effects on the log hazard
#' @param description A description.
#' @noRd
on_hazard_scale <- function(description) {
  extend(
    description,
    can = "proportional", ratio = list(name = "Hazard ratio"),
    log_hazard_ratios = coefficient_results,
    heading = function(fit) c(spells_heading(fit), "Effects on" = "the log of the hazard")
  )
}

#' A new fit without the terms for which its baseline stands: the intercept, and any strata
#' @param fit A fit that is not yet solved.
#' @param strata Integer positions of variables.
#' @noRd
without_constant <- function(fit, strata = integer()) {
  design <- fit_design(fit)
  if (!design$intercept) {
    abort(
      "bad_formula", "The baseline is this model's intercept, so it cannot go without.",
      i = "Remove {.code - 1} or {.code + 0} from the formula."
    )
  }
  is_kept <- vapply(design$terms, function(term) !all(term$variables %in% strata), NA)
  respecify(fit, keep_terms(design, which(is_kept)))
}
