# Measures of discriminatory power.

#' R-squared and its adjusted form; under precision weights, both unweighted,
#' and then the weighted one
#' @param fit A linear fit.
#' @noRd
linear_r_squared <- function(fit) {
  weighted <- 1 - fit$deviance / fit$null.deviance
  squares <- fit$unweighted_squares
  r2 <- if (is.null(squares)) weighted else 1 - squares[["error"]] / squares[["total"]]
  c(
    r2 = r2, adjusted = 1 - (1 - r2) * fit$df.null / fit$df.residual,
    weighted = if (!is.null(squares)) weighted
  )
}
