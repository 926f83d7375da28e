#' Scobit regression: a logit with a skewed link
#'
#' Models the probability of an event as \eqn{P = 1 - (1 + e^{x'b})^{-\alpha}},
#' as Nagler (1994) proposed and Stata's `scobit` does. With \eqn{\alpha = 1} this
#' is the logit, which is most sensitive to its predictors where \eqn{P} is 0.5.
#' Estimating \eqn{\alpha} lets the data move that point.
#'
#' @inheritParams fit_logit
#' @param start Numeric vector of starting values, with `log_alpha` last. The fit is the
#'   peak that they lead to, if they lead to one.
#' @return A fit, as from [fit_logit()]. Its last coefficient is `log_alpha`, and
#'   its standard errors use the observed information.
#'
#' @details The likelihood can have several peaks, but has only one for a given
#'   \eqn{\alpha}. So it is profiled from \eqn{\log\alpha = -12} to 12, each peak
#'   is climbed, and the highest is compared with the two limits. On large data
#'   a subsample first rules out the stretches that lie far below the best. The printout
#'   names any [other peak][limited-responses].
#'
#'   Often a limit is highest, and the fit warns with class `socreg_boundary`:
#'   * As \eqn{\alpha} runs to infinity the model becomes the complementary
#'     log-log. The fit holds that model's coefficients, and `log_alpha` is `Inf`.
#'   * As \eqn{\alpha} runs to 0 the coefficients grow without limit. They are
#'     `NA`, and `log_alpha` is `-Inf`. Fitted probabilities and the likelihood
#'     are those of the limit.
#'
#'   A model with a coefficient for every pattern of its predictors, such as one
#'   dummy alone, fits equally well at any \eqn{\alpha}, and is refused.
#'
#'   Scobit is not symmetric: modelling the other outcome is a different model.
#' @references Nagler, J. (1994). Scobit: an alternative estimator to logit and
#'   probit. *American Journal of Political Science*, 38, 230-255.
#' @examples
#' fit_scobit(vote == "yes" ~ status_quo, plebiscite)
#' @export
fit_scobit <- binary_fitter("scobit")

#' @export
estimator.socreg_scobit <- function(fit) {
  estimate_scobit
}

#' Estimate a scobit model, starting from the logit
#' @param fit An unclassed fit.
#' @noRd
estimate_scobit <- function(fit) {
  start <- fit$start
  fit$start <- NULL
  fit$indexes <- fit$indexes[1]
  fit$family <- "logit"
  logit <- estimate_binary(fit)
  scobit <- with_alpha(logit)
  scobit$reach <- c(logit$reach, 1)
  check_alpha_identified(scobit)
  found <- search_alpha(scobit, start)
  best <- found$chosen
  fit <- switch(best$where,
    inside = record_maximum(scobit, best),
    infinity = scobit_at_infinity(scobit, fit, best),
    zero = scobit_without_estimates(scobit, best, -Inf)
  )
  fit$peaks <- peak_table(found$peaks, fit)
  fit$logit_likelihood <- logit$log_likelihood
  fit$rank <- logit$rank + 1L
  fit$df.residual <- logit$df.residual - 1L
  fit[c("null_likelihood", "null.deviance")] <- logit[c("null_likelihood", "null.deviance")]
  if (is.null(fit$separation) || best$where == "zero") fit else mark_separated(fit)
}

#' A binary fit with log(alpha) as its second index
#' @param fit An unclassed fit.
#' @noRd
with_alpha <- function(fit) {
  fit$family <- "scobit"
  fit$indexes[[2]] <- ancillary_index("log_alpha")
  fit
}

#' Refuse a model in which the coefficients can undo any change in alpha
#' @param fit An unclassed scobit fit, at the logit's solution.
#' @noRd
check_alpha_identified <- function(fit) {
  information <- engine_totals(
    engine_model(fit), c(fit$finite_solution, 0), "expected", TRUE
  )$information
  last <- nrow(information)
  if (!isTRUE(invert(information)[last, last] * information[last, last] < 1e12)) {
    abort(
      "not_identified",
      "Scobit cannot estimate alpha here: the model fits equally well at any value.",
      x = if (is.null(fit$separation)) {
        "It is saturated, with a coefficient for each pattern of the predictors."
      } else {
        "{separation_notice(fit)[1]}"
      },
      i = "Add a continuous predictor, or use {.fn fit_logit}."
    )
  }
}

#' The fit where alpha runs to infinity
#' @param scobit An unclassed scobit fit.
#' @param unfinished The same before estimation.
#' @param edge The profile's last point.
#' @noRd
scobit_at_infinity <- function(scobit, unfinished, edge) {
  # Without a constant to absorb log(alpha), there is no such limit.
  if (!spans_constant(scobit)) {
    return(scobit_without_estimates(scobit, edge, Inf))
  }
  unfinished$family <- "cloglog"
  fit <- estimate_binary(unfinished)
  fit$coefficients[["log_alpha"]] <- Inf
  fit$boundary <- "cloglog"
  fit
}

#' Can a model's columns make a constant?
#' @param fit An unclassed, prepared fit.
#' @noRd
spans_constant <- function(fit) {
  if (fit_design(fit)$intercept) {
    return(TRUE)
  }
  model <- engine_model(fit)
  linear <- linear_model(model, model$indexes[[1]]$terms, 1)
  solved <- engine_least_squares(linear, rank_tolerance)
  solved$residual_squares <= rank_tolerance^2 * solved$total_squares
}

#' The fit where the coefficients diverge along with alpha
#' @inheritParams scobit_at_infinity
#' @param log_alpha `-Inf` or `Inf`.
#' @noRd
scobit_without_estimates <- function(scobit, edge, log_alpha) {
  edge$status <- "converged"
  fit <- record_maximum(scobit, edge)
  fit$coefficients[] <- c(rep(NA, length(fit$coefficients) - 1), log_alpha)
  fit$bread[] <- NA
  fit$boundary <- "divergent"
  fit
}

#' Say where alpha has gone
#' @param fit A scobit fit on its boundary.
#' @noRd
alpha_notice <- function(fit) {
  if (fit$boundary == "cloglog") {
    return(c(
      "Alpha runs to infinity, where scobit becomes the complementary log-log
       (cloglog) model. The coefficients are those of that limit.",
      "Report it as a cloglog model, with `fit_cloglog()`."
    ))
  }
  c(
    paste(
      "Alpha runs to", if (fit$coefficients[["log_alpha"]] < 0) "0" else "infinity",
      "and the coefficients grow without limit, so there are no estimates."
    ),
    "Model the other outcome with `event`, or use another link, such as `fit_logit()`."
  )
}
