#' Logit, probit and complementary log-log regression
#'
#' Models the probability \eqn{P} of an event by maximum likelihood:
#' * `fit_logit()`: \eqn{P = 1 / (1 + e^{-x'b})};
#' * `fit_probit()`: \eqn{P = \Phi(x'b)}, the normal distribution function;
#' * `fit_cloglog()`: \eqn{P = 1 - \exp(-e^{x'b})}.
#'
#' The estimates and standard errors are those of [glm()] wherever `glm` finds
#' the maximum. Probabilities are never rounded away from 0 or 1, and every step
#' of Newton-Raphson must raise the likelihood, so these fits are also right
#' where `glm` is not. [compare_with_base()] shows both.
#'
#' @inheritParams fit_ols
#' @param event String, number or logical: the value of the outcome, or its
#'   label, whose probability is modelled. The default is 1, `TRUE`, or the
#'   second of two categories. Any other coding, such as 1 and 2, needs it.
#' @param firth Logical: use Firth's (1993) penalised likelihood, which has less
#'   bias in small samples and gives finite estimates under separation.
#' @param start Numeric vector: starting values for the coefficients. If they
#'   lead nowhere, the default ones are used.
#' @param control List of `max_iterations` (200) and `tolerance` (1e-8). The fit
#'   has converged when no coefficient's step changes any row's \eqn{x'b} by more
#'   than the tolerance, and the gradient is as small.
#' @inherit fit_ols return
#'
#' @section The outcome:
#' It may be 0 and 1, `TRUE` and `FALSE`, two categories,
#' `cbind(events, others)`, or a proportion with its trials as `weights`. Grouped
#' data give the likelihood, sample size and statistics of their single cases.
#'
#' @section Separation:
#' If the predictors tell the outcome of some rows perfectly, the likelihood has
#' no maximum (Albert and Anderson 1984). The fit warns with class
#' `socreg_separation` and names the terms. Their coefficients are `Inf` or
#' `-Inf` and have no test. The others are estimated from the remaining rows, or
#' are `NA` if those rows cannot determine them.
#'
#' @references DeMaris (2004), chapter 7.
#'
#' Albert, A. and Anderson, J. A. (1984). On the existence of maximum likelihood
#' estimates in logistic regression models. *Biometrika*, 71, 1-10.
#'
#' Firth, D. (1993). Bias reduction of maximum likelihood estimates.
#' *Biometrika*, 80, 27-38.
#' @seealso [fit_scobit()] for a skewed link.
#' @examples
#' fit_logit(working ~ young_children + age + college + other_income, wives)
#' fit_probit(working ~ young_children + age, wives, event = "no")
#'
#' # Grouped data
#' fit_cloglog(cbind(ncases, ncontrols) ~ agegp, esoph)
#' @export
fit_logit <- function(formula, data = NULL, ..., weights = NULL, subset = NULL,
                      na.action = getOption("na.action"), offset = NULL,
                      contrasts = NULL, weight_type = NULL, vcov = "model",
                      cluster = NULL, event = NULL, firth = FALSE, start = NULL,
                      control = list()) {
  check_dots(...)
  request <- read_request("fit_logit")
  fit_binary(request, "logit", event, start, control, check_flag(firth))
}

#' The fitter of a binary model whose only choice is its link
#' @param link String.
#' @noRd
binary_fitter <- function(link) {
  force(link)
  function(formula, data = NULL, ..., weights = NULL, subset = NULL,
           na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
           weight_type = NULL, vcov = "model", cluster = NULL, event = NULL,
           start = NULL, control = list()) {
    check_dots(...)
    request <- read_request(paste0("fit_", link))
    fit_binary(request, link, event, start, control)
  }
}

#' @rdname fit_logit
#' @export
fit_probit <- binary_fitter("probit")

#' @rdname fit_logit
#' @export
fit_cloglog <- binary_fitter("cloglog")

