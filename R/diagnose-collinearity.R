#' Collinearity among a model's predictors
#'
#' Says how much collinearity inflates each coefficient's variance, and which
#' predictors are tied together.
#'
#' @param fit A socreg fit. Only its predictors and weights are used.
#' @param center Logical: work on the correlation matrix, as the book does? With
#'   `FALSE`, the columns are scaled but not centred and the intercept is among
#'   them, as in Belsley, Kuh and Welsch (1980). The VIFs are the same either way.
#' @return A list:
#'   * `vif`: each variance inflation factor, \eqn{1 / (1 - R_k^2)}, which is also
#'     \eqn{\sum_j u_{kj}^2 / \lambda_j};
#'   * `eigenvalues` \eqn{\lambda_j}, largest first, and `eigenvectors` \eqn{u_j};
#'   * `condition_index`: \eqn{\sqrt{\lambda_1 / \lambda_j}};
#'   * `proportions`: each summand's share of its VIF, with a row for each
#'     eigenvalue and a column for each predictor;
#'   * `correlation`: the matrix that was decomposed.
#' @details The printout calls predictors tied when each has over half its
#'   variance on the weak dimensions. A dimension is weak if its condition index is
#'   over 30, or, on the correlation matrix, its eigenvalue is under 0.1. Aliased
#'   columns are left out.
#' @references DeMaris (2004), chapter 6.
#'
#' Belsley, D. A., Kuh, E. and Welsch, R. E. (1980). *Regression Diagnostics*. Wiley.
#' @examples
#' collinearity(fit_ols(salary ~ years_since_phd + years_of_service + sex, professors))
#' @export
collinearity <- function(fit, center = TRUE) {
  fit <- check_intact(fit)
  check_flag(center)
  design <- fit_design(fit)
  moments <- centred_moments(fit)
  aliased <- design$names[aliased_columns(fit)]
  kept <- which(!moments$names %in% aliased)
  if (length(kept) == 0) abort("bad_formula", "The model has no predictors to be collinear.")
  if (!design$intercept) {
    # A full set of dummies stands for the intercept, and centring ties them exactly.
    factored <- qr(moments$root[, kept, drop = FALSE], rank_tolerance)
    aliased <- c(aliased, moments$names[kept[-factored$pivot[seq_len(factored$rank)]]])
    kept <- which(!moments$names %in% aliased)
  }
  root <- moments$root[, kept, drop = FALSE]
  colnames(root) <- moments$names[kept]
  centred <- spectrum(root)
  found <- centred
  if (!center) {
    root <- rbind(sqrt(moments$weight) * moments$means[kept], root)
    if (design$intercept) {
      root <- cbind("(Intercept)" = c(sqrt(moments$weight), 0 * root[-1, 1]), root)
    }
    found <- spectrum(root)
  }
  structure(
    c(centred["vif"], found[names(found) != "vif"], list(center = center, aliased = aliased)),
    class = "socreg_collinearity"
  )
}

#' The eigen-analysis of some columns scaled to length 1
#' @param root Matrix from `moment_root()`, with column names.
#' @noRd
spectrum <- function(root) {
  parts <- unit_svd(root)
  vectors <- parts$v
  dimnames(vectors) <- list(colnames(root), seq_along(parts$d))
  summands <- t(vectors)^2 / parts$d^2
  list(
    vif = colSums(summands), eigenvalues = parts$d^2, eigenvectors = vectors,
    condition_index = parts$d[1] / parts$d,
    proportions = sweep(summands, 2, colSums(summands), "/"),
    correlation = stats::cov2cor(crossprod(root))
  )
}

#' Sentences that say which predictors are tied together
#' @param x Result of `collinearity()`.
#' @noRd
tie_sentences <- function(x) {
  weak <- which(x$condition_index > 30 | (x$center & x$eigenvalues < 0.1))
  shares <- x$proportions[weak, , drop = FALSE]
  harmed <- colSums(shares) > 0.5
  ties <- list()
  for (j in rev(seq_along(weak))) {
    # A stronger tie can hold most of a variance, so the eigenvector is read too.
    loading <- abs(x$eigenvectors[, weak[j]])
    tied <- names(loading)[harmed & (shares[j, ] > 0.2 | loading > 0.3 * max(loading))]
    if (length(tied) > 1 && !any(vapply(ties, function(other) all(tied %in% other), NA))) {
      ties[[as.character(weak[j])]] <- tied
    }
  }
  if (length(ties) == 0) {
    return("No predictors are closely tied together.")
  }
  paste0(
    vapply(ties, name_listing, ""), " are tied together (dimension ", names(ties),
    ", condition index ", format_fixed(x$condition_index[as.integer(names(ties))], 1), ")."
  )
}

#' @export
print.socreg_collinearity <- function(x, ...) {
  dimensions <- utils::tail(seq_along(x$eigenvalues), 6)
  rows <- rbind(
    format_figure(x$eigenvalues), format_fixed(x$condition_index, 2),
    t(matrix(format_fixed(x$proportions), length(x$eigenvalues)))
  )[, dimensions, drop = FALSE]
  print_blocks(
    paste("Collinearity, on the", if (x$center) "correlation matrix" else "uncentred columns"),
    format_table(list(
      names(x$vif), VIF = format_fixed(x$vif), Tolerance = format_figure(1 / x$vif)
    )),
    c(
      paste0(
        "Share of each coefficient's variance, by dimension",
        if (dimensions[1] > 1) " (the six weakest)"
      ),
      format_table(c(
        list(c("Eigenvalue", "Condition index", colnames(x$proportions))),
        stats::setNames(asplit(rows, 2), dimensions)
      ))
    ),
    wrap(exdent = 2, c(
      tie_sentences(x),
      if (any(x$vif > 10)) {
        paste0("The VIF is over 10 for ", name_listing(names(which(x$vif > 10))), ".")
      },
      if (length(x$aliased) > 0) paste0("Left out as aliased: ", name_listing(x$aliased), ".")
    ))
  )
  invisible(x)
}
