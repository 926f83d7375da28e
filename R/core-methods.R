#' The usual methods for a fit
#'
#' A fit answers these as an `lm` or `glm` does. It also has their fields, such as
#' `$coefficients`, `$residuals` and `$df.residual`.
#'
#' @param object,x,formula A socreg fit.
#' @param data Data frame: other rows than the fitted ones, with or without the outcome.
#' @param type String: the `"prior"` weights, or the `"working"` ones of `glm`'s last step.
#' @param complete Logical: keep aliased coefficients, which are `NA`?
#' @param ... Other packages' own arguments. One that would change base R's result is an error.
#'
#' @details `nobs()` counts cases: the sum of frequency weights or of trials, and
#'   otherwise the rows with positive weight. Grouped data have the log
#'   likelihood and deviance of their single cases, so `AIC()` and `BIC()` do not
#'   depend on how the data were grouped.
#'
#'   A deviance is twice the log likelihood's distance from that of a model that fits every
#'   case exactly. Censored, selected, truncated and two-part models have no such model:
#'   `deviance()` gives -2 times their log likelihood, and printouts call it `-2 log L`.
#'
#'   Sampling weights give no true likelihood, so `logLik()`, `AIC()` and `BIC()`
#'   refuse them. The deviance then has the weights scaled to average 1.
#'
#'   `family()` gives `glm`'s family, and refuses a model whose mean no link gives.
#'
#'   `model.matrix()` builds the matrix on request. Fitting never does.
#' @return As the same methods for [lm()] and [glm()].
#'
#' @section What a fit holds:
#' A fit holds the variables of its model and no other column, nor anything else
#' from the function that made it. Of the rows that `subset` left out it holds only
#' their number, and any summary that the formula took from the whole data, such as `mean(x)`
#' or a spline's knots. Rows with missing values stay. [saveRDS()] saves all that a fit needs.
#'
#' The variables are shared with the data and not copied. If data.table changes
#' them in place, methods that read them stop with a `socreg_data_changed` error.
#' The columns of a data.table itself are copied, and so are safe.
#' @examples
#' fit <- fit_logit(working ~ young_children + age, wives)
#' coef(fit)
#' c(logLik(fit), AIC(fit), BIC(fit), nobs(fit))
#' head(model.matrix(fit))
#' @param contrasts.arg Named list: other contrasts than the fit's.
#' @name fit-methods
NULL

#' @rdname fit-methods
#' @export
coef.socreg_fit <- function(object, complete = TRUE, ...) {
  coefficients <- .subset2(check_fit(object), "coefficients")
  if (complete) coefficients else coefficients[!is.na(coefficients)]
}

#' @rdname fit-methods
#' @export
nobs.socreg_fit <- function(object, ...) {
  object <- check_fit(object)
  object$frame$n
}

#' @rdname fit-methods
#' @export
family.socreg_fit <- function(object, ...) {
  fit_family(check_fit(object))
}

#' @rdname fit-methods
#' @export
deviance.socreg_fit <- function(object, ...) {
  object <- check_fit(object)
  object$solution$deviance
}

#' @rdname fit-methods
#' @export
df.residual.socreg_fit <- function(object, ...) {
  object <- check_fit(object)
  if (!is.null(object$variance$few) && is_running("multcomp")) abort_joint_test("multcomp")
  # These take it for the degrees of freedom of a test.
  is_tests <- is_complex_sample(object) && (is_running("mice") || is_running("multcomp"))
  min(object$solution$df.residual, if (is_tests) object$variance$df)
}

#' @rdname fit-methods
#' @export
sigma.socreg_fit <- function(object, ...) {
  object <- check_fit(object)
  sigma <- model_of(object)$sigma %||%
    abort("invalid_statistic", "This model has no error SD: {model_title(object)}.")
  sigma(object)
}

#' @rdname fit-methods
#' @export
weights.socreg_fit <- function(object, type = c("prior", "working"), ...) {
  object <- check_fit(object)
  weights <- if (can(object, "squares")) object$weights else object$prior.weights
  if (check_choice(type, c("prior", "working")) == "working" && !can(object, "linear")) {
    model <- engine_model(object, rows = object$frame$rows)
    curvature <- row_values(model, object$solution$finite, "curvature", "expected")
    weights <- (weights %||% 1) * first_column(curvature)
  }
  if (!is.null(weights)) pad_excluded(object, weights)
}

