#' Adjusted means and probabilities
#'
#' What each group's mean, or probability of the event, would be if the groups were
#' alike on the other predictors. In an analysis of covariance these are the means
#' at the covariates' averages. Every pair of groups is compared too.
#'
#' @inheritParams partial_effects
#' @param by Character vector or one-sided formula: the predictors whose values
#'   make the groups. A number takes its values from `at`, or else its own values if
#'   it has up to six, or else its mean and one SD either side.
#' @param others String: `"observed"` gives everyone each group in turn and averages
#'   their predictions, as Stata's `margins` does. `"means"` predicts one case with
#'   the other predictors at their means.
#' @param adjust String: how to adjust the comparisons' p-values for their number.
#'   `"holm"`, `"bonferroni"` or `"none"`. Either adjustment gives Bonferroni intervals.
#' @param x The result of `adjusted_means()`.
#' @param ... Not used.
#' @return A data frame of the groups and the values in `at`, with `estimate`,
#'   `std.error`, `conf.low` and `conf.high`. `pairs()` gives the comparisons, which
#'   are also its attribute `comparisons`. They are made, and adjusted, within each
#'   combination of `at` and each `category` of the outcome. Over 50 groups are not compared.
#' @details An interval for a probability is built on the link scale, or for scobit on
#'   the log odds, so it stays between 0 and 1. Other factors count by their shares
#'   of the cases, which is emmeans's `weights = "proportional"`.
#' @references DeMaris (2004), chapters 4 and 7.
#'
#' Holm, S. (1979). A simple sequentially rejective multiple test procedure.
#' *Scandinavian Journal of Statistics*, 6, 65-70.
#' @examples
#' means <- adjusted_means(fit_ols(salary ~ rank + years_since_phd, professors), ~rank)
#' means
#' pairs(means)
#'
#' work <- fit_logit(working ~ young_children + age + college, wives)
#' adjusted_means(work, ~college, at = list(young_children = 0:1))
#' @export
adjusted_means <- function(fit, by = NULL, at = NULL, others = c("observed", "means"),
                           adjust = c("holm", "bonferroni", "none"), level = 0.95,
                           type = "response", counts = NULL, times = NULL) {
  fit <- check_effects(fit)
  others <- if (identical(at, "means")) "means" else check_choice(others, c("observed", "means"))
  adjust <- check_choice(adjust, c("holm", "bonferroni", "none"))
  check_level(level)
  targets <- read_targets(fit, type, counts, times = times)
  foci <- list_foci(fit, predictor_positions(fit))
  by <- if (!is.null(by)) check_foci(by, foci, fit, "by")
  given <- read_at(if (!identical(at, "means")) at, foci, fit)
  defaults <- read_at(lapply(foci[setdiff(by, names(given))], focus_groups, fit), foci, fit)
  grid <- cbind(
    defaults[rep(seq_len(nrow(defaults)), nrow(given)), , drop = FALSE],
    given[rep(seq_len(nrow(given)), each = nrow(defaults)), , drop = FALSE]
  )
  if (nrow(grid) > most_columns) {
    abort(
      "bad_argument",
      "That is {format_count(nrow(grid))} means, and the limit is {format_count(most_columns)}."
    )
  }
  base <- base_scenario(fit, others)
  first <- set_values(base, fit, foci, grid[1, , drop = FALSE])
  means <- with_progress("Computing means", lapply(seq_len(nrow(grid)), function(k) {
    scenario <- set_values(base, fit, foci, grid[k, , drop = FALSE])
    lapply(foci[names(grid)], check_defined, scenario = scenario)
    lapply(unname(targets), average_prediction, fit = fit, scenario = scenario)
  }))
  means <- do.call(c, means)
  grid[] <- Map(show_values, grid, foci[names(grid)])
  if (!is.null(names(targets))) {
    grid <- grid[rep(seq_len(nrow(grid)), each = length(targets)), , drop = FALSE]
    about <- target_column(targets, seq_along(targets))
    grid[[utils::tail(make.unique(c(names(grid), names(about))), 1)]] <- about[[1]]
  }
  estimates <- new_estimates(fit, means)
  table <- estimates_table(estimates, level)
  table <- table[setdiff(names(table), c("statistic", "p.value"))]
  if (can(fit, "inference")) {
    df <- table$df %||% fit$variance$df
    limits <- target_interval(fit, targets[[1]], table$estimate, table$std.error, level, df)
    table[c("conf.low", "conf.high")] <- list(limits[, 1], limits[, 2])
  }
  shown <- grid
  names(shown) <- utils::tail(make.unique(c(names(table), names(grid))), ncol(grid))
  predictors <- Filter(function(focus) any(focus$positions %in% focus_positions(fit)), foci)
  is_binary <- can(fit, "binary") || targets[[1]]$scale == "logit"
  new_table(
    cbind(shown, table), "socreg_means",
    paste(if (is_binary) "Adjusted probabilities:" else "Adjusted means:", attr(targets, "phrase")),
    c(
      others_note(others, predictors, first, targets[[1]]), variance_note(fit, table),
      fit$notices$separation[1]
    ),
    titles = c(estimate = if (is_binary) "Probability" else "Mean", inference_titles(fit, level)),
    comparisons = compare_means(fit, means, grid, by, adjust, level), estimates = estimates
  )
}

