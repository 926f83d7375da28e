# The cross-products of a model's columns, held as a root so that nearly
# collinear columns keep their digits.

#' A matrix whose cross-product is that of some columns, weighted
#' @param model An engine model, whose rows and weights are used.
#' @param terms List of engine terms. If the first is the intercept, the root
#'   without its first row and column is that of the centred columns.
#' @return Matrix with a column for each column, and a row for each that is not
#'   aliased.
#' @noRd
moment_root <- function(model, terms) {
  linear <- linear_model(model, terms)
  solved <- engine_least_squares(linear, tie_tolerance)
  linear <- linear_model(model, terms, basis = solved$basis)
  kept <- solved$basis$kept
  map <- engine_basis_map(linear)[kept, , drop = FALSE]
  root <- matrix(0, length(kept), length(solved$coefficients))
  root[, kept] <- chol(invert(solved$bread)) %*% backsolve(map, diag(length(kept)))
  aliased <- last_columns(solved$dependencies)
  root[, aliased] <- -root[, kept, drop = FALSE] %*% solved$dependencies[kept, , drop = FALSE]
  root
}

#' The means and centred root of a fit's slope columns and, last, its outcome
#' @param fit A fit.
#' @return List of `means`, `root`, `lengths` (the roots of the centred sums of
#'   squares), the total `weight`, and the slopes' `names`.
#' @noRd
centred_moments <- function(fit) {
  frame <- fit$frame
  design <- fit_design(fit)
  design <- keep_terms(design, predictor_terms(design))
  outcome <- frame_response(frame)
  if (!is.null(frame$offset) && can(fit, "squares")) outcome <- unclass(outcome) - frame$offset
  root <- moment_root(
    engine_model(fit, rows = informing_rows(fit)),
    c(list(list()), engine_terms(design, frame), list(list(outcome)))
  )
  centred <- root[-1, -1, drop = FALSE]
  list(
    means = root[1, -1] / root[1, 1], root = centred, lengths = sqrt(colSums(centred^2)),
    weight = root[1, 1]^2, names = design$names
  )
}

#' The singular value decomposition of some columns scaled to length 1
#'
#' Its squared singular values are the eigenvalues of their correlation matrix.
#' Each eigenvector's largest element is positive.
#' @param root Matrix from `moment_root()`, or some columns of one.
#' @noRd
unit_svd <- function(root) {
  # Rows of zeros give every column an eigenvalue.
  padded <- rbind(root, matrix(0, max(0, ncol(root) - nrow(root)), ncol(root)))
  parts <- svd(sweep(padded, 2, sqrt(colSums(root^2)), "/"))
  signs <- apply(parts$v, 2, function(v) sign(v[which.max(abs(v) + 1e-9 * v)]))
  list(
    d = parts$d, v = sweep(parts$v, 2, signs, "*"),
    u = sweep(parts$u[seq_len(nrow(root)), , drop = FALSE], 2, signs, "*")
  )
}

# Rows must be tied to about this many digits to count as on the boundary.
tie_tolerance <- 1e-11
