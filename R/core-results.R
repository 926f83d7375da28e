# What every printout and table says of a fit.

#' The outcome's name, or the event modelled
#' @param fit A fit.
#' @noRd
outcome_phrase <- function(fit) {
  fit$frame$event %||% names(fit$frame$variables)[1]
}

#' What a fit's default prediction is a prediction of
#' @param fit A fit.
#' @noRd
response_phrase <- function(fit) {
  if (!can(fit, "binary")) {
    outcome_phrase(fit)
  } else {
    paste0("P(", sub(" is TRUE$", "", fit$frame$event), ")")
  }
}

#' The four columns of `summary.lm`, for every coefficient
#' @param fit A fit.
#' @noRd
coefficient_table <- function(fit) {
  errors <- standard_errors(fit)
  # Biased estimates have no test.
  statistics <- fit$coefficients / if (can(fit, "inference")) errors else NA
  p <- two_sided_p(statistics, coefficient_df(fit))
  test <- if (is.finite(fit$variance$df)) c("t value", "Pr(>|t|)") else c("z value", "Pr(>|z|)")
  table <- c(fit$coefficients, errors, statistics, p, use.names = FALSE)
  dim(table) <- c(length(errors), 4)
  dimnames(table) <- list(names(fit$coefficients), c("Estimate", "Std. Error", test))
  table
}

#' A fit's standard errors
#' @param fit A fit.
#' @noRd
standard_errors <- function(fit) {
  covariance <- fit$variance$covariance
  variances <- covariance[seq.int(1, by = dim(covariance)[1] + 1, length.out = dim(covariance)[1])]
  # An information that is not positive definite can give a negative variance.
  variances[variances < 0] <- NA
  sqrt(variances)
}

#' Column headings that depend on a fit's reference distribution and a level
#' @param fit A fit.
#' @param level Number.
#' @noRd
inference_titles <- function(fit, level) {
  c(
    statistic = if (is.finite(fit$variance$df)) "t" else "z",
    conf.low = paste0("Lower ", 100 * level, "%"), conf.high = paste0("Upper ", 100 * level, "%")
  )
}

#' The heading of such a table's statistic
#' @param fit A fit.
#' @noRd
test_titles <- function(fit) {
  c(statistic = if (is.finite(fit$variance$df)) "F" else "Chi-squared")
}

#' A note that names a fit's variance, where that is not the plain one
#' @param fit A fit.
#' @param table Data frame of estimates, if a missing error should be explained.
#' @noRd
variance_note <- function(fit, table = NULL) {
  c(
    if (fit$variance$is_sandwich) paste0("Standard errors: ", fit$variance$label, "."),
    if (any(is.na(table$std.error) & !is.na(table$estimate))) {
      paste0(
        "A missing SE is one that the data cannot give: the estimate rests on ",
        if (!is.null(fit$solution$separation %||% fit$solution$boundary)) {
          "an infinite parameter, or on "
        },
        "cases or clusters whose variance is zero or negative by construction."
      )
    }
  )
}

#' A test as an `htest`
#' @param test List from `test_result()`.
#' @param method String: the test's title.
#' @param fit The fit that was tested.
#' @param null String: the null hypothesis, in words.
#' @param ... Further elements, such as a `table` to print.
#' @noRd
new_test <- function(test, method, fit, null, ...) {
  count <- length(test$df)
  structure(list(
    statistic = stats::setNames(
      test$statistic, c("z", if (identical(test$name, "t")) "t" else "chi-squared", "F")[count + 1]
    ),
    parameter = if (count > 0) stats::setNames(test$df, if (count == 2) c("df1", "df2") else "df"),
    p.value = test$p.value, method = method, data.name = expression_name(stats::formula(fit)),
    hypothesis = null, ...
  ), class = c("socreg_test", "htest"))
}

#' A test that has a statistic
#' @param test List from `test_result()`.
#' @param fit The larger fit, whose faults would explain why it has none.
#' @noRd
check_tested <- function(test, fit) {
  if (!is.finite(test$statistic) || isFALSE(fit$solution$converged)) {
    notice <- unlist(lapply(fit_notices(unclass(fit)), `[`, 1))
    abort(
      "invalid_statistic", "The data do not allow this test.",
      x = if (length(notice) > 0) {
        "In the model that it fits: {notice[1]}"
      } else {
        "There are too few cases or clusters for the number of coefficients tested."
      }
    )
  }
  test
}

#' An ancillary parameter on its natural scale, with its interval
#' @param fit A fit.
#' @param position Integer: the coefficient's, counted back from the last.
#' @param title String.
#' @param transform Function from the coefficient to that scale.
#' @param aside Function of the value that gives a remark.
#' @noRd
ancillary_line <- function(fit, position, title, transform, aside = function(value) "") {
  column <- length(fit$coefficients) + 1 - position
  values <- transform(c(fit$coefficients[[column]], stats::confint(fit, column)))
  figures <- format_figure(values)
  paste0(
    title, " = ", figures[1], aside(values[1]),
    if (!anyNA(values)) paste0(", 95% Wald interval ", figures[2], " to ", figures[3])
  )
}

#' What a printout calls the model
#' @param fit A fit.
#' @noRd
model_title <- function(fit) {
  model_of(fit)$title(fit)
}

#' The lines under a likelihood's table: the model's test, and the likelihood
#' @param fit A fit.
#' @noRd
likelihood_lines <- function(fit) {
  c(
    format_test(model_test(fit)),
    if (has_likelihood(fit)) {
      paste0(
        "Log likelihood = ", format_fixed(fit$solution$log_likelihood),
        if (can(fit, "penalty")) paste0(" (penalised: ", format_fixed(fit$solution$objective), ")")
      )
    }
  )
}

#' A model's `tidy_columns`, for two equations
#' @param names Character vector: what broom calls each.
#' @noRd
component_column <- function(names) {
  function(fit) {
    roles <- coefficient_roles(fit)
    list(component = ifelse(roles$is_ancillary, "ancillary", names[roles$index]))
  }
}
