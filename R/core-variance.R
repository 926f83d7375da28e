# The covariance of the estimates.
#
# A fit's `bread` is the inverse of its default information, or of X'WX, over the
# working parameters. A variance is a list of:
#   type, label   what was asked for, and how printouts name it
#   working       the covariance of the working parameters
#   covariance    that of the coefficients, NA where there is none
#   is_sandwich   whether likelihood-ratio and F tests must give way to Wald's
#   df            of the reference t distribution; Inf for the normal. Under CR2 each
#                 contrast has its own, and this is the least of `coefficient_df`
# A sandwich also has:
#   rule          the small-sample rule that the type came to
#   reference     the model-based covariance, beside which a variance is judged to be zero
#   blind         the root of the part of that which cases or clusters of leverage 1 hide
#   pinned        those cases' or clusters' rows
#   few           for CR2, see core-few-clusters.R

classical_types <- c("model", "observed", "expected")
variance_types <- c(classical_types, "HC0", "HC1", "HC2", "HC3", "robust", "CR2")

#' Refuse a variance that is not defined for a fit's model or sample
#' @param fit A fit.
#' @param type String.
#' @param cluster List of cluster codes, or `NULL`.
#' @noRd
check_variance_type <- function(fit, type, cluster) {
  if (type == "CR2" && (length(cluster) != 1 || has_sampling_weights(fit))) {
    abort(
      "bad_argument", "CR2 needs one kind of cluster, and no sampling weights.",
      i = "Name the clusters with {.arg cluster}, or leave {.arg vcov} out."
    )
  }
  needs_leverage <- type == "HC2" || type == "HC3"
  if (needs_leverage && !is.null(cluster)) {
    abort(
      "bad_argument", "{type} corrects single cases, so it cannot be clustered.",
      i = "With {.arg cluster}, leave {.arg vcov} out, or use {.val HC0},
           {.val HC1} or {.val robust}."
    )
  }
  if (needs_leverage && !can(fit, "leverage")) {
    abort(
      "bad_argument", "{type} needs each case's leverage, which this model does not define.",
      i = "Use {.code vcov = \"robust\"}, {.val HC0} or {.val HC1}."
    )
  }
  if (type == "expected" && !can(fit, "expected")) {
    abort(
      "bad_argument", "This model's expected information is not available.",
      i = "Leave {.arg vcov} out, to use the observed information."
    )
  }
}

#' Compute a variance
#'
#' A model whose own variance is not its bread has `classical(fit, model, bread)`, which gives it.
#' @param fit An unclassed fit with its estimates.
#' @param type String: one of `variance_types`.
#' @param cluster List of cluster codes, or `NULL`.
#' @param model The fit's engine model, which a classical variance never has to build.
#' @noRd
compute_variance <- function(fit, type, cluster, model = engine_model(fit)) {
  information <- variance_information(fit, type)
  is_classical <- is.null(cluster) && type %in% classical_types && !has_sampling_weights(fit) &&
    is.null(model_of(fit)$needs_sandwich)
  classical <- model_of(fit)$classical
  bread <- bread_for(fit, model, information)
  variance <- if (!is_classical) {
    rows <- model_of(fit)$by_rows(fit)
    sandwich_variance(rows, engine_model(rows), type, cluster, bread)
  } else if (is.null(classical)) {
    list(working = bread, df = Inf, label = paste(information, "information"))
  } else {
    classical(fit, model, bread)
  }
  variance$type <- type
  variance$is_sandwich <- !is_classical
  variance$covariance <- coefficient_covariance(fit, variance)
  if (is.null(variance$few)) variance else with_coefficient_df(variance, fit)
}

#' Which information a type of variance uses: "observed" or "expected"
#' @inheritParams compute_variance
#' @noRd
variance_information <- function(fit, type) {
  switch(type,
    observed = ,
    expected = type,
    robust = if (can(fit, "squares")) model_of(fit)$information else "observed",
    model_of(fit)$information
  )
}

