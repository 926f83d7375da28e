# What the data determine where some coefficients are aliased or infinite.
#
# The data leave some directions of the coefficients open. A *margin* is a combination of
# a row's indexes on which its prediction depends, and it has a *state*:
#   0        no open direction moves it, so it has its finite value
#   1 or -1  every way to the likelihood's limit sends it to that end. By Farkas's lemma,
#            it is then a positive mixture of the margins that the fitted rows send there
#   NA       the data do not decide it
# None of this depends on how the columns were coded.

#' A fit's open directions, or `NULL` if it has none
#' @param fit An unclassed fit.
#' @return List: the `directions` as columns, each moving an index by about 1; the
#'   `tolerance` of such a move; the direction of `ascent`; and `forced`, a column for each
#'   margin that the fitted rows send to infinity, over the directions.
#' @noRd
open_directions <- function(fit) {
  separation <- fit$solution$separation
  if (!is.null(fit$solution$open) ||
    (is.null(separation) && ncol(fit$solution$dependencies) == 0)) {
    return(fit$solution$open)
  }
  model <- engine_model(fit, rows = fit$frame$rows)
  reach <- column_reach(model)
  reach[reach == 0] <- 1
  pad <- function(x) rbind(as.matrix(x), matrix(0, length(reach) - NROW(x), NCOL(x)))
  directions <- pad(fit$solution$dependencies)
  if (!is.null(separation)) {
    directions <- cbind(directions, echelon(pad(separation$free) * reach) / reach)
  }
  open <- list(
    directions = sweep(directions, 2, colSums(abs(directions) * reach), "/"),
    # A direction that was found from the information is less exact.
    tolerance = if (is.null(fit$solution$fixed)) 1e-7 else 1e-4
  )
  if (is.null(separation)) {
    return(open)
  }
  open$ascent <- drop(pad(separation$direction))
  margins <- model_of(fit)$margins(fit)
  rows <- separation$rows
  found <- distinct_margins(fit, on_rows(model, rows), open, margins$weights, margins$binds(rows))
  is_forced <- found$binds & abs(found$ascent) > 1e-6 * max(abs(found$ascent))
  # At one height along the ascent, the furthest in any direction is a corner of their cone.
  c(open, list(forced = t(found$moves[is_forced, , drop = FALSE] / found$ascent[is_forced])))
}

#' The sparsest columns that span the same space as some others
#' @param x Matrix.
#' @noRd
echelon <- function(x) {
  factored <- qr(t(x), LAPACK = TRUE)
  upper <- qr.R(factored)
  kept <- which(abs(diag(upper)) > 1e-6 * abs(upper[1]))
  t(
    backsolve(
      upper, upper[kept, , drop = FALSE], length(kept)
    )[, order(factored$pivot), drop = FALSE]
  )
}

#' The margins of a model each of whose indexes goes to infinity by itself
#' @param fit A fit.
#' @return List: the `weights` of the indexes in each margin, as columns; `binds(rows)`, which
#'   of them each row's likelihood depends on; and `ways(states)`, which gives for each index
#'   the `way` that it must go for the margins to reach their ends, and whether it `is_open`.
#' @noRd
separate_margins <- function(fit) {
  count <- length(fit$spec$indexes)
  list(
    weights = diag(count),
    binds = function(rows) {
      do.call(cbind, lapply(seq_len(count), function(k) rows %in% informing_rows(fit, k, rows)))
    },
    ways = function(states) list(way = replace(states, is.na(states), 0), is_open = is.na(states))
  )
}

#' How far each row's margins move along a mixture of the open directions that nothing cancels
#' @inheritParams distinct_margins
#' @noRd
mixed_moves <- function(fit, model, open, margins) {
  mixture <- 1 + (seq_len(ncol(open$directions)) * 0.7548776662)^2 %% 1
  index_moves(fit, model, open$directions %*% mixture) %*% margins
}

#' The margins of a model's rows, each distinct row taken once
#' @param fit An unclassed fit.
#' @param model An engine model of the rows.
#' @param open List from `open_directions()`.
#' @param margins Matrix: a column of weights on the indexes for each.
#' @param binds Logical matrix: which of them each row's likelihood depends on; or `NULL`.
#' @return List: each row's `kind`; and for each margin of each kind, its `moves` along the
#'   open directions and along the `ascent`, and whether it `binds`.
#' @noRd
distinct_margins <- function(fit, model, open, margins, binds = NULL) {
  keys <- cbind(round(mixed_moves(fit, model, open, margins), 10), binds)
  kind <- group_codes(asplit(keys, 2))
  firsts <- which(!duplicated(kind))
  model <- on_rows(model, used_rows(model)[firsts])
  along <- function(direction) as.vector(index_moves(fit, model, direction) %*% margins)
  moves <- matrix(apply(open$directions, 2, along), ncol = ncol(open$directions))
  list(
    kind = kind, moves = moves * (abs(moves) > open$tolerance),
    ascent = if (!is.null(open$ascent)) along(open$ascent), binds = as.vector(binds[firsts, ])
  )
}

