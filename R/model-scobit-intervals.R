# Profile intervals for scobit, whose likelihood may stay high out to either limit.

#' @export
profile_table.socreg_scobit <- function(fit, columns, level) {
  last <- length(fit$coefficients)
  scobit <- with_alpha(unclass(fit))
  scobit$reach <- c(fit$reach[seq_along(scobit$indexes[[1]]$basis$kept)], 1)
  search <- new_search(scobit)
  start <- fit$finite_solution
  if (!is.null(fit$boundary)) {
    start <- c(level_start(search$model, fit_design(fit), stats::qlogis(fit$event_share)), 0)
  }
  points <- walk_profile(search, start)
  floor <- fit$log_likelihood - stats::qchisq(level, 1) / 2
  inside <- range(which(vapply(points, `[[`, 0, "value") >= floor))
  alpha <- c(
    alpha_limit(search, points, inside[1], -1, floor),
    alpha_limit(search, points, inside[2], 1, floor)
  )
  limits <- matrix(alpha, length(columns), 2, byrow = TRUE)
  for (k in which(columns != last)) {
    limits[k, ] <- profile_limits(unclass(fit), columns[k], level)
    if (!is.null(fit$boundary)) next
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
alpha_limit <- function(search, points, outermost, way, floor) {
  if (!(outermost + way) %in% seq_along(points)) {
    return(way * Inf)
  }
  near <- points[[outermost]]
  stats::uniroot(
    function(log_alpha) move_to(search, near, log_alpha)$value - floor,
    c(near$log_alpha, points[[outermost + way]]$log_alpha),
    tol = 1e-7
  )$root
}
