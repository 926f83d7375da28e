# The emmeans package.

#' @exportS3Method emmeans::recover_data
recover_data.socreg_fit <- function(object, data = NULL, mode = NULL, times = NULL, ...) {
  object <- repeat_cases(check_fit(object))
  # emmeans would hide an error here, and emm_basis() raises it again.
  targets <- tryCatch(grid_targets(object, mode, times), socreg_error = function(e) NULL)
  inputs <- input_frame(object, predictor_positions(object))
  terms <- stats::delete.response(stats::terms(object))
  call <- object$call
  if (is.null(targets)) {
    frame <- stats::model.frame(object)
    inputs[["(offset)"]] <- frame[["(offset)"]]
  } else {
    # A prediction holds its offset already, so an exposure is one more covariate.
    recipes <- object$frame$recipes[focus_positions(object)]
    exposures <- setdiff(names(inputs), unlist(lapply(recipes, all.vars)))
    right <- sum_of(c(recipes, lapply(exposures, as.name), 1))
    terms <- stats::terms(rlang::new_formula(NULL, right, environment(terms)))
    frame <- inputs[0]
    call$offset <- NULL
  }
  call$formula <- stats::formula(object$spec$terms)
  # emmeans would undo the outcome's transformation on a probability too.
  if (can(object, "binary") || can(object, "categories") || can(object, "durations") ||
    identical(targets[[1]]$scale, "logit")) {
    call$formula[[2]] <- as.name(names(object$frame$variables)[1])
  }
  weights <- row_weights(object$frame)
  recovered <- emmeans::recover_data(
    call, terms, NULL,
    data = data %||% inputs, params = setdiff(all.vars(terms), names(inputs)), frame = frame
  )
  if (is.null(data) && length(weights) == NROW(recovered)) recovered[["(weights)"]] <- weights
  recovered
}

#' The targets that emmeans should describe, or `NULL` for x'b
#' @param fit A fit.
#' @param mode String, or `NULL` for the default.
#' @param times Numeric vector, or `NULL`.
#' @noRd
grid_targets <- function(fit, mode, times) {
  check_whole_error(fit, mode, "emmeans")
  if (!can(fit, "link_scale") || !(mode %||% "link") %in% c("link", "latent")) {
    read_targets(fit, mode %||% "response", argument = "mode", times = times)
  }
}

#' @exportS3Method emmeans::emm_basis
emm_basis.socreg_fit <- function(object, trms, xlev, grid, mode = NULL, vcov. = NULL, misc, options,
                                 times = NULL, ...) {
  fit <- check_fit(object)
  check_estimator(fit, "emmeans")
  refuse_arguments(c("lin.pred", "rescale"), ...)
  fit <- with_covariance(fit, vcov., ...)
  if (!is.null(fit$variance$few) && is_running("emmeans", "joint_tests")) {
    abort_joint_test("emmeans")
  }
  targets <- grid_targets(fit, mode, times)
  basis <- if (is.null(targets)) linear_basis(fit, grid) else predicted_basis(fit, grid, targets)
  if (can(fit, "durations") && (mode %||% "link") == "link") {
    label <- if (can(fit, "accelerated")) "time" else if (can(fit, "proportional")) "hazard"
    basis$misc[c("tran", "inv.lbl")] <- list("log", label %||% "odds")
  }
  # A sigma would be taken for that of the link scale, to adjust a bias that is not there.
  if (!can(fit, "squares")) basis$misc$sigma <- NA
  sample <- new_estimates(fit, list(cbind(0, basis$gradients)))
  basis$gradients <- NULL
  c(basis, list(
    dffun = function(k, dfargs) dfargs$of(k), dfargs = list(of = combination_df(sample))
  ))
}

#' A function that gives the degrees of freedom of a combination of some estimates
#' @param estimates Result of `new_estimates()`.
#' @noRd
combination_df <- function(estimates) {
  force(estimates)
  function(weights) contrast_df(estimates, weights %*% estimates$gradients)
}

#' emmeans's description of x'b on a grid
#' @param fit A fit.
#' @param grid Data frame.
#' @noRd
linear_basis <- function(fit, grid) {
  if (isTRUE(fit$solution$has_no_index)) check_finite_fit(fit, "emmeans")
  design <- fit_design(fit)
  frame <- new_frame(fit, grid, setdiff(design_positions(design), design$offsets))
  model <- linear_model(engine_model(fit, rows = NULL), engine_terms(design, frame))
  model[c("size", "rows", "weights", "counts")] <- list(frame$size, frame$rows, NULL, NULL)
  columns <- times_columns(model, diag(length(design$names)))
  if (has_thresholds(fit)) {
    # As for polr, the latent scale is measured from the mean threshold.
    count <- length(fit$spec$indexes) - 1
    columns <- cbind(columns, matrix(-1 / count, nrow(columns), count))
  }
  own <- seq_len(ncol(columns))
  colnames(columns) <- names(fit$coefficients)[own]
  # Each direction that the data leave open is one more parameter, which has no estimate.
  open <- open_directions(fit)
  drift <- columns %*% (open$directions[own, , drop = FALSE] %||% matrix(0, length(own), 0))
  drift <- drift * (abs(drift) > (open$tolerance %||% 0)) * max(1, abs(columns))
  link <- if (!is.null(model_of(fit)$glm_link)) model_of(fit)$glm_link(fit)
  label <- if (can(fit, "binary")) "prob" else if (can(fit, "counts")) "rate" else "response"
  c(open_parameters(c(engine_coefficients(fit)[own], rep(NA, ncol(drift)))), list(
    X = cbind(columns, drift), V = finite_covariance(fit)[own, own, drop = FALSE],
    gradients = basis_map(fit)[own, , drop = FALSE],
    misc = if (is.null(link)) list() else list(tran = link, inv.lbl = label)
  ))
}

#' Parameters as emmeans takes them, with a basis of what cannot be estimated
#' @param values Numeric vector, NA for a parameter that has no estimate.
#' @noRd
open_parameters <- function(values) {
  open <- outer(seq_along(values), which(is.na(values)), "==") + 0
  list(bhat = values, nbasis = if (ncol(open) == 0) matrix(NA) else open)
}

#' emmeans's description of any type of prediction, each grid row its own parameter
#' @inheritParams linear_basis
#' @param targets List from `read_targets()`.
#' @noRd
predicted_basis <- function(fit, grid, targets) {
  # emmeans passes no `offset` on, and would add it to the finished prediction.
  callers <- lapply(c("ref_grid", "emmeans"), running_frame, package = "emmeans")
  if (any(vapply(callers[lengths(callers) > 0], is_given, NA, "offset"))) {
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
  # A prediction that is certain moves with no parameter.
  gradients <- found$gradients[!is.na(found$values), , drop = FALSE]
  gradients[is.na(gradients)] <- 0
  c(open_parameters(found$values), list(
    X = diag(length(found$values)), misc = misc, gradients = gradients,
    V = contrast_covariance(gradients, fit$variance$working)
  ))
}

#' Refuse a prediction whose error does not come from the coefficients alone
#' @param fit A fit.
#' @param type String, or `NULL`.
#' @param package String.
#' @noRd
check_whole_error <- function(fit, type, package) {
  if (can(fit, "risk_sets") && !(type %||% "link") %in% c("link", "response")) {
    abort(
      "invalid_statistic", "{package} would leave out the error of this model's baseline.",
      i = "Use {.fn adjusted_means} or {.fn partial_effects}."
    )
  }
}
