# Tests of one fit's terms: added in turn, or dropped one at a time.

#' A fit with only some of its terms, for use in a test
#' @param fit A fit.
#' @param keep Increasing integer positions of terms.
#' @noRd
sub_model <- function(fit, keep) {
  design <- fit_design(fit)
  if (length(keep) == length(design$terms)) fit else refit(fit, design = keep_terms(design, keep))
}

#' A fit without one of its terms, of which an F test needs only the rank and the deviance
#' @param fit A fit.
#' @param term Integer: the term's position.
#' @param test String from `choose_test()`.
#' @noRd
without_term <- function(fit, term, test) {
  design <- fit_design(fit)
  columns <- which(design$term_of == term)
  if (test != "F" || !can(fit, "linear") || ncol(fit$solution$dependencies) > 0 ||
    !isTRUE(fit$solution$deviance > 1e-20 * fit$solution$null.deviance)) {
    return(sub_model(fit, seq_along(design$terms)[-term]))
  }
  # Least squares needs no refit: the Wald statistic is the F statistic.
  fit$solution$deviance <- fit$solution$deviance + wald_zero(fit, columns)$statistic *
    length(columns) * mean_square_error(fit)
  fit$solution$rank <- fit$solution$rank - length(columns)
  fit
}

#' A test of each of a fit's terms
#' @param fit A fit.
#' @param test String from `choose_test()`.
#' @param type String: "sequential" or "adjusted".
#' @noRd
term_table <- function(fit, test, type) {
  design <- fit_design(fit)
  terms <- predictor_terms(design)
  steps <- if (type == "adjusted") {
    lapply(terms, adjusted_step, fit, test)
  } else if (test == "F" && can(fit, "linear")) {
    lapply(terms, sequential_squares_step, fit)
  } else {
    # Only two fits are held at once, as each has a square matrix or three.
    smaller <- sub_model(fit, seq_len(design$intercept))
    lapply(terms, function(last) {
      earlier <- smaller
      smaller <<- sub_model(fit, seq_len(last))
      term_step(earlier, smaller, test, fit)
    })
  }
  df <- vapply(steps, `[[`, 0, "df")
  gain <- vapply(steps, `[[`, 0, "gain")
  tests <- lapply(steps, `[[`, "test")
  rows <- design$labels[terms]
  if (test == "F") {
    shown <- c(df > 0, TRUE)
    df <- c(df, fit$solution$df.residual)[shown]
    gain <- c(gain, fit$solution$deviance)[shown]
    tests <- c(tests, list(NULL))[shown]
    rows <- c(rows, "Residuals")[shown]
    columns <- list(Df = df, "Sum Sq" = gain, "Mean Sq" = gain / df)
  } else if (test == "Wald" || type == "adjusted") {
    columns <- c(list(Df = df), if (test != "Wald") list(Deviance = gain))
  } else {
    last <- shown_misfit(fit, "Resid. Dev")
    columns <- list(
      Df = c(NA, df), Deviance = c(NA, gain),
      "Resid. Df" = fit$solution$df.residual + rev(cumsum(c(0, rev(df))))
    )
    columns[[names(last)]] <- last[[1]] + rev(cumsum(c(0, rev(gain))))
    tests <- c(list(NULL), tests)
    rows <- c("NULL", rows)
  }
  if (!has_common_deviance(fit)) names(columns)[names(columns) == "Deviance"] <- "LRT"
  detail <- c(
    sequential = "Terms are added in turn, first to last.",
    adjusted = "Each term is adjusted for the others that do not contain it."
  )
  anova_table(
    c(columns, test_columns(tests, test, fit, if (test == "F") "F value" else "F")), rows, fit,
    test,
    paste0("Outcome: ", outcome_phrase(fit), "\n", detail[[type]], first_equation_note(fit))
  )
}

#' A fit's second index if it has a formula of its own, or else `NULL`
#' @param fit A fit.
#' @noRd
own_second_index <- function(fit) {
  if (length(fit$spec$indexes) > 1 && isFALSE(fit$spec$indexes[[2]]$follows)) fit$spec$indexes[[2]]
}

#' A heading's line on the terms that a table leaves out, if any
#' @param fit A fit.
#' @noRd
first_equation_note <- function(fit) {
  if (!is.null(own_second_index(fit))) {
    "\nThese are the first equation's terms. drop1() tests the second's too."
  }
}

#' What one term adds: its df, its gain in deviance, and its test
#' @inheritParams compare_pair
#' @noRd
term_step <- function(smaller, larger, test, largest) {
  list(
    df = larger$solution$rank - smaller$solution$rank, gain = misfit(smaller) - misfit(larger),
    test = compare_pair(smaller, larger, test, largest)
  )
}

#' `term_step()` for a linear fit's terms in turn, which needs no refitting
#' @param term Integer: the term's position.
#' @inheritParams term_table
#' @noRd
sequential_squares_step <- function(term, fit) {
  squares <- fit$solution$sequential_squares[
    fit_design(fit)$term_of[estimated_columns(fit)] == term
  ]
  df <- length(squares)
  test <- test_result("F", mean(squares) / mean_square_error(fit), c(df, fit$solution$df.residual))
  list(df = df, gain = sum(squares), test = test)
}

