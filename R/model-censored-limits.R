# A censored model's limits, which may differ by row.

#' Whether a fit has a lower limit, and an upper one
#' @inheritParams passing_phrase
#' @noRd
has_limits <- function(fit) {
  !is.infinite(unlist(fit$spec$fixed_responses))
}

#' Which limit is Cragg's hurdle: 1 or 2
#' @inheritParams passing_phrase
#' @noRd
hurdle_side <- function(fit) {
  2 - has_limits(fit)[[1]]
}

#' The share of the cases at each limit
#' @inheritParams passing_phrase
#' @noRd
limit_shares <- function(fit) {
  frame <- fit$frame
  vapply(fixed_responses(fit, frame), function(limit) {
    if (identical(abs(limit), Inf)) 0 else tally(frame, frame_response(frame) == limit)$total
  }, 0) / frame$total_weight
}

#' The limits as text: each a number, or the name of its column
#' @inheritParams passing_phrase
#' @noRd
limit_phrases <- function(fit) {
  vapply(names(fit$spec$fixed_responses), function(side) {
    recipe <- fit$frame$recipes[[paste0("(", side, ")")]]
    if (is.null(recipe)) format(fit$spec$fixed_responses[[side]]) else expression_name(recipe)
  }, "")
}

#' The condition of being inside the limits, or past Cragg's hurdle
#' @param fit A censored fit.
#' @noRd
passing_phrase <- function(fit) {
  limits <- limit_phrases(fit)
  has <- has_limits(fit)
  if (all(has) && fit$spec$family != "cragg") {
    return(paste(limits[1], "<", outcome_phrase(fit), "<", limits[2]))
  }
  paste(outcome_phrase(fit), if (has[1]) paste(">", limits[1]) else paste("<", limits[2]))
}

#' Refuse a Cragg model with no case at its hurdle, or with rows that have no hurdle
#' @inheritParams passing_phrase
#' @param shares Result of `limit_shares()`, which is returned.
#' @noRd
check_hurdle <- function(fit, shares) {
  side <- hurdle_side(fit)
  if (shares[side] == 0 || tally(fit$frame, is.finite(fixed_responses(fit)[[side]]))$lowest == 0) {
    abort(
      "bad_outcome",
      "Cragg's model needs a finite limit for every row, and some cases at it. For
       {.var {outcome_phrase(fit)}} that limit is {limit_phrases(fit)[side]}.",
      i = "Set {.arg left} or {.arg right} to the limit, or use {.fn fit_truncated}."
    )
  }
  shares
}

#' Rows with the mean and variance of the values inside the limits, and those at them
#' @inheritParams passing_phrase
#' @noRd
condense_censored <- function(fit) {
  if (anyNA(fit$spec$fixed_responses, recursive = TRUE)) {
    return(NULL)
  }
  frame <- fit$frame
  y <- as.numeric(frame_response(frame))
  weights <- (
    y > fit$spec$fixed_responses$left & y < fit$spec$fixed_responses$right
  ) * (frame$weights %||% 1L)
  inside <- tally(frame, y, weights)
  mean <- inside$total / inside$weight
  variance <- tally(frame, (y - mean)^2, weights)$total / inside$weight
  # Two points match both moments and stay inside, as the lowest value is.
  below <- mean - inside$lowest
  above <- if (below > 0) variance / below else 0
  low <- if (below > 0) above / (above + below) else 0
  at_limit <- fit$solution$outcome > 0
  list(
    y = c(
      mean - below, mean + above, unlist(fit$spec$fixed_responses, use.names = FALSE)[at_limit]
    ),
    weights = c(
      inside$weight * c(low, 1 - low), frame$total_weight * fit$solution$outcome[at_limit]
    )
  )
}

#' One limited value drawn for each row
#' @inheritParams passing_phrase
#' @param index Matrix of the rows' indexes.
#' @noRd
draw_censored <- function(fit, index) {
  limits <- range <- lapply(fixed_responses(fit), function(limit) {
    if (length(limit) == 1) rep(limit, nrow(index)) else take_rows(limit, fit$frame$rows)
  })
  side <- hurdle_side(fit)
  if (fit$spec$family != "truncated") {
    is_open <- 1:2 != side | fit$spec$family == "tobit"
    range[is_open] <- list(-Inf, Inf)[is_open]
  }
  sigma <- exp(index[, ncol(index)])
  ends <- (cbind(range[[1]] - index[, 1], range[[2]] - index[, 1])) / sigma
  # Areas are exact in the lower tail, so a range in the upper one is mirrored.
  way <- ifelse(ends[, 1] > 0, -1, 1)
  areas <- stats::pnorm(way * ends)
  error <- way * stats::qnorm(areas[, 1] + stats::runif(nrow(index)) * (areas[, 2] - areas[, 1]))
  y <- pmin(pmax(index[, 1] + sigma * error, limits[[1]]), limits[[2]])
  if (fit$spec$family == "cragg") {
    ifelse(stats::rnorm(length(y)) > index[, 2], limits[[side]], y)
  } else {
    y
  }
}

#' `survival::survreg()`
#' @inheritParams passing_phrase
#' @noRd
survreg_counterpart <- function(fit) {
  y <- row_response(fit$frame)
  limits <- lapply(
    fixed_responses(fit), function(x) if (length(x) == 1) x else take_rows(x, fit$frame$rows)
  )
  run_survreg(fit, replace(y, y <= limits$left, NA), replace(y, y >= limits$right, NA), "gaussian")
}

#' A fit's counterpart from `survreg`
#' @param fit A fit.
#' @param lower,upper Numeric vectors: the bounds of each outcome, NA where open.
#' @param distribution String: as `survreg` names it.
#' @noRd
run_survreg <- function(fit, lower, upper, distribution) {
  rlang::check_installed("survival")
  frame <- fit$frame
  # survreg takes neither a weight of 0 nor a contrasts argument.
  kept <- (row_weights(frame) %||% 1) > 0
  columns <- stats::model.matrix(fit)[, fit$spec$indexes[[1]]$basis$kept, drop = FALSE]
  offset <- take_rows(frame$offset, frame$rows) %||% numeric(length(lower))
  outcome <- survival::Surv(lower, upper, type = "interval2")
  base <- survival::survreg(
    outcome ~ 0 + columns + offset(offset),
    weights = row_weights(frame), subset = kept, dist = distribution
  )
  named <- function(x) stats::setNames(x, c(colnames(columns), "log_sigma")[seq_along(x)])
  list(
    fitter = "survreg", coefficients = named(c(base$coefficients, log(base$scale))),
    errors = named(sqrt(diag(base$var)))
  )
}

#' Those shares, which must leave some cases inside the limits
#' @inheritParams passing_phrase
#' @noRd
uncensored_shares <- function(fit) {
  shares <- limit_shares(fit)
  if (sum(shares) > 1 - 1e-12) {
    abort(
      "bad_outcome", "The outcome {.var {outcome_phrase(fit)}} is at a limit in every row used.",
      i = "With two values, it needs {.fn fit_probit}."
    )
  }
  shares
}

#' A new fit in which some case is censored, and no pile of cases just misses a limit
#' @inheritParams passing_phrase
#' @noRd
check_censored <- function(fit) {
  is_empty <- has_limits(fit) & limit_shares(fit) == 0
  if (any(is_empty)) {
    check_piles(fit$frame, fit$spec$fixed_responses[is_empty], all(is_empty == has_limits(fit)))
  }
  fit
}
