# Each unit's first-order contribution to an estimate. Added across fits, these give the
# variance of anything computed from several fits to one sample.

#' A fit whose rows each hold cases of one outcome
#' @param fit A fit that is not separated, or one whose `separation` is not read again.
#' @noRd
by_single_outcomes <- function(fit) {
  if (is_grouped(fit$frame)) {
    twice <- rep(used_rows(fit$frame), each = 2)
    for (name in intersect(c("rows", "remaining"), names(fit$solution$separation))) {
      fit$solution$separation[[name]] <- which(twice %in% fit$solution$separation[[name]])
    }
    fit$frame <- split_trials(fit$frame)
  }
  fit
}

#' Each row's contribution to some contrasts, as a matrix with a column for each
#' @param fit A fit from `by_single_outcomes()`.
#' @inheritParams contrast_covariance
#' @noRd
row_influences <- function(fit, gradients) {
  fit <- model_of(fit)$by_rows(fit)
  model <- engine_model(fit, rows = fit$frame$rows)
  bread <- bread_for(fit, engine_model(fit), variance_information(fit, fit$variance$type))
  directions <- engine_basis_map(model) %*% t(gradients %*% bread)
  weights <- row_weights(fit$frame) %||% 1
  slopes <- row_values(model, fit$solution$finite, "slope", "observed")
  vapply(seq_len(nrow(gradients)), function(k) {
    replace(along_rows(model, directions[, k], slopes) * weights, weights == 0, 0)
  }, numeric(NROW(slopes)))
}

#' The standard errors and degrees of freedom of sums of contrasts from several fits
#' @param fits List of fits on one frame's rows and clusters, with one type of variance.
#' @param gradients List of matrices, one for each fit, with a row for each sum.
#' @noRd
stacked_errors <- function(fits, gradients) {
  is_adjusted <- all(vapply(fits, function(fit) !is.null(fit$variance$few), NA))
  variances <- if (is_adjusted) {
    colSums(Reduce(`+`, Map(function(fit, own) {
      crossprod(adjusted_clusters(fit)$scores, tcrossprod(fit$variance$few$whiten, own))
    }, fits, gradients))^2)
  } else {
    fits <- lapply(fits, by_single_outcomes)
    totals <- Reduce(`+`, Map(row_influences, fits, gradients))
    summed_covariance(fits[[1]]$frame, totals, row_products)
  }
  own <- Reduce(`+`, Map(function(fit, own) delta_errors(fit, own)^2, fits, gradients))
  df <- if (is_adjusted) Map(contrast_df, fits, gradients) else list(fits[[1]]$variance$df)
  list(
    error = sqrt(ifelse(variances > 1e-14 * own, variances, NA)),
    df = do.call(pmin, c(df, na.rm = TRUE))
  )
}