#' The inverse of one kind of information
#' @param fit A fit with its estimates.
#' @param model Its engine model.
#' @param information String: "observed" or "expected".
#' @noRd
bread_for <- function(fit, model, information) {
  description <- model_of(fit)
  if ((description$is_canonical && information != "outer_product") ||
    information == description$information ||
    anyNA(fit$solution$bread)) {
    return(fit$solution$bread)
  }
  totals <- engine_totals(model, fit$solution$finite, information, TRUE)
  invert_free(totals$information, fit$solution$fixed)
}

#' A working covariance as that of the named coefficients
#' @param fit An unclassed fit.
#' @param variance A variance, with its `working` covariance.
#' @noRd
coefficient_covariance <- function(fit, variance) {
  names <- names(fit$coefficients)
  covariance <- engine_model_covariance(fit$spec, variance$working)
  is_void <- if (!is.null(variance$reference)) {
    own <- function(working) diag(engine_model_covariance(fit$spec, working))
    hidden <- if (!is.null(variance$blind)) own(tcrossprod(variance$blind))
    is_void_variance(diag(covariance), own(variance$reference), hidden)
  }
  if (nrow(covariance) < length(names)) {
    # A parameter on its boundary is not the engine's.
    padded <- match(seq_along(names), seq_len(nrow(covariance)))
    covariance <- covariance[padded, padded, drop = FALSE]
  }
  unknown <- !is.finite(fit$coefficients)
  if (!is.null(is_void)) unknown[which(is_void)] <- TRUE
  if (any(unknown)) {
    covariance[unknown, ] <- NA
    covariance[, unknown] <- NA
  }
  dimnames(covariance) <- list(names, names)
  covariance
}

# A sandwich that misses more than this share of a variance gives no error for it.
most_hidden_share <- 0.05

#' Which sandwich variances are zero or negative, or blind to what they should measure?
#' @param variances,reference,hidden Numeric vectors, from a variance's `working`,
#'   `reference` and `blind`. The last may be `NULL`.
#' @noRd
is_void_variance <- function(variances, reference, hidden) {
  reference > 0 & (variances <= 1e-12 * reference | (hidden %||% 0) > most_hidden_share * reference)
}

#' The covariances of some contrasts, NA only where they touch an unknown parameter
#' @param gradients Matrix with a row for each contrast and a column for each working
#'   parameter.
#' @param working Their covariance.
#' @param product Function of two matrices: `tcrossprod`, or `row_products` for the diagonal.
#' @noRd
contrast_covariance <- function(gradients, working, product = tcrossprod) {
  is_unknown <- is.na(diag(working))
  if (any(is_unknown)) {
    gradients[rowSums(gradients[, is_unknown, drop = FALSE] != 0) > 0, ] <- NA
    working[is.na(working)] <- 0
  }
  product(gradients %*% working, gradients)
}

#' The inner product of each row of one matrix with the same row of another
#' @param a,b Matrices.
#' @noRd
row_products <- function(a, b) {
  rowSums(a * b)
}

#' Standard errors by the delta method
#' @param fit A fit, or estimates.
#' @inheritParams contrast_covariance
#' @noRd
delta_errors <- function(fit, gradients) {
  variance_roots(fit, function(working) contrast_covariance(gradients, working, row_products))
}

#' The standard errors of some contrasts, NA where the fit's variance gives none
#' @param fit A fit, or estimates.
#' @param variances Function of a working covariance that gives the contrasts' variances.
#' @noRd
variance_roots <- function(fit, variances) {
  variance <- fit$variance
  found <- variances(variance$working)
  if (!is.null(variance$reference)) {
    hidden <- if (!is.null(variance$blind)) variances(tcrossprod(variance$blind))
    found[which(is_void_variance(found, variances(variance$reference), hidden))] <- NA
  }
  sqrt(pmax(0, found))
}

