# The parameters package, from which modelsummary takes its estimates.

#' @exportS3Method parameters::model_parameters
model_parameters.socreg_fit <- function(model, ci = 0.95, ci_method = NULL, bootstrap = FALSE,
                                        standardize = NULL, exponentiate = FALSE, vcov = NULL,
                                        vcov_args = NULL, component = "all", ...) {
  fit <- check_fit(model)
  ci_method <- ci_method %||% if (!bootstrap) "wald"
  if (bootstrap || !is.null(standardize)) {
    twin <- base_twin(
      fit, "Standardizing or resampling in parameters",
      if (bootstrap) "independence" else if (is.null(vcov)) "variance" else "cases"
    )
    return(parameters::model_parameters(
      twin,
      ci = ci, ci_method = ci_method, bootstrap = bootstrap, standardize = standardize,
      exponentiate = exponentiate, vcov = vcov, vcov_args = vcov_args, ...
    ))
  }
  fit <- with_insight_covariance(fit, vcov, vcov_args)
  if (ci_method == "profile") check_likelihood_valid(fit, "A profile interval")
  method_df(fit, ci_method)
  attr(fit, "joined_component") <- component
  table <- utils::getS3method("model_parameters", "default", envir = asNamespace("parameters"))(
    fit,
    ci = ci, ci_method = ci_method, exponentiate = exponentiate, ...
  )
  if (!isFALSE(exponentiate) && length(ancillary_names(fit)) > 0) {
    # An ancillary parameter is no ratio.
    plain <- model_parameters.socreg_fit(fit, ci, ci_method, component = component, ...)
    is_ancillary <- table$Parameter %in% ancillary_names(fit)
    table[is_ancillary, ] <- plain[is_ancillary, names(table)]
  }
  finish_parameters(table, fit, ci_method, deparse1(substitute(model)))
}

#' parameters's table with its components and labels, and each coefficient's own degrees of freedom
#' @param table Result of `model_parameters()`.
#' @param fit A fit.
#' @param method String: its `ci_method`.
#' @param name String: what the user called the fit.
#' @noRd
finish_parameters <- function(table, fit, method, name) {
  rows <- match(table$Parameter, unquoted(names(fit$coefficients)))
  table$df_error <- rep_len(method_df(fit, method), length(fit$coefficients))[rows]
  table <- with_components(fit, table)
  # It finds labels only for the classes on insight's list.
  labels <- lapply(fit$spec$indexes, function(index) column_labels(index$design, fit$frame, NULL))
  labels <- unlist(labels)[rows]
  is_labelled <- !is.na(labels) & labels != equation_names(fit)[rows]
  shown <- attr(table, "pretty_names")[table$Parameter]
  if (length(fit$spec$indexes) > 1 || anyNA(shown) || is.null(shown)) shown <- table$Parameter
  names(shown) <- table$Parameter
  prefixes <- substr(table$Parameter, 1, nchar(table$Parameter) - nchar(equation_names(fit)[rows]))
  structure(
    table,
    object_name = name, pretty_names = shown,
    pretty_labels = replace(shown, is_labelled, paste0(prefixes, labels)[is_labelled])
  )
}

#' The degrees of freedom that one of parameters's methods stands for
#' @param fit A fit.
#' @param method String, or `NULL`.
#' @noRd
method_df <- function(fit, method) {
  methods <- c("wald", "profile", "normal", "residual")
  switch(check_choice(tolower(method %||% "wald"), methods, "ci_method"),
    normal = Inf,
    residual = get_df.socreg_fit(fit),
    coefficient_df(fit)
  )
}

#' @exportS3Method parameters::standard_error
standard_error.socreg_fit <- function(model, component = "all", vcov = NULL, vcov_args = NULL,
                                      ...) {
  fit <- with_insight_covariance(check_fit(model), vcov, vcov_args)
  parameter_table(fit, component, SE = standard_errors(fit))
}

#' @exportS3Method parameters::p_value
p_value.socreg_fit <- function(model, dof = NULL, method = NULL, component = "all", vcov = NULL,
                               vcov_args = NULL, ...) {
  fit <- with_insight_covariance(check_fit(model), vcov, vcov_args)
  p <- two_sided_p(coefficient_table(fit)[, 3], dof %||% method_df(fit, method))
  parameter_table(fit, component, p = p)
}

#' @exportS3Method parameters::ci
ci.socreg_fit <- function(x, ci = 0.95, dof = NULL, method = NULL, component = "all", vcov = NULL,
                          vcov_args = NULL, ...) {
  fit <- with_insight_covariance(check_fit(x), vcov, vcov_args)
  errors <- if (can(fit, "inference")) standard_errors(fit) else NA
  do.call(rbind, lapply(ci, function(level) {
    limits <- if (identical(method, "profile")) {
      stats::confint(fit, level = level, method = "profile")
    } else {
      wald_interval(fit$coefficients, errors, check_level(level), dof %||% method_df(fit, method))
    }
    parameter_table(fit, component, CI = level, CI_low = limits[, 1], CI_high = limits[, 2])
  }))
}
