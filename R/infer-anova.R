#' Tests of terms and of nested models
#'
#' With one fit, `anova()` adds the terms in turn and tests each. With several, it
#' tests each model against the one before. `drop1()` tests each term against the
#' model with all the others, and `add1()` tests each of some new terms.
#'
#' @param object A socreg fit.
#' @param ... For `anova()`, further fits, each nested in the next or the reverse.
#' @param test String: `"F"` for least squares; `"LRT"` (or `"Chisq"`), the
#'   likelihood-ratio test; `"Rao"` (or `"score"`); or `"Wald"`. The default is
#'   the F or likelihood-ratio test. Under robust or clustered errors or sampling
#'   weights, only the Wald test is valid, and it is the default.
#' @param type String, for one fit: `"sequential"` adds the terms in turn (type I).
#'   `"adjusted"` tests each after all the others that do not contain it (type
#'   II), which is the table of an analysis of covariance.
#' @param scope Character vector or one-sided formula: the terms to drop or add. For
#'   `drop1()` the default is every term that is not part of an interaction in the model.
#' @param k Number: AIC's penalty for each parameter.
#' @param scale,trace Not used. [step()] passes them.
#' @return An `anova` table with the columns that [lm()] or [glm()] gives. Where the models
#'   have no deviance, or each its own theta, `-2 log L` takes the deviance's place. Under CR2,
#'   `Den Df` has each test's second degrees of freedom.
#'
#' @details The nested F statistic is the drop in the error sum of squares per
#'   added coefficient, over the largest model's mean square error. The
#'   likelihood-ratio statistic is the drop in deviance. Firth fits use the
#'   penalised likelihood of the larger model for both.
#'
#'   Models must have the same outcome, rows and weights, and must really be
#'   nested. All of this is checked. A logit is nested in a scobit, and a Poisson in a
#'   negative binomial, with a p-value that allows for theta's boundary. A term is tested
#'   in every equation that shares the first formula. Where the second has its own, `drop1()`
#'   lists its terms too, named as its coefficients are, as in `zero_age`.
#' @references DeMaris (2004), chapters 3 and 7.
#' @examples
#' short <- fit_ols(salary ~ years_since_phd, professors)
#' long <- update(short, . ~ . + rank + sex)
#' anova(short, long)
#' anova(long, type = "adjusted")
#' drop1(fit_logit(working ~ young_children + age + college, wives))
#' @export
anova.socreg_fit <- function(object, ..., test = NULL,
                             type = c("sequential", "adjusted")) {
  type <- check_choice(type, c("sequential", "adjusted"))
  others <- list(...)
  is_fit <- vapply(others, inherits, NA, "socreg_fit")
  for (name in setdiff(names(others)[!is_fit], "")) {
    abort("bad_argument", "There is no argument {.arg {name}}.", suggest(name, c("test", "type")))
  }
  fits <- lapply(c(list(object), unname(others)), check_intact, "...")
  lapply(fits, check_estimator, "A test of nested models")
  largest <- fits[[which.max(vapply(fits, `[[`, 0, "rank"))]]
  test <- choose_test(fits, test)
  with_progress("Testing", if (length(fits) > 1) {
    nested_table(fits, largest, test)
  } else {
    term_table(fits[[1]], test, type)
  })
}

#' The test to use, once it is known to be valid
#' @param fits List of fits.
#' @param test The user's value, or `NULL`.
#' @return "F", "LRT", "Rao" or "Wald".
#' @noRd
choose_test <- function(fits, test) {
  is_linear <- can(fits[[1]], "squares")
  sandwiches <- Filter(needs_wald, fits)
  if (is.null(test) || identical(test, "none")) {
    return(if (length(sandwiches) > 0) "Wald" else if (is_linear) "F" else "LRT")
  }
  names <- c(F = "F", Chisq = "LRT", LRT = "LRT", Rao = "Rao", score = "Rao", Wald = "Wald")
  if (identical(test, "wald")) test <- "Wald"
  valid <- if (is_linear) c("F", "Wald") else names(names)[-1]
  test <- names[[check_choice(test, valid)]]
  if (test == "F" && length(sandwiches) > 0) {
    return("Wald")
  }
  if (test != "Wald") {
    lapply(sandwiches, check_likelihood_valid, "A likelihood-ratio or score test")
  }
  test
}

