# The lmtest and multcomp packages, whose default methods would not use a fit's own degrees
# of freedom.

#' @exportS3Method lmtest::coeftest
coeftest.socreg_fit <- function(x, vcov. = NULL, df = NULL, ...) {
  x <- check_fit(x)
  check_unbiased(x, "A test of coefficients")
  table <- lmtest::coeftest.default(x, vcov. = vcov., df = df %||% x$variance$df, ...)
  own <- x$variance$coefficient_df
  if (is.null(df) && is.null(vcov.) && !is.null(own)) {
    table[, 4] <- two_sided_p(table[, 3], own[match(rownames(table), names(x$coefficients))])
  }
  table
}

#' @exportS3Method lmtest::coefci
coefci.socreg_fit <- function(x, parm = NULL, level = 0.95, vcov. = NULL, df = NULL, ...) {
  x <- check_fit(x)
  check_unbiased(x, "A confidence interval")
  if (is.null(df) && is.null(vcov.) && !is.null(x$variance$few)) {
    return(stats::confint(x, parm %||% seq_along(x$coefficients), level))
  }
  lmtest::coefci.default(x, parm, level, vcov., df %||% x$variance$df, ...)
}

#' @exportS3Method lmtest::lrtest
lrtest.socreg_fit <- function(object, ...) {
  fits <- comparable_fits(object, ...)
  for (fit in fits) check_likelihood_valid(fit, "A likelihood-ratio test")
  table <- NextMethod()
  for (k in seq_along(fits)[-1][length(fits) == nrow(table)]) {
    if (adds_dispersion(fits[[k - 1]], fits[[k]]) || adds_dispersion(fits[[k]], fits[[k - 1]])) {
      table[k, "Pr(>Chisq)"] <- boundary_result(table$Chisq[k], abs(table$Df[k]))$p.value
    }
  }
  table
}

#' @exportS3Method lmtest::waldtest
waldtest.socreg_fit <- function(object, ..., test = NULL) {
  fits <- comparable_fits(object, ...)
  is_own <- !"vcov" %in% ...names()
  for (fit in fits) {
    check_unbiased(fit, "A Wald test")
    check_finite_fit(fit, "lmtest's test")
    if (is_own) check_no_void(fit)
  }
  # As for a glm, the default is F.
  table <- lmtest::waldtest.default(object, ..., test = test %||% "F")
  if (!is_own || !any(vapply(fits, is_complex_sample, NA))) {
    return(table)
  }
  if (length(fits) != nrow(table) || names(table)[3] != "F") {
    abort(
      "invalid_statistic", "This test would have the cases' degrees of freedom, not the sample's.",
      i = "Give each model as a fit, for an F test, or use {.fn anova} or {.fn drop1}."
    )
  }
  for (k in seq_along(fits)[-1]) {
    pair <- fits[if (table$Df[k] > 0) k - 1:0 else k - 0:1]
    found <- compare_pair(pair[[1]], pair[[2]], "Wald", pair[[2]])
    table[k, 3] <- found$statistic / if (length(found$df) == 1) found$df else 1
    table[k, 4] <- found$p.value
  }
  table
}

#' The fits among some arguments, which must be of one kind and rest on the same rows
#' @param ... Fits, and anything else.
#' @noRd
comparable_fits <- function(...) {
  fits <- lapply(Filter(function(x) inherits(x, "socreg_fit"), list(...)), check_fit)
  for (fit in fits[-1]) check_comparable(fit, fits[[1]])
  fits
}

#' Refuse a fit with a missing variance, which other packages' tests would spread to every term
#' @param fit A fit.
#' @noRd
check_no_void <- function(fit) {
  is_void <- is.finite(fit$coefficients) & is.na(standard_errors(fit))
  if (any(is_void)) {
    abort(
      "invalid_statistic",
      "This test needs every standard error, and
       {name_listing(names(fit$coefficients)[is_void])} cannot have one.",
      i = "Use {.fn wald_test} or {.fn drop1}."
    )
  }
}

#' @exportS3Method multcomp::modelparm
modelparm.socreg_fit <- function(model, coef., vcov., df, ...) {
  fit <- check_fit(model)
  check_estimator(fit, "multcomp")
  fit <- with_covariance(fit, if (!missing(vcov.)) vcov., ...)
  estimates <- fit$coefficients
  if (!missing(coef.)) estimates[] <- if (is.function(coef.)) coef.(fit) else coef.
  # As for survreg and polr, the parameters are those of the equations.
  own <- which(!coefficient_roles(fit)$is_ancillary)
  is_known <- !is.na(standard_errors(fit)[own])
  if (missing(df) || is.null(df)) {
    # Its multivariate t takes whole degrees of freedom, and 0 for the normal.
    df <- if (is.finite(fit$variance$df)) max(1, floor(fit$variance$df)) else 0
  }
  own <- own[is_known]
  structure(class = "modelparm", list(
    coef = estimates[own], vcov = fit$variance$covariance[own, own, drop = FALSE], df = df,
    estimable = is_known
  ))
}
