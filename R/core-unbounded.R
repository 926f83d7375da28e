# Likelihoods that rise without reaching a maximum: separation, or a
# parameter on its boundary. This runs only when Newton-Raphson goes flat.
#
# Along such a direction the information keeps falling, and in every other it
# settles. The finding is then proved by going far along it: the likelihood of a
# steep but finite model falls there.
#
# A solution's `separation` has the `rows` that go to infinity, the `direction` of ascent,
# the `free` directions and the `undetermined` coefficients. Its `boundary` has names of
# the model's `boundaries`.

#' A fit whose likelihood has no maximum, or `NULL` if it may have one
#' @inheritParams record_climb
#' @noRd
follow_unbounded <- function(fit, solution) {
  edge <- model_of(fit)$ridge(fit, solution$coefficients)
  if (!is.null(edge)) {
    return(record_edge(fit, solution, edge))
  }
  model <- engine_model(fit)
  found <- if (solution$status == "flat") find_ascent(fit, model, solution)
  if (!is.null(found)) record_ascent(fit, model, found)
}

#' The directions in which a likelihood never falls, or `NULL`
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param early List from `maximise()`, stopped when flat.
#' @return List: the `free` directions and the one `direction` of ascent, as
#'   coefficients; which to keep `held` and `fixed`; and the `solution` far along it.
#' @noRd
find_ascent <- function(fit, model, early) {
  later <- maximise(
    model, early$coefficients, fit$solution$reach, replace(fit$spec$control, "max_iterations", 4)
  )
  if (later$status == "converged") {
    return(NULL)
  }
  working <- fading_directions(early$information, later$information, fit)
  if (ncol(working) == 0) {
    return(NULL)
  }
  map <- engine_basis_map(model)
  kept <- estimated_columns(fit)
  reach <- coefficient_reach(fit, model)
  free <- map %*% (working / fit$solution$reach)
  fading_part <- function(change) {
    drop(
      free %*% crossprod(
        working, solve(map[kept, , drop = FALSE], change[kept], tol = 0) * fit$solution$reach
      )
    )
  }
  direction <- fading_part(later$coefficients - early$coefficients)
  gone <- fading_part(later$coefficients)
  is_far <- abs(gone * reach) > 15
  # Where two equations fade at once, steps are lost in rounding. The way already gone serves.
  if (isTRUE(model_of(fit)$is_mixture) && any(is_far & direction * sign(gone) * reach < 0.1)) {
    direction <- gone / 10
  }
  size <- max(abs(direction * reach))
  pivots <- function(x) qr(t(x), LAPACK = TRUE)$pivot[seq_len(ncol(x))]
  held <- pivots(free * reach)
  go <- function(times) {
    maximise(
      model, later$coefficients + times * direction, fit$solution$reach, fit$spec$control, held
    )
  }
  # An ancillary parameter is a logarithm, which cannot go so far.
  logs <- direction[coefficient_roles(fit)$is_ancillary & !has_thresholds(fit)]
  far <- go(min(1000, 100 / abs(logs)))
  if (size < 1e-3 || !isTRUE(far$value >= later$value - 1e-9 * max(1, abs(later$value)))) {
    return(NULL)
  }
  free[abs(free * reach) < 1e-6 * max(abs(free * reach))] <- 0
  solution <- go(min(4, 20 / abs(logs)))
  solution$history <- rbind(early$history, solution$history)
  list(
    free = free, direction = direction * (abs(direction * reach) > 1e-4 * size),
    held = held, fixed = pivots(working), solution = solution
  )
}

#' The most that a unit of each coefficient moves an index, on the scale of steps
#' @inheritParams find_limit
#' @noRd
coefficient_reach <- function(fit, model) {
  column_reach(model) / ifelse(coefficient_roles(fit)$index == 1, fit$frame$spread %||% 1, 1)
}

