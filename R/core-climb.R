# The one estimator of every likelihood: climb from the model's starts, choose among the
# peaks, follow a likelihood that has no maximum, and fit the null model.

#' Estimate a likelihood model
#'
#' A model whose likelihood can have several peaks has `scout(fit, model, best)`, which gives
#' further climbs.
#' @param fit An unclassed fit.
#' @noRd
estimate_likelihood <- function(fit) {
  model <- engine_model(fit)
  fit <- prepare_indexes(fit, model = model)
  for (k in seq_along(model$indexes)) model$indexes[[k]]$basis <- fit$spec$indexes[[k]]$basis
  scout <- model_of(fit)$scout
  given <- if (!is.null(fit$spec$start)) climb_from(fit$spec$start, fit, model, warm_up = FALSE)
  if (is.null(scout)) {
    is_enough <- isTRUE(given$is_peak)
    best <- if (is_enough) {
      given
    } else {
      highest_of(c(climb_starts(fit, model), if (!is.null(given)) list(given)))
    }
    return(record_null(record_climb(fit, best)))
  }
  climbs <- climb_starts(fit, model)
  best <- highest_of(climbs)
  found <- choose_peak(best, c(climbs, scout(fit, model, best)), given)
  fit <- record_climb(fit, found$chosen)
  fit$solution$peaks <- peak_table(found$peaks, fit)
  record_null(fit)
}

#' A climb from each of a model's own starts
#' @inheritParams climb_from
#' @noRd
climb_starts <- function(fit, model) {
  lapply(model_of(fit)$starts(fit, model), climb_from, fit, model)
}

#' Newton-Raphson from one start, stopped if it goes flat
#' @param start Numeric vector. Its attribute `history` has any steps that led to it.
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param warm_up Logical, as in `maximise()`.
#' @param control List from `read_control()`.
#' @return As `maximise()`, and whether it `is_peak`.
#' @noRd
climb_from <- function(start, fit, model, warm_up = TRUE, control = fit$spec$control) {
  earlier <- attr(start, "history")
  found <- maximise(
    model, start, fit$solution$reach, control,
    firth = can(fit, "penalty"), warm_up = warm_up && is.null(earlier),
    stop_when_flat = can(fit, "infinite")
  )
  if (!is.null(earlier)) found$history <- rbind(earlier, found$history)
  found$is_peak <- found$status == "converged"
  if (found$status == "flat" && identical(model_of(fit)$holds$at, Inf) &&
    !is.null(model_of(fit)$scout)) {
    # A peak of the simpler model that this one holds is finite in all but the last parameter.
    control$max_iterations <- 3
    held <- maximise(model, found$coefficients, fit$solution$reach, control, length(start))
    found$is_peak <- held$status == "converged"
  }
  found
}

#' The best of some climbs
#' @param climbs List of results of `maximise()`.
#' @noRd
highest_of <- function(climbs) {
  best <- climbs[[1]]
  for (found in climbs[-1]) {
    # A later run must be really higher, or else settled where the earlier is not.
    margin <- 1e-9 * abs(found$value) * if (found$status == "converged") -1 else 1
    if (best$status == "converged") margin <- abs(margin)
    if (best$status == "bad_start" || isTRUE(found$value > best$value + margin)) best <- found
  }
  best
}

#' A fit with the results of a climb, however it ended
#' @param fit An unclassed, prepared fit.
#' @param solution List from `climb_from()`.
#' @noRd
record_climb <- function(fit, solution) {
  if (solution$status %in% c("converged", "bad_start") || !can(fit, "infinite")) {
    return(record_maximum(fit, solution))
  }
  model_of(fit)$unbounded(fit, solution) %||% record_maximum(fit, climb_on(fit, solution))
}

#' A climb that went flat, carried on because its likelihood has a maximum after all
#' @inheritParams record_climb
#' @noRd
climb_on <- function(fit, solution) {
  if (solution$status != "flat") {
    return(solution)
  }
  later <- maximise(engine_model(fit), solution$coefficients, fit$solution$reach, fit$spec$control)
  later$history <- rbind(solution$history, later$history)
  later
}

