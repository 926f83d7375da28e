#' Predictions from a fit
#'
#' @param object A socreg fit.
#' @param newdata Data frame with the model's predictors. The default is the
#'   fitted rows. Expressions such as `I(x - mean(x))` and `poly(x, 2)` keep the
#'   constants of the fitted data.
#' @param type String: `"response"` for the outcome's mean or the event's
#'   probability; `"link"` for \eqn{x'b}, which is `glm`'s default; or `"terms"`
#'   for each term's centred share of \eqn{x'b}.
#' @param se.fit Logical: also return standard errors?
#' @param interval String: `"none"`, `"confidence"` for the mean, or
#'   `"prediction"` for a new case of a linear model.
#' @param level Number: the confidence level.
#' @param weights Numeric vector: the precision weights of the new cases, for a
#'   prediction interval from a weighted fit. Weights that [fit_wls()] estimated
#'   are estimated for the new cases too.
#' @param ... Not used.
#' @return As [predict.lm()]: a named vector; with an interval, a matrix of `fit`,
#'   `lwr` and `upr`; with `se.fit = TRUE`, a list of `fit`, `se.fit`, `df` and
#'   `residual.scale`. A row with a missing predictor gives `NA`.
#'
#' @details An interval for a probability is built on the link scale, so it stays
#'   between 0 and 1. Scobit's is built on the log odds, and includes the
#'   uncertainty of alpha.
#'
#'   A value beyond the observed range of its predictor draws a warning of class
#'   `socreg_extrapolation`. A row that the data cannot determine, such as an
#'   empty cell of an interaction, gives `NA` and a warning.
#' @examples
#' line <- fit_ols(happiness ~ years, marriages)
#' predict(line, data.frame(years = 15), interval = "prediction")
#'
#' fit <- fit_logit(working ~ young_children + age, wives)
#' predict(fit, data.frame(young_children = 0:2, age = 35), interval = "confidence")
#' @export
predict.socreg_fit <- function(object, newdata = NULL,
                               type = c("response", "link", "terms"),
                               se.fit = FALSE,
                               interval = c("none", "confidence", "prediction"),
                               level = 0.95, weights = NULL, ...) {
  check_dots(...)
  fit <- unclass(check_intact(object))
  type <- check_choice(type, c("response", "link", "terms"))
  interval <- check_choice(interval, c("none", "confidence", "prediction"))
  check_level(level)
  wants_error <- check_flag(se.fit) || interval != "none"
  frame <- if (is.null(newdata)) fit$frame else new_frame(fit, newdata)
  shape <- function(x) {
    if (is.null(newdata)) pad_excluded(fit, name_rows(x, frame)) else over_new_rows(x, frame)
  }
  if (!is.null(newdata)) warn_extrapolation(fit, frame)
  if (type == "terms") {
    if (wants_error) {
      abort("bad_argument", "{.code type = \"terms\"} has no standard errors or intervals.")
    }
    return(term_predictions(fit, frame, shape))
  }
  predicted <- with_progress("Predicting", predict_rows(
    fit, frame, if (type == "link") "index" else "value", wants_error, !is.null(newdata)
  ))
  result <- predicted$estimate
  if (interval != "none") {
    check_unbiased(fit, "An interval")
    if (interval == "prediction") {
      if (!is.null(newdata)) weights <- weights %||% estimated_precisions(fit, newdata)
      predicted$noise <- new_case_variance(fit, frame, weights, is.null(newdata))
    }
    result <- cbind(result, prediction_limits(fit, frame, predicted, type, level))
    colnames(result) <- c("fit", "lwr", "upr")
  }
  if (!se.fit) {
    return(shape(result))
  }
  list(
    fit = shape(result), se.fit = shape(predicted$error), df = fit$variance$df,
    residual.scale = if (is_least_squares(fit)) sqrt(mean_square_error(fit)) else 1
  )
}

