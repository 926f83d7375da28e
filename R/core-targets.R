# What a fit can predict. A "target" is one number for each row:
#   request   a `Request` of src/families/family.h
#   response  the category, count or index that the request is about
#   scale     on which its interval is built: "identity", "log" or "logit"
#   is_linear whether it is just one of the indexes
#   values, average  if the engine cannot compute it: functions of a frame that give each row's,
#             and given weights, their sum as `average_prediction()` does
# A `type` of prediction is a list of targets, named if they are several, with the
# `phrase` that printouts use for it.

#' A target
#' @param response Number.
#' @param request,scale Strings.
#' @param is_linear Logical.
#' @noRd
new_target <- function(response, request, scale = "identity", is_linear = request == "link") {
  list(response = response, request = request, scale = scale, is_linear = is_linear)
}

#' A type of prediction that has one target
#' @param phrase String.
#' @param ... Passed to `new_target()`.
#' @noRd
one_target <- function(phrase, ...) {
  structure(list(new_target(0, ...)), phrase = phrase)
}

#' The targets of a type of prediction
#' @param fit A fit.
#' @param type The user's value.
#' @param counts The user's value: the counts whose probabilities are wanted.
#' @param also Character vector: other types that the caller handles itself.
#' @param argument String: what the user called `type`.
#' @return List of targets, with attributes `type` and `phrase`.
#' @param times Numeric vector, or `NULL`.
#' @noRd
read_targets <- function(fit, type = "response", counts = NULL, also = NULL, argument = "type",
                         times = NULL) {
  types <- model_of(fit)$targets(fit)
  types$link <- types$link %||% one_target("x'b", "link")
  if (identical(type, "probs")) type <- "probability"
  type <- check_choice(type, c(names(types), also), argument)
  targets <- types[[type]]
  # A type that is a function names the one of these that it takes.
  given <- list(counts = counts, times = times)
  taken <- if (is.function(targets)) names(formals(targets))[2]
  for (name in setdiff(names(given)[lengths(given) > 0], taken)) {
    abort("bad_argument", if (name == "counts") {
      "{.arg counts} is for a count model's {.code type = \"probability\"}."
    } else {
      "{.arg times} is for a model of durations, with a {.arg type} such as {.val survival}."
    })
  }
  if (is.function(targets)) targets <- targets(fit, given[[taken]])
  structure(targets %||% list(), type = type)
}

#' A column that says which of several targets each row of a table is about
#' @param targets List from `read_targets()`.
#' @param positions Integer vector.
#' @return List with that one column, or with none if there is one target.
#' @noRd
target_column <- function(targets, positions) {
  if (!is.null(attr(targets, "times"))) {
    list(time = attr(targets, "times")[positions])
  } else if (!is.null(names(targets))) {
    list(category = names(targets)[positions])
  }
}

#' The engine model that computes a target on a frame's rows
#' @param fit An unclassed fit.
#' @param frame A frame.
#' @param target A target.
#' @return An engine model. If it has a `map`, its parameters are that matrix times
#'   the fit's working parameters.
#' @noRd
target_model <- function(fit, frame, target) {
  model <- with_values(engine_model(fit, frame, frame$rows), target$response)
  if (target$request == "link" && has_thresholds(fit)) {
    # The working index is centred, and x'b is not.
    model <- c(without_bases(model), list(map = engine_basis_map(model)))
  }
  model
}

#' A target's predictions on a frame's rows
#' @inheritParams target_model
#' @param with_error Logical.
#' @param is_new Logical: are these other rows than the fitted ones?
#' @return List of `estimate`, and perhaps `error` and `df`.
#' @noRd
predict_rows <- function(fit, frame, target = read_targets(fit)[[1]], with_error = FALSE,
                         is_new = FALSE) {
  if (!is.null(target$average)) {
    return(predict_own_target(fit, frame, target, with_error))
  }
  model <- target_model(fit, frame, target)
  coefficients <- engine_coefficients(fit)
  is_linear <- target$is_linear
  # Aliasing leaves a fitted row open only in an equation that it does not inform.
  may_be_open <- is_new || !is.null(fit$solution$separation) ||
    !is.null(fit$spec$indexes[[1]]$is_partial)
  if (may_be_open && !is_linear) model <- at_infinity(fit, model, target)
  estimate <- model$values %||% row_values(model, coefficients, "value", target$request)
  if (may_be_open && is_linear) {
    own <- diag(length(model$indexes))[, target$response + 1, drop = FALSE]
    states <- margin_states(fit, model, own)
    if (!is.null(states)) estimate <- ifelse(states[, 1] == 0, estimate, states[, 1] * Inf)
  }
  if (is_new && anyNA(estimate)) {
    warn(
      "not_estimable",
      "The fitted data cannot determine a prediction for
       {describe_rows(frame, used_rows(frame)[is.na(estimate)])} of {.arg newdata}.",
      i = "It depends on a coefficient that is NA or infinite, so it is NA."
    )
  }
  if (isTRUE(fit$solution$has_no_index) && target$request %in% c("link", "latent")) estimate[] <- NA
  if (length(frame$gappy) > 0 && target$request != "selection") estimate[gappy_rows(frame)] <- NA
  if (!with_error) {
    return(list(estimate = estimate))
  }
  error <- variance_roots(fit, function(working) {
    if (!is.null(model$map)) working <- model$map %*% working %*% t(model$map)
    row_values(model, coefficients, "value_variance", target$request, working)
  })
  error[!is.finite(estimate) | model$is_saturated %||% FALSE] <- NA
  list(estimate = estimate, error = error, df = prediction_df(fit, model, target))
}

