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
  check_dots(...)
  link <- check_choice(link, c("logit", "probit", "cloglog"))
  request <- read_request("fit_ordinal")
  fit <- new_limited_fit(
    request, "ordinal", paste0("ordinal_", link), c("socreg_ordinal", "socreg_categorical"),
    function(frame) code_categories(frame, TRUE), control,
    link = link
  )
  design <- fit_design(fit)
  if (!design$intercept) {
    abort(
      "bad_formula", "An ordinal model's thresholds are its intercepts, so it cannot go without.",
      i = "Remove {.code - 1} or {.code + 0} from the formula."
    )
  }
  categories <- fit$frame$categories
  thresholds <- paste(categories[-length(categories)], categories[-1], sep = "|")
  slopes <- list(design = keep_terms(design, predictor_terms(design)))
  finish_limited_fit(fit, c(list(slopes), lapply(thresholds, ancillary_index)), start)
}

ordinal_kind <- list(
  title = function(fit) paste("Ordered", tolower(binary_links[[fit$link]]$title), "regression"),
  starts = function(fit, model) {
    cumulative <- utils::head(cumsum(fit$shares), -1)
    offset <- tally(model, model$indexes[[1]]$offset %||% 0)
    thresholds <- binary_links[[fit$link]]$quantile(cumulative) + offset$total / offset$weight
    list(c(numeric(length(fit_design(fit)$names)), thresholds))
  },
  condense = condense_categories, targets = category_targets, outcome = category_line,
  statistics = function(fit) NULL, draw = draw_categories,
  tests = function(fit) {
    list("Brant's test of parallel slopes" = proportional_odds_test, "Link test" = link_test)
  }
)
