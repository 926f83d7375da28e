# Each row's part in a Cox fit: its scores and residuals.

#' What a fit's partial likelihood knows of its times and rows (src/pass/partial.h)
#' @param fit An unclassed fit.
#' @param with_scores Logical.
#' @param emphasis Numeric vector that weighs each event time, or `NULL`.
#' @noRd
partial_parts <- function(fit, with_scores = FALSE, emphasis = NULL) {
  if (with_scores) check_row_scores(fit)
  fit$frame$risk$emphasis <- emphasis
  engine_partial_parts(engine_model(fit), engine_coefficients(fit), with_scores)
}

#' A fit whose rows have a Cox fit's scores, from which any sandwich can be made
#' @param fit A fit.
#' @param scores Matrix over its rows used and its working parameters.
#' @noRd
as_row_scores <- function(fit, scores = partial_parts(fit, TRUE)$scores) {
  fit <- unclass(fit)
  frame <- fit$frame
  size <- ncol(scores)
  frame$variables <- list(1, matrix(0, frame$size, size))
  frame$variables[[2]][used_rows(frame), ] <- scores
  frame$response <- 1
  frame$risk <- NULL
  design <- list(terms = list(list(variables = 2L)), names = character(size), takes_offset = FALSE)
  fit$frame <- frame
  fit$spec$family <- "least_squares"
  fit$spec$indexes <- list(list(design = design, basis = plain_basis(numeric(size))))
  fit$solution$finite <- numeric(size)
  fit
}

#' A Cox fit's residuals
#' @param fit An unclassed fit.
#' @param type String.
#' @noRd
cox_residuals <- function(fit, type) {
  frame <- fit$frame
  is_event <- take_rows(frame$spells$cause, frame$rows) == 1L
  parts <- partial_parts(fit, type %in% c("score", "dfbeta"))
  if (!type %in% c("score", "dfbeta", "schoenfeld")) {
    return(spell_residuals(is_event, is_event - parts$residuals, type))
  }
  check_finite_fit(fit, "This residual")
  kept <- estimated_columns(fit)
  map <- basis_map(fit)[kept, , drop = FALSE]
  found <- switch(type,
    score = parts$scores %*% solve(map, tol = 0),
    dfbeta = tcrossprod(parts$scores %*% fit$solution$bread, map) *
      (row_weights(frame) %||% 1) / pmax(1, take_rows(frame_counts(frame), frame$rows) %||% 1),
    schoenfeld_residuals(fit, parts) %*% solve(map, tol = 0)
  )
  colnames(found) <- names(fit$coefficients)[kept]
  structure(found, is_by_event = if (type == "schoenfeld") TRUE)
}

#' Each event's working columns less their mean in its risk set, in order of time
#' @param fit An unclassed fit.
#' @param parts Result of `partial_parts()`.
#' @return Matrix. Its attributes give each event's `rows` in the data and its event `times`.
#' @noRd
schoenfeld_residuals <- function(fit, parts) {
  check_steady(fit, "A Schoenfeld residual")
  risk <- fit$frame$risk
  rows <- weighted_rows(fit$frame)
  rows <- rows[fit$frame$spells$cause[rows] == 1L]
  times <- risk$slot_time[risk$last_slot[rows] + 1L] + 1L
  rows <- rows[order(times)]
  times <- sort(times)
  model <- with_offsets(engine_model(fit, rows = rows))
  columns <- apply(basis_map(fit), 2, function(unit) row_values(model, unit, "index"))
  structure(
    matrix(columns, length(rows)) - t(parts$event_means)[times, , drop = FALSE],
    dimnames = list(value_labels(risk$time)[times], NULL), rows = rows, times = times
  )
}
