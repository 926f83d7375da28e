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
  ratio <- model_of(fit)$ratio %||% abort(
    "invalid_statistic",
    "This model's coefficients are not the logs of odds ratios or rate ratios.",
    x = "It is: {model_title(fit)}.", i = "Interpret it with {.fn partial_effects}."
  )
  columns <- which(!coefficient_roles(fit)$is_ancillary)
  table <- coefficient_table(fit)[columns, , drop = FALSE]
  ends <- exp(stats::confint(fit, columns, level, method))
  new_table(
    data.frame(
      term = rownames(table), estimate = exp(table[, 1]), std.error = exp(table[, 1]) * table[, 2],
      statistic = table[, 3], p.value = table[, 4], conf.low = ends[, 1], conf.high = ends[, 2]
    ),
    "socreg_odds_ratios", paste0(ratio$name, "s for ", outcome_phrase(fit)),
    c(
      if (!is.null(ratio$note)) ratio$note(fit),
      if (identical(method, "profile")) "The intervals are from the profile likelihood.",
      variance_note(fit), fit$notices$separation[1]
    ),
    titles = c(estimate = ratio$name, inference_titles(fit, level))
  )
}

#' @rdname odds_ratios
#' @export
rate_ratios <- odds_ratios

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
  fit <- need(fit, "standardizing", "Standardizing")
  check_finite_fit(fit, "Standardizing")
  moments <- centred_moments(fit)
  sds <- moments$lengths / sqrt(moments$weight * (1 - 1 / fit$frame$n))
  slopes <- seq_along(moments$names)
  is_latent <- !can(fit, "squares")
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
  fit <- need(fit, "ordinary", "A partial correlation")
  if (!fit_design(fit)$intercept) {
    abort("bad_formula", "Partial correlations need a model with an intercept.")
  }
  moments <- centred_moments(fit)
  slopes <- seq_along(moments$names)
  unit <- sweep(moments$root, 2, moments$lengths, "/")
  unscaled <- diag(engine_model_covariance(fit$spec, fit$solution$bread))[-1]
  # The root of what each column adds to the regression sum of squares.
  added <- unname(fit$coefficients[-1]) * sqrt(sample_scale(fit) / unscaled)
  new_table(
    data.frame(
      term = moments$names, correlation = crossprod(unit, unit[, ncol(unit)])[slopes],
      partial = added / sqrt(added^2 + fit$solution$deviance),
      semipartial = added / sqrt(fit$solution$null.deviance),
      unique_r2 = added^2 / fit$solution$null.deviance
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
#' That is at 0.5 for logit and probit, \eqn{1 - 1/e} for cloglog and \eqn{1/e} for log-log. For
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
  fit <- need(fit, "binary_link", "Peak sensitivity")
  table <- model_of(fit)$steepest(
    fit, check_level(level), check_choice(method, c("wald", "profile"))
  )
  new_table(
    table, "socreg_peak",
    paste("The probability of", outcome_phrase(fit), "at which the response is steepest"),
    if (ncol(table) == 1) {
      "The link fixes this point."
    } else {
      c(variance_note(fit), fit$notices$boundary[1])
    },
    titles = inference_titles(fit, level)
  )
}
