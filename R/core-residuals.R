#' Fitted values and residuals
#'
#' Both are computed when asked for, so a fit stores neither.
#'
#' @param object A socreg fit.
#' @param type String. As for [lm()] and [glm()]:
#'   * `"response"`: the outcome less its fitted value;
#'   * `"pearson"`: that over its modelled SD, times the root of the weight;
#'   * `"deviance"`: the signed root of the row's share of the deviance;
#'   * `"working"`: the response residual on the scale of \eqn{x'b};
#'   * `"partial"`: a column for each term, holding the working residual plus
#'     that term's share of \eqn{x'b}.
#'
#'   The default is `"deviance"` for binary and plain count models, `"pearson"` for
#'   other counts, and otherwise `"response"`. Categories, censored outcomes and selected
#'   samples have that type alone. For categories it is a matrix of each indicator less
#'   its probability, and for a selected sample it is measured from the selected mean.
#' @param ... Not used.
#' @return A named vector with a value for each row used. Under
#'   `na.action = na.exclude`, dropped rows are there too, as `NA`.
#' @examples
#' line <- fit_ols(happiness ~ years, marriages)
#' cbind(marriages, fitted = fitted(line), residual = residuals(line))
#' @export
residuals.socreg_fit <- function(object, type = NULL, ...) {
  check_dots(residuals.socreg_fit, ...)
  fit <- unclass(check_intact(object))
  types <- model_of(fit)$residual_types
  type <- check_choice(type %||% types[1], types, "type")
  if (type == "partial") {
    shares <- stats::predict(object, type = "terms")
    return(pad_excluded(fit, row_residuals(fit, "working")) + shares)
  }
  residuals <- row_residuals(fit, type)
  if (!is.null(attr(residuals, "is_by_event"))) {
    return(residuals[, , drop = FALSE])
  }
  pad_excluded(fit, name_rows(residuals, fit$frame))
}

#' @rdname residuals.socreg_fit
#' @export
fitted.socreg_fit <- function(object, ...) {
  check_dots(fitted.socreg_fit, ...)
  fit <- check_intact(object)
  pad_excluded(fit, row_fitted(fit, "response"))
}

#' Named fitted values on the rows used
#' @param fit A fit.
#' @param type String: a type of prediction.
#' @noRd
row_fitted <- function(fit, type) {
  fit <- unclass(fit)
  name_rows(predict_targets(fit, fit$frame, read_targets(fit, type)), fit$frame)
}

#' Residuals on the rows used
#' @param fit A fit.
#' @param type String.
#' @param named Logical: name them by row?
#' @noRd
row_residuals <- function(fit, type, named = FALSE) {
  fit <- unclass(fit)
  frame <- fit$frame
  residuals <- model_of(fit)$residuals(fit, type)
  if (type %in% c("pearson", "deviance") && !is.null(frame$weights)) {
    residuals <- residuals * sqrt(row_weights(frame) * sample_scale(fit))
  }
  if (named) name_rows(residuals, frame) else residuals
}

glm_residual_types <- c("deviance", "response", "pearson", "working", "partial")

#' The outcome less the prediction that its model says is `observed`
#' @param fit An unclassed fit.
#' @param type Not used.
#' @noRd
plain_residuals <- function(fit, type) {
  row_response(fit$frame) - predict_targets(
    fit, fit$frame, read_targets(fit, model_of(fit)$observed)
  )
}

#' Put NA in the rows that `na.exclude` dropped
#' @param fit A fit.
#' @param x Vector or matrix over the rows used.
#' @noRd
pad_excluded <- function(fit, x) {
  # sandwich and car switch the padding off by setting this field, as they do in an lm.
  stats::naresid(.subset2(fit, "na.action") %||% fit$spec$na.action, x)
}

#' A model's `sampler`, from a function that draws an outcome given the rows' indexes
#' @param draw Function of a fit and that matrix.
#' @noRd
index_sampler <- function(draw) {
  function(fit) {
    index <- as.matrix(row_values(engine_model(fit), engine_coefficients(fit), "index"))
    function() draw(fit, index)
  }
}
