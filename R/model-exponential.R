#' Exponential regression by nonlinear least squares
#'
#' Fits \eqn{y = e^{x'b} + e} by the Gauss-Newton method. A unit of a predictor
#' multiplies the mean by \eqn{e^b}. Unlike a regression of \eqn{\log y}, this
#' models the mean of \eqn{y} itself, and allows outcomes of 0.
#'
#' @inheritParams fit_logit
#' @inherit fit_ols return
#' @details The standard errors are those of [nls()], and R-squared is the squared
#'   correlation of the outcome with its fitted values. Gauss-Newton is slow to
#'   finish when the errors are large, so its last steps are Newton-Raphson's.
#' @references DeMaris (2004), chapter 5.
#' @examples
#' fit_exponential(salary ~ years_since_phd + discipline, professors)
#' @export
fit_exponential <- function(formula, data = NULL, ..., weights = NULL, subset = NULL,
                            na.action = getOption("na.action"), offset = NULL,
                            contrasts = NULL, weight_type = NULL, vcov = "model",
                            cluster = NULL, start = NULL, control = list()) {
  request <- read_request("fit_exponential", match.call(), environment(), parent.frame())
  new_fit(request, "exponential", start = start, control = control)
}

description_exponential <- function() {
  mean_of <- function(fit) row_values(engine_model(fit), engine_coefficients(fit), "value")
  extend(
    squares_description(),
    classes = "socreg_exponential", family = "exponential", information = "expected",
    title = function(fit) "Exponential regression, y = exp(x'b) + e, by nonlinear least squares",
    summarise = positive_mean, estimate = estimate_exponential, starts = gauss_newton,
    targets = function(fit) list(response = one_target(response_phrase(fit), "mean")),
    residuals = function(fit, type) {
      mean <- mean_of(fit)
      (row_response(fit$frame) - mean) / if (type == "working") mean else 1
    },
    ratio = list(name = "Rate ratio"), glm_link = function(fit) "log",
    glm = function(fit) {
      # glm cannot start by itself from an outcome of 0 or less.
      start <- if (min(row_response(fit$frame)) <= 0) fit$solution$finite
      list(family = stats::gaussian("log"), start = start)
    }
  )
}

#' The outcome's mean, which must be positive
#' @param fit A fit.
#' @noRd
positive_mean <- function(fit) {
  found <- tally(fit$frame, frame_response(fit$frame))
  if (found$lowest == found$highest) abort_constant_outcome(fit$frame, found$lowest)
  mean <- found$total / found$weight
  if (mean <= 0) {
    abort(
      "bad_outcome",
      "An exponential mean is positive, but {.var {outcome_phrase(fit)}} averages
       {format_figure(mean)}.",
      i = "Change its sign or origin, or use {.fn fit_ols}."
    )
  }
  mean
}

#' Estimate an exponential mean
#' @param fit An unclassed fit.
#' @noRd
estimate_exponential <- function(fit) {
  fit$spec$control$unit <- fit$solution$outcome^2
  # The sum of squares can have several minima, so the user's start is one more try.
  fit$spec[c("guess", "start")] <- list(fit$spec$start, NULL)
  fit <- estimate_likelihood(fit)
  fit$spec$guess <- NULL
  frame <- fit$frame
  fit$solution$squared_correlation <- squared_correlation(
    row_response(frame), predict_rows(fit, frame)$estimate,
    take_rows(case_weights(frame), frame$rows)
  )
  fit
}

#' Starts that Gauss-Newton has brought close, for Newton-Raphson to finish
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @noRd
gauss_newton <- function(fit, model) {
  rough <- fit$spec$control
  rough[c("tolerance", "max_iterations")] <- list(1e-3, min(rough$max_iterations, 25))
  default <- level_start(fit, model, log(fit$solution$outcome))
  guess <- if (length(fit$spec$guess) == length(default)) fit$spec$guess
  lapply(c(if (!is.null(guess)) list(guess), list(default)), function(start) {
    found <- maximise(
      model, start, fit$solution$reach, rough, warm_up = TRUE, curvature = "expected"
    )
    structure(found$coefficients, history = found$history)
  })
}
