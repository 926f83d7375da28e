# The marginaleffects package, and what it shares with emmeans.

#' The columns that a fit's variables are computed from, on the rows used
#' @param fit A fit.
#' @param positions Integer positions of the variables.
#' @noRd
input_frame <- function(fit, positions = seq_along(fit$frame$recipes)) {
  frame <- check_intact(fit)$frame
  columns <- lapply(frame_inputs(frame, positions), take_rows, frame$rows)
  rows <- if (is.null(frame$row_names)) used_rows(frame) else row_labels(frame)
  if (anyDuplicated(rows)) rows <- seq_along(rows)
  structure(columns, row.names = rows, class = "data.frame")
}

#' Refuse a fit that another package would make invalid inferences from
#' @param fit A fit.
#' @param package String.
#' @noRd
check_exportable <- function(fit, package) {
  check_estimator(fit, package)
  check_finite_fit(fit, package)
}

#' @exportS3Method marginaleffects::get_coef
get_coef.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  model$coefficients[is.finite(model$coefficients)]
}

#' @exportS3Method marginaleffects::set_coef
set_coef.socreg_fit <- function(model, coefs, ...) {
  model <- check_fit(model)
  model$coefficients[is.finite(model$coefficients)] <- coefs
  model
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.socreg_fit <- function(model, vcov = NULL, ...) {
  model <- check_fit(model)
  if (isFALSE(vcov)) {
    return(NULL)
  }
  check_exportable(model, "marginaleffects")
  kept <- names(get_coef.socreg_fit(model))
  covariance <- requested_covariance(model, vcov)
  if (is.null(rownames(covariance))) covariance else covariance[kept, kept, drop = FALSE]
}

#' The covariance that another package's `vcov` argument asks for
#' @param fit A fit.
#' @param vcov `NULL` or `TRUE`, a type, a formula of clusters, a function or a matrix.
#' @noRd
requested_covariance <- function(fit, vcov) {
  if (is.function(vcov)) {
    vcov(fit)
  } else if (is.matrix(vcov)) {
    vcov
  } else if (inherits(vcov, "formula")) {
    stats::vcov(fit, cluster = vcov)
  } else {
    stats::vcov(fit, if (is.character(vcov)) switch(vcov, HC = "HC0", stata = "robust", vcov))
  }
}

#' @exportS3Method marginaleffects::get_predict
get_predict.socreg_fit <- function(model, newdata = input_frame(model), type = "response", ...) {
  model <- check_fit(model)
  # It nudges predictors past their observed range on purpose.
  predicted <- suppressWarnings(
    stats::predict(model, newdata, type %||% "response"), "socreg_extrapolation"
  )
  table <- data.frame(
    rowid = newdata[["rowid"]] %||% seq_len(nrow(newdata)), estimate = as.vector(predicted)
  )
  if (is.matrix(predicted)) {
    table$group <- factor(rep(colnames(predicted), each = nrow(predicted)), colnames(predicted))
  }
  table
}
