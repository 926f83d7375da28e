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
#'   standard deviation. A categorical predictor gives each level less the first.
#' @param others String: `"observed"` averages the effect over the cases. `"means"`
#'   gives the effect for one case with the other predictors at their means.
#' @param type String: `"response"`, or `"link"` for the effect on \eqn{x'b}.
#' @param level Number: the confidence level.
#' @return A data frame of `term`, `contrast`, the values in `at`, `estimate`,
#'   `std.error`, `statistic`, `p.value`, `conf.low` and `conf.high`.
#' @details Standard errors are by the delta method, from the variance that the fit
#'   was asked for; scobit's include the uncertainty of alpha. Averages use frequency
#'   and sampling weights, and not precision weights.
#'
#'   A number that enters only as categories, as in `factor(x)` or `cut(x, 3)`, is
#'   treated as categorical. A plain 0/1 column is a number. A derivative ignores
#'   jumps, such as that of `x > 40`. An effect that the data cannot determine, as
#'   under separation, is `NA`, or an error if it was asked for by name.
#' @references DeMaris (2004), chapters 3 to 5 and 7.
#' @seealso [adjusted_means()], [turning_point()], [plot_effect()]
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
                            others = c("observed", "means"), type = c("response", "link"),
                            level = 0.95) {
  fit <- check_effects(fit)
  change <- check_choice(change, c("derivative", "unit", "sd"))
  type <- check_choice(type, c("response", "link"))
  others <- if (identical(at, "means")) "means" else check_choice(others, c("observed", "means"))
  check_level(level)
  foci <- list_foci(fit)
  if (length(foci) == 0) abort("bad_formula", "The model has no predictors that can be varied.")
  names <- if (is.null(variables)) names(foci) else check_foci(variables, foci, fit, "variables")
  grid <- read_at(if (!identical(at, "means")) at, foci, fit)
  base <- base_scenario(fit, others)
  rows <- list()
  with_progress("Computing effects", for (name in names) {
    check_not_separated(fit, foci[[name]], is_asked = !is.null(variables))
    for (k in seq_len(nrow(grid))) {
      scenario <- set_values(base, fit, foci, grid[k, , drop = FALSE])
      effects <- focus_effects(fit, scenario, foci, name, change, type)
      rows[[length(rows) + 1]] <- list(term = name, k = k, effects = effects)
    }
  })
  counts <- lengths(lapply(rows, `[[`, "effects"))
  each <- function(field) rep(unlist(lapply(rows, `[[`, field)), counts)
  effects <- do.call(c, lapply(rows, `[[`, "effects"))
  table <- delta_table(fit, effects, level)
  labels <- data.frame(term = each("term"), contrast = names(effects))
  grid <- grid[each("k"), , drop = FALSE]
  names(grid) <- utils::tail(make.unique(c(names(labels), names(table), names(grid))), ncol(grid))
  new_table(
    cbind(labels, grid, table), "socreg_effects",
    paste("Partial effects on", response_phrase(fit, type)),
    c(
      others_note(others), variance_note(fit),
      if (anyNA(table$estimate)) "NA marks an effect that the data cannot determine."
    ),
    titles = c(estimate = "Effect", inference_titles(fit, level))
  )
}

#' What a prediction is a prediction of
#' @param fit A fit.
#' @param type String: "response" or "link".
#' @noRd
response_phrase <- function(fit, type = "response") {
  if (type == "link") {
    "x'b"
  } else if (is.null(fit$frame$event)) {
    outcome_phrase(fit)
  } else {
    paste0("P(", sub(" is TRUE$", "", fit$frame$event), ")")
  }
}

#' Does a focus enter a term whose coefficient separation leaves undetermined?
#' @param fit A fit.
#' @param focus One of `list_foci()`.
#' @noRd
is_separated_focus <- function(fit, focus) {
  design <- fit_design(fit)
  any(design$term_of[fit$separation$undetermined] %in% terms_using(design, focus$positions))
}

