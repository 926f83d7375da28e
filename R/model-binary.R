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
  request <- read_request("fit_logit", match.call(), environment(), parent.frame())
  new_fit(request, if (check_flag(firth)) "firth" else "logit", list(event = event), start, control)
}

#' The fitter of a binary model whose only choice is its link
#' @param link String.
#' @noRd
binary_fitter <- function(link) {
  fitter <- paste0("fit_", link)
  function(formula, data = NULL, ..., weights = NULL, subset = NULL,
           na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
           weight_type = NULL, vcov = "model", cluster = NULL, event = NULL,
           start = NULL, control = list()) {
    request <- read_request(fitter, match.call(), environment(), parent.frame())
    new_fit(request, link, list(event = event), start, control)
  }
}

#' @rdname fit_logit
#' @export
fit_probit <- binary_fitter("probit")

#' @rdname fit_logit
#' @export
fit_cloglog <- binary_fitter("cloglog")

#' What any model of a binary outcome says of that outcome
#' @noRd
binary_outcome_fields <- function() {
  list(
    code_outcome = function(frame, options) code_binary_outcome(frame, options$event),
    summarise = function(fit) event_share(fit$frame),
    heading = function(fit) {
      c(Event = paste0(
        fit$frame$event, " (", format_fixed(100 * fit$solution$outcome, 1), "% of cases",
        if (has_sampling_weights(fit)) ", weighted", ")"
      ))
    },
    sampler = function(fit) {
      frame <- fit$frame
      p <- pmin(1, pmax(0, predict_rows(fit, frame)$estimate))
      trials <- if (is_grouped(frame)) take_rows(frame$trials %||% frame$weights, frame$rows) else 1
      function() stats::rbinom(length(p), trials, p) / trials
    }
  )
}

#' The description of a binary model
#' @param name String: the engine's family.
#' @param title String.
#' @param link List: the functions `quantile`, `probability` and `density`, and the
#'   `latent_mean` and `latent_variance` of the distribution that they describe.
#' @noRd
binary_description <- function(name, title, link) {
  glm_link <- function(fit) {
    if (name %in% c("logit", "probit", "cloglog")) {
      name
    } else {
      as_glm_link(model_of(fit)$link(fit), name)
    }
  }
  extend(
    utils::modifyList(plain_description(), binary_outcome_fields()),
    classes = c(paste0("socreg_", name), "socreg_binary"), family = name, information = "expected",
    can = c(
      "inference", "likelihood", "expected", "leverage", "scores",
      "deviance", "infinite", "restart",
      "link_scale", "standardizing", "binary", "binary_link", "calibration"
    ),
    title = function(fit) paste(title, "regression by maximum likelihood"), link_title = title,
    link = function(fit = NULL, alpha = NULL) link, glm_link = glm_link,
    starts = function(fit, model) {
      list(level_start(fit, model, link$quantile(fit$solution$outcome)))
    },
    null = binary_null, unbounded = separate_binary, latent = equations,
    targets = function(fit) list(response = one_target(response_phrase(fit), "mean", "logit")),
    residual_types = glm_residual_types, residuals = binary_residuals, measures = binary_measures,
    sigma = glm_sigma,
    tests = c("hosmer_lemeshow_test", "link_test"),
    steepest = function(fit, level, method) {
      slope <- function(index) link$density(index + 1e-5) - link$density(index - 1e-5)
      data.frame(
        estimate = link$probability(round(stats::uniroot(slope, c(-2, 2), tol = 1e-12)$root, 9))
      )
    },
    glm = function(fit) {
      list(
        family = (
          if (has_sampling_weights(fit)) stats::quasibinomial else stats::binomial
        )(glm_link(fit))
      )
    },
    augments = "link"
  )
}

#' A link as `glm` takes it
#' @inheritParams binary_description
#' @noRd
as_glm_link <- function(link, name) {
  force(link)
  tiny <- .Machine$double.eps
  structure(list(
    linkfun = link$quantile,
    # glm needs probabilities strictly between 0 and 1.
    linkinv = function(eta) pmin(pmax(link$probability(eta), tiny), 1 - tiny),
    mu.eta = function(eta) pmax(link$density(eta), tiny),
    valideta = function(eta) TRUE, name = name
  ), class = "link-glm")
}

#' A binary fit's null model, which without an offset needs no climb
#' @inheritParams climb_null
#' @noRd
binary_null <- function(fit, name = fit$spec$model) {
  if (!fit_design(fit)$intercept || !is.null(fit$frame$offset)) {
    return(climb_null(fit, name))
  }
  share <- fit$solution$outcome
  list(
    value = fit$frame$total_weight * (share * log(share) + (1 - share) * log1p(-share)), rank = 1L
  )
}

#' The descriptions of the binary links, by name
#' @noRd
binary_links <- function() {
  descriptions <- Filter(
    function(description) !is.null(description$can$binary_link), all_descriptions()
  )
  descriptions[names(descriptions) == vapply(descriptions, `[[`, "", "family")]
}
