# What a fit can predict. A "target" is one number for each row:
#   request   a `Request` of src/families/family.h
#   response  the category, count or index that the request is about
#   scale     on which its interval is built: "identity", "log" or "logit"
# A `type` of prediction is a list of targets, named if they are several, with the
# `phrase` that printouts use for it.

#' A target
#' @param response Number.
#' @param request,scale Strings.
#' @noRd
new_target <- function(response, request, scale = "identity") {
  list(response = response, request = request, scale = scale)
}

#' A type of prediction that has one target
#' @param phrase String.
#' @inheritParams new_target
#' @noRd
one_target <- function(phrase, request, scale = "identity") {
  structure(list(new_target(0, request, scale)), phrase = phrase)
}

#' The targets of a type of prediction
#' @param fit A fit.
#' @param type The user's value.
#' @param counts The user's value: the counts whose probabilities are wanted.
#' @param also Character vector: other types that the caller handles itself.
#' @param argument String: what the user called `type`.
#' @return List of targets, with attributes `type` and `phrase`.
#' @noRd
read_targets <- function(fit, type = "response", counts = NULL, also = NULL, argument = "type") {
  types <- if (is.null(fit$kind)) {
    scale <- if (is_least_squares(fit)) "identity" else "logit"
    list(response = one_target(response_phrase(fit), "mean", scale))
  } else {
    model_kind(fit)$targets(fit)
  }
  types$link <- one_target("x'b", "link")
  if (fit$family == "multinomial") {
    types$link <- structure(
      lapply(seq_along(fit$indexes) - 1, new_target, "link"),
      names = coded_categories(fit)[-1],
      phrase = paste("the log odds against", coded_categories(fit)[1])
    )
  }
  if (!is.null(fit$frame$categories)) types$probability <- types$response
  is_count <- identical(fit$kind, "count")
  if (identical(type, "probs")) type <- "probability"
  type <- check_choice(type, c(names(types), if (is_count) "probability", also), argument)
  if (is_count && type == "probability") types[[type]] <- count_targets(fit, counts)
  if (!is.null(counts) && !(is_count && type == "probability")) {
    abort("bad_argument", "{.arg counts} is for a count model's {.code type = \"probability\"}.")
  }
  structure(types[[type]] %||% list(), type = type)
}

#' The probability of each of some counts, as targets
#' @inheritParams read_targets
#' @noRd
count_targets <- function(fit, counts) {
  lowest <- as.numeric(fit$zeros == "truncated")
  counts <- counts %||% seq(lowest, min(tally(fit$frame, frame_response(fit$frame))$highest, 100))
  if (!is.numeric(counts) || length(counts) == 0 ||
    !all(is.finite(counts) & counts >= lowest & counts == round(counts))) {
    abort("bad_argument", "{.arg counts} must be whole numbers, {lowest} or more.")
  }
  structure(
    lapply(counts, new_target, "probability", "logit"),
    names = format_fixed(counts, 0),
    phrase = paste("the probability of each count of", outcome_phrase(fit))
  )
}

#' What a fit's default prediction is a prediction of
#' @param fit A fit.
#' @noRd
response_phrase <- function(fit) {
  if (is.null(fit$frame$event)) {
    outcome_phrase(fit)
  } else {
    paste0("P(", sub(" is TRUE$", "", fit$frame$event), ")")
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
  model <- engine_model(fit, frame, frame$rows)
  model$responses[[1]] <- target$response
  if (target$request == "link" && has_thresholds(fit)) {
    # The working index is centred, and x'b is not.
    model$map <- engine_basis_map(model)
    model <- without_bases(model)
  }
  model
}

#' A target's predictions on a frame's rows
#' @inheritParams target_model
#' @param with_error Logical.
#' @param is_new Logical: are these other rows than the fitted ones?
#' @return List of `estimate`, and perhaps `error` and `df`.
#' @noRd
predict_rows <- function(fit, frame, target = mean_target, with_error = FALSE, is_new = FALSE) {
  model <- target_model(fit, frame, target)
  coefficients <- engine_coefficients(fit)
  is_linear <- is_linear_target(fit, target)
  # Aliasing leaves a fitted row open only in an equation that it does not inform.
  may_be_open <- is_new || !is.null(fit$separation) || !is.null(fit$indexes[[1]]$where)
  if (may_be_open && !is_linear) model <- limit_model(fit, model, target)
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
  if (has_no_index(fit) && target$request %in% c("link", "latent")) estimate[] <- NA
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
    model$rows <- rows
    slopes <- row_values(model, engine_coefficients(fit), "slope", target$request)
    contrast_df(fit, matrix(apply(map, 2, along_rows, model = model, slopes = slopes), length(rows)))
  }))
}

mean_target <- new_target(0, "mean")
link_target <- new_target(0, "link")

#' Have a fit's first coefficients run off together with an ancillary parameter?
#' @param fit A fit.
#' @noRd
has_no_index <- function(fit) {
  any(fit$boundary %in% c("divergent", "log_sigma rises", "log_theta falls"))
}

#' Limits by the delta method, on the scale that keeps them possible
#' @param fit A fit.
#' @param target A target.
#' @inheritParams wald_limits
#' @noRd
target_limits <- function(fit, target, estimate, error, level, df) {
  if (target$scale == "identity") {
    return(wald_limits(estimate, error, level, df))
  }
  if (target$scale == "log") {
    return(exp(wald_limits(log(estimate), error / estimate, level, df)))
  }
  link <- binary_links[[if (fit$family %in% c("probit", "cloglog")) fit$family else "logit"]]
  index <- link$quantile(pmin(estimate, 1))
  spread <- ifelse(is.finite(index), error / link$density(index), 0 * error)
  link$probability(wald_limits(index, spread, level, df))
}