#' The same for a target that its model computes
#' @inheritParams predict_rows
#' @noRd
predict_own_target <- function(fit, frame, target, with_error) {
  estimate <- target$values(frame)
  if (!with_error) {
    return(list(estimate = estimate))
  }
  if (length(estimate) > most_columns) {
    abort(
      "bad_argument", "This prediction has errors for up to {format_count(most_columns)} rows.",
      i = "Give fewer in {.arg newdata}, or use {.fn adjusted_means} for their average."
    )
  }
  error <- vapply(used_rows(frame), function(row) {
    found <- new_estimates(fit, list(target$average(replace(frame, "rows", list(row)), 1)))
    delta_errors(found, found$gradients)
  }, 0)
  list(estimate = estimate, error = error, df = fit$variance$df)
}

#' The degrees of freedom of each row's prediction, or one number for them all
#' @inheritParams target_model
#' @param model The target's engine model.
#' @noRd
prediction_df <- function(fit, model, target) {
  if (is.null(fit$variance$few)) {
    return(fit$variance$df)
  }
  fit$variance$few$adjusted <- adjusted_clusters(fit)
  map <- model$map %||% engine_basis_map(model)
  rows <- used_rows(model)
  batches <- split(rows, (seq_along(rows) - 1L) %/% 10000L)
  unlist(use.names = FALSE, lapply(batches, function(rows) {
    model <- on_rows(model, rows)
    slopes <- row_values(model, engine_coefficients(fit), "slope", target$request)
    contrast_df(
      fit, matrix(apply(map, 2, along_rows, model = model, slopes = slopes), length(rows))
    )
  }))
}

mean_target <- new_target(0, "mean")
link_target <- new_target(0, "link")

#' Limits by the delta method, on the scale that keeps them possible
#' @param fit A fit.
#' @param target A target.
#' @inheritParams wald_interval
#' @noRd
target_interval <- function(fit, target, estimate, error, level, df) {
  if (target$scale == "identity") {
    return(wald_interval(estimate, error, level, df))
  }
  if (target$scale == "log") {
    return(exp(wald_interval(log(estimate), error / estimate, level, df)))
  }
  link <- fixed_link(fit) %||% log_odds
  index <- link$quantile(pmin(estimate, 1))
  spread <- ifelse(is.finite(index), error / link$density(index), 0 * error)
  link$probability(wald_interval(index, spread, level, df))
}

# The scale of a probability that has no link of its own.
log_odds <- list(quantile = stats::qlogis, probability = stats::plogis, density = stats::dlogis)

#' The link that takes a binary fit's one index to its probability, or `NULL`
#' @param fit A fit.
#' @noRd
fixed_link <- function(fit) {
  if (can(fit, "binary_link") && can(fit, "link_scale")) model_of(fit)$link(fit)
}

#' One vector, or a matrix with a column for each of several targets
#' @param columns List of vectors.
#' @param targets List from `read_targets()`.
#' @noRd
bind_targets <- function(columns, targets) {
  if (is.null(names(targets))) {
    return(columns[[1]])
  }
  matrix(unlist(columns), ncol = length(columns), dimnames = list(NULL, names(targets)))
}

#' The estimates of some targets, as `bind_targets()` shapes them
#' @inheritParams target_model
#' @inheritParams bind_targets
#' @noRd
predict_targets <- function(fit, frame, targets) {
  bind_targets(lapply(targets, function(target) predict_rows(fit, frame, target)$estimate), targets)
}
