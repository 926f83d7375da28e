# The search for scobit's global maximum, along the profile of log(alpha).

# The profile is nearly linear in 1 / alpha above 5, and in alpha below -6.
alpha_grid <- c(-12, -10, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 5, 12)

# What a subsample must find a point's log likelihood to lack, to rule it out.
implausible_deficit <- 15

#' How far a change in log(alpha) takes the coefficients, which toward 0 grow like 1 / alpha
#' @param change Number.
#' @noRd
alpha_pace <- function(change) {
  if (change < 0) -expm1(-change) else change
}

#' The highest point of a scobit likelihood, and its rivals
#' @param fit An unclassed scobit fit, at the logit's solution.
#' @param start Numeric vector of the user's starting values, or `NULL`.
#' @return As `choose_peak()`. Each climb has `where`: "inside", "zero" or "infinity".
#' @noRd
search_alpha <- function(fit, start) {
  search <- new_search(fit, alpha_pace)
  origin <- c(fit$solution$finite, 0)
  likely <- scout_alpha(search, origin)
  candidates <- if (is.null(likely$peak)) {
    span <- likely$span %||% range(alpha_grid)
    is_beyond <- function(point, at) if (at > point$at) at > span[2] else at < span[1]
    profile_candidates(
      search, walk_profile(search, likely$start %||% origin, alpha_grid, is_beyond)
    )
  } else {
    list(likely$peak)
  }
  values <- vapply(candidates, function(x) x$value + (x$handicap %||% 0), 0)
  given <- if (!is.null(start)) climb_jointly(search, start)
  choose_peak(candidates[[which.max(values)]], candidates, if (isTRUE(given$is_peak)) given)
}

#' What a subsample can settle, or `NULL` if the data are small
#' @param search List from `new_search()`.
#' @param origin Numeric vector: the logit's solution.
#' @return List with the whole data's `peak`, if there can be only one; or else
#'   the plausible `span` of log(alpha) and a `start` within it.
#' @noRd
scout_alpha <- function(search, origin) {
  sampled <- sampled_search(search, origin, 4)
  if (is.null(sampled)) {
    return(NULL)
  }
  points <- walk_profile(sampled, origin, alpha_grid)
  # Unequal weights make a subsample's likelihood noisier.
  weights <- search$model$weights %||% 1
  found <- tally(search$model, weights)
  values <- vapply(points, `[[`, 0, "value") * found$weight / found$total
  plausible <- which(values >= max(values) - implausible_deficit)
  span <- vapply(points[range(plausible)], `[[`, 0, "at")
  top <- points[[which.max(values)]]
  if (all(abs(span) < 12) && sum(diff(sign(diff(c(-Inf, values[plausible], -Inf)))) < 0) == 1) {
    peak <- climb_jointly(search, top$coefficients, warm_up = TRUE)
    if (peak$status == "converged") {
      return(list(peak = peak))
    }
  }
  list(span = span, start = top$coefficients)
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
    if (abs(end$at) == max(alpha_grid) || gain >= 0) {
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
  if (peak$status == "converged" && log_alpha >= left$at - 1e-6 &&
    log_alpha <= right$at + 1e-6) {
    return(peak)
  }
  # Newton's steps leave a curved, flat ridge, so follow the profile instead.
  stats::optimize(function(log_alpha) {
    point <- move_to(search, nearest, log_alpha)
    if (isTRUE(point$value > nearest$value)) nearest <<- point
    if (is.finite(point$value)) -point$value else .Machine$double.xmax
  }, c(left$at, right$at), tol = 1e-5)
  climb_jointly(search, nearest$coefficients)
}
