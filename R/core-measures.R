# The measures of discriminatory power that several models share.

#' The measures that need only the two likelihoods and the number of cases
#' @param fit A fit.
#' @noRd
likelihood_r_squared <- function(fit) {
  heights <- 2 * sample_scale(fit) * c(
    fit$solution$null_likelihood, fit$solution$log_likelihood
  ) / fit$frame$n
  cox_snell <- -expm1(-diff(heights))
  c(
    mcfadden = 1 - heights[2] / heights[1], cox_snell = cox_snell,
    nagelkerke = cox_snell / -expm1(heights[1])
  )
}

#' The squared correlation of a fit's outcome with its fitted mean, as `r2`
#' @param fit An unclassed fit.
#' @noRd
fitted_r_squared <- function(fit) {
  y <- row_response(fit$frame)
  seen <- !is.na(y)
  fitted <- y - row_residuals(fit, "response")
  c(r2 = squared_correlation(y[seen], fitted[seen], row_weights(fit$frame)[seen]))
}

#' The share of a latent outcome's variance that x'b makes up, as `mckelvey_zavoina`
#' @param fit An unclassed fit.
#' @param error Number: the latent error's variance.
#' @noRd
latent_r_squared <- function(fit, error) {
  weights <- (row_weights(fit$frame) %||% rep(1, fit$frame$n)) * sample_scale(fit)
  spread <- weighted_variance(predict_rows(fit, fit$frame, link_target)$estimate, weights)
  c(mckelvey_zavoina = spread / (spread + error))
}

#' R-squared and its adjusted form; under precision weights, both unweighted,
#' and then the weighted one
#' @param fit A least squares fit.
#' @noRd
linear_r_squared <- function(fit) {
  weighted <- 1 - fit$solution$deviance / fit$solution$null.deviance
  squares <- fit$solution$unweighted_squares
  r2 <- fit$solution$squared_correlation %||%
    if (is.null(squares)) weighted else 1 - squares[["error"]] / squares[["total"]]
  c(
    r2 = r2, adjusted = 1 - (1 - r2) * fit$solution$df.null / fit$solution$df.residual,
    weighted = if (!is.null(squares)) weighted
  )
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

#' The squared, weighted correlation of two vectors; 0 if the second is constant
#' @param x,y Numeric vectors.
#' @param weights Numeric vector, or `NULL`.
#' @noRd
squared_correlation <- function(x, y, weights) {
  total <- function(v) sum(if (is.null(weights)) v else weights * v)
  centre <- function(v) v - total(v) / if (is.null(weights)) length(v) else sum(weights)
  x <- centre(x)
  y <- centre(y - y[1])
  if (all(y == 0)) 0 else total(x * y)^2 / total(x^2) / total(y^2)
}

#' Standardized coefficients of a linear fit with an intercept, or else `NULL`
#' @param fit A fit.
#' @noRd
standardized_slopes <- function(fit) {
  if (can(fit, "linear") && fit_design(fit)$intercept) {
    replace(fit$coefficients * fit$solution$sd_ratios, 1, NA)
  }
}
