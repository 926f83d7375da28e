# The lmtest and car packages. Their default methods would refer every fit to t or
# to chi-squared, and take the coefficients for the model matrix's columns.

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
  for (fit in comparable_fits(object, ...)) {
    check_unbiased(fit, "A Wald test")
    check_finite_fit(fit, "lmtest's test")
    if (!"vcov" %in% ...names()) check_no_void(fit)
  }
  # As for a glm, the default is F.
  lmtest::waldtest.default(object, ..., test = test %||% "F")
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

#' @exportS3Method car::linearHypothesis
linearHypothesis.socreg_fit <- function(model, hypothesis.matrix, ..., test = NULL,
                                        error.df = NULL) {
  model <- check_fit(model)
  check_unbiased(model, "A Wald test")
  check_finite_fit(model, "car's test")
  if (!"vcov." %in% ...names()) check_no_void(model)
  df <- model$variance$df
  NextMethod(
    test = test %||% if (is.finite(df)) "F" else "Chisq",
    error.df = error.df %||% min(df, model$df.residual)
  )
}

#' @exportS3Method car::deltaMethod
deltaMethod.socreg_fit <- function(object, g., vcov. = stats::vcov(object, complete = FALSE),
                                   parameterNames = names(stats::coef(object, complete = FALSE)),
                                   ...,
                                   envir = parent.frame()) {
  object <- check_fit(object)
  check_unbiased(object, "An interval")
  if (is.function(vcov.)) vcov. <- vcov.(object)
  estimates <- stats::setNames(
    stats::coef(object, complete = FALSE), sub("^\\(Intercept\\)$", "Intercept", parameterNames)
  )
  is_known <- !is.na(diag(vcov.))
  car::deltaMethod(
    estimates[is_known], gsub("(Intercept)", "Intercept", g., fixed = TRUE),
    vcov.[is_known, is_known, drop = FALSE], ...,
    envir = envir
  )
}

#' @exportS3Method car::Anova
Anova.socreg_fit <- function(mod, type = c("II", "III", 2, 3), test.statistic = NULL, ...) {
  mod <- check_intact(mod)
  check_estimator(mod, "A test of terms")
  type <- check_choice(as.character(type), c("II", "III", "2", "3"), "type")
  is_third <- type %in% c("III", "3")
  test <- if (...length() > 0) "Wald" else choose_test(list(mod), switch(test.statistic %||% "none",
    LR = "LRT",
    Chisq = "Wald",
    test.statistic
  ))
  if (test == "Wald" && length(mod$spec$indexes) == 1) {
    if (!"vcov." %in% ...names()) check_no_void(mod)
    df <- mod$variance$df
    return(NextMethod(test.statistic = if (is.finite(df)) "F" else "Chisq", error.df = df))
  }
  check_dots(Anova.socreg_fit, ...)
  design <- fit_design(mod)
  terms <- if (is_third && test == "F") seq_along(design$terms) else predictor_terms(design)
  steps <- lapply(terms, function(term) {
    if (is_third) {
      term_step(sub_model(mod, seq_along(design$terms)[-term]), mod, test, mod)
    } else {
      adjusted_step(term, mod, test)
    }
  })
  column <- function(...) vapply(steps, function(step) step[[c(...)]], 0)
  columns <- if (test == "F") {
    list(
      "Sum Sq" = c(column("gain"), mod$solution$deviance),
      Df = c(column("df"), mod$solution$df.residual),
      "F value" = c(column("test", "statistic"), NA), "Pr(>F)" = c(column("test", "p.value"), NA)
    )
  } else {
    names <- if (is.finite(mod$variance$df)) {
      c("F", "Pr(>F)")
    } else {
      c(if (test == "LRT") "LR Chisq" else "Chisq", "Pr(>Chisq)")
    }
    stats::setNames(
      list(column("test", "statistic"), column("df"), column("test", "p.value")),
      c(names[1], "Df", names[2])
    )
  }
  anova_table(
    columns, c(design$labels[terms], if (test == "F") "Residuals"), mod, test,
    paste0(
      "Type ", if (is_third) "III" else "II", " tests. Outcome: ", outcome_phrase(mod),
      first_equation_note(mod)
    )
  )
}

#' @exportS3Method car::vif
vif.socreg_fit <- function(mod, ...) {
  mod <- check_fit(mod)
  if (!is.null(model_of(mod)$vif)) {
    return(model_of(mod)$vif(mod))
  }
  design <- fit_design(mod)
  slopes <- which(design$term_of > design$intercept)
  if (can(mod, "contrasts") || anyNA(standard_errors(mod)[slopes]) || length(slopes) < 2) {
    abort(
      "invalid_statistic", "car's VIFs need one equation with two or more slopes, all estimated.",
      i = "{.fn collinearity} works on any model."
    )
  }
  # Fox and Monette (1992). They describe the design, so a robust variance is not used.
  unscaled <- engine_model_covariance(mod$spec, mod$solution$bread)
  correlation <- stats::cov2cor(unscaled[slopes, slopes])
  log_det <- function(kept) determinant(correlation[kept, kept, drop = FALSE])$modulus[[1]]
  owners <- lapply(predictor_terms(design), function(term) design$term_of[slopes] == term)
  gvif <- vapply(owners, function(own) exp(log_det(own) + log_det(!own) - log_det(TRUE)), 0)
  names(gvif) <- design$labels[predictor_terms(design)]
  df <- vapply(owners, sum, 0)
  if (all(df == 1)) gvif else cbind(GVIF = gvif, Df = df, "GVIF^(1/(2*Df))" = gvif^(1 / (2 * df)))
}