#' The degrees of freedom of a fit's coefficients: one number, or one for each
#' @param fit A fit.
#' @noRd
coefficient_df <- function(fit) {
  fit$variance$coefficient_df %||% fit$variance$df
}

#' Another variance than a fit's own, with a warning of whatever is amiss
#' @inheritParams compute_variance
#' @noRd
other_variance <- function(fit, type, cluster) {
  check_variance_type(fit, type, cluster)
  fit$variance <- with_progress("Computing", compute_variance(fit, type, cluster))
  announce(variance_notices(fit, cluster))
  fit$variance
}

#' The covariance matrix of a fit's coefficients
#'
#' The variance that the fit was asked for, or any other, without refitting.
#'
#' @param object A socreg fit.
#' @param type String: any variance that the fitters' `vcov` takes. The default
#'   is the one that the fit was asked for. See [weights-and-errors].
#' @param cluster One-sided formula: other clusters than the fit's. By default
#'   `"CR2"`, `"HC0"`, `"HC1"` and `"robust"` keep the fit's clusters, and the other types
#'   have none.
#' @param data Data frame that holds the clusters. The default is the fitted
#'   data, which must be unchanged.
#' @param complete Logical: keep the rows and columns of aliased coefficients,
#'   which are `NA`?
#' @param ... Not used.
#' @return A matrix.
#' @examples
#' fit <- fit_probit(working ~ age + college, wives)
#' vcov(fit)
#' sqrt(diag(vcov(fit, type = "observed")))
#' @export
vcov.socreg_fit <- function(object, type = NULL, cluster = NULL, data = NULL,
                            complete = TRUE, ...) {
  check_dots(vcov.socreg_fit, ...)
  fit <- unclass(check_fit(object))
  variance <- fit$variance
  if (!is.null(type) || !is.null(cluster)) {
    check_intact(object)
    type <- check_choice(type %||% fit$spec$arguments$vcov %||% "model", variance_types, "type")
    cluster <- if (!is.null(cluster)) {
      outside_clusters(fit, cluster, data, parent.frame())
    } else if (type %in% c("CR2", "HC0", "HC1", "robust")) {
      fit$frame$cluster
    }
    variance <- other_variance(fit, type, cluster)
  }
  kept <- complete | !is.na(fit$coefficients)
  if (all(kept)) variance$covariance else variance$covariance[kept, kept, drop = FALSE]
}

#' A fit with a covariance that another package's user has supplied
#' @param fit A fit.
#' @param covariance Matrix over the coefficients or the estimated ones, a function of the
#'   fit that gives one, or `NULL` to keep the fit's own.
#' @param ... Passed to that function.
#' @noRd
with_covariance <- function(fit, covariance, ...) {
  if (is.null(covariance)) {
    return(fit)
  }
  covariance <- as.matrix(if (is.function(covariance)) covariance(fit, ...) else covariance)
  if (identical(covariance, stats::vcov(fit))) {
    return(fit)
  }
  check_finite_fit(fit, "Another covariance")
  kept <- estimated_columns(fit)
  own <- match(names(fit$coefficients)[kept], rownames(covariance))
  if (is.null(rownames(covariance))) {
    sizes <- c(length(kept), length(fit$coefficients))
    own <- list(seq_along(kept), kept, NA)[[match(nrow(covariance), sizes, 3)]]
  }
  if (anyNA(own) || !is.numeric(covariance) || nrow(covariance) != ncol(covariance)) {
    abort("bad_argument", "The covariance must have a row and a column for each coefficient.")
  }
  given <- fit$variance$covariance * NA
  given[kept, kept] <- covariance[own, own]
  inverse <- solve(basis_map(fit)[kept, , drop = FALSE], tol = 0)
  fit$variance <- list(
    type = fit$variance$type, label = "from the covariance given", is_sandwich = TRUE,
    df = fit$variance$df, covariance = given,
    working = contrast_covariance(inverse, given[kept, kept, drop = FALSE])
  )
  fit
}
