#' Hazards in discrete time
#'
#' Regression for the chance of an event in each period, such as a year, among the cases that
#' have not yet had it. It equals a logit or cloglog on the person-period file that
#' [split_spells()] makes, but needs only a row for each case or spell.
#'
#' @inheritParams fit_duration
#' @param formula A formula whose outcome is a [duration][durations] in whole periods, the first of
#'   which is 1. `Surv(start, stop, status)` is at risk from period `start + 1`.
#' @param link String. With `"cloglog"` the coefficients are log hazard ratios, as in [fit_cox()].
#' @param baseline One-sided formula in `period`, such as `~ log(period)`, of up to 100 columns.
#' @return A fit, whose slopes are followed by the baseline's coefficients. Where the baseline gives
#'   a period its own level and nobody or everybody has the event there, that period's hazard is 0
#'   or 1, and has no coefficient. Its `"response"` is \eqn{x'b}, without the baseline.
#' @seealso [durations] for what it predicts, [odds_ratios()], [hazard_ratios()]
#' @references Allison, P. D. (1982). Discrete-time methods for the analysis of event histories.
#'   *Sociological Methodology*, 13, 61-98.
#' @examples
#' fit <- fit_discrete_time(Surv(week, arrested) ~ aid + age, prisoners, baseline = ~ log(period))
#' fit
#' adjusted_means(fit, ~aid, type = "hazard", times = c(1, 52))
#' @export
fit_discrete_time <- function(formula, data = NULL, ..., link = c("logit", "cloglog"),
                              baseline = ~ factor(period), event = NULL, censored = NULL, id = NULL,
                              weights = NULL, subset = NULL, na.action = getOption("na.action"),
                              offset = NULL, contrasts = NULL, weight_type = NULL, vcov = "model",
                              cluster = NULL, start = NULL, control = list()) {
  request <- read_request("fit_discrete_time", match.call(), environment(), parent.frame())
  link <- check_choice(link, c("logit", "cloglog"))
  if (!rlang::is_formula(baseline, lhs = FALSE)) check_one_sided(baseline)
  options <- list(event = event, censored = censored, baseline = baseline)
  new_fit(request, paste0("discrete_", link), options, start, control)
}

#' The description of a model in discrete time
#' @param link String.
#' @noRd
discrete_description <- function(link) {
  extend(
    spells_description(),
    classes = "socreg_discrete_time", family = paste0("discrete_", link),
    can = c("likelihood", "scores", "infinite", "restart", "periods"),
    title = function(fit) {
      paste(descriptions[[link]]$link_title, "regression of a hazard in discrete time")
    },
    specify = specify_periods, nest_baseline = nest_periods,
    indexes = function(fit) {
      baseline <- fit$spec$options$baseline
      c(
        list(list(design = fit_design(fit), floats = TRUE)),
        unname(
          Map(ancillary_index, baseline$names, title = "Baseline", uptake = -baseline$constant)
        )
      )
    },
    starts = function(fit, model) {
      baseline <- fit$spec$options$baseline
      offset <- tally(model, fit$frame$offset %||% 0)
      level <- descriptions[[link]]$link()$quantile(baseline$hazards) - offset$total / offset$weight
      list(c(numeric(length(fit_design(fit)$names)), qr.coef(qr(baseline$columns), level)))
    },
    finish = check_baseline_finite, heading = periods_heading, targets = discrete_types,
    residuals = duration_residuals, residual_types = c("martingale", "response"),
    sampler = period_sampler, tests = "link_test"
  )
}

description_discrete_logit <- function() {
  extend(discrete_description("logit"), ratio = list(name = "Odds ratio"))
}

description_discrete_cloglog <- function() {
  extend(on_hazard_scale(discrete_description("cloglog")), heading = periods_heading)
}

