# Tests that only the censored and selected models have.

#' Test tobit against Cragg's model, and a selection model against no bias
#'
#' `cragg_test()` tests tobit's assumption that one index decides both whether a case
#' leaves the limit and how far, so that Cragg's probit has the coefficients
#' \eqn{b / \sigma} (Lin and Schmidt 1984). `selection_test()` tests that the errors
#' of Heckman's two equations are uncorrelated, in which case least squares on the
#' selected cases is unbiased.
#'
#' @param fit For `cragg_test()`, a tobit fit, or a Cragg fit whose probit has every
#'   term of its amount. The other model is fitted here. For `selection_test()`, a
#'   Heckman fit.
#' @return An `htest`: a likelihood-ratio test, or a Wald test under robust or clustered
#'   errors or sampling weights, and for two steps.
#' @references DeMaris (2004), chapter 9.
#'
#' Lin, T.-F. and Schmidt, P. (1984). A test of the tobit specification against an
#' alternative suggested by Cragg. *Review of Economics and Statistics*, 66, 174-177.
#' @examples
#' cragg_test(fit_tobit(hours ~ education + experience + young_children, work_hours))
#'
#' wages <- fit_heckman(log(wage) ~ education, work_hours, selection = hours > 0 ~ education + age)
#' selection_test(wages)
#' @export
cragg_test <- function(fit) {
  what <- "Cragg's test"
  fit <- need(fit, "two_margins", what)
  check_estimator(fit, what)
  other <- with_progress(
    "Testing", refit(fit, model = setdiff(c("tobit", "cragg"), fit$spec$family))
  )
  check_estimator(other, what)
  tobit <- if (fit$spec$family == "tobit") fit else other
  cragg <- if (fit$spec$family == "tobit") other else fit
  partner <- match(fit_design(tobit)$names, cragg$spec$indexes[[2]]$design$names)
  if (anyNA(partner) || !fit_design(tobit)$intercept || !is.null(fit$frame$offset) ||
    is.na(fit$spec$fixed_responses[[hurdle_side(fit)]])) {
    abort(
      "not_nested",
      "Tobit is a case of this Cragg model only if its probit has every term of the amount, and
       there is an intercept, one hurdle for all rows, and no offset."
    )
  }
  test <- if (needs_wald(fit)) {
    cragg_wald(cragg, partner)
  } else {
    test_result(
      "LRT", tobit$solution$deviance - cragg$solution$deviance,
      cragg$solution$rank - tobit$solution$rank
    )
  }
  new_test(
    check_tested(test, cragg),
    paste(
      if (needs_wald(fit)) "Wald" else "Likelihood-ratio", "test of tobit against Cragg's model"
    ),
    fit, "one index decides both whether a case leaves the limit and how far",
    notes = variance_note(fit)
  )
}

#' The Wald test that Cragg's probit is the amount's distance from the limit, over sigma
#' @param cragg A Cragg fit.
#' @param partner Integer vector: the probit's column for each of the amount's.
#' @noRd
cragg_wald <- function(cragg, partner) {
  b <- engine_coefficients(cragg)
  last <- length(b)
  amount <- seq_along(partner)
  probit <- which(coefficient_roles(cragg)$index == 2)
  scale <- exp(-b[last]) * c(1, -1)[hurdle_side(cragg)]
  implied <- replace(
    0 * probit, partner,
    scale * (b[amount] - cragg$spec$fixed_responses[[hurdle_side(cragg)]] * (amount == 1))
  )
  weights <- diag(last)[probit, , drop = FALSE]
  weights[cbind(partner, amount)] <- -scale
  weights[, last] <- implied
  kept <- !probit %in% aliased_columns(cragg)
  values <- drop(weights %*% b) - (b[probit] - implied)
  wald(cragg, weights[kept, , drop = FALSE], values[kept])
}

#' @rdname cragg_test
#' @export
selection_test <- function(fit) {
  what <- "A test of selection bias"
  fit <- need(fit, "selection", what)
  check_estimator(fit, what)
  last <- length(fit$coefficients)
  test <- if (needs_wald(fit)) {
    wald_zero(fit, last)
  } else {
    model <- engine_model(fit)
    null <- maximise(
      model, heckman_origin(fit, model), fit$solution$reach,
      fit$spec$control, last, stop_when_flat = TRUE
    )
    test_result("LRT", 2 * (fit$solution$log_likelihood - null$value), 1)
  }
  new_test(
    check_tested(test, fit),
    paste(if (needs_wald(fit)) "Wald" else "Likelihood-ratio", "test of selection bias"),
    fit, "the errors of the outcome and of selection are uncorrelated",
    estimate = c(rho = fit$solution$rho), notes = variance_note(fit)
  )
}
