# The search for the peaks of a zero-inflated likelihood.

#' Climbs toward the peaks at which the excess zeros lie along one edge of the predictors
#'
#' Such a peak explains a few zeros, so it cannot rival a well supported zero part.
#' @inheritParams count_starts
#' @param best The best climb from the usual starts.
#' @noRd
scout_zeros <- function(fit, model, best) {
  if (!is.finite(best$value)) {
    return(NULL)
  }
  is_zero_part <- coefficient_roles(fit)$index == 2
  family <- if (model_of(fit)$has_dispersion) "negbin" else "poisson"
  single <- fit_part(
    fit, model, seq_along(fit$spec$indexes)[-2], family, model$responses[[1]],
    best$coefficients[!is_zero_part]
  )
  if (!isTRUE((best$value - single$value) * sample_scale(fit) < 25)) {
    return(NULL)
  }
  control <- utils::modifyList(
    fit$spec$control, list(max_iterations = min(fit$spec$control$max_iterations, 60))
  )
  lapply(edge_indexes(fit, model), function(edge) {
    start <- replace(best$coefficients, is_zero_part, edge)
    start[!is_zero_part] <- single$coefficients
    climb_from(start, fit, model, FALSE, control)
  })
}

#' Coefficients of the zero part that each pick out the zeros along one edge
#' @inheritParams count_starts
#' @noRd
edge_indexes <- function(fit, model) {
  linear <- linear_model(model, index_terms(model, 2), basis = fit$spec$indexes[[2]]$basis)
  size <- length(fit$spec$indexes[[2]]$basis$kept)
  if (size < 2) {
    return(list())
  }
  map <- engine_basis_map(linear)
  totals <- engine_totals(linear, numeric(nrow(map)), "observed", TRUE)
  # Uncorrelated columns of variance 1, after the first.
  axes <- (
    map %*% backsolve(chol(totals$information / totals$weight), diag(size))
  )[, -1, drop = FALSE]
  constant <- level_start(fit, with_offsets(model), 1, 2)
  rows <- weighted_rows(fit$frame)
  linear <- on_rows(linear, rows[model$responses[[1]][rows] == 0])
  count <- min(32, 4^size, max(8, 5e5 %/% length(rows)))
  # Roberts's sequence spreads the directions evenly, and draws no random number.
  ratio <- 2
  for (step in 1:30) ratio <- (1 + ratio)^(1 / size)
  lapply(seq_len(count), function(k) {
    direction <- stats::qnorm((0.5 + k / ratio^seq_len(size - 1)) %% 1)
    edge <- drop(axes %*% direction) / sqrt(sum(direction^2))
    steepness <- c(2, 6, 15)[k %% 3 + 1]
    steepness * (edge - (max(times_columns(linear, edge)) - 0.3) * constant)
  })
}
