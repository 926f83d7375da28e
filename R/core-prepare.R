# Each index's working basis, and the columns that are aliased.

#' A fit in which every index has its basis, with their `reach` and `dependencies`
#' @param fit An unclassed fit.
#' @param tolerance Number: the rank tolerance.
#' @param model Its engine model.
#' @noRd
prepare_indexes <- function(fit, tolerance = rank_tolerance, model = engine_model(fit)) {
  model <- without_bases(model)
  indexes <- found <- fit$spec$indexes
  for (k in seq_along(indexes)) {
    index <- indexes[[k]]
    found[[k]] <- if (!is.null(index$is_ancillary)) {
      list(basis = index$basis, reach = rep(1, length(index$basis$kept)))
    } else if (k > 1 && isTRUE(index$follows) && is.null(indexes[[1]]$is_partial)) {
      found[[1]]
    } else if (!is.null(index$floats)) {
      prepare_floating(model, k)
    } else {
      engine_prepare(on_rows(model, informing_rows(fit, k, model$rows)), k, tolerance)
    }
    indexes[[k]]$basis <- found[[k]]$basis
    if (k > 1) indexes[[k]]$basis$uptake <- index$uptake
  }
  fit$spec$indexes <- indexes
  # Steps are measured in the outcome's own units.
  found[[1]]$reach <- found[[1]]$reach / (fit$frame$spread %||% 1)
  fit$solution[c("reach", "dependencies")] <- if (length(found) == 1) {
    found[[1]][c("reach", "dependencies")]
  } else {
    list(unlist(lapply(found, `[[`, "reach")), gather_dependencies(fit, found))
  }
  fit
}

#' The data rows that inform an index, or `NULL` for all
#' @param fit A fit.
#' @param k Integer: the index.
#' @param rows Those that inform the fit.
#' @noRd
informing_rows <- function(fit, k = 1, rows = fit$frame$rows) {
  if (is.null(fit$spec$indexes[[k]]$is_partial)) {
    return(rows)
  }
  used_rows(fit$frame)[take_rows(model_of(fit)$informs(fit), fit$frame$rows)]
}

#' Prepare a first index whose intercept the thresholds absorb
#' @param model An engine model without bases.
#' @return As `engine_prepare()`, with each dependency's `constants`.
#' @param k Integer: the index.
#' @noRd
prepare_floating <- function(model, k) {
  linear <- linear_model(model, c(list(list()), index_terms(model, k)))
  found <- engine_prepare(linear, 1, rank_tolerance)
  basis <- found$basis
  if (length(basis$replaced) > 0) {
    # About the means, a replacement column has no constant part to lose.
    totals <- engine_totals(linear, 0 * basis$centre, "mean", FALSE)
    basis$centre <- (basis$centre != 0) * totals$gradient / totals$weight
  }
  list(
    basis = list(
      centre = basis$centre[-1], kept = basis$kept[-1] - 1L, replaced = basis$replaced - 1L,
      weights = basis$weights[-1, , drop = FALSE], floats = TRUE
    ),
    reach = found$reach[-1], dependencies = found$dependencies[-1, , drop = FALSE],
    constants = found$dependencies[1, ]
  )
}

#' The indexes' dependencies as one matrix over all the coefficients
#' @param fit A fit.
#' @param found List of results of `engine_prepare()`.
#' @noRd
gather_dependencies <- function(fit, found) {
  index <- rep(seq_along(found), lengths(lapply(fit$spec$indexes, function(x) x$design$names)))
  dependencies <- matrix(0, length(index), 0)
  for (k in which(lengths(lapply(found, `[[`, "dependencies")) > 0)) {
    block <- matrix(0, length(index), ncol(found[[k]]$dependencies))
    block[index == k, ] <- found[[k]]$dependencies
    dependencies <- cbind(dependencies, block)
  }
  if (has_thresholds(fit) && ncol(dependencies) > 0) {
    attr(dependencies, "aliased") <- last_columns(dependencies)
    own <- seq_along(found[[1]]$constants)
    dependencies[, own] <- dependencies[, own] - outer(uptakes(fit, index), found[[1]]$constants)
  }
  dependencies
}

#' Which coefficients take a real part in each of some combinations of columns
#' @param fit A fit.
#' @param vectors Matrix with a row for each of the first coefficients, or all.
#' @return Logical matrix of the same shape.
#' @noRd
involved_columns <- function(fit, vectors) {
  reach <- column_reach(engine_model(fit, rows = fit$frame$rows))[seq_len(nrow(vectors))]
  share <- abs(vectors) * ifelse(reach > 0, reach, 1)
  share > 1e-9 * rep(apply(share, 2, max), each = nrow(share))
}

rank_tolerance <- 1e-7

#' Each coefficient's share of the intercept that a floating first index lacks
#' @param fit A fit.
#' @param index Integer vector: each coefficient's index.
#' @noRd
uptakes <- function(fit, index) {
  vapply(fit$spec$indexes, function(x) x$uptake %||% 1, 0)[index] * (index > 1)
}