#' Predictions on a frame's rows
#' @param fit An unclassed fit.
#' @param frame Its frame, or a new one.
#' @param wanted String: "index" or "value".
#' @param with_error Logical.
#' @param is_new Logical: might some rows be beyond what the fit determines?
#' @return List of `estimate`, and perhaps `error`.
#' @noRd
predict_rows <- function(fit, frame, wanted, with_error = FALSE, is_new = FALSE) {
  model <- engine_model(fit, frame, frame$rows)
  coefficients <- engine_coefficients(fit)
  estimate <- first_column(row_values(model, coefficients, wanted))
  error <- if (with_error) {
    sqrt(pmax(0, row_values(
      model, coefficients, paste0(wanted, "_variance"), "mean", fit$variance$working
    )))
  }
  if (wanted == "index" && identical(fit$boundary, "divergent")) estimate[] <- NA
  side <- separated_side(fit, model)
  ends <- which(side != 0)
  estimate[ends] <- if (wanted == "index") side[ends] * Inf else side[ends] > 0
  unknown <- if (is_new) undetermined_rows(fit, model, side)
  if (any(unknown)) {
    warn(
      "not_estimable",
      "The fitted data cannot determine a prediction for
       {describe_rows(frame, used_rows(frame)[unknown])} of {.arg newdata}.",
      i = "It depends on a coefficient that is NA, so it is NA too."
    )
    estimate[unknown] <- NA
  }
  if (with_error) {
    is_pinned <- moves_along(fit, model, fit$variance$pinned$directions)
    error[!is.finite(estimate) | side != 0 | is_pinned] <- NA
  }
  list(estimate = estimate, error = error)
}

#' A vector, or a matrix's first column
#' @param x Vector or matrix.
#' @noRd
first_column <- function(x) {
  if (is.matrix(x)) x[, 1] else x
}

#' For each row, 1 or -1 if separation sends it to that end, and otherwise 0
#' @param fit A fit.
#' @param model An engine model of the rows.
#' @return Numeric vector, or a single 0 if the fit has no separation.
#' @noRd
separated_side <- function(fit, model) {
  if (is.null(fit$separation)) {
    return(0)
  }
  margin <- times_columns(model, fit$separation$direction)[, 1]
  sign(margin) * (abs(margin) > 1e-4)
}

#' Which rows' predictions depend on a coefficient that the data leave open
#' @inheritParams separated_side
#' @param side Result of `separated_side()`.
#' @noRd
undetermined_rows <- function(fit, model, side) {
  moves_along(fit, model, fit$dependencies) |
    (side == 0 & moves_along(fit, model, fit$separation$free))
}

#' Which rows' indexes change along any of some directions
#' @inheritParams separated_side
#' @param directions Matrix with a row for each coefficient, or `NULL`.
#' @noRd
moves_along <- function(fit, model, directions) {
  if (length(directions) == 0) {
    return(FALSE)
  }
  directions <- as.matrix(directions)[seq_along(fit_design(fit)$names), , drop = FALSE]
  reach <- pmax(column_reach(model), column_reach(engine_model(fit, rows = fit$frame$rows)))
  moved <- FALSE
  for (k in seq_len(ncol(directions))) {
    # Rounding, and the rank tolerance, leave a little of what cancels.
    size <- sum(abs(directions[, k]) * reach)
    moved <- moved | abs(times_columns(model, directions[, k])[, 1]) > 1e-7 * size
  }
  moved
}

#' The limits of an interval around each prediction
#' @inheritParams predict_rows
#' @param predicted List from `predict_rows()`, with `noise` for a new case.
#' @param type String: "response" or "link".
#' @param level Number.
#' @noRd
prediction_limits <- function(fit, frame, predicted, type, level) {
  df <- fit$variance$df
  error <- sqrt(predicted$error^2 + (predicted$noise %||% 0))
  if (type == "link" || is_least_squares(fit)) {
    return(wald_limits(predicted$estimate, error, level, df))
  }
  if (fit$family == "scobit") {
    return(probability_limits(fit, predicted$estimate, error, level))
  }
  index <- predict_rows(fit, frame, "index", with_error = TRUE)
  index$error[is.na(error)] <- NA
  binary_links[[fit$family]]$probability(wald_limits(index$estimate, index$error, level, df))
}

