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
  request <- read_request("fit_heckman", match.call(), environment(), parent.frame())
  is_ml <- check_choice(method, c("ml", "twostep")) == "ml"
  if (!rlang::is_formula(selection, lhs = TRUE)) {
    abort(
      "bad_formula",
      "{.arg selection} must be a two-sided formula, as in {.code selection = hours > 0 ~ age}."
    )
  }
  request$parts <- list(selection = selection)
  new_fit(request, if (is_ml) "heckman" else "heckman_steps", start = start, control = control)
}

description_heckman <- function() {
  correlation <- c(
    "The correlation of the two errors runs to 1 or -1, where the likelihood is not
     regular, so there are no standard errors.",
    "Add a predictor of selection that does not affect the outcome, or try
     `method = \"twostep\"`."
  )
  extend(
    plain_description(),
    classes = c("socreg_heckman", "socreg_limited"), family = "heckman",
    can = c("inference", "likelihood", "scores", "infinite", "restart", "link_scale", "selection"),
    title = function(fit) "Heckman's selection model by maximum likelihood",
    code_outcome = function(frame, options) code_selected(frame),
    indexes = function(fit) {
      c(
        selection_indexes(fit),
        list(ancillary_index("log_sigma"), ancillary_index("atanh_rho", is_tested = TRUE))
      )
    },
    informs = function(fit) !is.na(frame_response(fit$frame)),
    summarise = function(fit) {
      tally(fit$frame, !is.na(fit$frame$response))$total / fit$frame$total_weight
    },
    estimate = function(fit) {
      fit <- estimate_likelihood(fit)
      last <- utils::tail(unname(fit$coefficients), 2)
      fit$solution[c("sigma", "rho")] <- list(exp(last[1]), tanh(last[2]))
      fit
    },
    starts = heckman_starts, scout = scout_correlation, null = NULL,
    ridge = function(fit, coefficients) {
      last <- coefficients[length(coefficients)]
      if (abs(last) > 4) list(boundary = "correlation", value = last * Inf)
    },
    boundaries = c(sigma_boundaries, list(
      correlation = correlation, "atanh_rho rises" = correlation, "atanh_rho falls" = correlation
    )),
    without_index = "log_sigma rises",
    peak_mark = function(start) paste(" at rho =", format_fixed(tanh(start[[length(start)]]))),
    targets = selection_targets, observed = "conditional", sampler = index_sampler(draw_selected),
    latent = function(fit) 2, sigma = function(fit) fit$solution$sigma, measures = fitted_r_squared,
    heading = function(fit) {
      c(
        Selection = expression_name(fit$spec$parts$selection$formula),
        Selected = paste0(
          fit$frame$selection_event, " (",
          format_fixed(100 * fit$solution$outcome, 1), "% of cases)"
        )
      )
    },
    statistics = function(fit) {
      c(
        likelihood_lines(fit), ancillary_line(fit, 2, "Sigma", exp),
        ancillary_line(fit, 1, "Rho", tanh)
      )
    },
    tests = "selection_test", tidy_columns = component_column(c("outcome", "selection"))
  )
}

#' The outcome's index and the probit's
#' @param fit A fit.
#' @param steps Integer vector: the step in which each is estimated.
#' @noRd
selection_indexes <- function(fit, steps = c(1L, 1L)) {
  list(
    list(design = fit_design(fit), title = "Outcome", is_partial = TRUE, step = steps[1]),
    second_index(fit, "selection_", "Probit of selection", step = steps[2])
  )
}

#' What a model of a selected sample can predict
#' @param fit A fit.
#' @noRd
selection_targets <- function(fit) {
  mean <- function(whose, ...) one_target(paste("the mean of", outcome_phrase(fit), whose), ...)
  latent <- mean("for everyone", "latent", is_linear = TRUE)
  list(
    response = latent, latent = latent, conditional = mean("where it is selected", "conditional"),
    observed = mean("taken as 0 where unselected", "mean"),
    probability = one_target("P(selected)", "selection", "logit")
  )
}

#' One outcome drawn for each row, NA where it is not selected
#' @param fit A fit.
#' @param index Matrix of the rows' indexes.
#' @noRd
draw_selected <- function(fit, index) {
  rho <- max(-1, min(1, fit$solution$rho))
  u <- stats::rnorm(nrow(index))
  y <- index[, 1] + fit$solution$sigma * (rho * u + sqrt(1 - rho^2) * stats::rnorm(length(u)))
  replace(y, index[, 2] + u <= 0 | gappy_rows(fit$frame), NA)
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

#' The probit of selection
#' @inheritParams linear_start
#' @param tolerance Number.
#' @noRd
selection_probit <- function(fit, model, tolerance) {
  start <- level_start(fit, model, stats::qnorm(fit$solution$outcome), 2)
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
#' @param grid Numeric vector: the sizes of atanh(rho) to visit.
#' @param floor Number: a walk stops where it is falling below this log likelihood.
#' @param is_outer Logical: start at the grid's rising ends too, though the profile has a peak?
#' @noRd
heckman_starts <- function(fit, model, grid = c(0.3, 0.6, 0.9, 1.3, 1.8, 2.4), floor = -Inf,
                           is_outer = FALSE) {
  origin <- heckman_origin(fit, model)
  search <- new_search(fit, function(change) 0)
  search$control[c("tolerance", "max_iterations")] <- list(1e-3, 25)
  search <- sampled_search(search, origin, 2) %||% search
  points <- walk_profile(search, origin, c(-grid, grid), function(point, at) point$value < floor)
  count <- length(points)
  inner <- Filter(function(k) has_peak_between(points[[k - 1]], points[[k]]), seq_len(count)[-1])
  chosen <- vapply(inner, function(k) k - (points[[k - 1]]$value > points[[k]]$value), 0)
  # In a large sample no further search follows.
  if (count > 0 && (is_outer || length(chosen) == 0 || length(used_rows(model)) > 20000)) {
    chosen <- c(chosen, if (points[[1]]$slope < 0) 1, if (points[[count]]$slope > 0) count)
  }
  if (length(chosen) == 0) list(origin) else lapply(points[unique(chosen)], `[[`, "coefficients")
}

#' Climbs toward a correlation of 1 or -1
#'
#' One case that the selection all but rules out can make a peak there, in a small sample.
#' @inheritParams scout_zeros
#' @noRd
scout_correlation <- function(fit, model, best) {
  if (!is.finite(best$value) || length(used_rows(model)) > 20000) {
    return(NULL)
  }
  floor <- best$value - 20 / sample_scale(fit)
  starts <- heckman_starts(
    fit, model, c(1.5, 2.1, 2.4, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.5, 6), floor, TRUE
  )
  control <- replace(fit$spec$control, "max_iterations", min(fit$spec$control$max_iterations, 60))
  lapply(
    Filter(function(start) abs(start[length(start)]) > 2, starts),
    climb_from, fit, model, FALSE, control
  )
}
