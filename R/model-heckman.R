#' Heckman's model of a selected sample
#'
#' The outcome \eqn{y = x'b + e} is seen only where a probit, \eqn{z'g + u > 0},
#' selects the case. If the two errors are correlated, least squares on the selected
#' cases is biased: their mean is \eqn{x'b + \rho \sigma \lambda(z'g)}, where
#' \eqn{\lambda} is the inverse Mills ratio.
#'
#' @inheritParams fit_logit
#' @param formula A formula for the outcome. It and its own predictors may be missing
#'   or infinite in rows that were not selected.
#' @param selection A two-sided formula for selection. Its outcome is `TRUE`, 1 or the
#'   second of two categories for a selected row. It should have a predictor that
#'   `formula` lacks: without one, only the normal curve's shape identifies the model.
#' @param method String: `"ml"` for maximum likelihood, or `"twostep"` for a probit and
#'   then least squares with the inverse Mills ratio added.
#' @return A fit. The outcome's coefficients come first, and then those prefixed
#'   `selection_`. Last are `log_sigma` and `atanh_rho`, or for two steps
#'   `inverse_mills`, which is \eqn{\rho \sigma}. `$sigma` and `$rho` hold those two.
#' @details The likelihood can have several peaks, so it is profiled over
#'   \eqn{\rho} and each is climbed. The two-step standard errors allow for the
#'   estimated ratio and for the unequal variances that selection causes (Greene 1981).
#'
#'   Predictions and effects are about \eqn{x'b}, the mean that everyone would have,
#'   unless `type` says otherwise. The model's test is the Wald test of the outcome's
#'   slopes.
#' @inheritSection limited-responses Infinite estimates
#' @inheritSection limited-responses Several peaks
#' @references DeMaris (2004), chapter 9.
#'
#' Greene, W. H. (1981). Sample selection bias as a specification error: comment.
#' *Econometrica*, 49, 795-798.
#'
#' Heckman, J. J. (1979). Sample selection bias as a specification error.
#' *Econometrica*, 47, 153-161.
#' @examples
#' fit_heckman(
#'   log(wage) ~ education + experience, work_hours,
#'   selection = hours > 0 ~ education + experience + age + young_children + other_income
#' )
#' @export
fit_heckman <- function(formula, data = NULL, ..., selection = NULL, method = c("ml", "twostep"),
                        weights = NULL, subset = NULL, na.action = getOption("na.action"),
                        offset = NULL, contrasts = NULL, weight_type = NULL, vcov = "model",
                        cluster = NULL, start = NULL, control = list()) {
  check_dots(...)
  is_ml <- check_choice(method, c("ml", "twostep")) == "ml"
  if (!rlang::is_formula(selection, lhs = TRUE)) {
    abort(
      "bad_formula",
      "{.arg selection} must be a two-sided formula, as in {.code selection = hours > 0 ~ age}."
    )
  }
  request <- read_request("fit_heckman")
  request$parts <- list(selection = selection)
  fit <- new_limited_fit(
    request, "heckman", if (is_ml) "heckman" else "heckman_steps", "socreg_heckman", code_selected,
    control
  )
  first <- c(fit$indexes[[1]], title = "Outcome", where = "selected")
  second <- second_index(fit, "selection_", "Probit of selection")
  last <- lapply(if (is_ml) c("log_sigma", "atanh_rho") else "inverse_mills", ancillary_index)
  finish_limited_fit(fit, c(list(first, second), last), start)
}

#' A selected sample's frame with the `spread` of its outcome
#' @param frame A frame.
#' @noRd
code_selected <- function(frame) {
  y <- frame$response[weighted_rows(frame)]
  if (!anyNA(y) || all(is.na(y))) {
    abort(
      "bad_outcome", "The rows used must include selected and unselected cases.",
      i = "Check {.arg subset}, and which rows have missing values."
    )
  }
  frame$spread <- stats::sd(y, na.rm = TRUE)
  if (!isTRUE(frame$spread > 0)) abort_constant_outcome(frame, y[!is.na(y)][1])
  frame
}

