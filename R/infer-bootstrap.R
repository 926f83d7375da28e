#' Bootstrap a fit
#'
#' Draws cases, or whole clusters, with replacement, and fits the model to each
#' draw. A draw is a set of weights, so no data are copied. Weights that
#' [fit_wls()] or [fit_lpm()] estimated are estimated again each time.
#'
#' @param fit A socreg fit.
#' @param replicates Integer: the number of draws. They follow [set.seed()].
#' @param cluster One-sided formula: the clusters to draw. The default is the fit's
#'   own, or else its `id`.
#' @param level Number: the confidence level.
#' @param data Data frame that holds the clusters. The default is the fitted data.
#' @return A data frame of `term`, the fit's `estimate`, its `bias`, the bootstrap
#'   `std.error`, and the percentile interval `conf.low` to `conf.high`. Its
#'   attribute `replicates` is the matrix of estimates, and `failures` counts the
#'   draws that gave none. `vcov()` and `confint()` work on it.
#' @details A draw gives no estimates if it is `separated`, is `aliased` because it
#'   lacks a category, puts a parameter on its `boundary`, or has otherwise `failed`.
#'   Such draws are counted, reported with a warning, and left out. If they are many,
#'   the rest understate the uncertainty.
#'
#'   With under 50 clusters the intervals are too short, and it warns.
#'
#'   Frequency weights and grouped outcomes are drawn as their single cases.
#'   Expressions such as `scale(x)` keep the constants of the whole data.
#' @references Efron, B. and Tibshirani, R. J. (1993). *An Introduction to the
#'   Bootstrap*. Chapman and Hall.
#' @examples
#' set.seed(1)
#' bootstrap_fit(fit_logit(working ~ young_children + age, wives), 500)
#' @export
bootstrap_fit <- function(fit, replicates = 1000, cluster = NULL, level = 0.95, data = NULL) {
  fit <- check_intact(fit)
  if (isFALSE(fit$solution$converged)) check_estimator(fit, "The bootstrap")
  check_finite_fit(fit, "The bootstrap")
  check_number(replicates, 2, 1e7, whole = TRUE)
  check_level(level)
  if (length(fit$coefficients) == 0) abort("bad_formula", "The model has no coefficients.")
  clusters <- if (is.null(cluster)) {
    cluster_by_id(fit$frame, TRUE)$cluster
  } else {
    outside_clusters(fit, cluster, data, parent.frame())
  }
  if (length(clusters) > 1) {
    abort(
      "bad_argument", "The bootstrap draws one kind of cluster.",
      i = "Name one with {.arg cluster}."
    )
  }
  count <- min(vapply(clusters, count_clusters, 0L, fit$frame), Inf)
  if (count > 1 && count < few_clusters) {
    warn(
      "few_clusters",
      "There are only {count} clusters, so the bootstrap's errors and intervals can be too small.",
      i = "Give the fit its {.arg cluster}, and use its own intervals."
    )
  }
  plain <- resampling_fit(fit, clusters)
  draw <- sampler(plain$frame)
  once <- function(k) {
    progress_tick(1)
    replicate_fit(plain, draw())
  }
  results <- with_progress("Bootstrapping", lapply(seq_len(replicates), once), replicates)
  bootstrap_table(
    fit, results, level, if (is.null(clusters)) "cases" else paste("clusters of", names(clusters))
  )
}

#' A fit with one row for each kind of case, before any estimated weights
#' @param fit A fit.
#' @param clusters List of cluster codes, or `NULL`.
#' @noRd
resampling_fit <- function(fit, clusters) {
  frame <- fit$frame
  if (!is.null(frame$unweighted)) {
    fields <- c("weights", "weight_type", "counts")
    frame[fields] <- frame$unweighted[fields]
  }
  frame$cluster <- clusters
  fit$frame <- if (is_grouped(frame)) split_trials(frame) else frame
  unclass(fit)
}

