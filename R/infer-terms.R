# Tests of one fit's terms: added in turn, or dropped one at a time.

#' A fit with only some of its terms, for use in a test
#' @param fit A fit.
#' @param keep Increasing integer positions of terms.
#' @noRd
sub_model <- function(fit, keep) {
  if (length(keep) == length(fit_design(fit)$terms)) {
    return(fit)
  }
  tryCatch(refit_terms(fit, keep), socreg_not_identified = function(e) {
    # A scobit that cannot identify alpha fits just as the logit does.
    class(fit) <- sub("socreg_scobit", "socreg_logit", class(fit))
    fit$family <- fit$link <- "logit"
    refit_terms(fit, keep)
  })
}

#' Each term tested against the model with the terms before it
#' @param fit A fit.
#' @param test String from `choose_test()`.
#' @noRd
sequential_table <- function(fit, test) {
  design <- fit_design(fit)
  terms <- predictor_terms(design)
  detail <- paste0(
    "Outcome: ", fit$frame$event %||% names(fit$frame$variables)[1],
    "\nTerms are added in turn, first to last."
  )
  if (test == "F") {
    return(sequential_squares_table(fit, terms, detail))
  }
  fits <- lapply(c(design$intercept, terms), function(last) sub_model(fit, seq_len(last)))
  tests <- c(list(NULL), Map(compare_pair, fits[-length(fits)], fits[-1], test))
  df <- vapply(fits, `[[`, 0, "df.residual")
  deviance <- vapply(fits, `[[`, 0, "deviance")
  columns <- list(
    Df = c(NA, -diff(df)), Deviance = c(NA, -diff(deviance)),
    "Resid. Df" = df, "Resid. Dev" = deviance
  )
  if (test != "Wald") {
    columns <- c(columns, test_columns(tests, test, fit))
    return(anova_table(columns, c("NULL", design$labels[terms]), fit, test, detail))
  }
  columns <- lapply(c(columns[1], test_columns(tests, test, fit)), `[`, -1)
  anova_table(columns, design$labels[terms], fit, test, detail)
}

#' The sequential sums of squares of a least squares fit
#' @inheritParams sequential_table
#' @param terms Integer positions of its terms.
#' @param detail String: the heading's last lines.
#' @noRd
sequential_squares_table <- function(fit, terms, detail) {
  design <- fit_design(fit)
  term_of <- design$term_of[estimated_columns(fit)]
  terms <- intersect(terms, term_of)
  df <- tabulate(term_of, length(design$terms))[terms]
  squares <- vapply(terms, function(term) sum(fit$sequential_squares[term_of == term]), 0)
  tests <- Map(function(squares, df) {
    test_result("F", squares / df / mean_square_error(fit), c(df, fit$df.residual))
  }, squares, df)
  df <- c(df, fit$df.residual)
  squares <- c(squares, fit$deviance)
  anova_table(
    c(
      list(Df = df, "Sum Sq" = squares, "Mean Sq" = squares / df),
      test_columns(c(tests, list(NULL)), "F", fit, "F value")
    ),
    c(design$labels[terms], "Residuals"), fit, "F", detail
  )
}

#' @rdname anova.socreg_fit
#' @export
drop1.socreg_fit <- function(object, scope, test = NULL, k = 2, scale = 0,
                             trace = FALSE, ...) {
  check_dots(...)
  fit <- check_intact(object)
  check_estimator(fit, "A test of terms")
  test <- choose_test(list(fit), test)
  design <- fit_design(fit)
  if (missing(scope)) {
    scope <- stats::drop.scope(fit$terms)
  } else if (!is.character(scope)) {
    scope <- attr(stats::terms(stats::update.formula(fit, scope)), "term.labels")
  }
  for (label in setdiff(scope, design$labels)) {
    abort("bad_argument", "The model has no term {.code {label}}.", suggest(label, design$labels))
  }
  fits <- with_progress("Testing", lapply(match(scope, design$labels), function(term) {
    sub_model(fit, seq_along(design$terms)[-term])
  }))
  tests <- c(list(NULL), lapply(fits, compare_pair, fit, test))
  fits <- c(list(fit), fits)
  deviance <- vapply(fits, `[[`, 0, "deviance")
  columns <- list(Df = c(NA, fit$rank - vapply(fits[-1], `[[`, 0, "rank")))
  if (test == "F") {
    columns <- c(columns, list("Sum of Sq" = c(NA, deviance[-1] - deviance[1]), RSS = deviance))
  } else if (test != "Wald") {
    columns$Deviance <- deviance
  }
  if (!has_sampling_weights(fit)) {
    columns$AIC <- vapply(fits, function(x) stats::extractAIC(x, k = k)[2], 0)
  }
  anova_table(
    c(columns, test_columns(tests, test, fit, "F value")), c("<none>", scope), fit, test,
    paste0("Model: ", expression_name(stats::formula(fit)), "\nEach term is dropped in turn.")
  )
}

#' @export
extractAIC.socreg_fit <- function(fit, scale = 0, k = 2, ...) {
  value <- -2 * as.numeric(stats::logLik(fit))
  if (fit$family == "least_squares") {
    # As for lm, without the constants.
    value <- fit$frame$n * log(fit$deviance / fit$frame$n)
  }
  c(fit$rank, value + k * fit$rank)
}