#' Fit a binary model
#' @param request List from `read_request()`.
#' @param link String: the engine's family.
#' @param event,start,control,firth The user's values.
#' @noRd
fit_binary <- function(request, link, event, start, control, firth = FALSE) {
  is_scobit <- link == "scobit"
  fit <- new_fit(
    request, link, c(paste0("socreg_", link), "socreg_binary", "socreg_likelihood"),
    function(frame) code_binary_outcome(frame, event),
    link = link, firth = firth, control = read_control(control),
    information = if (is_scobit) "observed" else "expected"
  )
  names <- c(fit_design(fit)$names, if (is_scobit) "log_alpha")
  if (is_scobit) check_distinct_names(names, length(names) - 1)
  fit$start <- read_start(start, names)
  if (firth && has_sampling_weights(fit)) {
    # The penalty is on the scale of the sample, and so must the weights be.
    frame <- fit$frame
    fit$frame <- replace_weights(frame, frame$weights * sample_scale(fit))
  }
  finish_fit(fit)
}

#' @export
estimator.socreg_binary <- function(fit) {
  estimate_binary
}

#' Estimate a binary model with one index
#' @param fit An unclassed fit.
#' @noRd
estimate_binary <- function(fit) {
  fit$event_share <- event_share(fit$frame)
  fit <- prepare_design(fit)
  solution <- climb_binary(fit, stop_when_flat = !fit$firth)
  separation <- if (solution$status != "converged" && !fit$firth) find_separation(fit)
  if (!is.null(separation)) {
    fit <- estimate_separated(fit, separation)
  } else {
    if (solution$status == "flat") solution <- climb_binary(fit, stop_when_flat = FALSE)
    if (fit$firth) solution <- highest_firth_peak(fit, solution)
    fit <- record_maximum(fit, solution)
  }
  record_null_model(fit)
}

#' Newton-Raphson from the user's start, or failing that from the default one
#' @param fit An unclassed, prepared fit.
#' @param stop_when_flat Logical, as in `maximise()`.
#' @noRd
climb_binary <- function(fit, stop_when_flat) {
  model <- engine_model(fit)
  climb <- function(start, warm_up) {
    maximise(
      model, start, fit$reach, fit$control,
      firth = fit$firth, warm_up = warm_up, stop_when_flat = stop_when_flat
    )
  }
  given <- if (!is.null(fit$start)) climb(fit$start, warm_up = FALSE)
  if (identical(given$status, "converged")) {
    return(given)
  }
  level <- link_functions(fit$family)$quantile(fit$event_share)
  default <- climb(level_start(model, fit_design(fit), level), warm_up = TRUE)
  if (default$status != "converged" && isTRUE(given$value > default$value)) given else default
}

#' The highest peak of Firth's likelihood, which can have several
#'
#' Any other lies toward the plain estimates, so it is sought along their path.
#' @param fit An unclassed, prepared fit.
#' @param best List from `maximise()`: the peak nearest the default start.
#' @noRd
highest_firth_peak <- function(fit, best) {
  model <- engine_model(fit)
  plain <- maximise(model, best$coefficients, fit$reach, fit$control, stop_when_flat = TRUE)
  path <- plain$history
  if (nrow(path) == 0 || (plain$status == "converged" && plain$value - path[1, 1] < 0.02)) {
    return(best)
  }
  for (step in unique(pmin(c(2, 3, 5, 8), nrow(path)))) {
    other <- maximise(model, path[step, -(1:5)], fit$reach, fit$control, firth = TRUE)
    if (other$status == "converged" && other$value > best$value + 1e-8) best <- other
  }
  best
}

#' A fit with the likelihood of the model that has no predictors
#' @param fit An unclassed fit with its estimates.
#' @noRd
record_null_model <- function(fit) {
  design <- fit_design(fit)
  frame <- fit$frame
  share <- fit$event_share
  fit$df.null <- frame$n - design$intercept
  fit$null_likelihood <- if (design$intercept && is.null(frame$offset)) {
    frame$total_weight * (share * log(share) + (1 - share) * log1p(-share))
  } else {
    null <- fit
    null[c("separation", "start")] <- NULL
    null$firth <- FALSE
    null$control <- read_control(NULL)
    null$indexes <- list(list(design = keep_terms(design, which(design$intercept))))
    climb_binary(prepare_design(null), stop_when_flat = FALSE)$value
  }
  fit$null.deviance <- -2 * fit$null_likelihood * sample_scale(fit)
  if (fit$firth) {
    # The penalty stays that of the whole model (Heinze and Schemper 2002).
    slopes <- setdiff(estimated_columns(fit), which(design$intercept))
    start <- numeric(length(design$names))
    if (design$intercept && is.null(frame$offset)) start[1] <- stats::qlogis(share)
    fit$penalised_null <- maximise_holding(fit, slopes, start)$value
  }
  fit
}
