# The profile of a likelihood in its last parameter, along which several peaks can lie.

#' What each step of a walk needs: the `model`, its `reach`, `control` and basis `map`
#' @param fit An unclassed, prepared fit.
#' @param pace Function of a change in the last parameter: how far along their tangent it
#'   takes the others.
#' @noRd
new_search <- function(fit, pace = identity) {
  model <- engine_model(fit)
  list(
    model = model, reach = fit$solution$reach, control = fit$spec$control,
    map = engine_basis_map(model), pace = pace
  )
}

#' The same search on a subsample, or `NULL` if the data are small or it lacks a rare category
#' @param search List from `new_search()`.
#' @param origin Numeric vector of coefficients.
#' @param least Integer: the least spacing that is worth it.
#' @noRd
sampled_search <- function(search, origin, least) {
  every <- length(used_rows(search$model)) %/% max(20000, 200 * length(origin))
  search$model <- on_rows(search$model, search$model$rows, every)
  if (every >= least && profile_point(search, origin)$status == "converged") search
}

#' The maximum at the last parameter in `start`, with the profile's slope there and
#' the rate at which the coefficients change
#' @inheritParams sampled_search
#' @param start Numeric vector.
#' @noRd
profile_point <- function(search, start) {
  last <- length(start)
  point <- maximise(search$model, start, search$reach, search$control, held = last)
  information <- point$information
  own <- nrow(information)
  rate <- -invert(information[-own, -own, drop = FALSE]) %*% information[-own, own]
  point$rate <- drop(search$map %*% c(if (anyNA(rate)) 0 * seq_along(rate) else rate, 1))
  point$at <- start[last]
  point$slope <- point$gradient[own]
  point
}

#' The profile at another value, started from a point nearby
#' @inheritParams sampled_search
#' @param point List from `profile_point()`.
#' @param at Number.
#' @noRd
move_to <- function(search, point, at) {
  start <- point$coefficients + point$rate * search$pace(at - point$at)
  profile_point(search, replace(start, length(start), at))
}

#' The profile on a grid, in order
#' @inheritParams profile_point
#' @param grid Numeric vector.
#' @param is_hopeless Function of the last point and the next value: may the walk stop there,
#'   if the profile is falling?
#' @noRd
walk_profile <- function(search, start, grid, is_hopeless = function(point, at) FALSE) {
  first <- profile_point(search, start)
  points <- if (first$status != "bad_start") list(first)
  for (way in c(-1, 1)[length(points) > 0]) {
    point <- first
    for (at in way * sort(way * grid[way * grid > way * first$at])) {
      if (way * point$slope < 0 && is_hopeless(point, at)) break
      point <- move_to(search, point, at)
      if (point$status == "bad_start") break
      points <- if (way < 0) c(list(point), points) else c(points, list(point))
    }
  }
  points
}

#' Must the profile peak between two of its points?
#' @param left,right Lists from `profile_point()`.
#' @noRd
has_peak_between <- function(left, right) {
  if (right$value > left$value) right$slope < 0 else left$slope >= 0
}
