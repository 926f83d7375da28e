# Whether two fits can be compared, and how the smaller lies inside the larger.

#' Stop unless two fits are the same kind of model, on the same cases
#' @param a,b Fits.
#' @noRd
check_comparable <- function(a, b) {
  # Models of one `lineage` may be nested, as a logit is in a scobit.
  kind <- function(fit) {
    limits <- if (can(fit, "limits") || can(fit, "durations")) {
      lapply(
        utils::head(fixed_responses(fit), 2),
        function(x) if (length(x) == 1) x else as.numeric(take_rows(x, fit$frame$rows))
      )
    }
    list(
      model_of(fit)$lineage %||% fit$spec$model, limits,
      fit$frame$risk[c("time", "stratum", "is_efron")]
    )
  }
  if (!identical(kind(a), kind(b))) {
    abort(
      "not_nested", "The models are not nested: they are of different kinds.",
      i = if (can(a, "two_margins") && can(b, "two_margins") &&
        identical(kind(a)[[2]], kind(b)[[2]])) {
        "Test one against the other with {.fn cragg_test}."
      } else {
        "Compare them with {.fn AIC} or {.fn BIC}."
      }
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
  if (!same_on_rows(frame_response(a$frame), a$frame, frame_response(b$frame), b$frame)) {
    abort("not_nested", "The models differ in their outcome, event or reference category.")
  }
  weights <- lapply(list(a$frame, b$frame), function(frame) frame$weights %||% rep(1L, frame$size))
  if (!same_on_rows(weights[[1]], a$frame, weights[[2]], b$frame, 1e-12) ||
    a$frame$n != b$frame$n ||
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
  is_numbered <- function(frame) identical(frame$row_names, frame$origin$rows)
  if (source_size(a) == source_size(b) && is_numbered(a) == is_numbered(b) &&
    !identical(a[c("rows", "row_names")], b[c("rows", "row_names")]) &&
    !identical(row_labels(a), row_labels(b))) {
    return(FALSE)
  }
  # Plain columns only: a basis such as poly() changes with the rows around it.
  shared <- intersect(names(Filter(is.symbol, a$recipes)), names(b$variables))
  all(vapply(shared, function(name) {
    same_on_rows(a$variables[[name]], a, b$variables[[name]], b)
  }, NA))
}

#' Do two columns agree, each on its own frame's rows?
#' @param x,y Vectors over the data rows.
#' @param a,b Their frames.
#' @param tolerance As in `same_values()`.
#' @noRd
same_on_rows <- function(x, a, y, b, tolerance = 0) {
  (identical(x, y) && identical(a$rows, b$rows)) ||
    same_values(take_rows(x, a$rows), take_rows(y, b$rows), tolerance)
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

#' How a smaller model's indexes are made from a larger one's columns
#' @param smaller,larger Comparable fits.
#' @return List: any indexes of the smaller model are the larger one's at the
#'   coefficients `columns %*% b + shift`. Both leave out an ancillary parameter that
#'   only one of the models has, unless its description can `nest_baseline`.
#' @noRd
nest <- function(smaller, larger) {
  model <- engine_model(larger, rows = larger$frame$rows)
  inner <- engine_model(smaller, align_frame(smaller$frame, larger$frame), NULL)
  shared <- seq_len(min(length(model$indexes), length(inner$indexes)))
  rows <- coefficient_roles(larger)$index
  columns <- coefficient_roles(smaller)$index
  baseline <- model_of(larger)$nest_baseline
  if (is.null(baseline)) {
    made <- matrix(0, sum(rows %in% shared), sum(columns %in% shared) + 1)
  } else {
    made <- matrix(0, length(rows), length(columns) + 1)
    if (length(equations(larger)) == 1) shared <- 1
    made[!rows %in% shared, which(!columns %in% shared)] <- baseline(smaller, larger)
  }
  for (k in shared) {
    own <- c(which(columns == k), ncol(made))
    floats <- !is.null(larger$spec$indexes[[k]]$floats)
    block <- if (!floats && length(aliased_columns(larger)) == 0) {
      match_terms(model$indexes[[k]], inner$indexes[[k]], larger$spec$indexes[[k]]$design$term_of)
    }
    block <- block %||% reproduce_index(
      model, model$indexes[[k]], inner$indexes[[k]], floats,
      c(coefficient_names(smaller)[columns == k], "offset"),
      larger$spec$options$tol %||% rank_tolerance
    )
    if (floats && k == 1) made[, own] <- -outer(uptakes(larger, rows), block[1, ])
    made[which(rows == k), own] <- made[which(rows == k), own] +
      block[seq_len(nrow(block)) > floats, ]
  }
  list(columns = made[, -ncol(made), drop = FALSE], shift = made[, ncol(made)])
}

#' As `reproduce_index()`, with no pass over the data, where one index only leaves out
#' some of the other's terms; or else `NULL`
#' @param outer,inner Engine indexes.
#' @param term_of Integer vector: the term of each of the outer index's columns.
#' @noRd
match_terms <- function(outer, inner, term_of) {
  positions <- vapply(inner$terms, function(term) {
    Position(function(candidate) identical(candidate, term), outer$terms)
  }, 0L)
  if (!anyNA(positions) && identical(outer$offset, inner$offset)) {
    columns <- unlist(lapply(positions, function(position) which(term_of == position)))
    cbind(diag(length(term_of))[, columns, drop = FALSE], numeric(length(term_of)))
  }
}

#' One index's columns and offset as combinations of another's columns
#' @param model An engine model, for its rows.
#' @param outer,inner Engine indexes.
#' @param floats Logical: give the outer one a constant too?
#' @param names Character vector: the inner one's columns, and its offset.
#' @param tolerance Number.
#' @noRd
reproduce_index <- function(model, outer, inner, floats, names, tolerance) {
  gap <- (inner$offset %||% 0) - (outer$offset %||% 0)
  terms <- c(
    if (floats) list(list()), outer$terms, inner$terms,
    list(list(rep_len(as.numeric(gap), model$size)))
  )
  found <- engine_prepare(linear_model(model, terms), 1, tolerance)$dependencies
  own <- seq_len(nrow(found) - length(names))
  added <- match(length(own) + seq_along(names), last_columns(found))
  if (anyNA(added)) {
    abort(
      "not_nested",
      "The models are not nested: the larger one cannot reproduce
       {name_listing(names[is.na(added)])}.",
      i = "Compare models that are not nested with {.fn AIC} or {.fn BIC}."
    )
  }
  -found[own, added, drop = FALSE]
}

#' The null value of a parameter that only the larger model has, or `NULL`
#' @inheritParams nest
#' @noRd
added_parameter <- function(smaller, larger) {
  holds <- model_of(larger)$holds
  if (identical(holds$model, smaller$spec$model)) holds$at
}

#' Is that value on a boundary, as an infinite theta is?
#' @inheritParams nest
#' @noRd
adds_dispersion <- function(smaller, larger) {
  identical(added_parameter(smaller, larger), Inf)
}

#' The Wald test that a larger model reduces to a smaller one
#' @inheritParams nest
#' @param nesting List from `nest()`.
#' @noRd
wald_nested <- function(smaller, larger, nesting) {
  if (adds_dispersion(smaller, larger)) refuse_boundary_test()
  own <- seq_along(nesting$shift)
  kept <- setdiff(own, aliased_columns(larger))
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
  added <- added_parameter(smaller, larger)
  if (!is.null(added)) {
    weights <- rbind(weights, seq_len(ncol(weights)) == ncol(weights))
    values <- c(values, added)
  }
  wald(larger, weights, values)
}

#' Refuse a Wald or score test of an infinite theta
#' @noRd
refuse_boundary_test <- function() {
  abort(
    "invalid_statistic",
    "Only a likelihood-ratio test can compare a Poisson with a negative binomial.",
    i = "Under robust errors or sampling weights, use {.fn overdispersion_test}."
  )
}
