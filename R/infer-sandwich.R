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
  is_linear <- is_least_squares(fit)
  is_design <- has_sampling_weights(fit) && type %in% variance_types[1:3]
  n <- estimating_cases(fit)
  rank <- nrow(bread)
  if (rank == 0 || anyNA(bread)) {
    return(list(working = bread, df = Inf))
  }
  middle <- if (is.null(cluster)) {
    case_meat(fit, model, type)
  } else {
    over_clusterings(model, cluster, function(codes) sum_clusters(fit, model, codes))
  }
  units <- middle$clusters %||% n
  # Clustered meat already holds G / (G - 1), of which n / (n - 1) is a case.
  is_hc1 <- type == "HC1" || (is_linear && !is_design && !type %in% c("HC0", "HC2", "HC3"))
  factor <- if (is_hc1) (n - 1) / (n - rank) else 1
  if (is.null(cluster) && !type %in% c("HC0", "HC2", "HC3")) {
    factor <- factor * n / (n - 1)
  }
  if (is_design && length(units) == 1) {
    sampled <- max(units, sampled_units(fit$frame, cluster))
    factor <- factor * sampled / (sampled - 1) * (units - 1) / units
  }
  df <- if (is_design) {
    # survey gives no test with fewer clusters than coefficients; Stata's stands in.
    if (min(units) > rank) min(units) - rank else min(units) - 1
  } else if (!is_linear) {
    Inf
  } else if (type == "robust" && !is.null(cluster)) {
    min(units) - 1
  } else {
    fit$df.residual
  }
  list(
    working = bread %*% middle$meat %*% t(bread) * if (n > rank) factor else NaN,
    df = df, pinned = middle$pinned,
    label = sandwich_label(type, is_design, is_hc1, middle$clusters)
  )
}

#' The number of units in the whole sample, whether or not the model uses them
#' @param frame A frame with sampling weights.
#' @inheritParams sandwich_variance
#' @noRd
sampled_units <- function(frame, cluster) {
  rows <- which((frame$unweighted$weights %||% frame$weights) > 0)
  if (!is.null(cluster)) {
    return(sum(engine_used_codes(cluster[[1]], max(cluster[[1]]), rows)))
  }
  if (is.null(frame_counts(frame))) length(rows) else sum(frame_counts(frame)[rows])
}

#' The number of cases that the estimates rest on
#' @param fit A fit.
#' @noRd
estimating_cases <- function(fit) {
  separated <- if (is.null(fit$kind)) fit$separation$rows
  counts <- frame_counts(fit$frame)
  fit$frame$n - if (is.null(counts)) length(separated) else sum(counts[separated])
}

#' How a printout names a sandwich variance
#' @param type String.
#' @param is_design,is_hc1 Logical.
#' @param clusters Named integer vector of the numbers of clusters, or `NULL`.
#' @noRd
sandwich_label <- function(type, is_design, is_hc1, clusters) {
  name <- if (is_design) {
    "design-based"
  } else if (type == "robust") {
    "robust (as Stata)"
  } else {
    paste0("robust (", if (is_hc1) "HC1" else if (startsWith(type, "HC")) type else "HC0", ")")
  }
  if (is.null(clusters)) {
    return(name)
  }
  ways <- paste0(names(clusters), " (", format_count(clusters), " clusters)")
  paste0(name, ", clustered by ", paste(ways, collapse = " and "))
}

#' The scores' outer products, summed over single cases
#' @inheritParams sandwich_variance
#' @noRd
case_meat <- function(fit, model, type) {
  power <- match(type, c("HC2", "HC3"), nomatch = 0)
  bread <- if (power > 0) leverage_bread(fit, model) else fit$bread
  result <- engine_case_meat(model, fit$finite_solution, power, bread)
  list(meat = result$meat, pinned = if (result$any_pinned) pinned_cases(fit, model, bread))
}

