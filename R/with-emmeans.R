# The emmeans package.

#' @exportS3Method emmeans::recover_data
recover_data.socreg_fit <- function(object, data = NULL, mode = NULL, ...) {
  object <- check_fit(object)
  targets <- grid_targets(object, mode)
  inputs <- input_frame(object, predictor_positions(object))
  terms <- stats::delete.response(stats::terms(object))
  recipes <- object$frame$recipes[focus_positions(object)]
  call <- object$call
  if (is.null(targets)) {
    frame <- stats::model.frame(object)
    inputs[["(offset)"]] <- frame[["(offset)"]]
  } else {
    # A prediction holds its offset already, so an exposure is one more covariate.
    exposures <- setdiff(names(inputs), unlist(lapply(recipes, all.vars)))
    recipes <- c(recipes, lapply(exposures, as.name))
    frame <- inputs[0]
    call$offset <- NULL
  }
  if (length(recipes) > 0 && (length(object$spec$parts) > 0 || !is.null(targets))) {
    terms <- stats::terms(rlang::new_formula(NULL, sum_of(recipes), environment(terms)))
  }
  call$formula <- stats::formula(object$spec$terms)
  # emmeans would undo the outcome's transformation on a probability too.
  if (can(object, "binary") || can(object, "categories") ||
    identical(targets[[1]]$scale, "logit")) {
    call$formula[[2]] <- as.name(names(object$frame$variables)[1])
  }
  weights <- row_weights(object$frame)
  if (weighs_as(object$frame, "frequency") && !is_grouped(object$frame)) {
    cases <- repeated_rows(weights)
    inputs <- inputs[cases, , drop = FALSE]
    frame <- frame[cases, , drop = FALSE]
    weights <- NULL
  }
  recovered <- emmeans::recover_data(
    call, terms, NULL,
    data = data %||% inputs, params = setdiff(all.vars(terms), names(inputs)), frame = frame
  )
  if (is.null(data) && length(weights) == NROW(recovered)) recovered[["(weights)"]] <- weights
  recovered
}

#' Each row as often as its frequency, since emmeans does not weight a covariate's mean
#' @param frequencies Numeric vector.
#' @noRd
repeated_rows <- function(frequencies) {
  if (sum(frequencies) > 1e7) {
    abort(
      "invalid_statistic", "emmeans needs a row for each case, and the limit is 10,000,000.",
      i = "Use {.fn adjusted_means}."
    )
  }
  rep(seq_along(frequencies), round(frequencies))
}

#' The targets that emmeans should describe, or `NULL` for x'b
#' @param fit A fit.
#' @param mode String, or `NULL` for the default.
#' @noRd
grid_targets <- function(fit, mode) {
  if (!can(fit, "link_scale") || !(mode %||% "link") %in% c("link", "latent")) {
    read_targets(fit, mode %||% "response", argument = "mode")
  }
}

#' @exportS3Method emmeans::emm_basis
emm_basis.socreg_fit <- function(object, trms, xlev, grid, mode = NULL, ...) {
  object <- check_fit(object)
  check_exportable(object, "emmeans")
  targets <- grid_targets(object, mode)
  is_linear <- is.null(targets)
  basis <- if (is_linear) linear_basis(object, grid) else predicted_basis(object, grid, targets)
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
  frame <- new_frame(fit, grid, focus_positions(fit))
  columns <- times_columns(engine_model(fit, frame, NULL), diag(length(fit_design(fit)$names)))
  if (has_thresholds(fit)) {
    # As for polr, the latent scale is measured from the mean threshold.
    count <- length(fit$spec$indexes) - 1
    columns <- cbind(columns, matrix(-1 / count, nrow(columns), count))
  }
  own <- seq_len(ncol(columns))
  kept <- own[!is.na(fit$coefficients[own])]
  null <- fit$solution$dependencies[own, , drop = FALSE]
  null <- null[, colSums(null != 0) > 0, drop = FALSE]
  link <- if (!is.null(model_of(fit)$glm_link)) model_of(fit)$glm_link(fit)
  list(
    X = columns, bhat = fit$coefficients[own], V = stats::vcov(fit)[kept, kept, drop = FALSE],
    nbasis = if (ncol(null) == 0) matrix(NA) else qr.Q(qr(null)),
    misc = if (!is.null(link)) {
      list(tran = link, inv.lbl = if (identical(link, "log")) "rate" else "prob")
    } else {
      list()
    }
  )
}

#' emmeans's description of any type of prediction, each grid row its own parameter
#' @inheritParams linear_basis
#' @param targets List from `read_targets()`.
#' @noRd
predicted_basis <- function(fit, grid, targets) {
  # emmeans passes no `offset` on, and would add it to the finished prediction.
  has_offset <- vapply(sys.frames(), function(frame) {
    identical(parent.env(frame), asNamespace("emmeans")) &&
      exists("offset", frame, inherits = FALSE) && !eval(quote(missing(offset)), frame)
  }, NA)
  if (any(has_offset)) {
    abort(
      "bad_argument", "emmeans's {.arg offset} applies only to x'b, and not to this prediction.",
      i = "Set the exposure itself, as in {.code at = list(years = 1)}."
    )
  }
  fit <- unclass(fit)
  frame <- new_frame(fit, grid)
  found <- new_estimates(fit, do.call(c, lapply(unname(targets), function(target) {
    lapply(seq_len(nrow(grid)), function(row) {
      average_prediction(fit, utils::modifyList(frame, list(rows = row)), target)
    })
  })))
  misc <- list(offset.mult = 0, estName = if (targets[[1]]$scale == "logit") "prob" else "emmean")
  if (!is.null(names(targets))) {
    misc$ylevs <- stats::setNames(list(names(targets)), names(fit$frame$variables)[1])
  }
  list(
    X = diag(length(found$values)), bhat = found$values, nbasis = matrix(NA), misc = misc,
    V = contrast_covariance(found$gradients, fit$variance$working)
  )
}
