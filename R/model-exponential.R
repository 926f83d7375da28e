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
  check_dots(...)
  request <- read_request("fit_exponential")
  fit <- new_fit(
    request, "exponential", c("socreg_exponential", "socreg_linear"), code_numeric_outcome,
    firth = FALSE, control = read_control(control), information = "expected"
  )
  fit$start <- read_start(start, fit_design(fit)$names)
  finish_fit(fit)
}

#' @export
estimator.socreg_exponential <- function(fit) {
  estimate_exponential
}

#' Estimate an exponential mean
#' @param fit An unclassed fit.
#' @noRd
estimate_exponential <- function(fit) {
  frame <- fit$frame
  found <- tally(frame, frame_response(frame))
  if (found$lowest == found$highest) abort_constant_outcome(frame, found$lowest)
  mean <- found$total / found$weight
  if (mean <= 0) {
    abort(
      "bad_outcome",
      "An exponential mean is positive, but {.var {outcome_phrase(fit)}} averages
       {format_figure(mean)}.",
      i = "Change its sign or origin, or use {.fn fit_ols}."
    )
  }
  fit$control$unit <- mean^2
  design <- fit_design(fit)
  null <- fit
  null$indexes <- list(list(design = keep_terms(design, which(design$intercept))))
  null$start <- NULL
  fit <- prepare_design(fit)
  fit <- record_maximum(fit, gauss_newton(fit, log(mean)))
  fit$null.deviance <- -2 * sample_scale(fit) * gauss_newton(prepare_design(null), log(mean))$value
  fit$df.null <- frame$n - design$intercept
  fitted <- predict_rows(fit, frame)$estimate
  fit$squared_correlation <- squared_correlation(
    row_response(frame), fitted, take_rows(case_weights(frame), frame$rows)
  )
  fit
}

#' Gauss-Newton until it is close, and then Newton-Raphson
#' @param fit An unclassed, prepared fit.
#' @param level Number: the log of the outcome's mean.
#' @noRd
gauss_newton <- function(fit, level) {
  model <- engine_model(fit)
  rough <- fit$control
  rough$tolerance <- 1e-3
  rough$max_iterations <- min(rough$max_iterations, 25)
  default <- level_start(model, fit_design(fit), level)
  # The sum of squares can have several minima, so the user's start is one more try.
  tries <- lapply(c(if (!is.null(fit$start)) list(fit$start), list(default)), function(start) {
    first <- maximise(model, start, fit$reach, rough, warm_up = TRUE, curvature = "expected")
    last <- maximise(model, first$coefficients, fit$reach, fit$control)
    last$history <- rbind(first$history, last$history)
    last
  })
  values <- vapply(tries, function(x) if (is.finite(x$value)) x$value else -Inf, 0)
  tries[[which(values >= max(values) * (1 + 1e-10))[1]]]
}

#' The squared, weighted correlation of two vectors; 0 if the second is constant
#' @param x,y Numeric vectors.
#' @param weights Numeric vector, or `NULL`.
#' @noRd
squared_correlation <- function(x, y, weights) {
  total <- function(v) sum(if (is.null(weights)) v else weights * v)
  centre <- function(v) v - total(v) / if (is.null(weights)) length(v) else sum(weights)
  x <- centre(x)
  y <- centre(y - y[1])
  if (all(y == 0)) 0 else total(x * y)^2 / total(x^2) / total(y^2)
}

#' @export
model_title.socreg_exponential <- function(fit) {
  "Exponential regression, y = exp(x'b) + e, by nonlinear least squares"
}
