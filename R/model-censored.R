#' The fitter of a model whose outcome has limits
#' @param family String.
#' @noRd
censored_fitter <- function(family) {
  fitter <- paste0("fit_", family)
  function(formula, data = NULL, ..., left = 0, right = Inf, weights = NULL, subset = NULL,
           na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
           weight_type = NULL, vcov = "model", cluster = NULL, start = NULL, control = list()) {
    request <- read_request(fitter, match.call(), environment(), parent.frame())
    new_fit(request, family, start = start, control = control)
  }
}

#' Tobit, truncated and Cragg regression
#'
#' Models of a normal latent outcome \eqn{y^* = x'b + e} that is seen only within
#' limits.
#' * `fit_tobit()`: a value beyond a limit is recorded as the limit (*censored*).
#' * `fit_truncated()`: a case beyond a limit is not in the sample at all.
#' * `fit_cragg()`: a probit decides whether a case leaves the limit, and a truncated
#'   regression how far. Tobit is the special case in which one index does both;
#'   [cragg_test()] tests that.
#'
#' @inheritParams fit_logit
#' @param formula A formula. For `fit_cragg()` it may be `y ~ x | z`, where `z`
#'   predicts leaving the limit. Without a bar both parts have the same terms.
#' @param left,right Numbers, or columns of `data`: the lower and upper limits. `-Inf` and
#'   `Inf` stand for none. A value is at a limit if it matches to the precision of a float,
#'   as Stata stores it. A value beyond a limit is an error, and so is a censored model with
#'   no case at one. Cragg's hurdle is the lower limit if there is one, and an upper limit
#'   then censors the amount.
#' @return A fit, whose last coefficient is `log_sigma`. [sigma()] gives the errors' SD.
#'   The probit's coefficients are prefixed `selection_`.
#' @details The coefficients are effects on the latent outcome. [predict()] and
#'   [partial_effects()] are about the observed one unless `type` says otherwise, and
#'   [mcdonald_moffitt()] splits an effect on it in two.
#' @inheritSection limited-responses Infinite estimates
#' @references DeMaris (2004), chapter 9.
#'
#' Cragg, J. G. (1971). Some statistical models for limited dependent variables with
#' application to the demand for durable goods. *Econometrica*, 39, 829-844.
#'
#' Tobin, J. (1958). Estimation of relationships for limited dependent variables.
#' *Econometrica*, 26, 24-36.
#' @examples
#' fit_tobit(hours ~ education + experience + young_children, work_hours)
#' fit_truncated(hours ~ experience + young_children, work_hours, subset = hours > 0)
#' fit_cragg(hours ~ experience | education + experience + young_children, work_hours)
#' @export
fit_tobit <- censored_fitter("tobit")

#' @rdname fit_tobit
#' @export
fit_truncated <- censored_fitter("truncated")

#' @rdname fit_tobit
#' @export
fit_cragg <- censored_fitter("cragg")

description_tobit <- function() {
  extend(
    censored_description("tobit", "Tobit", "Censored"),
    can = "two_margins", specify = check_censored, tests = c("cragg_test", "link_test"),
    counterpart = survreg_counterpart,
    measures = function(fit) {
      c(
        likelihood_r_squared(fit)["cox_snell"],
        latent_r_squared(fit, last_sigma(fit)^2), fitted_r_squared(fit)
      )
    }
  )
}

description_truncated <- function() {
  extend(
    censored_description("truncated", "Truncated", "Truncated"),
    ridge = sigma_ridge, tests = "link_test"
  )
}

