# The search for scobit's global maximum, along the profile of log(alpha).

# The profile is nearly linear in 1 / alpha above 5, and in alpha below -6.
alpha_grid <- c(-12, -10, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 5, 12)

# What a subsample must find a point's log likelihood to lack, to rule it out.
implausible_deficit <- 15

#' The highest point of a scobit likelihood, and its rivals
#' @param fit An unclassed scobit fit, at the logit's solution.
#' @param start Numeric vector of the user's starting values, or `NULL`.
#' @return As `choose_peak()`. Each climb has `where`: "inside", "zero" or "infinity".
#' @noRd
search_alpha <- function(fit, start) {
  search <- new_search(fit)
  origin <- c(fit$finite_solution, 0)
  likely <- scout_alpha(search, origin)
  candidates <- if (is.null(likely$peak)) {
    profile_candidates(search, walk_profile(search, likely$start %||% origin, likely$span))
  } else {
    list(likely$peak)
  }
  values <- vapply(candidates, function(x) x$value + (x$handicap %||% 0), 0)
  given <- if (!is.null(start)) climb_jointly(search, start)
  choose_peak(candidates[[which.max(values)]], candidates, if (isTRUE(given$is_peak)) given)
}

#' What each step of a search needs: the `model`, its `reach`, `control` and basis `map`
#' @param fit An unclassed scobit fit with its bases.
#' @noRd
new_search <- function(fit) {
  model <- engine_model(fit)
  list(model = model, reach = fit$reach, control = fit$control, map = engine_basis_map(model))
}

#' What a subsample can settle, or `NULL` if the data are small
#' @param search List from `new_search()`.
#' @param origin Numeric vector: the logit's solution.
#' @return List with the whole data's `peak`, if there can be only one; or else
#'   the plausible `span` of log(alpha) and a `start` within it.
#' @noRd
scout_alpha <- function(search, origin) {
  rows <- length(used_rows(search$model))
  every <- rows %/% max(20000, 200 * length(origin))
  if (every < 4) {
    return(NULL)
  }
  sampled <- search
  sampled$model$sample_every <- every
  if (profile_point(sampled, origin)$status != "converged") {
    return(NULL)
  }
  points <- walk_profile(sampled, origin)
  # Unequal weights make a subsample's likelihood noisier.
  weights <- search$model$weights %||% 1
  found <- tally(search$model, weights)
  values <- vapply(points, `[[`, 0, "value") * found$weight / found$total
  plausible <- which(values >= max(values) - implausible_deficit)
  span <- vapply(points[range(plausible)], `[[`, 0, "log_alpha")
  top <- points[[which.max(values)]]
  if (all(abs(span) < 12) && sum(diff(sign(diff(c(-Inf, values[plausible], -Inf)))) < 0) == 1) {
    peak <- climb_jointly(search, top$coefficients, warm_up = TRUE)
    if (peak$status == "converged") {
      return(list(peak = peak))
    }
  }
  list(span = span, start = top$coefficients)
}

#' The maximum at the log(alpha) in `start`, with the profile's slope there and
#' the rate at which the coefficients change
#' @inheritParams scout_alpha
#' @param start Numeric vector.
#' @noRd
profile_point <- function(search, start) {
  last <- length(start)
  point <- maximise(search$model, start, search$reach, search$control, held = last)
  information <- point$information
  alpha <- nrow(information)
  rate <- -invert(information[-alpha, -alpha, drop = FALSE]) %*% information[-alpha, alpha]
  point$rate <- drop(search$map %*% c(if (anyNA(rate)) 0 * seq_along(rate) else rate, 1))
  point$log_alpha <- start[last]
  point$slope <- point$gradient[alpha]
  point
}

#' The profile at another log(alpha), started from a point nearby
#' @inheritParams scout_alpha
#' @param point List from `profile_point()`.
#' @param log_alpha Number.
#' @noRd
move_to <- function(search, point, log_alpha) {
  change <- log_alpha - point$log_alpha
  # Toward 0 the coefficients grow like 1 / alpha.
  start <- point$coefficients + point$rate * if (change < 0) -expm1(-change) else change
  start[length(start)] <- log_alpha
  profile_point(search, start)
}

#' The profile on the grid, in order of log(alpha)
#'
#' It covers `span`, and goes further while the profile still rises.
#' @inheritParams profile_point
#' @param span Numeric vector of two values of log(alpha), or `NULL` for all.
#' @noRd
walk_profile <- function(search, start, span = NULL) {
  span <- span %||% range(alpha_grid)
  first <- profile_point(search, start)
  points <- list(first)
  for (way in c(-1, 1)) {
    point <- first
    ahead <- way * sort(way * alpha_grid[way * alpha_grid > way * first$log_alpha])
    for (log_alpha in ahead) {
      if (way * log_alpha > max(way * span) && way * point$slope < 0) break
      point <- move_to(search, point, log_alpha)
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

#' A profile's peaks and rising ends
#' @inheritParams scout_alpha
#' @param points List from `walk_profile()`.
#' @noRd
profile_candidates <- function(search, points) {
  candidates <- list()
  for (k in seq_along(points)[-1]) {
    if (has_peak_between(points[[k - 1]], points[[k]])) {
      candidates <- c(candidates, list(climb_between(search, points[[k - 1]], points[[k]])))
    }
  }
  ends <- list(zero = points[[1]], infinity = points[[length(points)]])
  for (where in names(ends)) {
    end <- ends[[where]]
    # Near a limit, the slope in log(alpha) is also what remains to be gained.
    gain <- if (where == "zero") -end$slope else end$slope
    if (abs(end$log_alpha) == max(alpha_grid) || gain >= 0) {
      end$value <- end$value + gain
      end[c("where", "is_peak")] <- list(where, FALSE)
      # A peak that rounding alone sets above a limit is that limit.
      end$handicap <- 1e-10 * abs(end$value)
      candidates <- c(candidates, list(end))
    }
  }
  candidates
}

#' Newton-Raphson in all the parameters
#' @inheritParams profile_point
#' @param warm_up Logical, as in `maximise()`.
#' @noRd
climb_jointly <- function(search, start, warm_up = FALSE) {
  control <- search$control
  control$max_iterations <- min(control$max_iterations, 25)
  peak <- maximise(search$model, start, search$reach, control, warm_up = warm_up)
  peak[c("where", "is_peak")] <- list("inside", peak$status == "converged")
  peak
}

#' The peak between two points of the profile
#' @inheritParams scout_alpha
#' @param left,right Lists from `profile_point()`.
#' @noRd
climb_between <- function(search, left, right) {
  nearest <- if (left$value > right$value) left else right
  peak <- climb_jointly(search, nearest$coefficients)
  log_alpha <- peak$coefficients[length(peak$coefficients)]
  if (peak$status == "converged" && log_alpha >= left$log_alpha - 1e-6 &&
    log_alpha <= right$log_alpha + 1e-6) {
    return(peak)
  }
  # Newton's steps leave a curved, flat ridge, so follow the profile instead.
  stats::optimize(function(log_alpha) {
    point <- move_to(search, nearest, log_alpha)
    if (isTRUE(point$value > nearest$value)) nearest <<- point
    if (is.finite(point$value)) -point$value else .Machine$double.xmax
  }, c(left$log_alpha, right$log_alpha), tol = 1e-5)
  climb_jointly(search, nearest$coefficients)
}
