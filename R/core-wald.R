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
  if (nrow(weights) == 0 || any(weights[, !is.finite(fit$coefficients)] != 0)) {
    return(wald_result(NA, nrow(weights), variance$df))
  }
  weights <- weights[, seq_along(coefficients), drop = FALSE]
  scale <- sqrt(abs(diag(fit$solution$bread)))
  scale[is.na(scale) | scale == 0] <- 1
  combinations <- t(weights %*% basis_map(fit)) * scale
  factored <- qr(combinations, tol = 1e-14)
  size <- factored$rank
  gap <- (drop(weights %*% coefficients) - values)[factored$pivot[seq_len(size)]]
  gap <- backsolve(qr.R(factored), gap, size, transpose = TRUE)
  axes <- t(qr.Q(factored)[, seq_len(size), drop = FALSE] / scale)
  axes[, rowSums(combinations != 0) == 0] <- 0
  covariance <- contrast_covariance(axes, variance$working)
  if (anyNA(covariance) || is_void_jointly(variance, axes, covariance)) {
    return(wald_result(NA, size, variance$df))
  }
  statistic <- sum(gap * invert(covariance) %*% gap)
  if (is.null(variance$few)) {
    return(wald_result(statistic, size, variance$df))
  }
  # Hotelling's approximation (Pustejovsky and Tipton 2018).
  df <- contrast_df(fit, axes, size)
  is_enough <- isTRUE(df > size - 1)
  wald_result(
    if (is_enough) statistic * (df - size + 1) / df else NA,
    size, max(0, df - size + 1, na.rm = TRUE)
  )
}

#' Is the variance void, as in `is_void_variance()`, for any mixture of some contrasts?
#' @param variance A variance.
#' @param axes Matrix with a row for each contrast.
#' @param covariance Theirs.
#' @noRd
is_void_jointly <- function(variance, axes, covariance) {
  if (is.null(variance$reference)) {
    return(FALSE)
  }
  precision <- invert(contrast_covariance(axes, variance$reference))
  if (anyNA(precision)) {
    return(TRUE)
  }
  root <- t(matrix_root(precision))
  shares <- function(x) eigen(contrast_covariance(root, x), TRUE, only.values = TRUE)$values
  hidden <- if (!is.null(variance$blind)) max(shares(tcrossprod(axes %*% variance$blind)))
  is_void_variance(min(shares(covariance)), 1, hidden)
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

#' The test that every slope is 0; in a model with no null model, those of the first equation
#' @param fit A fit.
#' @noRd
model_test <- function(fit) {
  has_null <- !is.null(model_of(fit)$null)
  if (fit$variance$is_sandwich || !has_null) {
    roles <- coefficient_roles(fit)
    return(wald_zero(fit, which(roles$is_slope & (roles$index == 1 | has_null))))
  }
  df <- fit$solution$df.null - fit$solution$df.residual
  if (can(fit, "squares")) {
    gain <- fit$solution$null.deviance - fit$solution$deviance
    return(test_result("F", gain / df / mean_square_error(fit), c(df, fit$solution$df.residual)))
  }
  name <- if (can(fit, "penalty")) "Penalised model chi-squared" else "Model chi-squared"
  test_result(name, 2 * (fit$solution$objective - fit$solution$null_objective), df)
}

#' A least squares fit's estimate of the error variance
#' @param fit A fit.
#' @noRd
mean_square_error <- function(fit) {
  fit$solution$deviance / fit$solution$df.residual
}
