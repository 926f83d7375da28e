#' Tests for unequal error variances
#'
#' `white_test()` and `breusch_pagan_test()` regress the squared residuals on other
#' variables. If those explain them, the errors are heteroscedastic.
#' * White's test uses the predictors, their squares and their products. Its
#'   statistic is \eqn{n R^2}, on one df less than that regression's rank.
#' * The Breusch-Pagan test uses the predictors, or whatever `variance` names.
#'
#' `equal_variance_test()` fits the model in each group, and compares their mean
#' square errors. With two groups, the larger over the smaller is referred to F,
#' and the p-value is two-sided. With more, it is Bartlett's test. Both assume
#' normal errors.
#'
#' @param fit A linear fit. Under precision weights the weighted residuals are
#'   tested, which shows whether the weights have done their job. The tests need
#'   independent cases, so they refuse clusters and sampling weights.
#' @param studentize Logical: use Koenker's form, \eqn{n R^2}, which does not
#'   assume normal errors? The original is half the regression sum of squares of
#'   the squared residuals, each over their mean.
#' @param variance One-sided formula: what the variance may depend on. Or
#'   `"fitted"`, for the fitted values, which is Stata's default.
#' @inheritParams chow_test
#' @return An `htest`.
#' @references DeMaris (2004), chapter 6.
#'
#' Breusch, T. S. and Pagan, A. R. (1979). A simple test for heteroscedasticity and
#' random coefficient variation. *Econometrica*, 47, 1287-1294.
#'
#' Koenker, R. (1981). A note on studentizing a test for heteroscedasticity.
#' *Journal of Econometrics*, 17, 107-112.
#'
#' White, H. (1980). A heteroskedasticity-consistent covariance matrix estimator
#' and a direct test for heteroskedasticity. *Econometrica*, 48, 817-838.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd + discipline, professors)
#' white_test(fit)
#' breusch_pagan_test(fit)
#' equal_variance_test(fit, ~sex)
#' @export
white_test <- function(fit) {
  fit <- check_variance_testable(fit)
  design <- fit_design(fit)
  design <- keep_terms(design, predictor_terms(design))
  products <- product_terms(design, fit$frame$variables)
  variance_regression(
    fit, c(engine_terms(design, fit$frame), engine_terms(list(terms = products), fit$frame)), TRUE,
    "White's test for heteroscedasticity", "the predictors, their squares or their products"
  )
}

#' @rdname white_test
#' @export
breusch_pagan_test <- function(fit, studentize = TRUE, variance = NULL, data = NULL) {
  fit <- check_variance_testable(fit)
  check_flag(studentize)
  design <- fit_design(fit)
  if (is.null(variance)) {
    terms <- engine_terms(keep_terms(design, predictor_terms(design)), fit$frame)
    on <- "the predictors"
  } else if (identical(variance, "fitted")) {
    terms <- list(list(over_data_rows(unname(fit$fitted.values), fit$frame)))
    on <- "the fitted values"
  } else {
    terms <- outside_terms(fit, check_one_sided(variance), data, parent.frame())
    on <- expression_name(variance[[2]])
  }
  method <- paste0("Breusch-Pagan test for heteroscedasticity", if (studentize) " (Koenker's form)")
  variance_regression(fit, terms, studentize, method, on)
}

#' @rdname white_test
#' @export
equal_variance_test <- function(fit, groups, data = NULL) {
  fit <- check_variance_testable(fit)
  factor <- group_factor(outside_variables(fit, groups, data, parent.frame(), "groups"), fit$frame)
  table <- group_errors(fit, factor)
  if (nrow(table) == 2) {
    sorted <- table[order(-table$mse), ]
    test <- test_result("F", sorted$mse[1] / sorted$mse[2], sorted$df)
    test$p.value <- 2 * min(test$p.value, 1 - test$p.value)
  } else {
    df <- table$df
    correction <- 1 + (sum(1 / df) - 1 / sum(df)) / (3 * (length(df) - 1))
    statistic <- sum(df * log(stats::weighted.mean(table$mse, df) / table$mse)) / correction
    test <- test_result("Bartlett", statistic, length(df) - 1)
  }
  new_test(
    test, paste(if (nrow(table) == 2) "F" else "Bartlett's", "test of equal error variances"), fit,
    paste("the error variance is the same in each", attr(factor, "name"), "group"),
    table = table, estimate = stats::setNames(table$mse, table$group)
  )
}

