# Heckman's two steps: a probit, and then least squares with the inverse Mills ratio.

description_heckman_steps <- function() {
  extend(
    description_heckman(),
    family = "heckman_steps", cannot = c("likelihood", "scores", "restart"),
    title = function(fit) "Heckman's selection model in two steps",
    indexes = function(fit) {
      c(
        selection_indexes(fit, 2:1),
        list(ancillary_index("inverse_mills", is_tested = TRUE, step = 2L))
      )
    },
    estimate = estimate_two_steps, classical = two_step_variance,
    boundaries = list("correlation beyond" = c(
      "The two steps imply a correlation of the errors beyond 1 or -1, which is
     impossible. The standard errors take it to be on that bound.",
      "Add a predictor of selection that does not affect the outcome."
    )),
    statistics = function(fit) {
      c(
        likelihood_lines(fit),
        paste0(
          "Sigma = ", format_figure(fit$solution$sigma), ", rho = ", format_fixed(fit$solution$rho)
        )
      )
    },
    work = function(fit, ...) two_step_work(fit)
  )
}

#' The inverse Mills ratio
#' @param index Numeric vector: the probit's.
#' @noRd
inverse_mills <- function(index) {
  exp(stats::dnorm(index, log = TRUE) - stats::pnorm(index, log.p = TRUE))
}

#' Heckman's two steps
#' @param fit An unclassed fit.
#' @noRd
estimate_two_steps <- function(fit) {
  fit$spec$fixed_responses <- list(variance = 1)
  fit <- prepare_indexes(fit)
  model <- engine_model(fit)
  probit <- selection_probit(fit, model, fit$spec$control$tolerance)
  if (probit$status != "converged") {
    abort(
      "separation", "The probit of selection has no finite estimates, so there is no second step.",
      i = "Fit it with {.fn fit_probit} to see why, or use {.code method = \"ml\"}."
    )
  }
  first <- seq_along(fit_design(fit)$names)
  index <- row_values(model, c(0 * first, probit$coefficients, 0), "index")[, 2]
  mills <- inverse_mills(index)
  terms <- c(index_terms(model), list(list(over_data_rows(mills, model))))
  linear <- linear_model(model, terms, model$responses[[1]], model$indexes[[1]]$offset)
  linear <- on_rows(linear, informing_rows(fit))
  solved <- engine_least_squares(linear, rank_tolerance)
  if (!(length(first) + 1) %in% solved$basis$kept) {
    abort(
      "not_identified", "The outcome's predictors reproduce the inverse Mills ratio exactly.",
      i = "Add to {.arg selection} a predictor that {.arg formula} lacks."
    )
  }
  slope <- solved$coefficients[length(first) + 1]
  shrinkage <- tally(linear, over_data_rows(mills * (mills + index), model))
  fit$solution$sigma <- sqrt(
    (solved$residual_squares + slope^2 * shrinkage$total) / shrinkage$weight
  )
  fit$solution$rho <- slope / fit$solution$sigma
  if (abs(fit$solution$rho) > 1) fit$solution$boundary <- "correlation beyond"
  fit$spec$fixed_responses <- list(variance = max(fit$solution$sigma, abs(slope))^2)
  fit <- set_coefficients(fit, c(solved$coefficients[first], probit$coefficients, slope))
  fit$solution[c("status", "converged", "iter")] <- list("converged", TRUE, nrow(probit$history))
  fit$solution$bread <- two_step_bread(fit)
  fit$solution$deviance <- NA_real_
  fit
}

#' The inverse Jacobian of the two steps' equations, which is block triangular
#' @param fit An unclassed fit with its estimates.
#' @noRd
two_step_bread <- function(fit) {
  jacobian <- engine_totals(engine_model(fit), fit$solution$finite, "observed", TRUE)$information
  probit <- coefficient_roles(fit)$index[estimated_columns(fit)] == 2
  bread <- invert(jacobian * outer(probit, probit, "=="))
  bread - bread %*% (jacobian * outer(!probit, probit)) %*% bread
}

#' The two steps' corrected variance
#' @inheritParams sandwich_variance
#' @noRd
two_step_variance <- function(fit, model, bread) {
  meat <- engine_totals(model, fit$solution$finite, "expected", TRUE)$information
  list(working = bread %*% meat %*% t(bread), df = Inf, label = "corrected for two steps")
}

#' The working of Heckman's two steps
#' @inheritParams show_work
#' @noRd
two_step_work <- function(fit) {
  frame <- fit$frame
  model <- engine_model(fit)
  index <- row_values(model, fit$solution$finite, "index")[, 2]
  sheet <- structure(
    list(
      y = row_response(frame), "z'g" = index, "P(selected)" = stats::pnorm(index),
      "inverse Mills" = inverse_mills(index)
    ),
    row.names = row_labels(frame), class = "data.frame"
  )
  estimates <- function(indexes) {
    cbind(b = fit$coefficients[coefficient_roles(fit)$index %in% indexes])
  }
  list(worksheet = sheet, blocks = list(
    matrix_lines("Step 1. A probit of selection, on every case", estimates(2)),
    c(
      wrap("Its index gives each case's inverse Mills ratio, dnorm(z'g) / pnorm(z'g)."),
      sheet_lines(sheet, integer(), 10)
    ),
    matrix_lines(
      "Step 2. Least squares on the selected cases, with that ratio added", estimates(c(1, 3))
    )
  ))
}
