# What a parametric model of durations says of each row.

# The types of prediction at given times: the scale of each one's interval, and its phrase.
timed_types <- list(
  survival = c("logit", "the probability of lasting beyond each time"),
  incidence = c("logit", "the probability of the event by each time"),
  hazard = c("log", "the hazard at each time"),
  cumulative_hazard = c("log", "the hazard accumulated by each time"),
  restricted_mean = c("log", "the mean time before the event, up to each time")
)

#' A model's types of prediction at given times
#' @param types Character vector: names of `timed_types`.
#' @param build Function of a fit, the type and the times, that gives a target for each time.
#' @noRd
timed_targets <- function(types, build) {
  lapply(rlang::set_names(types), function(type) {
    function(fit, times) {
      times <- check_times(times)
      structure(
        build(fit, type, times),
        names = value_labels(times), times = times, phrase = timed_types[[type]][2]
      )
    }
  })
}

#' Refuse to predict when an event comes while other events may come first
#' @param fit A fit.
#' @param type String.
#' @noRd
check_one_cause <- function(fit, type) {
  check_first_events(fit$frame, type)
  if (length(fit$frame$causes) > 1 && !type %in% c("hazard", "cumulative_hazard")) {
    abort(
      "invalid_statistic",
      "Other causes compete with this event, so its own hazard does not give the {type}.",
      i = "Use {.code type = \"incidence\"} with {.fn fit_cox} or {.fn fit_subhazard}."
    )
  }
}

#' A parametric model's types of prediction
#' @param fit A fit.
#' @noRd
duration_types <- function(fit) {
  median <- function(fit, nothing) {
    check_one_cause(fit, "median")
    one_target("the median duration", "median", "log")
  }
  c(
    list(response = median, median = median),
    timed_targets(names(timed_types), function(fit, type, times) {
      check_one_cause(fit, type)
      lapply(times, new_target, type, timed_types[[type]][1])
    })
  )
}

#' The hazard that a fit's rows accumulate by some times
#' @param fit An unclassed fit.
#' @param times Numeric vector over the frame's rows.
#' @noRd
accumulated_hazard <- function(fit, times) {
  model <- with_values(engine_model(fit, rows = fit$frame$rows), times)
  row_values(model, engine_coefficients(fit), "value", "cumulative_hazard")
}

#' A parametric model's residuals
#' @param fit An unclassed fit.
#' @param type String.
#' @noRd
duration_residuals <- function(fit, type) {
  spells <- fit$frame$spells
  upper <- take_rows(spells$upper, fit$frame$rows)
  lower <- accumulated_hazard(fit, fit$frame$response)
  if (isTRUE(spells$is_bounded)) {
    # An event within bounds has the hazard that is expected there.
    gap <- accumulated_hazard(fit, pmin(spells$upper, .Machine$double.xmax)) - lower
    lower <- lower + ifelse(upper < Inf & gap > 0, 1 - gap / expm1(gap), 0)
  }
  entered <- if (!is.null(spells$entry)) accumulated_hazard(fit, spells$entry) else 0
  spell_residuals(upper < Inf, lower - entered, type)
}

#' Residuals from whether each spell ended in the event, and how many events were expected
#' @param is_event Logical vector.
#' @param expected Numeric vector.
#' @param type String: `"deviance"`, or another for the martingale residual.
#' @noRd
spell_residuals <- function(is_event, expected, type) {
  residuals <- is_event - expected
  if (type != "deviance") {
    return(residuals)
  }
  sign(residuals) * sqrt(pmax(0, -2 * (residuals + ifelse(is_event, log(expected), 0))))
}

#' A parametric model's `sampler`, which draws each case's time without censoring
#' @param fit An unclassed fit.
#' @noRd
duration_sampler <- function(fit) {
  check_one_cause(fit, "time of the event")
  frame <- fit$frame
  entered <- accumulated_hazard(fit, frame$spells$entry %||% 0)
  function() {
    total <- entered + stats::rexp(length(entered))
    # Every model's time is found the same way, by halving a range of its logarithm.
    logs <- 0 * total
    for (step in 350 / 2^(0:52)) {
      reached <- accumulated_hazard(fit, over_data_rows(exp(logs), frame)) >= total
      logs <- logs + ifelse(reached %in% FALSE, step, -step)
    }
    replace(exp(logs), logs > 699, Inf)
  }
}

#' The same model from `survreg`
#' @param fit A fit.
#' @noRd
duration_counterpart <- function(fit) {
  frame <- fit$frame
  if (any(take_rows(frame$spells$entry, frame$rows) > 0)) {
    abort("invalid_statistic", "{.fn survreg} takes no late entry, so it cannot fit this model.")
  }
  lower <- row_response(frame)
  upper <- take_rows(frame$spells$upper, frame$rows)
  run_survreg(
    fit, replace(lower, lower == 0, NA), replace(upper, upper == Inf, NA),
    sub("constant_hazard", "exponential", fit$spec$family)
  )
}
