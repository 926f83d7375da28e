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
    is_linear = can(x, "linear"), is_ordinal = can(x, "thresholds"),
    is_cumulative = can(x, "thresholds"),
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
get_data.socreg_fit <- function(x, additional_variables = FALSE, ...) {
  x <- check_fit(x)
  # These take medians and SDs of the rows, so each case needs its own.
  asked <- running_frame("marginaleffects", c("predictions", "comparisons"))
  if (is_running("ggeffects") || (is_running("marginaleffects") && !is.numeric(asked$wts))) {
    x <- repeat_cases(x)
  }
  # The data's other columns can serve as groups or weights.
  wanted <- if (!isTRUE(additional_variables)) all.vars(x$call$weights)
  data <- with_other_columns(input_frame(x), x, wanted)
  data[["(weights)"]] <- averaging_weights(x)
  if (!is.null(x$cases)) {
    data[c("(weights)", if (is.symbol(x$call$weights)) as.character(x$call$weights))] <- 1
  }
  data
}

#' @exportS3Method insight::find_weights
find_weights.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  is_averaged <- !is.null(averaging_weights(x)) && is_running("marginaleffects")
  if (is_averaged) "(weights)" else if (!is.null(x$call$weights)) expression_name(x$call$weights)
}

#' @exportS3Method insight::n_obs
n_obs.socreg_fit <- function(x, ...) {
  stats::nobs(x)
}

#' @exportS3Method insight::get_response
get_response.socreg_fit <- function(x, ...) {
  fit <- check_intact(x)
  if (!can(fit, "binary") || is_grouped(fit$frame) || is.null(fit$frame$response)) {
    return(NextMethod())
  }
  # Other packages take the second value for the event.
  given <- take_rows(fit$frame$variables[[1]], fit$frame$rows)
  coded <- row_response(fit$frame)
  if (is.factor(given) && all(coded == (as.integer(given) > 1))) given else coded
}

#' @exportS3Method insight::find_transformation
find_transformation.socreg_fit <- function(x, include_all = FALSE, ...) {
  fit <- check_fit(x)
  # insight reads it only from the classes on its list, so it is shown an empty one.
  formula <- stats::formula(fit$spec$terms)
  if (can(fit, "binary") || can(fit, "categories")) formula[[2]] <- quote(outcome)
  stand_in <- list(call = call("lm", formula), terms = stats::terms(formula))
  insight::find_transformation(structure(stand_in, class = "lm"), include_all = include_all, ...)
}

#' insight compares only models of the classes on its list, so it is given twins
#' @param ... Fits, and other objects.
#' @param only_models,verbose As in insight.
#' @exportS3Method insight::ellipsis_info
#' @noRd
ellipsis_info.socreg_fit <- function(..., only_models = TRUE, verbose = TRUE) {
  models <- lapply(list(...), function(x) {
    if (inherits(x, "socreg_fit")) base_twin(x, "A comparison of models in easystats") else x
  })
  names <- make.unique(vapply(match.call(expand.dots = FALSE)$..., expression_name, ""))
  arguments <- c(unname(models), only_models = only_models, verbose = verbose)
  found <- do.call(insight::ellipsis_info, arguments)
  if (length(models) > 1 && length(found) == length(models)) names(found) <- names
  found
}

#' @exportS3Method insight::link_inverse
link_inverse.socreg_fit <- function(x, ...) {
  insight_link(x, "linkinv")
}

#' @exportS3Method insight::link_function
link_function.socreg_fit <- function(x, ...) {
  insight_link(x, "linkfun")
}

#' A fit's link or its inverse, or a refusal
#' @param fit A fit.
#' @param part String: a field of a family.
#' @noRd
insight_link <- function(fit, part) {
  fit <- check_fit(fit)
  if (can(fit, "thresholds")) {
    return(stats::make.link(model_of(fit)$link_name)[[part]])
  }
  # ggeffects fetches it for every model, and applies it only to x'b.
  if (is_running("ggeffects")) function(x) fit_family(fit)[[part]](x) else fit_family(fit)[[part]]
}

#' The part of a model that each coefficient is in, by insight's names
#' @param fit A fit.
#' @noRd
insight_components <- function(fit) {
  roles <- coefficient_roles(fit)
  parts <- if (can(fit, "thresholds")) {
    ifelse(roles$is_ancillary, "alpha", "beta")
  } else {
    second <- if (can(fit, "counts")) "zero_inflated" else "selection"
    is_first <- roles$index == 1 | can(fit, "contrasts")
    ifelse(roles$is_ancillary, "auxiliary", ifelse(is_first, "conditional", second))
  }
  replace(rep("auxiliary", length(fit$coefficients)), seq_along(parts), parts)
}

#' The positions of the coefficients that insight's `component` names
#' @param fit A fit.
#' @param component String, or `NULL` for all.
#' @noRd
component_columns <- function(fit, component) {
  parts <- insight_components(fit)
  wanted <- switch(component %||% "all",
    all = parts,
    conditional = c("conditional", "alpha", "beta"),
    location = setdiff(parts, "auxiliary"),
    zi = "zero_inflated",
    dispersion = ,
    distributional = "auxiliary",
    check_choice(component, union(c("zero_inflated", "auxiliary"), parts), "component")
  )
  which(parts %in% wanted)
}

