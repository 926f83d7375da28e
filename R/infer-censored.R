#' Split a tobit effect as McDonald and Moffitt do
#'
#' A predictor moves a censored outcome in two ways. It moves the cases that are inside
#' the limits, and it moves cases on to or off a limit. With a lower limit of 0,
#' \deqn{dE(y) = P \, dE(y | y > 0) + E(y | y > 0) \, dP.}
#' The two parts are called the *intensive* and the *extensive* margin.
#'
#' @inheritParams partial_effects
#' @param fit A tobit or Cragg fit.
#' @param at Named list: one value for some predictors. The rest are at their means.
#' @return A data frame with three rows for each effect, whose `part` is `"intensive"`,
#'   `"extensive"` or `"total"`: `term`, `contrast`, `part`, `estimate`, `std.error`,
#'   `conf.low`, `conf.high`, and its `share` of the total. For a difference between
#'   categories, \eqn{P} is taken at their mixture and the extensive part is the rest.
#' @references DeMaris (2004), chapter 9.
#'
#' McDonald, J. F. and Moffitt, R. A. (1980). The uses of tobit analysis. *Review of
#' Economics and Statistics*, 62, 318-321.
#' @examples
#' mcdonald_moffitt(fit_tobit(hours ~ education + young_children, work_hours))
#' @export
mcdonald_moffitt <- function(fit, variables = NULL, at = NULL, level = 0.95) {
  fit <- check_kind(fit, c("socreg_tobit", "socreg_cragg"), "This decomposition", "tobit and Cragg models")
  fit <- check_effects(fit)
  check_level(level)
  foci <- list_foci(fit)
  names <- check_foci(variables %||% names(foci), foci, fit, "variables")
  grid <- read_at(at, foci, fit)
  if (nrow(grid) > 1) {
    abort("bad_argument", "{.arg at} must give one value for each predictor in it.")
  }
  scenario <- set_values(base_scenario(fit, "means"), fit, foci, grid)
  inside <- average_prediction(fit, scenario, new_target(0, "selection"))
  tables <- lapply(names, function(name) {
    effects <- function(request) {
      focus_effects(fit, scenario, foci, name, NULL, new_target(0, request))
    }
    totals <- effects("mean")
    parts <- do.call(c, unname(Map(function(total, within) {
      intensive <- c(inside[1] * within[1], inside[1] * within[-1] + within[1] * inside[-1])
      list(intensive, total - intensive, total)
    }, totals, effects("conditional"))))
    table <- delta_table(fit, parts, level)
    cbind(
      term = name, contrast = rep(names(totals), each = 3),
      part = c("intensive", "extensive", "total"),
      table[!names(table) %in% c("statistic", "p.value")], share = table$estimate / rep(table$estimate[c(FALSE, FALSE, TRUE)], each = 3)
    )
  })
  new_table(
    do.call(rbind, tables), "socreg_decomposition",
    paste("McDonald-Moffitt decomposition of the effects on", outcome_phrase(fit)),
    c(
      paste0(
        "Intensive: among cases with ", passing_phrase(fit), ", whose probability is ",
        format_fixed(inside[1]), ". Extensive: through the change in that probability."
      ),
      others_note("means", foci), variance_note(fit, do.call(rbind, tables))
    ),
    titles = c(part = "Part", estimate = "Effect", share = "Share", inference_titles(fit, level))
  )
}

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
  fit <- check_kind(fit, c("socreg_tobit", "socreg_cragg"), what, "tobit and Cragg models")
  check_estimator(fit, what)
  other <- fit
  other$start <- NULL
  other$family <- setdiff(c("tobit", "cragg"), fit$family)
  other$indexes <- censored_indexes(other)
  other <- with_progress("Testing", estimate(other))
  check_estimator(other, what)
  tobit <- if (fit$family == "tobit") fit else other
  cragg <- if (fit$family == "tobit") other else fit
  partner <- match(fit_design(tobit)$names, cragg$indexes[[2]]$design$names)
  if (anyNA(partner) || !fit_design(tobit)$intercept || !is.null(fit$frame$offset) ||
    is.na(fit$constants[[hurdle_side(fit)]])) {
    abort(
      "not_nested",
      "Tobit is a case of this Cragg model only if its probit has every term of the amount, and
       there is an intercept, one hurdle for all rows, and no offset."
    )
  }
  test <- if (needs_wald(fit)) {
    cragg_wald(cragg, partner)
  } else {
    test_result("LRT", tobit$deviance - cragg$deviance, cragg$rank - tobit$rank)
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
  implied <- replace(0 * probit, partner, scale * (b[amount] - cragg$constants[[hurdle_side(cragg)]] * (amount == 1)))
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
  fit <- check_kind(fit, "socreg_heckman", what, "Heckman's model")
  check_estimator(fit, what)
  last <- length(fit$coefficients)
  test <- if (needs_wald(fit)) {
    wald_zero(fit, last)
  } else {
    model <- engine_model(fit)
    null <- maximise(
      model, heckman_origin(fit, model), fit$reach, fit$control, last, stop_when_flat = TRUE
    )
    test_result("LRT", 2 * (fit$log_likelihood - null$value), 1)
  }
  new_test(
    check_tested(test, fit),
    paste(if (needs_wald(fit)) "Wald" else "Likelihood-ratio", "test of selection bias"),
    fit, "the errors of the outcome and of selection are uncorrelated",
    estimate = c(rho = fit$rho), notes = variance_note(fit)
  )
}