#' Limits for probabilities, by the delta method on the link scale, or for scobit
#' on the log odds
#' @param fit A binary fit.
#' @inheritParams wald_limits
#' @noRd
probability_limits <- function(fit, estimate, error, level) {
  link <- binary_links[[if (fit$family == "scobit") "logit" else fit$family]]
  index <- link$quantile(pmin(estimate, 1))
  spread <- ifelse(is.finite(index), error / link$density(index), 0 * error)
  link$probability(wald_limits(index, spread, level, fit$variance$df))
}

#' The error variance of a new case in each row
#' @inheritParams predict_rows
#' @param weights The user's value.
#' @param is_own Logical: are these the fitted rows?
#' @noRd
new_case_variance <- function(fit, frame, weights, is_own) {
  if (!is.null(fit$frame$event)) {
    abort(
      "invalid_statistic", "A binary outcome has no prediction interval: it is 0 or 1.",
      i = "Use {.code interval = \"confidence\"} for its probability."
    )
  }
  if (is.null(weights) && identical(fit$frame$weight_type, "precision")) {
    if (is_own) {
      weights <- over_data_rows(row_precisions(frame), frame)
    } else {
      warn(
        "assumed_weights", "The new cases are taken to have weight 1.",
        i = "The fit is weighted, so give their weights with {.arg weights}."
      )
    }
  }
  weights <- weights %||% 1
  if (!is.numeric(weights) || !length(weights) %in% c(1, frame$size) ||
    any(weights < 0, na.rm = TRUE)) {
    abort("bad_weights", "{.arg weights} must be a number, 0 or more, for each row.")
  }
  mean_square_error(fit) / if (length(weights) == 1) weights else take_rows(weights, frame$rows)
}

#' Each term's share of the index, centred on the fitted rows
#' @inheritParams predict_rows
#' @param shape Function that names and pads the rows.
#' @noRd
term_predictions <- function(fit, frame, shape) {
  design <- fit_design(fit)
  check_finite_fit(fit, "Each term's share")
  terms <- predictor_terms(design)
  coefficients <- engine_coefficients(fit)[seq_along(design$names)]
  vectors <- outer(design$term_of, terms, "==") * coefficients
  shares <- times_columns(engine_model(fit), vectors)
  centres <- colMeans(shares) * design$intercept
  shares <- sweep(times_columns(engine_model(fit, frame, frame$rows), vectors), 2, centres)
  colnames(shares) <- design$labels[terms]
  structure(shape(shares), constant = sum(centres, coefficients[which(design$intercept)]))
}

#' Warn of new values beyond the observed range of their predictor
#' @inheritParams predict_rows
#' @noRd
warn_extrapolation <- function(fit, frame) {
  observed <- frame_inputs(fit$frame, design_positions(fit_design(fit)))
  beyond <- character()
  for (name in names(observed)) {
    old <- observed[[name]]
    if (!is_plain_vector(old) || is_category(old) || is.character(old)) next
    seen <- tally(fit$frame, old)
    new <- digest(frame$inputs[name])
    if (new[1] < seen$lowest || new[2] > seen$highest) {
      ends <- old[match(c(seen$lowest, seen$highest), unclass(old))]
      ends <- c(format(ends[1], digits = 4), format(ends[2], digits = 4))
      beyond <- c(beyond, paste0("`", name, "` (observed from ", ends[1], " to ", ends[2], ")"))
    }
  }
  if (length(beyond) > 0) {
    warn(
      "extrapolation",
      "Extrapolation: {.arg newdata} goes outside the range of {listing(beyond, quote = '')}.",
      i = "The data cannot show whether the model holds there."
    )
  }
}
