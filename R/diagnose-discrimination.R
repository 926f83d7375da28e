#' The classification table
#'
#' Predicts the event for each case whose fitted probability is at least `cutoff`,
#' and sets that against what happened.
#'
#' @param fit A binary fit, or a linear probability model.
#' @param cutoff Number from 0 to 1. For a rare event, its share of the sample is
#'   often more telling than 0.5.
#' @return A list of the `table`, the `cutoff`, and these rates, which are also
#'   together in `rates`:
#'   * `sensitivity`, `specificity`: the shares of events, and of other cases, that
#'     are classified correctly;
#'   * `positive_predictive`, `negative_predictive`: the shares of predicted events,
#'     and of predicted others, that are right;
#'   * `accuracy`: the share of all cases that are right, or count R-squared;
#'   * `baseline`: the accuracy of always guessing the commoner outcome;
#'   * `error_reduction`: the share of that guess's errors that the model avoids, or
#'     adjusted count R-squared.
#' @references DeMaris (2004), chapter 7.
#' @examples
#' classification_table(fit_logit(working ~ ., wives))
#' @export
classification_table <- function(fit, cutoff = 0.5) {
  fit <- need(fit, "binary", "A classification table")
  check_number(cutoff, 0, 1)
  cases <- binary_cases(fit)
  # A probability that is the cutoff but for rounding reaches it.
  predicted <- cases$p >= cutoff * (1 - 1e-12)
  counts <- crossprod(cbind(predicted, !predicted), cbind(cases$events, cases$others))
  dimnames(counts) <- list(Predicted = c("event", "other"), Observed = c("event", "other"))
  right <- unname(diag(counts))
  accuracy <- sum(right) / sum(counts)
  baseline <- max(colSums(counts)) / sum(counts)
  rates <- c(
    stats::setNames(right / colSums(counts), c("sensitivity", "specificity")),
    stats::setNames(right / rowSums(counts), c("positive_predictive", "negative_predictive")),
    accuracy = accuracy, baseline = baseline,
    error_reduction = (accuracy - baseline) / (1 - baseline)
  )
  structure(
    c(
      list(table = as.table(counts), cutoff = cutoff, rates = rates, event = outcome_phrase(fit)),
      rates
    ),
    class = "socreg_classification"
  )
}

#' @export
print.socreg_classification <- function(x, ...) {
  counts <- stats::addmargins(x$table)
  decimals <- if (any(is_fraction(counts))) 1 else 0
  labels <- c(
    "Sensitivity (events classified correctly)", "Specificity (others classified correctly)",
    "Predicted events that are right", "Predicted others that are right",
    "All classified correctly",
    "Correct by guessing the commoner outcome", "Reduction in error from that guess"
  )
  print_blocks(
    wrap(paste0(
      "Classification of ", x$event, ", predicted where P >= ", format(x$cutoff, digits = 3)
    )),
    format_table(list(
      c("Predicted event", "Predicted other", "Total"),
      "Observed event" = format_fixed(counts[, 1], decimals),
      "Observed other" = format_fixed(counts[, 2], decimals),
      Total = format_fixed(counts[, 3], decimals)
    )),
    format_table(list(labels, ifelse(is.na(x$rates), "none", sprintf("%.1f%%", 100 * x$rates))))[-1]
  )
  invisible(x)
}

#' The ROC curve and the area under it
#'
#' The ROC curve plots sensitivity against 1 less specificity for every cutoff. The
#' area under it is the chance that a case with the event has a higher fitted
#' probability than a case without, counting a tie as half. A model with no
#' discriminatory power has an area of 0.5.
#'
#' @inheritParams classification_table
#' @param level Number: the confidence level.
#' @return A list of the area `auc`, its `std.error` and `conf.int`, and `roc`, a
#'   data frame of `cutoff`, `sensitivity` and `specificity`. [plot()] draws it.
#' @details The standard error is DeLong's, found by sorting once. Under sampling
#'   weights or clusters, the cases' contributions are weighted or summed within
#'   clusters first. It takes the fitted probabilities as given, and the area on
#'   the fitted data is a little higher than it would be on new data.
#' @references DeLong, E. R., DeLong, D. M. and Clarke-Pearson, D. L. (1988).
#'   Comparing the areas under two or more correlated receiver operating
#'   characteristic curves. *Biometrics*, 44, 837-845.
#' @examples
#' roc <- discrimination(fit_logit(working ~ ., wives))
#' roc
#' plot(roc)
#' @export
discrimination <- function(fit, level = 0.95) {
  fit <- need(fit, "binary", "An ROC curve")
  check_level(level)
  cases <- binary_cases(fit)
  levels <- probability_levels(cases)
  totals <- c(sum(cases$events), sum(cases$others))
  events <- c(0, levels$events) / totals[1]
  others <- c(0, levels$others) / totals[2]
  midpoints <- function(x) (x[-1] + x[-length(x)]) / 2
  auc <- sum(diff(events) * midpoints(others))
  # A case's placement is the share of the other outcome's cases that it outranks.
  influence <- cbind(
    cases$events * (midpoints(others) - auc)[levels$level] / totals[1],
    cases$others * (1 - midpoints(events) - auc)[levels$level] / totals[2]
  )
  roc <- list(cutoff = c(levels$p, Inf), sensitivity = 1 - events, specificity = others)
  has_cases <- c(diff(events + others) > 0, TRUE)
  error <- sqrt(placement_variance(fit, influence))
  df <- min(vapply(fit$frame$cluster, count_clusters, 0L, fit$frame) - 1, Inf)
  structure(list(
    auc = auc, std.error = error,
    conf.int = structure(
      pmin(1, pmax(0, wald_interval(auc, error, level, df))), conf.level = level
    ),
    roc = list2DF(lapply(roc, take_rows, if (!all(has_cases)) which(has_cases))),
    event = outcome_phrase(fit)
  ), class = "socreg_discrimination")
}

#' The variance of an area under the curve
#' @param fit A binary fit.
#' @param influence Matrix: the contributions of each row's events, and others.
#' @noRd
placement_variance <- function(fit, influence) {
  frame <- fit$frame
  if (!is.null(frame$cluster)) {
    return(drop(summed_covariance(frame, cbind(rowSums(influence)))))
  }
  y <- row_response(frame)
  counts <- (take_rows(frame_counts(frame), frame$rows) %||% 1) * ((row_weights(frame) %||% 1) > 0)
  cases <- c(sum(counts * y), sum(counts * (1 - y)))
  sum(case_squares(fit, influence * rep(sqrt(cases / (cases - 1)), each = length(y))))
}

#' @export
print.socreg_discrimination <- function(x, ...) {
  print_blocks(wrap(exdent = 2, c(
    paste("Discrimination of", x$event),
    paste0(
      "Area under the ROC curve = ", format_fixed(x$auc), " (SE ", format_fixed(x$std.error), "), ",
      100 * attr(x$conf.int, "conf.level"), "% interval ",
      paste(format_fixed(x$conf.int), collapse = " to ")
    )
  )))
  invisible(x)
}
