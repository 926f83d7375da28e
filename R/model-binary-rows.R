# A binary fit's rows: their residuals, and how well they are predicted.

#' A binary fit's unweighted residuals, exact however close a probability is to
#' 0 or 1
#' @param fit An unclassed binary fit.
#' @param type String.
#' @noRd
binary_residuals <- function(fit, type) {
  model <- engine_model(fit, rows = fit$frame$rows)
  y <- row_response(fit$frame)
  if (!is_grouped(fit$frame)) {
    return(case_residuals(fit, model, y, type))
  }
  # A group's residual blends an event's and a non-event's.
  event <- case_residuals(fit, with_values(model, 1), 1, type)
  other <- case_residuals(fit, with_values(model, 0), 0, type)
  blend <- function(event, other) {
    replace(y * event, y == 0, 0) + replace((1 - y) * other, y == 1, 0)
  }
  if (type != "deviance") {
    return(blend(event, other))
  }
  # An outcome's probability is exp(-d^2 / 2), where d is its deviance residual.
  side <- sign(blend(exp(-other^2 / 2), -exp(-event^2 / 2)))
  side * sqrt(pmax(0, blend(event^2 + 2 * log(y), other^2 + 2 * log1p(-y))))
}

#' The residuals of single binary cases
#' @inheritParams binary_residuals
#' @param model Its engine model, whose response is `y`.
#' @param y Numeric vector of 0 and 1, or one of them for every row.
#' @noRd
case_residuals <- function(fit, model, y, type) {
  coefficients <- engine_coefficients(fit)
  if (type == "working") {
    # The other outcome's log probability has slope -P' / (1 - P) for an event, and else P' / P.
    model <- with_values(model, 1 - model$responses[[1]])
    return(-1 / first_column(row_values(model, coefficients, "slope", "observed")))
  }
  logs <- row_values(model, coefficients, "value", "observed")
  sign <- 2 * y - 1
  if (!is.null(fit$solution$separation)) {
    side <- sign(index_moves(fit, model, fit$solution$separation$direction)[, 1]) *
      used_rows(model) %in% fit$solution$separation$rows
    logs[side != 0] <- log(side == sign)[side != 0]
  }
  sign * switch(type,
    response = -expm1(logs),
    pearson = exp(-logs / 2) * sqrt(-expm1(logs)),
    deviance = sqrt(-2 * logs)
  )
}

#' A binary fit's rows: their `index` and probability `p`, and their weights of
#' `events` and `others`, on the scale of the sample
#' @param fit A binary fit, or a linear probability model.
#' @noRd
binary_cases <- function(fit) {
  fit <- unclass(fit)
  frame <- fit$frame
  y <- row_response(frame)
  weights <- take_rows(frame$unweighted$weights %||% case_weights(frame), frame$rows) %||% 1
  if (has_sampling_weights(fit)) weights <- weights * frame$n / sum(weights)
  list(
    index = predict_rows(fit, frame, link_target)$estimate,
    p = predict_rows(fit, frame)$estimate,
    events = weights * y, others = weights * (1 - y)
  )
}

#' The variances of a binary fit's index and of its latent error
#' @param fit A binary fit.
#' @param cases List from `binary_cases()`.
#' @noRd
latent_variances <- function(fit, cases = binary_cases(fit)) {
  error <- model_of(fit)$link(fit)$latent_variance
  c(index = weighted_variance(cases$index, cases$events + cases$others), error = error)
}

#' A binary fit's measures of discriminatory power
#' @param fit A binary fit.
#' @noRd
binary_measures <- function(fit) {
  cases <- binary_cases(fit)
  p <- cases$p
  weights <- cases$events + cases$others
  risk <- sum(weights) * fit$solution$outcome * (1 - fit$solution$outcome)
  latent <- latent_variances(fit, cases)
  c(
    likelihood_r_squared(fit),
    mckelvey_zavoina = latent[["index"]] / sum(latent),
    explained_risk = 1 - sum(weights * p * (1 - p)) / risk,
    efron = 1 - sum(cases$events * (1 - p)^2 + cases$others * p^2) / risk,
    tjur = sum(cases$events * p) / sum(cases$events) - sum(cases$others * p) / sum(cases$others)
  )
}
