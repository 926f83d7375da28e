# The fitters that come with R, and their results in a fit's own order.

#' The same model from base R or a recommended package
#' @param fit A fit.
#' @return List with the `fitter`'s name, its `coefficients` and their `errors`. For
#'   `lm` and `glm` it has their own fields too.
#' @noRd
base_counterpart <- function(fit) {
  peer <- switch(sub("^ordinal_.*", "ordinal", fit$family),
    multinomial = multinom_counterpart,
    ordinal = polr_counterpart,
    negbin = glm_nb_counterpart,
    tobit = survreg_counterpart
  )
  if (!is.null(peer)) {
    return(peer_result(fit, peer))
  }
  if (!is.null(fit$shrinkage) || !(is.null(fit$kind) || fit$family == "poisson")) {
    abort(
      "invalid_statistic", "No fitter that comes with R gives this model: {model_title(fit)}.",
      i = if (is.null(fit$kind)) {
        "{.fn show_work} shows its calculation."
      } else {
        "{.code vignette(\"validation\")} checks it against other packages."
      }
    )
  }
  is_linear <- fit$family == "least_squares"
  base <- guard_peer(if (is_linear) as_lm(fit) else as_glm(fit))
  c(base, list(fitter = if (is_linear) "lm" else "glm", errors = sqrt(diag(stats::vcov(base)))))
}

#' A peer's estimates and errors, matched to a fit's coefficients by name
#' @param fit A fit.
#' @param peer Function that gives the `fitter`, and named `coefficients` and `errors`.
#' @noRd
peer_result <- function(fit, peer) {
  found <- guard_peer(peer(fit))
  for (part in c("coefficients", "errors")) found[[part]] <- found[[part]][names(fit$coefficients)]
  found
}

#' A categorical outcome as a factor, in the order of its codes
#' @param fit A fit.
#' @noRd
coded_factor <- function(fit) {
  categories <- coded_categories(fit)
  factor(categories[row_response(fit$frame) + 1], categories)
}

#' `nnet::multinom()`
#' @inheritParams coded_factor
#' @noRd
multinom_counterpart <- function(fit) {
  rlang::check_installed("nnet")
  arguments <- list(trace = FALSE, Hess = TRUE, MaxNWts = 1e5)
  base <- call_on_frame(fit, quote(nnet::multinom), arguments, coded_factor(fit))
  named <- function(x) stats::setNames(as.vector(x), names(fit$coefficients))
  list(
    fitter = "multinom", coefficients = named(t(stats::coef(base))),
    errors = named(sqrt(diag(stats::vcov(base))))
  )
}

#' `MASS::polr()`
#' @inheritParams coded_factor
#' @noRd
polr_counterpart <- function(fit) {
  rlang::check_installed("MASS")
  arguments <- list(Hess = TRUE, method = sub("logit", "logistic", fit$link))
  base <- call_on_frame(fit, quote(MASS::polr), arguments, coded_factor(fit))
  list(
    fitter = "polr", coefficients = c(base$coefficients, base$zeta),
    errors = sqrt(diag(stats::vcov(base)))
  )
}

#' `MASS::glm.nb()`
#' @inheritParams coded_factor
#' @noRd
glm_nb_counterpart <- function(fit) {
  rlang::check_installed("MASS")
  base <- call_on_frame(fit, quote(MASS::glm.nb), list())
  list(
    fitter = "glm.nb", coefficients = c(base$coefficients, log_theta = log(base$theta)),
    errors = c(sqrt(diag(stats::vcov(base))), log_theta = base$SE.theta / base$theta)
  )
}

#' `survival::survreg()`
#' @inheritParams coded_factor
#' @noRd
survreg_counterpart <- function(fit) {
  rlang::check_installed("survival")
  frame <- fit$frame
  # survreg takes neither a weight of 0 nor a contrasts argument.
  kept <- (row_weights(frame) %||% 1) > 0
  y <- row_response(frame)
  columns <- stats::model.matrix(fit)[, fit$indexes[[1]]$basis$kept, drop = FALSE]
  offset <- take_rows(frame$offset, frame$rows) %||% (0 * y)
  limits <- lapply(row_constants(fit), function(x) if (length(x) == 1) x else take_rows(x, frame$rows))
  outcome <- survival::Surv(
    replace(y, y <= limits$left, NA), replace(y, y >= limits$right, NA),
    type = "interval2"
  )
  base <- survival::survreg(
    outcome ~ 0 + columns + offset(offset),
    weights = row_weights(frame), subset = kept, dist = "gaussian"
  )
  named <- function(x) stats::setNames(x, c(colnames(columns), "log_sigma"))
  list(
    fitter = "survreg", coefficients = named(c(base$coefficients, log(base$scale))),
    errors = named(sqrt(diag(base$var)))
  )
}

#' Run another fitter, and say so if it fails
#' @param code Expression, evaluated lazily.
#' @noRd
guard_peer <- function(code) {
  withCallingHandlers(code, error = function(e) {
    if (!inherits(e, c("rlib_error_package_not_found", "socreg_error"))) {
      abort("base_failed", "The other fitter failed on this model.", x = "{conditionMessage(e)}")
    }
  })
}
