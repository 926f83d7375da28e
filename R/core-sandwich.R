# Robust, clustered and design-based variances. The small-sample factors are
# those of sandwich (Zeileis, Koell and Graham 2020), Stata and survey (Lumley
# 2004), as ?"weights-and-errors" lists them.

# Clusters are summed in batches of about this many numbers.
cluster_batch_size <- 2^19

#' A sandwich variance, without its `type` and `covariance`
#' @param fit An unclassed fit with its estimates.
#' @param model Its engine model.
#' @param type String: one of `variance_types`.
#' @param cluster List of cluster codes, or `NULL`.
#' @param bread Matrix over the working parameters.
#' @noRd
sandwich_variance <- function(fit, model, type, cluster, bread) {
  if (nrow(bread) == 0 || anyNA(bread)) {
    return(list(working = bread, df = Inf))
  }
  clusters <- if (!is.null(cluster)) vapply(cluster, count_clusters, 0L, model)
  check_cluster_counts(clusters)
  rule <- sandwich_rule(fit, model, type, cluster, clusters, bread)
  variance <- if (rule == "CR2") {
    cr2_variance(fit, model, variance_information(fit, type), cluster[[1]], bread)
  } else {
    plain_sandwich(fit, model, rule, cluster, clusters, bread)
  }
  scale <- (if (can(fit, "squares")) mean_square_error(fit) else 1) / sample_scale(fit)
  if (isTRUE(scale > 0)) variance$reference <- scale * symmetric_bread(fit, model, bread)
  if (!is.null(variance$blind)) variance$blind <- sqrt(scale) * variance$blind
  c(variance, list(rule = rule, clusters = clusters, label = sandwich_label(rule, clusters)))
}

#' The small-sample rule that a type of variance comes to
#' @inheritParams sandwich_variance
#' @param clusters Named integer vector of the numbers of clusters, or `NULL`.
#' @return The type itself, "design", "CR2", or "Stata" where his rule stands in for CR2.
#' @noRd
sandwich_rule <- function(fit, model, type, cluster, clusters, bread) {
  if (!type %in% classical_types) {
    return(type)
  }
  if (has_sampling_weights(fit)) {
    return("design")
  }
  stands_in <- length(cluster) != 1 || (clusters >= many_clusters && max(
    cluster_leverages(fit, model, variance_information(fit, type), cluster[[1]], bread)
  ) <= slight_leverage)
  if (stands_in) "Stata" else "CR2"
}

# The sandwiches whose only correction is a factor, or each case's leverage. Each is a
# function of the sample: its `n` cases and their `units`, which are any clusters; the model's
# `rank`, and whether it `is_squares`; and for a survey, how many units were `sampled`. It gives
# the `factor` that follows G / (G - 1), of which n / (n - 1) is a case, and any other changes.
sandwich_rules <- list(
  HC0 = function(s) list(factor = if (s$is_clustered) 1 else 1 - 1 / s$n),
  HC1 = function(s) list(factor = (s$n - 1) / (s$n - s$rank)),
  HC2 = function(s) list(factor = 1 - 1 / s$n, leverage_power = 1),
  HC3 = function(s) list(factor = 1 - 1 / s$n, leverage_power = 2),
  # Stata takes one G for several ways of clustering, which is the fewest.
  Stata = function(s) {
    list(factor = if (s$is_squares) (s$n - 1) / (s$n - s$rank) else 1, common = s$units)
  },
  robust = function(s) c(sandwich_rules$Stata(s), if (!s$is_squares) list(df = Inf)),
  design = function(s) {
    # survey gives no test with fewer clusters than coefficients; Stata's stands in.
    list(
      factor = s$sampled / (s$sampled - 1) * (s$units - 1) / s$units,
      df = s$units - if (s$units > s$rank) s$rank else 1
    )
  }
)

