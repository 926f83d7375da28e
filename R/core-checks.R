# Checks of the fit that a tool is given.

#' A fit of this package, in the present format. Use the result, not the argument.
#' @param fit The user's value.
#' @param name String: the argument's name.
#' @noRd
check_fit <- function(fit, name = deparse(substitute(fit))) {
  if (!inherits(fit, "socreg_fit")) {
    abort(
      "bad_argument",
      "{.arg {name}} must be a socreg fit, not {kind_of(fit)}.",
      i = "Make one with {.fn fit_ols}, {.fn fit_logit} or another fitter."
    )
  }
  if (identical(.subset2(fit, "format_version"), format_version)) fit else upgrade_fit(fit)
}

#' Refuse inference from estimates that are biased on purpose
#' @inheritParams need
#' @noRd
check_unbiased <- function(fit, what) {
  if (!can(fit, "inference")) {
    abort(
      "invalid_statistic",
      "{what} is not valid for ridge or principal components estimates, which
       are biased on purpose.",
      i = "Use the least squares fit, from {.fn fit_ols}, for inference."
    )
  }
}

#' Refuse a fit whose estimates are not least squares or maximum likelihood
#' @param fit A fit.
#' @param what String: the statistic, to start a sentence.
#' @noRd
check_estimator <- function(fit, what) {
  check_unbiased(fit, what)
  if (isFALSE(fit$solution$converged)) {
    abort(
      "not_converged", "{what} needs a fit that has converged.",
      i = "{convergence_notice(fit)[2]}"
    )
  }
}

#' Refuse a fit that has some infinite coefficients, or none at all
#' @inheritParams need
#' @noRd
check_finite_fit <- function(fit, what) {
  if (!is.null(fit$solution$separation) || isTRUE(fit$solution$has_no_index)) {
    notice <- c(fit$notices$separation, fit$notices$boundary)
    abort(
      "invalid_statistic", "{what} needs finite coefficients.",
      x = "{notice[1]}", i = "{notice[2]}"
    )
  }
}

#' Refuse a likelihood-based statistic for estimates that maximise none
#' @inheritParams check_likelihood_valid
#' @noRd
check_has_likelihood <- function(fit, what) {
  if (!can(fit, "likelihood")) {
    abort(
      "invalid_statistic", "{what} needs a likelihood, and these estimates maximise none.",
      i = "Use a Wald test or interval, or {.code method = \"ml\"}."
    )
  }
}

#' Refuse a likelihood-based statistic where the fit distrusts its likelihood
#' @param fit A fit.
#' @param what String: the statistic, to start a sentence.
#' @noRd
check_likelihood_valid <- function(fit, what) {
  check_has_likelihood(fit, what)
  if (fit$variance$is_sandwich) {
    abort(
      "invalid_statistic",
      "{what} assumes that the model's own variance is right, but this fit's
       standard errors are {fit$variance$label}.",
      i = "Use a Wald test or interval, which follows the fit's variance."
    )
  }
}

#' Does a fit have a true likelihood?
#' @param fit A fit.
#' @noRd
has_likelihood <- function(fit) {
  can(fit, "likelihood") && !has_sampling_weights(fit)
}

#' Are a fit's likelihood-ratio and F tests invalid?
#' @param fit A fit.
#' @noRd
needs_wald <- function(fit) {
  fit$variance$is_sandwich || !can(fit, "likelihood")
}

#' Are a fit's cases clustered, or sampled with unequal chances?
#' @param fit A fit.
#' @noRd
is_complex_sample <- function(fit) {
  has_sampling_weights(fit) || !is.null(fit$frame$cluster)
}

#' The error for another package's joint test, which would not allow for a fit's clusters
#' @param package String.
#' @noRd
abort_joint_test <- function(package) {
  abort(
    "invalid_statistic", "A joint test in {package} would not allow for the number of clusters.",
    i = "Use {.fn wald_test} or {.fn drop1}."
  )
}
