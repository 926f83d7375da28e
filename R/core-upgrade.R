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
  old <- upgrade_frames(unclass(fit))
  # A model of chapters 8 to 10 was known by its family, and any other by its class.
  name <- if (is.null(old$kind)) sub("^socreg_", "", oldClass(fit)[1]) else old$family
  spec <- list(
    model = name, family = old$family, indexes = old$indexes, parts = old$parts,
    fixed_responses = old$constants, options = c(list(tol = old$tol), old$setting),
    control = old$control %||% read_control(NULL), vcov = old$variance_type, terms = old$terms,
    na.action = old$na.action, contrasts = old$contrasts, arguments = old$settings
  )
  if (weighs_as(old$frame, "precision") && is.null(old$weighting)) {
    spec$arguments$weight_type <- "precision"
  }
  frame <- old$frame
  frame$weighting <- old$weighting
  frame$unsplit <- old$unsplit
  moved <- c(
    "call", "coefficients", "frame", "variance", "notices",
    "format_version", names(spec), "constants",
    "tol", "setting", "settings", "variance_type", "weighting", "unsplit", "finite_solution"
  )
  fit <- list(
    format_version = format_version, call = old$call, spec = spec, frame = frame,
    solution = c(old[!names(old) %in% moved], list(
      finite = old$finite_solution, objective = old$penalised_likelihood %||% old$log_likelihood,
      null_objective = old$penalised_null %||% old$null_likelihood
    )),
    coefficients = old$coefficients, variance = old$variance, notices = old$notices
  )
  fit$solution$outcome <- model_of(fit)$summarise(fit)
  fit <- model_of(fit)$upgrade(fit, old)
  # The indexes keep their bases, and gain the roles that the description now gives them.
  roles <- model_of(fit)$indexes(fit)
  fit$spec$indexes <- Map(
    function(new, old) replace(new, "basis", list(old$basis)), roles, old$indexes
  )
  classed(upgrade_variance(on_boundary(fit, fit$solution$boundary)))
}

#' A fit of format 1 with its frames upgraded, and its rows numbered within any subset
#' @param old An unclassed fit.
#' @noRd
upgrade_frames <- function(old) {
  selected <- old$frame$selected
  if (!is.null(selected)) {
    for (name in intersect(c("rows", "remaining"), names(old$separation))) {
      old$separation[[name]] <- which(selected %in% old$separation[[name]])
    }
    if (!is.null(old$variance$pinned)) {
      old$variance$pinned$rows <- match(old$variance$pinned$rows, selected)
    }
  }
  old$frame <- upgrade_frame(old$frame)
  if (!is.null(old$unsplit)) old$unsplit <- upgrade_frame(old$unsplit)
  old
}

#' A frame of format 1, which held the rows outside its subset and a weaker fingerprint
#' @param frame That frame.
#' @noRd
upgrade_frame <- function(frame) {
  is_changed <- changed_in_first_format(frame)
  frame$source <- list(home = if (isFALSE(frame$is_local)) "global")
  selected <- frame$selected
  frame$argument_values <- frame$argument_values
  frame[c("is_local", "selected", "constants")] <- NULL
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
  frame$fingerprint <- digest(shared_columns(frame))
  # A column that had been edited stays refused.
  frame$fingerprint[is_changed, "hash_high"] <- -1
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
#' @param fit An unclassed fit.
#' @noRd
upgrade_variance <- function(fit) {
  saved <- fit$variance
  if (!saved$is_sandwich) {
    return(fit)
  }
  if (saved$type %in% classical_types && !has_sampling_weights(fit)) {
    fit$spec$vcov <- fit$spec$arguments$vcov <- if (can(fit, "squares")) "HC1" else "HC0"
  }
  # Its sub-models must be tested as it is, without regard to the number of clusters.
  fit$spec$has_case_df <- TRUE
  kept <- c("working", "df", "label")
  fit$variance <- compute_variance(fit, fit$spec$vcov, fit$frame$cluster)
  fit$variance[kept] <- saved[kept]
  fit$variance$covariance <- saved$covariance
  fit
}
