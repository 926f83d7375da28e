# Profile intervals for scobit, whose likelihood may stay high out to either limit.

#' The profile intervals of some of a scobit's coefficients
#' @inheritParams profile_table
#' @noRd
scobit_intervals <- function(fit, columns, level) {
  last <- length(fit$coefficients)
  scobit <- with_model(fit, "scobit")
  scobit$spec$indexes[[2]] <- ancillary_index("log_alpha")
  scobit$solution$reach <- c(fit$solution$reach[seq_along(scobit$spec$indexes[[1]]$basis$kept)], 1)
  search <- new_search(scobit, alpha_pace)
  start <- fit$solution$finite
  if (!is.null(fit$solution$boundary)) {
    start <- c(level_start(scobit, search$model, stats::qlogis(fit$solution$outcome)), 0)
  }
  points <- walk_profile(search, start, alpha_grid)
  floor <- fit$solution$log_likelihood - stats::qchisq(level, 1) / 2
  inside <- range(which(vapply(points, `[[`, 0, "value") >= floor))
  alpha <- c(
    alpha_bound(search, points, inside[1], -1, floor),
    alpha_bound(search, points, inside[2], 1, floor)
  )
  limits <- matrix(alpha, length(columns), 2, byrow = TRUE)
  for (k in which(columns != last)) {
    limits[k, ] <- profile_interval(fit, columns[k], level)
    if (!is.null(fit$solution$boundary)) next
    # Toward 0 every coefficient grows without limit, and toward infinity the intercept falls.
    way <- sign(points[[1]]$coefficients[columns[k]])
    if (alpha[1] == -Inf && way != 0) limits[k, (3 + way) / 2] <- way * Inf
    if (alpha[2] == Inf && columns[k] == 1 && fit_design(fit)$intercept) limits[k, 1] <- -Inf
  }
  limits
}

#' Where the profile of log(alpha) falls to a given value
#' @param search List from `new_search()`.
#' @param points List from `walk_profile()`.
#' @param outermost Integer: the last point, on this side, that is not below it.
#' @param way -1 or 1.
#' @param floor Number.
#' @noRd
alpha_bound <- function(search, points, outermost, way, floor) {
  if (!(outermost + way) %in% seq_along(points)) {
    return(way * Inf)
  }
  near <- points[[outermost]]
  stats::uniroot(
    function(log_alpha) move_to(search, near, log_alpha)$value - floor,
    c(near$at, points[[outermost + way]]$at),
    tol = 1e-7
  )$root
}