#' A function that draws one resample
#' @param frame A frame that is not grouped.
#' @return Function that gives the `rows` drawn, and `counts` and `weights` over
#'   the data rows.
#' @noRd
sampler <- function(frame) {
  rows <- weighted_rows(frame)
  counts <- frame_counts(frame)[rows]
  each <- if (!is.null(frame$weights)) frame$weights[rows] / (counts %||% 1)
  unit <- if (!is.null(frame$cluster)) group_codes(list(frame$cluster[[1]][rows]))
  units <- if (is.null(unit)) length(rows) else max(unit)
  if (units < 2) abort("bad_argument", "All the rows used are in one cluster.")
  spread <- function(x) over_data_rows(x, frame, if (length(rows) < frame$size) rows)
  function() {
    if (is.null(unit) && !is.null(counts)) {
      times <- draw_multinomial(round(sum(counts)), counts)
    } else {
      times <- tabulate(sample.int(units, units, replace = TRUE), units)
      if (!is.null(unit)) times <- times[unit] * (counts %||% 1L)
    }
    drawn <- spread(times)
    list(
      rows = which(drawn > 0), counts = drawn,
      weights = if (is.null(each)) drawn else spread(times * each)
    )
  }
}

#' One multinomial draw, of any size
#' @param size Number.
#' @param shares Numeric vector, all positive.
#' @noRd
draw_multinomial <- function(size, shares) {
  if (size <= .Machine$integer.max) {
    return(as.vector(stats::rmultinom(1, size, shares)))
  }
  before <- rev(cumsum(rev(shares)))
  for (k in seq_along(shares)) {
    shares[k] <- stats::rbinom(1, size, min(1, shares[k] / before[k]))
    size <- size - shares[k]
  }
  shares
}

#' One resample's coefficients, or why it has none
#' @param fit A fit from `resampling_fit()`.
#' @param draw Result of a `sampler()`.
#' @noRd
replicate_fit <- function(fit, draw) {
  refitted <- tryCatch(refit(fit, draw = draw, is_brief = TRUE), socreg_error = function(e) NULL)
  if (is.null(refitted) || isFALSE(refitted$solution$converged)) {
    "failed"
  } else if (!is.null(refitted$solution$separation)) {
    "separated"
  } else if (!is.null(refitted$solution$boundary)) {
    "boundary"
  } else if (!identical(is.na(refitted$coefficients), is.na(fit$coefficients))) {
    "aliased"
  } else {
    refitted$coefficients
  }
}

#' The table of a bootstrap's results
#' @param fit A fit.
#' @param results List of coefficient vectors and reasons for failure.
#' @param level Number.
#' @param units String: what was drawn.
#' @noRd
bootstrap_table <- function(fit, results, level, units) {
  failed <- vapply(results, is.character, NA)
  failures <- c(table(
    factor(unlist(results[failed]), c("separated", "aliased", "boundary", "failed"))
  ))
  report <- paste0(
    format_count(sum(failed)), " of the ", format_count(length(results)),
    " draws gave no estimates (",
    toString(paste(format_count(failures), names(failures))[failures > 0]), ")."
  )
  if (sum(!failed) < 2) abort("failed_replicates", "{report}", i = "Use a simpler model.")
  if (any(failed)) {
    warn("failed_replicates", "{report}", i = "They are left out, so the errors may be too small.")
  }
  draws <- matrix(unlist(results[!failed]), sum(!failed), byrow = TRUE)
  colnames(draws) <- names(fit$coefficients)
  limits <- percentile_interval(draws, level)
  new_table(
    data.frame(
      term = names(fit$coefficients), estimate = fit$coefficients,
      bias = colMeans(draws) - fit$coefficients,
      std.error = apply(draws, 2, stats::sd), conf.low = limits[, 1], conf.high = limits[, 2]
    ),
    "socreg_bootstrap", paste0("Bootstrap: ", format_count(length(results)), " draws of ", units),
    c("The intervals are percentiles of the draws.", if (any(failed)) report),
    titles = c(bias = "Bias", inference_titles(fit, level)), replicates = draws, failures = failures
  )
}

#' Each column's percentile interval, as a row
#' @param draws Matrix.
#' @param level Number.
#' @noRd
percentile_interval <- function(draws, level) {
  t(apply(draws, 2, stats::quantile, c(1 - level, 1 + level) / 2, type = 6, na.rm = TRUE))
}

#' @export
vcov.socreg_bootstrap <- function(object, ...) {
  stats::cov(attr(object, "replicates"))
}

#' @export
confint.socreg_bootstrap <- function(object, parm, level = 0.95, ...) {
  draws <- attr(object, "replicates")
  if (!missing(parm)) draws <- draws[, check_coefficients(parm, colnames(draws)), drop = FALSE]
  percentile_interval(draws, check_level(level))
}
