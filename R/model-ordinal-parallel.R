#' Test that an ordinal model's slopes are the same at every threshold
#'
#' An ordinal model gives each predictor one slope, wherever the outcome is split. For
#' a logit, this is the assumption of proportional odds.
#' * Brant's test fits a binary model to each split, and compares their slopes, for
#'   all the predictors and for each one.
#' * The score test asks whether freeing the slopes would raise the likelihood. It is
#'   the one that SAS prints, and uses the expected information.
#'
#' @param fit An ordinal fit with three or more categories.
#' @param method String: `"brant"` or `"score"`. Under robust or clustered errors or
#'   sampling weights only Brant's is valid, and it uses that variance.
#' @return An `htest`. For Brant's test, `table` has the test of each term, and
#'   `slopes` each split's coefficients, signed as the fit's are.
#' @references DeMaris (2004), chapter 8.
#'
#' Brant, R. (1990). Assessing proportionality in the proportional odds model for
#' ordinal logistic regression. *Biometrics*, 46, 1171-1178.
#' @examples
#' fit <- fit_ordinal(education ~ age + sex, plebiscite)
#' proportional_odds_test(fit)
#' proportional_odds_test(fit, "score")
#' @export
proportional_odds_test <- function(fit, method = c("brant", "score")) {
  what <- "A test of proportional odds"
  fit <- need(fit, "thresholds", what)
  check_estimator(fit, what)
  check_finite_fit(fit, what)
  method <- check_choice(method, c("brant", "score"))
  slopes <- length(fit$spec$indexes[[1]]$basis$kept)
  if (slopes == 0 || length(fit$spec$indexes) < 3) {
    abort("invalid_statistic", "{what} needs a predictor, and three or more categories.")
  }
  if ((slopes + 1) * length(fit$spec$indexes) > most_columns) {
    abort("too_many_columns", "{what} would need over {format_count(most_columns)} coefficients.")
  }
  splits <- split_fit(unclass(fit))
  null <- "each slope is the same at every threshold"
  if (method == "brant") {
    return(with_progress("Testing", brant_test(fit, splits, null)))
  }
  check_likelihood_valid(fit, "The score test")
  # The same family reads a threshold for each row, with x'b moved inside it.
  model <- engine_model(splits)
  model <- with_indexes(model, c(list(list(terms = list())), model$indexes), fit$spec$family)
  totals <- engine_totals(model, splits$solution$finite, "expected", TRUE)
  statistic <- sum(totals$gradient * invert(totals$information) %*% totals$gradient)
  test <- test_result("Score", statistic, slopes * (length(splits$spec$indexes) - 1))
  new_test(check_tested(test, fit), "Score test of parallel slopes", fit, null)
}

#' The binary models of being at or below each threshold, at the ordinal estimates
#' @param fit An unclassed ordinal fit.
#' @noRd
split_fit <- function(fit) {
  design <- with_intercept(fit_design(fit))
  slopes <- seq_along(fit_design(fit)$names)
  thresholds <- fit$solution$finite[-slopes]
  fit$spec$indexes <- lapply(
    seq_along(thresholds), function(k) list(design = design, follows = k > 1)
  )
  fit$spec$family <- paste0("splits_", model_of(fit)$link_name)
  if (!is.null(fit$frame$offset)) fit$frame$offset <- -fit$frame$offset
  fit$solution$finite <- unlist(lapply(thresholds, c, -fit$solution$finite[slopes]))
  prepare_indexes(fit)
}

#' Brant's test
#' @inheritParams proportional_odds_test
#' @param splits A fit from `split_fit()`.
#' @param null String.
#' @noRd
brant_test <- function(fit, splits, null) {
  model <- engine_model(splits)
  solution <- maximise(
    model, splits$solution$finite, splits$solution$reach, fit$spec$control, stop_when_flat = TRUE
  )
  if (solution$status != "converged") {
    abort(
      "invalid_statistic", "Brant's test needs finite estimates at every split of the outcome.",
      i = "Merge sparse categories, or use {.code method = \"score\"}."
    )
  }
  splits <- record_maximum(splits, solution)
  splits$variance <- compute_variance(
    splits, sub("expected", "model", fit$variance$type), fit$frame$cluster
  )
  if (!splits$variance$is_sandwich) {
    meat <- engine_totals(model, splits$solution$finite, "expected", TRUE)$information
    index <- coefficient_roles(splits)$index[estimated_columns(splits)]
    bread <- invert(meat * outer(index, index, "=="))
    splits$variance$working <- bread %*% meat %*% bread
  }
  design <- fit_design(splits)
  differences <- cbind(-1, diag(length(splits$spec$indexes) - 1))
  test <- function(terms) {
    columns <- intersect(which(design$term_of %in% terms), splits$spec$indexes[[1]]$basis$kept)
    wald(splits, kronecker(differences, diag(length(design$names))[columns, , drop = FALSE]))
  }
  terms <- predictor_terms(design)
  slopes <- -matrix(splits$coefficients, length(design$names))[-1, , drop = FALSE]
  dimnames(slopes) <- list(design$names[-1], names(fit$coefficients)[-seq_len(nrow(slopes))])
  new_test(
    check_tested(test(terms), fit), "Brant's test of parallel slopes", fit, null,
    table = test_table(design$labels[terms], lapply(terms, test)), titles = test_titles(fit),
    slopes = slopes, notes = variance_note(fit)
  )
}
