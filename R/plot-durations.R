# Plots of durations.

#' @rdname survival_table
#' @param x A survival table.
#' @export
plot.socreg_survival <- function(x, ...) {
  curves <- attr(x, "curves")
  if (!isTRUE(curves$type %in% c("survival", "incidence", "cumulative_hazard"))) {
    abort("invalid_statistic", "Only a whole table of shares or hazards over time can be drawn.")
  }
  lines <- Map(function(cause, group) {
    counts <- curves$counts[[group]]
    end <- counts$watched[1]
    curve_table(
      counts, curves$type, cause, c(0, counts$time[counts$time <= end], end), curves$level
    )
  }, curves$cells$cause, curves$cells$group)
  drawn <- do.call(rbind, lines)
  count <- length(curves$counts)
  old <- graphics::par(mar = graphics::par("mar") + c(min(count, 8) + 1.5, 2, -2, 0))
  on.exit(graphics::par(old))
  open_plot(
    drawn$time, c(0, drawn$estimate, drawn$conf.high),
    list(xlab = printable(curves$time %||% "Time"), ylab = curve_titles[[curves$type]]), list(...)
  )
  styles <- series_styles(length(lines))
  for (k in seq_along(lines)) {
    line <- lines[[k]]
    # Each value holds until the next time.
    at <- rep(seq_len(nrow(line)), each = 2)
    draw_band(
      line$time[at[-1]], line$conf.low[at[-length(at)]], line$conf.high[at[-length(at)]],
      styles$col[k]
    )
    graphics::lines(
      line$time, line$estimate, type = "s", lwd = 2, col = styles$col[k], lty = styles$lty[k]
    )
  }
  if (length(lines) > 1) {
    draw_legend(
      rep(drawn$time, 3), unlist(drawn[c("estimate", "conf.low", "conf.high")]),
      group_titles(curves$labels),
      col = styles$col, lty = styles$lty, lwd = 2
    )
  }
  draw_numbers_at_risk(curves$counts, do.call(paste, c(unname(curves$groups), sep = ", ")))
  invisible(x)
}

#' Write the numbers at risk under a plot's axis
#' @param counts List of results of `event_counts()`.
#' @param titles Character vector, empty if there is one group.
#' @noRd
draw_numbers_at_risk <- function(counts, titles) {
  ticks <- graphics::axTicks(1)
  left <- graphics::par("usr")[1] - 2 * graphics::strwidth("0")
  write <- function(text, line, at, ...) {
    graphics::mtext(text, 1, 4.2 + line, at = at, cex = 0.85 * graphics::par("cex"), ...)
  }
  write("At risk", 0, left, adj = 1, font = 2)
  for (k in seq_len(min(length(counts), 8))) {
    line <- if (length(titles) > 0) k else 0
    write(format_count(round(at_risk_at(counts[[k]], ticks))), line, ticks)
    if (length(titles) > 0) write(printable(titles[k]), line, left, adj = 1)
  }
}

#' @rdname proportional_hazards_test
#' @param x Its result.
#' @param terms Character vector: the coefficients to draw. The default is the first nine.
#' @param ... Passed to [plot.default()].
#' @export
plot.socreg_proportional <- function(x, terms = NULL, ...) {
  effects <- x$effects
  names <- names(effects$coefficients)
  columns <- if (is.null(terms)) utils::head(
    seq_along(names), 9
  ) else check_coefficients(terms, names)
  degree <- min(3, length(unique(effects$time)) - 1)
  in_panels(length(columns), for (k in columns) {
    values <- effects$values[, k]
    open_plot(
      effects$time, c(values, 0),
      list(xlab = "Time", ylab = printable(paste("Effect of", names[k]))),
      list(...)
    )
    draw_points(effects$time, values)
    draw_guide(h = effects$coefficients[k])
    if (degree < 1) next
    # A cubic in the rank of time bends where the events are.
    ranks <- stats::poly(rank(effects$time), degree)
    trend <- stats::lm.wfit(cbind(1, ranks), values, effects$weights %||% rep(1, length(values)))
    ranked <- order(effects$time)
    graphics::lines(
      effects$time[ranked], trend$fitted.values[ranked], col = series_colours[3], lwd = 2
    )
  })
  invisible(x)
}
