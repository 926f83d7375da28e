#' Tests of a model's form
#'
#' These ask whether a model is empirically consistent: whether the data could have
#' come from it. A small p-value says that they did not.
#'
#' * `lack_of_fit_test()`, for least squares, sets the model against one with a
#'   mean for each of the \eqn{c} distinct patterns of the predictors:
#'   \eqn{F = ((SSE - SSPE) / (c - p)) / (SSPE / (n - c))}, where the pure error
#'   \eqn{SSPE} is the variation within patterns. It needs repeated patterns.
#' * `pearson_test()`, for binary models, sums
#'   \eqn{(O - mP)^2 / (m P (1 - P))} over the patterns, each with \eqn{m} cases and
#'   \eqn{O} events, on \eqn{c - p} df. It needs several cases in each pattern, and
#'   warns if they are too few.
#' * `link_test()`, for any model with one equation, fits the outcome on \eqn{x'b} and its square,
#'   and tests the square (Pregibon 1980). Scobit's alpha is held at its estimate.
#'
#' @param fit A socreg fit. The first two tests assume the model's own variance, so
#'   they refuse a fit with clusters or sampling weights, and the F test refuses
#'   robust errors too. `link_test()` uses the fit's variance.
#' @return An `htest`.
#' @seealso [hosmer_lemeshow_test()]
#' @references DeMaris (2004), chapters 2, 3 and 7.
#'
#' Pregibon, D. (1980). Goodness of link tests for generalized linear models.
#' *Applied Statistics*, 29, 15-24.
#' @examples
#' lack_of_fit_test(fit_ols(salary ~ years_since_phd, professors))
#' pearson_test(fit_logit(working ~ college + husband_college, wives))
#' link_test(fit_probit(working ~ age + log_wage, wives))
#' @export
lack_of_fit_test <- function(fit) {
  fit <- need(fit, "squares", "The lack-of-fit test")
  check_estimator(fit, "The lack-of-fit test")
  check_likelihood_valid(fit, "The lack-of-fit test")
  frame <- fit$frame
  patterns <- check_patterns(fit)
  weights <- row_weights(frame) %||% rep(1, frame$n)
  residuals <- row_residuals(fit, "response")[weights > 0]
  weights <- weights[weights > 0]
  sums <- rowsum(cbind(weights * residuals, weights), patterns, reorder = FALSE)
  means <- sums[, 1] / sums[, 2]
  squares <- c(sum(sums[, 2] * means^2), sum(weights * (residuals - means[patterns])^2))
  df <- c(nrow(sums) - fit$solution$rank, frame$n - nrow(sums))
  if (df[2] == 0 || squares[2] <= 1e-20 * sum(squares)) {
    abort(
      "invalid_statistic",
      "No two cases with the same predictors differ in their outcome, so there is no pure error.",
      i = "Use {.fn link_test}, or add a squared term and test that."
    )
  }
  new_test(
    test_result("F", squares[1] / df[1] / (squares[2] / df[2]), df), "Lack-of-fit test", fit,
    "the model gives the right mean for every pattern of the predictors",
    table = data.frame(source = c("Lack of fit", "Pure error"), squares, df, mean = squares / df),
    titles = c(source = "", squares = "Sum of squares", mean = "Mean square")
  )
}

#' A fit's covariate patterns, which must outnumber its coefficients
#' @param fit A fit.
#' @noRd
check_patterns <- function(fit) {
  patterns <- covariate_patterns(fit)
  if (max(patterns) <= fit$solution$rank) {
    abort(
      "invalid_statistic",
      "The model is saturated: it has a coefficient for each of the {max(patterns)}
       patterns of its predictors, so it cannot lack fit."
    )
  }
  patterns
}

#' @rdname lack_of_fit_test
#' @export
pearson_test <- function(fit) {
  fit <- need(fit, "binary_link", "Pearson's test")
  check_estimator(fit, "Pearson's test")
  if (is_complex_sample(fit)) {
    abort(
      "invalid_statistic", "Pearson's test needs independent, equally weighted cases.",
      i = "{.fn hosmer_lemeshow_test} allows for clusters and sampling weights."
    )
  }
  patterns <- check_patterns(fit)
  cases <- binary_cases(fit)
  weights <- cases$events + cases$others
  sums <- rowsum(outcome_counts(cases)[weights > 0, , drop = FALSE], patterns, reorder = FALSE)
  small <- mean(sums[, 3:4] < 5)
  if (small > 0.2) {
    warn(
      "sparse_patterns",
      "{round(100 * small)}% of the expected counts in the {format_count(nrow(sums))} patterns
       are under 5, so the p-value is not reliable.",
      i = "Use {.fn hosmer_lemeshow_test}."
    )
  }
  new_test(
    test_result("Pearson", count_chi_squared(sums), nrow(sums) - fit$solution$rank),
    "Pearson's test over covariate patterns", fit,
    "the model gives the right probability for every pattern of the predictors",
    notes = if (small > 0.2) "The patterns are too sparse for this p-value."
  )
}

#' Each row's observed events and others, and then the expected
#' @param cases List from `binary_cases()`.
#' @noRd
outcome_counts <- function(cases) {
  weights <- cases$events + cases$others
  cbind(cases$events, cases$others, weights * cases$p, weights * (1 - cases$p))
}

#' Pearson's chi-squared for sums of `outcome_counts()`
#' @param sums Matrix.
#' @noRd
count_chi_squared <- function(sums) {
  gaps <- (sums[, 1:2] - sums[, 3:4])^2
  sum((gaps / sums[, 3:4])[gaps > 0])
}

#' @rdname lack_of_fit_test
#' @export
link_test <- function(fit) {
  fit <- check_intact(fit)
  check_estimator(fit, "The link test")
  check_finite_fit(fit, "The link test")
  if (length(equations(fit)) > 1) {
    abort("invalid_statistic", "The link test needs a model with one equation.")
  }
  original <- fit
  frame <- fit$frame
  index <- over_data_rows(predict_rows(unclass(fit), frame, link_target)$estimate, frame)
  # A constant index would leave only rounding to be squared.
  seen <- tally(frame, index)
  if (seen$highest - seen$lowest <= 1e-12 * abs(seen$highest)) index[] <- 0
  frame$response <- frame_response(frame)
  frame$variables <- c(
    frame$variables[1], list(index, index^2), frame$variables[limit_arguments(frame)]
  )
  frame$offset <- NULL
  design <- add_term(constant_design("(Intercept)"), list(variables = 2L), "x'b")
  design <- add_term(design, list(variables = 3L), "x'b squared")
  # A model whose last parameter shapes its link names another that holds it fixed.
  fit <- with_progress("Testing", refit(
    fit,
    design = if (has_thresholds(fit)) keep_terms(design, 2:3) else design, frame = frame,
    model = model_of(fit)$for_link_test %||% fit$spec$model,
    options = c(fit$spec$options, list(last = utils::tail(fit$solution$finite, 1)))
  ))
  new_test(
    check_tested(wald_zero(fit, length(fit_design(fit)$names)), fit), "Link test", original,
    "the square of x'b adds nothing",
    table = cbind(
      term = names(fit$coefficients),
      inference_table(fit$coefficients, standard_errors(fit), coefficient_df(fit))
    )[seq_along(fit_design(fit)$names), ],
    titles = inference_titles(fit, 0.95), notes = variance_note(fit)
  )
}
