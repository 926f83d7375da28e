# The emmeans and marginaleffects packages.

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

#' @exportS3Method emmeans::recover_data
recover_data.socreg_fit <- function(object, data = NULL, ...) {
  terms <- stats::delete.response(stats::terms(object))
  if (length(object$parts) > 0 && length(index_positions(object)) > 0) {
    recipes <- object$frame$recipes[index_positions(object)]
    terms <- stats::terms(rlang::new_formula(NULL, sum_of(recipes), environment(terms)))
  }
  call <- object$call
  call$formula <- stats::formula(object$terms)
  inputs <- input_frame(object, predictor_positions(object))
  recovered <- emmeans::recover_data(
    call, terms, NULL,
    data = data %||% inputs, params = setdiff(all.vars(terms), names(inputs)),
    frame = stats::model.frame(object)
  )
  weights <- row_weights(object$frame)
  if (is.null(data) && length(weights) == NROW(recovered)) recovered[["(weights)"]] <- weights
  recovered
}

#' @exportS3Method emmeans::emm_basis
emm_basis.socreg_fit <- function(object, trms, xlev, grid, mode = NULL, ...) {
  check_exportable(object, "emmeans")
  is_linear <- length(equations(object)) == 1 || identical(object$kind, "heckman")
  is_linear <- is_linear && object$family != "scobit" && !identical(object$zeros, "truncated")
  basis <- if (is_linear && (mode %||% "link") %in% c("link", "latent")) {
    linear_basis(object, grid)
  } else {
    predicted_basis(object, grid, mode %||% "response")
  }
  if (!is.null(list(...)$vcov.)) {
    if (!is_linear) {
      abort("bad_argument", "Give this model's variance when it is fitted, with {.arg vcov}.")
    }
    kept <- names(basis$bhat)[!is.na(basis$bhat)]
    basis$V <- emmeans::.my.vcov(object, ...)[kept, kept, drop = FALSE]
  }
  c(basis, list(dffun = function(k, dfargs) dfargs$df, dfargs = list(df = object$variance$df)))
}

#' emmeans's description of x'b on a grid
#' @param fit A fit.
#' @param grid Data frame.
#' @noRd
linear_basis <- function(fit, grid) {
  frame <- new_frame(fit, grid)
  columns <- times_columns(engine_model(fit, frame, NULL), diag(length(fit_design(fit)$names)))
  if (has_thresholds(fit)) {
    # As for polr, the latent scale is measured from the mean threshold.
    count <- length(fit$indexes) - 1
    columns <- cbind(columns, matrix(-1 / count, nrow(columns), count))
  }
  own <- seq_len(ncol(columns))
  kept <- own[!is.na(fit$coefficients[own])]
  null <- fit$dependencies[own, , drop = FALSE]
  null <- null[, colSums(null != 0) > 0, drop = FALSE]
  link <- if (inherits(fit, "socreg_binary")) {
    fit$family
  } else {
    if (inherits(fit, c("socreg_count", "socreg_exponential"))) "log"
  }
  list(
    X = columns, bhat = fit$coefficients[own], V = stats::vcov(fit)[kept, kept, drop = FALSE],
    nbasis = if (ncol(null) == 0) matrix(NA) else qr.Q(qr(null)),
    misc = if (!is.null(link)) {
      list(tran = link, inv.lbl = if (link == "log") "rate" else "prob")
    } else {
      list()
    }
  )
}

#' emmeans's description of any type of prediction, each grid row its own parameter
#' @inheritParams linear_basis
#' @param type String.
#' @noRd
predicted_basis <- function(fit, grid, type) {
  fit <- unclass(fit)
  targets <- read_targets(fit, type)
  frame <- new_frame(fit, grid)
  results <- do.call(rbind, lapply(targets, function(target) {
    t(vapply(seq_len(nrow(grid)), function(row) {
      average_prediction(fit, utils::modifyList(frame, list(rows = row)), target)
    }, numeric(nrow(fit$bread) + 1)))
  }))
  gradients <- results[, -1, drop = FALSE]
  # The predictions hold their offset already, and their outcome's own scale.
  misc <- list(offset.mult = 0, estName = if (targets[[1]]$scale == "logit") "prob" else "emmean")
  if (!is.null(names(targets))) {
    misc$ylevs <- stats::setNames(list(names(targets)), names(fit$frame$variables)[1])
  }
  list(
    X = diag(nrow(results)), bhat = results[, 1], nbasis = matrix(NA), misc = misc,
    V = gradients %*% fit$variance$working %*% t(gradients)
  )
}

#' @exportS3Method marginaleffects::get_coef
get_coef.socreg_fit <- function(model, ...) {
  model$coefficients[is.finite(model$coefficients)]
}

#' @exportS3Method marginaleffects::set_coef
set_coef.socreg_fit <- function(model, coefs, ...) {
  model$coefficients[is.finite(model$coefficients)] <- coefs
  model
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.socreg_fit <- function(model, vcov = NULL, ...) {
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
