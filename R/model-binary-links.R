# The binary models whose only choice is their link. The likelihoods are in src/families/.

description_logit <- function() {
  extend(
    binary_description("logit", "Logit", c(log_odds, latent_mean = 0, latent_variance = pi^2 / 3)),
    is_canonical = TRUE, ratio = list(name = "Odds ratio"), best_measure = "tjur",
    upgrade = function(fit, old) if (old$firth) with_model(fit, "firth") else fit
  )
}

description_probit <- function() {
  binary_description("probit", "Probit", list(
    quantile = stats::qnorm, probability = stats::pnorm, density = stats::dnorm,
    latent_mean = 0, latent_variance = 1
  ))
}

description_cloglog <- function() {
  link <- list(
    quantile = function(p) log(-log1p(-p)), probability = function(index) -expm1(-exp(index)),
    density = function(index) exp(index - exp(index)),
    latent_mean = digamma(1), latent_variance = pi^2 / 6
  )
  note <- function(fit) "A cloglog model multiplies the hazard, -log(1 - P), and not the odds."
  extend(
    binary_description("cloglog", "Complementary log-log", link),
    can = "proportional", ratio = list(name = "Hazard ratio", note = note),
    log_hazard_ratios = coefficient_results
  )
}

description_firth <- function() {
  extend(
    description_logit(),
    can = "penalty", cannot = c("infinite", "restart", "scores"), lineage = "firth",
    title = function(fit) "Logit regression by Firth's penalised likelihood",
    specify = on_sample_scale,
    scout = scout_firth, null = firth_null,
    iteration_note =
      "The value is the penalised log likelihood, and the gradient is the plain one.",
    estimates_differ = "Firth's estimates maximise a penalised likelihood, so glm's have the
      higher plain likelihood. Firth's have less bias."
  )
}

#' A fit whose sampling weights are on the scale of the sample, as Firth's penalty is
#' @param fit A fit that is not yet solved.
#' @noRd
on_sample_scale <- function(fit) {
  if (has_sampling_weights(fit)) {
    fit$frame <- replace_weights(fit$frame, fit$frame$weights * sample_scale(fit))
  }
  fit
}

#' Climbs to any other peak of Firth's likelihood, which lies toward the plain estimates
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param best The climb from the default start.
#' @noRd
scout_firth <- function(fit, model, best) {
  unpenalised <- maximise(
    model, best$coefficients, fit$solution$reach, fit$spec$control, stop_when_flat = TRUE
  )
  path <- unpenalised$history
  if (nrow(path) > 0 &&
    (unpenalised$status != "converged" || unpenalised$value - path[1, 1] >= 0.02)) {
    steps <- unique(pmin(c(2, 3, 5, 8), nrow(path)))
    lapply(steps, function(step) climb_from(path[step, -(1:5)], fit, model, warm_up = FALSE))
  }
}

#' The null model of a Firth fit, whose penalty stays that of the whole model (Heinze and
#' Schemper 2002)
#' @param fit An unclassed fit with its estimates.
#' @noRd
firth_null <- function(fit) {
  design <- fit_design(fit)
  start <- numeric(length(design$names))
  if (design$intercept && is.null(fit$frame$offset)) start[1] <- stats::qlogis(fit$solution$outcome)
  slopes <- setdiff(estimated_columns(fit), which(design$intercept))
  c(binary_null(fit, "logit"), list(objective = maximise_holding(fit, slopes, start)$value))
}
