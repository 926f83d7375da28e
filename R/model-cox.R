#' Cox regression
#'
#' Models the hazard of an event as \eqn{h_0(t) e^{x'b}}, and leaves the baseline \eqn{h_0(t)}
#' free. A positive coefficient means a higher hazard, and a shorter wait.
#'
#' @inheritParams fit_duration
#' @param formula A formula whose outcome is a [duration][durations]. A term `strata(g)` gives
#'   each group of `g` its own baseline. A predictor that changes over time needs a row for each
#'   of its values, with `Surv(start, stop, status)`.
#' @param ties String: how events at the same time are treated. Efron's rule is close to
#'   exact for times that were rounded. `"exact"` is Cox's likelihood for truly discrete time,
#'   whose coefficients are log odds ratios.
#' @param varying One-sided formula of terms whose effects change with time, such as `~ age`.
#'   Each gains a coefficient for its product with the `clock`. Such a fit gives no predictions.
#' @param clock `"time"`, `"log"` for its logarithm, or a number for a step after that time.
#' @param firth Logical: add Firth's penalty, which keeps every estimate finite (Heinze and Schemper
#'   2001)?
#' @return A fit, with no intercept. Its `"response"` is \eqn{x'b}, which is not centred.
#' @details Beside the usual types, [residuals()] has `"score"`, `"dfbeta"` and `"schoenfeld"`.
#'   Each is a matrix with a column for each coefficient, and the last has a row for each event.
#' @seealso [durations] for what it predicts, [hazard_ratios()], [proportional_hazards_test()]
#' @references Cox, D. R. (1972). Regression models and life-tables. *Journal of the Royal
#'   Statistical Society B*, 34, 187-220.
#'
#' Efron, B. (1977). The efficiency of Cox's likelihood function for censored data.
#' *Journal of the American Statistical Association*, 72, 557-565.
#'
#' Heinze, G. and Schemper, M. (2001). A solution to the problem of monotone likelihood in Cox
#' regression. *Biometrics*, 57, 114-119.
#'
#' Lin, D. Y. and Wei, L. J. (1989). The robust inference for the Cox proportional hazards
#' model. *Journal of the American Statistical Association*, 84, 1074-1078.
#' @examples
#' fit <- fit_cox(Surv(week, arrested) ~ aid + age + convictions, prisoners)
#' fit
#' hazard_ratios(fit)
#' adjusted_means(fit, ~aid, type = "survival", times = 52)
#' @export
fit_cox <- function(formula, data = NULL, ..., ties = c("efron", "breslow", "exact"),
                    varying = NULL, clock = "time", firth = FALSE, event = NULL,
                    censored = NULL, id = NULL, weights = NULL, subset = NULL,
                    na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
                    weight_type = NULL, vcov = "model", cluster = NULL, start = NULL,
                    control = list()) {
  request <- read_request("fit_cox", match.call(), environment(), parent.frame())
  ties <- check_choice(ties, c("efron", "breslow", "exact"))
  options <- list(event = event, censored = censored, ties = ties)
  if (!is.null(varying)) {
    request$parts$varying <- check_one_sided(varying)
    options$clock <- if (is.numeric(clock)) check_number(clock) else check_choice(
      clock, c("time", "log")
    )
  } else if (!missing(clock)) {
    abort("bad_argument", "{.arg clock} goes with {.arg varying}.")
  }
  new_fit(request, if (check_flag(firth)) "cox_firth" else "cox", options, start, control)
}

description_cox <- function() {
  extend(
    on_hazard_scale(spells_description()),
    classes = "socreg_cox", family = "risk_score",
    can = c("likelihood", "infinite", "restart", "risk_sets"),
    title = function(fit) {
      ties <- c(efron = "Efron's", breslow = "Breslow's", exact = "exact")[[fit$spec$options$ties]]
      paste(
        "Cox regression by", if (can(fit, "penalty")) "Firth's penalised" else "partial",
        "likelihood, with", ties, "ties"
      )
    },
    specify = specify_cox, is_canonical = TRUE, cluster_information = "outer_product",
    indexes = cox_indexes,
    starts = function(fit, model) list(numeric(length(coefficient_names(fit)))),
    estimate = function(fit) check_compared(estimate_likelihood(fit)),
    null = cox_null, nest_baseline = nest_clocks, work = risk_set_work,
    by_rows = as_row_scores, targets = cox_types, residuals = cox_residuals,
    residual_types = c("martingale", "deviance", "response", "score", "dfbeta", "schoenfeld"),
    counterpart = coxph_counterpart, tests = c("proportional_hazards_test", "link_test"),
    sampler = function(fit) {
      abort(
        "invalid_statistic", "Cox's model leaves the baseline free, so it cannot be drawn from.",
        i = "Use {.fn fit_duration}."
      )
    }
  )
}

