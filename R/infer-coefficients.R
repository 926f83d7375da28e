#' Odds ratios and rate ratios
#'
#' The factor \eqn{e^b} by which one more unit of a predictor multiplies:
#' * in a logit, the odds of the event;
#' * in a multinomial logit, the odds of a category against the reference;
#' * in an ordered logit, the odds of being above any threshold;
#' * in a cloglog model, the hazard, \eqn{-\log(1 - P)};
#' * in a count model, the count equation's mean, and any second part's odds.
#'
#' The two names are one function, and the printout says which ratio it shows. Other
#' models' coefficients are the logs of no ratio, so use [partial_effects()] for those.
#'
#' @param fit A fit of one of those models.
#' @param level Number: the confidence level.
#' @param method String: `"wald"` or `"profile"`, as for [confint()][confint.socreg_fit].
#' @return A data frame of `term`, `estimate`, its `std.error` by the delta method,
#'   the coefficient's test (`statistic`, `p.value`), `conf.low` and `conf.high`.
#'   The intercept's row is the odds or mean itself when every predictor is 0.
#' @references DeMaris (2004), chapters 7, 8 and 10.
#' @examples
#' odds_ratios(fit_logit(working ~ young_children + age + college, wives))
#' rate_ratios(fit_negbin(articles ~ sex + young_children, biochemists))
#' @export
odds_ratios <- function(fit, level = 0.95, method = c("wald", "profile")) {
  fit <- check_fit(fit)
  name <- ratio_name(fit)
  columns <- which(!coefficient_roles(fit)$is_ancillary)
  table <- coefficient_table(fit)[columns, , drop = FALSE]
  limits <- exp(stats::confint(fit, columns, level, method))
  new_table(
    data.frame(
      term = rownames(table), estimate = exp(table[, 1]), std.error = exp(table[, 1]) * table[, 2],
      statistic = table[, 3], p.value = table[, 4], conf.low = limits[, 1], conf.high = limits[, 2]
    ),
    "socreg_odds_ratios", paste0(name, "s for ", outcome_phrase(fit)),
    c(
      if (name == "Hazard ratio") {
        "A cloglog model multiplies the hazard, -log(1 - P), and not the odds."
      },
      if (fit$family == "multinomial") {
        paste0("The odds are against ", coded_categories(fit)[1], ".")
      },
      if (has_thresholds(fit)) "The odds are those of a higher category.",
      if (name == "Ratio") {
        paste0(
          "The count's are rate ratios. The others are odds ratios, from the ",
          tolower(fit$indexes[[2]]$title), "."
        )
      },
      if (identical(method, "profile")) "The intervals are from the profile likelihood.",
      variance_note(fit), fit$notices$separation[1]
    ),
    titles = c(estimate = name, inference_titles(fit, level))
  )
}

#' @rdname odds_ratios
#' @export
rate_ratios <- odds_ratios

#' What a fit's exponentiated coefficients are
#' @param fit A fit.
#' @noRd
ratio_name <- function(fit) {
  if (inherits(fit, c("socreg_count", "socreg_exponential"))) {
    if (length(equations(fit)) > 1) "Ratio" else "Rate ratio"
  } else if (inherits(fit, "socreg_cloglog")) {
    "Hazard ratio"
  } else if (inherits(fit, c("socreg_logit", "socreg_multinomial")) ||
    fit$family == "ordinal_logit") {
    "Odds ratio"
  } else {
    abort(
      "invalid_statistic",
      "This model's coefficients are not the logs of odds ratios or rate ratios.",
      x = "It is: {model_title(fit)}.", i = "Interpret it with {.fn partial_effects}."
    )
  }
}

#' Standardized coefficients
#'
#' Coefficients with the predictor, the outcome or both measured in standard
#' deviations. For a binary model the outcome is the latent one, whose variance is
#' that of \eqn{x'b} plus the error's (see [r_squared()]). On that scale the
#' coefficients of different links, and of nested models, can be compared.
#'
#' @param fit A linear or binary fit.
#' @return A data frame of `term`, `estimate` (\eqn{b}), `sd` (the predictor's
#'   \eqn{s_x}), `std_x` (\eqn{b s_x}), `std_y` (\eqn{b / s_y}) and `standardized`
#'   (\eqn{b s_x / s_y}). Its attribute `outcome_sd` is \eqn{s_y}.
#' @references Long, J. S. (1997). *Regression Models for Categorical and Limited
#'   Dependent Variables*. Sage.
#' @examples
#' standardized_coefficients(fit_logit(working ~ young_children + age, wives))
#' standardized_coefficients(fit_probit(working ~ young_children + age, wives))
#' @export
standardized_coefficients <- function(fit) {
  fit <- check_kind(
    fit, c("socreg_ols", "socreg_wls", "socreg_lpm", "socreg_shrunk", "socreg_binary"),
    "Standardizing", "linear and binary models"
  )
  check_finite_fit(fit, "Standardizing")
  moments <- centred_moments(fit)
  sds <- moments$lengths / sqrt(moments$weight * (1 - 1 / fit$frame$n))
  slopes <- seq_along(moments$names)
  is_latent <- !is_least_squares(fit)
  outcome <- if (is_latent) sqrt(sum(latent_variances(fit))) else sds[length(sds)]
  b <- unname(fit$coefficients[slopes + fit_design(fit)$intercept])
  new_table(
    data.frame(
      term = moments$names, estimate = b, sd = sds[slopes], std_x = b * sds[slopes],
      std_y = b / outcome, standardized = b * sds[slopes] / outcome
    ),
    "socreg_standardized", paste("Standardized coefficients for", outcome_phrase(fit)),
    paste0("The SD of the ", if (is_latent) "latent ", "outcome is ", format_figure(outcome), "."),
    outcome_sd = outcome,
    titles = c(
      estimate = "b", sd = "SD of x", std_x = "Per SD of x", std_y = "In SDs of y",
      standardized = "Both"
    )
  )
}

