#' The Hosmer-Lemeshow test
#'
#' Sorts the cases into groups by their fitted probability, and compares the
#' events observed in each with those expected. The statistic is Pearson's
#' chi-squared for that table, on two df fewer than there are groups.
#'
#' @param fit A binary or multinomial fit.
#' @param groups Integer: the number of groups, 3 or more.
#' @return An `htest`. Its `table` has each group's highest probability, its cases,
#'   and its observed and expected counts of both outcomes.
#' @details The groups end at the quantiles of `quantile(type = 2)` and are closed
#'   on the right, as in Stata. Cases with the same probability stay in one group,
#'   so there may be fewer groups, and the order of the rows never matters.
#'
#'   With clusters or sampling weights the chi-squared is not valid, and Archer and
#'   Lemeshow's F test of the groups' mean residuals takes its place.
#'
#'   A multinomial fit is grouped by the probability of not being in the reference
#'   category, and has those df for each other category (Fagerland and others 2008).
#' @references Fagerland, M. W., Hosmer, D. W. and Bofin, A. M. (2008). Multinomial
#'   goodness-of-fit tests for logistic regression models. *Statistics in Medicine*, 27,
#'   4238-4253.
#'
#' Hosmer, D. W. and Lemeshow, S. (1980). Goodness of fit tests for the
#'   multiple logistic regression model. *Communications in Statistics*, A9,
#'   1043-1069.
#'
#' Archer, K. J. and Lemeshow, S. (2006). Goodness-of-fit test for a logistic
#' regression model fitted using survey sample data. *Stata Journal*, 6, 97-105.
#' @examples
#' hosmer_lemeshow_test(fit_logit(working ~ ., wives))
#' @export
hosmer_lemeshow_test <- function(fit, groups = 10) {
  if (inherits(fit, "socreg_multinomial")) {
    return(multinomial_calibration(check_intact(fit), check_number(groups, 3, whole = TRUE)))
  }
  check_kind(fit, "socreg_binary", "The Hosmer-Lemeshow test", "logit, probit, cloglog and scobit")
  check_estimator(fit, "The Hosmer-Lemeshow test")
  check_number(groups, 3, whole = TRUE)
  cases <- binary_cases(fit)
  binned <- probability_groups(cases, groups)
  table <- binned$table
  if (nrow(table) < 3) {
    abort(
      "invalid_statistic",
      "The fitted probabilities fall into only {nrow(table)} group{?s}, and the test needs 3.",
      i = "With so few patterns of the predictors, use {.fn pearson_test}."
    )
  }
  test <- if (is_complex_sample(fit)) {
    check_tested(mean_residual_test(fit, cases, binned$group), fit)
  } else {
    counts <- table[c("observed", "observed_other", "expected", "expected_other")]
    test_result("Hosmer-Lemeshow", count_chi_squared(as.matrix(counts)), nrow(table) - 2)
  }
  new_test(
    test, paste0("Hosmer-Lemeshow test", if (is_complex_sample(fit)) " (Archer and Lemeshow's F)"),
    fit,
    "the fitted probabilities match the observed shares in every group",
    table = table,
    titles = c(
      group = "Group", upper = "P up to", n = "Cases", observed = "Events", expected = "Expected",
      observed_other = "Others", expected_other = "Expected"
    ),
    notes = if (nrow(table) < groups) {
      paste("Ties leave", nrow(table), "groups of the", groups, "asked for.")
    }
  )
}

#' The test for a multinomial fit
#' @inheritParams hosmer_lemeshow_test
#' @noRd
multinomial_calibration <- function(fit, groups) {
  check_estimator(fit, "The Hosmer-Lemeshow test")
  frame <- fit$frame
  expected <- predict_targets(unclass(fit), frame, read_targets(fit))
  weights <- row_weights(frame) %||% rep(1, frame$n)
  y <- row_response(frame)
  p <- 1 - expected[, frame$category_codes == 0]
  cases <- list(index = NA, p = p, events = weights * (y > 0), others = weights * (y == 0))
  group <- probability_groups(cases, groups)$group
  if (is_complex_sample(fit) || max(group) < 3) {
    abort("invalid_statistic", "This test needs independent cases, in three or more groups.")
  }
  observed <- rowsum(weights * outer(y, frame$category_codes, "=="), group)
  expected <- rowsum(weights * expected, group)
  dimnames(observed) <- dimnames(expected)
  df <- (nrow(expected) - 2) * (ncol(expected) - 1)
  new_test(
    test_result("Hosmer-Lemeshow", sum((observed - expected)^2 / expected), df),
    "Hosmer-Lemeshow test for several categories", fit,
    "the fitted probabilities match the observed shares in every group",
    observed = observed, expected = expected
  )
}