#' A table with a row for some coefficients, and their components or responses if there are several
#' @param fit A fit.
#' @param table Data frame whose `Parameter` has coefficients' names.
#' @noRd
with_components <- function(fit, table) {
  rows <- match(unquoted(table$Parameter), unquoted(names(fit$coefficients)))
  parts <- insight_components(fit)
  if (any(parts != parts[1])) table$Component <- parts[rows]
  if (can(fit, "contrasts")) table$Response <- model_of(fit)$tidy_columns(fit)$y.level[rows]
  # modelsummary needs names that differ, unless its `shape` sets the equations apart.
  asker <- running_frame("modelsummary", "get_estimates")
  apart <- if (is.null(asker)) "response" else asker$shape$group_name
  if (any(tolower(names(table)) %in% apart)) table$Parameter <- unquoted(equation_names(fit))[rows]
  table
}

#' Names as insight writes them
#' @param names Character vector.
#' @noRd
unquoted <- function(names) {
  gsub("`", "", names, fixed = TRUE)
}

#' A table of some figures for each coefficient in a component
#' @inheritParams component_columns
#' @param ... Named vectors with a value for each coefficient.
#' @noRd
parameter_table <- function(fit, component, ...) {
  table <- data.frame(Parameter = unquoted(names(fit$coefficients)), ..., row.names = NULL)
  # model_parameters() says which it wants. It joins its columns by name, and labels them later.
  joined <- attr(fit, "joined_component")
  table <- `rownames<-`(table[component_columns(fit, joined %||% component), , drop = FALSE], NULL)
  if (is.null(joined)) with_components(fit, table) else table
}

#' @exportS3Method insight::get_parameters
get_parameters.socreg_fit <- function(x, component = "all", ...) {
  x <- check_fit(x)
  parameter_table(x, component, Estimate = x$coefficients)
}

#' @exportS3Method insight::get_statistic
get_statistic.socreg_fit <- function(x, component = "all", ...) {
  x <- check_fit(x)
  structure(
    parameter_table(x, component, Statistic = coefficient_table(x)[, 3]),
    statistic = find_statistic.socreg_fit(x)
  )
}

#' @exportS3Method insight::find_parameters
find_parameters.socreg_fit <- function(x, component = "all", flatten = FALSE, ...) {
  x <- check_fit(x)
  columns <- component_columns(x, component)
  names <- unquoted(names(x$coefficients))[columns]
  parts <- sub("alpha|beta", "conditional", insight_components(x)[columns])
  if (flatten) names else split(names, factor(parts, unique(parts)))
}

#' @exportS3Method insight::get_varcov
get_varcov.socreg_fit <- function(x, component = "all", vcov = NULL, vcov_args = NULL, ...) {
  fit <- with_insight_covariance(check_fit(x), vcov, vcov_args)
  columns <- setdiff(component_columns(fit, component), aliased_columns(fit))
  fit$variance$covariance[columns, columns, drop = FALSE]
}

#' A fit with the covariance that insight's arguments ask for
#' @param fit A fit.
#' @param vcov `NULL`, a matrix, a function, or insight's name for one of sandwich's.
#' @param vcov_args List of that function's arguments.
#' @noRd
with_insight_covariance <- function(fit, vcov, vcov_args) {
  if (is.null(vcov) && length(vcov_args) > 0) refuse_arguments("vcov_args", vcov_args = vcov_args)
  if (is.character(vcov)) {
    by_name <- utils::getS3method("get_varcov", "default", envir = asNamespace("insight"))
    vcov <- tryCatch(
      by_name(fit, verbose = FALSE, vcov = vcov, vcov_args = vcov_args),
      error = function(e) {
        abort("bad_argument", "This {.arg vcov} cannot be computed.", x = "{conditionMessage(e)}")
      }
    )
  }
  do.call(with_covariance, c(list(fit, vcov), vcov_args))
}

#' @exportS3Method insight::get_df
get_df.socreg_fit <- function(x, type = "residual", ...) {
  x <- check_fit(x)
  switch(tolower(type %||% "residual"),
    model = x$solution$rank + can(x, "squares"),
    normal = Inf,
    residual = ,
    analytical = min(x$solution$df.residual, if (is_complex_sample(x)) x$variance$df),
    x$variance$df
  )
}

#' @exportS3Method insight::find_statistic
find_statistic.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  if (is.finite(x$variance$df)) "t-statistic" else "z-statistic"
}

#' @exportS3Method insight::get_loglikelihood
get_loglikelihood.socreg_fit <- function(x, estimator = "ML", REML = FALSE, check_response = FALSE,
                                         ...) {
  x <- check_fit(x)
  is_transformed <- check_response && can(x, "ordinary") && is.call(x$frame$recipes[[1]])
  if (!REML && toupper(estimator) == "ML" && !is_transformed) {
    return(stats::logLik(x))
  }
  twin <- base_twin(x, "This likelihood", "cases")
  insight::get_loglikelihood(twin, estimator, REML, check_response, ...)
}
