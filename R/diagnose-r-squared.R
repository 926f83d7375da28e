r_squared_labels <- c(
  r2 = "R-squared", adjusted = "Adjusted R-squared", weighted = "R-squared of the weighted data",
  mcfadden = "McFadden R-squared", cox_snell = "Cox-Snell R-squared",
  nagelkerke = "Nagelkerke R-squared", mckelvey_zavoina = "McKelvey-Zavoina R-squared",
  explained_risk = "Explained risk", efron = "Efron R-squared", tjur = "Tjur R-squared",
  deviance = "Deviance R-squared"
)

#' Measures of discriminatory power
#'
#' How well a model predicts: R-squared, and its analogues for limited responses.
#'
#' @param fit A socreg fit.
#' @return A named numeric vector.
#'
#' For least squares, `r2` is \eqn{1 - SSE / TSS} and `adjusted` allows for the
#' number of predictors. Under precision weights both are unweighted, and
#' `weighted` is the one that [lm()] prints. For [fit_exponential()], `r2` is the
#' squared correlation of the outcome with its fitted values.
#'
#' For a binary model, with log likelihoods \eqn{l_1} and \eqn{l_0} for it and for
#' the null model, model chi-squared \eqn{\chi^2}, and fitted probabilities \eqn{p}:
#'
#' | Name | Formula |
#' |---|---|
#' | `mcfadden` | \eqn{1 - l_1 / l_0} |
#' | `cox_snell` | \eqn{1 - \exp(-\chi^2 / n)} |
#' | `nagelkerke` | `cox_snell` over its maximum, \eqn{1 - \exp(2 l_0 / n)} |
#' | `mckelvey_zavoina` | the variance of \eqn{x'b}, over that plus the latent error's |
#' | `explained_risk` | 1 less the mean of \eqn{p(1 - p)} over \eqn{\bar y (1 - \bar y)} |
#' | `efron` | \eqn{1 - \sum (y - p)^2 / \sum (y - \bar y)^2} |
#' | `tjur` | the mean \eqn{p} of events, less that of the other cases |
#'
#' The latent error's variance is \eqn{\pi^2 / 3} for logit, 1 for probit,
#' \eqn{\pi^2 / 6} for cloglog, and `trigamma(alpha)` plus \eqn{\pi^2 / 6} for
#' scobit. Sampling weights are scaled to average 1.
#'
#' Categories and counts have the first three. Ordinal and tobit models have
#' `mckelvey_zavoina`. Counts, censored outcomes and selected samples have `r2`, the
#' squared correlation of the outcome with its fitted mean. A Poisson has `deviance`, the
#' share of the null deviance explained (Cameron and Windmeijer 1996). A continuous
#' outcome has no `mcfadden`, which would change with its units.
#' @references DeMaris (2004), chapters 2, 3 and 7 to 10.
#'
#' Cameron, A. C. and Windmeijer, F. A. G. (1996). R-squared measures for count data
#' regression models. *Journal of Business and Economic Statistics*, 14, 209-220.
#'
#' Long, J. S. (1997). *Regression Models for Categorical and Limited Dependent
#' Variables*. Sage. It credits and compares most of these.
#'
#' Tjur, T. (2009). Coefficients of determination in logistic regression models.
#' *The American Statistician*, 63, 366-372.
#' @examples
#' r_squared(fit_ols(salary ~ rank + sex, professors))
#' r_squared(fit_logit(working ~ ., wives))
#' @export
r_squared <- function(fit) {
  fit <- check_fit(fit)
  if (is_least_squares(fit)) {
    return(linear_r_squared(fit))
  }
  if (!is.null(fit$kind)) {
    return(limited_r_squared(unclass(check_intact(fit))))
  }
  cases <- binary_cases(check_intact(fit))
  p <- cases$p
  weights <- cases$events + cases$others
  risk <- sum(weights) * fit$event_share * (1 - fit$event_share)
  latent <- latent_variances(fit, cases)
  c(
    likelihood_r_squared(fit$null.deviance, fit$deviance, fit$frame$n),
    mckelvey_zavoina = latent[["index"]] / sum(latent),
    explained_risk = 1 - sum(weights * p * (1 - p)) / risk,
    efron = 1 - sum(cases$events * (1 - p)^2 + cases$others * p^2) / risk,
    tjur = sum(cases$events * p) / sum(cases$events) - sum(cases$others * p) / sum(cases$others)
  )
}

