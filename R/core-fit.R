# The steps that every fitter takes, and the object that they build. A fit has four parts:
#   spec      what was asked for
#     model, family    the names of its description, and of the engine's family
#     indexes          see design-indexes.R; `parts` has the designs of other formulas
#     fixed_responses  what the family reads after the outcome, such as censoring limits
#     options, control, start, vcov   the model's own choices, and the common ones
#     terms, na.action, contrasts     as in lm; `arguments` has the call's values, for update()
#   frame     the data; see frame-build.R
#   solution  what was found: lm's and glm's figures under their names, and
#     finite           the coefficients with a finite stand-in for NA and Inf
#     dependencies     a column for each aliased coefficient, giving an index of 0
#     outcome          the description's summary of the outcome
#     separation, boundary, peaks     see core-unbounded.R and core-peaks.R
#   variance  see core-variance.R
# Beside them stand the `call` and `coefficients`, which other packages overwrite, the
# `notices` that the user was given, and the `format_version` (see docs/architecture.md).

format_version <- 2L

#' Fit a model, and warn of what the user should know
#' @param request List from `read_request()`.
#' @param model String: the name of its description.
#' @param options List of the model's own choices.
#' @param start,control The user's values.
#' @noRd
new_fit <- function(request, model, options = NULL, start = NULL, control = NULL) {
  description <- descriptions[[model]]
  vcov <- check_choice(request$vcov, variance_types, "vcov")
  if (!is.null(description$can$second_formula)) request <- split_at_bar(request)
  built <- build_frame(request)
  if (is.null(description$can$durations) && is_duration(built$frame$variables[[1]])) {
    abort(
      "bad_outcome", "The outcome is a duration, which this model does not take.",
      i = "Use {.fn fit_cox}, {.fn fit_duration} or {.fn fit_discrete_time}."
    )
  }
  frame <- description$code_outcome(built$frame, options)
  frame <- settle_levels(settle_weights(frame, request, !is.null(description$can$squares)))
  check_labelled_amounts(frame)
  contrasts <- request$contrasts
  if (length(built$parts) > 0 && is.list(contrasts)) {
    elsewhere <- names(frame$variables)[-seq_along(attr(built$terms, "variables")[-1])]
    contrasts <- contrasts[!rlang::names2(contrasts) %in% elsewhere]
  }
  design <- build_design(built$terms, frame$variables, contrasts)
  spec <- list(
    model = model, family = description$family, indexes = list(list(design = design)),
    parts = if (length(built$parts) > 0) {
      lapply(built$parts, part_design, frame$variables, request$contrasts)
    },
    fixed_responses = frame$limits, options = options, control = read_control(control), vcov = vcov,
    terms = built$terms, na.action = built$na.action, contrasts = design$contrasts,
    arguments = request$arguments
  )
  frame$limits <- NULL
  fit <- description$specify(
    list(format_version = format_version, call = request$call, spec = spec, frame = frame)
  )
  if (vcov != "model") check_variance_type(fit, vcov, frame$cluster)
  fit$spec$indexes <- description$indexes(fit)
  if (length(fit$spec$indexes) > 1) check_coefficient_names(fit)
  if (!is.null(start)) fit$spec$start <- read_start(start, coefficient_names(fit))
  fit <- with_progress("Fitting", description$finish(solve_fit(fit, is_reweighed = TRUE)))
  fit$notices <- fit_notices(fit)
  announce(fit$notices)
  classed(fit)
}

#' Refuse too many coefficients, or a predictor that has another parameter's name
#' @param fit An unsolved fit with several indexes.
#' @noRd
check_coefficient_names <- function(fit) {
  names <- coefficient_names(fit)
  if (length(names) > most_columns) {
    abort(
      "too_many_columns",
      "The model needs {format_count(length(names))} coefficients, and the limit is
       {format_count(most_columns)}.",
      i = "Use fewer predictors, or merge categories."
    )
  }
  for (name in names[duplicated(names) & seq_along(names) > length(fit_design(fit)$names)]) {
    abort(
      "bad_variable", "Two coefficients would be named {.var {name}}.", i = "Rename the predictor."
    )
  }
}

