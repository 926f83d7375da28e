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
  fit <- need(fit, "two_margins", "This decomposition")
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
  parts <- lapply(names, function(name) {
    effects <- function(request) {
      focus_effects(fit, scenario, foci, name, NULL, new_target(0, request))
    }
    Map(function(total, within) {
      intensive <- c(inside[1] * within[1], inside[1] * within[-1] + within[1] * inside[-1])
      rbind(intensive, total - intensive, total)
    }, effects("mean"), effects("conditional"))
  })
  terms <- rep(names, 3 * lengths(parts))
  parts <- do.call(c, parts)
  estimates <- new_estimates(fit, parts)
  table <- estimates_table(estimates, level)
  new_table(
    cbind(
      term = terms, contrast = rep(names(parts), each = 3),
      part = c("intensive", "extensive", "total"),
      table[!names(table) %in% c("statistic", "p.value")],
      share = table$estimate / rep(table$estimate[c(FALSE, FALSE, TRUE)], each = 3)
    ),
    "socreg_decomposition",
    paste("McDonald-Moffitt decomposition of the effects on", outcome_phrase(fit)),
    c(
      paste0(
        "Intensive: among cases with ", passing_phrase(fit), ", whose probability is ",
        format_fixed(inside[1]), ". Extensive: through the change in that probability."
      ),
      others_note("means", foci), variance_note(fit, table)
    ),
    titles = c(part = "Part", estimate = "Effect", share = "Share", inference_titles(fit, level)),
    estimates = estimates
  )
}