#' Partial and semipartial correlations
#'
#' The partial correlation is between the outcome and a predictor once the other
#' predictors are taken out of both. The semipartial takes them out of the
#' predictor alone, and its square is what that predictor adds to R-squared.
#'
#' @param fit A linear fit with an intercept. Under weights, the correlations are
#'   weighted.
#' @return A data frame of `term`, the plain `correlation`, `partial`,
#'   `semipartial`, and the square of the last, `unique_r2`.
#' @details With the coefficient's model-based \eqn{t} and the error degrees of
#'   freedom, the partial correlation is \eqn{t / \sqrt{t^2 + df}} and the
#'   semipartial is \eqn{t \sqrt{(1 - R^2) / df}}.
#' @references DeMaris (2004), chapter 3.
#' @examples
#' partial_correlations(fit_ols(salary ~ years_since_phd + years_of_service, professors))
#' @export
partial_correlations <- function(fit) {
  fit <- check_linear(fit, "A partial correlation")
  if (!fit_design(fit)$intercept) {
    abort("bad_formula", "Partial correlations need a model with an intercept.")
  }
  moments <- centred_moments(fit)
  slopes <- seq_along(moments$names)
  unit <- sweep(moments$root, 2, moments$lengths, "/")
  unscaled <- diag(engine_model_covariance(engine_model(fit), fit$bread))[-1]
  # The root of what each column adds to the regression sum of squares.
  added <- unname(fit$coefficients[-1]) * sqrt(sample_scale(fit) / unscaled)
  new_table(
    data.frame(
      term = moments$names, correlation = crossprod(unit, unit[, ncol(unit)])[slopes],
      partial = added / sqrt(added^2 + fit$deviance),
      semipartial = added / sqrt(fit$null.deviance), unique_r2 = added^2 / fit$null.deviance
    ),
    "socreg_correlations", paste("Correlations with", outcome_phrase(fit)),
    titles = c(
      correlation = "Plain", partial = "Partial", semipartial = "Semipartial",
      unique_r2 = "Adds to R-squared"
    )
  )
}

#' The probability at which a binary model is most sensitive
#'
#' A predictor moves the probability most where the response curve is steepest.
#' That is at 0.5 for logit and probit, and at \eqn{1 - 1/e} for cloglog. For
#' scobit it is \eqn{1 - (\alpha / (1 + \alpha))^\alpha}, which the data decide.
#'
#' @param fit A binary fit.
#' @inheritParams odds_ratios
#' @return A data frame with one row: `estimate`, and for scobit its `std.error`
#'   and the interval, `conf.low` to `conf.high`, that alpha's interval gives.
#' @references Nagler, J. (1994). Scobit: an alternative estimator to logit and
#'   probit. *American Journal of Political Science*, 38, 230-255.
#' @examples
#' peak_sensitivity(fit_scobit(vote == "yes" ~ status_quo, plebiscite))
#' @export
peak_sensitivity <- function(fit, level = 0.95, method = c("wald", "profile")) {
  fit <- check_kind(fit, "socreg_binary", "Peak sensitivity", "logit, probit, cloglog and scobit")
  heading <- paste("The probability of", outcome_phrase(fit), "at which the response is steepest")
  if (fit$link != "scobit") {
    estimate <- peak_probability(if (fit$link == "cloglog") Inf else 1)
    return(new_table(data.frame(estimate), "socreg_peak", heading, "The link fixes this point."))
  }
  alpha <- exp(fit$coefficients[["log_alpha"]])
  limits <- peak_probability(exp(stats::confint(fit, "log_alpha", level, method)))
  estimate <- peak_probability(alpha)
  slope <- (1 - estimate) * alpha * (log1p(1 / alpha) - 1 / (1 + alpha))
  new_table(
    data.frame(
      estimate,
      std.error = slope * standard_errors(fit)[length(fit$coefficients)],
      conf.low = limits[1], conf.high = limits[2]
    ),
    "socreg_peak", heading, c(variance_note(fit), fit$notices$boundary[1]),
    titles = inference_titles(fit, level)
  )
}

#' Where scobit's curve is steepest
#' @param alpha Numeric vector, from 0 to `Inf`.
#' @noRd
peak_probability <- function(alpha) {
  -expm1(-ifelse(alpha == Inf, 1, ifelse(alpha == 0, 0, alpha * log1p(1 / alpha))))
}
