# Whether two fits can be compared, and how the smaller lies inside the larger.

#' Stop unless two fits are the same kind of model, on the same cases
#' @param a,b Fits.
#' @noRd
check_comparable <- function(a, b) {
  kinds <- c(a$link %||% a$family, b$link %||% b$family)
  if (kinds[1] != kinds[2] && !setequal(kinds, c("logit", "scobit")) ||
    isTRUE(a$firth) != isTRUE(b$firth)) {
    abort(
      "not_nested", "The models are not nested: they are of different kinds.",
      i = "Compare different links with {.fn AIC} or {.fn BIC}."
    )
  }
  if (!same_rows(a$frame, b$frame)) {
    counts <- unique(format_count(c(length(used_rows(a$frame)), length(used_rows(b$frame)))))
    abort(
      "different_rows",
      if (length(counts) == 1) {
        "The models were fitted to different rows, though each has {counts} of them."
      } else {
        "The models were fitted to different rows: {counts[1]} and {counts[2]} of them."
      },
      i = "The usual cause is missing values in a variable that only one of them uses.",
      i = "Fit both on their common rows, for instance with
           {.code data = na.omit(data[all.vars(formula(larger))])}."
    )
  }
  if (!same_values(row_response(a$frame), row_response(b$frame))) {
    abort("not_nested", "The models have different outcomes or events, so they cannot be compared.")
  }
  weights <- lapply(list(a$frame, b$frame), function(frame) {
    row_weights(frame) %||% rep(1, frame$n)
  })
  if (!same_values(weights[[1]], weights[[2]], 1e-12) || a$frame$n != b$frame$n ||
    has_sampling_weights(a) != has_sampling_weights(b)) {
    abort(
      "different_weights", "The models were fitted with different weights.",
      i = "Fit both with the same {.arg weights} and {.arg weight_type}, on the same rows."
    )
  }
}

#' Do two frames use the same cases, in the same order?
#'
#' One may come from data that were filtered first, so row numbers alone cannot tell.
#' @param a,b Frames.
#' @noRd
same_rows <- function(a, b) {
  if (length(used_rows(a)) != length(used_rows(b))) {
    return(FALSE)
  }
  if (a$size == b$size && !identical(row_labels(a), row_labels(b)) &&
    is.null(a$row_names) == is.null(b$row_names)) {
    return(FALSE)
  }
  # Plain columns only: a basis such as poly() changes with the rows around it.
  shared <- intersect(names(Filter(is.symbol, a$recipes)), names(b$variables))
  all(vapply(shared, function(name) {
    same_values(take_rows(a$variables[[name]], a$rows), take_rows(b$variables[[name]], b$rows))
  }, NA))
}

#' A frame's variables and offset laid over the data rows of another
#' @param frame,onto Frames that use the same cases.
#' @noRd
align_frame <- function(frame, onto) {
  if (frame$size != onto$size || !identical(frame$rows, onto$rows)) {
    source <- replace(rep(NA_integer_, onto$size), used_rows(onto), used_rows(frame))
    frame$variables <- lapply(frame$variables, take_rows, source)
    frame$offset <- take_rows(frame$offset, source)
  }
  frame
}

#' How a smaller model's index is made from a larger one's columns
#' @param smaller,larger Comparable fits.
#' @return List: any index of the smaller model is the larger one's at the
#'   coefficients `columns %*% b + shift`.
#' @noRd
nest <- function(smaller, larger) {
  model <- engine_model(larger, rows = larger$frame$rows)
  aligned <- align_frame(smaller$frame, larger$frame)
  gap <- (aligned$offset %||% 0) - (larger$frame$offset %||% 0)
  terms <- c(
    model$indexes[[1]]$terms, engine_terms(fit_design(smaller), aligned),
    list(list(rep_len(as.numeric(gap), model$size)))
  )
  tolerance <- larger$tol %||% rank_tolerance
  found <- engine_prepare(linear_model(model, terms), 1, tolerance)$dependencies
  own <- seq_along(fit_design(larger)$names)
  added <- match(seq_len(nrow(found))[-own], last_columns(found))
  if (anyNA(added)) {
    extra <- c(fit_design(smaller)$names, "offset")[is.na(added)]
    abort(
      "not_nested",
      "The models are not nested: the larger one cannot reproduce {name_listing(extra)}.",
      i = "Compare models that are not nested with {.fn AIC} or {.fn BIC}."
    )
  }
  found <- found[, added, drop = FALSE]
  made <- -found[own, , drop = FALSE]
  list(columns = made[, -ncol(made), drop = FALSE], shift = made[, ncol(made)])
}

#' The Wald test that a larger model reduces to a smaller one
#' @inheritParams nest
#' @param nesting List from `nest()`.
#' @noRd
wald_nested <- function(smaller, larger, nesting) {
  own <- seq_along(nesting$shift)
  kept <- setdiff(own, last_columns(larger$dependencies))
  reach <- column_reach(engine_model(larger, rows = larger$frame$rows))[kept]
  columns <- nesting$columns * involved_columns(larger, nesting$columns)
  columns <- columns[kept, , drop = FALSE] * reach
  # The hypothesis is every direction that the smaller model cannot take.
  factored <- qr(columns, tol = 1e-12)
  across <- qr.Q(factored, complete = TRUE)[, seq_along(kept) > factored$rank, drop = FALSE]
  across[abs(across) < 1e-12] <- 0
  weights <- matrix(0, ncol(across), length(larger$coefficients))
  weights[, kept] <- t(across * reach)
  values <- drop(weights[, own, drop = FALSE] %*% nesting$shift)
  if (inherits(larger, "socreg_scobit") && !inherits(smaller, "socreg_scobit")) {
    weights <- rbind(weights, seq_len(ncol(weights)) == ncol(weights))
    values <- c(values, 0)
  }
  wald(larger, weights, values)
}
