# The performance package. Its checks of a model are listed in with-loading.R.

#' @exportS3Method performance::r2
r2.socreg_fit <- function(model, ci = NULL, ...) {
  model <- check_fit(model)
  if (isTRUE(ci > 0)) {
    return(performance::r2(base_twin(model, "An interval for R-squared"), ci = ci, ...))
  }
  measures <- r_squared(model)
  if (can(model, "deviance") && !can(model, "squares")) {
    # performance measures Nagelkerke's from the saturated model.
    gains <- -expm1((c(model$deviance, 0) - model$null.deviance) / model$frame$n)
    measures[["nagelkerke"]] <- gains[1] / gains[2]
  }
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
model_performance.socreg_fit <- function(model, metrics = "all", ...) {
  model <- check_fit(model)
  if (has_twin(model) && is.null(model$frame$weights) && is.null(model$solution$separation)) {
    return(performance::model_performance(build_twin(model), metrics = metrics, ...))
  }
  refuse_arguments("estimator", ...)
  figures <- c(glance(model)[c("AIC", "BIC")], lapply(r2.socreg_fit(model), unname))
  if (!can(model, "categories")) figures$RMSE <- sqrt(performance_mse.socreg_fit(model))
  if (!any(metrics %in% c("all", "common"))) {
    kinds <- sub("^R2_[TN].*", "R2", sub("_adjusted", "_ADJ", names(figures)))
    for (name in setdiff(toupper(metrics), kinds)) {
      abort("bad_argument", "This fit has no {.val {name}}.", i = "It has {.val {kinds}}.")
    }
    figures <- figures[kinds %in% toupper(metrics)]
  }
  structure(list2DF(figures), class = c("performance_model", "data.frame"))
}

#' @exportS3Method performance::performance_mse
performance_mse.socreg_fit <- function(model, ...) {
  fit <- check_intact(model)
  squares <- as.matrix(row_residuals(fit, "response")^2)
  weights <- averaging_weights(fit) %||% rep(1, nrow(squares))
  stats::weighted.mean(rowMeans(squares), weights, na.rm = TRUE)
}

#' @exportS3Method performance::check_collinearity
check_collinearity.socreg_fit <- function(x, component = "conditional", ...) {
  fit <- check_intact(x)
  if (!component %in% c("conditional", "count", if (is.null(fit$spec$parts)) "all")) {
    refuse_arguments("component", component = component)
  }
  # Without a twin, the predictors' own VIFs are those of any linear model of them.
  model <- if (is.null(twin_obstacle(fit, "estimates")) && is.null(fit$solution$separation)) {
    build_twin(fit)
  } else {
    fit <- repeat_cases(fit)
    fit$frame$response <- sin(seq_len(fit$frame$size))
    call_on_frame(fit, quote(stats::lm), list())
  }
  performance::check_collinearity(model, ...)
}
