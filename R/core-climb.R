# The estimator that the models of chapters 8 to 10 share. Each names its `kind`,
# a list of what is particular to it:
#   title(fit)       what printouts call it
#   starts(fit, model)  a list of starting values; the best maximum is kept
#   scout(fit, model, best)  further climbs, where the likelihood can have several peaks
#   condense(fit)    `y` and `weights` of a few rows that fit the null model alike
#   targets(fit)     what it can predict (see infer-targets.R)
#   outcome(fit)     the heading's line on the outcome
#   statistics(fit)  the lines on its ancillary parameters
#   tests(fit)       functions that test its empirical consistency
#   draw(fit, index) a simulated outcome, given the rows' indexes
# A fit's `constants` are the family's responses after the first, such as limits.

#' The description of a fit's kind
#' @param fit A fit.
#' @noRd
model_kind <- function(fit) {
  switch(.subset2(fit, "kind"),
    multinomial = multinomial_kind,
    ordinal = ordinal_kind,
    censored = censored_kind,
    heckman = heckman_kind,
    count = count_kind
  )
}

#' An unfinished fit of one of those kinds, with its first index alone
#' @inheritParams new_fit
#' @param kind String.
#' @param control The user's value.
#' @noRd
new_limited_fit <- function(request, kind, family, classes, code_outcome, control, ...) {
  new_fit(
    request, family, c(classes, "socreg_limited", "socreg_likelihood"), code_outcome,
    kind = kind, firth = FALSE, control = read_control(control), information = "observed", ...
  )
}

#' Estimate such a fit, given all its indexes
#' @param fit An unfinished fit.
#' @param indexes List of indexes.
#' @param start The user's value.
#' @noRd
finish_limited_fit <- function(fit, indexes, start) {
  fit$indexes <- indexes
  names <- coefficient_names(fit)
  if (length(names) > column_limit) {
    abort(
      "too_many_columns",
      "The model needs {format_count(length(names))} coefficients, and the limit is
       {format_count(column_limit)}.",
      i = "Use fewer predictors, or merge categories."
    )
  }
  check_distinct_names(names, length(fit_design(fit)$names))
  fit$start <- read_start(start, names)
  finish_fit(fit)
}

#' Refuse a predictor that has the name of one of the model's other parameters
#' @param names Character vector: the coefficients' names.
#' @param first Integer: how many are the first equation's.
#' @noRd
check_distinct_names <- function(names, first) {
  for (name in names[duplicated(names) & seq_along(names) > first]) {
    abort(
      "bad_variable", "Two coefficients would be named {.var {name}}.", i = "Rename the predictor."
    )
  }
}

#' The second index of a two-part model: its own formula's, or else the first's
#' @param fit An unfinished fit.
#' @param prefix,title Strings.
#' @noRd
second_index <- function(fit, prefix, title) {
  own <- fit$parts$second %||% fit$parts$selection
  design <- own %||% fit_design(fit)
  design$takes_offset <- FALSE
  list(design = design, prefix = prefix, title = title, follows = is.null(own))
}

#' @export
estimator.socreg_limited <- function(fit) {
  estimate_limited
}

#' Find the maximum, or the limit that the likelihood rises toward
#' @param fit An unclassed fit.
#' @noRd
estimate_limited <- function(fit) {
  fit <- prepare_limited(fit)
  model <- engine_model(fit)
  climbs <- lapply(model_kind(fit)$starts(fit, model), climb_from, fit, model)
  best <- highest_of(climbs)
  scout <- model_kind(fit)$scout
  given <- if (!is.null(fit$start)) climb_from(fit$start, fit, model, warm_up = FALSE)
  found <- choose_peak(best, c(climbs, if (!is.null(scout)) scout(fit, model, best)), given)
  fit <- record_climb(fit, found$chosen)
  fit$peaks <- peak_table(found$peaks, fit)
  record_limited_null(fit)
}

#' `prepare_indexes()`, with steps measured in the outcome's own units
#' @inheritParams estimate_limited
#' @noRd
prepare_limited <- function(fit) {
  fit <- prepare_indexes(fit)
  first <- seq_along(fit$indexes[[1]]$basis$kept)
  fit$reach[first] <- fit$reach[first] / (fit$frame$spread %||% 1)
  fit
}

