#' Observed against predicted counts
#'
#' Draws the share of cases with each count as a bar, and over it the share that each
#' model predicts: the average of its cases' probabilities. Too few predicted zeros, or
#' too thin a tail, show where a Poisson model fails.
#'
#' @param fit A count fit, or a named list of fits to the same outcome.
#' @param counts Numeric vector. The default covers 99% of the cases, up to 100.
#' @param ... Passed to [plot.default()].
#' @return The plotted data, invisibly: `series`, `count`, `observed` and `predicted`.
#' @references DeMaris (2004), chapter 10.
#' @examples
#' plot_counts(list(
#'   Poisson = fit_poisson(articles ~ ., biochemists),
#'   "Negative binomial" = fit_negbin(articles ~ ., biochemists)
#' ))
#' @export
plot_counts <- function(fit, counts = NULL, ...) {
  fits <- if (is.list(fit) && !is.object(fit) && length(fit) > 0) fit else list(Predicted = fit)
  fits <- lapply(fits, need, "counts", "A plot of counts")
  titles <- model_titles(fits)
  tallies <- response_table(fits[[1]])
  shares <- tallies$weights / sum(tallies$weights)
  if (is.null(counts)) {
    top <- max(tallies$y[min(which(cumsum(shares) >= 0.99))], 4)
    lowest <- least_count(fits[[1]])
    counts <- seq(if (top > 100) tallies$y[1] else lowest, top)
    counts <- utils::head(counts, 101)
  }
  predicted <- vapply(fits, function(fit) {
    fit <- unclass(fit)
    scenario <- base_scenario(fit, "observed")
    vapply(
      count_targets(fit, counts), function(target) average_prediction(fit, scenario, target)[1], 0
    )
  }, as.numeric(counts))
  observed <- c(0, shares)[match(counts, tallies$y, 0) + 1]
  open_plot(c(counts - 0.4, counts + 0.4), c(0, observed, predicted), list(
    xlab = outcome_phrase(fits[[1]]), ylab = "Share of cases",
    main = "Observed and predicted counts"
  ), list(...))
  graphics::rect(counts - 0.4, 0, counts + 0.4, observed, col = "grey85", border = NA)
  styles <- lapply(series_styles(length(fits) + 1), `[`, -1)
  styles$lty <- series_styles(length(fits))$lty
  graphics::matlines(
    counts, predicted, type = "o", col = styles$col, lty = styles$lty, pch = styles$pch, lwd = 2
  )
  draw_legend(
    rep(counts, length(fits) + 2), c(observed, observed / 2, predicted), c("Observed", titles),
    col = c("grey85", styles$col), lty = c(NA, styles$lty), pch = c(15, styles$pch),
    pt.cex = c(2, rep(1, length(fits))), lwd = 2
  )
  invisible(data.frame(
    series = rep(titles, each = length(counts)), count = counts, observed,
    predicted = as.vector(predicted)
  ))
}
