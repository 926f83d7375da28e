# The steps that every fitter takes, and the object that they build.
#
# Beside lm's fields, a fit holds:
#   frame            the data (see frame-build.R)
#   family, indexes  the engine's family and its indexes (see fit-indexes.R)
#   kind, constants  for chapters 8 to 10: see fit-limited.R
#   finite_solution  the coefficients with a finite stand-in for NA and Inf
#   dependencies     a column for each aliased coefficient, giving an index of 0
#   bread, variance  see infer-variance.R
#   parts            designs of other formulas, such as a variance model's
#   unsplit          a linear probability model's grouped frame, before `split_trials()`
#   settings         the values of the call's small arguments, for update()
#   notices          what the user was warned of
#   format_version   of these fields; see docs/architecture.md

format_version <- 2L

#' An unfinished fit, with its frame and design
#' @param request List from `read_request()`.
#' @param family String: the engine's family.
#' @param classes Character vector: the fit's classes below `socreg_fit`.
#' @param code_outcome Function that checks and codes a frame's outcome.
#' @param ... Further fields, such as the fitter's own settings.
#' @noRd
new_fit <- function(request, family, classes, code_outcome, ...) {
  built <- build_frame(request)
  built$frame$limits <- if (length(built$limits) > 0) built$limits
  frame <- code_outcome(built$frame)
  frame <- settle_weights(frame, request, "socreg_linear" %in% classes)
  frame <- settle_levels(frame)
  check_labelled_amounts(frame)
  contrasts <- request$contrasts
  if (length(built$parts) > 0 && is.list(contrasts)) {
    elsewhere <- names(frame$variables)[-seq_along(attr(built$terms, "variables")[-1])]
    contrasts <- contrasts[!rlang::names2(contrasts) %in% elsewhere]
  }
  design <- build_design(built$terms, frame$variables, contrasts)
  check_variance_type(request$vcov, frame$cluster, family, frame$weight_type)
  fit <- list(
    format_version = format_version, call = request$call, terms = built$terms,
    na.action = built$na.action, contrasts = design$contrasts,
    frame = frame, family = family, indexes = list(list(design = design)),
    variance_type = request$vcov, settings = request$settings, ...
  )
  if (length(built$parts) > 0) {
    fit$parts <- lapply(built$parts, part_design, frame$variables, request$contrasts)
  }
  class(fit) <- c(classes, "socreg_fit")
  fit
}

#' Estimate an unfinished fit, and warn of what the user should know
#' @param fit An unfinished fit.
#' @noRd
finish_fit <- function(fit) {
  fit <- with_progress("Fitting", estimate(fit))
  fit$notices <- fit_notices(unclass(fit))
  announce(.subset2(fit, "notices"))
  fit
}

#' A fit with its estimates and variance computed afresh, silently
#' @param fit A fit, finished or not.
#' @noRd
estimate <- function(fit) {
  classes <- class(fit)
  run <- estimator(fit)
  # `$` on a classed list looks for a method each time.
  fit <- unclass(fit)
  fit[c("separation", "boundary", "notices", "fixed", "held", "peaks")] <- NULL
  fit <- guard_overflow(fit$frame, run(fit))
  fit$variance <- compute_variance(fit, fit$variance_type, fit$frame$cluster)
  class(fit) <- classes
  fit
}

#' The function that estimates a class of fit, from and to an unclassed list
#' @param fit A fit.
#' @noRd
estimator <- function(fit) {
  UseMethod("estimator")
}

#' A fit with its coefficients named, and NA where aliased
#' @param fit An unclassed fit whose bases are set.
#' @param solution Numeric vector from the engine.
#' @noRd
set_coefficients <- function(fit, solution) {
  kept <- estimated_columns(fit)
  fit$finite_solution <- solution
  fit$coefficients <- rep(NA_real_, length(solution))
  fit$coefficients[kept] <- solution[kept]
  names(fit$coefficients) <- coefficient_names(fit)
  fit$rank <- length(kept)
  fit$df.residual <- fit$frame$n - fit$rank
  fit
}

#' Run code, and name the variable if the engine's sums overflow
#' @param frame A frame.
#' @param code Expression, evaluated lazily.
#' @noRd
guard_overflow <- function(frame, code) {
  withCallingHandlers(code, "std::range_error" = function(e) abort_overflow(frame))
}

#' Refuse values whose squares a double cannot hold
#' @param frame A frame.
#' @noRd
abort_overflow <- function(frame) {
  found <- digest(shared_columns(frame))[, 1:2, drop = FALSE]
  found[!is.finite(found)] <- 0
  largest <- apply(abs(found), 1, max)
  abort(
    "too_large",
    "{.var {names(which.max(largest))}} has values as large as
     {format(max(largest), digits = 2)}, and the sums of squares overflow.",
    i = "If such a value is a code for missing, set it to NA. If not, rescale
         the variable."
  )
}

#' Fields that are computed when asked for, because each is as long as the data
#' @noRd
lazy_fields <- list(
  residuals = function(fit) {
    type <- if (is.null(fit$kind) || fit$family == "poisson") "working" else "response"
    row_residuals(check_intact(fit), type, named = TRUE)
  },
  fitted.values = function(fit) row_fitted(check_intact(fit), "response"),
  linear.predictors = function(fit) row_fitted(check_intact(fit), "link"),
  weights = function(fit) row_weights(check_intact(fit)$frame),
  prior.weights = function(fit) lazy_fields$weights(fit) %||% rep(1, fit$frame$n),
  y = function(fit) {
    frame <- check_intact(fit)$frame
    stats::setNames(row_response(frame), row_labels(frame))
  },
  offset = function(fit) take_rows(fit$frame$offset, fit$frame$rows),
  model = function(fit) stats::model.frame(fit),
  xlevels = function(fit) {
    lapply(Filter(is.factor, fit$frame$variables[predictor_positions(fit)]), levels)
  },
  assign = function(fit) fit_design(fit)$term_of - fit_design(fit)$intercept,
  aic = function(fit) stats::AIC(fit)
)

#' @export
`$.socreg_fit` <- function(x, name) {
  x[[name, exact = FALSE]]
}

#' @export
`[[.socreg_fit` <- function(x, i, exact = TRUE, ...) {
  if (!identical(.subset2(x, "format_version"), format_version)) x <- check_fit(x)
  value <- .subset2(x, i)
  if (!is.null(value) || !is.character(i)) {
    return(value)
  }
  fields <- c(names(x), names(lazy_fields))
  name <- fields[if (isTRUE(exact)) match(i, fields) else pmatch(i, fields)]
  if (name %in% names(lazy_fields)) lazy_fields[[name]](x) else .subset2(x, name)
}
