# Likelihoods that rise toward a limit and have no maximum: separation, or a
# parameter on its boundary. This runs only when Newton-Raphson goes flat.
#
# Along such a direction the information keeps falling, and in every other it
# settles. The finding is then proved by going far along it: the likelihood of a
# steep but finite model falls there.

#' A fit with the results of a climb, however it ended
#' @param fit An unclassed, prepared fit.
#' @param solution List from `maximise()`, stopped when flat.
#' @noRd
record_climb <- function(fit, solution) {
  if (solution$status %in% c("converged", "bad_start")) {
    return(record_maximum(fit, solution))
  }
  model <- engine_model(fit)
  edge <- curved_boundary(fit, solution)
  if (!is.null(edge)) {
    return(record_edge(fit, solution, edge))
  }
  if (solution$status == "flat") {
    control <- utils::modifyList(fit$control, list(max_iterations = 4))
    later <- maximise(model, solution$coefficients, fit$reach, control)
    limit <- if (later$status != "converged") find_limit(fit, model, solution, later)
    history <- solution$history
    solution <- limit$solution %||% maximise(model, later$coefficients, fit$reach, fit$control)
    solution$history <- rbind(history, solution$history)
    if (!is.null(limit)) {
      return(record_limit(fit, model, solution, limit))
    }
  }
  record_maximum(fit, solution)
}

