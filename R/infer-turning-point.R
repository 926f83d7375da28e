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
  if (length(equations(fit)) > 1) {
    abort(
      "invalid_statistic", "A turning point needs a model with one equation.",
      i = "See {.fn plot_effect}."
    )
  }
  check_level(level)
  foci <- list_foci(fit)
  names <- if (is.null(variable)) names(foci) else check_foci(variable, foci, fit, "variable")
  grid <- read_at(at, foci, fit)
  base <- base_scenario(fit, "observed")
  found <- lapply(Filter(function(x) is.null(x$levels), foci[names]), function(focus) {
    spread <- focus_spread(fit, focus)
    points <- lapply(seq_len(nrow(grid)), function(k) {
      vertex(fit, set_values(base, fit, foci, grid[k, , drop = FALSE]), foci, focus, spread)
    })
    if (all(lengths(points) > 0)) points
  })
  points <- do.call(c, unname(found))
  if (is.null(points)) {
    abort(
      "invalid_statistic", "The model is not a quadratic in {name_listing(names)}.",
      i = "A quadratic is written {.code x + I(x^2)} or {.code poly(x, 2)}."
    )
  }
  each <- function(field) unlist(lapply(points, `[[`, field))
  estimates <- new_estimates(fit, lapply(points, `[[`, "point"))
  table <- estimates_table(estimates, level)
  new_table(
    cbind(
      term = rep(names(found), lengths(found)),
      grid[rep_len(seq_len(nrow(grid)), length(points)), , drop = FALSE], kind = each("kind"),
      table[setdiff(names(table), c("statistic", "p.value"))],
      inside = table$estimate >= each("lowest") & table$estimate <= each("highest")
    ),
    "socreg_turning_point", paste("Turning point of", response_phrase(fit)),
    variance_note(fit, table),
    titles = c(kind = "", inside = "Within the data", inference_titles(fit, level)),
    estimates = estimates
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
    average_prediction(fit, moved, link_target)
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
    kind = if (bend[1] < 0) "maximum" else "minimum",
    lowest = spread[["lowest"]], highest = spread[["highest"]]
  )
}