#' The values of a focus that make groups by default
#' @inheritParams is_separated_focus
#' @noRd
focus_groups <- function(focus, fit) {
  if (!is.null(focus$levels)) {
    return(factor(focus$levels, focus$levels))
  }
  x <- take_rows(
    focus$values, if (!is.null(fit$frame$weights)) weighted_rows(fit$frame) else fit$frame$rows
  )
  coded <- engine_code_values(x, 6L)
  if (!is.null(coded$codes)) {
    return(sort(x[coded$firsts]))
  }
  spread <- focus_spread(fit, focus)
  like_focus(spread[["mean"]] + spread[["sd"]] * -1:1, focus)
}

#' A focus's values with their labels in place of their codes
#' @param values Vector.
#' @param focus One of `list_foci()`.
#' @noRd
show_values <- function(values, focus) {
  position <- match(as.character(values), focus$levels)
  if (identical(focus$shown, focus$levels) || anyNA(position)) {
    return(values)
  }
  factor(focus$shown[position], focus$shown)
}

#' Numbers as values of a numeric focus, which may be a date or duration
#' @param x Numeric vector.
#' @param focus One of `list_foci()`.
#' @noRd
like_focus <- function(x, focus) {
  kept <- intersect(c("class", "tzone", "units"), names(attributes(focus$values)))
  `attributes<-`(x, attributes(focus$values)[kept])
}

#' Every pair of groups, within each combination of the other set values
#' @param fit A fit.
#' @param means List of `average_prediction()`s.
#' @param grid Data frame with a row for each.
#' @param by Character vector: its columns that make the groups.
#' @param adjust String.
#' @param level Number.
#' @noRd
compare_means <- function(fit, means, grid, by, adjust, level) {
  within <- setdiff(names(grid), by)
  families <- split(seq_along(means), group_codes(c(list(integer(length(means))), grid[within])))
  families <- families[lengths(families) %in% 2:50]
  if (length(by) == 0 || length(families) == 0) {
    return(NULL)
  }
  labels <- do.call(paste, c(unname(lapply(grid[by], value_labels)), sep = ", "))
  pairs <- do.call(cbind, lapply(families, utils::combn, 2))
  counts <- choose(lengths(families), 2)
  estimates <- new_estimates(fit, Map(`-`, means[pairs[2, ]], means[pairs[1, ]]))
  shared_by <- if (adjust == "none") 1 else rep(counts, counts)
  table <- estimates_table(estimates, 1 - (1 - level) / shared_by)
  if (!is.null(table$p.value)) {
    table$p.value <- stats::ave(
      table$p.value, rep(seq_along(counts), counts), FUN = function(p) stats::p.adjust(p, adjust)
    )
  }
  new_table(
    cbind(
      contrast = paste(labels[pairs[2, ]], "-", labels[pairs[1, ]]),
      grid[pairs[1, ], within, drop = FALSE], table, row.names = NULL
    ),
    "socreg_comparisons", "Pairwise comparisons",
    if (adjust != "none" && max(lengths(families)) > 2) {
      switch(adjust,
        holm = "P-values are adjusted by Holm's method, and intervals by Bonferroni's.",
        "P-values and intervals are adjusted by Bonferroni's method."
      )
    },
    titles = c(contrast = "", estimate = "Difference", inference_titles(fit, level)),
    estimates = estimates
  )
}

#' @rdname adjusted_means
#' @export
pairs.socreg_means <- function(x, ...) {
  check_dots(pairs.socreg_means, ...)
  attr(x, "comparisons") %||% abort(
    "invalid_statistic", "There are no comparisons: {.arg by} must give from 2 to 50 groups."
  )
}

#' @export
print.socreg_means <- function(x, ...) {
  NextMethod()
  if (!is.null(attr(x, "comparisons"))) {
    cat("\n")
    print(attr(x, "comparisons"))
  }
  invisible(x)
}
