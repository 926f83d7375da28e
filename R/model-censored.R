#' The fitter of a model whose outcome has limits
#' @param family String.
#' @noRd
censored_fitter <- function(family) {
  force(family)
  function(formula, data = NULL, ..., left = 0, right = Inf, weights = NULL, subset = NULL,
           na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
           weight_type = NULL, vcov = "model", cluster = NULL, start = NULL, control = list()) {
    check_dots(...)
    request <- read_request(paste0("fit_", family))
    fit_censored(request, family, start, control)
  }
}

#' Tobit, truncated and Cragg regression
#'
#' Models of a normal latent outcome \eqn{y^* = x'b + e} that is seen only within
#' limits.
#' * `fit_tobit()`: a value beyond a limit is recorded as the limit (*censored*).
#' * `fit_truncated()`: a case beyond a limit is not in the sample at all.
#' * `fit_cragg()`: a probit decides whether a case leaves the limit, and a truncated
#'   regression how far. Tobit is the special case in which one index does both;
#'   [cragg_test()] tests that.
#'
#' @inheritParams fit_logit
#' @param formula A formula. For `fit_cragg()` it may be `y ~ x | z`, where `z`
#'   predicts leaving the limit. Without a bar both parts have the same terms.
#' @param left,right Numbers, or columns of `data`: the lower and upper limits. `-Inf` and
#'   `Inf` stand for none. A value is at a limit if it matches to the precision of a float,
#'   as Stata stores it. A value beyond a limit is an error, and so is a censored model with
#'   no case at one. Cragg's hurdle is the lower limit if there is one, and an upper limit
#'   then censors the amount.
#' @return A fit, whose last coefficient is `log_sigma`. [sigma()] gives the errors' SD.
#'   The probit's coefficients are prefixed `selection_`.
#' @details The coefficients are effects on the latent outcome. [predict()] and
#'   [partial_effects()] are about the observed one unless `type` says otherwise, and
#'   [mcdonald_moffitt()] splits an effect on it in two.
#' @inheritSection limited-responses Infinite estimates
#' @references DeMaris (2004), chapter 9.
#'
#' Cragg, J. G. (1971). Some statistical models for limited dependent variables with
#' application to the demand for durable goods. *Econometrica*, 39, 829-844.
#'
#' Tobin, J. (1958). Estimation of relationships for limited dependent variables.
#' *Econometrica*, 26, 24-36.
#' @examples
#' fit_tobit(hours ~ education + experience + young_children, work_hours)
#' fit_truncated(hours ~ experience + young_children, work_hours, subset = hours > 0)
#' fit_cragg(hours ~ experience | education + experience + young_children, work_hours)
#' @export
fit_tobit <- censored_fitter("tobit")

#' @rdname fit_tobit
#' @export
fit_truncated <- censored_fitter("truncated")

#' @rdname fit_tobit
#' @export
fit_cragg <- censored_fitter("cragg")

#' Fit a model of an outcome with limits
#' @param request List from `read_request()`.
#' @param family String.
#' @param start,control The user's values.
#' @noRd
fit_censored <- function(request, family, start, control) {
  is_cragg <- family == "cragg"
  fit <- new_limited_fit(
    if (is_cragg) split_at_bar(request) else request, "censored", family,
    c(paste0("socreg_", family), "socreg_censored"),
    function(frame) code_limited(frame, family == "truncated"), control
  )
  fit$constants <- fit$frame$limits
  fit$frame$limits <- NULL
  if (family != "truncated" && any(has_limits(fit)) && sum(limit_shares(fit)) == 0) {
    abort_uncensored(fit$frame)
  }
  finish_limited_fit(fit, censored_indexes(fit), start)
}

#' Whether a fit has a lower limit, and an upper one
#' @inheritParams passing_phrase
#' @noRd
has_limits <- function(fit) {
  !is.infinite(unlist(fit$constants))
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
  vapply(row_constants(fit, frame), function(limit) {
    if (identical(abs(limit), Inf)) 0 else tally(frame, frame_response(frame) == limit)$total
  }, 0) / frame$total_weight
}