#' The directions in which the information has fallen by half or more
#' @param early,later Information matrices.
#' @param fit A prepared fit.
#' @return Orthonormal columns, over working parameters times their reach.
#' @noRd
fading_directions <- function(early, later, fit) {
  scale <- outer(fit$solution$reach, fit$solution$reach) * fit$frame$total_weight
  parts <- eigen(early / scale, symmetric = TRUE)
  # What is already lost in rounding counts as fallen.
  noise <- 1e-14 * max(abs(parts$values), 1e-3)
  whitened <- sweep(parts$vectors, 2, sqrt(abs(parts$values) + 10 * noise), "/")
  ratios <- eigen(crossprod(whitened, (later / scale) %*% whitened), symmetric = TRUE)
  fading <- whitened %*% ratios$vectors[, ratios$values < 0.5, drop = FALSE]
  if (ncol(fading) == 0) fading else svd(fading)$u
}

#' A fit far along its ascent, with its infinite and undetermined coefficients marked
#'
#' A model's `vanished(fit, model)` names a boundary at which its second equation plays no part.
#' @inheritParams find_ascent
#' @param ascent List from `find_ascent()`.
#' @noRd
record_ascent <- function(fit, model, ascent) {
  fit$solution[c("held", "fixed")] <- ascent[c("held", "fixed")]
  fit <- record_maximum(fit, ascent$solution)
  direction <- ascent$direction
  undetermined <- rowSums(ascent$free != 0) > 0
  fit$coefficients[undetermined] <- ifelse(direction == 0, NA, direction * Inf)[undetermined]
  roles <- coefficient_roles(fit)
  explained <- roles$is_ancillary & !has_thresholds(fit)
  model <- on_rows(model, weighted_rows(fit$frame))
  boundary <- model_of(fit)$vanished(fit, model)
  if (!is.null(boundary)) {
    explained <- explained | roles$index == 2
    fit$coefficients[roles$index == 2] <- ifelse(roles$is_slope, NA, -Inf)[roles$index == 2]
  }
  for (k in which(explained & undetermined & roles$is_ancillary)) {
    way <- if (isTRUE(fit$coefficients[k] < 0)) "falls" else "rises"
    boundary <- c(boundary, paste(roles$name[k], way))
    if (way == "falls") explained <- explained | roles$index == 1
  }
  if (any(undetermined & !explained)) {
    direction[explained] <- 0
    ascent$free[explained, ] <- 0
    fit$solution$separation <- list(
      rows = moved_rows(fit, model, direction), direction = direction, free = ascent$free,
      undetermined = which(undetermined & !explained)
    )
  }
  on_boundary(fit, boundary)
}

#' The rows whose margins move along a direction
#' @inheritParams index_moves
#' @noRd
moved_rows <- function(fit, model, direction) {
  moves <- abs(index_moves(fit, model, direction) %*% model_of(fit)$margins(fit)$weights)
  used_rows(model)[rowSums(moves > 1e-6 * max(moves)) > 0]
}

#' A fit on some of its model's boundaries
#' @param fit An unclassed fit.
#' @param names Character vector, or `NULL`.
#' @noRd
on_boundary <- function(fit, names) {
  fit$solution$boundary <- names
  # On some, the first coefficients run off together with an ancillary parameter.
  if (any(names %in% model_of(fit)$without_index)) fit$solution$has_no_index <- TRUE
  fit
}

#' A fit that has run out along a curved ridge, which Newton-Raphson follows too slowly ever
#' to go flat
#' @inheritParams record_climb
#' @param edge Result of the model's `ridge()`: the `boundary`; the last coefficient's `value`
#'   there; the indexes that are `lost`; and any `apart`, whose likelihood is their own.
#' @noRd
record_edge <- function(fit, solution, edge) {
  solution$status <- "converged"
  fit <- record_maximum(fit, solution)
  index <- coefficient_roles(fit)$index
  own <- index[estimated_columns(fit)] %in% edge$apart
  fit$solution$bread[] <- NA
  if (any(own)) fit$solution$bread[own, own] <- invert(solution$information[own, own, drop = FALSE])
  fit$coefficients[index %in% edge$lost] <- NA
  fit$coefficients[length(index)] <- edge$value
  on_boundary(fit, edge$boundary)
}
