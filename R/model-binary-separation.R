# Separation: rows whose outcome the predictors tell perfectly.
#
# core-unbounded.R finds them. A binary model can then set them aside, since they add
# exactly nothing to its likelihood, and its solution's `separation` has the `remaining` rows.

# A separated row's logit soon passes this, and rounding never reaches it.
least_margin <- 5

#' A separated binary fit, or `NULL` if it is not separated
#'
#' Separation depends on neither the link nor the weights, so it is sought with an
#' unweighted logit.
#' @inheritParams record_climb
#' @noRd
separate_binary <- function(fit, solution) {
  rows <- weighted_rows(fit$frame)
  frame <- fit$frame
  frame[c("rows", "weights", "offset", "total_weight")] <- list(rows, NULL, NULL, length(rows))
  logit <- prepare_indexes(respecify(fit, model = "logit", frame = frame))
  logit$spec$control <- read_control(NULL)
  model <- engine_model(logit)
  climb <- climb_from(numeric(length(solution$coefficients)), logit, model, warm_up = FALSE)
  ascent <- if (!climb$is_peak) find_ascent(logit, model, climb)
  if (is.null(ascent)) {
    return(NULL)
  }
  y <- frame_response(frame)[rows]
  side <- (y == 1) - (y == 0)
  is_separated <- rows %in% moved_rows(logit, model, ascent$direction)
  # The remaining rows give the free directions exactly.
  free <- if (all(is_separated)) {
    diag(length(ascent$direction))
  } else {
    engine_prepare(
      on_rows(without_bases(model), rows[!is_separated]), 1, tie_tolerance
    )$dependencies
  }
  free <- free[, last_columns(free) %in% estimated_columns(fit), drop = FALSE]
  direction <- simplest_direction(fit, on_rows(model, rows[is_separated]), free, side[is_separated])
  if (!is.null(direction)) {
    estimate_separated(
      fit, list(rows = rows[is_separated], remaining = rows[!is_separated], direction = direction)
    )
  }
}

#' A basis whose working columns are the given dependencies
#' @param dependencies Matrix.
#' @noRd
basis_of <- function(dependencies) {
  last <- last_columns(dependencies)
  list(
    centre = numeric(nrow(dependencies)), kept = last, replaced = last,
    weights = dependencies
  )
}

#' A direction that separates some rows, without the parts that it does not need; or `NULL`
#' @param fit An unclassed, prepared fit.
#' @param model An unweighted logit's engine model on those rows.
#' @param free Matrix: the combinations of columns that are 0 on the other rows.
#' @param side Numeric vector: 1 for each event among those rows, else -1.
#' @noRd
simplest_direction <- function(fit, model, free, side) {
  separating <- function(free) {
    model <- with_indexes(
      model, list(list(terms = index_terms(model), basis = basis_of(free))), "logit"
    )
    trial <- maximise(
      model, numeric(nrow(free)), engine_reach(model), read_control(NULL), stop_when_flat = TRUE
    )
    if (all(side * times_columns(model, trial$coefficients) > least_margin)) trial$coefficients
  }
  direction <- if (ncol(free) > 0) separating(free)
  # Later terms go first, and the intercept last.
  for (k in rev(utils::tail(seq_len(ncol(free) * !is.null(direction)), 50))) {
    if (ncol(free) == 1 || k == 1 && last_columns(free)[1] == 1) break
    trial <- separating(free[, -k, drop = FALSE])
    if (!is.null(trial)) {
      direction <- trial
      free <- free[, -k, drop = FALSE]
    }
  }
  if (!is.null(direction)) direction * involved_columns(fit, as.matrix(direction))[, 1]
}

#' Estimate what the rows that are not separated can tell
#' @param fit An unclassed, prepared fit.
#' @param separation List of the separated `rows`, the `remaining` ones and the `direction`.
#' @noRd
estimate_separated <- function(fit, separation) {
  dependencies <- fit$solution$dependencies
  estimable <- estimated_columns(fit)
  fit$solution$separation <- separation
  columns <- length(separation$direction)
  if (length(separation$remaining) > 0) {
    fit <- prepare_indexes(fit, tie_tolerance)
    solution <- climb_on(fit, climb_starts(fit, engine_model(fit))[[1]])
  } else {
    fit$solution$dependencies <- diag(columns)
    fit$spec$indexes[[1]]$basis <- basis_of(matrix(0, columns, 0))
    fit$solution$reach <- numeric()
    solution <- list(
      status = "converged", coefficients = numeric(columns), value = 0,
      information = diag(0), history = matrix(0, 0, 5 + columns)
    )
  }
  fit <- record_maximum(fit, solution)
  free <- fit$solution$dependencies[
    , last_columns(fit$solution$dependencies) %in% estimable, drop = FALSE
  ]
  fit$solution$separation$free <- free
  fit$solution$separation$undetermined <- which(rowSums(involved_columns(fit, free)) > 0)
  fit$solution$dependencies <- dependencies
  fit$solution$rank <- length(estimable)
  fit$solution$df.residual <- fit$frame$n - fit$solution$rank
  mark_separated(fit)
}

#' A fit whose undetermined coefficients are infinite, or else NA
#' @param fit An unclassed fit with its `separation`.
#' @noRd
mark_separated <- function(fit) {
  undetermined <- fit$solution$separation$undetermined
  direction <- fit$solution$separation$direction[undetermined]
  fit$coefficients[undetermined] <- ifelse(direction == 0, NA, direction * Inf)
  fit
}
