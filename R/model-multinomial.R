#' Multinomial logit regression
#'
#' Models an outcome with several unordered categories. Each category \eqn{k} has
#' its own equation for the log odds against a reference category:
#' \eqn{\log(P_k / P_0) = x'b_k}.
#'
#' @inheritParams fit_logit
#' @param formula A formula whose outcome is a factor, text or whole numbers, with up
#'   to 50 categories. A category that no row has is left out, with a warning.
#' @param reference String or number: the reference category. The default is the
#'   first. It changes the coefficients' meaning, and not the fit.
#' @param offset Numeric vector or column of `data`: a term that is added to every
#'   equation.
#' @return A fit, whose coefficients are named `category:column`. [predict()] gives a
#'   probability for each category. [category_contrasts()] compares every pair of
#'   categories, and [drop1()] and [wald_test()] test a predictor in all the
#'   equations at once.
#' @inheritSection limited-responses Infinite estimates
#' @references DeMaris (2004), chapter 8.
#'
#' Theil, H. (1969). A multinomial extension of the linear logit model.
#' *International Economic Review*, 10, 251-259.
#' @examples
#' fit <- fit_multinomial(vote ~ status_quo + sex, plebiscite)
#' fit
#' drop1(fit)
#' predict(fit, data.frame(status_quo = c(-1, 1), sex = "female"))
#' @export
fit_multinomial <- function(formula, data = NULL, ..., reference = NULL, weights = NULL,
                            subset = NULL, na.action = getOption("na.action"), offset = NULL,
                            contrasts = NULL, weight_type = NULL, vcov = "model", cluster = NULL,
                            start = NULL, control = list()) {
  check_dots(...)
  request <- read_request("fit_multinomial")
  fit <- new_limited_fit(
    request, "multinomial", "multinomial", c("socreg_multinomial", "socreg_categorical"),
    function(frame) code_categories(frame, FALSE, reference), control
  )
  categories <- coded_categories(fit)
  finish_limited_fit(fit, lapply(categories[-1], function(category) {
    list(
      design = fit_design(fit), prefix = paste0(category, ":"), follows = category != categories[2],
      title = paste(category, "against", categories[1])
    )
  }), start)
}

#' A fit's categories in the order of their codes, the reference first
#' @param fit A multinomial or ordinal fit.
#' @noRd
coded_categories <- function(fit) {
  fit$frame$categories[order(fit$frame$category_codes)]
}

#' The probability of each category, as targets
#' @inheritParams coded_categories
#' @noRd
category_targets <- function(fit) {
  frame <- fit$frame
  targets <- lapply(frame$category_codes, new_target, request = "probability", scale = "logit")
  phrase <- paste("the probability of each category of", outcome_phrase(fit))
  list(response = structure(targets, names = frame$categories, phrase = phrase))
}

#' The categories with their shares, for a heading
#' @inheritParams coded_categories
#' @noRd
category_line <- function(fit) {
  frame <- fit$frame
  shares <- fit$shares[frame$category_codes + 1]
  c(Categories = paste0(
    frame$categories, " (", format_fixed(100 * shares, 1), "%)",
    collapse = if (has_thresholds(fit)) " < " else ", "
  ))
}

#' @export
estimator.socreg_categorical <- function(fit) {
  function(fit) {
    counts <- response_table(fit)
    empty <- coded_categories(fit)[-(counts$y + 1)]
    if (length(empty) > 0) abort("bad_outcome", "No case is in the category {listing(empty)}.")
    fit$shares <- counts$weights / sum(counts$weights)
    estimate_limited(fit)
  }
}

#' The rows that fit a categorical outcome's null model
#' @inheritParams coded_categories
#' @noRd
condense_categories <- function(fit) {
  list(y = seq_along(fit$shares) - 1, weights = fit$shares * fit$frame$total_weight)
}

#' One category drawn for each row
#' @inheritParams coded_categories
#' @param index Not used.
#' @noRd
draw_categories <- function(fit, index) {
  probabilities <- row_fitted(fit, "response")
  below <- probabilities %*% upper.tri(diag(ncol(probabilities)))
  categories <- fit$frame$categories
  drawn <- rowSums(stats::runif(nrow(below)) > below)
  factor(categories[drawn], categories, ordered = has_thresholds(fit))
}

multinomial_kind <- list(
  title = function(fit) "Multinomial logit regression",
  starts = function(fit, model) {
    odds <- log(fit$shares[-1] / fit$shares[1])
    list(unlist(Map(index_start, list(fit), list(model), seq_along(odds), odds)))
  },
  condense = condense_categories, targets = category_targets, outcome = category_line,
  statistics = function(fit) NULL, draw = draw_categories,
  tests = function(fit) list("Hosmer-Lemeshow test" = hosmer_lemeshow_test)
)