#' A sandwich under one of those rules
#' @inheritParams sandwich_rule
#' @param rule String from `sandwich_rule()`.
#' @noRd
plain_sandwich <- function(fit, model, rule, cluster, clusters, bread) {
  n <- estimating_cases(fit)
  units <- min(clusters %||% n)
  found <- sandwich_rules[[rule]](list(
    n = n, units = units, rank = nrow(bread), is_clustered = !is.null(cluster),
    is_squares = can(fit, "squares"),
    sampled = max(
      units, if (rule == "design" && length(cluster) < 2) sampled_units(fit$frame, cluster)
    )
  ))
  df <- if (can(fit, "squares")) fit$solution$df.residual else Inf
  if (is.null(cluster)) {
    middle <- case_meat(fit, model, found$leverage_power %||% 0)
    middle$meat <- middle$meat * n / (n - 1)
  } else {
    squares <- function(codes) sum_clusters(fit, model, codes)
    middle <- list(meat = over_clusterings(model, cluster, squares, found$common))
    if (is.null(fit$spec$has_case_df)) df <- units - 1
  }
  list(
    working = bread %*% middle$meat %*% t(bread) * if (n > nrow(bread)) found$factor else NaN,
    df = found$df %||% df, blind = middle$blind, pinned = middle$pinned
  )
}

#' The number of units in the whole sample, whether or not the model uses them
#' @param frame A frame with sampling weights.
#' @inheritParams sandwich_variance
#' @noRd
sampled_units <- function(frame, cluster) {
  rows <- which((frame$unweighted$weights %||% frame$weights) > 0)
  if (!is.null(cluster)) {
    codes <- cluster[[1]]
    return(sum(engine_used_codes(codes, max(codes), rows), attr(codes, "elsewhere")))
  }
  own <- if (is.null(frame_counts(frame))) {
    length(rows)
  } else {
    sum(frame_counts(frame)[rows], na.rm = TRUE)
  }
  own + (frame$origin$elsewhere %||% 0)
}

#' The number of cases that the estimates rest on
#' @param fit A fit.
#' @noRd
estimating_cases <- function(fit) {
  rows <- fit$solution$separation$remaining
  if (is.null(rows)) fit$frame$n else sum(frame_counts(fit$frame)[rows] %||% length(rows))
}

#' How a printout names a sandwich variance
#' @inheritParams plain_sandwich
#' @noRd
sandwich_label <- function(rule, clusters) {
  name <- switch(rule,
    design = "design-based",
    robust = "robust (as Stata)",
    Stata = "robust (Stata's rule)",
    CR2 = "robust (CR2, with Satterthwaite's df)",
    paste0("robust (", rule, ")")
  )
  if (is.null(clusters)) {
    return(name)
  }
  ways <- paste0(names(clusters), " (", format_count(clusters), " clusters)")
  paste0(name, ", clustered by ", paste(ways, collapse = " and "))
}

#' The scores' outer products, summed over single cases
#' @inheritParams sandwich_variance
#' @param power Integer: that of 1 less its leverage, by which each is divided.
#' @noRd
case_meat <- function(fit, model, power) {
  bread <- if (power > 0) leverage_bread(fit, model) else fit$solution$bread
  result <- engine_case_meat(model, fit$solution$finite, power, bread)
  c(list(meat = result$meat), if (result$any_pinned) pinned_cases(fit, model, bread))
}

#' The inverse expected information, with any parameter of dispersion taken as known
#' @inheritParams sandwich_variance
#' @noRd
leverage_bread <- function(fit, model) {
  bread <- bread_for(fit, model, "expected")
  if (isTRUE(model_of(fit)$has_dispersion)) bread[nrow(bread), ] <- bread[, nrow(bread)] <- 0
  bread
}

#' Each row's leverage; for a row of several cases, that of one of them
#' @param fit A fit.
#' @param model Its engine model.
#' @param bread The inverse expected information.
#' @noRd
case_leverage <- function(fit, model, bread) {
  leverage <- row_values(model, fit$solution$finite, "leverage", "expected", bread)
  if (is.null(model$weights)) {
    return(leverage)
  }
  weights <- take_rows(model$weights, model$rows)
  ifelse(weights > 0, leverage * weights / (take_rows(model$counts, model$rows) %||% 1), 0)
}