#' A fit with its solution and variance, found silently
#' @param fit An unclassed fit that has neither. `$` on a classed list is slow.
#' @param is_reweighed Logical: estimate any weights that the model estimates?
#' @noRd
solve_fit <- function(fit, is_reweighed = FALSE) {
  description <- model_of(fit)
  withCallingHandlers("std::range_error" = function(e) abort_overflow(fit$frame), {
    if (is_reweighed) fit <- description$reweigh(fit)
    fit$solution <- list(outcome = description$summarise(fit))
    fit <- description$estimate(fit)
  })
  if (!is.null(fit$spec$vcov)) {
    fit$variance <- compute_variance(fit, fit$spec$vcov, fit$frame$cluster)
  }
  fit
}

#' A fit with its model's classes
#' @param fit A fit.
#' @noRd
classed <- function(fit) {
  class(fit) <- c(model_of(fit)$classes, "socreg_fit")
  fit
}

#' A fit with its coefficients named, and NA where aliased
#' @param fit An unclassed fit whose bases are set.
#' @param solution Numeric vector from the engine.
#' @noRd
set_coefficients <- function(fit, solution) {
  kept <- estimated_columns(fit)
  coefficients <- rep(NA_real_, length(solution))
  coefficients[kept] <- solution[kept]
  names(coefficients) <- coefficient_names(fit)
  fit$coefficients <- coefficients
  fit$solution$finite <- solution
  fit$solution$rank <- length(kept)
  fit$solution$df.residual <- fit$frame$n - length(kept)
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
    type <- if ("working" %in% model_of(fit)$residual_types) "working" else "response"
    row_residuals(check_intact(fit), type, named = TRUE)
  },
  fitted.values = function(fit) row_fitted(check_intact(fit), "response"),
  linear.predictors = function(fit) row_fitted(check_intact(fit), "link"),
  weights = function(fit) row_weights(check_intact(fit)$frame),
  prior.weights = function(fit) lazy_fields$weights(fit) %||% rep(1, fit$frame$n),
  y = function(fit) {
    # lmtest's tests of residuals start from this field, and refit it by least squares.
    if (is_running("lmtest")) check_plain_rows(fit, "This test in lmtest", "independence")
    frame <- check_intact(fit)$frame
    stats::setNames(row_response(frame), row_labels(frame))
  },
  offset = function(fit) take_rows(fit$frame$offset, fit$frame$rows),
  model = function(fit) stats::model.frame(fit),
  xlevels = function(fit) {
    lapply(Filter(is.factor, fit$frame$variables[predictor_positions(fit)]), levels)
  },
  assign = function(fit) fit_design(fit)$term_of - fit_design(fit)$intercept,
  aic = function(fit) stats::AIC(fit),
  family = function(fit) fit_family(fit),
  qr = function(fit) twin_qr(fit)
)

#' @export
`$.socreg_fit` <- function(x, name) {
  value <- .subset2(x, name)
  if (is.null(value)) other_field(x, name, pmatch) else value
}

#' @export
`[[.socreg_fit` <- function(x, i, exact = TRUE, ...) {
  value <- .subset2(x, i)
  if (is.null(value) && is.character(i)) {
    other_field(x, i, if (isTRUE(exact)) match else pmatch)
  } else {
    value
  }
}

#' @export
with.socreg_fit <- function(data, expr, ...) {
  check_dots(with.socreg_fit, ...)
  expression <- substitute(expr)
  fields <- lapply(rlang::set_names(all.vars(expression)), function(name) data[[name]])
  eval(expression, Filter(Negate(is.null), fields), parent.frame())
}

#' One of lm's or the documented fields, wherever the fit keeps it; or `NULL`
#' @param fit A fit.
#' @param name String.
#' @param find Function: `match` or `pmatch`.
#' @noRd
other_field <- function(fit, name, find) {
  fit <- check_fit(fit)
  own <- unclass(fit)
  fields <- c(own, own$spec[c("terms", "na.action", "contrasts")], own$solution, lazy_fields)
  value <- fields[find(name, names(fields))][[1]]
  if (is.function(value)) value(fit) else value
}