#' The limits as text: each a number, or the name of its column
#' @inheritParams passing_phrase
#' @noRd
limit_phrases <- function(fit) {
  vapply(names(fit$constants), function(side) {
    recipe <- fit$frame$recipes[[paste0("(", side, ")")]]
    if (is.null(recipe)) format(fit$constants[[side]]) else expression_name(recipe)
  }, "")
}

#' The indexes that a censored fit's family has
#' @inheritParams passing_phrase
#' @noRd
censored_indexes <- function(fit) {
  indexes <- list(list(design = fit_design(fit)))
  if (fit$family == "cragg") {
    indexes[[1]][c("title", "where")] <- c("Amount, once past the limit", "passed")
    indexes[[2]] <- second_index(fit, "selection_", paste("Probit of", passing_phrase(fit)))
  }
  c(indexes, list(ancillary_index("log_sigma")))
}

#' The condition of being inside the limits, or past Cragg's hurdle
#' @param fit A censored fit.
#' @noRd
passing_phrase <- function(fit) {
  limits <- limit_phrases(fit)
  has <- has_limits(fit)
  if (all(has) && fit$family != "cragg") {
    return(paste(limits[1], "<", outcome_phrase(fit), "<", limits[2]))
  }
  paste(outcome_phrase(fit), if (has[1]) paste(">", limits[1]) else paste("<", limits[2]))
}

#' @export
estimator.socreg_censored <- function(fit) {
  function(fit) {
    fit$shares <- limit_shares(fit)
    if (sum(fit$shares) > 1 - 1e-12) {
      abort(
        "bad_outcome", "The outcome {.var {outcome_phrase(fit)}} is at a limit in every row used.",
        i = "With two values, it needs {.fn fit_probit}."
      )
    }
    if (fit$family == "cragg") check_hurdle(fit)
    estimate_limited(fit)
  }
}

#' Refuse a Cragg model with no case at its hurdle, or with rows that have no hurdle
#' @inheritParams passing_phrase
#' @noRd
check_hurdle <- function(fit) {
  side <- hurdle_side(fit)
  if (fit$shares[side] == 0 || tally(fit$frame, is.finite(row_constants(fit)[[side]]))$lowest == 0) {
    abort(
      "bad_outcome",
      "Cragg's model needs a finite limit for every row, and some cases at it. For
       {.var {outcome_phrase(fit)}} that limit is {limit_phrases(fit)[side]}.",
      i = "Set {.arg left} or {.arg right} to the limit, or use {.fn fit_truncated}."
    )
  }
}

#' Least squares on a model's first index, as a start
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @return List of `coefficients` and `log_sigma`.
#' @noRd
linear_start <- function(fit, model) {
  linear <- model
  linear$family <- "least_squares"
  linear$indexes <- model$indexes[1]
  linear$responses <- model$responses[1]
  linear$rows <- informing_rows(fit, fit$indexes[[1]]$where)
  start <- numeric(length(fit_design(fit)$names))
  totals <- engine_totals(linear, start, "observed", TRUE)
  step <- invert(totals$information) %*% totals$gradient
  coefficients <- drop(engine_basis_map(linear) %*% step)
  variance <- -2 * engine_totals(linear, coefficients, "observed", FALSE)$value / totals$weight
  list(coefficients = coefficients, log_sigma = log(max(sqrt(variance), 1e-8 * fit$frame$spread)))
}

