# A fit as the C++ engine sees it. src/bridge.cpp reads these lists.

#' The engine's description of a fit on the rows that estimate it
#' @param fit A fit, finished or not.
#' @param frame A frame: the fit's own, or one made from new data.
#' @param rows Integer data rows, or `NULL` for all of them.
#' @noRd
engine_model <- function(fit, frame = fit$frame,
                         rows = fit$solution$separation$remaining %||% frame$rows) {
  fit <- unclass(fit)
  if (length(frame$gappy) > 0) frame <- fill_gaps(frame)
  indexes <- fit$spec$indexes
  for (k in seq_along(indexes)) {
    index <- indexes[[k]]
    design <- index$design
    indexes[[k]] <- list(
      terms = engine_terms(design, frame),
      offset = if (design$takes_offset) {
        frame$offset
      } else {
        index$held_at %||% add_offsets(frame$variables[design$offsets])
      },
      basis = index$basis
    )
  }
  list(
    family = fit$spec$family, indexes = indexes,
    responses = c(list(frame_response(frame)), fixed_responses(fit, frame)),
    weights = frame$weights, counts = frame_counts(frame),
    rows = rows, size = frame$size, sample_every = 1L, risk = frame$risk,
    constants = fit$spec$constants
  )
}

#' A fit's `constants`, with a frame's column for each one that differs by row
#' @inheritParams engine_model
#' @noRd
fixed_responses <- function(fit, frame = fit$frame) {
  constants <- fit$spec$fixed_responses
  if (is.null(constants)) {
    return(NULL)
  }
  for (name in names(constants)[is.na(constants)]) {
    # New rows have no spells, and no prediction reads them.
    constants[[name]] <- frame$variables[[paste0("(", name, ")")]] %||% frame$spells[[name]] %||% 0
  }
  constants
}

#' A design's terms with their data attached
#' @param design A design recipe.
#' @param frame A frame. Where it has `shares` for a categorical variable, every
#'   row is that mixture of its levels.
#' @noRd
engine_terms <- function(design, frame) {
  terms <- engine_attach_data(design$terms, frame$variables)
  for (name in names(frame$shares)) {
    position <- match(name, names(frame$variables))
    for (j in terms_using(design, position)) {
      k <- match(position, design$terms[[j]]$variables)
      terms[[j]][[k]] <- mixed_coding(frame$shares[[name]], terms[[j]][[k]]$coding, frame$size)
    }
  }
  terms
}

#' The matrix that takes a fit's working parameters to its coefficients
#' @param fit A fit.
#' @noRd
basis_map <- function(fit) {
  engine_basis_map(fit$spec)
}

#' A least squares model of given columns, on the rows of another model
#' @param model An engine model, whose rows and weights are kept.
#' @param terms List of engine terms; `list()` is the intercept.
#' @param response Numeric vector over the data rows, or one number.
#' @param offset The same, or `NULL`.
#' @param basis A basis for those columns, or `NULL`.
#' @noRd
linear_model <- function(model, terms, response = 0, offset = NULL, basis = NULL) {
  with_indexes(
    model, list(list(terms = terms, offset = offset, basis = basis)), "least_squares", response
  )
}

#' A model with other indexes and another family
#' @inheritParams linear_model
#' @param indexes List of the engine's indexes, or the positions of some of the model's own.
#' @param family String.
#' @noRd
with_indexes <- function(model, indexes, family, response = model$responses[[1]]) {
  if (is.numeric(indexes)) indexes <- model$indexes[indexes]
  model[c("family", "indexes", "responses")] <- list(family, indexes, list(response))
  model$risk <- NULL
  model
}

#' The engine terms of one of a model's indexes
#' @param model An engine model.
#' @param k Integer.
#' @noRd
index_terms <- function(model, k = 1) {
  model$indexes[[k]]$terms
}

#' A model on other rows
#' @param model An engine model.
#' @param rows Integer data rows, or `NULL` for all.
#' @param every Integer: a pass visits one block of rows in this many.
#' @noRd
on_rows <- function(model, rows, every = 1L) {
  model[c("rows", "sample_every")] <- list(rows, every)
  model
}

#' A model with another response, or other weights and counts of cases
#' @inheritParams linear_model
#' @param weights,counts Numeric vectors over the data rows, or `NULL`.
#' @noRd
with_values <- function(model, response = model$responses[[1]], weights = model$weights,
                        counts = model$counts) {
  model$responses[[1]] <- response
  model[c("weights", "counts")] <- list(weights, counts)
  model
}

