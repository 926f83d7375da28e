#' @rdname ridge_trace
#' @param x The result of `ridge_trace()`.
#' @param which String: plot the `"standardized"` coefficients, or each `"vif"`.
#' @param ... Passed to [plot.default()].
#' @export
plot.socreg_ridge_trace <- function(x, which = c("standardized", "vif"), ...) {
  which <- check_choice(which, c("standardized", "vif"))
  values <- trace_matrix(x, which)
  k <- sort(unique(x$k))
  styles <- series_styles(ncol(values))
  is_vif <- which == "vif"
  # The right side is left free for the legend.
  room <- max(graphics::strwidth(colnames(values), "inches", cex = 0.8)) + 0.7
  right <- max(k) / max(0.5, 1 - room / graphics::par("pin")[1])
  open_plot(c(k, right), c(values, is_vif + 0), list(
    xlab = "k", ylab = if (is_vif) "VIF" else "Standardized coefficient", main = "Ridge trace",
    log = if (is_vif) "y" else "", xaxt = "n"
  ), list(...))
  graphics::axis(1, pretty(k))
  graphics::segments(0, is_vif + 0, max(k), col = "grey55", lty = 3)
  draw_guide(v = attr(x, "suggested")[["hkb"]])
  graphics::mtext(
    "suggested k", 3, at = attr(x, "suggested")[["hkb"]], adj = 0, cex = 0.75, col = "grey35"
  )
  graphics::matlines(k, values, col = styles$col, lty = styles$lty, lwd = 2)
  last <- order(-values[nrow(values), ])
  graphics::legend(
    "right", printable(colnames(values))[last],
    col = styles$col[last], lty = styles$lty[last], lwd = 2, bty = "n", cex = 0.8, seg.len = 2.5,
    bg = "white"
  )
  invisible(x)
}
