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

description_scobit <- function() {
  diverges <- function(end) {
    c(
      paste(
        "Alpha runs to", end, "and the coefficients grow without limit, so there are no estimates."
      ),
      "Model the other outcome with `event`, or use another link, such as `fit_logit()`."
    )
  }
  extend(
    binary_description("scobit", "Scobit", NULL),
    cannot = c("restart", "link_scale"), information = "observed", cluster_information = "expected",
    indexes = function(fit) {
      list(list(design = fit_design(fit)), ancillary_index("log_alpha", is_tested = TRUE))
    },
    link = function(fit, alpha = exp(utils::tail(fit$solution$finite, 1))) scobit_link(alpha),
    estimate = estimate_scobit, profile = scobit_intervals,
    lineage = "logit", if_unidentified = "logit",
    holds = list(model = "logit", at = 0), for_link_test = "scobit_held",
    boundaries = list(
      "divergent -Inf" = diverges("0"), "divergent Inf" = diverges("infinity"),
      cloglog = c(
        "Alpha runs to infinity, where scobit becomes the complementary log-log
       (cloglog) model. The coefficients are those of that limit.",
        "Report it as a cloglog model, with `fit_cloglog()`."
      )
    ),
    without_index = c("divergent -Inf", "divergent Inf"),
    peak_mark = function(start) paste(" at alpha =", format_figure(exp(start[[length(start)]]))),
    statistics = scobit_lines, steepest = scobit_steepest,
    iteration_note = "This is the last climb, from the best point of the profile of alpha.",
    errors_differ =
      "glm treats alpha as known, so its standard errors leave out alpha's uncertainty.",
    upgrade = function(fit, old) {
      if (identical(old$boundary, "divergent")) {
        fit$solution$boundary <- paste("divergent", utils::tail(old$coefficients, 1))
      }
      if (old$family == "cloglog") with_model(fit, "scobit_cloglog") else fit
    }
  )
}

# Where alpha is infinite, the engine's model is the cloglog.
description_scobit_cloglog <- function() {
  kept <- c("family", "indexes", "link", "starts", "glm", "glm_link", "errors_differ")
  limit <- replace(description_scobit(), kept, description_cloglog()[kept])
  extend(
    limit, can = "link_scale", restarts_as = "scobit", cluster_information = NULL,
    for_link_test = NULL, estimate = estimate_likelihood
  )
}

# For the link test, alpha is held at `options$last`.
description_scobit_held <- function() {
  extend(
    description_scobit(),
    estimate = estimate_likelihood, if_unidentified = NULL,
    null = NULL, unbounded = follow_unbounded,
    indexes = function(fit) list(list(design = fit_design(fit)), held_index(fit$spec$options$last)),
    starts = function(fit, model) {
      list(
        level_start(
          fit, model, scobit_link(exp(fit$spec$options$last))$quantile(fit$solution$outcome)
        )
      )
    }
  )
}

#' Scobit's link
#' @param alpha Number.
#' @noRd
scobit_link <- function(alpha) {
  log_other <- function(index) alpha * stats::plogis(-index, log.p = TRUE)
  list(
    quantile = function(p) -stats::qlogis(log1p(-p) / alpha, log.p = TRUE),
    probability = function(index) -expm1(log_other(index)),
    density = function(index) alpha * stats::plogis(index) * exp(log_other(index)),
    latent_mean = digamma(1) - digamma(alpha), latent_variance = trigamma(alpha) + pi^2 / 6
  )
}

#' The lines under a scobit's table
#' @param fit A scobit fit.
#' @noRd
scobit_lines <- function(fit) {
  test <- format_test(alpha_test(fit))
  c(
    likelihood_lines(fit),
    if (is.null(fit$solution$boundary)) {
      peak <- peak_probability(exp(utils::tail(fit$coefficients, 1)))
      c(
        ancillary_line(fit, 1, "Alpha", exp),
        paste("The response is most sensitive at P =", format_fixed(peak))
      )
    },
    if (!is.null(test)) paste("Against logit (alpha = 1):", sub("^Like", "like", test))
  )
}