#' `term_step()` after every term that does not contain this one
#' @inheritParams sequential_squares_step
#' @inheritParams term_table
#' @noRd
adjusted_step <- function(term, fit, test) {
  terms <- fit_design(fit)$terms
  contains <- vapply(terms, function(other) all(terms[[term]]$variables %in% other$variables), NA)
  others <- which(!contains)
  term_step(sub_model(fit, others), sub_model(fit, sort(c(others, term))), test, fit)
}

#' @rdname anova.socreg_fit
#' @export
drop1.socreg_fit <- function(object, scope, test = NULL, k = 2, scale = 0,
                             trace = FALSE, ...) {
  check_dots(drop1.socreg_fit, ...)
  fit <- check_intact(object)
  check_estimator(fit, "A test of terms")
  test <- choose_test(list(fit), test)
  second <- own_second_index(fit)
  first <- fit_design(fit)$labels
  labels <- c(first, sprintf("%s%s", second$prefix, second$design$labels))
  if (missing(scope)) {
    scope <- c(stats::drop.scope(fit$spec$terms), if (!is.null(second)) {
      sprintf("%s%s", second$prefix, stats::drop.scope(second$design$formula))
    })
  } else if (!is.character(scope)) {
    scope <- attr(stats::terms(stats::update.formula(fit$spec$terms, scope)), "term.labels")
  }
  for (label in setdiff(scope, labels)) {
    abort("bad_argument", "The model has no term {.code {label}}.", suggest(label, labels))
  }
  rows <- with_progress("Testing", lapply(match(scope, labels), function(term) {
    smaller <- if (term <= length(first)) {
      without_term(fit, term, test)
    } else {
      kept <- seq_along(second$design$terms)[-(term - length(first))]
      refit(fit, parts = lapply(fit$spec$parts, keep_terms, kept))
    }
    single_term_row(smaller, k, compare_pair(smaller, fit, test))
  }))
  single_term_table(fit, rows, scope, test, k, "dropped")
}

#' @rdname anova.socreg_fit
#' @export
add1.socreg_fit <- function(object, scope, test = NULL, k = 2, scale = 0, trace = FALSE, ...) {
  check_dots(add1.socreg_fit, ...)
  fit <- check_intact(object)
  check_estimator(fit, "A test of terms")
  test <- choose_test(list(fit), test)
  if (missing(scope)) {
    abort("bad_argument", "Name the terms to add, as in {.code scope = ~ . + age}.")
  }
  if (!is.character(scope)) {
    screen_formula(scope)
    scope <- stats::add.scope(fit$spec$terms, stats::update.formula(fit$spec$terms, scope))
  }
  env <- parent.frame()
  rows <- with_progress("Testing", lapply(scope, function(label) {
    formula <- rlang::new_formula(quote(.), call("+", quote(.), str2lang(label)))
    larger <- do.call(stats::update, list(fit, formula), envir = env)
    check_comparable(fit, larger)
    single_term_row(larger, k, compare_pair(fit, larger, test))
  }))
  single_term_table(fit, rows, scope, test, k, "added")
}

#' What such a table needs of a fit, so that the fit itself can be let go
#' @param fit A fit.
#' @param k Number.
#' @param test Result of `test_result()`, or `NULL`.
#' @noRd
single_term_row <- function(fit, k, test = NULL) {
  list(
    rank = fit$solution$rank, misfit = shown_misfit(fit), test = test,
    aic = if (has_likelihood(fit)) stats::extractAIC(fit, k = k)[2]
  )
}

#' The table of `drop1()` or `add1()`
#' @inheritParams single_term_row
#' @param rows List of results of `single_term_row()`, for fits that differ by one term each.
#' @param scope Character vector: those terms.
#' @param test String from `choose_test()`.
#' @param verb String.
#' @noRd
single_term_table <- function(fit, rows, scope, test, k, verb) {
  rows <- c(list(single_term_row(fit, k)), rows)
  column <- function(name) vapply(rows, `[[`, 0, name)
  deviance <- column("misfit")
  columns <- list(Df = c(NA, abs(fit$solution$rank - column("rank")[-1])))
  if (test == "F") {
    columns <- c(
      columns, list("Sum of Sq" = c(NA, abs(deviance[-1] - deviance[1])), RSS = deviance)
    )
  } else if (test != "Wald") {
    columns[[names(rows[[1]]$misfit)]] <- deviance
  }
  if (has_likelihood(fit)) columns$AIC <- column("aic")
  anova_table(
    c(columns, test_columns(lapply(rows, `[[`, "test"), test, fit, "F value")), c("<none>", scope),
    fit, test,
    paste0(
      "Model: ", formula_text(fit), "\nEach term is ", verb, " in turn",
      if (!is.null(own_second_index(fit))) ", in one equation", "."
    )
  )
}

#' @export
extractAIC.socreg_fit <- function(fit, scale = 0, k = 2, ...) {
  fit <- check_fit(fit)
  value <- -2 * as.numeric(stats::logLik(fit))
  if (can(fit, "squares")) {
    # As for lm, without the constants. A known `scale` gives Mallows's Cp.
    n <- fit$frame$n
    squares <- fit$solution$deviance
    value <- if (scale > 0) squares / scale - n else n * log(squares / n)
  }
  c(fit$solution$rank, value + k * fit$solution$rank)
}