#' @rdname fit-methods
#' @export
logLik.socreg_fit <- function(object, ...) {
  fit <- unclass(check_fit(object))
  refuse_arguments("REML", ...)
  if (fit$variance$is_sandwich && is_pooling_likelihoods()) {
    check_likelihood_valid(fit, "A pooled likelihood-ratio test")
  }
  frame <- fit$frame
  check_unbiased(fit, "A likelihood, AIC or BIC")
  check_has_likelihood(fit, "AIC, BIC or a likelihood-ratio test")
  if (has_sampling_weights(fit)) {
    abort(
      "invalid_statistic",
      "A fit with sampling weights has no true likelihood, and so no AIC, BIC
       or likelihood-ratio test.",
      i = "Compare models with {.fn anova}, which gives Wald tests."
    )
  }
  is_linear <- can(fit, "squares")
  value <- if (is_linear) {
    normal_likelihood(fit, fit$solution$deviance)
  } else {
    fit$solution$log_likelihood
  }
  structure(value, nobs = frame$n, df = fit$solution$rank + is_linear, class = "logLik")
}

#' The normal log likelihood of a least squares fit, at its best variance
#' @param fit A linear fit.
#' @param error_squares Number: a weighted error sum of squares.
#' @noRd
normal_likelihood <- function(fit, error_squares) {
  n <- fit$frame$n
  value <- -n / 2 * (log(2 * pi * error_squares / n) + 1)
  if (weighs_as(fit$frame, "precision")) {
    frame <- check_unchanged(fit)$frame
    logs <- log(row_precisions(frame)) * (take_rows(frame$counts, frame$rows) %||% 1)
    value <- value + sum(logs[is.finite(logs)]) / 2
  }
  value
}

#' @rdname fit-methods
#' @export
formula.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  formula <- stats::formula(x$spec$terms)
  second <- x$spec$parts$second$formula
  if (identical(sys.function(sys.parent()), stats::expand.model.frame)) {
    return(with_data_in_scope(formula, x))
  }
  if (!is.null(second)) formula[[3]] <- call("|", formula[[3]], second[[3]])
  formula
}

#' @rdname fit-methods
#' @export
terms.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  terms <- x$spec$terms
  variables <- x$frame$variables[seq_len(length(attr(terms, "variables")) - 1)]
  structure(terms, dataClasses = vapply(variables, stats::.MFclass, ""))
}

#' @rdname fit-methods
#' @export
model.frame.socreg_fit <- function(formula, data = NULL, ...) {
  fit <- check_intact(formula)
  refuse_arguments(c("subset", "weights"), ...)
  frame <- fit$frame
  terms <- stats::terms(fit)
  columns <- frame$variables
  if (!is.null(data)) {
    has_outcome <- all(names(frame_inputs(frame, 1)) %in% names(data))
    if (!has_outcome) terms <- stats::delete.response(terms)
    positions <- c(if (has_outcome) 1, predictor_positions(fit))
    frame <- new_frame(fit, data, positions)
    columns <- frame$variables[positions]
  }
  if (!is.null(frame$weight_type)) {
    before <- length(attr(fit$spec$terms, "variables")) - 1
    columns <- append(columns, list("(weights)" = given_weights(frame)), before)
  }
  rows <- used_rows(frame)
  names <- if (is.null(frame$row_names)) rows else frame$row_names[rows]
  structure(
    lapply(columns, take_rows, frame$rows),
    row.names = if (anyDuplicated(names)) make.unique(as.character(names)) else names,
    terms = terms, na.action = if (is.null(data)) fit$spec$na.action, class = "data.frame"
  )
}

#' @rdname fit-methods
#' @export
model.matrix.socreg_fit <- function(object, data = NULL, contrasts.arg = NULL, ...) {
  object <- check_fit(object)
  # A model frame's variables are already computed.
  frame <- if (is.null(attr(data, "terms"))) stats::model.frame(object, data) else data
  contrasts <- utils::modifyList(as.list(object$spec$contrasts), as.list(contrasts.arg))
  columns <- stats::model.matrix(attr(frame, "terms"), frame, if (length(contrasts) > 0) contrasts)
  if (!has_thresholds(object)) {
    return(columns)
  }
  assign <- attr(columns, "assign")[-1]
  structure(columns[, -1, drop = FALSE], assign = assign, contrasts = attr(columns, "contrasts"))
}
