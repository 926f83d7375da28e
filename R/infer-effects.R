#' Partial effects
#'
#' How the outcome's mean, or the event's probability, changes with each predictor.
#' A variable is followed through all its terms, so its square, its log and its
#' products with other variables all count. With `at`, this gives simple slopes, and
#' the gap between groups at chosen values.
#'
#' @param fit A socreg fit.
#' @param variables Character vector or one-sided formula: the predictors, by their
#'   names in the data. The default is all.
#' @param at Named list of values at which to set predictors, such as
#'   `list(age = c(30, 50))`. Every combination is used; a data frame gives its own
#'   rows. `"means"` is short for `others = "means"`.
#' @param change String, for numeric predictors: `"derivative"` for the slope of the
#'   curve; `"unit"` for the impact of one more unit; `"sd"` for that of one more
#'   standard deviation. A categorical predictor gives each level less the first. A 0/1
#'   column goes from 0 to 1, unless `"derivative"` or `"sd"` is asked for.
#' @param others String: `"observed"` averages the effect over the cases. `"means"`
#'   gives the effect for one case with the other predictors at their means.
#' @param type String: `"response"`, `"link"` for \eqn{x'b}, or another type of
#'   [prediction][limited-responses].
#' @param counts Numeric vector, for a count model's `type = "probability"`.
#' @param times Numeric vector, for a [duration's types][durations].
#' @param level Number: the confidence level.
#' @return A data frame of `term`, `contrast`, the values in `at`, `estimate`,
#'   `std.error`, `statistic`, `p.value`, `conf.low` and `conf.high`. Where several
#'   categories or counts are predicted, `category` says which. Under CR2, `df` has each
#'   effect's degrees of freedom.
#' @details Standard errors are by the delta method, from the variance that the fit
#'   was asked for; scobit's include the uncertainty of alpha. Averages use frequency
#'   and sampling weights, and not precision weights.
#'
#'   A number that enters only as categories, as in `factor(x)` or `cut(x, 3)`, is
#'   treated as categorical. A derivative ignores jumps, such as that of `x > 40`.
#'
#'   Where coefficients are aliased or infinite, an effect is given if every way of reaching
#'   the best fit leads to the same value, and is otherwise `NA`. A probability that has gone
#'   to 0 or 1 has no standard error.
#' @references DeMaris (2004), chapters 3 to 5 and 7.
#' @seealso [adjusted_means()], [turning_point()], [plot_effect()], and
#'   [coef.socreg_table()] for the effects' covariance.
#' @examples
#' curve <- fit_ols(salary ~ years_since_phd * sex + I(years_since_phd^2), professors)
#' partial_effects(curve, "years_since_phd", at = list(years_since_phd = c(5, 20, 40)))
#' partial_effects(curve, "sex", at = list(years_since_phd = c(5, 20)))
#'
#' work <- fit_logit(working ~ young_children + age + college, wives)
#' partial_effects(work)
#' partial_effects(work, at = "means", change = "sd")
#' @export
partial_effects <- function(fit, variables = NULL, at = NULL,
                            change = c("derivative", "unit", "sd"),
                            others = c("observed", "means"), type = "response",
                            level = 0.95, counts = NULL, times = NULL) {
  fit <- check_effects(fit)
  change <- if (length(change) != 3) check_choice(change, c("derivative", "unit", "sd"))
  targets <- read_targets(fit, type, counts, times = times)
  others <- if (identical(at, "means")) "means" else check_choice(others, c("observed", "means"))
  check_level(level)
  foci <- list_foci(fit)
  if (length(foci) == 0) abort("bad_formula", "The model has no predictors that can be varied.")
  names <- if (is.null(variables)) names(foci) else check_foci(variables, foci, fit, "variables")
  grid <- read_at(if (!identical(at, "means")) at, foci, fit)
  base <- base_scenario(fit, others)
  rows <- list()
  with_progress("Computing effects", for (name in names) {
    for (k in seq_len(nrow(grid))) {
      scenario <- set_values(base, fit, foci, grid[k, , drop = FALSE])
      for (j in seq_along(targets)) {
        effects <- focus_effects(fit, scenario, foci, name, change, targets[[j]])
        rows[[length(rows) + 1]] <- list(term = name, k = k, j = j, effects = effects)
      }
    }
  })
  sizes <- lengths(lapply(rows, `[[`, "effects"))
  each <- function(field) rep(unlist(lapply(rows, `[[`, field)), sizes)
  effects <- do.call(c, lapply(rows, `[[`, "effects"))
  estimates <- new_estimates(fit, effects)
  table <- estimates_table(estimates, level)
  labels <- data.frame(term = each("term"), contrast = names(effects))
  about <- target_column(targets, each("j"))
  labels[names(about)] <- about
  grid <- grid[each("k"), , drop = FALSE]
  names(grid) <- utils::tail(make.unique(c(names(labels), names(table), names(grid))), ncol(grid))
  new_table(
    cbind(labels, grid, table), "socreg_effects",
    paste("Partial effects on", attr(targets, "phrase")),
    c(
      others_note(others, foci, scenario, targets[[1]]), variance_note(fit, table),
      if (anyNA(table$estimate)) "NA marks an effect that the data cannot determine."
    ),
    titles = c(estimate = "Effect", category = "Of", inference_titles(fit, level)),
    estimates = estimates
  )
}