#' @export
estimator.socreg_heckman <- function(fit) {
  function(fit) {
    fit$shares <- tally(fit$frame, !is.na(fit$frame$response))$total / fit$frame$total_weight
    if (fit$family == "heckman_steps") {
      return(estimate_two_steps(fit))
    }
    fit <- estimate_limited(fit)
    fit$sigma <- exp(fit$coefficients[["log_sigma"]])
    fit$rho <- tanh(fit$coefficients[["atanh_rho"]])
    fit
  }
}

#' The probit of selection
#' @inheritParams linear_start
#' @param tolerance Number.
#' @noRd
selection_probit <- function(fit, model, tolerance) {
  start <- index_start(fit, model, 2, stats::qnorm(fit$shares))
  fit_part(fit, model, 2, "probit", !is.na(model$responses[[1]]), start, tolerance)
}

#' Roughly the estimates if the errors are uncorrelated
#' @inheritParams linear_start
#' @noRd
heckman_origin <- function(fit, model) {
  linear <- linear_start(fit, model)
  c(linear$coefficients, selection_probit(fit, model, 0.01)$coefficients, linear$log_sigma, 0)
}

#' Starts at the peaks of the profile of atanh(rho)
#'
#' For a given rho the likelihood has one peak (Olsen 1982), so the profile shows them all.
#' @inheritParams linear_start
#' @param origin Numeric vector from which the profile is walked.
#' @param grid Numeric vector: the sizes of atanh(rho) to visit, in increasing order.
#' @param floor Number: a walk stops where it is falling below this log likelihood.
#' @noRd
heckman_starts <- function(fit, model, origin = heckman_origin(fit, model),
                           grid = c(0, 0.3, 0.6, 0.9, 1.3, 1.8, 2.4), floor = -Inf) {
  last <- length(origin)
  control <- utils::modifyList(fit$control, list(tolerance = 1e-3, max_iterations = 25))
  every <- max(1, length(used_rows(model)) %/% max(20000, 200 * last))
  # A subsample serves unless it lacks some rare category.
  sampled <- utils::modifyList(model, list(sample_every = every))
  if (every > 1 && maximise(sampled, origin, fit$reach, control, last)$status == "converged") model <- sampled
  points <- list()
  for (way in c(-1, 1)) {
    point <- list(coefficients = origin)
    for (value in way * grid[grid > 0 | way > 0]) {
      point <- maximise(model, replace(point$coefficients, last, value), fit$reach, control, last)
      if (!is.finite(point$value)) break
      point$slope <- point$gradient[length(point$gradient)]
      points <- if (way < 0) c(list(point), points) else c(points, list(point))
      if (point$value < floor && way * point$slope < 0) break
    }
  }
  starts <- lapply(profile_peaks(points), `[[`, "coefficients")
  if (length(starts) == 0) list(origin) else starts
}

#' The points of a profile that stand next to a peak, or at a rising end
#' @param points List, in order, each with its `value` and `slope`.
#' @noRd
profile_peaks <- function(points) {
  count <- length(points)
  chosen <- c(if (count > 0 && points[[1]]$slope < 0) 1, if (count > 0 && points[[count]]$slope > 0) count)
  for (k in seq_along(points)[-1]) {
    if (has_peak_between(points[[k - 1]], points[[k]])) {
      chosen <- c(chosen, k - (points[[k - 1]]$value > points[[k]]$value))
    }
  }
  points[unique(chosen)]
}

