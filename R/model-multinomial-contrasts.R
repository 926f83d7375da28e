#' Compare the categories of a multinomial outcome
#'
#' `category_contrasts()` gives the equation for every pair of categories, and not only
#' those against the reference. `merge_test()` tests whether the predictors tell two
#' categories apart at all. If they do not, the two can be merged.
#'
#' @param fit A multinomial fit.
#' @param level Number: the confidence level.
#' @param categories Character vector of two or more categories. The default is to test
#'   every pair.
#' @return `category_contrasts()` gives a data frame of `term`, `contrast`, `estimate`
#'   (the log odds of the first category against the second), `std.error`, `statistic`,
#'   `p.value`, `conf.low`, `conf.high` and `odds_ratio`. Its p-values are not adjusted.
#'
#'   `merge_test()` gives an `htest`, or without `categories` a data frame of the tests.
#'   Each is the Wald test that the categories' slopes are all equal.
#' @references DeMaris (2004), chapter 8.
#'
#' Anderson, J. A. (1984). Regression and ordered categorical variables. *Journal of
#' the Royal Statistical Society B*, 46, 1-30.
#' @examples
#' fit <- fit_multinomial(vote ~ status_quo + sex, plebiscite)
#' category_contrasts(fit)
#' merge_test(fit)
#' merge_test(fit, c("undecided", "abstain"))
#' @export
category_contrasts <- function(fit, level = 0.95) {
  fit <- need(fit, "contrasts", "A contrast of categories")
  check_level(level)
  pairs <- utils::combn(fit$frame$categories, 2)
  design <- fit_design(fit)
  columns <- which(design$term_of > design$intercept | length(design$names) == 1)
  weights <- lapply(asplit(pairs[2:1, , drop = FALSE], 2), contrast_weights, fit = fit, columns)
  weights <- do.call(rbind, weights)[order(rep(columns, ncol(pairs))), , drop = FALSE]
  estimates <- new_estimates(fit, list(
    weights %*% cbind(engine_coefficients(fit), basis_map(fit), open_directions(fit)$directions)
  ))
  table <- estimates_table(estimates, level)
  new_table(
    cbind(
      term = rep(design$names[columns], each = ncol(pairs)),
      contrast = paste(pairs[2, ], "vs", pairs[1, ]), table, odds_ratio = exp(table$estimate)
    ),
    "socreg_contrasts",
    paste("Log odds between the categories of", outcome_phrase(fit)), variance_note(fit, table),
    titles = c(contrast = "", estimate = "b", odds_ratio = "exp(b)", inference_titles(fit, level)),
    estimates = estimates
  )
}

#' The weights that take one category's coefficients from another's
#' @inheritParams category_contrasts
#' @param pair Character vector of two categories.
#' @param columns Integer positions among the design's columns.
#' @noRd
contrast_weights <- function(fit, pair, columns) {
  others <- coded_categories(fit)[-1]
  units <- diag(length(fit_design(fit)$names))[columns, , drop = FALSE]
  kronecker(t((others == pair[1]) - (others == pair[2])), units)
}

#' @rdname category_contrasts
#' @export
merge_test <- function(fit, categories = NULL) {
  fit <- need(fit, "contrasts", "A test of merging")
  check_estimator(fit, "A test of merging")
  design <- fit_design(fit)
  slopes <- setdiff(which(design$term_of > design$intercept), aliased_columns(fit))
  if (length(slopes) == 0) {
    abort("bad_formula", "The model has no predictors to tell categories apart.")
  }
  test <- function(merged) {
    pairs <- lapply(merged[-1], c, merged[1])
    wald(fit, do.call(rbind, lapply(pairs, contrast_weights, fit = fit, columns = slopes)))
  }
  known <- fit$frame$categories
  if (is.null(categories)) {
    pairs <- utils::combn(known, 2, simplify = FALSE)
    return(new_table(
      test_table(vapply(pairs, paste, "", collapse = " and "), lapply(pairs, test)),
      "socreg_merges",
      "Wald tests that two categories have the same slopes",
      c("A small p-value says that the two should stay apart.", variance_note(fit)),
      titles = test_titles(fit)
    ))
  }
  categories <- unique(as.character(categories))
  if (length(categories) < 2 || !all(categories %in% known)) {
    abort("bad_argument", "{.arg categories} must be two or more of {listing(known, 10)}.")
  }
  new_test(
    check_tested(test(categories), fit), "Wald test of merging categories", fit,
    paste(listing(categories), "have the same slopes"),
    notes = variance_note(fit)
  )
}
