# Wald tests, and the test of a whole model.

#' The Wald test that some linear combinations of coefficients have given values
#'
#' It is computed on the working parameters, with the combinations made
#' orthogonal, so that collinear columns cost it no accuracy.
#' @param fit A fit.
#' @param weights Matrix with a row for each combination and a column for each
#'   coefficient.
#' @param values Numeric vector.
#' @return List from `test_result()`. Its statistic is NA if there is no test.
#' @noRd
wald <- function(fit, weights, values = 0) {
  variance <- fit$variance
  coefficients <- engine_coefficients(fit)
  untestable <- is.na(standard_errors(fit))
  if (nrow(weights) == 0 || any(weights[, untestable] != 0)) {
    return(wald_result(NA, nrow(weights), variance$df))
  }
  weights <- weights[, seq_along(coefficients), drop = FALSE]
  scale <- sqrt(abs(diag(fit$bread)))
  scale[scale == 0] <- 1
  combinations <- t(weights %*% engine_basis_map(engine_model(fit))) * scale
  factored <- qr(combinations, tol = 1e-14)
  independent <- seq_len(factored$rank)
  gap <- (drop(weights %*% coefficients) - values)[factored$pivot[independent]]
  gap <- backsolve(qr.R(factored), gap, factored$rank, transpose = TRUE)
  axes <- qr.Q(factored)[, independent, drop = FALSE] / scale
  precision <- invert(crossprod(axes, variance$working %*% axes))
  wald_result(sum(gap * precision %*% gap), factored$rank, variance$df)
}

#' A Wald chi-squared, as an F test where the variance has finite df
#' @param chi_squared,df,df_residual Numbers.
#' @noRd
wald_result <- function(chi_squared, df, df_residual) {
  if (is.finite(df_residual)) {
    test_result("Wald F", chi_squared / df, c(df, df_residual))
  } else {
    test_result("Wald chi-squared", chi_squared, df)
  }
}

#' A test with its p-value: F if it has two df, and chi-squared if one
#' @param name String.
#' @param statistic Number.
#' @param df Numeric vector.
#' @noRd
test_result <- function(name, statistic, df) {
  statistic <- if (all(df > 0)) max(0, unname(statistic)) else NA_real_
  p <- if (length(df) == 2) {
    stats::pf(statistic, df[1], df[2], lower.tail = FALSE)
  } else {
    stats::pchisq(statistic, df, lower.tail = FALSE)
  }
  list(name = name, statistic = statistic, df = unname(df), p.value = p)
}

#' The Wald test that some coefficients are all 0
#' @param fit A fit.
#' @param columns Integer positions. Aliased ones are ignored.
#' @noRd
wald_zero <- function(fit, columns) {
  columns <- setdiff(columns, aliased_columns(fit))
  weights <- matrix(0, length(columns), length(fit$coefficients))
  weights[cbind(seq_along(columns), columns)] <- 1
  wald(fit, weights)
}

#' The test that every coefficient but the intercept is 0
#' @param fit A fit.
#' @noRd
model_test <- function(fit) {
  is_selected <- identical(fit$kind, "heckman")
  if (fit$variance$is_sandwich || is_selected) {
    roles <- coefficient_roles(fit)
    return(wald_zero(fit, which(roles$is_slope & (roles$index == 1 | !is_selected))))
  }
  df <- fit$df.null - fit$df.residual
  gain <- fit$null.deviance - fit$deviance
  if (is_least_squares(fit)) {
    test_result("F", gain / df / mean_square_error(fit), c(df, fit$df.residual))
  } else if (fit$firth) {
    gain <- 2 * (fit$penalised_likelihood - fit$penalised_null)
    test_result("Penalised model chi-squared", gain, df)
  } else {
    test_result("Model chi-squared", gain, df)
  }
}

#' A least squares fit's estimate of the error variance
#' @param fit A fit.
#' @noRd
mean_square_error <- function(fit) {
  fit$deviance / fit$df.residual
}

#' The test of scobit against logit, which is alpha = 1
#' @param fit A scobit fit.
#' @noRd
alpha_test <- function(fit) {
  if (!fit$variance$is_sandwich) {
    gain <- 2 * (fit$log_likelihood - fit$logit_likelihood)
    test_result("Likelihood-ratio chi-squared", gain, 1)
  } else if (is.null(fit$boundary)) {
    wald_zero(fit, length(fit$coefficients))
  }
}

#' Standard errors by the delta method
#' @param fit A fit.
#' @param gradients Matrix with a row for each quantity and a column for each
#'   working parameter.
#' @noRd
delta_errors <- function(fit, gradients) {
  sqrt(pmax(0, rowSums((gradients %*% fit$variance$working) * gradients)))
}

#' A likelihood-ratio test in which one parameter's null value is on its boundary
#'
#' The statistic is then an even mixture of two chi-squareds (Self and Liang 1987).
#' @param statistic,df Numbers.
#' @noRd
boundary_result <- function(statistic, df) {
  test <- test_result("LRT", if (statistic < 1e-7) 0 else statistic, df)
  test$p.value <- mean(stats::pchisq(test$statistic, df - 0:1, lower.tail = FALSE))
  if (test$statistic == 0) test$p.value <- 1
  test
}
