#' Print and summarise a fit
#'
#' `print()` shows what was modelled, the rows used, the coefficients and the
#' test of the model. `summary()` adds confidence intervals, and judges the model
#' in the book's two ways. Its *discriminatory power* is how well it predicts. Its
#' *empirical consistency* is whether the data could have come from it.
#'
#' @param x,object A socreg fit.
#' @param digits Integer: the fewest decimals for coefficients. More are shown
#'   where a standard error needs them.
#' @param level Number: the confidence level.
#' @param ... Not used.
#' @return `summary()` gives a list. `coef()` of it is the matrix of estimates,
#'   standard errors, t or z values and p-values, without aliased coefficients.
#'   For a linear fit it also holds `standardized`, `sigma`, `r.squared`,
#'   `adj.r.squared` and `fstatistic`; for a binary one, `deviance` and
#'   `null.deviance`.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd + sex, professors)
#' summary(fit)
#' coef(summary(fit))
#' @export
summary.socreg_fit <- function(object, level = 0.95, ...) {
  check_dots(summary.socreg_fit, ...)
  object <- check_fit(object)
  fit <- unclass(object)
  solution <- fit$solution
  table <- coefficient_table(fit)
  aliased <- rep(FALSE, length(fit$coefficients))
  names(aliased) <- names(fit$coefficients)
  aliased[aliased_columns(fit)] <- TRUE
  summary <- list(
    fit = object, level = check_level(level), call = fit$call,
    coefficients = if (any(aliased)) table[!aliased, , drop = FALSE] else table,
    aliased = aliased, df = c(solution$rank, solution$df.residual, length(aliased))
  )
  if (can(fit, "squares")) {
    r2 <- linear_r_squared(fit)
    test <- model_test(fit)
    summary <- c(summary, list(
      standardized = standardized_slopes(fit), sigma = sqrt(mean_square_error(fit)),
      r.squared = r2[["r2"]], adj.r.squared = r2[["adjusted"]],
      fstatistic = if (test$df[1] > 0 && can(fit, "inference")) {
        c(value = test$statistic, numdf = test$df[1], dendf = test$df[2])
      }
    ))
  } else {
    shared <- c("deviance", "null.deviance", "df.residual", "df.null", "iter", "sigma")
    summary <- c(summary, solution[match(shared, names(solution), 0L)])
  }
  class(summary) <- "socreg_summary"
  summary
}

# The fields of base R's summaries that are computed when asked for.
summary_fields <- list(
  terms = function(fit) stats::terms(fit), na.action = function(fit) fit$spec$na.action,
  contrasts = function(fit) fit$spec$contrasts, weights = function(fit) fit$weights,
  family = function(fit) fit_family(fit), aic = function(fit) stats::AIC(fit),
  residuals = function(fit) {
    row_residuals(check_intact(fit), if (can(fit, "squares")) "pearson" else "response", TRUE)
  },
  deviance.resid = function(fit) stats::residuals(fit, "deviance"),
  dispersion = function(fit) if (can(fit, "squares")) mean_square_error(fit) else 1,
  cov.scaled = function(fit) stats::vcov(fit, complete = FALSE),
  cov.unscaled = function(fit) summary_fields$cov.scaled(fit) / summary_fields$dispersion(fit)
)

#' @export
`$.socreg_summary` <- function(x, name) {
  x[[name, exact = FALSE]]
}

#' @export
`[[.socreg_summary` <- function(x, i, exact = TRUE, ...) {
  value <- .subset2(x, i, exact = exact)
  field <- if (is.null(value) && is.character(i)) summary_fields[[i, exact = exact]]
  if (is.null(field)) value else field(check_fit(.subset2(x, "fit")))
}

#' @export
coef.socreg_summary <- function(object, ...) {
  .subset2(object, "coefficients")
}

#' @export
print.socreg_summary <- function(x, digits = 3, ...) {
  fit <- check_fit(x$fit)
  do.call(print_blocks, c(
    list(heading_lines(fit), coefficient_lines(fit, digits, if (can(fit, "inference")) x$level)),
    list(wrap(model_of(fit)$statistics(fit), exdent = 2), model_of(fit)$details(fit)),
    if (can(fit, "inference")) {
      c(
        if (can(fit, "contrasts")) term_blocks(fit),
        if (can(fit, "squares")) {
          squares_blocks(fit)
        } else {
          if (can(fit, "likelihood")) likelihood_blocks(fit)
        },
        judgement_blocks(fit)
      )
    },
    list(note_lines(fit))
  ))
  invisible(x)
}

