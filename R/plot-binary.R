#' The links of the binary models
#'
#' Draws each link's distribution function, which turns \eqn{x'b} into a
#' probability, beside its density, which is that curve's slope. Compare the book's
#' Figures 7.1 and 7.2.
#'
#' @param links Character vector: any of `"logit"`, `"probit"`, `"cloglog"`,
#'   `"loglog"` and `"scobit"`.
#' @param alpha Numeric vector: scobit's values of alpha, each with its own curve.
#' @param standardize Logical: give every latent error mean 0 and variance 1, so that
#'   only the shapes differ?
#' @param ... Passed to [plot.default()].
#' @return The plotted data, invisibly: `link`, `index`, `density` and `probability`.
#' @references DeMaris (2004), chapter 7.
#' @examples
#' plot_links()
#' plot_links(c("logit", "probit"), standardize = TRUE)
#' plot_links("scobit", alpha = c(0.25, 1, 4))
#' @export
plot_links <- function(links = c("logit", "probit", "cloglog", "scobit"), alpha = c(0.3, 3),
                       standardize = FALSE, ...) {
  links <- vapply(links, check_choice, "", names(binary_links()), "links")
  if (length(links) == 0 || !is.numeric(alpha) || length(alpha) == 0 ||
    !all(is.finite(alpha) & alpha > 0)) {
    abort("bad_argument", "Give at least one link, and positive numbers for {.arg alpha}.")
  }
  index <- seq(-6, 6, by = 0.05) * if (check_flag(standardize)) 2 / 3 else 1
  curves <- do.call(rbind, lapply(unname(links), function(name) {
    description <- binary_links()[[name]]
    has_shape <- is.null(description$can$link_scale)
    do.call(rbind, lapply(if (has_shape) alpha else 1, function(alpha) {
      link <- description$link(NULL, alpha)
      sd <- if (standardize) sqrt(link$latent_variance) else 1
      at <- sd * index + standardize * link$latent_mean
      data.frame(
        link = if (has_shape) paste0(name, ", alpha = ", format(alpha)) else name, index,
        density = sd * link$density(at), probability = link$probability(at)
      )
    }))
  }))
  names <- unique(curves$link)
  styles <- series_styles(length(names))
  in_panels(2, for (column in c("density", "probability")) {
    is_density <- column == "density"
    # The densities leave room above them for the legend.
    top <- if (is_density) max(curves$density) * (1 + 0.12 * length(names)) else 1
    open_plot(index, c(0, top), list(
      xlab = if (standardize) "x'b, standardized" else "x'b",
      ylab = if (is_density) "Density" else "Probability",
      main = if (is_density) "Density" else "Distribution function"
    ), list(...))
    graphics::matlines(
      index, matrix(curves[[column]], length(index)), col = styles$col, lty = styles$lty, lwd = 2
    )
    if (is_density) {
      draw_legend(index, 0 * index, names, col = styles$col, lty = styles$lty, lwd = 2)
    }
  })
  invisible(curves)
}

#' @rdname discrimination
#' @param x The result of `discrimination()`.
#' @param ... Passed to [plot.default()].
#' @export
plot.socreg_discrimination <- function(x, ...) {
  roc <- x$roc
  old <- graphics::par(pty = "s")
  on.exit(graphics::par(old))
  open_plot(0:1, 0:1, list(
    xlab = "1 - specificity", ylab = "Sensitivity",
    main = paste("ROC curve: area =", format_fixed(x$auc))
  ), list(...))
  draw_guide(a = 0, b = 1)
  # Corners closer than this cannot be seen.
  distance <- round(2000 * (roc$specificity - roc$sensitivity))
  shown <- c(TRUE, diff(distance) != 0) | c(diff(distance) != 0, TRUE)
  graphics::lines(
    1 - roc$specificity[shown], roc$sensitivity[shown], col = series_colours[2], lwd = 2
  )
  invisible(roc)
}

#' Each group's fitted and observed probability, and its effective size
#' @param fit A model of a binary outcome.
#' @param groups Integer.
#' @noRd
binned_shares <- function(fit, groups) {
  cases <- binary_cases(fit)
  binned <- probability_groups(cases, groups)
  table <- binned$table
  # Kish's effective size is the count of cases unless they are weighted unequally.
  squares <- rowsum(case_squares(fit, cbind(cases$events, cases$others)), binned$group)
  data.frame(
    fitted = table$expected / table$n, observed = table$observed / table$n, n = table$n,
    effective_n = table$n^2 / as.vector(squares)
  )
}

#' Mean residuals in bins of fitted probability
#' @inheritParams binned_shares
#' @param dots List of the user's graphical arguments.
#' @noRd
plot_binned <- function(fit, groups, dots) {
  bins <- binned_shares(fit, groups %||% min(100, max(5, floor(sqrt(fit$frame$n)))))
  bins$residual <- bins$observed - bins$fitted
  bins$limit <- 2 * sqrt(pmax(0, bins$fitted * (1 - bins$fitted)) / bins$effective_n)
  open_plot(bins$fitted, c(bins$residual, bins$limit, -bins$limit), list(
    xlab = paste("Fitted", response_phrase(fit)), ylab = "Mean residual",
    main = "Binned residuals: about 95% should lie in the band"
  ), dots)
  draw_band(bins$fitted, -bins$limit, bins$limit, series_colours[2])
  draw_guide(h = 0)
  outside <- abs(bins$residual) > bins$limit
  graphics::points(
    bins$fitted, bins$residual, pch = 16 + outside, col = series_colours[1 + 2 * outside]
  )
  bins
}

#' Observed against fitted probabilities, with Wilson's (1927) intervals
#' @inheritParams plot_binned
#' @param level Number.
#' @noRd
plot_calibration <- function(fit, groups, level, dots) {
  bins <- binned_shares(fit, groups)
  prior <- stats::qnorm((1 + level) / 2)^2 / bins$effective_n
  margin <- sqrt(prior * bins$observed * (1 - bins$observed) + prior^2 / 4)
  bins$conf.low <- (bins$observed + prior / 2 - margin) / (1 + prior)
  bins$conf.high <- (bins$observed + prior / 2 + margin) / (1 + prior)
  old <- graphics::par(pty = "s")
  on.exit(graphics::par(old))
  limits <- c(bins$fitted, bins$conf.low, bins$conf.high)
  open_plot(limits, limits, list(
    xlab = paste("Fitted", response_phrase(fit)), ylab = "Observed share", main = "Calibration"
  ), dots)
  draw_guide(a = 0, b = 1)
  graphics::segments(
    bins$fitted, bins$conf.low, bins$fitted, bins$conf.high, col = series_colours[2], lwd = 2
  )
  graphics::points(bins$fitted, bins$observed, pch = 16)
  bins
}