#' Refuse an effect that was asked for by name, and that separation spoils
#' @inheritParams is_separated_focus
#' @param is_asked Logical.
#' @noRd
check_not_separated <- function(fit, focus, is_asked) {
  if (is_asked && is_separated_focus(fit, focus)) {
    abort(
      "invalid_statistic", "The effect of {.var {focus$name}} cannot be estimated.",
      x = "{fit$notices$separation[1]}", i = "{fit$notices$separation[2]}"
    )
  }
}

#' The effects of one focus in one scenario
#' @inheritParams set_values
#' @param name String: the focus.
#' @param change,type Strings.
#' @return List of `average_prediction()` differences, named by their contrasts.
#' @noRd
focus_effects <- function(fit, scenario, foci, name, change, type) {
  focus <- foci[[name]]
  average <- function(value) {
    moved <- set_values(scenario, fit, foci, stats::setNames(list(value), name))
    check_defined(moved, focus)
    average_prediction(fit, moved, type)
  }
  x <- scenario$inputs[[name]]
  effects <- if (!is.null(focus$levels)) {
    means <- lapply(focus$levels, average)
    stats::setNames(
      lapply(means[-1], `-`, means[[1]]), paste(focus$levels[-1], "-", focus$levels[1])
    )
  } else if (change == "derivative") {
    list(derivative = average_derivative(fit, scenario, focus, type))
  } else {
    step <- if (change == "sd") focus_spread(fit, focus)[["sd"]] else 1
    label <- if (change == "sd") paste0("+1 SD (", format_figure(step), ")") else "+1"
    stats::setNames(list(average(x + step) - average_prediction(fit, scenario, type)), label)
  }
  if (is_separated_focus(fit, focus)) lapply(effects, `*`, NA) else effects
}