#' The cases of leverage 1, and what they hide: a variance's `pinned` and `blind`
#' @inheritParams case_leverage
#' @noRd
pinned_cases <- function(fit, model, bread) {
  rows <- used_rows(model)[case_leverage(fit, model, bread) > 1 - 1e-9]
  pulls <- vapply(rows, function(row) {
    model <- on_rows(model, row)
    gradient <- engine_totals(model, fit$solution$finite, "mean", FALSE)$gradient
    pull <- drop(bread %*% gradient)
    pull / sqrt(sum(pull * gradient))
  }, numeric(nrow(bread)))
  list(pinned = rows, blind = matrix(pulls, nrow(bread)))
}

#' The number of clusters that have weight
#' @param codes Integer vector over the data rows.
#' @param model An engine model, or a frame.
#' @noRd
count_clusters <- function(codes, model) {
  rows <- if (is.null(model$weights)) model$rows else weighted_rows(model)
  sum(engine_used_codes(codes, max(codes), rows))
}

#' Refuse a way of clustering that has one cluster
#' @inheritParams sandwich_rule
#' @noRd
check_cluster_counts <- function(clusters) {
  for (name in names(clusters)[clusters < 2]) {
    abort(
      "bad_argument", "All the rows that inform the model are in one cluster of {.var {name}}.",
      i = "Clustered errors need several clusters. Leave {.arg cluster} out."
    )
  }
}

#' The outer products of the clusters' scores, times G / (G - 1). Several ways
#' of clustering combine as in Cameron, Gelbach and Miller (2011).
#' @param model An engine model, or a frame.
#' @param cluster List of cluster codes.
#' @param squares Function that sums the outer products under given codes.
#' @param common Number: the G of every way, or `NULL` for each one's own.
#' @noRd
over_clusterings <- function(model, cluster, squares, common = NULL) {
  meat <- 0
  for (ways in seq_along(cluster)) {
    for (chosen in utils::combn(length(cluster), ways, simplify = FALSE)) {
      codes <- if (ways == 1) cluster[[chosen]] else group_codes(cluster[chosen])
      count <- common %||% count_clusters(codes, model)
      meat <- meat - (-1)^ways * count / (count - 1) * squares(codes)
    }
  }
  meat
}

#' The covariance of the sums of some columns, under a frame's clusters or cases
#' @param frame A frame that is not grouped.
#' @param totals Matrix with a row for each row used: the sum over its cases.
#' @param product As in `contrast_covariance()`.
#' @noRd
summed_covariance <- function(frame, totals, product = tcrossprod) {
  squares <- function(x) product(t(x), t(x))
  if (is.null(frame$cluster)) {
    counts <- take_rows(frame_counts(frame), frame$rows) %||% 1
    return(squares(totals / sqrt(ifelse(counts > 0, counts, 1))) * frame$n / (frame$n - 1))
  }
  over_clusterings(frame, frame$cluster, function(codes) {
    squares(rowsum(totals, take_rows(codes, frame$rows), reorder = FALSE))
  })
}

#' The outer products of the clusters' scores, never holding them all at once
#' @inheritParams sandwich_variance
#' @param codes Integer vector over the data rows.
#' @noRd
sum_clusters <- function(fit, model, codes) {
  per_batch <- as.integer(max(1, cluster_batch_size %/% length(fit$solution$finite)))
  clusters <- max(codes)
  if (clusters <= per_batch) {
    return(tcrossprod(engine_cluster_scores(model, fit$solution$finite, codes, 1L, clusters)))
  }
  rows <- used_rows(model)
  batches <- split(rows, quick_factor((codes[rows] - 1L) %/% per_batch, "cluster"))
  meat <- 0
  for (batch in names(batches)) {
    model <- on_rows(model, batches[[batch]])
    first <- as.integer(batch) * per_batch + 1L
    meat <- meat + tcrossprod(
      engine_cluster_scores(model, fit$solution$finite, codes, first, per_batch)
    )
  }
  meat
}
