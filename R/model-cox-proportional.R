#' Test that hazards are proportional
#'
#' Cox's model says that each predictor multiplies the hazard by the same amount at all times.
#' This is the score test of letting each effect change steadily with time (Grambsch and Therneau
#' 1994). `plot()` shows how each effect changes, from the scaled Schoenfeld residuals.
#'
#' @param fit A fit from [fit_cox()].
#' @param transform String: the scale of time. `"km"` is the share of cases that have had the
#'   event, which no single late event can sway.
#' @return An `htest` of all terms together. Its `table` has a test of each. The tests follow the
#'   fit's variance.
#' @references Grambsch, P. M. and Therneau, T. M. (1994). Proportional hazards tests and
#'   diagnostics based on weighted residuals. *Biometrika*, 81, 515-526.
#' @examples
#' test <- proportional_hazards_test(fit_cox(Surv(week, arrested) ~ aid + age, prisoners))
#' test
#' plot(test)
#' @export
proportional_hazards_test <- function(fit, transform = c("km", "identity", "log")) {
  original <- need(fit, "risk_sets", "This test of proportional hazards")
  check_estimator(original, "The test")
  check_finite_fit(original, "The test")
  fit <- unclass(original)
  check_steady(fit, "This test")
  check_row_scores(fit)
  if (can(fit, "penalty")) {
    abort("invalid_statistic", "This test needs a fit without Firth's penalty.")
  }
  kept <- estimated_columns(fit)
  if (length(kept) == 0) abort("bad_formula", "The model has no slopes.")
  clock <- time_scale(fit, check_choice(transform, c("km", "identity", "log")))
  totals <- function(emphasis) {
    fit$frame$risk$emphasis <- emphasis
    engine_totals(engine_model(fit), fit$solution$finite, "observed", TRUE)
  }
  once <- totals(clock)
  explained <- once$information %*% fit$solution$bread
  covariance <- if (fit$variance$is_sandwich) {
    scores <- partial_parts(fit, TRUE, clock)$scores - tcrossprod(
      partial_parts(fit, TRUE)$scores, explained
    )
    summed_covariance(fit$frame, scores * (row_weights(fit$frame) %||% 1))
  } else {
    totals(clock^2)$information - explained %*% once$information
  }
  # Each column of this takes the working scores to one coefficient's.
  back <- solve(basis_map(fit)[kept, , drop = FALSE], tol = 0)
  test_of <- function(columns) {
    own <- back[, columns, drop = FALSE]
    score_result(fit$frame, crossprod(own, once$gradient), crossprod(own, covariance %*% own))
  }
  labels <- coefficient_roles(fit)$label[kept]
  test <- new_test(
    check_tested(test_of(seq_along(kept)), fit), "Test of proportional hazards", original,
    "no effect changes with time",
    table = test_table(unique(labels), lapply(unique(labels), function(x) test_of(labels == x))),
    titles = c(statistic = if (is.null(fit$frame$cluster)) "Chi-squared" else "F"),
    notes = variance_note(fit), effects = effects_over_time(fit)
  )
  structure(test, class = c("socreg_proportional", class(test)))
}

#' Each event time on a scale from 0 to 1
#' @param fit An unclassed fit.
#' @param transform String.
#' @noRd
time_scale <- function(fit, transform) {
  times <- fit$frame$risk$time
  if (transform == "log" && min(times) == 0) {
    abort("bad_argument", "An event comes at time 0, which has no logarithm.")
  }
  scaled <- if (transform == "km") {
    runs <- risk_runs(fit$frame)
    weights <- row_weights(fit$frame)
    events <- sum_by_code(weights, runs$last * runs$is_event, length(runs$time))
    lasting <- cumprod(c(1, 1 - events / pmax(risk_totals(runs, weights), 1e-300)))
    -lasting[match(times, runs$time)]
  } else if (transform == "log") {
    log(times)
  } else {
    times
  }
  (scaled - min(scaled)) / max(diff(range(scaled)), 1e-300)
}

#' Each event's estimate of the coefficients at its time: the scaled Schoenfeld residuals
#' @param fit An unclassed fit.
#' @noRd
effects_over_time <- function(fit) {
  parts <- partial_parts(fit)
  residuals <- schoenfeld_residuals(fit, parts)
  kept <- estimated_columns(fit)
  changes <- tcrossprod(residuals %*% fit$solution$bread, basis_map(fit)[kept, , drop = FALSE])
  list(
    time = fit$frame$risk$time[attr(residuals, "times")], coefficients = fit$coefficients[kept],
    weights = fit$frame$weights[attr(residuals, "rows")],
    values = unname(sweep(sum(parts$events) * changes, 2, fit$coefficients[kept], "+"))
  )
}