description_cox_firth <- function() {
  extend(
    description_cox(),
    can = "penalty", cannot = c("infinite", "restart"), counterpart = NULL,
    null = function(fit) {
      held <- maximise_holding(fit, estimated_columns(fit), 0 * fit$solution$finite)
      c(cox_null(fit), list(objective = held$value))
    }
  )
}

#' A Cox fit's indexes: x'b, and any whose product with the clock is added to it
#' @param fit A fit.
#' @noRd
cox_indexes <- function(fit) {
  first <- list(design = fit_design(fit), floats = TRUE)
  varying <- fit$spec$parts$varying
  if (is.null(varying)) {
    return(list(first))
  }
  clock <- fit$spec$options$clock
  name <- if (is.numeric(clock)) paste(
    "after", clock
  ) else if (clock == "log") "log(time)" else "time"
  list(c(first, title = "Effects"), list(
    design = keep_terms(varying, predictor_terms(varying)), floats = TRUE, uptake = 0,
    prefix = paste0(name, ":"), title = paste("Their change", if (!is.numeric(clock)) "with", name)
  ))
}

#' Refuse to nest Cox fits whose effects vary on different clocks
#' @param smaller,larger Fits.
#' @noRd
nest_clocks <- function(smaller, larger) {
  clock <- smaller$spec$options$clock
  if (!is.null(clock) && !isTRUE(clock == larger$spec$options$clock)) {
    abort("not_nested", "The models are not nested: their effects vary on different clocks.")
  }
  0
}

#' The partial likelihood with no predictors
#' @param fit An unclassed fit.
#' @noRd
cox_null <- function(fit) {
  model <- engine_model(fit)
  model$indexes <- list(list(terms = list(), offset = fit$frame$offset))
  list(value = engine_totals(model, numeric(), "observed", FALSE)$value, rank = 0L)
}

#' A new Cox fit, with its risk sets, and without its intercept or strata as terms
#' @param fit A fit that is not yet solved.
#' @noRd
specify_cox <- function(fit) {
  # The scale of the weights would add a constant to a partial likelihood.
  fit <- specify_spells(on_sample_scale(fit))
  fit$spec$fixed_responses <- NULL
  strata <- fit$spec$options$strata <- strata_positions(fit$frame)
  if (fit$spec$options$ties == "efron" && fit$frame$n > 1e9) {
    abort(
      "bad_weights", "Efron's rule takes a step for each case, and the limit is 1,000,000,000.",
      i = "Use {.code ties = \"breslow\"}."
    )
  }
  if (fit$spec$options$ties == "exact") check_exact_ties(fit)
  fit$frame$risk <- risk_layout(fit$frame, fit$spec$options)
  without_constant(fit, strata)
}

#' Refuse exact ties that would take too long
#' @param fit A fit that is not yet solved.
#' @noRd
check_exact_ties <- function(fit) {
  frame <- fit$frame
  runs <- risk_runs(frame, frame_strata(frame))
  counts <- take_rows(frame_counts(frame), frame$rows)
  steps <- sum(
    risk_totals(runs, counts) * sum_by_code(counts, runs$last * runs$is_event, length(runs$time))
  )
  if (steps > 1e9) {
    abort(
      "too_large",
      "Exact ties take a step for each event and each case at risk then. That is
       {format_count(steps)} steps, and the limit is 1,000,000,000.",
      i = "Use {.fn fit_discrete_time}, which fits the same odds."
    )
  }
  if (has_sampling_weights(fit)) check_row_scores(fit)
}

#' Refuse what needs each case's score, which exact ties do not give
#' @param fit A fit.
#' @noRd
check_row_scores <- function(fit) {
  if (fit$spec$options$ties == "exact") {
    abort(
      "invalid_statistic",
      "Exact ties give no score for each case, which robust errors and this test or residual need.",
      i = "Use {.code ties = \"efron\"}, or {.fn fit_discrete_time}."
    )
  }
}

