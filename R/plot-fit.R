#' Plots of a fit
#'
#' Draws a fit with its data, or one of its diagnostic plots.
#'
#' | `which` | Shows | For |
#' |---|---|---|
#' | `"fit"` | the data, the fitted curve with its band, and the residuals | one predictor |
#' | `"residuals"` | residuals against fitted values, with their trend | any fit |
#' | `"quantile"` | studentized residuals against normal quantiles | least squares |
#' | `"partial"` | the outcome and a predictor, less what the others explain | linear fits |
#' | `"influence"` | studentized residuals against leverage, sized by Cook's distance | any fit |
#' | `"binned"` | mean residuals in bins of fitted probability, within 2 SEs | binary outcomes |
#' | `"calibration"` | observed against fitted probabilities, in groups | binary outcomes |
#' | `"roc"` | the ROC curve | binary outcomes |
#' | `"counts"` | the observed and predicted share of each count | count models |
#'
#' @param x A socreg fit.
#' @param which String, or numbers from 1 to 6 for the plots of [plot.lm()].
#'   The default is `"fit"` with one predictor, and otherwise
#'   `"residuals"`, or `"binned"` for a binary model. For counts it is `"counts"`, and for
#'   categories `"fit"`, which draws their probabilities along the first predictor.
#' @param terms Character vector, for `"partial"`: the coefficients. The default is
#'   the first nine slopes.
#' @param labels Integer: how many of the most extreme cases to name.
#' @param groups Integer: the number of bins for `"binned"` and `"calibration"`.
#' @param level Number: the confidence level of bands and bars.
#' @param ... Passed to [plot.default()], such as `main` or `ylim`.
#' @return The plotted data, invisibly.
#' @details Over 5,000 cases are drawn as a grid, darker where they are denser.
#'   Residual segments are drawn for up to 100 cases, and a trend for 20 or more.
#' @seealso [plot_effect()] for effects and interactions, and [plot_links()].
#' @references DeMaris (2004), chapters 2, 6 and 7.
#'
#' Gelman, A. and Hill, J. (2007). *Data Analysis Using Regression and
#' Multilevel/Hierarchical Models*. Cambridge. The source of binned residuals.
#' @examples
#' plot(fit_ols(happiness ~ years, marriages))
#'
#' pay <- fit_ols(salary ~ years_since_phd + years_of_service, professors)
#' plot(pay, "influence")
#' plot(pay, "partial")
#'
#' plot(fit_logit(working ~ ., wives), "calibration")
#' @export
plot.socreg_fit <- function(x, which = NULL, terms = NULL, labels = 3, groups = NULL,
                            level = 0.95, ...) {
  fit <- check_intact(x)
  check_number(labels, 0, 100, whole = TRUE)
  if (is.numeric(which)) {
    refuse_arguments(c("terms", "groups"), terms = terms, groups = groups)
    arguments <- list(id.n = labels, sub.caption = expression_name(stats::formula(fit)))
    twin <- base_twin(fit, "A numbered plot", "cases")
    arguments <- utils::modifyList(arguments, list(...))
    return(invisible(do.call(plot, c(list(quote(twin), which), arguments))))
  }
  check_level(level)
  if (!is.null(groups)) check_number(groups, 2, 1000, whole = TRUE)
  dots <- list(...)
  which <- check_choice(
    which %||% default_plot(fit),
    c(
      "fit", "residuals", "quantile", "partial", "influence", "binned", "calibration", "roc",
      "counts"
    ),
    "which"
  )
  invisible(switch(which,
    fit = if (!can(fit, "categories")) {
      plot_scatter(fit, level, dots)
    } else {
      plot_effect(fit, level = level, ...)
    },
    counts = plot_counts(fit, ...),
    residuals = plot_residuals(fit, labels, dots),
    quantile = plot_quantiles(fit, labels, dots),
    partial = plot_partial(fit, terms, labels, dots),
    influence = plot_influence(fit, labels, dots),
    binned = plot_binned(need(fit, "binary", "A binned residual plot"), groups, dots),
    calibration = plot_calibration(
      need(fit, "binary", "A calibration plot"), groups %||% 10, level, dots
    ),
    roc = plot(discrimination(fit, level), ...)
  ))
}

