r_squared_labels <- c(
  r2 = "R-squared", adjusted = "Adjusted R-squared", weighted = "R-squared of the weighted data",
  mcfadden = "McFadden R-squared", cox_snell = "Cox-Snell R-squared",
  nagelkerke = "Nagelkerke R-squared", mckelvey_zavoina = "McKelvey-Zavoina R-squared",
  explained_risk = "Explained risk", efron = "Efron R-squared", tjur = "Tjur R-squared",
  deviance = "Deviance R-squared", concordance = "Concordance"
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
  model_of(fit)$measures(unclass(if (can(fit, "squares")) fit else check_unchanged(fit)))
}