#' The groups of lines that a summary adds for least squares
#' @param fit A fit.
#' @noRd
squares_blocks <- function(fit) {
  squares <- c(
    fit$solution$null.deviance - fit$solution$deviance,
    fit$solution$deviance, fit$solution$null.deviance
  )
  df <- c(
    fit$solution$df.null - fit$solution$df.residual, fit$solution$df.residual, fit$solution$df.null
  )
  decimals <- if (squares[3] >= 1e7) 0 else decimals_for(squares[3])
  standardized <- standardized_slopes(fit)[-1]
  list(
    if (length(standardized) > 0) {
      format_table(list(names(standardized), "Standardized b" = format_fixed(standardized)))
    },
    format_table(list(
      Source = paste0(
        c("Regression", "Error (residual)", "Total"),
        if (!is.null(fit$solution$unweighted_squares)) ", weighted"
      ),
      "Sum of squares" = format_fixed(squares, decimals, squares[3] < 1e-4),
      df = format_fixed(df, 0),
      "Mean square" = format_fixed(c(squares[1:2] / df[1:2], NA), decimals, squares[3] < 1e-4)
    ))
  )
}

#' The same for a likelihood
#' @param fit A fit.
#' @noRd
likelihood_blocks <- function(fit) {
  frame <- fit$frame
  names <- if (can(fit, "deviance")) {
    c("Deviance", "Null deviance")
  } else {
    c("-2 log L", "Null model's -2 log L")
  }
  on_df <- function(name, deviance, df) {
    paste(name, "=", format_fixed(deviance), "on", format_count(df), "df")
  }
  list(c(
    on_df(names[1], fit$solution$deviance, fit$solution$df.residual),
    if (!is.null(fit$solution$df.null)) {
      on_df(names[2], fit$solution$null.deviance, fit$solution$df.null)
    },
    if (is_grouped(frame)) {
      grouped <- sum(row_residuals(check_intact(fit), "deviance")^2)
      on_df("Grouped deviance, which glm prints", grouped, frame$n_rows - fit$solution$rank)
    },
    if (!has_sampling_weights(fit)) {
      paste0("AIC = ", format_fixed(stats::AIC(fit)), ", BIC = ", format_fixed(stats::BIC(fit)))
    },
    if (fit$solution$converged && fit$solution$iter > 0 && is.null(fit$solution$boundary)) {
      paste(
        "Newton-Raphson converged in", fit$solution$iter,
        if (fit$solution$iter == 1) "iteration." else "iterations."
      )
    }
  ))
}

#' The test of each term, where it stands in several equations
#' @param fit A fit.
#' @noRd
term_blocks <- function(fit) {
  roles <- coefficient_roles(fit)
  labels <- unique(roles$label[roles$is_slope])
  tests <- lapply(labels, function(label) wald_zero(fit, which(roles$label == label)))
  list(if (length(labels) > 0) {
    c(
      "Wald test of each term, in all the equations",
      table_lines(test_table(labels, tests), test_titles(fit))
    )
  })
}

# The tests that a model can list as its own, and what a summary calls them.
consistency_tests <- c(
  lack_of_fit_test = "Lack-of-fit test", link_test = "Link test",
  hosmer_lemeshow_test = "Hosmer-Lemeshow test",
  proportional_odds_test = "Brant's test of parallel slopes", cragg_test = "Tobit against Cragg",
  selection_test = "Test of no selection bias", overdispersion_test = "Overdispersion test",
  proportional_hazards_test = "Test of proportional hazards"
)

#' A summary's lines on discriminatory power and on empirical consistency
#' @param fit A fit.
#' @noRd
judgement_blocks <- function(fit) {
  tests <- model_of(fit)$tests
  measures <- function() {
    values <- c(r_squared(fit), if (can(fit, "binary")) c(auc = discrimination(fit)$auc))
    labels <- c(r_squared_labels, auc = "Area under the ROC curve")[names(values)]
    format_table(list(paste0("  ", labels), format_fixed(values, missing = "NA")))[-1]
  }
  test_line <- function(name) {
    line <- tryCatch(
      format_htest(suppressWarnings(get(name, topenv())(fit))),
      socreg_error = function(e) paste("none.", gsub("\\s+", " ", e$message[[1]]))
    )
    wrap(paste0(consistency_tests[[name]], ": ", line), 2, 4)
  }
  list(
    c("Discriminatory power", measures()),
    c("Empirical consistency", unlist(lapply(tests, test_line)))
  )
}