#' The state of each margin of a model's rows, or `NULL` if the fit leaves nothing open
#' @inheritParams distinct_margins
#' @noRd
margin_states <- function(fit, model, margins = model_of(fit)$margins(fit)$weights) {
  open <- open_directions(fit)
  if (is.null(open) || length(used_rows(model)) == 0) {
    return(NULL)
  }
  found <- distinct_margins(fit, model, open, margins)
  states <- ifelse(rowSums(found$moves != 0) > 0, NA, 0)
  asked <- which(is.na(states) & (found$ascent %||% 0) != 0)
  if (length(asked) > 0) {
    side <- sign(found$ascent[asked])
    queries <- t(found$moves[asked, , drop = FALSE] * side)
    states[asked] <- ifelse(within_cone(open$forced, queries, 100 * open$tolerance), side, NA)
  }
  matrix(states, ncol = ncol(margins))[found$kind, , drop = FALSE]
}

#' Which of some vectors are positive mixtures of others
#' @param corners,queries Matrices with a column for each vector.
#' @param tolerance Number, relative to a query's length.
#' @noRd
within_cone <- function(corners, queries, tolerance) {
  queries <- sweep(queries, 2, sqrt(colSums(queries^2)), "/")
  is_within <- rep(NA, ncol(queries))
  while (anyNA(is_within)) {
    pending <- which(is.na(is_within))
    rest <- queries[, pending, drop = FALSE]
    nearest <- nearest_in_cone(corners, rest[, 1], tolerance)
    distance <- sqrt(sum(nearest$gap^2))
    # The corners that hold one query, or the plane that parts it from them, settle others.
    is_settled <- if (distance > tolerance) {
      drop(crossprod(rest, nearest$gap)) > tolerance * distance
    } else {
      factored <- qr(corners[, nearest$active, drop = FALSE])
      colSums(qr.resid(factored, rest)^2) <= tolerance^2 &
        colSums(qr.coef(factored, rest) < -1e-12, na.rm = TRUE) == 0
    }
    is_within[c(pending[1], pending[is_settled])] <- distance <= tolerance
  }
  is_within
}

#' Least squares with positive weights (Lawson and Hanson 1974)
#' @inheritParams within_cone
#' @param query Numeric vector of length 1.
#' @return List of the `active` corners, and the `gap` that they leave.
#' @noRd
nearest_in_cone <- function(corners, query, tolerance) {
  active <- integer()
  weights <- numeric()
  gap <- query
  for (round in seq_len(10 * (length(query) + 1))) {
    pull <- drop(crossprod(corners, gap))
    best <- which.max(pull)
    if (sum(gap^2) <= tolerance^2 || !isTRUE(pull[best] > 1e-12 * sqrt(sum(corners[, best]^2)))) {
      break
    }
    active <- c(active, best)
    weights <- c(weights, 0)
    repeat {
      trial <- if (length(active) > 0) qr.coef(qr(corners[, active, drop = FALSE]), query)
      trial[is.na(trial)] <- 0
      if (all(trial > 0)) break
      shares <- ifelse(trial > 0, Inf, weights / pmax(weights - trial, 1e-300))
      weights <- (weights + min(shares) * (trial - weights))[-which.min(shares)]
      active <- active[-which.min(shares)]
    }
    weights <- as.numeric(trial)
    gap <- query - drop(corners[, active, drop = FALSE] %*% weights)
  }
  list(active = active, gap = gap)
}

#' A model of a target whose rows have gone to their limits
#' @inheritParams distinct_margins
#' @param target A target that is not linear.
#' @param states Matrix from `margin_states()`, or `NULL`.
#' @return The model, with the `values` of its rows where any has moved: infinite where one
#'   runs off, and NA where the data do not determine it. `is_saturated` marks those
#'   that no finite coefficient affects.
#' @noRd
at_infinity <- function(fit, model, target, states = margin_states(fit, model)) {
  if (isTRUE(all(states == 0))) {
    return(model)
  }
  ways <- model_of(fit)$margins(fit)$ways(states)
  spread <- fit$frame$spread %||% 1
  has_parts <- can(fit, "second_formula") || can(fit, "selection")
  # Two parts go at two rates, since a prediction that depends on their race has no limit.
  far <- function(first, second) {
    with_offsets(model, function(offset, k) {
      distance <- if (k == 1) first * spread else if (has_parts) second else first
      if (all(ways$way[, k] == 0)) {
        offset
      } else {
        (offset %||% 0) + over_data_rows(distance * ways$way[, k], model)
      }
    })
  }
  evaluate <- function(model, wanted) {
    row_values(model, engine_coefficients(fit), wanted, target$request)
  }
  nearer <- evaluate(far(1e4, 3e4), "value")
  model <- far(9e4, 6e4)
  values <- evaluate(model, "value")
  gaps <- ifelse(values == nearer, 0, values - nearer) / if (target$scale == "identity") {
    spread
  } else {
    1
  }
  is_moving <- !abs(gaps) <= 1e-3 | is.na(gaps)
  values[is_moving] <- ifelse(
    target$scale == "identity" & abs(gaps) > 100, gaps * Inf, NA
  )[is_moving]
  slopes <- as.matrix(evaluate(model, "slope"))
  values[rowSums(ways$is_open & (slopes != 0 | is.na(slopes))) > 0] <- NA
  if (isTRUE(model_of(fit)$is_mixture) && !target$request %in% c("mean", "probability")) {
    # Either part alone can make a row's zero certain, so the data decide neither.
    values[rowSums(ways$way != 0 | ways$is_open) > 1 & !states[, 2] %in% -1] <- NA
  }
  c(
    model,
    list(values = values, is_saturated = rowSums(ways$way != 0) > 0 & rowSums(slopes != 0) == 0)
  )
}