#' The plot that suits a fit best
#' @param fit A fit.
#' @noRd
default_plot <- function(fit) {
  if (can(fit, "counts")) {
    "counts"
  } else if (length(list_foci(fit)) == 1 || can(fit, "categories")) {
    "fit"
  } else if (can(fit, "binary_link")) {
    "binned"
  } else {
    "residuals"
  }
}

#' The data and the fitted curve of a model with one predictor
#' @param fit A fit.
#' @param level Number.
#' @param dots List of the user's graphical arguments.
#' @noRd
plot_scatter <- function(fit, level, dots) {
  foci <- list_foci(fit)
  if (length(foci) != 1) {
    abort(
      "invalid_statistic",
      "The scatter plot needs one predictor, and this model has {length(foci)}.",
      i = "Use {.fn plot_effect}, or {.code plot(fit, \"partial\")}."
    )
  }
  frame <- fit$frame
  frame$rows <- weighted_rows(frame)
  frame$rows <- frame$rows[!is.na(row_response(frame))]
  focus <- foci[[1]]
  curve <- effect_curves(fit, focus$name, NULL, NULL, "means", level)
  x <- take_rows(focus$values, frame$rows)
  cases <- list2DF(list(
    row = row_labels(frame), x = x, y = row_response(frame),
    fitted = predict_rows(unclass(fit), frame, read_targets(fit)[[1]])$estimate
  ))
  if (isTRUE(focus$is_binary)) focus$levels <- c("0", "1")
  place <- if (is.null(focus$levels)) as.numeric(x) else match(as.character(x), focus$levels)
  if (!is.null(focus$levels)) place <- place + (seq_along(place) * 0.618034) %% 1 * 0.3 - 0.15
  dots <- c(list(main = paste0("Fitted values with their ", 100 * level, "% interval")), dots)
  draw_curves(curve, focus, read_targets(fit), dots, cases$y, function() {
    if (nrow(cases) <= 100 && can(fit, "squares") && is.null(focus$levels)) {
      graphics::segments(place, cases$y, place, cases$fitted, col = series_colours[3], lty = 2)
    }
    draw_points(
      place, cases$y, if (nrow(cases) <= 30) 1.2 else if (is.null(focus$levels)) 0.8 else 0.5
    )
  })
  structure(cases, curve = curve)
}

#' Residuals against fitted values
#' @inheritParams plot_scatter
#' @param labels Integer.
#' @noRd
plot_residuals <- function(fit, labels, dots) {
  frame <- fit$frame
  if (can(fit, "categories")) {
    abort(
      "invalid_statistic", "Categories have no single residual to plot.",
      i = "Use {.fn plot_effect}."
    )
  }
  is_shown <- (row_weights(frame) %||% 1) > 0 & !is.na(row_response(frame)) &
    is.finite(fit$fitted.values)
  fitted <- unname(fit$fitted.values)[is_shown]
  is_weighted <- weighs_as(frame, "precision")
  residual <- row_residuals(fit, "response") * sqrt(row_precisions(frame))
  cases <- list2DF(list(
    row = row_labels(frame, used_rows(frame)[is_shown]), fitted = fitted,
    residual = residual[is_shown]
  ))
  open_plot(fitted, cases$residual, list(
    xlab = if (can(fit, "durations")) "Fitted value" else paste("Fitted", response_phrase(fit)),
    ylab = if (is_weighted) "Weighted residual" else "Residual",
    main = "Residuals against fitted values"
  ), dots)
  draw_points(fitted, cases$residual)
  draw_guide(h = 0)
  if (length(fitted) >= 20) {
    graphics::lines(trend(fitted, cases$residual), col = series_colours[2], lwd = 2)
  }
  cases$labelled <- label_extremes(fitted, cases$residual, abs(cases$residual), cases$row, labels)
  cases
}

#' A smooth line through points, from evenly spaced ones if they are many
#' @param x,y Numeric vectors.
#' @noRd
trend <- function(x, y) {
  some <- unique(round(seq(1, length(x), length.out = min(length(x), 20000))))
  stats::lowess(x[some], y[some], iter = 0)
}

