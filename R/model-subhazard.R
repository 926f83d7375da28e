#' Fine and Gray's model of a cumulative incidence
#'
#' Regression for the share of cases that have left by one cause, while others compete. A
#' positive coefficient means a higher incidence at every time. That may be because the predictor
#' raises this cause's hazard, or because it lowers another's: [fit_cox()] tells which.
#'
#' @inheritParams fit_duration
#' @param formula A formula whose outcome is `Surv(time, status)`, with several causes.
#' @return A fit, whose errors are always robust. It predicts `type = "incidence"`.
#' @details A case that has left by another cause stays in the risk sets, weighted by the chance
#'   that it would not yet have been censored. That chance is taken to be the same for everyone,
#'   and the errors allow for its estimation. Ties follow Breslow's rule.
#' @seealso [durations], [survival_table()], [hazard_ratios()]
#' @references Fine, J. P. and Gray, R. J. (1999). A proportional hazards model for the
#'   subdistribution of a competing risk. *Journal of the American Statistical Association*,
#'   94, 496-509.
#' @examples
#' fit <- fit_subhazard(Surv(spell, exit) ~ insured + age, jobless, event = "full-time")
#' fit
#' adjusted_means(fit, ~insured, type = "incidence", times = 13)
#' @export
fit_subhazard <- function(formula, data = NULL, ..., event = NULL, censored = NULL, weights = NULL,
                          subset = NULL, na.action = getOption("na.action"), offset = NULL,
                          contrasts = NULL, weight_type = NULL, vcov = "model", cluster = NULL,
                          start = NULL, control = list()) {
  request <- read_request("fit_subhazard", match.call(), environment(), parent.frame())
  options <- list(event = event, censored = censored, ties = "breslow")
  new_fit(request, "subhazard", options, start, control)
}

description_subhazard <- function() {
  extend(
    description_cox(),
    classes = "socreg_subhazard", can = "subhazard", cannot = c("likelihood", "restart"),
    title = function(fit) "Fine and Gray's regression of a cumulative incidence",
    heading = function(fit) c(spells_heading(fit), "Effects on" = "the log of the subhazard"),
    specify = specify_subhazard, reweigh = weigh_departed, null = NULL, counterpart = NULL,
    needs_sandwich = TRUE, ratio = list(name = "Subhazard ratio"),
    by_rows = function(fit) {
      as_row_scores(fit, partial_parts(fit, TRUE)$scores + censoring_scores(fit))
    },
    measures = function(fit) c(concordance = concordance_of(fit)),
    targets = function(fit) {
      c(cox_types(fit)["response"], timed_targets("incidence", function(fit, type, times) {
        baselines <- list(baseline_of(fit))
        lapply(times, function(time) curve_target(baselines, type, time, step_curve))
      }))
    }
  )
}

#' The checks of a new fit of Fine and Gray's model
#' @param fit A fit that is not yet solved.
#' @noRd
specify_subhazard <- function(fit) {
  if (!is.null(fit$frame$spells$entry) || length(strata_positions(fit$frame)) > 0) {
    abort(
      "bad_formula", "Fine and Gray's model takes neither late entry nor {.fn strata}.",
      i = "{.fn fit_cox} takes both, and predicts the incidence too."
    )
  }
  specify_cox(fit)
}

#' How a frame's cases are censored
#' @param frame A frame with `spells`.
#' @return List of each row's position among the distinct `times` in `codes`, and at each of
#'   them the weight `at_risk`, the `hazard` of censoring, and the chance of being `seen` until
#'   then.
#' @noRd
censoring_of <- function(frame) {
  found <- distinct_times(take_rows(frame$response, frame$rows))
  weights <- row_weights(frame) %||% 1
  count <- length(found$times)
  censored <- weights * (take_rows(frame$spells$cause, frame$rows) == 0)
  found$at_risk <- pmax(sum_from_code(weights, found$codes, count), 1e-300)
  found$hazard <- sum_by_code(censored, found$codes, count) / found$at_risk
  found$seen <- pmax(cumprod(c(1, 1 - found$hazard))[seq_along(found$times)], 1e-300)
  found
}

#' A fit whose risk sets keep the cases that left by another cause (src/pass/risk_sets.h)
#' @param fit A fit that is not yet solved.
#' @noRd
weigh_departed <- function(fit) {
  frame <- fit$frame
  risk <- risk_layout(frame, fit$spec$options)
  censoring <- censoring_of(frame)
  count <- length(risk$time)
  steps <- match(risk$time, censoring$times)
  following <- cumsum(tabulate(steps, length(censoring$times)))[censoring$codes]
  stays <- take_rows(frame$spells$cause, frame$rows) > 1 & following < count
  slots <- length(risk$slot_time)
  fit$frame$risk <- utils::modifyList(risk, list(
    other_slot = over_data_rows(stays * (slots + following), frame),
    slot_time = c(risk$slot_time, seq_len(count) - 1L),
    slot_is_event = c(risk$slot_is_event, integer(count)),
    chain_end = c(risk$chain_end, slots + count), chain_anchor = c(risk$chain_anchor, count - 1L),
    row_factors = over_data_rows(stays / censoring$seen[censoring$codes], frame),
    time_factors = censoring$seen[steps]
  ))
  fit
}

#' What each row adds to the scores through its share in the estimate of censoring
#' @param fit A fit.
#' @noRd
censoring_scores <- function(fit) {
  fit <- unclass(fit)
  frame <- fit$frame
  risk <- frame$risk
  parts <- partial_parts(fit)
  censoring <- censoring_of(frame)
  codes <- censoring$codes
  count <- length(censoring$times)
  model <- engine_model(fit)
  index <- row_values(model, fit$solution$finite, "index")
  top <- max(index)
  departed <- (row_weights(frame) %||% 1) * take_rows(
    risk$row_factors, frame$rows
  ) * exp(index - top)
  hazards <- risk$time_factors * exp(parts$log_hazard + top)
  steps <- match(risk$time, censoring$times)
  # Censoring at a time changes the weights, at later event times, of those who left by then.
  so_far <- function(x) cumsum(sum_by_code(x, codes, count))
  later <- function(x) c(sum_from_code(x, steps, count)[-1], 0)
  is_censored <- take_rows(frame$spells$cause, frame$rows) == 0
  map <- basis_map(fit)
  vapply(seq_len(ncol(map)), function(j) {
    x <- row_values(with_offsets(model), map[, j], "index")
    pull <- (so_far(departed * x) * later(hazards) -
      so_far(departed) * later(hazards * parts$hazard_means[j, ])) / censoring$at_risk
    is_censored * pull[codes] - cumsum(pull * censoring$hazard)[codes]
  }, index)
}
