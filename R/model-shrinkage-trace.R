#' Ridge coefficients along a range of k
#'
#' Shows how the coefficients and their variance inflation factors settle as the
#' ridge constant grows. A common choice is the smallest `k` at which the
#' coefficients are steady and the VIFs are near 1. [plot()] draws the trace.
#'
#' @param fit A fit from [fit_ridge()], [fit_ols()] or [fit_wls()].
#' @param k Numeric vector of values, 0 or more.
#' @return A data frame with a row for each `k` and `term`: the `estimate` in the
#'   data's units, the `standardized` one, its `vif`, and the model's `r2`.
#'
#'   Its attribute `suggested` holds three rules, with \eqn{p} predictors,
#'   standardized least squares coefficients \eqn{b}, and
#'   \eqn{s^2 = (1 - R^2) / (n - p - 1)}:
#'   * `hkb`: \eqn{p s^2 / b'b}, which [fit_ridge()] uses by default;
#'   * `modified_hkb`: the same with \eqn{p - 2};
#'   * `lawless_wang`: \eqn{(p - 2) s^2 / R^2}.
#'
#'   The last two, times \eqn{n}, are those of `MASS::lm.ridge()`.
#' @references Hoerl, A. E., Kennard, R. W. and Baldwin, K. F. (1975). Ridge
#'   regression: some simulations. *Communications in Statistics*, 4, 105-123.
#'
#' Lawless, J. F. and Wang, P. (1976). A simulation study of ridge and other
#' regression estimators. *Communications in Statistics*, A5, 307-323.
#' @examples
#' trace <- ridge_trace(fit_ols(salary ~ years_since_phd + years_of_service, professors))
#' trace
#' plot(trace)
#' @export
ridge_trace <- function(fit, k = c(0, 0.002, 0.005, 1:9 / 100, 5:25 / 50)) {
  fit <- need(fit, "linear", "A ridge trace")
  if (!is.numeric(k) || length(k) == 0 || !all(is.finite(k) & k >= 0)) {
    abort("bad_argument", "{.arg k} must be numbers, 0 or more.")
  }
  parts <- principal_components(fit)
  slopes <- seq_along(parts$d)
  found <- lapply(k, function(k) shrink(parts, 1 / (parts$d^2 + k)))
  gather <- function(name) unname(unlist(lapply(found, `[[`, name)))
  structure(
    data.frame(
      k = rep(k, each = length(slopes)), term = parts$names,
      estimate = gather("standardized") * parts$lengths[-slopes] / parts$lengths[slopes],
      standardized = gather("standardized"), vif = gather("vif"),
      r2 = rep(1 - gather("error_share"), each = length(slopes))
    ),
    suggested = suggested_k(parts), class = c("socreg_ridge_trace", "data.frame")
  )
}

#' One column of a ridge trace, with a row for each k and a column for each term
#' @param trace A ridge trace.
#' @param column String.
#' @noRd
trace_matrix <- function(trace, column) {
  tapply(trace[[column]], list(trace$k, factor(trace$term, unique(trace$term))), mean)
}

#' @export
print.socreg_ridge_trace <- function(x, ...) {
  suggested <- attr(x, "suggested")
  if (is.null(suggested) || ncol(x) < 6) {
    return(NextMethod())
  }
  k <- sort(unique(x$k))
  # The coefficients move fastest at the start, so more of those rows are shown.
  shown <- unique(round(seq(1, sqrt(length(k)), length.out = 16)^2))
  if (length(k) <= 16) shown <- seq_along(k)
  standardized <- trace_matrix(x, "standardized")[shown, , drop = FALSE]
  print_blocks(
    "Ridge trace: standardized coefficients",
    format_table(left = 0, c(
      list(k = format(k[shown], digits = 3)), lapply(asplit(standardized, 2), format_fixed),
      list(
        "Largest VIF" = format_fixed(apply(trace_matrix(x, "vif"), 1, max)[shown], 2),
        "R-squared" = format_fixed(trace_matrix(x, "r2")[shown, 1])
      )
    )),
    paste0("Suggested k (Hoerl, Kennard and Baldwin): ", format(suggested[["hkb"]], digits = 4))
  )
  invisible(x)
}

#' The working of a ridge or components fit
#' @inheritParams show_work
#' @noRd
shrinkage_work <- function(fit) {
  parts <- principal_components(fit)
  slopes <- seq_along(parts$d)
  correlation <- stats::cov2cor(crossprod(parts$root))
  dimnames(correlation) <- rep(list(c(parts$names, "y")), 2)
  vectors <- rbind(parts$d^2, parts$v)
  dimnames(vectors) <- list(c("Eigenvalue", parts$names), slopes)
  solution <- cbind(
    r = correlation[slopes, -slopes], Standardized = standardized_slopes(fit)[-1],
    "SD of y / SD of x" = 1 / fit$solution$sd_ratios[-1], b = fit$coefficients[-1]
  )
  rownames(solution) <- parts$names
  rule <- if (is.null(fit$solution$k)) {
    "the sum of u u'r / eigenvalue over the components kept"
  } else {
    "(R + kI)^-1 r"
  }
  list(correlation = correlation, solution = solution, blocks = list(
    matrix_lines("R, the predictors' correlations", correlation[slopes, slopes, drop = FALSE]),
    if (is.null(fit$solution$k)) matrix_lines("Its eigenvalues and eigenvectors u", vectors),
    matrix_lines(
      paste0("With r the correlations with y, the standardized coefficients are ", rule, "."),
      solution
    )
  ))
}
