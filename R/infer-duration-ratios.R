#' Hazard ratios and time ratios
#'
#' A hazard ratio says how many times higher the rate of the event is for each unit of a
#' predictor. A time ratio says how many times longer the wait is.
#'
#' @param fit A fit. Cox's model and the Weibull, exponential, Gompertz, piecewise and cloglog
#'   models have hazard ratios. The Weibull, exponential, lognormal and log-logistic models have
#'   time ratios.
#' @param level Number: the confidence level.
#' @return A data frame with a row for each slope: `term`, `estimate`, `std.error`, `statistic`,
#'   `p.value`, `conf.low` and `conf.high`. Tests and intervals are made on the log scale.
#' @examples
#' fit <- fit_duration(Surv(week, arrested) ~ aid + age, prisoners)
#' hazard_ratios(fit)
#' time_ratios(fit)
#' @export
hazard_ratios <- function(fit, level = 0.95) {
  fit <- need(fit, "proportional", "A hazard ratio")
  name <- if (identical(fit$spec$options$ties, "exact")) "Odds ratio" else model_of(fit)$ratio$name
  ratio_table(
    fit, model_of(fit)$log_hazard_ratios, if (can(fit, "accelerated")) "Hazard ratio" else name,
    level
  )
}

#' @rdname hazard_ratios
#' @export
time_ratios <- function(fit, level = 0.95) {
  ratio_table(need(fit, "accelerated", "A time ratio"), coefficient_results, "Time ratio", level)
}

#' A table of ratios, one for each slope
#' @inheritParams hazard_ratios
#' @param logs Function of the fit and its slopes' positions, that gives the ratios' logarithms
#'   as `coefficient_results()` does.
#' @param name String.
#' @noRd
ratio_table <- function(fit, logs, name, level) {
  slopes <- which(coefficient_roles(fit)$is_slope)
  if (length(slopes) == 0) abort("bad_formula", "The model has no slopes.")
  table <- estimates_table(new_estimates(fit, list(logs(fit, slopes))), check_level(level))
  scaled <- c("estimate", "conf.low", "conf.high")
  table[scaled] <- exp(table[scaled])
  table$std.error <- table$std.error * table$estimate
  new_table(
    cbind(term = names(fit$coefficients)[slopes], table), "socreg_odds_ratios",
    paste0(name, "s for ", outcome_phrase(fit)), c(variance_note(fit), fit$notices$separation[1]),
    titles = c(estimate = name, inference_titles(fit, level))
  )
}
