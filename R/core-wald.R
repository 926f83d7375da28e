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
  scale <- sqrt(abs(diag(fit$bread)))
  scale[is.na(scale) | scale == 0] <- 1
  combinations <- t(weights %*% engine_basis_map(engine_model(fit))) * scale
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
  wald_result(if (is_enough) statistic * (df - size + 1) / df else NA, size, max(0, df - size + 1, na.rm = TRUE))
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

#' A test with its p-value: F if it has two df, and chi-squared if one
#' @param name String.
#' @param statistic Number.
#' @param df Numeric vector.
#' @noRd
test_result <- function(name, statistic, df) {
  statistic <- if (isTRUE(all(df > 0))) max(0, unname(statistic)) else NA_real_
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
  gain <- if (is_least_squares(fit)) {
    fit$null.deviance - fit$deviance
  } else {
    2 * (fit$log_likelihood - fit$null_likelihood)
  }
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

#' What a fit's tests measure gains in: its error sum of squares, or -2 times its log likelihood
#' @param fit A fit.
#' @noRd
misfit <- function(fit) {
  if (is_least_squares(fit)) fit$deviance else -2 * (fit$log_likelihood %||% NA) * sample_scale(fit)
}

#' Is a fit's deviance measured from a model that fits every case exactly?
#' @param fit A fit.
#' @noRd
has_deviance <- function(fit) {
  is.null(fit$kind) || !is.null(fit$frame$categories) || identical(fit$zeros, "none")
}

#' What a table of nested models shows for a fit, named by its heading
#' @param fit A fit.
#' @param heading String: the heading of a deviance.
#' @param is_comparable Logical: are the models' deviances measured from one origin? Each
#'   negative binomial's depends on its own theta.
#' @noRd
shown_misfit <- function(fit, heading = "Deviance", is_comparable = fit$family != "negbin") {
  if (has_deviance(fit) && is_comparable) {
    stats::setNames(fit$deviance, heading)
  } else {
    c("-2 log L" = misfit(fit))
  }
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
