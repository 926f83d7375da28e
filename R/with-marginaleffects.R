# The marginaleffects package.

sanitize_model_specific.socreg_fit <- function(model, calling_function = NULL, ...) {
  fit <- check_fit(model)
  asked <- running_frame("marginaleffects", c("predictions", "comparisons", "hypotheses"))
  if (is.null(asked)) {
    return(fit)
  }
  if (!isFALSE(asked$joint %||% FALSE) && !is.null(fit$frame$cluster)) {
    abort_joint_test("marginaleffects")
  }
  check_whole_error(fit, asked$type, "marginaleffects")
  comparison <- if (is.character(asked$comparison)) asked$comparison else ""
  is_averaged <- !isFALSE(asked$by %||% FALSE) || any(endsWith(comparison, "avg"))
  if (is_averaged && isFALSE(asked$wts %||% FALSE) && !is.null(averaging_weights(fit))) {
    abort(
      "bad_weights", "This fit is weighted, and marginaleffects would average its rows as equals.",
      i = "Add {.code wts = TRUE} for the fit's weights, or name others with {.arg wts}."
    )
  }
  set_defaults(asked, fit, identical(calling_function, "predictions") && !is_averaged)
  fit
}

#' Set the defaults that marginaleffects picks by a model's class, with no generic for them
#' @param asked The frame of its running function.
#' @param fit A fit.
#' @param is_unit_prediction Logical: are these predictions for single rows?
#' @noRd
set_defaults <- function(asked, fit, is_unit_prediction) {
  has_df <- is.character(asked$df) || any(is.finite(asked$df)) ||
    is_given(running_frame("marginaleffects", is_outermost = TRUE), "df")
  if (!is.null(fit$frame$cluster) && !has_df) asked$df <- max(1, fit$variance$df)
  if (is_unit_prediction && is.null(asked$type) && is.null(asked$hypothesis) && has_link(fit)) {
    asked$type <- "invlink(link)"
  }
}

#' The weights with which a fit's rows are averaged, or `NULL` if they are equal
#' @param fit A fit.
#' @noRd
averaging_weights <- function(fit) {
  frame <- fit$frame
  weights <- take_rows(frame$unweighted$weights %||% case_weights(frame), frame$rows)
  if (any(weights != weights[1])) weights
}

#' Is a fit's mean a fixed, curved function of x'b?
#' @param fit A fit.
#' @noRd
has_link <- function(fit) {
  !is.null(model_of(fit)[["glm"]]) && can(fit, "link_scale") && is.null(fit$solution$separation)
}

#' @exportS3Method marginaleffects::get_coef
get_coef.socreg_fit <- function(model, ...) {
  fit <- check_fit(model)
  kept <- estimated_columns(fit)
  # What is left of an infinite coefficient still moves the predictions that are finite.
  marks <- ifelse(is.finite(fit$coefficients[kept]), "", " (finite stand-in)")
  stats::setNames(engine_coefficients(fit)[kept], paste0(names(fit$coefficients)[kept], marks))
}

#' @exportS3Method marginaleffects::set_coef
set_coef.socreg_fit <- function(model, coefs, ...) {
  fit <- check_fit(model)
  kept <- estimated_columns(fit)
  is_finite <- is.finite(fit$coefficients[kept])
  fit$solution$finite[kept] <- coefs
  fit$coefficients[kept[is_finite]] <- coefs[is_finite]
  fit
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.socreg_fit <- function(model, vcov = NULL, ...) {
  fit <- check_fit(model)
  if (isFALSE(vcov)) {
    return(NULL)
  }
  check_estimator(fit, "marginaleffects")
  if (!is.null(vcov) && !isTRUE(vcov)) {
    # Its names for variances vary by version. Where one fails, it would warn and go on.
    fit <- with_covariance(fit, withCallingHandlers(NextMethod(), warning = function(w) {
      abort("bad_argument", "This {.arg vcov} cannot be computed.", x = "{conditionMessage(w)}")
    }))
  }
  kept <- estimated_columns(fit)
  names <- names(get_coef.socreg_fit(fit))
  structure(finite_covariance(fit)[kept, kept, drop = FALSE], dimnames = list(names, names))
}

#' The covariance of a fit's coefficients, and of the stand-ins for those that are not finite
#' @param fit A fit.
#' @noRd
finite_covariance <- function(fit) {
  covariance <- contrast_covariance(basis_map(fit), fit$variance$working)
  own <- which(is.finite(fit$coefficients[seq_len(nrow(covariance))]))
  covariance[own, own] <- fit$variance$covariance[own, own]
  covariance
}

#' @exportS3Method marginaleffects::get_predict
get_predict.socreg_fit <- function(model, newdata = input_frame(model), type = "response",
                                   times = NULL, ...) {
  model <- check_fit(model)
  # It nudges predictors past their observed range on purpose.
  predicted <- suppressWarnings(
    stats::predict(model, newdata, type %||% "response", times = times), "socreg_extrapolation"
  )
  table <- data.frame(
    rowid = newdata[["rowid"]] %||% seq_len(nrow(newdata)), estimate = as.vector(predicted)
  )
  if (is.matrix(predicted)) {
    table$group <- factor(rep(colnames(predicted), each = nrow(predicted)), colnames(predicted))
  }
  table
}
