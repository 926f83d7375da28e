# A fit's linear indexes, and which coefficients belong to each. An index has:
#   design, basis  its columns, and the working columns that stand for them
#   prefix         what its coefficients' names begin with
#   title          what printouts call its equation
#   follows        whether it shares the first index's formula
#   is_ancillary   whether it is a threshold, or a parameter such as log(sigma)
#   is_tested      whether printouts test such a parameter against 0
#   floats         whether thresholds, which are the other indexes, stand in for its intercept
#   uptake         for one of those, its share of that intercept, if not 1
#   is_partial     whether only some rows inform it, which its model's `informs()` finds
#   step           in estimates that are made in steps, the one that it belongs to

#' The design of a fit's formula
#' @param fit A fit.
#' @noRd
fit_design <- function(fit) {
  .subset2(fit, "spec")$indexes[[1]]$design
}

#' The positions of the variables that a fit's predictions need
#' @param fit A fit.
#' @noRd
predictor_positions <- function(fit) {
  own <- seq_len(length(attr(fit$spec$terms, "variables")) - 1)[-1]
  union(c(own, offset_argument(fit$frame), limit_arguments(fit$frame)), index_positions(fit))
}

#' The positions of the variables in any of a fit's designs
#' @param fit A fit.
#' @noRd
index_positions <- function(fit) {
  unique(unlist(lapply(fit$spec$indexes, function(index) design_positions(index$design))))
}

#' The names of the coefficients that the engine estimates
#' @param fit A fit.
#' @noRd
coefficient_names <- function(fit) {
  names <- NULL
  for (index in fit$spec$indexes) {
    own <- index$design$names
    names <- c(names, if (is.null(index$prefix)) own else sprintf("%s%s", index$prefix, own))
  }
  names
}

#' Each coefficient's name within its own equation
#' @param fit A fit.
#' @noRd
equation_names <- function(fit) {
  own <- coefficient_roles(fit)$name
  replace(names(fit$coefficients), seq_along(own), own)
}

#' The positions of the coefficients that have a working parameter
#' @param fit A fit.
#' @noRd
estimated_columns <- function(fit) {
  first <- 0
  kept <- integer()
  for (index in fit$spec$indexes) {
    kept <- c(kept, first + index$basis$kept)
    first <- first + length(index$design$names)
  }
  kept
}

#' The positions of the aliased coefficients
#' @param fit A fit.
#' @noRd
aliased_columns <- function(fit) {
  found <- fit$solution$dependencies
  if (length(found) == 0) integer() else attr(found, "aliased") %||% last_columns(found)
}

#' What each of the engine's coefficients is
#' @param fit A fit.
#' @return List of vectors: its `index`, its term's `label`, its column's `name`,
#'   and whether it `is_ancillary` or `is_slope`.
#' @noRd
coefficient_roles <- function(fit) {
  roles <- lapply(seq_along(fit$spec$indexes), function(k) {
    design <- fit$spec$indexes[[k]]$design
    size <- length(design$names)
    list(
      index = rep(k, size), label = design$labels[design$term_of], name = design$names,
      is_ancillary = rep(isTRUE(fit$spec$indexes[[k]]$is_ancillary), size),
      is_slope = design$term_of > design$intercept
    )
  })
  do.call(Map, c(list(c), roles))
}

#' The index of one parameter that is the same for every row
#' @param name String.
#' @param ... Its further fields.
#' @noRd
ancillary_index <- function(name, ...) {
  list(design = constant_design(name), basis = plain_basis(0), is_ancillary = TRUE, ...)
}

#' The positions of the indexes that are equations, and not ancillary
#' @param fit A fit.
#' @noRd
equations <- function(fit) {
  which(!vapply(fit$spec$indexes, function(index) isTRUE(index$is_ancillary), NA))
}

#' Do a fit's thresholds stand in for its intercept?
#' @param fit A fit.
#' @noRd
has_thresholds <- function(fit) {
  !is.null(fit$spec$indexes[[1]]$floats)
}

#' The names of a fit's ancillary parameters, other than thresholds
#' @param fit A fit.
#' @noRd
ancillary_names <- function(fit) {
  # Scobit's alpha has no index once it is on its boundary.
  columns <- sum(!coefficient_roles(fit)$is_ancillary)
  if (!has_thresholds(fit)) utils::tail(names(fit$coefficients), length(fit$coefficients) - columns)
}

#' The aliased column of each dependency, which is its last
#' @param dependencies Matrix.
#' @noRd
last_columns <- function(dependencies) {
  vapply(seq_len(ncol(dependencies)), function(k) {
    max(which(dependencies[, k] != 0))
  }, 0L)
}

#' A basis that keeps every column, less its centre
#' @param centre Numeric vector.
#' @noRd
plain_basis <- function(centre) {
  list(centre = centre, kept = seq_along(centre), replaced = integer(), weights = numeric())
}

#' The second index of a two-part model: its own formula's, or else the first's
#' @param fit An unfinished fit.
#' @param prefix,title Strings.
#' @param ... Its further fields.
#' @noRd
second_index <- function(fit, prefix, title, ...) {
  own <- fit$spec$parts$second %||% fit$spec$parts$selection
  design <- own %||% fit_design(fit)
  design$takes_offset <- FALSE
  list(design = design, prefix = prefix, title = title, follows = is.null(own), ...)
}