#' A fit with the figures of the model that has no predictors, unless its `null` is `NULL`
#' @param fit An unclassed fit with its estimates.
#' @noRd
record_null <- function(fit) {
  description <- model_of(fit)
  if (is.null(description$null)) {
    return(fit)
  }
  null <- description$null(fit)
  gap <- fit$solution$log_likelihood - (null$comparable %||% null$value)
  fit$solution[c("null_likelihood", "null_objective", "df.null", "null.deviance")] <- list(
    null$value, null$objective %||% null$value, fit$frame$n - null$rank,
    fit$solution$deviance + 2 * gap * sample_scale(fit)
  )
  fit
}

#' The null model's log likelihood and rank, as `value` and `rank`, and the solved model
#'
#' Where a few rows fit it just as the data do, the model's `condense(fit)` gives their `y`
#' and `weights`.
#' @inheritParams record_null
#' @param name String: the null model's description.
#' @noRd
climb_null <- function(fit, name = fit$spec$model) {
  constant <- function(design) keep_terms(design, which(design$intercept))
  offsets <- c(fit$frame$offset, unlist(lapply(fit$spec$parts, `[[`, "offsets")))
  rows <- if (length(offsets) == 0) model_of(fit)$condense(fit)
  frame <- if (is.null(rows)) {
    fit$frame
  } else {
    c(
      list(response = rows$y, weights = rows$weights, size = length(rows$y)),
      fit$frame[c("spread", "categories", "category_codes")]
    )
  }
  unsolved <- respecify(
    fit, constant(fit_design(fit)), lapply(fit$spec$parts, constant), name, frame
  )
  unsolved$spec$indexes <- lapply(unsolved$spec$indexes, function(index) {
    replace(index, "basis", list(plain_basis(numeric(length(index$design$names)))))
  })
  reach <- rep(1, length(coefficient_names(unsolved)))
  if (fit_design(unsolved)$intercept) reach[1] <- 1 / (frame$spread %||% 1)
  unsolved$spec$control <- read_control(NULL, fit$spec$control$unit)
  unsolved$solution <- list(outcome = fit$solution$outcome, reach = reach)
  best <- highest_of(climb_starts(unsolved, engine_model(unsolved)))
  list(value = best$value, rank = length(reach), fit = unsolved, coefficients = best$coefficients)
}

#' Each distinct value of the response, in order, with its total weight
#' @param fit A fit.
#' @return List of `y` and `weights`.
#' @noRd
response_table <- function(fit) {
  frame <- fit$frame
  y <- take_rows(frame_response(frame), frame$rows)
  highest <- digest(list(y))[2]
  if (is.null(frame$weights) && highest < 1e5) {
    weights <- tabulate(y + 1L, highest + 1)
    return(list(y = which(weights > 0) - 1, weights = weights[weights > 0]))
  }
  weights <- as.vector(rowsum(row_weights(frame) %||% rep(1, length(y)), as.vector(y)))
  list(y = as.numeric(sort(unique(y)))[weights > 0], weights = weights[weights > 0])
}

#' Some of a model's indexes under another family, fitted roughly as a start
#' @inheritParams level_start
#' @param k Integer positions of the indexes.
#' @param family String.
#' @param response Vector over the data rows.
#' @param start Numeric vector.
#' @param tolerance Number.
#' @noRd
fit_part <- function(fit, model, k, family, response, start, tolerance = 0.01) {
  index <- coefficient_roles(fit)$index[estimated_columns(fit)]
  maximise(
    with_indexes(model, k, family, response), start, fit$solution$reach[index %in% k],
    replace(read_control(NULL), "tolerance", tolerance),
    warm_up = TRUE, stop_when_flat = TRUE
  )
}

#' Least squares on a model's first index, as a start
#' @inheritParams climb_from
#' @return List of `coefficients` and `log_sigma`.
#' @noRd
linear_start <- function(fit, model) {
  linear <- on_rows(with_indexes(model, 1, "least_squares"), informing_rows(fit))
  start <- numeric(length(fit_design(fit)$names))
  totals <- engine_totals(linear, start, "observed", TRUE)
  step <- invert(totals$information) %*% totals$gradient
  coefficients <- drop(engine_basis_map(linear) %*% step)
  variance <- -2 * engine_totals(linear, coefficients, "observed", FALSE)$value / totals$weight
  list(coefficients = coefficients, log_sigma = log(max(sqrt(variance), 1e-8 * fit$frame$spread)))
}