#' The inverse expected information, with a negative binomial's theta taken as known
#' @inheritParams sandwich_variance
#' @noRd
leverage_bread <- function(fit, model) {
  bread <- bread_for(fit, model, "expected")
  if (fit$family == "negbin") bread[nrow(bread), ] <- bread[, nrow(bread)] <- 0
  bread
}

#' Each row's leverage; for a row of several cases, that of one of them
#' @param fit A fit.
#' @param model Its engine model.
#' @param bread The inverse expected information.
#' @noRd
case_leverage <- function(fit, model, bread) {
  leverage <- row_values(model, fit$finite_solution, "leverage", "expected", bread)
  if (is.null(model$weights)) {
    return(leverage)
  }
  weights <- take_rows(model$weights, model$rows)
  ifelse(weights > 0, leverage * weights / (take_rows(model$counts, model$rows) %||% 1), 0)
}

#' The cases of leverage 1, and the coefficients that their outcomes fix
#' @inheritParams case_leverage
#' @noRd
pinned_cases <- function(fit, model, bread) {
  rows <- used_rows(model)[case_leverage(fit, model, bread) > 1 - 1e-9]
  map <- engine_basis_map(model)
  scale <- sqrt(rowSums((map %*% bread) * map))
  pulls <- vapply(rows, function(row) {
    model$rows <- row
    gradient <- engine_totals(model, fit$finite_solution, "mean", FALSE)$gradient
    pull <- bread %*% gradient
    drop(map %*% pull) / sqrt(sum(pull * gradient))
  }, scale)
  # Scaled, each pull is the correlation of a coefficient with a fitted value.
  moved <- abs(matrix(pulls, length(scale))) > 1e-7 * scale
  list(
    rows = rows, names = coefficient_names(fit)[rowSums(moved) > 0],
    directions = pulls * moved
  )
}

#' The outer products of the clusters' scores, times G / (G - 1). Several ways
#' of clustering combine as in Cameron, Gelbach and Miller (2011).
#' @param model An engine model, or a frame.
#' @param cluster List of cluster codes.
#' @param squares Function that sums the outer products under given codes.
#' @noRd
over_clusterings <- function(model, cluster, squares) {
  meat <- 0
  clusters <- integer()
  for (ways in seq_along(cluster)) {
    for (chosen in utils::combn(length(cluster), ways, simplify = FALSE)) {
      codes <- if (ways == 1) cluster[[chosen]] else group_codes(cluster[chosen])
      count <- sum(engine_used_codes(
        codes, max(codes), if (is.null(model$weights)) model$rows else weighted_rows(model)
      ))
      if (count < 2) {
        abort(
          "bad_argument",
          "All the rows used are in one cluster of {.var {names(cluster)[chosen]}}.",
          i = "Clustered errors need many clusters: thirty or more is usual."
        )
      }
      if (ways == 1) clusters[names(cluster)[chosen]] <- count
      meat <- meat - (-1)^ways * count / (count - 1) * squares(codes)
    }
  }
  list(meat = meat, clusters = clusters)
}

#' The outer products of the clusters' scores, never holding them all at once
#' @inheritParams sandwich_variance
#' @param codes Integer vector over the data rows.
#' @noRd
sum_clusters <- function(fit, model, codes) {
  per_batch <- as.integer(max(1, cluster_batch_size %/% length(fit$finite_solution)))
  clusters <- max(codes)
  if (clusters <= per_batch) {
    return(engine_cluster_meat(model, fit$finite_solution, codes, 1L, clusters))
  }
  rows <- used_rows(model)
  batches <- split(rows, quick_factor((codes[rows] - 1L) %/% per_batch, "cluster"))
  meat <- 0
  for (batch in names(batches)) {
    model$rows <- batches[[batch]]
    first <- as.integer(batch) * per_batch + 1L
    meat <- meat + engine_cluster_meat(model, fit$finite_solution, codes, first, per_batch)
  }
  meat
}