#' The measures for a model of chapters 8 to 10
#' @param fit An unclassed fit.
#' @noRd
limited_r_squared <- function(fit) {
  frame <- fit$frame
  weights <- (row_weights(frame) %||% rep(1, frame$n)) * sample_scale(fit)
  scaled <- -2 * sample_scale(fit) * c(fit$null_likelihood, fit$log_likelihood)
  measures <- if (fit$kind != "heckman") likelihood_r_squared(scaled[1], scaled[2], frame$n)
  if (fit$kind == "censored") measures <- measures["cox_snell"]
  if (has_thresholds(fit) || fit$family == "tobit") {
    index <- predict_rows(fit, frame, link_target)$estimate
    error <- if (has_thresholds(fit)) {
      binary_links[[fit$link]]$latent_variance
    } else {
      exp(2 * fit$coefficients[["log_sigma"]])
    }
    spread <- weighted_variance(index, weights)
    measures[["mckelvey_zavoina"]] <- spread / (spread + error)
  }
  if (is.null(frame$categories)) {
    y <- row_response(frame)
    seen <- !is.na(y)
    fitted <- y - row_residuals(fit, "response")
    measures <- c(measures, r2 = squared_correlation(y[seen], fitted[seen], weights[seen]))
  }
  c(measures, deviance = if (fit$family == "poisson") 1 - fit$deviance / fit$null.deviance)
}

#' A variance under weights that count cases, or NA if it is infinite
#' @param x,weights Numeric vectors.
#' @noRd
weighted_variance <- function(x, weights) {
  x <- x[weights > 0]
  weights <- weights[weights > 0]
  spread <- sum(weights * (x - stats::weighted.mean(x, weights))^2) / (sum(weights) - 1)
  if (is.finite(spread)) spread else NA_real_
}

#' The measures that need only the two deviances and the number of cases
#' @param null,deviance,n Numbers.
#' @noRd
likelihood_r_squared <- function(null, deviance, n) {
  cox_snell <- -expm1((deviance - null) / n)
  c(
    mcfadden = 1 - deviance / null, cox_snell = cox_snell,
    nagelkerke = cox_snell / -expm1(-null / n)
  )
}

#' R-squared and its adjusted form; under precision weights, both unweighted,
#' and then the weighted one
#' @param fit A least squares fit.
#' @noRd
linear_r_squared <- function(fit) {
  weighted <- 1 - fit$deviance / fit$null.deviance
  squares <- fit$unweighted_squares
  r2 <- fit$squared_correlation %||%
    if (is.null(squares)) weighted else 1 - squares[["error"]] / squares[["total"]]
  c(
    r2 = r2, adjusted = 1 - (1 - r2) * fit$df.null / fit$df.residual,
    weighted = if (!is.null(squares)) weighted
  )
}

#' A binary fit's rows: their `index` and probability `p`, and their weights of
#' `events` and `others`, on the scale of the sample
#' @param fit A binary fit, or a linear probability model.
#' @noRd
binary_cases <- function(fit) {
  fit <- unclass(fit)
  frame <- fit$frame
  y <- row_response(frame)
  weights <- take_rows(frame$unweighted$weights %||% case_weights(frame), frame$rows) %||% 1
  if (has_sampling_weights(fit)) weights <- weights * frame$n / sum(weights)
  list(
    index = predict_rows(fit, frame, link_target)$estimate,
    p = predict_rows(fit, frame)$estimate,
    events = weights * y, others = weights * (1 - y)
  )
}

#' The variances of a binary fit's index and of its latent error
#' @param fit A binary fit.
#' @param cases List from `binary_cases()`.
#' @noRd
latent_variances <- function(fit, cases = binary_cases(fit)) {
  error <- link_functions(fit$family, exp(utils::tail(fit$finite_solution, 1)))$latent_variance
  c(index = weighted_variance(cases$index, cases$events + cases$others), error = error)
}
