# The car package. Its default methods would refer every fit to chi-squared, and take the
# coefficients for the model matrix's columns. Its plots are listed in with-loading.R.

#' A fit with the covariance that car's arguments ask for
#' @param fit A fit.
#' @param vcov. Matrix, function or `NULL`.
#' @param white.adjust Logical, or a string such as `"hc3"`.
#' @noRd
with_car_covariance <- function(fit, vcov., white.adjust = FALSE) {
  type <- toupper(sub("TRUE", "hc3", white.adjust))
  with_covariance(fit, if (type == "FALSE") vcov. else sandwich::vcovHC(fit, type))
}

#' @exportS3Method car::linearHypothesis
linearHypothesis.socreg_fit <- function(model, hypothesis.matrix, rhs = NULL, test = NULL,
                                        vcov. = NULL, white.adjust = FALSE, error.df = NULL, ...) {
  fit <- check_fit(model)
  check_unbiased(fit, "A Wald test")
  check_finite_fit(fit, "car's test")
  fit <- with_car_covariance(fit, vcov., white.adjust)
  check_no_void(fit)
  df <- fit$variance$df
  table <- utils::getS3method("linearHypothesis", "default", envir = asNamespace("car"))(
    fit, hypothesis.matrix, rhs, test %||% if (is.finite(df)) "F" else "Chisq",
    error.df = error.df %||% min(df, fit$solution$df.residual), ...
  )
  if (!is.null(fit$variance$few) && is.null(error.df) && !is.null(table[["F"]])) {
    # CR2's joint test is scaled, and has degrees of freedom of its own.
    known <- !is.na(fit$coefficients)
    given <- hypothesis.matrix
    if (is.character(given)) given <- car::makeHypothesis(names(which(known)), given, rhs)
    weights <- matrix(0, nrow(rbind(given)), length(known))
    weights[, known] <- rbind(given)[, seq_len(sum(known))]
    null <- weights[, known, drop = FALSE] %*% fit$coefficients[known] - attr(table, "value")
    found <- wald(fit, weights, drop(null))
    table[2, c("F", "Pr(>F)")] <- found[c("statistic", "p.value")]
    table$Res.Df <- found$df[2] + c(found$df[1], 0)
  }
  table
}

#' @exportS3Method car::Confint
Confint.socreg_fit <- function(object, estimate = TRUE, level = 0.95, vcov. = NULL, ...) {
  fit <- with_covariance(check_fit(object), vcov.)
  limits <- stats::confint(fit, level = level, ...)
  if (estimate) cbind(Estimate = fit$coefficients[rownames(limits)], limits) else limits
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
Anova.socreg_fit <- function(mod, type = c("II", "III", 2, 3), test.statistic = NULL,
                             vcov. = NULL, white.adjust = FALSE, singular.ok = TRUE, ...) {
  mod <- check_intact(mod)
  check_estimator(mod, "A test of terms")
  if (!singular.ok && length(aliased_columns(mod)) > 0) {
    abort("bad_argument", "Some coefficients are aliased, and {.arg singular.ok} is FALSE.")
  }
  fit <- with_car_covariance(mod, vcov., white.adjust)
  is_supplied <- !identical(fit$variance, mod$variance)
  type <- check_choice(as.character(type), c("II", "III", "2", "3"), "type")
  if (...length() > 0 || (identical(test.statistic, "F") && !is.finite(fit$variance$df))) {
    # An error term or a dispersion from elsewhere is a matter for lm and glm alone.
    twin <- base_twin(fit, "This `Anova()`")
    if (can(fit, "ordinary")) {
      return(car::Anova(twin, type = type, ...))
    }
    return(car::Anova(twin, type = type, test.statistic = test.statistic %||% "LR", ...))
  }
  test <- choose_test(list(fit), switch(test.statistic %||% "none",
    LR = "LRT",
    Chisq = "Wald",
    test.statistic
  ))
  if (test == "Wald" && length(fit$spec$indexes) == 1 && is.null(fit$variance$few)) {
    check_no_void(fit)
    df <- fit$variance$df
    is_f <- is.finite(df) && !identical(test.statistic, "Chisq")
    return(utils::getS3method("Anova", "default", envir = asNamespace("car"))(
      fit, type, if (is_f) "F" else "Chisq", stats::vcov(fit, complete = FALSE), TRUE, error.df = df
    ))
  }
  if (is_supplied) refuse_arguments("vcov.", vcov. = TRUE)
  car_table(mod, test, type %in% c("III", "3"))
}

#' Tests of each term, laid out as car's
#' @param mod A fit.
#' @param test String from `choose_test()`.
#' @param is_third Logical: adjust each term for those that contain it?
#' @noRd
car_table <- function(mod, test, is_third) {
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
  if (...length() > 0) {
    return(car::vif(base_twin(mod, "This `vif()`", "estimates"), ...))
  }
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
