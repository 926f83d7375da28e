# A fit as the C++ engine sees it. src/bridge.cpp reads these lists.

#' The engine's description of a fit on the rows that estimate it
#' @param fit A fit, finished or not.
#' @param frame A frame: the fit's own, or one made from new data.
#' @param rows Integer data rows, or `NULL` for all of them.
#' @noRd
engine_model <- function(fit, frame = fit$frame,
                         rows = fit$separation$remaining %||% frame$rows) {
  fit <- unclass(fit)
  if (length(frame$gappy) > 0) frame <- fill_gaps(frame)
  indexes <- fit$indexes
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
    family = fit$family, indexes = indexes,
    responses = c(list(frame_response(frame)), row_constants(fit, frame)),
    weights = frame$weights, counts = frame_counts(frame),
    rows = rows, size = frame$size, sample_every = 1L,
    runtime = engine_runtime()
  )
}

#' A fit's `constants`, with a frame's column for each one that differs by row
#' @inheritParams engine_model
#' @noRd
row_constants <- function(fit, frame = fit$frame) {
  constants <- fit$constants
  for (name in names(constants)[is.na(constants)]) {
    constants[[name]] <- frame$variables[[paste0("(", name, ")")]]
  }
  constants
}

#' A design's terms with their data attached
#' @param design A design recipe.
#' @param frame A frame. Where it has `shares` for a categorical variable, every
#'   row is that mixture of its levels.
#' @noRd
engine_terms <- function(design, frame) {
  variables <- frame$variables
  terms <- design$terms
  for (j in seq_along(terms)) {
    term <- terms[[j]]
    parts <- variables[term$variables]
    for (k in term$categorical) {
      shares <- frame$shares[[names(parts)[k]]]
      parts[[k]] <- if (is.null(shares)) {
        c(list(codes = parts[[k]]), term$codings[[k]])
      } else {
        mixed_coding(shares, term$codings[[k]]$coding, frame$size)
      }
    }
    terms[j] <- list(parts)
  }
  terms
}

#' A least squares model of given columns, on the rows of another model
#' @param model An engine model, whose rows and weights are kept.
#' @param terms List of engine terms; `list()` is the intercept.
#' @param response Numeric vector over the data rows, or one number.
#' @noRd
linear_model <- function(model, terms, response = 0) {
  model$family <- "least_squares"
  model$indexes <- list(list(terms = terms))
  model$responses <- list(response)
  model
}

#' A basis that keeps every column, less its centre
#' @param centre Numeric vector.
#' @noRd
plain_basis <- function(centre) {
  list(centre = centre, kept = seq_along(centre), replaced = integer(), weights = numeric())
}

#' The finite coefficients that the engine computes with
#'
#' They follow `$coefficients`, which other packages overwrite. Aliased ones
#' count as 0, and infinite ones give way to the fit's finite solution.
#' @param fit A fit.
#' @noRd
engine_coefficients <- function(fit) {
  finite <- fit$finite_solution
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
  model <- without_bases(model)
  for (k in seq_along(model$indexes)) model$indexes[[k]]$offset <- NULL
  whole <- replace(numeric(length(coefficient_names(fit))), seq_along(direction), direction)
  as.matrix(row_values(model, whole, "index"))
}

#' A weighted summary of one vector over a frame's rows of positive weight
#' @param frame A frame, or an engine model.
#' @param x Numeric vector over the data rows, or one number.
#' @param weights The same, or `NULL`.
#' @noRd
tally <- function(frame, x, weights = frame$weights) {
  engine_tally(x, weights, frame$rows, frame$size)
}

#' The range, missingness and hash of whole columns, a row for each
#' @param columns List of numeric, logical or factor vectors or matrices.
#' @noRd
digest <- function(columns) {
  table <- engine_digest(columns, engine_runtime())
  dimnames(table) <- list(
    names(columns), c("lowest", "highest", "missing", "hash_high", "hash_low", "checksum")
  )
  table
}