#' Newton-Raphson from one start, stopped if it goes flat
#' @param start Numeric vector.
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param warm_up Logical, as in `maximise()`.
#' @param control List from `read_control()`.
#' @return As `maximise()`, and whether it `is_peak`.
#' @noRd
climb_from <- function(start, fit, model, warm_up = TRUE, control = fit$control) {
  found <- maximise(model, start, fit$reach, control, warm_up = warm_up, stop_when_flat = TRUE)
  found$is_peak <- found$status == "converged"
  if (found$status == "flat" && fit$family == "negbin_inflated") {
    # A peak of the Poisson model that this one holds is finite in all but theta.
    control$max_iterations <- 3
    held <- maximise(model, found$coefficients, fit$reach, control, length(start))
    found$is_peak <- held$status == "converged"
  }
  found
}

#' The best of some climbs
#' @param climbs List of results of `maximise()`.
#' @noRd
highest_of <- function(climbs) {
  best <- NULL
  for (found in climbs) {
    # A later run must be really higher, or else settled where the earlier is not.
    margin <- 1e-9 * abs(found$value) * if (found$status == "converged") -1 else 1
    if (identical(best$status, "converged")) margin <- abs(margin)
    if (is.null(best) || best$status == "bad_start" || isTRUE(found$value > best$value + margin)) {
      best <- found
    }
  }
  best
}

#' A fit with the likelihood of the model that has no predictors
#' @param fit An unclassed fit with its estimates.
#' @noRd
record_limited_null <- function(fit) {
  condense <- model_kind(fit)$condense
  if (is.null(condense)) {
    return(fit)
  }
  null <- fit
  null[c("separation", "start")] <- NULL
  null$control <- read_control(NULL)
  for (k in equations(fit)) {
    design <- fit$indexes[[k]]$design
    null$indexes[[k]]$design <- keep_terms(design, which(design$intercept))
    null$indexes[[k]]$basis <- plain_basis(numeric(sum(design$intercept)))
  }
  offsets <- lapply(fit$indexes, function(index) index$design$offsets)
  rows <- if (is.null(fit$frame$offset) && length(unlist(offsets)) == 0) condense(fit)
  if (!is.null(rows)) {
    null$frame <- list(
      response = rows$y, weights = rows$weights, size = length(rows$y), spread = fit$frame$spread
    )
  }
  null$reach <- rep(1, length(estimated_columns(null)))
  if (fit_design(null)$intercept) null$reach[1] <- 1 / (fit$frame$spread %||% 1)
  model <- engine_model(null)
  best <- highest_of(lapply(model_kind(fit)$starts(null, model), climb_from, null, model))
  fit$null_likelihood <- best$value
  fit$df.null <- fit$frame$n - length(null$reach)
  saturated <- if (identical(fit$zeros, "none")) saturated_counts(fit) else 0
  floor <- fit$null_likelihood
  if (fit$family == "negbin") {
    # As in MASS, both deviances are measured at the fitted theta.
    start <- c(best$coefficients[-length(null$reach)], log(count_theta(fit)))
    floor <- maximise(model, start, null$reach, null$control, length(start))$value
  }
  fit$deviance <- 2 * (saturated - fit$log_likelihood) * sample_scale(fit)
  fit$null.deviance <- 2 * (saturated - floor) * sample_scale(fit)
  fit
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

#' `level_start()` for any one of a model's indexes
#' @param fit A fit.
#' @param model Its engine model.
#' @param k Integer: the index.
#' @param level Number.
#' @noRd
index_start <- function(fit, model, k, level) {
  model$indexes <- model$indexes[k]
  design <- fit$indexes[[k]]$design
  if (length(design$names) == 0) numeric() else level_start(model, design, level)
}

#' Some of a model's indexes under another family, fitted roughly as a start
#' @inheritParams index_start
#' @param family String.
#' @param response Vector over the data rows.
#' @param start Numeric vector.
#' @param tolerance Number.
#' @noRd
fit_part <- function(fit, model, k, family, response, start, tolerance = 0.01) {
  index <- rep(seq_along(fit$indexes), lengths(lapply(fit$indexes, function(x) x$basis$kept)))
  model[c("family", "indexes", "responses")] <- list(family, model$indexes[k], list(response))
  control <- utils::modifyList(read_control(NULL), list(tolerance = tolerance))
  maximise(model, start, fit$reach[index %in% k], control, warm_up = TRUE, stop_when_flat = TRUE)
}