#' The directions in which a likelihood never falls, or `NULL`
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param early,later Lists from `maximise()`, a few steps apart.
#' @return List: the `free` directions and the one `direction` of ascent, as
#'   coefficients; which to keep `held` and `fixed`; and the `solution` far along it.
#' @noRd
find_limit <- function(fit, model, early, later) {
  working <- fading_directions(early$information, later$information, fit)
  if (ncol(working) == 0) {
    return(NULL)
  }
  map <- engine_basis_map(model)
  kept <- estimated_columns(fit)
  reach <- coefficient_reach(fit, model)
  free <- map %*% (working / fit$reach)
  fading_part <- function(change) {
    drop(free %*% crossprod(working, solve(map[kept, , drop = FALSE], change[kept], tol = 0) * fit$reach))
  }
  direction <- fading_part(later$coefficients - early$coefficients)
  gone <- fading_part(later$coefficients)
  is_far <- abs(gone * reach) > 15
  # Where two equations fade at once, steps are lost in rounding. The way already gone serves.
  if (identical(fit$zeros, "inflated") && any(is_far & direction * sign(gone) * reach < 0.1)) direction <- gone / 10
  size <- max(abs(direction * reach))
  pivots <- function(x) qr(t(x), LAPACK = TRUE)$pivot[seq_len(ncol(x))]
  held <- pivots(free * reach)
  go <- function(times) {
    maximise(model, later$coefficients + times * direction, fit$reach, fit$control, held)
  }
  # An ancillary parameter is a logarithm, which cannot go so far.
  logs <- direction[coefficient_roles(fit)$is_ancillary & !has_thresholds(fit)]
  far <- go(min(1000, 100 / abs(logs)))
  if (size < 1e-3 || !isTRUE(far$value >= later$value - 1e-9 * max(1, abs(later$value)))) {
    return(NULL)
  }
  free[abs(free * reach) < 1e-6 * max(abs(free * reach))] <- 0
  list(
    free = free, direction = direction * (abs(direction * reach) > 1e-4 * size),
    held = held, fixed = pivots(working), solution = go(min(4, 20 / abs(logs)))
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
  scale <- outer(fit$reach, fit$reach) * fit$frame$total_weight
  parts <- eigen(early / scale, symmetric = TRUE)
  # What is already lost in rounding counts as fallen.
  noise <- 1e-14 * max(abs(parts$values), 1e-3)
  whitened <- sweep(parts$vectors, 2, sqrt(abs(parts$values) + 10 * noise), "/")
  ratios <- eigen(crossprod(whitened, (later / scale) %*% whitened), symmetric = TRUE)
  fading <- whitened %*% ratios$vectors[, ratios$values < 0.5, drop = FALSE]
  if (ncol(fading) == 0) fading else svd(fading)$u
}

#' A fit at a limit, with its infinite and undetermined coefficients marked
#' @inheritParams find_limit
#' @param solution List from `maximise()`.
#' @param limit List from `find_limit()`.
#' @noRd
record_limit <- function(fit, model, solution, limit) {
  fit[c("held", "fixed")] <- limit[c("held", "fixed")]
  fit <- record_maximum(fit, solution)
  direction <- limit$direction
  undetermined <- rowSums(limit$free != 0) > 0
  fit$coefficients[undetermined] <- ifelse(direction == 0, NA, direction * Inf)[undetermined]
  roles <- coefficient_roles(fit)
  explained <- roles$is_ancillary & !has_thresholds(fit)
  model$rows <- weighted_rows(fit$frame)
  if (identical(fit$zeros, "inflated") &&
    max(row_values(model, solution$coefficients, "index")[, 2]) < -15) {
    fit$boundary <- "zeros"
    explained <- explained | roles$index == 2
    fit$coefficients[roles$index == 2] <- ifelse(roles$is_slope, NA, -Inf)[roles$index == 2]
  }
  for (k in which(explained & undetermined & roles$is_ancillary)) {
    way <- if (isTRUE(fit$coefficients[k] < 0)) "falls" else "rises"
    fit$boundary <- c(fit$boundary, paste(roles$name[k], way))
    if (way == "falls") explained <- explained | roles$index == 1
  }
  if (any(undetermined & !explained)) {
    direction[explained] <- 0
    limit$free[explained, ] <- 0
    moves <- abs(index_moves(fit, model, direction) %*% limit_margins(fit))
    fit$separation <- list(
      rows = model$rows[rowSums(moves > 1e-6 * max(moves)) > 0], direction = direction,
      free = limit$free, undetermined = which(undetermined & !explained)
    )
  }
  fit
}

#' The coefficient that has run out along a curved ridge, as a signed position
#'
#' Newton-Raphson follows such a ridge too slowly ever to go flat.
#' @inheritParams record_climb
#' @noRd
curved_boundary <- function(fit, solution) {
  last <- length(solution$coefficients)
  value <- solution$coefficients[last]
  if (fit$family == "heckman" && abs(value) > 4) {
    return(sign(value) * last)
  }
  if (fit$family %in% c("truncated", "cragg") && value > log(15 * fit$frame$spread)) last
}

#' A fit that has run out along such a ridge
#' @inheritParams record_climb
#' @param edge Result of `curved_boundary()`.
#' @noRd
record_edge <- function(fit, solution, edge) {
  solution$status <- "converged"
  fit <- record_maximum(fit, solution)
  fit$bread[] <- NA
  if (fit$family == "cragg") {
    # Its probit is a likelihood of its own, which the amounts do not touch.
    own <- coefficient_roles(fit)$index[estimated_columns(fit)] == 2
    fit$bread[own, own] <- invert(solution$information[own, own, drop = FALSE])
  }
  if (fit$family != "heckman") fit$coefficients[coefficient_roles(fit)$index == 1] <- NA
  fit$coefficients[abs(edge)] <- edge * Inf
  fit$boundary <- if (fit$family == "heckman") "correlation" else "log_sigma rises"
  fit
}

boundary_sentences <- list(
  zeros = c(
    "There are no excess zeros: their probability runs to 0 for every row, and the
     other estimates are those of the plain count model.",
    "Report that model, with `zeros = \"none\"`."
  ),
  "log_theta rises" = c(
    "There is no overdispersion: theta runs to infinity, where the negative binomial
     becomes the Poisson. The coefficients are those of that limit.",
    "Report it as a Poisson model, with `fit_poisson()`."
  ),
  "log_theta falls" = c(
    "Theta runs to 0 and the count's intercept to minus infinity, where the positive
     counts follow a logarithmic series. The other estimates are those of that limit.",
    "The counts are too skewed to estimate a mean for the zeros. Try `zeros = \"none\"`."
  ),
  "log_sigma rises" = c(
    "Sigma runs to infinity and the outcome's coefficients grow without limit, so they
     have no estimates: the values thin out too slowly to be part of a normal curve.",
    "Model the log of the distance from the limit, or use `fit_exponential()`."
  ),
  "log_sigma falls" = c(
    "Sigma runs to 0: the model fits the observed values exactly.",
    "Use more rows or fewer predictors."
  ),
  correlation = c(
    "The correlation of the two errors runs to 1 or -1, where the likelihood is not
     regular, so there are no standard errors.",
    "Add a predictor of selection that does not affect the outcome, or try
     `method = \"twostep\"`."
  ),
  "correlation beyond" = c(
    "The two steps imply a correlation of the errors beyond 1 or -1, which is
     impossible. The standard errors take it to be on that bound.",
    "Add a predictor of selection that does not affect the outcome."
  )
)

#' Say which parameters are on their boundary
#' @param fit A fit of chapters 8 to 10.
#' @noRd
boundary_notice <- function(fit) {
  kinds <- sub("^atanh_rho.*", "correlation", fit$boundary)
  lines <- do.call(rbind, boundary_sentences[kinds])
  c(paste(lines[, 1], collapse = " "), lines[nrow(lines), 2])
}
