# Predictions for the effects and ggeffects packages, and for insight, which the latter asks.

#' @exportS3Method effects::Effect
Effect.socreg_fit <- function(focal.predictors, mod, ..., vcov. = NULL, fixed.predictors = NULL,
                              sources) {
  fit <- check_intact(mod)
  if (is.null(focal.predictors)) {
    return(stats::formula(fit))
  }
  fit_family(fit)
  check_estimator(fit, "The effects package")
  check_finite_fit(fit, "The effects package")
  fit <- with_covariance(fit, vcov.)
  # It takes the grid from the twin, and every figure from the fit.
  twin <- build_twin(fit)
  own <- seq_along(twin$coefficients)
  twin$coefficients[] <- fit$coefficients[own]
  twin$df.residual <- fit$variance$df
  if (is.finite(twin$df.residual) && !can(fit, "squares")) {
    twin$family$family <- sub("^(binomial|poisson)", "quasi\\1", twin$family$family)
  }
  if (has_sampling_weights(fit) || is_grouped(fit$frame)) {
    weights <- averaging_weights(fit) %||% rep(1, length(twin$residuals))
    typical <- function(x) stats::weighted.mean(x, weights)
    fixed.predictors <- utils::modifyList(
      list(typical = typical, offset = typical, apply.typical.to.factors = TRUE),
      as.list(fixed.predictors)
    )
  }
  kept <- own[!is.na(twin$coefficients)]
  effects::Effect(
    focal.predictors, twin, ...,
    vcov. = fit$variance$covariance[kept, kept, drop = FALSE], fixed.predictors = fixed.predictors
  )
}

get_predictions.socreg_fit <- function(model, data_grid, terms, ci_level, type, typical, vcov,
                                       vcov_args, condition, interval, bias_correction,
                                       link_inverse, model_info, verbose, ...) {
  fit <- with_insight_covariance(check_fit(model), vcov, vcov_args)
  check_dots(get_predictions.socreg_fit, ...)
  # As for pscl's models, "fixed" is the count equation alone.
  types <- if (model_info$is_zero_inflated) {
    c(fixed = "count", zero_inflated = "response", zi_prob = if (!model_info$is_hurdle) "zero")
  } else {
    c(fixed = "response")
  }
  type <- types[[check_choice(type, names(types), "type")]]
  if (!can(fit, "inference")) ci_level <- NULL
  table <- prediction_table(fit, data_grid, type, ci_level, interval == "prediction")
  errors <- table$std.error
  if (has_link(fit)) errors <- prediction_table(fit, data_grid, "link", ci_level, FALSE)$std.error
  figures <- table[setdiff(names(table), c("row", "std.error"))]
  structure(
    cbind(data_grid[table$row, , drop = FALSE], figures),
    std.error = if (!all(is.na(errors))) errors, prediction.interval = interval == "prediction"
  )
}

#' @exportS3Method insight::get_predicted
get_predicted.socreg_fit <- function(x, data = NULL, predict = "expectation", ci = NULL,
                                     vcov = NULL, vcov_args = NULL, ...) {
  fit <- with_insight_covariance(check_fit(x), vcov, vcov_args)
  refuse_arguments(c("iterations", "ci_method", "ci_type"), ...)
  data <- data %||% list(...)$newdata
  predict <- predict %||% list(...)$type
  type <- switch(predict,
    expectation = ,
    prediction = "response",
    classification = "class",
    predict
  )
  if (type == "class") {
    chances <- if (can(fit, "binary")) stats::predict(fit, data)
    return(if (is.null(chances)) stats::predict(fit, data, type) else as.numeric(chances > 0.5))
  }
  table <- prediction_table(fit, data, type, ci, predict == "prediction")
  limits <- stats::setNames(
    table[c("std.error", "conf.low", "conf.high")], c("SE", "CI_low", "CI_high")
  )
  if (is.null(table$response.level)) {
    return(structure(
      table$predicted,
      ci_data = if (!is.null(ci)) limits, data = data, class = c("get_predicted", "numeric")
    ))
  }
  labels <- data.frame(Row = table$row, Response = table$response.level)
  structure(
    cbind(labels, Predicted = table$predicted),
    ci_data = if (!is.null(ci)) cbind(labels, limits), class = c("get_predicted", "data.frame")
  )
}

#' Predictions with a row for each case, or for each case and category
#' @param fit A fit.
#' @param data Data frame, or `NULL` for the fitted rows.
#' @param type String: a type of prediction.
#' @param level Number, or `NULL` or NA for no interval.
#' @param is_new_case Logical: is the interval for a new case, and not for the mean?
#' @noRd
prediction_table <- function(fit, data, type, level, is_new_case) {
  fit$spec$na.action <- NULL
  predict <- function(...) {
    suppressWarnings(stats::predict(fit, data, type, ...), "socreg_extrapolation")
  }
  values <- predict()
  table <- data.frame(row = seq_len(NROW(values)), predicted = as.vector(values))
  table[c("std.error", "conf.low", "conf.high")] <- NA_real_
  if (is.matrix(values)) table$response.level <- rep(colnames(values), each = nrow(values))
  if (isTRUE(level > 0)) {
    found <- predict(TRUE, if (is_new_case) "prediction" else "confidence", level)
    table$std.error <- as.vector(found$se.fit)
    table[c("conf.low", "conf.high")] <- matrix(found$fit, ncol = 3)[, 2:3, drop = FALSE]
  }
  table
}
