#' Test a count model for overdispersion
#'
#' Tests whether counts vary more than a Poisson model allows.
#' * The likelihood-ratio test sets the negative binomial against the Poisson. The null
#'   value, an infinite theta, is on the boundary, so the p-value is half the
#'   chi-squared's, and 1 if the statistic is 0.
#' * Cameron and Trivedi's test regresses \eqn{((y - \mu)^2 - y) / \mu} on the Poisson's
#'   fitted \eqn{\mu}, through the origin. The slope estimates \eqn{1 / \theta}, and its
#'   test is one-sided. It assumes no distribution.
#'
#' @param fit A Poisson or negative binomial fit. The other one is fitted here.
#' @param method String: `"lr"` or `"regression"`. The second needs `zeros = "none"`.
#'   Under robust or clustered errors or sampling weights only it is valid, and it is the
#'   default and uses that variance.
#' @return An `htest`, whose `estimate` is \eqn{1 / \theta}.
#' @references DeMaris (2004), chapter 10.
#'
#' Cameron, A. C. and Trivedi, P. K. (1990). Regression-based tests for overdispersion
#' in the Poisson model. *Journal of Econometrics*, 46, 347-364.
#'
#' Self, S. G. and Liang, K.-Y. (1987). Asymptotic properties of maximum likelihood
#' estimators and likelihood ratio tests under nonstandard conditions. *Journal of the
#' American Statistical Association*, 82, 605-610.
#' @examples
#' overdispersion_test(fit_poisson(articles ~ ., biochemists))
#' @export
overdispersion_test <- function(fit, method = NULL) {
  what <- "A test of overdispersion"
  fit <- need(fit, "counts", what)
  check_estimator(fit, what)
  method <- check_choice(
    method %||% if (needs_wald(fit)) "regression" else "lr", c("lr", "regression"), "method"
  )
  null <- "the counts vary no more than a Poisson's"
  under <- function(distribution) {
    name <- count_name(distribution, model_of(fit)$zeros)
    if (name == fit$spec$family) fit else with_progress("Testing", refit(fit, model = name))
  }
  poisson <- under("poisson")
  if (method == "regression") {
    return(dispersion_regression(poisson, fit, null))
  }
  check_likelihood_valid(fit, "The likelihood-ratio test")
  negbin <- under("negbin")
  lapply(list(poisson, negbin), check_estimator, what)
  alpha <- exp(-negbin$coefficients[[length(negbin$coefficients)]])
  new_test(
    boundary_result(2 * (negbin$solution$log_likelihood - poisson$solution$log_likelihood), 1),
    "Likelihood-ratio test of overdispersion", fit, null,
    estimate = c("1 / theta" = alpha), notes = paste0(
      "The negative binomial's 1 / theta is ", format_figure(alpha),
      ". The p-value allows for its boundary at 0."
    )
  )
}

#' Cameron and Trivedi's test
#' @param poisson The Poisson fit.
#' @param fit The user's fit.
#' @param null String.
#' @noRd
dispersion_regression <- function(poisson, fit, null) {
  if (model_of(fit)$zeros != "none") {
    abort(
      "invalid_statistic", "The regression test needs {.code zeros = \"none\"}.",
      i = "Fit the negative binomial, and read the interval for theta."
    )
  }
  frame <- fit$frame
  y <- row_response(frame)
  mean <- predict_rows(unclass(poisson), frame)$estimate
  frame[c("response", "variables", "offset")] <- list(
    over_data_rows(((y - mean)^2 - y) / mean, frame), list(0, over_data_rows(mean, frame)), NULL
  )
  design <- add_term(keep_terms(constant_design(""), integer()), list(variables = 2L), "mean")
  linear <- auxiliary_regression(fit, frame, design)
  alpha <- linear$coefficients[[1]]
  z <- alpha / standard_errors(linear)
  df <- if (is.null(frame$cluster)) Inf else coefficient_df(linear)
  new_test(
    check_tested(
      list(statistic = z, df = df[is.finite(df)], p.value = stats::pt(-z, df), name = "t"), fit
    ),
    "Cameron and Trivedi's test of overdispersion", fit, null,
    estimate = c("1 / theta" = alpha),
    notes = c(
      paste0("It estimates 1 / theta at ", format_figure(alpha), ". The test is one-sided."),
      variance_note(fit)
    )
  )
}
