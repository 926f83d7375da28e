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
#'   With clusters or sampling weights the chi-squared is not valid. The groups' squared
#'   residuals are then referred to F, with Rao and Scott's second-order correction for the
#'   design and for the estimated coefficients.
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
#' Rao, J. N. K. and Scott, A. J. (1984). On chi-squared tests for multiway contingency
#' tables with cell proportions estimated from survey data. *Annals of Statistics*, 12, 46-60.
#' @examples
#' hosmer_lemeshow_test(fit_logit(working ~ ., wives))
#' @export
hosmer_lemeshow_test <- function(fit, groups = 10) {
  fit <- need(fit, "calibration", "The Hosmer-Lemeshow test")
  check_estimator(fit, "The Hosmer-Lemeshow test")
  check_number(groups, 3, whole = TRUE)
  if (can(fit, "categories")) {
    return(multinomial_calibration(fit, groups))
  }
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
    check_tested(corrected_calibration(unclass(fit), binned$group), fit)
  } else {
    counts <- table[c("observed", "observed_other", "expected", "expected_other")]
    test_result("Hosmer-Lemeshow", count_chi_squared(as.matrix(counts)), nrow(table) - 2)
  }
  new_test(
    test, paste0("Hosmer-Lemeshow test", if (is_complex_sample(fit)) " (Rao and Scott's F)"),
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

#' The test that each group's residuals sum to 0, corrected for the design
#' @param fit An unclassed binary fit.
#' @param group Integer vector: each row's group.
#' @noRd
corrected_calibration <- function(fit, group) {
  if (is_grouped(fit$frame)) group <- rep(group, each = 2)
  fit <- by_single_outcomes(fit)
  frame <- fit$frame
  model <- engine_model(fit, rows = frame$rows)
  p <- predict_rows(fit, frame)$estimate
  weights <- row_weights(frame) %||% 1
  members <- outer(group, seq_len(max(group)), "==")
  residuals <- members * weights * (row_response(frame) - p)
  counts <- take_rows(frame_counts(frame), frame$rows) %||% 1
  scale <- sqrt(colSums(members * weights^2 / pmax(counts, 1) * p * (1 - p)))
  # Estimating the coefficients takes up part of each group's residual.
  is_open <- p > 0 & p < 1
  gradients <- vapply(seq_along(scale), function(k) {
    model <- on_rows(model, used_rows(frame)[members[, k] & is_open])
    engine_totals(model, fit$solution$finite, "mean", FALSE)$gradient
  }, numeric(nrow(fit$solution$bread)))
  influences <- residuals - row_influences(
    fit, t(matrix(gradients, nrow(fit$solution$bread)))
  ) * is_open
  influences <- influences - outer(weights / frame$total_weight + 0 * p, colSums(influences))
  kept <- scale > 0
  covariance <- summed_covariance(frame, influences)[kept, kept] / tcrossprod(scale[kept])
  units <- min(
    if (is.null(frame$cluster)) frame$n else vapply(frame$cluster, count_clusters, 0L, frame)
  )
  # Huynh and Feldt's (1976) correction, as few units make the eigenvalues seem too uneven.
  df <- sum(diag(covariance))^2 / sum(covariance^2)
  df <- min(sum(kept) - 1, if (units - 1 > df) (units * df - 2) / (units - 1 - df))
  statistic <- sum((colSums(residuals) / scale)[kept]^2) / sum(diag(covariance))
  test_result("F", statistic, c(df, df * (units - 1)))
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