description_cragg <- function() {
  extend(
    censored_description("cragg", "Cragg's hurdle", "Limited"),
    can = c("two_margins", "second_formula"), cannot = "link_scale", specify = check_censored,
    indexes = function(fit) {
      list(
        list(design = fit_design(fit), title = "Amount, once past the limit", is_partial = TRUE),
        second_index(fit, "selection_", paste("Probit of", passing_phrase(fit))),
        ancillary_index("log_sigma")
      )
    },
    informs = function(fit) frame_response(fit$frame) != fixed_responses(fit)[[hurdle_side(fit)]],
    summarise = function(fit) check_hurdle(fit, uncensored_shares(fit)),
    starts = function(fit, model) {
      linear <- linear_start(fit, model)
      probit <- level_start(fit, model, -stats::qnorm(fit$solution$outcome[hurdle_side(fit)]), 2)
      list(c(linear$coefficients, probit, linear$log_sigma))
    },
    ridge = function(fit, coefficients) sigma_ridge(fit, coefficients, apart = 2),
    latent = function(fit) 2, tests = "cragg_test",
    tidy_columns = component_column(c("outcome", "selection"))
  )
}

#' What the models of an outcome with limits share
#' @param name String: the engine's family.
#' @param title,verb Strings: what printouts call the model, and what its limits do.
#' @noRd
censored_description <- function(name, title, verb) {
  extend(
    plain_description(),
    classes = c(paste0("socreg_", name), "socreg_censored", "socreg_limited"), family = name,
    can = c("inference", "likelihood", "scores", "infinite", "restart", "link_scale", "limits"),
    title = function(fit) paste(title, "regression by maximum likelihood"),
    code_outcome = function(frame, options) code_limited(frame, name == "truncated"),
    indexes = function(fit) list(list(design = fit_design(fit)), ancillary_index("log_sigma")),
    summarise = uncensored_shares, condense = condense_censored,
    starts = function(fit, model) list(unlist(linear_start(fit, model), use.names = FALSE)),
    boundaries = sigma_boundaries, without_index = "log_sigma rises",
    targets = censored_targets, sampler = index_sampler(draw_censored), sigma = last_sigma,
    measures = function(fit) c(likelihood_r_squared(fit)["cox_snell"], fitted_r_squared(fit)),
    heading = function(fit) {
      phrases <- paste(c("below at", "above at"), limit_phrases(fit))
      if (name != "truncated") {
        phrases <- paste0(phrases, " (", format_fixed(100 * fit$solution$outcome, 1), "% of cases)")
      }
      stats::setNames(
        if (any(has_limits(fit))) toString(phrases[has_limits(fit)]) else "nowhere", verb
      )
    },
    statistics = function(fit) c(likelihood_lines(fit), ancillary_line(fit, 1, "Sigma", exp))
  )
}

sigma_boundaries <- list(
  "log_sigma rises" = c(
    "Sigma runs to infinity and the outcome's coefficients grow without limit, so they
     have no estimates: the values thin out too slowly to be part of a normal curve.",
    "Model the log of the distance from the limit, or use `fit_exponential()`."
  ),
  "log_sigma falls" = c(
    "Sigma runs to 0: the model fits the observed values exactly.",
    "Use more rows or fewer predictors."
  )
)

#' The errors' SD, from a fit's last coefficient
#' @inheritParams passing_phrase
#' @noRd
last_sigma <- function(fit) {
  exp(fit$coefficients[[length(fit$coefficients)]])
}

#' The edge, as `record_edge()` takes it, if a truncated normal's sigma has run off
#' @inheritParams passing_phrase
#' @param coefficients Numeric vector.
#' @param apart Integer: an index that sigma does not touch, or `NULL`.
#' @noRd
sigma_ridge <- function(fit, coefficients, apart = NULL) {
  if (coefficients[length(coefficients)] > log(15 * fit$frame$spread)) {
    list(boundary = "log_sigma rises", value = Inf, lost = 1, apart = apart)
  }
}

#' What a model of an outcome with limits can predict
#' @inheritParams passing_phrase
#' @noRd
censored_targets <- function(fit) {
  name <- outcome_phrase(fit)
  observed <- one_target(paste("the mean of", name), "mean")
  list(
    response = observed, observed = observed,
    latent = one_target(paste("the latent mean of", name), "latent", is_linear = TRUE),
    conditional = one_target(
      paste("the mean of", name, "where", passing_phrase(fit)), "conditional"
    ),
    probability = one_target(paste0("P(", passing_phrase(fit), ")"), "selection", "logit")
  )
}