#' Refuse what needs effects that stay the same
#' @param fit A fit.
#' @param what String.
#' @noRd
check_steady <- function(fit, what) {
  if (!is.null(fit$spec$options$clock)) {
    abort(
      "invalid_statistic", "{what} needs effects that do not vary with time.",
      i = "For an effect at some time, add up its two coefficients with {.fn wald_test}."
    )
  }
}

#' A frame's risk sets, as the engine takes them (src/pass/risk_sets.h)
#' @param frame A frame with `spells`.
#' @param options List: a Cox fit's.
#' @noRd
risk_layout <- function(frame, options) {
  runs <- risk_runs(frame, frame_strata(frame, options$strata))
  risk <- engine_lay_out(runs)
  for (name in c("last_slot", "other_slot")[lengths(risk[1:2]) > 0]) {
    risk[[name]] <- over_data_rows(risk[[name]], frame)
  }
  risk <- c(risk, runs[c("time", "stratum")], is_efron = options$ties == "efron")
  if (options$ties != "exact" && is.null(options$clock)) {
    return(risk)
  }
  if (identical(options$clock, "log") && min(runs$time) == 0) {
    abort("bad_argument", "An event comes at time 0, which has no logarithm.")
  }
  c(risk, lapply(runs[c("first", "last")], over_data_rows, frame), list(
    is_exact = options$ties == "exact",
    clock = if (is.numeric(options$clock)) {
      as.numeric(runs$time > options$clock)
    } else if (!is.null(options$clock)) {
      if (options$clock == "log") log(runs$time) else runs$time
    }
  ))
}

#' Refuse a predictor that never differs among cases who are at risk together
#' @param fit An unclassed fit with its estimates.
#' @noRd
check_compared <- function(fit) {
  reach <- fit$solution$reach
  events <- fit$solution$outcome[["events"]]
  if (isTRUE(fit$solution$converged && all(diag(fit$solution$bread) * reach^2 * events < 1e9)) &&
    is.null(fit$solution$separation)) {
    return(fit)
  }
  start <- engine_totals(engine_model(fit), 0 * fit$solution$finite, "observed", TRUE)
  parts <- eigen(start$information / tcrossprod(reach) / events, symmetric = TRUE)
  flat <- parts$vectors[, parts$values < 1e-13, drop = FALSE]
  if (ncol(flat) > 0) {
    names <- names(fit$coefficients)[estimated_columns(fit)][rowSums(abs(flat) > 1e-4) > 0]
    abort(
      "not_identified",
      "{name_listing(names)} cannot be estimated: cases who are at risk together never differ in
       {cli::qty(names)}{?it/some combination of them}.",
      i = "The baseline absorbs whatever depends only on the stratum or the time. Leave it out."
    )
  }
  fit
}

#' The same model from `coxph`
#' @param fit A fit.
#' @noRd
coxph_counterpart <- function(fit) {
  rlang::check_installed("survival")
  check_steady(fit, "The comparison")
  fit <- repeat_cases(unclass(fit))
  frame <- fit$frame
  frame$rows <- weighted_rows(frame)
  kept <- estimated_columns(fit)
  model <- engine_model(fit, frame, frame$rows)
  columns <- times_columns(model, diag(length(fit$coefficients))[, kept, drop = FALSE])
  at <- function(x) take_rows(x, frame$rows)
  outcome <- do.call(survival::Surv, c(
    if (!is.null(frame$spells$entry)) list(at(frame$spells$entry)),
    list(row_response(frame), at(frame$spells$cause) == 1)
  ))
  stratum <- frame_strata(frame, fit$spec$options$strata) %||% rep(1, nrow(columns))
  offset <- at(frame$offset) %||% numeric(nrow(columns))
  strata <- survival::strata
  base <- survival::coxph(
    outcome ~ columns + strata(stratum) + offset(offset),
    weights = row_weights(frame), ties = fit$spec$options$ties
  )
  named <- function(x) stats::setNames(x, names(fit$coefficients)[kept])
  list(
    fitter = "coxph", coefficients = named(base$coefficients), errors = named(sqrt(diag(base$var)))
  )
}