#' Refuse a fit whose error variances cannot be tested
#' @param fit The user's value.
#' @noRd
check_variance_testable <- function(fit) {
  fit <- need(fit, "ordinary", "A test of the error variance")
  if (is_complex_sample(fit)) {
    abort(
      "invalid_statistic", "This test is not valid under sampling weights or clusters.",
      i = "The fit's standard errors already allow for unequal variances."
    )
  }
  if (!is.null(fit$notices$exact_fit)) abort("invalid_statistic", "{fit$notices$exact_fit[1]}")
  fit
}

#' Regress the squared residuals on some terms
#' @param fit A linear fit.
#' @param terms List of engine terms, without the intercept.
#' @param studentize Logical.
#' @param method,on Strings: the test's title, and the terms in words.
#' @noRd
variance_regression <- function(fit, terms, studentize, method, on) {
  frame <- fit$frame
  squares <- row_residuals(fit, "response")^2 * row_precisions(frame) / (
    fit$solution$deviance / frame$n
  )
  model <- linear_model(engine_model(fit), c(list(list()), terms), over_data_rows(squares, frame))
  model <- with_values(model, weights = case_weights(frame))
  solved <- with_progress(
    "Testing", guard_overflow(frame, engine_least_squares(model, fit$spec$options$tol))
  )
  df <- length(solved$basis$kept) - 1
  if (df == 0 || df + 1 >= frame$n) {
    abort(
      "invalid_statistic",
      if (df == 0) {
        "There is nothing for the error variance to depend on."
      } else {
        "This test needs more cases than its {df + 1} columns."
      },
      i = "Name a few variables with {.code breusch_pagan_test(fit, variance = ~ z)}."
    )
  }
  explained <- sum(solved$sequential_squares[-1])
  statistic <- if (studentize) frame$n * explained / solved$total_squares else explained / 2
  new_test(
    test_result(method, statistic, df), method, fit,
    paste("the error variance does not depend on", on)
  )
}

#' The product of every pair of a design's terms, and the square of each
#' @param design A design without its intercept.
#' @param variables List of a frame's variables.
#' @noRd
product_terms <- function(design, variables) {
  widths <- tabulate(design$term_of, length(design$terms))
  is_dummies <- vapply(design$terms, function(x) length(x$categorical) == length(x$variables), NA)
  columns <- sum(widths) + (sum(widths)^2 - sum(widths^2)) / 2 + sum(widths[!is_dummies]^2)
  if (columns > most_columns) {
    abort(
      "too_many_columns",
      "White's test needs about {format_count(columns)} columns here, and the
       limit is {format_count(most_columns)}.",
      i = "Use {.fn breusch_pagan_test}."
    )
  }
  pairs <- which(upper.tri(diag(length(widths)), diag = TRUE), arr.ind = TRUE)
  lapply(seq_len(nrow(pairs)), function(k) {
    multiply_terms(design$terms[[pairs[k, 1]]], design$terms[[pairs[k, 2]]])
  })
}

#' A term that spans the products of two terms' columns
#' @param a,b Terms' recipes.
#' @noRd
multiply_terms <- function(a, b) {
  for (k in seq_along(b$variables)) {
    coding <- if (k %in% b$categorical) b$codings[[k]]
    # Products of one factor's dummies are its dummies again, or zero.
    is_complete <- !is.null(coding) && (
      !is.matrix(coding$coding) || ncol(coding$coding) == coding$levels - 1
    )
    if (is_complete && b$variables[k] %in% a$variables) next
    a$variables <- c(a$variables, b$variables[k])
    if (!is.null(coding)) {
      a$categorical <- c(a$categorical, length(a$variables))
      a$codings[length(a$variables)] <- list(coding)
    }
  }
  a
}

#' The engine terms of a one-sided formula on a fit's rows, without the intercept
#' @inheritParams outside_variables
#' @param formula One-sided formula.
#' @noRd
outside_terms <- function(fit, formula, data, env) {
  frame <- fit$frame
  variables <- outside_variables(fit, formula, data, env, "variance")
  variables <- Map(function(x, name) {
    if (is.character(x) || is.factor(x)) {
      x <- drop_unused_levels(as_categories(x, name, frame$rows, FALSE), name, frame$rows)
      check_level_count(x, name, frame)
    }
    check_finite(unclass(x), name, frame)
    x
  }, variables, names(variables))
  frame$variables <- c(list("(outcome)" = 0), variables)
  terms <- read_terms(rlang::new_formula(as.name("(outcome)"), formula[[2]]), NULL)
  design <- build_design(terms, frame$variables, NULL)
  engine_terms(keep_terms(design, predictor_terms(design)), frame)
}
