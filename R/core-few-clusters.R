# The CR2 variance, and each contrast's degrees of freedom (src/solver/few_clusters.h).
# Such a variance's `few` has:
#   whiten     what takes a contrast to the basis in which the information is the identity
#   arguments  of `adjust_clusters()`, after the fit and its model
#   adjusted   its result, unless that is too large to keep

# Stata's rule stands in for CR2 given this many clusters, none with a larger sum of
# leverages. The two then differ by about 1% at most.
many_clusters <- 1000
slight_leverage <- 0.025

#' The CR2 variance
#' @inheritParams sandwich_variance
#' @param information String: "observed" or "expected".
#' @param codes Integer vector over the data rows.
#' @noRd
cr2_variance <- function(fit, model, information, codes, bread) {
  # An observed information that is far from positive in a cluster makes no leverages.
  own <- model_of(fit)$cluster_information %||% information
  inverse <- symmetric_bread(
    fit, model, if (own == information) bread else bread_for(fit, model, own)
  )
  root <- matrix_root(inverse)
  arguments <- list(information = own, root = root, codes = codes)
  adjusted <- adjust_clusters(fit, model, arguments)
  whiten <- t(if (identical(inverse, bread)) root else bread %*% invert(inverse) %*% root)
  is_pinned <- adjusted$values == 1
  owners <- rep(seq_along(adjusted$ends), diff(c(0L, adjusted$ends)))[is_pinned]
  list(
    working = tcrossprod(crossprod(whiten, adjusted$scores)),
    blind = if (any(is_pinned)) crossprod(whiten, adjusted$directions[, is_pinned, drop = FALSE]),
    pinned = if (any(is_pinned)) match(unique(owners), codes),
    few = list(
      whiten = whiten, arguments = arguments,
      adjusted = if (length(adjusted$directions) <= 2^19) adjusted
    )
  )
}

#' Each cluster's adjusted score and its leverages
#' @inheritParams sandwich_variance
#' @param arguments List of the `information`, its inverse's `root` and the clusters' `codes`.
#' @noRd
adjust_clusters <- function(fit, model, arguments) {
  withCallingHandlers(
    engine_adjust_clusters(
      model, fit$solution$finite, arguments$information, index_steps(fit), arguments$root,
      arguments$codes
    ),
    "std::length_error" = function(e) {
      abort(
        "too_many_columns", "CR2 is limited to 1,000 columns that are not 0 in any one cluster.",
        i = "Use {.code vcov = \"robust\"}, for Stata's rule."
      )
    }
  )
}

#' That result for a fit's own CR2 variance
#' @param fit A fit.
#' @noRd
adjusted_clusters <- function(fit) {
  few <- fit$variance$few
  if (!is.null(few$adjusted)) {
    return(few$adjusted)
  }
  rows <- model_of(fit)$by_rows(check_unchanged(fit))
  adjust_clusters(rows, engine_model(rows), few$arguments)
}

#' The step of the estimation that each index belongs to
#' @param fit A fit.
#' @noRd
index_steps <- function(fit) {
  vapply(fit$spec$indexes, function(index) index$step %||% 1L, 0L)
}

#' The inverse of each step's own information
#' @inheritParams sandwich_variance
#' @noRd
symmetric_bread <- function(fit, model, bread) {
  steps <- index_steps(fit)
  if (all(steps == 1)) {
    return(bread)
  }
  steps <- steps[coefficient_roles(fit)$index[estimated_columns(fit)]]
  bread * outer(steps, steps, "==")
}

#' A matrix whose outer product is a given one, with a column for each dimension
#' @param x Positive semidefinite matrix.
#' @noRd
matrix_root <- function(x) {
  scale <- sqrt(pmax(diag(x), 1e-300))
  upper <- suppressWarnings(chol(x / tcrossprod(scale), pivot = TRUE))
  t(upper[seq_len(attr(upper, "rank")), order(attr(upper, "pivot")), drop = FALSE]) * scale
}

#' The sum of each cluster's leverages
#' @inheritParams cr2_variance
#' @noRd
cluster_leverages <- function(fit, model, information, codes, bread) {
  if (can(fit, "risk_sets")) {
    information <- model_of(fit)$cluster_information
    bread <- bread_for(fit, model, information)
  }
  engine_cluster_leverages(
    model, fit$solution$finite, information, symmetric_bread(fit, model, bread), codes
  )
}

#' A CR2 variance with its coefficients' degrees of freedom
#' @param variance A variance with its `covariance`.
#' @inheritParams sandwich_variance
#' @noRd
with_coefficient_df <- function(variance, fit) {
  known <- which(!is.na(diag(variance$covariance)))
  fit$variance <- variance
  df <- contrast_df(fit, basis_map(fit)[known, , drop = FALSE])
  variance$coefficient_df <- replace(rep(NA_real_, nrow(variance$covariance)), known, df)
  variance$df <- min(df, variance$clusters - 1, na.rm = TRUE)
  variance
}

#' The degrees of freedom of some contrasts: one number for them all, unless under CR2
#' @param fit A fit, or estimates.
#' @inheritParams contrast_covariance
#' @param size Integer: how many consecutive contrasts are tested together.
#' @noRd
contrast_df <- function(fit, gradients, size = 1L) {
  few <- fit$variance$few
  if (is.null(few)) {
    return(fit$variance$df)
  }
  contrasts <- tcrossprod(few$whiten, gradients)
  contrasts[!is.finite(contrasts)] <- 0
  df <- engine_wishart_df(adjusted_clusters(fit), contrasts, size)
  replace(df, !is.finite(df), NA)
}
