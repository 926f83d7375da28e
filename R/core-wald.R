# Wald tests, and the test of a whole model.

#' The Wald test that some linear combinations of coefficients have given values
#' @inheritParams combined_coefficients
#' @inherit joint_test params return
#' @noRd
wald <- function(fit, weights, null = 0) {
  if (nrow(weights) == 0 || any(weights[, !is.finite(fit$coefficients)] != 0)) {
    return(wald_result(NA, nrow(weights), fit$variance$df))
  }
  joint_test(combined_coefficients(fit, weights), null)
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

#' A score test, which allows for the number of any clusters as Hotelling's does
#' @param frame A frame.
#' @param scores Numeric vector.
#' @param covariance Matrix: theirs.
#' @noRd
score_result <- function(frame, scores, covariance) {
  size <- length(scores)
  if (is.null(frame$cluster)) {
    return(test_result("Chi-squared", sum(scores * invert(covariance) %*% scores), size))
  }
  count <- min(vapply(frame$cluster, count_clusters, 0L, frame))
  # The clusters' scores are centred, since under a departure they have a mean.
  centred <- covariance - tcrossprod(scores) / (count - 1)
  statistic <- sum(scores * invert(centred) %*% scores)
  test_result("F", statistic * (count - size) / (size * (count - 1)), c(size, count - size))
}