#' Studentized residuals against normal quantiles
#' @inheritParams plot_residuals
#' @noRd
plot_quantiles <- function(fit, labels, dots) {
  parts <- influence_parts(need(fit, "squares", "A normal quantile plot"))
  residual <- case_measures(parts)$studentized
  sorted <- order(residual, na.last = NA, method = "radix")
  counts <- frame_counts(fit$frame)[parts$rows][sorted]
  shares <- if (is.null(counts)) {
    stats::ppoints(length(sorted))
  } else {
    (cumsum(counts) - counts / 2) / sum(counts)
  }
  cases <- list2DF(list(
    row = row_labels(fit$frame, parts$rows[sorted]), quantile = stats::qnorm(shares),
    studentized = residual[sorted]
  ))
  open_plot(cases$quantile, cases$studentized, list(
    xlab = "Normal quantile", ylab = "Studentized residual", main = "Normal quantile plot"
  ), dots)
  graphics::abline(0, 1, col = series_colours[2], lwd = 2)
  # The middle is a solid line of points, so only the tails need them all.
  ends <- seq_len(min(nrow(cases), 500))
  shown <- unique(c(ends, nrow(cases) + 1 - ends, round(seq(1, nrow(cases), length.out = 3000))))
  draw_points(cases$quantile[shown], cases$studentized[shown])
  cases$labelled <- label_extremes(
    cases$quantile, cases$studentized, abs(cases$studentized), cases$row, labels
  )
  cases
}

#' Studentized residuals against leverage
#' @inheritParams plot_residuals
#' @noRd
plot_influence <- function(fit, labels, dots) {
  parts <- influence_parts(fit)
  measures <- case_measures(parts)[c("leverage", "studentized", "cooks_d")]
  cases <- list2DF(c(list(row = row_labels(fit$frame, parts$rows)), measures))
  open_plot(c(0, cases$leverage), c(-2.2, 2.2, cases$studentized), list(
    xlab = "Leverage", ylab = "Studentized residual",
    main = paste0("Influence", if (nrow(cases) <= most_points) ": area shows Cook's distance")
  ), dots)
  size <- sqrt(cases$cooks_d / max(0, cases$cooks_d, na.rm = TRUE))
  draw_points(cases$leverage, cases$studentized, pmax(0.35, 3 * size))
  draw_guide(h = c(-2, 0, 2), v = 2 * parts$rank / parts$n)
  cases$labelled <- label_extremes(
    cases$leverage, cases$studentized, cases$cooks_d, cases$row, labels
  )
  cases
}

#' Partial regression plots
#' @inheritParams plot_residuals
#' @param terms Character vector, or `NULL`.
#' @noRd
plot_partial <- function(fit, terms, labels, dots) {
  fit <- need(fit, "ordinary", "A partial regression plot")
  names <- names(fit$coefficients)
  slopes <- setdiff(estimated_columns(fit), which(fit_design(fit)$intercept))
  columns <- if (is.null(terms)) utils::head(slopes, 9) else check_coefficients(terms, names)
  if (length(columns) == 0 || anyNA(fit$coefficients[columns])) {
    abort("bad_argument", "A partial regression plot needs a coefficient that is not aliased.")
  }
  model <- engine_model(fit, rows = weighted_rows(fit$frame))
  unscaled <- engine_model_covariance(model, fit$solution$bread)
  residuals <- row_values(model, fit$solution$finite, "slope", "observed")
  rows <- row_labels(fit$frame, model$rows)
  panels <- in_panels(length(columns), lapply(columns, function(j) {
    # A column of the inverse cross-products gives what the others leave of this one.
    x <- times_columns(model, unscaled[, j] / unscaled[j, j])[, 1]
    y <- residuals + fit$coefficients[[j]] * x
    open_plot(x, y, list(
      xlab = paste(names[j], "| others"), ylab = paste(names(fit$frame$variables)[1], "| others"),
      main = paste("Slope =", format_figure(fit$coefficients[[j]]))
    ), dots)
    draw_points(x, y)
    graphics::abline(0, fit$coefficients[[j]], col = series_colours[2], lwd = 2)
    list(x = x, y = y, labelled = label_extremes(x, y, abs(x * residuals), rows, labels))
  }))
  list2DF(c(
    list(term = rep(names[columns], each = length(rows)), row = rep(rows, length(columns))),
    do.call(Map, c(list(c), panels))
  ))
}