#' A new fit in discrete time, with its baseline as numbers
#' @param fit A fit that is not yet solved.
#' @noRd
specify_periods <- function(fit) {
  frame <- fit$frame
  entry <- frame$spells$entry %||% 0
  refuse_spells(
    frame, frame$response < 1 | is_fraction(frame$response) | is_fraction(entry),
    "A time is not a whole number of periods, 1 or more",
    "Number the periods from 1, as with `ceiling(time)`."
  )
  if (length(strata_positions(frame)) > 0) {
    abort("bad_formula", "This model has one baseline, so it takes no {.fn strata}.")
  }
  frame$response <- round(frame$response)
  frame$spells[c("upper", "entry")] <- list(
    round(frame$spells$upper), if (length(entry) > 1) round(entry)
  )
  fit$frame <- frame
  fit <- specify_spells(fit)
  baseline <- read_baseline(fit$spec$options$baseline, frame)
  fit$spec$options$baseline <- baseline[names(baseline) != "constants"]
  fit$spec$constants <- baseline$constants
  without_constant(fit)
}

#' A baseline's columns
#' @param formula The user's `baseline`.
#' @param frame A frame with `spells`.
#' @return List: the `names` and `columns` for the periods that inform it, those periods'
#'   `hazards`, the coefficients that make a `constant`, the periods in which the event is `never`
#'   or `always` seen, the `last` that can be predicted, and the engine's `constants`.
#' @noRd
read_baseline <- function(formula, frame) {
  count <- tally(frame, frame$response)$highest
  if (count > 1e4) {
    abort(
      "too_large", "There are {format_count(count)} periods, and the limit is 10,000.",
      i = "Use {.fn fit_cox}."
    )
  }
  at <- function(x) as.integer(take_rows(x, frame$rows))
  runs <- list(time = seq_len(count), last = at(frame$response))
  runs$first <- if (is.null(
    frame$spells$entry
  )) 0L * runs$last + 1L else at(frame$spells$entry) + 1L
  weights <- row_weights(frame)
  at_risk <- risk_totals(runs, weights)
  hazards <- sum_by_code(weights, runs$last * (at(frame$spells$cause) == 1L), count) / at_risk
  seen <- which(at_risk > 0)
  columns <- baseline_columns(formula, count)
  # A period that has a level of its own sends it to infinity if its cases all fare alike.
  is_alone <- stats::hat(columns[seen, , drop = FALSE], FALSE) > 1 - 1e-9
  never <- seen[is_alone & hazards[seen] == 0]
  always <- seen[is_alone & hazards[seen] > 1 - 1e-12]
  free <- setdiff(seen, c(never, always))
  if (length(free) == 0) {
    abort("constant_outcome", "In every period, the cases at risk all fare alike.")
  }
  factored <- qr(columns[free, , drop = FALSE])
  kept <- sort(factored$pivot[seq_len(factored$rank)])
  if (length(kept) > 100) {
    abort(
      "too_many_columns", "The baseline has {length(kept)} columns, and the limit is 100.",
      i = "Use a smooth one, such as {.code baseline = ~ log(period)}, or {.fn fit_cox}."
    )
  }
  parts <- lapply(seq_len(count), function(period) {
    own <- if (period %in% c(never, always)) integer() else which(columns[period, kept] != 0)
    c(
      1000 * (period %in% always - period %in% never), length(own),
      rbind(own, columns[period, kept[own]])
    )
  })
  list(
    names = colnames(columns)[kept], columns = columns[free, kept, drop = FALSE], never = never,
    always = always,
    hazards = pmin(0.9, pmax(0.1 * mean(hazards[free]), hazards[free])),
    constant = unname(
      zapsmall(qr.coef(qr(columns[free, kept, drop = FALSE]), rep(1, length(free))), 12)
    ),
    last = if (factored$rank == ncol(columns)) count else which(c(at_risk, 0) == 0)[1] - 1,
    constants = c(count, unname(unlist(parts)))
  )
}

