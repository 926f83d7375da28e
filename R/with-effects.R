# The effects and ggeffects packages.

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
    c(fixed = "count", zero_inflated = "response", zi_prob = "zero")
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
