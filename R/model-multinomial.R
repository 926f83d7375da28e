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
  request <- read_request("fit_multinomial", match.call(), environment(), parent.frame())
  new_fit(request, "multinomial", list(reference = reference), start, control)
}

description_multinomial <- function() {
  against <- function(fit) coded_categories(fit)[1]
  extend(
    categories_description(),
    classes = "socreg_multinomial", family = "multinomial", can = c("contrasts", "calibration"),
    title = function(fit) "Multinomial logit regression by maximum likelihood", is_canonical = TRUE,
    code_outcome = function(frame, options) code_categories(frame, FALSE, options$reference),
    indexes = function(fit) {
      categories <- coded_categories(fit)
      lapply(categories[-1], function(category) {
        list(
          design = fit_design(fit), prefix = paste0(category, ":"),
          follows = category != categories[2],
          title = paste(category, "against", categories[1])
        )
      })
    },
    starts = function(fit, model) {
      odds <- log(fit$solution$outcome[-1] / fit$solution$outcome[1])
      list(unlist(Map(level_start, list(fit), list(model), odds, seq_along(odds))))
    },
    margins = competing_margins,
    targets = function(fit) {
      link <- structure(
        lapply(seq_along(fit$spec$indexes) - 1, new_target, "link"),
        names = coded_categories(fit)[-1], phrase = paste("the log odds against", against(fit))
      )
      category_targets(fit, link)
    },
    measures = likelihood_r_squared, tests = "hosmer_lemeshow_test",
    counterpart = multinom_counterpart,
    ratio = list(
      name = "Odds ratio", note = function(fit) paste0("The odds are against ", against(fit), ".")
    ),
    tidy_columns = function(fit) {
      list(y.level = coded_categories(fit)[coefficient_roles(fit)$index + 1])
    }
  )
}

#' A multinomial's margins, as in `separate_margins()`: the log odds of each pair of categories
#' @param fit A multinomial fit.
#' @noRd
competing_margins <- function(fit) {
  categories <- seq_len(length(fit$spec$indexes) + 1)
  pairs <- utils::combn(categories, 2)
  members <- lapply(1:2, function(k) outer(pairs[k, ], categories, "=="))
  list(
    weights = t(members[[2]] - members[[1]])[-1, , drop = FALSE],
    binds = function(rows) {
      t(members[[1]] | members[[2]])[frame_response(fit$frame)[rows] + 1, , drop = FALSE]
    },
    ways = function(states) {
      is_state <- function(value) !is.na(states) & states == value
      is_beaten <- is_state(1) %*% members[[1]] + is_state(-1) %*% members[[2]] > 0
      is_rival <- !is_beaten[, pairs[1, ], drop = FALSE] & !is_beaten[, pairs[2, ], drop = FALSE]
      way <- is_beaten[, 1] - is_beaten[, -1, drop = FALSE]
      list(way = way, is_open = array(rowSums(is.na(states) & is_rival) > 0, dim(way)))
    }
  )
}

#' `nnet::multinom()`
#' @inheritParams coded_factor
#' @noRd
multinom_counterpart <- function(fit) {
  rlang::check_installed("nnet")
  arguments <- list(trace = FALSE, Hess = TRUE, MaxNWts = 1e5)
  base <- call_on_frame(fit, quote(nnet::multinom), arguments, coded_factor(fit))
  named <- function(x) stats::setNames(as.vector(x), names(fit$coefficients))
  list(
    fitter = "multinom", coefficients = named(t(stats::coef(base))),
    errors = named(sqrt(diag(stats::vcov(base))))
  )
}
