#' Effect and interaction plots
#'
#' Plots the fitted mean or probability against one predictor, with its confidence
#' band, or with bars for a categorical predictor. `by` draws a curve for each value
#' of another predictor, which shows an interaction. A group's curve covers the range of
#' its own cases. A list of fits draws one for each model.
#'
#' @param fit A socreg fit, or a named list of them.
#' @param variable String or one-sided formula: the predictor on the horizontal axis. The default
#'   is the first, or given several `times`, time itself.
#' @param by String or one-sided formula: the predictor that makes the curves, with
#'   values chosen as in [adjusted_means()].
#' @param at Named list: the values of `variable` or `by`, or one value for any
#'   other predictor.
#' @param others String: average over the other predictors as `"observed"`, as
#'   [adjusted_means()] does, or hold them at their `"means"`.
#' @param type,counts,times What to predict, as in [predict()][predict.socreg_fit]. Each category
#'   of an outcome gets a curve.
#' @param level Number: the confidence level, or `NULL` for no bands.
#' @param ... Passed to [plot.default()], such as `main` or `ylim`.
#' @return The plotted data, invisibly: `series`, `x`, `estimate`, `conf.low` and
#'   `conf.high`.
#' @examples
#' pay <- fit_ols(salary ~ poly(years_since_phd, 2) * discipline, professors)
#' plot_effect(pay, "years_since_phd", by = "discipline")
#'
#' formula <- working ~ other_income + age
#' plot_effect(
#'   list(Linear = fit_lpm(formula, wives), Logit = fit_logit(formula, wives)), "other_income"
#' )
#' @export
plot_effect <- function(fit, variable = NULL, by = NULL, at = NULL,
                        others = c("observed", "means"), level = 0.95, type = "response",
                        counts = NULL, times = NULL, ...) {
  others <- check_choice(others, c("observed", "means"))
  if (!is.null(level)) check_level(level)
  fits <- if (is.list(fit) && !is.object(fit) && length(fit) > 0) fit else list(fit)
  fits <- lapply(fits, check_intact, "fit")
  foci <- list_foci(fits[[1]])
  is_over_time <- is.null(variable) && length(times) > 1
  if (!is_over_time) {
    variable <- check_foci(variable %||% names(foci)[1], foci, fits[[1]], "variable")[1]
  }
  titles <- if (length(fits) == 1) rlang::names2(fits) else model_titles(fits)
  curves <- do.call(rbind, Map(function(fit, title) {
    curves <- if (is_over_time) {
      time_curves(fit, by, at, others, level, type, counts, times)
    } else {
      effect_curves(fit, variable, by, at, others, level, type, counts, times)
    }
    curves$series <- sub("^, |, $", "", paste(title, curves$series, sep = ", "))
    curves
  }, unname(fits), titles))
  targets <- read_targets(fits[[1]], type, counts, times = times)
  held <- if (others == "means") {
    "Other predictors at their means"
  } else {
    sub("[.]$", "", others_note(others, NULL, base_scenario(fits[[1]], others), targets[[1]]))
  }
  is_alone <- length(setdiff(names(foci), c(variable, all.vars(by), if (is.character(by)) by))) == 0
  labels <- list(main = if (is_alone) "Fitted values" else held)
  focus <- if (is_over_time) list(name = "Time") else foci[[variable]]
  draw_curves(curves, focus, targets, c(labels, list(...)))
  invisible(curves)
}

#' One fit's predictions over time
#' @inheritParams plot_effect
#' @noRd
time_curves <- function(fit, by, at, others, level, type, counts, times) {
  means <- adjusted_means(fit, by, at, others, "none", level %||% 0.95, type, counts, times)
  position <- match("estimate", names(means)) - 1
  titles <- group_titles(as.data.frame(means)[seq_len(position - 1)])
  limit <- function(name) if (is.null(level)) NA_real_ else means[[name]]
  data.frame(
    series = if (position > 1) titles else "", x = times, estimate = means$estimate,
    conf.low = limit("conf.low"), conf.high = limit("conf.high")
  )
}

