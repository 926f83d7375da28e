# A fit's linear indexes, and which coefficients belong to each. An index has:
#   design, basis  its columns, and the working columns that stand for them
#   prefix         what its coefficients' names begin with
#   title          what printouts call its equation
#   follows        whether it shares the first index's formula
#   is_ancillary   whether it is a threshold, or a parameter such as log(sigma)
#   where          the rows that inform it, if not all: "passed" or "selected"

#' The design of a fit's formula
#' @param fit A fit.
#' @noRd
fit_design <- function(fit) {
  .subset2(fit, "indexes")[[1]]$design
}

#' The positions of the variables that a fit's predictions need
#' @param fit A fit.
#' @noRd
predictor_positions <- function(fit) {
  own <- seq_len(length(attr(fit$terms, "variables")) - 1)[-1]
  union(c(own, offset_argument(fit$frame), limit_arguments(fit$frame)), index_positions(fit))
}

#' The positions of the variables in any of a fit's designs
#' @param fit A fit.
#' @noRd
index_positions <- function(fit) {
  unique(unlist(lapply(fit$indexes, function(index) design_positions(index$design))))
}

#' The names of the coefficients that the engine estimates
#' @param fit A fit.
#' @noRd
coefficient_names <- function(fit) {
  names <- NULL
  for (index in fit$indexes) {
    own <- index$design$names
    names <- c(names, if (is.null(index$prefix)) own else sprintf("%s%s", index$prefix, own))
  }
  names
}

#' The positions of the coefficients that have a working parameter
#' @param fit A fit.
#' @noRd
estimated_columns <- function(fit) {
  first <- 0
  kept <- integer()
  for (index in fit$indexes) {
    kept <- c(kept, first + index$basis$kept)
    first <- first + length(index$design$names)
  }
  kept
}

#' The positions of the aliased coefficients
#' @param fit A fit.
#' @noRd
aliased_columns <- function(fit) {
  found <- fit$dependencies
  if (length(found) == 0) integer() else attr(found, "aliased") %||% last_columns(found)
}

#' What each of the engine's coefficients is
#' @param fit A fit.
#' @return List of vectors: its `index`, its term's `label`, its column's `name`,
#'   and whether it `is_ancillary` or `is_slope`.
#' @noRd
coefficient_roles <- function(fit) {
  roles <- lapply(seq_along(fit$indexes), function(k) {
    design <- fit$indexes[[k]]$design
    size <- length(design$names)
    list(
      index = rep(k, size), label = design$labels[design$term_of], name = design$names,
      is_ancillary = rep(isTRUE(fit$indexes[[k]]$is_ancillary), size),
      is_slope = design$term_of > design$intercept
    )
  })
  do.call(Map, c(list(c), roles))
}

#' The index of one parameter that is the same for every row
#' @param name String.
#' @noRd
ancillary_index <- function(name) {
  list(design = constant_design(name), basis = plain_basis(0), is_ancillary = TRUE)
}

#' The positions of the indexes that are equations, and not ancillary
#' @param fit A fit.
#' @noRd
equations <- function(fit) {
  which(!vapply(fit$indexes, function(index) isTRUE(index$is_ancillary), NA))
}

#' Do a fit's thresholds stand in for its intercept?
#' @param fit A fit.
#' @noRd
has_thresholds <- function(fit) {
  identical(.subset2(fit, "kind"), "ordinal")
}

#' A fit with another design in every index that follows its formula
#' @param fit A fit.
#' @param design A design over the fit's variables.
#' @noRd
with_design <- function(fit, design) {
  indexes <- fit$indexes
  for (k in seq_along(indexes)) {
    if (k == 1 || isTRUE(indexes[[k]]$follows)) {
      design$takes_offset <- indexes[[k]]$design$takes_offset
      indexes[[k]]$design <- design
      indexes[[k]]$basis <- NULL
    }
  }
  fit$indexes <- indexes
  fit$start <- NULL
  fit
}

#' A fit in which every index has its basis, with their `reach` and `dependencies`
#' @param fit An unclassed fit.
#' @noRd
prepare_indexes <- function(fit) {
  model <- without_bases(engine_model(fit))
  found <- list()
  for (k in seq_along(fit$indexes)) {
    index <- fit$indexes[[k]]
    found[[k]] <- if (isTRUE(index$is_ancillary)) {
      list(basis = index$basis, reach = rep(1, length(index$basis$kept)))
    } else if (isTRUE(index$follows) && is.null(fit$indexes[[1]]$where)) {
      found[[1]]
    } else {
      model$rows <- informing_rows(fit, index$where)
      if (has_thresholds(fit)) prepare_floating(model) else engine_prepare(model, k, rank_tolerance)
    }
    fit$indexes[[k]]$basis <- found[[k]]$basis
  }
  fit$reach <- unlist(lapply(found, `[[`, "reach"))
  fit$dependencies <- gather_dependencies(fit, found)
  fit
}

#' The data rows that inform an index, or `NULL` for all
#' @param fit A fit.
#' @param where String, as in an index, or `NULL`.
#' @noRd
informing_rows <- function(fit, where) {
  frame <- fit$frame
  if (is.null(where)) {
    return(frame$rows)
  }
  y <- take_rows(frame_response(frame), frame$rows)
  hurdle <- if (identical(fit$kind, "censored")) row_constants(fit)[[hurdle_side(fit)]] else 0
  if (length(hurdle) > 1) hurdle <- take_rows(hurdle, frame$rows)
  used_rows(frame)[if (where == "selected") !is.na(y) else y != hurdle]
}

#' Prepare a first index whose intercept the thresholds absorb
#' @param model An engine model without bases.
#' @return As `engine_prepare()`, with each dependency's `constants`.
#' @noRd
prepare_floating <- function(model) {
  linear <- linear_model(model, c(list(list()), model$indexes[[1]]$terms))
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
  index <- rep(seq_along(found), lengths(lapply(fit$indexes, function(x) x$design$names)))
  dependencies <- matrix(0, length(index), 0)
  for (k in which(lengths(lapply(found, `[[`, "dependencies")) > 0)) {
    block <- matrix(0, length(index), ncol(found[[k]]$dependencies))
    block[index == k, ] <- found[[k]]$dependencies
    dependencies <- cbind(dependencies, block)
  }
  if (has_thresholds(fit) && ncol(dependencies) > 0) {
    attr(dependencies, "aliased") <- last_columns(dependencies)
    dependencies[index > 1, ] <- rep(-found[[1]]$constants, each = sum(index > 1))
  }
  dependencies
}

#' The names of a fit's ancillary parameters, other than thresholds
#' @param fit A fit.
#' @noRd
ancillary_names <- function(fit) {
  # Scobit's alpha has no index once it is on its boundary.
  columns <- sum(!coefficient_roles(fit)$is_ancillary)
  if (!has_thresholds(fit)) utils::tail(names(fit$coefficients), length(fit$coefficients) - columns)
}
