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
#' @param is_new Logical: might some rows be beyond what the fit determines?
#' @return List of `estimate`, and perhaps `error`.
#' @noRd
predict_rows <- function(fit, frame, target = mean_target, with_error = FALSE, is_new = FALSE) {
  model <- target_model(fit, frame, target)
  coefficients <- engine_coefficients(fit)
  estimate <- row_values(model, coefficients, "value", target$request)
  error <- if (with_error) {
    covariance <- fit$variance$working
    if (!is.null(model$map)) covariance <- model$map %*% covariance %*% t(model$map)
    sqrt(pmax(0, row_values(model, coefficients, "value_variance", target$request, covariance)))
  }
  is_link <- target$request == "link"
  if (has_no_index(fit) && target$request %in% c("link", "latent")) estimate[] <- NA
  side <- separated_side(fit, model, target)
  ends <- which(side != 0)
  estimate[ends] <- if (is_link) side[ends] * Inf else side[ends] > 0
  unknown <- if (is_new) undetermined_rows(fit, model)
  if (any(unknown)) {
    warn(
      "not_estimable",
      "The fitted data cannot determine a prediction for
       {describe_rows(frame, used_rows(frame)[unknown])} of {.arg newdata}.",
      i = "It depends on a coefficient that is NA, so it is NA too."
    )
    estimate[unknown] <- NA
  }
  if (length(frame$gappy) > 0 && target$request != "selection") estimate[gappy_rows(frame)] <- NA
  if (with_error) {
    is_pinned <- moves_along(fit, model, fit$variance$pinned$directions)
    error[!is.finite(estimate) | side != 0 | is_pinned] <- NA
  }
  list(estimate = estimate, error = error)
}

mean_target <- new_target(0, "mean")
link_target <- new_target(0, "link")

#' Have a fit's first coefficients run off together with an ancillary parameter?
#' @param fit A fit.
#' @noRd
has_no_index <- function(fit) {
  any(fit$boundary %in% c("divergent", "log_sigma rises", "log_theta falls"))
}

#' For each row, 1 or -1 if separation sends a target to that end, and otherwise 0
#'
#' Beyond binary models, the finite solution is already at the limit of a mean.
#' @param fit A fit.
#' @param model An engine model of the rows.
#' @param target A target.
#' @return Numeric vector, or a single 0.
#' @noRd
separated_side <- function(fit, model, target = mean_target) {
  is_index <- target$request == "link" || (target$request == "latent" && fit$kind != "count")
  if (is.null(fit$separation) || !(is.null(fit$kind) || is_index)) {
    return(0)
  }
  fit$kind <- NULL
  margin <- index_moves(fit, model, fit$separation$direction)[, target$response + 1]
  sign(margin) * (abs(margin) > 1e-4)
}

#' Which rows' predictions depend on a coefficient that the data leave open
#' @inheritParams separated_side
#' @noRd
undetermined_rows <- function(fit, model) {
  separation <- fit$separation
  is_decided <- if (!is.null(separation)) {
    rowSums(abs(index_moves(fit, model, separation$direction)) > 1e-4) > 0
  }
  moves_along(fit, model, fit$dependencies) |
    (!(is_decided %||% FALSE) & moves_along(fit, model, separation$free))
}

#' Which rows' indexes change along any of some directions
#' @inheritParams separated_side
#' @param directions Matrix with a row for each of the first coefficients, or `NULL`.
#' @noRd
moves_along <- function(fit, model, directions) {
  if (length(directions) == 0) {
    return(FALSE)
  }
  directions <- as.matrix(directions)
  reach <- pmax(column_reach(model), column_reach(engine_model(fit, rows = fit$frame$rows)))
  # Rounding and the rank tolerance leave a little of what cancels, and a direction
  # found from the information is less exact.
  tolerance <- if (is.null(fit$fixed)) 1e-7 else 1e-4
  moved <- FALSE
  for (k in seq_len(ncol(directions))) {
    size <- sum(abs(directions[, k]) * reach[seq_len(nrow(directions))])
    moved <- moved | rowSums(abs(index_moves(fit, model, directions[, k])) > tolerance * size) > 0
  }
  moved
}

#' Limits by the delta method, on the scale that keeps them possible
#' @param fit A fit.
#' @param target A target.
#' @inheritParams wald_limits
#' @noRd
target_limits <- function(fit, target, estimate, error, level) {
  df <- fit$variance$df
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
