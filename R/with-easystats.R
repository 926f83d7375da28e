# The insight, parameters and performance packages, which modelsummary and
# marginaleffects also ask about a model.

#' @exportS3Method insight::model_info
model_info.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  description <- model_of(x)
  link <- if (!is.null(description$glm_link)) description$glm_link(x) else description$link_name
  name <- if (is.list(link)) link$name else link
  family <- if (can(x, "binary_link") || can(x, "categories")) {
    stats::binomial(if (is.character(link)) link else "logit")
  } else {
    if (can(x, "counts")) stats::poisson() else stats::gaussian(name %||% "identity")
  }
  # insight fills its long list of flags for a glm, and those that differ are then set.
  stand_in <- stats::glm(
    y ~ 1, family, data.frame(y = c(family$family == "gaussian", 1, 1) * c(2, 1, 1))
  )
  has_zero_part <- can(x, "counts") && can(x, "second_formula")
  flags <- list(
    is_linear = can(x, "linear"), is_ordinal = has_thresholds(x), is_cumulative = has_thresholds(x),
    is_multinomial = can(x, "contrasts"), is_negbin = isTRUE(description$has_dispersion),
    is_zero_inflated = has_zero_part, is_hurdle = has_zero_part && is.null(description$is_mixture),
    is_censored = can(x, "two_margins"),
    is_truncated = if (can(x, "counts")) {
      least_count(x) > 0
    } else {
      can(x, "limits") && !can(x, "two_margins")
    },
    is_survey = has_sampling_weights(x), n_obs = stats::nobs(x)
  )
  if (can(x, "categories")) flags[c("is_binomial", "is_bernoulli")] <- FALSE
  if (is_grouped(x$frame)) flags$is_bernoulli <- FALSE
  if (flags$is_negbin) flags$family <- "negative binomial"
  if (is.list(link)) flags[c("link_function", "is_logit")] <- list(name, FALSE)
  utils::modifyList(insight::model_info(stand_in), flags)
}

#' @exportS3Method insight::find_formula
find_formula.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  parts <- list(conditional = stats::formula(x$spec$terms))
  if (can(x, "counts") && can(x, "second_formula")) {
    parts$zero_inflated <- (x$spec$parts$second$formula %||% parts$conditional)[-2]
  } else if (length(x$spec$parts) > 0 && length(equations(x)) > 1) {
    # Their other tools look for predictors here alone.
    parts$conditional[[3]] <- call("+", parts$conditional[[3]], x$spec$parts[[1]]$formula[[3]])
  }
  structure(parts, class = c("insight_formula", "list"))
}

#' @exportS3Method insight::get_data
get_data.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  data <- input_frame(x)
  original <- tryCatch(original_data(x, NULL, globalenv()), socreg_error = function(e) NULL)
  # Its other columns can serve as groups or weights.
  if (is.data.frame(original) && nrow(original) == source_size(x$frame)) {
    others <- setdiff(names(original), names(data))
    if (!isTRUE(list(...)$additional_variables)) {
      others <- intersect(others, all.vars(x$call$weights))
    }
    data[others] <- as.data.frame(original)[source_rows(x$frame), others, drop = FALSE]
  }
  data
}

#' @exportS3Method insight::get_parameters
get_parameters.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  data.frame(Parameter = names(x$coefficients), Estimate = unname(x$coefficients))
}

#' @exportS3Method insight::find_parameters
find_parameters.socreg_fit <- function(x, flatten = FALSE, ...) {
  x <- check_fit(x)
  if (flatten) names(x$coefficients) else list(conditional = names(x$coefficients))
}

#' @exportS3Method insight::get_varcov
get_varcov.socreg_fit <- function(x, vcov = NULL, vcov_args = NULL, ...) {
  x <- check_fit(x)
  requested_covariance(x, vcov_args$cluster %||% vcov_args$type %||% vcov)
}

#' @exportS3Method insight::get_df
get_df.socreg_fit <- function(x, type = "residual", ...) {
  x <- check_fit(x)
  switch(type %||% "residual",
    model = x$solution$rank + can(x, "squares"),
    normal = Inf,
    wald = x$variance$df,
    x$solution$df.residual
  )
}

#' @exportS3Method insight::find_statistic
find_statistic.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  if (is.finite(x$variance$df)) "t-statistic" else "z-statistic"
}

#' @exportS3Method insight::get_loglikelihood
get_loglikelihood.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  stats::logLik(x)
}

#' @exportS3Method parameters::model_parameters
model_parameters.socreg_fit <- function(model, ci = 0.95, exponentiate = FALSE, vcov = NULL,
                                        vcov_args = NULL, ...) {
  model <- check_fit(model)
  if (!is.null(vcov)) {
    covariance <- get_varcov.socreg_fit(model, vcov, vcov_args)
    shared <- if (is.null(rownames(covariance))) {
      which(!is.na(model$coefficients))
    } else {
      rownames(covariance)
    }
    model$variance$covariance[shared, shared] <- covariance
  }
  table <- tidy(model, TRUE, ci %||% 0.95, isTRUE(exponentiate))
  is_ratio <- isTRUE(exponentiate) & !table$term %in% ancillary_names(model)
  table$std.error <- table$std.error * ifelse(is_ratio, table$estimate, 1)
  df <- model$variance$df
  table <- data.frame(
    Parameter = table$term, Coefficient = table$estimate, SE = table$std.error, CI = ci %||% 0.95,
    CI_low = table$conf.low, CI_high = table$conf.high, t = table$statistic,
    df_error = coefficient_df(model),
    p = table$p.value
  )
  if (!is.finite(df)) names(table)[7] <- "z"
  structure(table, ci = ci, class = c("parameters_model", "see_parameters_model", "data.frame"))
}

#' @exportS3Method performance::r2
r2.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  measures <- r_squared(model)
  names <- c(r2 = "R2", adjusted = "R2_adjusted", tjur = "R2_Tjur", nagelkerke = "R2_Nagelkerke")
  # The measure that performance gives for the same glm.
  chosen <- if (can(model, "squares")) {
    1:2
  } else {
    model_of(model)$best_measure %||% intersect(c("nagelkerke", "r2"), names(measures))[1]
  }
  values <- lapply(measures[chosen], unname)
  structure(
    stats::setNames(
      Map(stats::setNames, values, r_squared_labels[names(values)]), names[names(values)]
    ),
    model_type = sub(" (regression|model)?( ?by | ?in two).*", "", model_title(model)),
    class = "r2_generic"
  )
}

#' @exportS3Method performance::model_performance
model_performance.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  figures <- c(glance(model)[c("AIC", "BIC")], lapply(r2.socreg_fit(model), unname))
  if (!can(model, "categories")) {
    figures$RMSE <- sqrt(stats::weighted.mean(
      row_residuals(model, "response")^2,
      take_rows(frame_counts(model$frame) %||% rep(1, model$frame$size), model$frame$rows),
      na.rm = TRUE
    ))
  }
  structure(list2DF(figures), class = c("performance_model", "data.frame"))
}
