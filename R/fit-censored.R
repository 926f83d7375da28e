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
    fit_censored(request, family, check_limits(left, right), start, control)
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
#' @param left,right Numbers: the lower and upper limits. `-Inf` and `Inf` stand for
#'   none. A value beyond a limit is an error. Cragg's hurdle is the lower limit if
#'   there is one, and an upper limit then censors the amount.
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
#' @param limits List from `check_limits()`.
#' @param start,control The user's values.
#' @noRd
fit_censored <- function(request, family, limits, start, control) {
  is_cragg <- family == "cragg"
  fit <- new_limited_fit(
    if (is_cragg) split_at_bar(request) else request, "censored", family,
    c(paste0("socreg_", family), "socreg_censored"),
    function(frame) code_limited(frame, limits, family == "truncated"), control,
    constants = limits, hurdle = if (is.finite(limits$left)) limits$left else limits$right
  )
  finish_limited_fit(fit, censored_indexes(fit), start)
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

#' The limits as a list
#' @param left,right The user's values.
#' @noRd
check_limits <- function(left, right) {
  is_number <- function(x) is.numeric(x) && length(x) == 1 && !is.na(x)
  if (!is_number(left) || !is_number(right) || left >= right) {
    abort(
      "bad_argument",
      "{.arg left} and {.arg right} must each be one number, {.arg left} the lower.",
      i = "For an upper limit alone, add {.code left = -Inf}."
    )
  }
  list(left = as.numeric(left), right = as.numeric(right))
}

#' The condition of being inside the limits, or past Cragg's hurdle
#' @param fit A censored fit.
#' @noRd
passing_phrase <- function(fit) {
  limits <- vapply(fit$constants, format, "")
  has <- is.finite(unlist(fit$constants))
  if (all(has) && fit$family != "cragg") {
    return(paste(limits[1], "<", outcome_phrase(fit), "<", limits[2]))
  }
  paste(outcome_phrase(fit), if (has[1]) paste(">", limits[1]) else paste("<", limits[2]))
}

#' @export
estimator.socreg_censored <- function(fit) {
  function(fit) {
    frame <- fit$frame
    y <- frame_response(frame)
    share_at <- function(limit) {
      if (is.finite(limit)) tally(frame, y == limit)$total / frame$total_weight else 0
    }
    fit$shares <- vapply(fit$constants, share_at, 0)
    if (sum(fit$shares) > 1 - 1e-12) {
      abort(
        "bad_outcome", "The outcome {.var {outcome_phrase(fit)}} is at a limit in every row used.",
        i = "With two values, it needs {.fn fit_probit}."
      )
    }
    if (fit$family == "cragg" && share_at(fit$hurdle) == 0) {
      abort(
        "bad_outcome", "No case of {.var {outcome_phrase(fit)}} is at the limit, {fit$hurdle}.",
        i = "Set {.arg left} or {.arg right} to the limit, or use {.fn fit_truncated}."
      )
    }
    estimate_limited(fit)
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
  limits <- range <- unlist(fit$constants)
  if (fit$family != "truncated") {
    is_open <- range != fit$hurdle | fit$family == "tobit"
    range[is_open] <- c(-Inf, Inf)[is_open]
  }
  sigma <- exp(index[, ncol(index)])
  ends <- (matrix(range, nrow(index), 2, byrow = TRUE) - index[, 1]) / sigma
  # Areas are exact in the lower tail, so a range in the upper one is mirrored.
  way <- ifelse(ends[, 1] > 0, -1, 1)
  areas <- stats::pnorm(way * ends)
  error <- way * stats::qnorm(areas[, 1] + stats::runif(nrow(index)) * (areas[, 2] - areas[, 1]))
  y <- pmin(pmax(index[, 1] + sigma * error, limits[1]), limits[2])
  if (fit$family == "cragg") y[stats::rnorm(length(y)) > index[, 2]] <- fit$hurdle
  y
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
      index_start(fit, model, 2, -stats::qnorm(fit$shares[unlist(fit$constants) == fit$hurdle]))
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
    limits <- unlist(fit$constants)
    phrases <- paste(c("below at", "above at"), vapply(limits, format, ""))
    is_truncated <- fit$family == "truncated"
    if (!is_truncated) {
      phrases <- paste0(phrases, " (", format_fixed(100 * fit$shares, 1), "% of cases)")
    }
    line <- if (any(is.finite(limits))) toString(phrases[is.finite(limits)]) else "nowhere"
    stats::setNames(
      line, c(tobit = "Censored", truncated = "Truncated", cragg = "Limited")[[fit$family]]
    )
  },
  statistics = function(fit) ancillary_line(fit, "log_sigma", "Sigma", exp),
  tests = function(fit) {
    c(
      if (fit$family != "truncated") list("Tobit against Cragg" = cragg_test),
      if (fit$family != "cragg") list("Link test" = link_test)
    )
  }
)