#' The columns of a baseline's formula, a row for each period
#' @inheritParams read_baseline
#' @param count Integer: the number of periods.
#' @noRd
baseline_columns <- function(formula, count) {
  periods <- data.frame(period = seq_len(count))
  if (identical(formula[[2]], quote(factor(period)))) {
    if (count > 1000) {
      abort("too_many_columns", "{format_count(count)} periods are too many for a level each.")
    }
    return(structure(diag(count), dimnames = list(NULL, paste0("period", periods$period))))
  }
  screen_formula(formula)
  terms <- stats::terms(formula)
  attr(terms, "intercept") <- 1L
  columns <- tryCatch(stats::model.matrix(terms, periods), error = function(e) {
    abort(
      "bad_formula", "{.arg baseline} must be a formula in {.var period} alone.",
      x = "{conditionMessage(e)}"
    )
  })
  if (nrow(columns) != count || !all(is.finite(columns)) || !is.null(attr(terms, "offset"))) {
    abort("bad_formula", "{.arg baseline} must have a finite value in each of the {count} periods.")
  }
  columns
}

#' One baseline's columns as combinations of a larger one's
#' @param smaller,larger Fits.
#' @noRd
nest_periods <- function(smaller, larger) {
  inner <- smaller$spec$options$baseline
  outer <- larger$spec$options$baseline
  if (!identical(inner[c("never", "always")], outer[c("never", "always")])) {
    abort(
      "not_nested",
      "Only one baseline gives some periods a hazard of 0 or 1, so no chi-squared test applies.",
      i = "Join each such period to its neighbour, as with {.code baseline = ~ cut(period, 5)}."
    )
  }
  factored <- qr(outer$columns)
  if (max(abs(qr.resid(factored, inner$columns))) > 1e-8 * max(abs(inner$columns))) {
    abort("not_nested", "The models are not nested: the larger cannot give the other's baseline.")
  }
  qr.coef(factored, inner$columns)
}

#' Refuse a fit whose baseline has gone to infinity
#' @param fit An unclassed fit.
#' @noRd
check_baseline_finite <- function(fit) {
  lost <- names(
    fit$coefficients
  )[coefficient_roles(fit)$is_ancillary & !is.finite(fit$coefficients)]
  if (length(lost) > 0) {
    abort(
      "not_identified", "The baseline's {name_listing(lost)} cannot be estimated.",
      x = "Some group of periods, or a factor's first category, has no events or only events.",
      i = "Use a simpler {.arg baseline}, or put another category first with {.fn relevel}."
    )
  }
  fit
}

#' What a printout says of a fit's periods
#' @param fit A fit.
#' @noRd
periods_heading <- function(fit) {
  baseline <- fit$spec$options$baseline
  c(
    spells_heading(fit),
    "Hazard of 0 in periods" = if (length(baseline$never) > 0) listing(baseline$never),
    "Hazard of 1 in periods" = if (length(baseline$always) > 0) listing(baseline$always)
  )
}

#' The types of prediction in discrete time
#' @param fit A fit.
#' @noRd
discrete_types <- function(fit) {
  c(
    list(response = one_target("x'b, without the baseline", "link")),
    timed_targets(names(timed_types), function(fit, type, times) {
      check_one_cause(fit, type)
      last <- fit$spec$options$baseline$last
      if (any(times != round(times) | times > last | times < (type == "hazard"))) {
        abort(
          "bad_argument", "{.arg times} must be whole periods, up to the last one known: {last}."
        )
      }
      lapply(times, new_target, type, if (type == "hazard") "logit" else timed_types[[type]][1])
    })
  )
}

#' Such a model's `sampler`, which gives Inf for a case that outlasts the periods
#' @param fit An unclassed fit.
#' @noRd
period_sampler <- function(fit) {
  check_one_cause(fit, "time of the event")
  entry <- take_rows(fit$frame$spells$entry, fit$frame$rows) %||% 0
  function() {
    times <- rep(Inf, length(used_rows(fit$frame)))
    for (period in rev(seq_len(fit$spec$constants[1]))) {
      hazards <- predict_rows(fit, fit$frame, new_target(period, "hazard"))$estimate
      times[stats::runif(length(times)) < hazards & entry < period] <- period
    }
    times
  }
}
