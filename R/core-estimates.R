# What a tool finds, before anything is formatted. Errors, tests and tables are written once,
# on these. Estimates are a list of:
#   values, gradients  each quantity, and its row of derivatives by the working parameters
#   variance           the fit's, without anything that describes its rows
#   scale              each working parameter's usual size, which conditions a joint test
#   is_testable        whether the model's estimates allow tests and intervals

#' Estimates from a fit
#' @param fit A fit.
#' @param results List of vectors, or of matrices with a row for each, as
#'   `average_prediction()` gives. One that drifts along an open direction is not determined.
#'   In a fit with no open direction, further columns are the `loadings` of `with_noise()`.
#' @noRd
new_estimates <- function(fit, results) {
  results <- do.call(rbind, results)
  own <- seq_len(1 + nrow(fit$solution$bread))
  open <- if (ncol(results) > length(own)) open_directions(fit)
  if (!is.null(open)) {
    has_drift <- abs(results[, -own, drop = FALSE]) > open$tolerance
    results[rowSums(has_drift, na.rm = TRUE) > 0, ] <- NA
  }
  variance <- fit$variance[c("working", "reference", "blind", "df")]
  if (!is.null(fit$variance$few)) {
    variance$few <- list(whiten = fit$variance$few$whiten, adjusted = adjusted_clusters(fit))
  }
  scale <- sqrt(abs(diag(fit$solution$bread)))
  estimates <- list(
    values = unname(results[, 1]), gradients = unname(results[, own[-1], drop = FALSE]),
    variance = variance, scale = replace(scale, is.na(scale) | scale == 0, 1),
    is_testable = can(fit, "inference")
  )
  if (is.null(open) && ncol(results) > length(own)) {
    estimates <- with_noise(estimates, results[, -own, drop = FALSE])
  }
  estimates
}

#' Estimates that also vary with something other than the coefficients, such as a baseline
#' @param estimates Result of `new_estimates()`.
#' @param loadings Matrix: each estimate's weights on independent errors of variance 1.
#' @noRd
with_noise <- function(estimates, loadings) {
  loadings[is.na(loadings)] <- 0
  # There may be one for each case, and no more are needed than there are estimates.
  factored <- qr(t(loadings), LAPACK = TRUE)
  root <- t(qr.R(factored)[, order(factored$pivot), drop = FALSE])
  own <- seq_along(estimates$scale)
  working <- diag(length(own) + ncol(root))
  working[own, own] <- estimates$variance$working
  estimates$variance <- list(working = working, df = estimates$variance$df)
  estimates$gradients <- cbind(estimates$gradients, root)
  estimates$scale <- c(estimates$scale, rep(1, ncol(root)))
  estimates
}

#' Linear combinations of a fit's finite coefficients, as estimates
#' @param fit A fit.
#' @param weights Matrix with a row for each combination and a column for each coefficient.
#' @noRd
combined_coefficients <- function(fit, weights) {
  coefficients <- engine_coefficients(fit)
  weights <- weights[, seq_along(coefficients), drop = FALSE]
  new_estimates(fit, list(weights %*% cbind(coefficients, basis_map(fit))))
}

#' Some of a fit's coefficients with their gradients, a row for each, NA where not finite
#' @param fit A fit.
#' @param columns Integer vector.
#' @noRd
coefficient_results <- function(fit, columns) {
  found <- cbind(fit$coefficients[columns], basis_map(fit)[columns, , drop = FALSE])
  found[!is.finite(found[, 1]), -1] <- NA
  found
}

#' A table of estimates, with their errors, tests and intervals
#' @param estimates Result of `new_estimates()`.
#' @param level Number, or `NULL` for no interval.
#' @noRd
estimates_table <- function(estimates, level = NULL) {
  gradients <- estimates$gradients
  table <- inference_table(
    estimates$values, delta_errors(estimates, gradients), contrast_df(estimates, gradients), level,
    !is.null(estimates$variance$few)
  )
  if (estimates$is_testable) table else table[1:2]
}

#' The covariance of some estimates
#' @inheritParams estimates_table
#' @noRd
estimates_covariance <- function(estimates) {
  covariance <- contrast_covariance(estimates$gradients, estimates$variance$working)
  is_void <- is.na(delta_errors(estimates, estimates$gradients))
  covariance[is_void, ] <- covariance[, is_void] <- NA
  covariance
}

#' The Wald test that some estimates have given values
#'
#' The gradients are first made orthogonal, so that collinear columns cost it no accuracy.
#' @inheritParams estimates_table
#' @param null Numeric vector.
#' @return List from `test_result()`. Its statistic is NA if there is no test.
#' @noRd
joint_test <- function(estimates, null = 0) {
  variance <- estimates$variance
  combinations <- t(estimates$gradients) * estimates$scale
  factored <- qr(combinations, tol = 1e-14)
  size <- factored$rank
  gap <- (estimates$values - null)[factored$pivot[seq_len(size)]]
  gap <- backsolve(qr.R(factored), gap, size, transpose = TRUE)
  axes <- t(qr.Q(factored)[, seq_len(size), drop = FALSE] / estimates$scale)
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
  df <- contrast_df(estimates, axes, size)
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