#' One fit's predictions along a predictor
#' @inheritParams plot_effect
#' @noRd
effect_curves <- function(fit, variable, by, at, others, level, type = "response", counts = NULL,
                          times = NULL) {
  classed <- fit
  fit <- check_effects(fit)
  foci <- list_foci(fit)
  variable <- check_foci(variable, foci, fit, "variable")
  by <- if (!is.null(by)) check_foci(by, foci, fit, "by")
  values <- lapply(read_at(at, foci, fit), unique)
  for (name in setdiff(by, names(values))) values[[name]] <- focus_groups(foci[[name]], fit)
  grid <- if (is.null(values[[variable]])) {
    axis_grid(fit, foci, variable, read_at(values, foci, fit), by, others)
  } else {
    read_at(values[unique(c(variable, names(values)))], foci, fit)
  }
  grouping <- setdiff(names(values)[lengths(values) > 1 | names(values) %in% by], variable)
  series <- lapply(
    grouping, function(name) paste(name, "=", value_labels(show_values(grid[[name]], foci[[name]])))
  )
  targets <- read_targets(fit, type, counts, times = times)
  if (others == "means") {
    frame <- set_values(base_scenario(fit, others, nrow(grid)), fit, foci, grid)
    lapply(foci[names(grid)], check_defined, scenario = frame)
    values <- do.call(rbind, lapply(targets, function(target) {
      found <- suppressWarnings(
        predict_rows(fit, frame, target, TRUE, TRUE), "socreg_not_estimable"
      )
      cbind(found$estimate, prediction_interval(fit, frame, found, target, level %||% 0.95))
    }))
  } else {
    means <- adjusted_means(
      classed, at = grid, level = level %||% 0.95, type = type, counts = counts, times = times
    )
    values <- cbind(means$estimate, means$conf.low %||% NA, means$conf.high %||% NA)
    values <- values[order(rep(seq_along(targets), nrow(grid))), , drop = FALSE]
  }
  if (is.null(level) || !can(fit, "inference")) values[, 2:3] <- NA
  if (!is.null(names(targets))) series <- c(list(rep(names(targets), each = nrow(grid))), series)
  x <- show_values(grid[[variable]], foci[[variable]])
  data.frame(
    series = if (length(series) > 0) do.call(paste, c(unname(series), sep = ", ")) else "",
    x = rep(x, length(targets)), estimate = values[, 1],
    conf.low = values[, 2], conf.high = values[, 3],
    row.names = NULL
  )
}

#' A grid with the values along the axis added, each group's within its own range
#' @inheritParams plot_effect
#' @param foci List from `list_foci()`.
#' @param settings Data frame from `read_at()`: a row for each curve.
#' @noRd
axis_grid <- function(fit, foci, variable, settings, by, others) {
  focus <- foci[[variable]]
  rows <- weighted_rows(fit$frame)
  # A number that is cut at its mean and SD makes no groups of cases.
  by <- Filter(function(name) {
    !is.null(foci[[name]]$levels) || length(unique(foci[[name]]$values[rows])) <= 6
  }, setdiff(by, variable))
  do.call(rbind, lapply(seq_len(nrow(settings)), function(k) {
    own <- rows
    for (name in by) {
      values <- show_values(foci[[name]]$values[own], foci[[name]])
      own <- own[values %in% show_values(settings[[name]][k], foci[[name]])]
    }
    x <- axis_values(focus, fit, if (length(own) > 0) own else rows, others)
    cbind(
      stats::setNames(data.frame(x), variable),
      settings[rep(k, length(x)), , drop = FALSE], row.names = NULL
    )
  }))
}