#' A numeric focus's mean, SD and range over the cases
#' @inheritParams is_separated_focus
#' @noRd
focus_spread <- function(fit, focus) {
  frame <- base_scenario(fit, "observed")
  x <- as.numeric(focus$values)
  if (anyNA(take_rows(x, frame$rows))) {
    frame$rows <- used_rows(frame)[!is.na(take_rows(x, frame$rows))]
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
    if (!all(is.finite(unclass(take_rows(scenario$variables[[k]], scenario$rows))))) {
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
average_derivative <- function(fit, scenario, focus, type) {
  x <- scenario$inputs[[focus$name]]
  spread <- focus_spread(fit, focus)
  size <- if (isTRUE(spread[["sd"]] > 0)) spread[["sd"]] else 1
  smooth <- focus$positions[!vapply(scenario$variables[focus$positions], is_category, NA)]
  computed <- smooth[vapply(fit$frame$recipes[smooth], is.call, NA)]
  if (length(computed) > 0 && spread[["lowest"]] > 0) {
    # A log or root bends on the scale of the value itself.
    size <- pmin(size, pmax(abs(as.numeric(x)), 1e-6 * size))
  }
  # A linear model of the plain variable has no curvature to keep the step small.
  is_straight <- length(computed) == 0 && (type == "link" || fit$family == "least_squares")
  step <- size * if (is_straight) 1 else 2e-5
  sides <- lapply(c(1, -1), function(sign) {
    scenario$inputs[[focus$name]] <- x + sign * step
    suppressWarnings(recompute_variables(scenario, fit, scenario$inputs, smooth))
  })
  width <- as.numeric(sides[[1]]$inputs[[focus$name]]) - as.numeric(sides[[2]]$inputs[[focus$name]])
  for (k in computed) sides <- without_jumps(sides, scenario, k, fit)
  lapply(sides, check_defined, focus)
  scale <- replace(1 / width, is.na(width), 0)
  average_prediction(fit, sides[[1]], type, scale) -
    average_prediction(fit, sides[[2]], type, scale)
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
      sides[[side]]$offset <- sum_offsets(sides[[side]], attr(fit$terms, "offset"))
    }
  }
  sides
}

#' The turning point of a quadratic
#'
#' Where \eqn{b_1 x + b_2 x^2} reaches its maximum or minimum, which is at
#' \eqn{-b_1 / (2 b_2)}. The quadratic may be written in any way, with `poly()` or
#' around a mean, and `x` may interact with other predictors.
#'
#' @inheritParams partial_effects
#' @param variable String: the predictor. It may be left out if only one is squared.
#' @param at Named list: values of the predictors that it interacts with.
#' @return A data frame of `term`, the values in `at`, the `kind` of point, its
#'   `estimate`, `std.error` (by the delta method), `conf.low` and `conf.high`, and
#'   whether it is `inside` the observed range.
#' @references DeMaris (2004), chapter 5.
#' @examples
#' turning_point(fit_ols(salary ~ years_since_phd + I(years_since_phd^2), professors))
#' @export
turning_point <- function(fit, variable = NULL, at = NULL, level = 0.95) {
  fit <- check_effects(fit)
  check_level(level)
  foci <- list_foci(fit)
  names <- if (is.null(variable)) names(foci) else check_foci(variable, foci, fit, "variable")
  grid <- read_at(at, foci, fit)
  base <- base_scenario(fit, "observed")
  tables <- lapply(Filter(function(x) is.null(x$levels), foci[names]), function(focus) {
    spread <- focus_spread(fit, focus)
    points <- lapply(seq_len(nrow(grid)), function(k) {
      vertex(fit, set_values(base, fit, foci, grid[k, , drop = FALSE]), foci, focus, spread)
    })
    if (any(lengths(points) == 0)) {
      return(NULL)
    }
    table <- delta_table(fit, lapply(points, `[[`, "point"), level)
    cbind(
      term = focus$name, grid, kind = vapply(points, `[[`, "", "kind"),
      table[setdiff(names(table), c("statistic", "p.value"))],
      inside = table$estimate >= spread[["lowest"]] & table$estimate <= spread[["highest"]]
    )
  })
  table <- do.call(rbind, tables)
  if (is.null(table)) {
    abort(
      "invalid_statistic", "The model is not a quadratic in {name_listing(names)}.",
      i = "A quadratic is written {.code x + I(x^2)} or {.code poly(x, 2)}."
    )
  }
  new_table(
    table, "socreg_turning_point", paste("Turning point of", response_phrase(fit)),
    variance_note(fit),
    titles = c(kind = "", inside = "Within the data", inference_titles(fit, level))
  )
}

#' The vertex of the index along a focus, with its gradient; `NULL` if the index
#' is not quadratic in it
#' @inheritParams focus_effects
#' @param focus One of `list_foci()`.
#' @param spread Result of `focus_spread()`.
#' @noRd
vertex <- function(fit, scenario, foci, focus, spread) {
  half <- (spread[["highest"]] - spread[["lowest"]]) / 2
  centre <- spread[["lowest"]] + half
  heights <- lapply(centre + half * c(-1, 0, 1, 0.37), function(x) {
    moved <- set_values(scenario, fit, foci, stats::setNames(list(x), focus$name))
    average_prediction(fit, moved, "link")
  })
  slope <- (heights[[3]] - heights[[1]]) / 2
  bend <- (heights[[3]] + heights[[1]]) / 2 - heights[[2]]
  misfit <- heights[[2]] + 0.37 * slope + 0.37^2 * bend - heights[[4]]
  size <- 1e-7 * (abs(slope[1]) + abs(bend[1]))
  if (!isTRUE(abs(bend[1]) > size && abs(misfit[1]) <= size)) {
    return(NULL)
  }
  ratio <- slope[1] / bend[1]
  list(
    point = c(centre - half * ratio / 2, -half / 2 * (slope[-1] - ratio * bend[-1]) / bend[1]),
    kind = if (bend[1] < 0) "maximum" else "minimum"
  )
}
