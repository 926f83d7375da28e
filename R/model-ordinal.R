#' Ordered logit, probit and complementary log-log regression
#'
#' Models an outcome whose categories have an order. A latent scale \eqn{x'b + e} is
#' cut into categories at thresholds \eqn{\tau_k}, so that
#' \eqn{P(y \le k) = F(\tau_k - x'b)}. A positive coefficient moves cases toward the
#' higher categories. With the logit link this is the proportional odds model.
#'
#' @inheritParams fit_logit
#' @param formula A formula whose outcome is a factor, with its levels in order, or
#'   numbers. It may have up to 50 categories. Text has no order, and is refused.
#' @param link String: `"logit"`, `"probit"` or `"cloglog"`.
#' @return A fit. Its coefficients are the slopes and then the thresholds, named as
#'   in `MASS::polr()`. The thresholds take the intercept's place.
#'   [proportional_odds_test()] tests whether one slope serves for them all.
#' @inheritSection limited-responses Infinite estimates
#' @references DeMaris (2004), chapter 8.
#'
#' McCullagh, P. (1980). Regression models for ordinal data. *Journal of the Royal
#' Statistical Society B*, 42, 109-142.
#' @examples
#' fit <- fit_ordinal(education ~ age + sex, plebiscite)
#' fit
#' odds_ratios(fit)
#' @export
fit_ordinal <- function(formula, data = NULL, ..., link = c("logit", "probit", "cloglog"),
                        weights = NULL, subset = NULL, na.action = getOption("na.action"),
                        offset = NULL, contrasts = NULL, weight_type = NULL, vcov = "model",
                        cluster = NULL, start = NULL, control = list()) {
  request <- read_request("fit_ordinal", match.call(), environment(), parent.frame())
  link <- check_choice(link, c("logit", "probit", "cloglog"))
  new_fit(request, paste0("ordinal_", link), start = start, control = control)
}

description_ordinal_logit <- function() {
  note <- function(fit) "The odds are those of a higher category."
  extend(ordinal_description("logit"), ratio = list(name = "Odds ratio", note = note))
}
description_ordinal_probit <- function() ordinal_description("probit")
description_ordinal_cloglog <- function() ordinal_description("cloglog")

#' The description of an ordinal model
#' @param name String: the binary model whose link it has.
#' @noRd
ordinal_description <- function(name) {
  link <- descriptions[[name]]$link()
  extend(
    categories_description(),
    classes = "socreg_ordinal", family = paste0("ordinal_", name),
    can = c("thresholds", "link_scale"),
    title = function(fit) {
      paste("Ordered", tolower(descriptions[[name]]$link_title), "regression by maximum likelihood")
    },
    code_outcome = function(frame, options) code_categories(frame, TRUE), link_name = name,
    specify = without_intercept,
    indexes = function(fit) {
      categories <- fit$frame$categories
      thresholds <- paste(categories[-length(categories)], categories[-1], sep = "|")
      c(
        list(list(design = fit_design(fit), floats = TRUE)),
        lapply(thresholds, ancillary_index, title = "Thresholds")
      )
    },
    starts = function(fit, model) {
      offset <- tally(model, fit$frame$offset %||% 0)
      thresholds <- link$quantile(utils::head(cumsum(fit$solution$outcome), -1))
      list(c(numeric(length(fit_design(fit)$names)), thresholds + offset$total / offset$weight))
    },
    margins = threshold_margins, targets = category_targets,
    measures = function(fit) {
      c(likelihood_r_squared(fit), latent_r_squared(fit, link$latent_variance))
    },
    tests = c("proportional_odds_test", "link_test"), counterpart = polr_counterpart,
    errors_differ =
      paste(
        "polr finds its standard errors from numerical second derivatives,",
        "and socreg from exact ones."
      ),
    tidy_columns = function(fit) {
      list(coef.type = ifelse(coefficient_roles(fit)$is_ancillary, "scale", "coefficient"))
    }
  )
}

#' A new ordinal fit, whose thresholds take its intercept's place
#' @param fit An unsolved fit.
#' @noRd
without_intercept <- function(fit) {
  design <- fit_design(fit)
  if (!design$intercept) {
    abort(
      "bad_formula", "An ordinal model's thresholds are its intercepts, so it cannot go without.",
      i = "Remove {.code - 1} or {.code + 0} from the formula."
    )
  }
  respecify(fit, keep_terms(design, predictor_terms(design)))
}

#' An ordinal model's margins, as in `separate_margins()`: x'b less each threshold
#' @param fit An ordinal fit.
#' @noRd
threshold_margins <- function(fit) {
  count <- length(fit$spec$indexes) - 1
  list(
    weights = rbind(1, -diag(count)), binds = function(rows) matrix(TRUE, length(rows), count),
    ways = function(states) separate_margins(fit)$ways(cbind(0, -states))
  )
}

#' `MASS::polr()`
#' @inheritParams coded_factor
#' @noRd
polr_counterpart <- function(fit) {
  rlang::check_installed("MASS")
  arguments <- list(Hess = TRUE, method = sub("logit", "logistic", model_of(fit)$link_name))
  base <- call_on_frame(fit, quote(MASS::polr), arguments, coded_factor(fit))
  list(
    fitter = "polr", coefficients = c(base$coefficients, base$zeta),
    errors = sqrt(diag(stats::vcov(base)))
  )
}