#' Test a smaller model against a larger one that contains it
#' @param smaller,larger Fits.
#' @param test String from `choose_test()`.
#' @param largest The fit whose mean square error an F test uses.
#' @param nesting List from `nest()`, evaluated only if needed.
#' @noRd
compare_pair <- function(smaller, larger, test, largest = larger,
                         nesting = nest(smaller, larger)) {
  df <- larger$solution$rank - smaller$solution$rank
  gain <- misfit(smaller) - misfit(larger)
  if (df == 0) {
    return(test_result(test, NA, 0))
  }
  if (test == "LRT" && adds_dispersion(smaller, larger)) {
    return(
      boundary_result(2 * (larger$solution$log_likelihood - smaller$solution$log_likelihood), df)
    )
  }
  switch(test,
    F = test_result(
      "F", gain / df / mean_square_error(largest), c(df, largest$solution$df.residual)
    ),
    Wald = wald_nested(smaller, larger, nesting),
    Rao = test_result("Rao", score_statistic(smaller, larger, nesting), df),
    LRT = test_result(
      "LRT", if (can(larger, "penalty")) penalised_gain(smaller, larger, nesting) else gain, df
    )
  )
}

#' A smaller model's estimates as coefficients of a larger one
#' @inheritParams compare_pair
#' @noRd
embedded_solution <- function(smaller, larger, nesting) {
  solution <- smaller$solution$finite
  own <- seq_len(ncol(nesting$columns))
  embedded <- drop(nesting$columns %*% solution[own]) + nesting$shift
  # A parameter that only the larger model has is at its null value.
  c(embedded, solution[-own], model_of(larger)$holds$at)[seq_along(coefficient_names(larger))]
}

#' Rao's (1948) score statistic, on the expected information as in `glm`
#' @inheritParams compare_pair
#' @noRd
score_statistic <- function(smaller, larger, nesting) {
  if (adds_dispersion(smaller, larger)) refuse_boundary_test()
  if (can(larger, "penalty") || !is.null(smaller$solution$separation) ||
    !is.null(smaller$solution$boundary)) {
    abort(
      "invalid_statistic",
      "A score test needs an ordinary, finite maximum for the smaller model.",
      i = "Use {.code test = \"LRT\"}."
    )
  }
  # The larger model's own estimates play no part, so they may be infinite.
  whole <- prepare_indexes(respecify(unclass(larger)))
  totals <- engine_totals(
    engine_model(whole), embedded_solution(smaller, whole, nesting), "expected", TRUE
  )
  sum(totals$gradient * invert(totals$information) %*% totals$gradient)
}

#' Twice the gain in the larger model's penalised likelihood
#' @inheritParams compare_pair
#' @noRd
penalised_gain <- function(smaller, larger, nesting) {
  used <- rowSums(involved_columns(larger, nesting$columns)) > 0
  held <- intersect(which(!used), estimated_columns(larger))
  if (length(held) != larger$solution$rank - smaller$solution$rank) {
    abort(
      "invalid_statistic",
      "Firth fits can be compared only where the smaller leaves out columns of the larger.",
      i = "Use {.code test = \"Wald\"}."
    )
  }
  start <- embedded_solution(smaller, larger, nesting)
  2 * (larger$solution$objective - maximise_holding(larger, held, start)$value)
}

#' Each model tested against the one before
#' @param fits List of fits.
#' @inheritParams compare_pair
#' @noRd
nested_table <- function(fits, largest, test) {
  tests <- lapply(seq_along(fits)[-1], function(k) {
    pair <- fits[c(k - 1, k)]
    check_comparable(pair[[1]], pair[[2]])
    pair <- pair[order(c(pair[[1]]$rank, pair[[2]]$rank))]
    extra <- setdiff(ancillary_names(pair[[1]]), ancillary_names(pair[[2]]))
    if (length(extra) > 0 && is.null(model_of(largest)$nest_baseline)) {
      abort("not_nested", "The models are not nested: only the smaller has {name_listing(extra)}.")
    }
    if (test == "Wald") check_same_variance(pair[[1]], pair[[2]])
    nesting <- nest(pair[[1]], pair[[2]])
    compare_pair(pair[[1]], pair[[2]], test, largest, nesting)
  })
  df <- vapply(fits, `[[`, 0, "df.residual")
  is_comparable <- all(vapply(fits, has_common_deviance, NA))
  deviance <- unlist(lapply(fits, shown_misfit, "Resid. Dev", is_comparable))
  table <- list(df, unname(deviance), c(NA, -diff(df)), c(NA, -diff(unname(deviance))))
  names(table) <- if (can(largest, "squares")) {
    c("Res.Df", "RSS", "Df", "Sum of Sq")
  } else {
    c("Resid. Df", names(deviance)[1], "Df", if (is_comparable) "Deviance" else "LRT")
  }
  if (test == "Wald") table <- table[c(1, 3)]
  formulas <- vapply(fits, formula_text, "")
  fitters <- vapply(fits, function(fit) sub("fit_", "", as.character(fit$call[[1]])), "")
  if (length(unique(fitters)) > 1) formulas <- paste0(formulas, " (", fitters, ")")
  anova_table(
    c(table, test_columns(c(list(NULL), tests), test, largest)), seq_along(fits),
    largest, test, paste0("Model ", seq_along(fits), ": ", formulas, collapse = "\n")
  )
}