#' Climbs to any peak close to a correlation of 1 or -1
#'
#' One case that the selection all but rules out can make such a peak, in a small sample.
#' @inheritParams scout_zeros
#' @noRd
scout_correlation <- function(fit, model, best) {
  if (length(used_rows(model)) > 20000 || !is.finite(best$value)) {
    return(NULL)
  }
  floor <- best$value - 20 / sample_scale(fit)
  starts <- heckman_starts(fit, model, grid = c(1.5, 2.1, 2.4, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.5, 6), floor = floor)
  control <- utils::modifyList(fit$control, list(max_iterations = min(fit$control$max_iterations, 60)))
  is_outer <- vapply(starts, function(start) abs(start[length(start)]) > 2, NA)
  lapply(starts[is_outer], climb_from, fit, model, FALSE, control)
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
  fit$constants <- list(variance = 1)
  fit <- prepare_limited(fit)
  model <- engine_model(fit)
  probit <- selection_probit(fit, model, fit$control$tolerance)
  if (probit$status != "converged") {
    abort(
      "separation", "The probit of selection has no finite estimates, so there is no second step.",
      i = "Fit it with {.fn fit_probit} to see why, or use {.code method = \"ml\"}."
    )
  }
  first <- seq_along(fit_design(fit)$names)
  index <- row_values(model, c(0 * first, probit$coefficients, 0), "index")[, 2]
  mills <- inverse_mills(index)
  linear <- linear_model(
    model, c(model$indexes[[1]]$terms, list(list(over_data_rows(mills, model))))
  )
  linear$responses <- model$responses[1]
  linear$indexes[[1]]$offset <- model$indexes[[1]]$offset
  linear$rows <- informing_rows(fit, "selected")
  solved <- engine_least_squares(linear, rank_tolerance)
  if (!(length(first) + 1) %in% solved$basis$kept) {
    abort(
      "not_identified", "The outcome's predictors reproduce the inverse Mills ratio exactly.",
      i = "Add to {.arg selection} a predictor that {.arg formula} lacks."
    )
  }
  slope <- solved$coefficients[length(first) + 1]
  shrinkage <- tally(linear, over_data_rows(mills * (mills + index), model))
  fit$sigma <- sqrt((solved$residual_squares + slope^2 * shrinkage$total) / shrinkage$weight)
  fit$rho <- slope / fit$sigma
  if (abs(fit$rho) > 1) fit$boundary <- "correlation beyond"
  fit$constants <- list(variance = max(fit$sigma, abs(slope))^2)
  fit <- set_coefficients(fit, c(solved$coefficients[first], probit$coefficients, slope))
  fit[c("status", "converged", "iter")] <- list("converged", TRUE, nrow(probit$history))
  fit$bread <- two_step_bread(fit)
  fit$deviance <- NA_real_
  fit
}

#' The inverse Jacobian of the two steps' equations, which is block triangular
#' @param fit An unclassed fit with its estimates.
#' @noRd
two_step_bread <- function(fit) {
  jacobian <- engine_totals(engine_model(fit), fit$finite_solution, "observed", TRUE)$information
  probit <- coefficient_roles(fit)$index[estimated_columns(fit)] == 2
  bread <- invert(jacobian * outer(probit, probit, "=="))
  bread - bread %*% (jacobian * outer(!probit, probit)) %*% bread
}

#' The two steps' corrected variance
#' @inheritParams bread_for
#' @noRd
two_step_variance <- function(fit, model) {
  meat <- engine_totals(model, fit$finite_solution, "expected", TRUE)$information
  list(working = fit$bread %*% meat %*% t(fit$bread), df = Inf, label = "corrected for two steps")
}

heckman_kind <- list(
  title = function(fit) "Heckman's selection model", starts = heckman_starts,
  scout = scout_correlation,
  targets = function(fit) {
    name <- outcome_phrase(fit)
    latent <- one_target(paste("the mean of", name, "for everyone"), "latent")
    list(
      response = latent, latent = latent,
      conditional = one_target(paste("the mean of", name, "where it is selected"), "conditional"),
      observed = one_target(paste("the mean of", name, "taken as 0 where unselected"), "mean"),
      probability = one_target("P(selected)", "selection", scale = "logit")
    )
  },
  outcome = function(fit) {
    c(
      Selection = expression_name(fit$parts$selection$formula),
      Selected = paste0(
        fit$frame$selection_event, " (", format_fixed(100 * fit$shares, 1), "% of cases)"
      )
    )
  },
  statistics = function(fit) {
    if (fit$family == "heckman_steps") {
      return(paste0("Sigma = ", format_figure(fit$sigma), ", rho = ", format_fixed(fit$rho)))
    }
    c(ancillary_line(fit, 2, "Sigma", exp), ancillary_line(fit, 1, "Rho", tanh))
  },
  tests = function(fit) list("Test of no selection bias" = selection_test),
  draw = function(fit, index) {
    rho <- max(-1, min(1, fit$rho))
    u <- stats::rnorm(nrow(index))
    y <- index[, 1] + fit$sigma * (rho * u + sqrt(1 - rho^2) * stats::rnorm(length(u)))
    replace(y, index[, 2] + u <= 0 | gappy_rows(fit$frame), NA)
  }
)
