# What a user must be told about a sandwich variance.

# With fewer clusters than this, only CR2's tests hold their level.
few_clusters <- 50

#' The notices of a fit's variance, as in `fit_notices()`
#' @param fit An unclassed fit.
#' @param cluster List of the variance's cluster codes, or `NULL`.
#' @noRd
variance_notices <- function(fit, cluster) {
  variance <- fit$variance
  notices <- list()
  if (is.null(variance$reference)) {
    return(notices)
  }
  is_void <- is.finite(fit$coefficients) & is.na(diag(variance$covariance))
  if (any(is_void)) {
    cause <- if (is.null(cluster) && !is.null(variance$pinned)) "leverage_one" else "no_variance"
    notices[[cause]] <- c(
      paste0(
        "There is no ", if (cause == "leverage_one") paste0(variance$rule, " "),
        "standard error for ", name_listing(names(fit$coefficients)[is_void]), ", because ",
        void_reason(fit, cluster), "."
      ),
      if (is.null(cluster)) {
        "This is usually a category with one case. Merge it with another, or leave it out."
      } else if (length(cluster) > 1) {
        "Cluster in one way, by the grouping that has fewer clusters."
      } else {
        "This is usual for a dummy of one cluster. The other standard errors stand."
      }
    )
  }
  notices$few_clusters <- few_clusters_notice(fit, cluster)
  notices
}

#' Why a sandwich gives some coefficients no variance
#' @inheritParams variance_notices
#' @noRd
void_reason <- function(fit, cluster) {
  pinned <- fit$variance$pinned
  if (is.null(cluster) && !is.null(pinned)) {
    paste("the fit passes exactly through", describe_rows(fit$frame, pinned), "(leverage 1)")
  } else if (is.null(cluster)) {
    "the cases that inform it have no residuals, so its robust variance is zero by construction"
  } else if (length(cluster) > 1) {
    "clustering in several ways gives a variance that is zero or negative"
  } else {
    paste0(
      "a single cluster of ", name_listing(names(cluster)), " determines it, and so that
       cluster's share of its variance is zero by construction"
    )
  }
}

#' Say that a rule for many clusters is being used on few
#' @inheritParams variance_notices
#' @noRd
few_clusters_notice <- function(fit, cluster) {
  variance <- fit$variance
  if (is.null(cluster) || variance$rule == "CR2") {
    return(NULL)
  }
  count <- min(variance$clusters)
  # A rule that stands in for CR2 has had its leverages checked.
  is_uneven <- count >= few_clusters && !(variance$rule == "Stata" && length(cluster) == 1) &&
    any(vapply(seq_along(cluster), function(k) {
      rows <- model_of(fit)$by_rows(fit)
      sums <- cluster_leverages(
        rows, engine_model(rows), variance_information(fit, "model"), cluster[[k]],
        fit$solution$bread
      )
      max(sums) - sum(sums) / variance$clusters[k] > 0.25
    }, NA))
  if (count >= few_clusters && !is_uneven) {
    return(NULL)
  }
  c(
    paste(
      if (is_uneven) {
        "A few clusters hold most of the information on some coefficient,"
      } else {
        paste0("There are only ", count, " clusters,")
      },
      "so these standard errors can be too small, and tests reject too often."
    ),
    if (has_sampling_weights(fit)) {
      paste(
        "Joint tests suffer most.",
        "Without sampling weights, the default is CR2, which allows for this."
      )
    } else if (length(cluster) > 1) {
      "Cluster in one way, by the grouping that has fewer clusters, to get CR2."
    } else {
      "Use `vcov = \"CR2\"`, which allows for this."
    }
  )
}