#' Does a focus enter a term whose coefficient separation leaves undetermined?
#' @param fit A fit.
#' @param focus One of `list_foci()`.
#' @noRd
is_separated_focus <- function(fit, focus) {
  uses <- unlist(lapply(fit$spec$indexes, function(index) {
    index$design$term_of %in% terms_using(index$design, focus$positions)
  }))
  any(uses[fit$solution$separation$undetermined])
}

#' The effects of one focus in one scenario
#' @inheritParams set_values
#' @param name String: the focus.
#' @param change String, or `NULL` for the default.
#' @param target A target.
#' @return List of `average_prediction()` differences, named by their contrasts.
#' @noRd
focus_effects <- function(fit, scenario, foci, name, change, target) {
  focus <- foci[[name]]
  # Both sides of a difference cover the same rows.
  scenario <- known_rows(scenario, target)
  average <- function(value) {
    moved <- set_values(scenario, fit, foci, stats::setNames(list(value), name))
    check_defined(moved, focus)
    average_prediction(fit, moved, target)
  }
  levels <- focus$levels %||% if (isTRUE(focus$is_binary) && (change %||% "unit") == "unit") c(0, 1)
  if (!is.null(levels)) {
    means <- lapply(levels, average)
    shown <- focus$shown %||% levels
    return(stats::setNames(lapply(means[-1], `-`, means[[1]]), paste(shown[-1], "-", shown[1])))
  }
  if ((change %||% "derivative") == "derivative") {
    return(list(derivative = average_derivative(fit, scenario, focus, target)))
  }
  step <- if (change == "sd") focus_spread(fit, focus)[["sd"]] else 1
  label <- if (change == "sd") paste0("+1 SD (", format_figure(step), ")") else "+1"
  gain <- average(scenario$inputs[[name]] + step) - average_prediction(fit, scenario, target)
  stats::setNames(list(gain), label)
}

#' A numeric focus's mean, SD and range over the cases
#' @inheritParams is_separated_focus
#' @noRd
focus_spread <- function(fit, focus) {
  frame <- base_scenario(fit, "observed")
  x <- as.numeric(focus$values)
  if (anyNA(x) || length(frame$gappy) > 0) {
    frame$rows <- used_rows(frame)[is.finite(take_rows(x, frame$rows))]
  }
  found <- tally(frame, x)
  mean <- found$total / found$weight
  squares <- tally(frame, (x - mean)^2)$total / found$weight
  c(
    mean = mean, sd = sqrt(squares / (1 - 1 / frame$n)), lowest = found$lowest,
    highest = found$highest
  )
}

#' Refuse values at which one of a focus's variables has no value
#' @param scenario A frame.
#' @param focus One of `list_foci()`.
#' @noRd
check_defined <- function(scenario, focus) {
  for (k in focus$positions) {
    x <- take_rows(scenario$variables[[k]], scenario$rows)
    is_excused <- k %in% limit_arguments(scenario) |
      if (k %in% scenario$gappy) take_rows(scenario$was_gappy, scenario$rows) else FALSE
    if (any(gaps_in(x) & !is_excused)) {
      abort(
        "invalid_statistic",
        "{.code {names(scenario$variables)[k]}} is not defined at, or just beside, some
         of the values of {.var {focus$name}}.",
        i = "Choose other values with {.arg at}, or use {.code change = \"unit\"}."
      )
    }
  }
}