#' A binary fit's distinct probabilities, in increasing order
#' @param cases List from `binary_cases()`.
#' @return List: each row's `level` among them, and for each level its `p` and the
#'   running totals of `events` and `others`.
#' @noRd
probability_levels <- function(cases) {
  # The index keeps apart probabilities that round to 0 or 1.
  key <- if (anyNA(cases$index)) cases$p else cases$index
  sorted <- order(key, method = "radix")
  key <- key[sorted]
  n <- length(key)
  # Equal predictors can give indexes that differ in their last digits.
  tolerance <- 1e-11 * max(1e-300, abs(key[is.finite(key)]))
  is_last <- c(key[-1] > key[-n] + tolerance, TRUE)
  level <- integer(n)
  level[sorted] <- cumsum(c(TRUE, is_last[-n]))
  list(
    level = level, p = cases$p[sorted[is_last]],
    events = cumsum(cases$events[sorted])[is_last], others = cumsum(cases$others[sorted])[is_last]
  )
}

#' Cases grouped by the quantiles of their probability
#' @param cases List from `binary_cases()`.
#' @param groups Integer.
#' @return List: each row's `group`, and the `table` of groups that have cases.
#' @noRd
probability_groups <- function(cases, groups) {
  levels <- probability_levels(cases)
  running <- levels$events + levels$others
  total <- running[length(running)]
  groups <- min(groups, ceiling(total))
  # A level is above a quantile when the cases below it already reach that share.
  below <- c(0, running[-length(running)])
  group <- (
    findInterval(below, total * seq_len(groups - 1) / groups * (1 - 1e-12)) + 1L
  )[levels$level]
  sums <- rowsum(outcome_counts(cases), group)
  has_cases <- sums[, 1] + sums[, 2] > 0
  numbers <- as.integer(rownames(sums))[has_cases]
  sums <- unname(sums[has_cases, , drop = FALSE])
  n <- sums[, 1] + sums[, 2]
  list(group = match(group, numbers, nomatch = 1L), table = list2DF(list(
    group = seq_along(n), upper = levels$p[findInterval(cumsum(n) * (1 - 1e-12), running) + 1],
    n = n, observed = sums[, 1], expected = sums[, 3], observed_other = sums[, 2],
    expected_other = sums[, 4]
  )))
}

#' The design-based test that each group's residuals sum to 0
#' @param fit A binary fit.
#' @param cases List from `binary_cases()`.
#' @param group Integer vector: each row's group.
#' @noRd
mean_residual_test <- function(fit, cases, group) {
  groups <- max(group)
  residuals <- cbind(cases$events * (1 - cases$p), -cases$others * cases$p)
  totals <- drop(rowsum(rowSums(residuals), group))
  clusters <- fit$frame$cluster
  if (is.null(clusters)) {
    units <- fit$frame$n
    meat <- diag(drop(rowsum(case_squares(fit, residuals), group)), groups)
  } else {
    cluster <- group_codes(list(take_rows(clusters[[1]], fit$frame$rows)))
    units <- max(cluster)
    cell <- cluster + as.numeric(units) * (group - 1)
    sums <- matrix(0, units, groups)
    sums[unique(cell)] <- rowsum(rowSums(residuals), cell, reorder = FALSE)
    meat <- crossprod(sums)
  }
  precision <- invert((meat - tcrossprod(totals) / units) * units / (units - 1))
  df <- c(groups - 1, units - groups + 1)
  test_result("F", sum(totals * precision %*% totals) * df[2] / ((units - 1) * groups), df)
}

#' For each row, the sum over its single cases of their squared contributions
#' @param fit A fit.
#' @param totals Matrix with a row for each row used: the summed contributions of
#'   its events, and of its other cases. For other outcomes, one column.
#' @noRd
case_squares <- function(fit, totals) {
  frame <- fit$frame
  counts <- take_rows(frame_counts(frame), frame$rows) %||% 1
  if (ncol(totals) == 2) counts <- counts * cbind(row_response(frame), 1 - row_response(frame))
  squares <- totals^2 / counts
  rowSums(replace(squares, totals == 0, 0))
}