#' Rows with the mean and variance of the values inside the limits, and those at them
#' @inheritParams passing_phrase
#' @noRd
condense_censored <- function(fit) {
  if (anyNA(fit$constants, recursive = TRUE)) {
    return(NULL)
  }
  frame <- fit$frame
  y <- as.numeric(frame_response(frame))
  weights <- (y > fit$constants$left & y < fit$constants$right) * (frame$weights %||% 1L)
  inside <- tally(frame, y, weights)
  mean <- inside$total / inside$weight
  variance <- tally(frame, (y - mean)^2, weights)$total / inside$weight
  # Two points match both moments and stay inside, as the lowest value is.
  below <- mean - inside$lowest
  above <- if (below > 0) variance / below else 0
  low <- if (below > 0) above / (above + below) else 0
  at_limit <- fit$shares > 0
  list(
    y = c(mean - below, mean + above, unlist(fit$constants, use.names = FALSE)[at_limit]),
    weights = c(inside$weight * c(low, 1 - low), frame$total_weight * fit$shares[at_limit])
  )
}

#' One limited value drawn for each row
#' @inheritParams passing_phrase
#' @param index Matrix of the rows' indexes.
#' @noRd
draw_censored <- function(fit, index) {
  limits <- range <- lapply(row_constants(fit), function(limit) {
    if (length(limit) == 1) rep(limit, nrow(index)) else take_rows(limit, fit$frame$rows)
  })
  side <- hurdle_side(fit)
  if (fit$family != "truncated") {
    is_open <- 1:2 != side | fit$family == "tobit"
    range[is_open] <- list(-Inf, Inf)[is_open]
  }
  sigma <- exp(index[, ncol(index)])
  ends <- (cbind(range[[1]] - index[, 1], range[[2]] - index[, 1])) / sigma
  # Areas are exact in the lower tail, so a range in the upper one is mirrored.
  way <- ifelse(ends[, 1] > 0, -1, 1)
  areas <- stats::pnorm(way * ends)
  error <- way * stats::qnorm(areas[, 1] + stats::runif(nrow(index)) * (areas[, 2] - areas[, 1]))
  y <- pmin(pmax(index[, 1] + sigma * error, limits[[1]]), limits[[2]])
  if (fit$family == "cragg") ifelse(stats::rnorm(length(y)) > index[, 2], limits[[side]], y) else y
}

censored_kind <- list(
  title = function(fit) {
    paste(
      c(tobit = "Tobit", truncated = "Truncated", cragg = "Cragg's hurdle")[[fit$family]],
      "regression"
    )
  },
  starts = function(fit, model) {
    linear <- linear_start(fit, model)
    second <- if (fit$family == "cragg") {
      index_start(fit, model, 2, -stats::qnorm(fit$shares[hurdle_side(fit)]))
    }
    list(c(linear$coefficients, second, linear$log_sigma))
  },
  condense = condense_censored, draw = draw_censored,
  targets = function(fit) {
    name <- outcome_phrase(fit)
    observed <- one_target(paste("the mean of", name), "mean")
    list(
      response = observed, observed = observed,
      latent = one_target(paste("the latent mean of", name), "latent"),
      conditional = one_target(
        paste("the mean of", name, "where", passing_phrase(fit)), "conditional"
      ),
      probability = one_target(paste0("P(", passing_phrase(fit), ")"), "selection", scale = "logit")
    )
  },
  outcome = function(fit) {
    phrases <- paste(c("below at", "above at"), limit_phrases(fit))
    is_truncated <- fit$family == "truncated"
    if (!is_truncated) {
      phrases <- paste0(phrases, " (", format_fixed(100 * fit$shares, 1), "% of cases)")
    }
    line <- if (any(has_limits(fit))) toString(phrases[has_limits(fit)]) else "nowhere"
    stats::setNames(
      line, c(tobit = "Censored", truncated = "Truncated", cragg = "Limited")[[fit$family]]
    )
  },
  statistics = function(fit) ancillary_line(fit, 1, "Sigma", exp),
  tests = function(fit) {
    c(
      if (fit$family != "truncated") list("Tobit against Cragg" = cragg_test),
      if (fit$family != "cragg") list("Link test" = link_test)
    )
  }
)