#' Where a scobit's curve is steepest, with its error and interval
#' @param fit,level,method As in `peak_sensitivity()`.
#' @noRd
scobit_steepest <- function(fit, level, method) {
  last <- length(fit$coefficients)
  alpha <- exp(fit$coefficients[[last]])
  ends <- peak_probability(exp(stats::confint(fit, last, level, method)))
  estimate <- peak_probability(alpha)
  slope <- (1 - estimate) * alpha * (log1p(1 / alpha) - 1 / (1 + alpha))
  data.frame(
    estimate, std.error = slope * standard_errors(fit)[last],
    conf.low = ends[1], conf.high = ends[2]
  )
}

#' Estimate a scobit model, starting from the logit
#' @param fit An unclassed fit.
#' @noRd
estimate_scobit <- function(fit) {
  as_model <- function(name) {
    simpler <- respecify(fit, model = name)
    simpler$solution <- fit$solution
    estimate_likelihood(simpler)
  }
  logit <- as_model("logit")
  scobit <- with_model(logit, "scobit")
  scobit$spec$indexes[[2]] <- fit$spec$indexes[[2]]
  scobit$solution$reach <- c(logit$solution$reach, 1)
  check_alpha_identified(scobit)
  found <- search_alpha(scobit, fit$spec$start)
  best <- found$chosen
  # Without a constant to absorb log(alpha), the cloglog is not its limit.
  fit <- if (best$where == "infinity" && spans_constant(scobit)) {
    cloglog <- as_model("scobit_cloglog")
    cloglog$coefficients <- c(cloglog$coefficients, log_alpha = Inf)
    on_boundary(cloglog, "cloglog")
  } else if (best$where == "inside") {
    record_maximum(scobit, best)
  } else {
    value <- if (best$where == "zero") -Inf else Inf
    record_edge(scobit, best, list(boundary = paste("divergent", value), value = value, lost = 1))
  }
  fit$solution$peaks <- peak_table(found$peaks, fit)
  nulls <- c("null_likelihood", "null_objective", "null.deviance")
  fit$solution[c("logit_likelihood", "rank", "df.residual", nulls)] <- c(
    list(logit$solution$log_likelihood, logit$solution$rank + 1L, logit$solution$df.residual - 1L),
    logit$solution[nulls]
  )
  if (is.null(fit$solution$separation) || best$where == "zero") fit else mark_separated(fit)
}

#' Refuse a model in which the coefficients can undo any change in alpha
#' @param fit An unclassed scobit fit, at the logit's solution.
#' @noRd
check_alpha_identified <- function(fit) {
  information <- engine_totals(
    engine_model(fit), c(fit$solution$finite, 0), "expected", TRUE
  )$information
  last <- nrow(information)
  if (!isTRUE(invert(information)[last, last] * information[last, last] < 1e12)) {
    abort(
      "not_identified",
      "Scobit cannot estimate alpha here: the model fits equally well at any value.",
      x = if (is.null(fit$solution$separation)) {
        "It is saturated, with a coefficient for each pattern of the predictors."
      } else {
        "{separation_notice(fit)[1]}"
      },
      i = "Add a continuous predictor, or use {.fn fit_logit}."
    )
  }
}

#' Can a model's columns make a constant?
#' @param fit An unclassed, prepared fit.
#' @noRd
spans_constant <- function(fit) {
  if (fit_design(fit)$intercept) {
    return(TRUE)
  }
  model <- engine_model(fit)
  linear <- linear_model(model, index_terms(model), 1)
  solved <- engine_least_squares(linear, rank_tolerance)
  solved$residual_squares <= rank_tolerance^2 * solved$total_squares
}

#' Where scobit's curve is steepest
#' @param alpha Numeric vector, from 0 to `Inf`.
#' @noRd
peak_probability <- function(alpha) {
  -expm1(-ifelse(alpha == Inf, 1, ifelse(alpha == 0, 0, alpha * log1p(1 / alpha))))
}

#' The test of scobit against logit, which is alpha = 1
#' @param fit A scobit fit.
#' @noRd
alpha_test <- function(fit) {
  if (!fit$variance$is_sandwich) {
    gain <- 2 * (fit$solution$log_likelihood - fit$solution$logit_likelihood)
    test_result("Likelihood-ratio chi-squared", gain, 1)
  } else if (is.null(fit$solution$boundary)) {
    wald_zero(fit, length(fit$coefficients))
  }
}

#' An index with no parameters, held at one value
#' @param value Number.
#' @noRd
held_index <- function(value) {
  list(
    design = keep_terms(constant_design(""), integer()), basis = plain_basis(numeric()),
    held_at = value, is_ancillary = TRUE
  )
}
