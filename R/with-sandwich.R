# The sandwich and clubSandwich packages. Their functions take each row of `estfun()` for
# one case, and some assume one index, so these methods keep them right.

#' @exportS3Method sandwich::vcovHC
vcovHC.socreg_fit <- function(x, type = "HC3", ...) {
  x <- check_intact(x)
  check_unbiased(x, "A robust variance for tests")
  if (missing(type) && !can(x, "leverage")) type <- "HC0"
  type <- check_choice(
    if (identical(type, "HC")) "HC0" else type,
    c("const", variance_types[4:7], "HC4", "HC4m", "HC5"), "type"
  )
  is_base_only <- !type %in% c(variance_types, if (can(x, "squares") || !has_twin(x)) "const")
  if (is_base_only || any(c("omega", "sandwich") %in% ...names())) {
    return(sandwich::vcovHC(base_twin(x, "This `vcovHC()`", "estimates"), type, ...))
  }
  # Other packages pass it their own arguments, of which only clusters could mislead.
  refuse_arguments("cluster", ...)
  fit <- unclass(x)
  fit$variance <- other_variance(fit, sub("const", "model", type), NULL)
  kept <- !is.na(fit$coefficients)
  fit$variance$covariance[kept, kept, drop = FALSE]
}

vcovBS.socreg_fit <- function(x, cluster = NULL, ...) {
  x <- check_intact(x)
  if (!is.null(twin_obstacle(x, "estimates")) || is_grouped(x$frame) && is.null(cluster)) {
    abort(
      "invalid_statistic", "sandwich can resample only what {.fn lm} or {.fn glm} fits by rows.",
      i = "Use {.code vcov(bootstrap_fit(fit))}, which takes any model."
    )
  }
  twin <- base_twin(x, "sandwich's resampling", "estimates")
  sandwich::vcovBS(twin, twin_clusters(x, cluster, parent.frame()), ...)
}

#' @exportS3Method clubSandwich::vcovCR
vcovCR.socreg_fit <- function(obj, cluster, ...) {
  twin <- base_twin(obj, "clubSandwich", "estimates")
  clusters <- twin_clusters(check_fit(obj), if (!missing(cluster)) cluster, parent.frame())
  if (length(clusters) != 1) {
    abort("bad_argument", "clubSandwich needs one kind of cluster, in {.arg cluster}.")
  }
  clubSandwich::vcovCR(twin, clusters[[1]], ...)
}

#' @exportS3Method sandwich::bread
bread.socreg_fit <- function(x, ...) {
  fit <- check_scored(x)
  kept <- estimated_columns(fit)
  map <- basis_map(fit)[kept, , drop = FALSE]
  rownames(map) <- coefficient_names(fit)[kept]
  fit$frame$n * map %*% fit$solution$bread %*% t(map)
}

#' @exportS3Method sandwich::estfun
estfun.socreg_fit <- function(x, ...) {
  fit <- check_scored(x)
  caller <- parent.frame()
  if (identical(sys.function(sys.parent()), sandwich::meatCL)) {
    if (!is.null(caller$cluster) || fit$frame$n == length(used_rows(fit$frame))) {
      return(row_scores(fit) * cluster_adjustment(fit, caller$type))
    }
  }
  if (is_grouped(fit$frame)) fit$frame <- split_trials(fit$frame)
  frame <- fit$frame
  if (is.null(frame_counts(frame)) && frame$n == length(used_rows(frame))) {
    return(pad_excluded(fit, row_scores(fit)))
  }
  cases <- round((take_rows(frame_counts(frame), frame$rows) %||% 1) * (row_weights(frame) > 0))
  (row_scores(fit) / cases)[rep(seq_along(cases), cases), , drop = FALSE]
}

#' A fit whose scores and bread make a sandwich
#' @param fit A fit.
#' @noRd
check_scored <- function(fit) {
  what <- "The sandwich package"
  fit <- check_intact(fit)
  check_estimator(fit, what)
  check_finite_fit(fit, what)
  if (!is.null(fit$solution$boundary) || !can(fit, "scores")) {
    abort(
      "invalid_statistic", "{what} needs least squares or an ordinary maximum likelihood fit.",
      i = "Use {.code vcov(fit, type = , cluster = )}."
    )
  }
  unclass(fit)
}

#' Each row's weighted score for each estimated coefficient
#' @param fit An unclassed fit.
#' @noRd
row_scores <- function(fit) {
  model <- engine_model(fit)
  slopes <- as.matrix(row_values(model, fit$solution$finite, "slope", "observed"))
  weights <- row_weights(fit$frame) %||% 1
  slopes <- replace(slopes * weights, weights == 0, 0)
  scores <- do.call(cbind, lapply(seq_along(fit$spec$indexes), function(k) {
    units <- diag(length(fit$spec$indexes[[k]]$design$names))
    times_columns(
      linear_model(model, index_terms(model, k)),
      units[, fit$spec$indexes[[k]]$basis$kept, drop = FALSE]
    ) * slopes[, k]
  }))
  colnames(scores) <- coefficient_names(fit)[estimated_columns(fit)]
  name_rows(scores, fit$frame)
}

#' What makes `vcovCL()` count cases and not rows, and gives least squares the default
#' that it gives only to a class named "lm"
#' @param fit An unclassed fit.
#' @param type The `type` that `vcovCL()` was given.
#' @noRd
cluster_adjustment <- function(fit, type) {
  rows <- length(used_rows(fit$frame))
  cases <- fit$frame$n
  if (isTRUE(type %in% c("HC2", "HC3")) && (length(fit$spec$indexes) > 1 || rows != cases)) {
    abort(
      "invalid_statistic", "Clustered {type} needs one index, and one case in each row.",
      i = "Use {.code type = \"HC1\"}."
    )
  }
  hc1 <- function(n) (n - 1) / (n - fit$solution$rank)
  wanted <- if (identical(type, "HC1") || (is.null(type) && can(fit, "squares"))) {
    hc1(cases)
  } else {
    1
  }
  applied <- if (identical(type, "HC1")) hc1(rows) else 1
  sqrt(wanted / applied * rows / cases)
}