#' The values of a focus along an axis
#' @inheritParams is_separated_focus
#' @param rows Integer data rows whose range is covered.
#' @param others String. Averaging takes a pass for each value, so it gets fewer.
#' @noRd
axis_values <- function(focus, fit, rows, others) {
  if (!is.null(focus$levels) || isTRUE(focus$is_binary)) {
    return(focus_groups(focus, fit))
  }
  x <- as.numeric(focus$values)
  ends <- range(if (any(is.finite(x[rows]))) x[rows] else x, finite = TRUE)
  like_focus(unique(seq(ends[1], ends[2], length.out = if (others == "means") 101 else 31)), focus)
}

#' Draw curves with bands, or points with bars
#' @param curves Data frame from `effect_curves()`.
#' @param focus One of `list_foci()`: the horizontal axis.
#' @param targets List from `read_targets()`, for the labels.
#' @param dots List of graphical arguments.
#' @param also Numeric vector: more values that the vertical axis must cover.
#' @param underlay Function that draws what goes beneath the curves.
#' @noRd
draw_curves <- function(curves, focus, targets, dots, also = NULL, underlay = function() NULL) {
  names <- unique(curves$series)
  styles <- series_styles(length(names))
  if (length(names) == 1) styles$col <- series_colours[2]
  levels <- if (!is.null(focus$levels) || (isTRUE(focus$is_binary) && all(curves$x %in% 0:1))) {
    unique(as.character(curves$x))
  }
  x <- if (is.null(levels)) as.numeric(curves$x) else match(as.character(curves$x), levels)
  if (!is.null(levels)) {
    x <- x + (match(curves$series, names) - (length(names) + 1) / 2) * 0.3 / length(names)
  }
  phrase <- attr(targets, "phrase")
  is_probability <- targets[[1]]$scale == "logit" || startsWith(phrase, "P(")
  y <- c(curves$estimate, curves$conf.low, curves$conf.high)
  label <- attr(focus$values, "label", exact = TRUE)
  has_own_axis <- !is.null(levels) || is.object(curves$x)
  across <- if (is.null(levels)) x else c(0.6, length(levels) + 0.4)
  open_plot(across, c(y, also, if (is_probability) 0:1), list(
    xlab = if (rlang::is_string(label)) label else focus$name,
    ylab = sub("^the (.)", "\\U\\1", phrase, perl = TRUE),
    xaxt = if (has_own_axis) "n" else "s"
  ), dots[!duplicated(names(dots), fromLast = TRUE)])
  if (!is.null(levels)) graphics::axis(1, seq_along(levels), printable(levels))
  if (is.null(levels) && has_own_axis) graphics::Axis(curves$x, side = 1)
  if (is_probability) draw_guide(h = 0:1)
  underlay()
  for (k in seq_along(names)) {
    own <- which(curves$series == names[k])
    own <- own[order(x[own])]
    draw_series(x[own], curves[own, ], lapply(styles, `[`, k), is.null(levels), length(names) > 1)
  }
  if (length(names) > 1) {
    draw_legend(
      rep(x, 3), y, names, col = styles$col, lty = styles$lty, lwd = 2,
      pch = if (!is.null(levels)) styles$pch else NA
    )
  }
}

#' Draw one curve with its band, or one set of points with their bars
#' @param x Numeric vector, in order.
#' @param curve Data frame of the estimates and their limits.
#' @param style List: one `col`, `lty` and `pch`.
#' @param is_smooth,is_joined Logical: is it a curve? If not, do lines join the points?
#' @noRd
draw_series <- function(x, curve, style, is_smooth, is_joined) {
  if (is_smooth) {
    draw_band(x, curve$conf.low, curve$conf.high, style$col)
  } else {
    graphics::segments(x, curve$conf.low, x, curve$conf.high, col = style$col, lwd = 2)
    graphics::points(x, curve$estimate, col = style$col, pch = style$pch, cex = 1.5)
  }
  if (is_smooth || is_joined) {
    graphics::lines(x, curve$estimate, col = style$col, lty = style$lty, lwd = 1 + is_smooth)
  }
}
