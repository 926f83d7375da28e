# What every plot shares. Series differ in line type and symbol as well as in
# colour, and the colours are Okabe and Ito's, so plots read in grey and to
# colour-blind readers.

series_colours <- c("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")

# Beyond this many, points are drawn as a shaded grid.
most_points <- 5000

#' The colour, line type and symbol of each of some series
#' @param count Integer.
#' @noRd
series_styles <- function(count) {
  list(
    col = rep_len(series_colours, count), lty = rep_len(c(1, 2, 4, 5, 3, 6), count),
    pch = rep_len(c(16, 17, 15, 1, 2, 0, 4, 8), count)
  )
}

#' Start a plot
#' @param x,y Numeric vectors that the axes must cover.
#' @param labels List of `xlab`, `ylab` and `main`, and any other arguments of `plot()`.
#' @param dots List of the user's own such arguments, which win.
#' @noRd
open_plot <- function(x, y, labels, dots) {
  limits <- function(values) if (any(is.finite(values))) range(values, finite = TRUE) else 0:1
  own <- list(x = limits(x), y = limits(y), type = "n", bty = "l", font.main = 1, cex.main = 1.1,
    cex.axis = 0.85)
  arguments <- utils::modifyList(utils::modifyList(own, labels), dots)
  # Round numbers in full, where R would write 1e+05.
  old <- options(scipen = 5)
  on.exit(options(old))
  # Level labels never crowd each other out, but long ones would reach the title.
  ticks <- format(pretty(arguments$ylim %||% arguments$y), trim = TRUE)
  arguments$las <- arguments$las %||% as.numeric(max(nchar(ticks)) <= 4)
  do.call(graphics::plot.default, arguments, quote = TRUE)
}

#' Draw points, or their density where they are too many to tell apart
#' @param x,y Numeric vectors.
#' @param cex Numeric vector of sizes.
#' @noRd
draw_points <- function(x, y, cex = 0.8) {
  if (length(x) <= most_points) {
    shade <- grDevices::gray(0.25, if (length(x) > 500) 0.35 else 0.6)
    return(graphics::points(x, y, pch = 16, cex = cex, col = shade))
  }
  box <- graphics::par("usr")
  across <- 160
  up <- 110
  column <- floor((x - box[1]) * (across / (box[2] - box[1])))
  row <- floor((y - box[3]) * (up / (box[4] - box[3])))
  column[column < 0 | column >= across] <- NA
  counts <- tabulate(pmax(0, pmin(column + across * row + 1, across * up + 1)), across * up)
  cell <- which(counts > 0) - 1
  left <- box[1] + cell %% across * (box[2] - box[1]) / across
  bottom <- box[3] + cell %/% across * (box[4] - box[3]) / up
  shade <- grDevices::gray(0.78 - 0.48 * log(counts[cell + 1]) / log(max(counts, 2)))
  graphics::rect(
    left, bottom, left + (box[2] - box[1]) / across, bottom + (box[4] - box[3]) / up,
    col = shade, border = shade, lwd = 0.3
  )
}

#' Name the most extreme points
#' @param x,y Numeric vectors.
#' @param extremity Numeric vector: larger for more extreme points.
#' @param names Character vector.
#' @param count Integer.
#' @return Logical vector: which were named.
#' @noRd
label_extremes <- function(x, y, extremity, names, count) {
  extremity[is.na(extremity) | is.na(y)] <- -Inf
  chosen <- integer()
  for (k in seq_len(min(count, sum(extremity > -Inf)))) {
    chosen[k] <- which.max(extremity)
    extremity[chosen[k]] <- -Inf
  }
  box <- graphics::par("usr")
  placed <- list()
  for (i in chosen) {
    # Each label takes the first side on which it is clear of the earlier ones.
    inward <- if (x[i] > mean(box[1:2])) -1 else 1
    size <- c(graphics::strwidth(names[i], cex = 0.8), graphics::strheight("0", cex = 0.8)) *
      c(1, 1.3)
    gap <- 1.5 * graphics::strwidth("0", cex = 0.8)
    shifts <- list(
      c(inward, 0), c(-inward, 0), c(inward, -1), c(inward, 1), c(inward, -2), c(inward, 2)
    )
    centres <- lapply(shifts, function(shift) c(x[i], y[i]) + shift * c(size[1] / 2 + gap, size[2]))
    is_clear <- vapply(centres, function(centre) {
      covers <- function(other) all(abs(other - centre) < size * c(1, 0.95))
      is_inside <- abs(centre[1] - mean(box[1:2])) + size[1] / 2 < diff(box[1:2]) / 2
      rings <- abs(x[chosen] - centre[1]) < size[1] / 2 + gap / 2 &
        abs(y[chosen] - centre[2]) < 0.7 * size[2]
      is_inside && !any(rings, vapply(placed, covers, NA))
    }, NA)
    centre <- centres[[which.max(is_clear)]]
    placed <- c(placed, list(centre))
    graphics::text(centre[1], centre[2], printable(names[i]), cex = 0.8, xpd = NA)
  }
  graphics::points(x[chosen], y[chosen], col = series_colours[3], cex = 1.2, lwd = 1.5)
  seq_along(x) %in% chosen
}

#' Shade a band
#' @param x,lower,upper Numeric vectors.
#' @param colour String.
#' @noRd
draw_band <- function(x, lower, upper, colour) {
  known <- is.finite(lower) & is.finite(upper)
  graphics::polygon(
    c(x[known], rev(x[known])), c(lower[known], rev(upper[known])),
    col = grDevices::adjustcolor(colour, 0.16), border = NA
  )
}

#' A legend in the corner that covers the fewest of some points
#' @param x,y Numeric vectors.
#' @param legend Character vector.
#' @param ... Passed to `legend()`.
#' @noRd
draw_legend <- function(x, y, legend, ...) {
  place <- function(corner, plot) {
    graphics::legend(
      corner, legend = printable(legend), ..., inset = 0.02, bty = "n", cex = 0.9, seg.len = 3,
      plot = plot
    )
  }
  corners <- c("topleft", "topright", "bottomright", "bottomleft", "right", "left", "top", "bottom")
  covered <- vapply(corners, function(corner) {
    box <- place(corner, FALSE)$rect
    # Points just outside the box crowd it too.
    sum(
      abs(x - box$left - box$w / 2) < 0.6 * box$w & abs(y - box$top + box$h / 2) < 0.75 * box$h,
      na.rm = TRUE
    )
  }, 0)
  place(corners[which.min(covered)], TRUE)
}

#' Draw a faint reference line
#' @param ... Passed to `abline()`.
#' @noRd
draw_guide <- function(...) {
  graphics::abline(..., col = "grey55", lty = 3)
}

#' Run code with the device split into panels, and restore its settings
#' @param count Integer: the number of panels.
#' @param code Expression, evaluated lazily.
#' @noRd
in_panels <- function(count, code) {
  if (count > 1) {
    old <- graphics::par(c("mfrow", "cex", "mex", "mar"))
    on.exit(graphics::par(old))
    graphics::par(mfrow = sort(grDevices::n2mfrow(min(count, 9))), mar = c(4.1, 4.1, 2.1, 1.1))
  }
  code
}
