# What the multinomial and ordinal models share.

#' The description of any model of categories
#' @noRd
categories_description <- function() {
  extend(
    plain_description(),
    classes = c("socreg_categorical", "socreg_limited"),
    can = c(
      "inference", "likelihood", "expected", "scores", "deviance",
      "infinite", "restart", "categories"
    ),
    summarise = function(fit) {
      counts <- response_table(fit)
      empty <- coded_categories(fit)[-(counts$y + 1)]
      if (length(empty) > 0) abort("bad_outcome", "No case is in the category {listing(empty)}.")
      proportions(counts$weights)
    },
    condense = function(fit) {
      shares <- fit$solution$outcome
      list(y = seq_along(shares) - 1, weights = shares * fit$frame$total_weight)
    },
    latent = equations, heading = category_line, sampler = index_sampler(draw_categories),
    residuals = function(fit, type) {
      outer(
        row_response(fit$frame), fit$frame$category_codes, "=="
      ) - predict_targets(fit, fit$frame, read_targets(fit))
    },
    augments = "class"
  )
}

#' A fit's categories in the order of their codes, the reference first
#' @param fit A multinomial or ordinal fit.
#' @noRd
coded_categories <- function(fit) {
  fit$frame$categories[order(fit$frame$category_codes)]
}

#' The probability of each category, as targets
#' @inheritParams coded_categories
#' @param link The targets of x'b.
#' @noRd
category_targets <- function(fit, link = one_target("x'b", "link")) {
  frame <- fit$frame
  targets <- lapply(frame$category_codes, new_target, request = "probability", scale = "logit")
  phrase <- paste("the probability of each category of", outcome_phrase(fit))
  targets <- structure(targets, names = frame$categories, phrase = phrase)
  list(response = targets, link = link, probability = targets)
}

#' The categories with their shares, for a heading
#' @inheritParams coded_categories
#' @noRd
category_line <- function(fit) {
  frame <- fit$frame
  shares <- fit$solution$outcome[frame$category_codes + 1]
  c(Categories = paste0(
    frame$categories, " (", format_fixed(100 * shares, 1), "%)",
    collapse = if (has_thresholds(fit)) " < " else ", "
  ))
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

#' A categorical outcome as a factor, in the order of its codes
#' @param fit A fit.
#' @noRd
coded_factor <- function(fit) {
  categories <- coded_categories(fit)
  factor(categories[row_response(fit$frame) + 1], categories)
}