#' A model with each index's offset replaced
#' @param model An engine model.
#' @param change Function of an offset, which may be `NULL`, and its index's position.
#' @noRd
with_offsets <- function(model, change = function(offset, k) NULL) {
  for (k in seq_along(model$indexes)) {
    model$indexes[[k]]$offset <- change(model$indexes[[k]]$offset, k)
  }
  model
}

#' The finite coefficients that the engine computes with
#'
#' They follow `$coefficients`, which other packages overwrite. Aliased ones
#' count as 0, and infinite ones give way to the fit's finite solution.
#' @param fit A fit.
#' @noRd
engine_coefficients <- function(fit) {
  finite <- fit$solution$finite
  given <- fit$coefficients[seq_along(finite)]
  usable <- is.finite(given)
  finite[usable] <- given[usable]
  finite
}

#' One value for each of a model's rows
#' @param model An engine model.
#' @param coefficients Numeric vector.
#' @param wanted String: a `RowValue` of src/pass/row_values.h.
#' @param request String: a `Request` of src/families/family.h.
#' @param covariance Matrix over the working parameters, where needed.
#' @noRd
row_values <- function(model, coefficients, wanted, request = "mean",
                       covariance = numeric()) {
  engine_rows(model, coefficients, request, wanted, covariance)
}

#' The model's columns times each of some coefficient vectors, without offset
#' @param model An engine model.
#' @param vectors Matrix with a row for each column of the first index.
#' @return Matrix with a row for each of the model's rows.
#' @noRd
times_columns <- function(model, vectors) {
  model <- linear_model(model, model$indexes[[1]]$terms)
  vectors <- as.matrix(vectors)
  products <- lapply(seq_len(ncol(vectors)), function(k) {
    row_values(model, vectors[, k], "index")
  })
  matrix(as.numeric(unlist(products)), length(used_rows(model)), ncol(vectors))
}

#' The largest magnitude in each of a model's columns
#' @param model An engine model.
#' @noRd
column_reach <- function(model) {
  engine_reach(without_bases(model))
}

#' A model whose parameters are its coefficients
#' @param model An engine model.
#' @noRd
without_bases <- function(model) {
  for (k in seq_along(model$indexes)) model$indexes[[k]]$basis <- NULL
  model
}

#' How far each row's indexes move along a direction, as a matrix
#' @param fit A fit.
#' @param model Its engine model, on any rows.
#' @param direction Numeric vector: the first coefficients, or all of them.
#' @noRd
index_moves <- function(fit, model, direction) {
  whole <- replace(numeric(length(coefficient_names(fit))), seq_along(direction), direction)
  as.matrix(row_values(with_offsets(without_bases(model)), whole, "index"))
}

#' For each row, how some function of its indexes changes along a direction
#' @param model An engine model.
#' @param direction Numeric vector of coefficients.
#' @param slopes Vector or matrix: that function's slope in each index.
#' @noRd
along_rows <- function(model, direction, slopes) {
  changes <- row_values(with_offsets(model), direction, "index") * slopes
  if (NCOL(changes) == 1) as.vector(changes) else rowSums(changes)
}

#' Run Newton-Raphson
#' @param model An engine model with its bases.
#' @param start Numeric vector of coefficients.
#' @param reach Numeric vector, as in src/solver/newton.h.
#' @param control List from `read_control()`.
#' @param held Integer positions of coefficients that stay at their start.
#' @param firth Logical: add Firth's penalty?
#' @param warm_up Logical: improve the start on subsamples first?
#' @param stop_when_flat Logical: give up when separation is likely?
#' @param curvature String: "observed", or "expected" for scoring.
#' @noRd
maximise <- function(model, start, reach, control, held = integer(),
                     firth = FALSE, warm_up = FALSE, stop_when_flat = FALSE,
                     curvature = "observed") {
  engine_maximise(model, start, reach, c(control, list(
    held = held, firth = firth, warm_up = warm_up, stop_when_flat = stop_when_flat,
    curvature = curvature
  )))
}

#' The inverse of an information matrix, or NA where it has none
#' @param information Symmetric matrix.
#' @noRd
invert <- function(information) {
  engine_invert(information) %||% (information * NA)
}

#' The inverse of an information matrix, with zeros for some parameters
#' @inheritParams invert
#' @param fixed Integer positions of working parameters that are taken as known,
#'   because they have run to a limit.
#' @noRd
invert_free <- function(information, fixed) {
  if (length(fixed) == 0) {
    return(invert(information))
  }
  inverse <- 0 * information
  inverse[-fixed, -fixed] <- invert(information[-fixed, -fixed, drop = FALSE])
  inverse
}