#' The average derivative of the prediction, by central differences
#' @inheritParams focus_effects
#' @param focus One of `list_foci()`.
#' @noRd
average_derivative <- function(fit, scenario, focus, target) {
  x <- scenario$inputs[[focus$name]]
  spread <- focus_spread(fit, focus)
  size <- if (isTRUE(spread[["sd"]] > 0)) spread[["sd"]] else 1
  smooth <- focus$positions[!vapply(scenario$variables[focus$positions], is_category, NA)]
  computed <- smooth[vapply(fit$frame$recipes[smooth], is.call, NA)]
  # A linear model of the plain variable has no curvature to keep the step small.
  is_straight <- length(computed) == 0 && target$is_linear
  step <- size * if (is_straight) 1 else 2e-5
  nudge <- function(step) {
    lapply(c(1, -1), function(sign) {
      scenario$inputs[[focus$name]] <- x + sign * step
      suppressWarnings(recompute_variables(scenario, fit, scenario$inputs, smooth))
    })
  }
  sides <- nudge(if (length(computed) > 0) fine_steps(step, nudge, computed, !is.na(x)) else step)
  width <- as.numeric(sides[[1]]$inputs[[focus$name]]) - as.numeric(sides[[2]]$inputs[[focus$name]])
  for (k in computed) sides <- without_jumps(sides, scenario, k, fit)
  lapply(sides, check_defined, focus)
  # Measured per SD, so that a drift is judged alike in any units.
  scale <- replace(size / width, is.na(width), 0)
  states <- if (!target$is_linear) derivative_states(fit, scenario, sides, scale)
  slope <- average_prediction(fit, sides[[1]], target, scale, states) -
    average_prediction(fit, sides[[2]], target, scale, states)
  # An infinite slope leaves a step, which no case is on.
  is_flat <- all(is.na(slope[1 + seq_len(nrow(fit$solution$bread))]))
  if (!is.null(states) && is_flat && is_separated_focus(fit, focus)) slope[] <- NA
  is_drift <- seq_along(slope) > 1 + nrow(fit$solution$bread) & is.null(target$average)
  slope / ifelse(is_drift, 1, size)
}

#' The states of a scenario's margins, left open where a nudge would move a finite one
#' @inheritParams without_jumps
#' @param scale Numeric vector over the data rows: 1 over the nudge's width in SDs.
#' @noRd
derivative_states <- function(fit, scenario, sides, scale) {
  open <- open_directions(fit)
  if (is.null(open)) {
    return(NULL)
  }
  model <- function(frame) engine_model(fit, frame, frame$rows)
  states <- margin_states(fit, model(scenario))
  moves <- lapply(
    sides, function(side) mixed_moves(fit, model(side), open, model_of(fit)$margins(fit)$weights)
  )
  drift <- (moves[[1]] - moves[[2]]) * take_rows(scale, scenario$rows)
  replace(states, states %in% 0 & abs(drift) > 10 * open$tolerance, NA)
}

#' Each row's step, shortened wherever a variable bends within it, as a log does near 0
#' @param step Number.
#' @param nudge Function of the steps that gives the scenarios above and below.
#' @param positions Integer positions of the computed variables.
#' @param is_open Logical vector: the rows that have a value to nudge.
#' @noRd
fine_steps <- function(step, nudge, positions, is_open) {
  slopes <- function(step) {
    sides <- lapply(nudge(step), function(side) {
      do.call(cbind, lapply(side$variables[positions], unclass))
    })
    list(slope = (sides[[1]] - sides[[2]]) / step, rounding = 1e-14 * abs(sides[[1]]) / step)
  }
  coarse <- slopes(step)$slope
  typical <- rep(colMeans(abs(coarse), na.rm = TRUE), each = nrow(coarse))
  for (round in 1:10) {
    fine <- slopes(step / ifelse(is_open, 16, 1))
    gap <- abs(fine$slope - coarse)
    # Across a jump the slope only grows as the step shrinks.
    is_bent <- gap > 1e-7 * abs(fine$slope) + fine$rounding + 1e-9 * typical &
      gap < 14 * abs(coarse)
    is_open <- is_open & rowSums(is_bent | !is.finite(coarse), na.rm = TRUE) > 0
    if (!any(is_open)) break
    step <- step / ifelse(is_open, 16, 1)
    coarse <- fine$slope
  }
  step
}

#' Two nudged scenarios, with any side that crosses a jump mirrored from the other
#' @param sides List of the scenarios nudged up and down.
#' @param scenario The one between them.
#' @param position Integer: a variable's position.
#' @param fit A fit.
#' @noRd
without_jumps <- function(sides, scenario, position, fit) {
  middle <- unclass(scenario$variables[[position]])
  up <- unclass(sides[[1]]$variables[[position]]) - middle
  down <- unclass(sides[[2]]$variables[[position]]) - middle
  span <- diff(digest(fit$frame$variables[position])[1:2])
  jumps <- which(abs(up + down) > 1e-4 * span & abs(up + down) > 0.5 * pmax(abs(up), abs(down)))
  if (length(jumps) > 0) {
    gentle <- ifelse(abs(up[jumps]) < abs(down[jumps]), up[jumps], -down[jumps])
    for (side in 1:2) {
      sides[[side]]$variables[[position]][jumps] <- middle[jumps] + c(1, -1)[side] * gentle
      sides[[side]]$offset <- sum_offsets(sides[[side]], attr(fit$spec$terms, "offset"))
    }
  }
  sides
}
