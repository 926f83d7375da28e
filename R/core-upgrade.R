# Fits saved by earlier releases, brought to the present format whenever they are used.

#' A fit in the present format
#' @param fit A fit in another.
#' @noRd
upgrade_fit <- function(fit) {
  if (!isTRUE(.subset2(fit, "format_version") == 1)) {
    abort(
      "format_version", "This fit was saved by a later version of socreg.",
      i = "Update socreg to open it."
    )
  }
  classes <- oldClass(fit)
  fit <- unclass(fit)
  fit$format_version <- format_version
  fit <- upgrade_frames(fit)
  if (identical(fit$frame$weight_type, "precision") && !is.null(fit$call$weights) && is.null(fit$weighting)) {
    fit$settings$weight_type <- "precision"
  }
  fit$hurdle <- NULL
  fit <- upgrade_variance(fit)
  if (fit$family == "negbin") {
    fit$tallies <- response_table(fit)
    fit <- record_limited_null(fit)
    fit$tallies <- NULL
  }
  class(fit) <- classes
  fit
}

#' A fit of format 1 with its frames upgraded, and its rows numbered within any subset
#' @param fit An unclassed fit.
#' @noRd
upgrade_frames <- function(fit) {
  selected <- fit$frame$selected
  if (!is.null(selected)) {
    for (name in intersect(c("rows", "remaining"), names(fit$separation))) {
      fit$separation[[name]] <- which(selected %in% fit$separation[[name]])
    }
    if (!is.null(fit$variance$pinned)) fit$variance$pinned$rows <- match(fit$variance$pinned$rows, selected)
  }
  fit$frame <- upgrade_frame(fit$frame)
  if (!is.null(fit$unsplit)) fit$unsplit <- upgrade_frame(fit$unsplit)
  fit
}

#' A frame of format 1, which held the rows outside its subset and a weaker fingerprint
#' @param frame That frame.
#' @noRd
upgrade_frame <- function(frame) {
  is_changed <- changed_in_first_format(frame)
  frame$source <- list(home = if (isFALSE(frame$is_local)) "global")
  selected <- frame$selected
  frame[c("is_local", "selected")] <- NULL
  if (!is.null(selected)) {
    rows <- which(selected %in% frame$rows)
    whole <- frame$cluster
    frame <- cut_to_subset(frame, selected)
    frame$rows <- if (length(rows) < frame$size) rows
    for (name in intersect(c("response", "offset", "trials", "counts"), names(frame))) {
      frame[[name]] <- take_rows(frame[[name]], selected)
    }
    for (name in intersect(c("weights", "counts"), names(frame$unweighted))) {
      frame$unweighted[name] <- list(take_rows(frame$unweighted[[name]], selected))
    }
    frame$cluster <- if (!is.null(whole)) {
      do.call(c, lapply(names(whole), function(name) {
        cut <- structure(lapply(whole[name], take_rows, selected), whole = whole[name])
        cluster_codes(cut, NULL, frame)
      }))
    }
  }
  frame$fingerprint <- fingerprint_of(digest(shared_columns(frame)))
  # A column that had been edited stays refused.
  frame$fingerprint[is_changed, 1] <- -1
  frame
}

#' Which of such a frame's columns were edited in place after the fit
#' @inheritParams upgrade_frame
#' @noRd
changed_in_first_format <- function(frame) {
  columns <- shared_columns(frame)
  is_changed <- vapply(seq_along(columns), function(k) {
    any(engine_first_format_hash(columns[[k]]) != frame$fingerprint[k, ])
  }, NA)
  # Saving as text rounds every number to 16 digits, which few computed numbers survive.
  is_rounded <- function(x, digits) {
    x <- as.numeric(unclass(x))
    x <- x[is.finite(x)]
    mean(x == as.numeric(sprintf("%.*g", digits, x))) > 0.97
  }
  for (k in which(is_changed)) {
    is_changed[k] <- !is_rounded(columns[[k]], 16L) || is_rounded(columns[[k]], 15L)
  }
  is_changed
}

#' A fit of format 1 that keeps its variance, under the type that now gives it
#' @inheritParams upgrade_frames
#' @noRd
upgrade_variance <- function(fit) {
  saved <- fit$variance
  if (!saved$is_sandwich) {
    return(fit)
  }
  if (saved$type %in% variance_types[1:3] && !has_sampling_weights(fit)) {
    fit$variance_type <- if (is_least_squares(fit)) "HC1" else "HC0"
  }
  kept <- c("working", "df", "label")
  fit$variance <- compute_variance(fit, fit$variance_type, fit$frame$cluster)
  fit$variance[kept] <- saved[kept]
  fit$variance$covariance <- saved$covariance
  fit
}