#' A fit's formula as text, with its selection equation if it has one
#' @param fit A fit.
#' @noRd
formula_text <- function(fit) {
  formulas <- c(stats::formula(fit), fit$spec$parts$selection$formula)
  text <- paste(vapply(formulas, expression_name, ""), collapse = ", selection ")
  shaping <- as.list(fit$call)[intersect(c("varying", "baseline", "breaks"), names(fit$call))]
  paste(c(text, paste(names(shaping), vapply(shaping, expression_name, ""))), collapse = ", ")
}

#' Refuse to test with a plain variance what the user gave a robust one
#' @inheritParams compare_pair
#' @noRd
check_same_variance <- function(smaller, larger) {
  if (smaller$variance$is_sandwich && !larger$variance$is_sandwich) {
    abort(
      "invalid_statistic",
      "Only the smaller model has {smaller$variance$label} standard errors, but
       the test uses the larger one's.",
      i = "Fit both with the same {.arg vcov} and {.arg cluster}."
    )
  }
}

#' A table's columns for a list of tests, where `NULL` gives an empty row
#' @param tests List of results of `test_result()`.
#' @param test String from `choose_test()`.
#' @param fit The largest fit.
#' @param f_name String: what to call an F statistic.
#' @noRd
test_columns <- function(tests, test, fit, f_name = "F") {
  column <- function(name) vapply(tests, function(x) x[[name]] %||% NA_real_, 0)
  is_f <- test == "F" || (test == "Wald" && is.finite(fit$variance$df))
  columns <- list(column("statistic"), column("p.value"))
  names(columns) <- if (is_f) {
    c(f_name, "Pr(>F)")
  } else {
    c(if (test == "Wald") "Chisq" else test, "Pr(>Chi)")
  }
  if (is_f && !is.null(fit$variance$few)) {
    columns <- c(list("Den Df" = vapply(tests, function(x) x$df[2] %||% NA_real_, 0)), columns)
  }
  # The plain likelihood-ratio statistic is already there, as the deviance.
  if (test == "LRT" && !can(fit, "penalty") && f_name != "F value") columns[2] else columns
}

#' An `anova` table
#' @param columns Named list.
#' @param rows Vector of row names.
#' @inheritParams test_columns
#' @param detail String: the heading's last lines.
#' @noRd
anova_table <- function(columns, rows, fit, test, detail) {
  title <- switch(test,
    F = "Analysis of variance: F tests",
    LRT = paste0(
      "Analysis of deviance: ", if (can(fit, "penalty")) "penalised ", "likelihood-ratio tests"
    ),
    Rao = "Analysis of deviance: score tests",
    Wald = paste(c("Wald tests", fit$variance$label), collapse = "; standard errors: ")
  )
  if ("RSS" %in% names(columns)) {
    detail <- paste0(detail, "\nRSS is the residual sum of squares, which the book calls SSE.")
  }
  structure(
    columns,
    row.names = as.character(rows), heading = c(paste0(title, "\n"), detail),
    class = c("anova", "data.frame")
  )
}

#' What a fit's tests measure gains in: its error sum of squares, or -2 times its log likelihood
#' @param fit A fit.
#' @noRd
misfit <- function(fit) {
  if (can(fit, "squares")) {
    fit$solution$deviance
  } else {
    -2 * (fit$solution$log_likelihood %||% NA) * sample_scale(fit)
  }
}

#' What a table of nested models shows for a fit, named by its heading
#' @param fit A fit.
#' @param heading String: the heading of a deviance.
#' @param is_comparable Logical: are the models' deviances measured from one origin?
#' @noRd
shown_misfit <- function(fit, heading = "Deviance", is_comparable = has_common_deviance(fit)) {
  if (can(fit, "deviance") && is_comparable) {
    stats::setNames(fit$solution$deviance, heading)
  } else {
    c("-2 log L" = misfit(fit))
  }
}

#' Is the difference of two such models' deviances their likelihood ratio? It is not where each
#' deviance depends on the model's own dispersion.
#' @param fit A fit.
#' @noRd
has_common_deviance <- function(fit) {
  !(can(fit, "deviance") && isTRUE(model_of(fit)$has_dispersion))
}
