#' Fitted values and residuals
#'
#' Both are computed when asked for, so a fit stores neither.
#'
#' @param object A socreg fit.
#' @param type String. As for [lm()] and [glm()]:
#'   * `"response"`: the outcome less its fitted value;
#'   * `"pearson"`: that over its modelled SD, times the root of the weight;
#'   * `"deviance"`: the signed root of the row's share of the deviance;
#'   * `"working"`: the response residual on the scale of \eqn{x'b};
#'   * `"partial"`: a column for each term, holding the working residual plus
#'     that term's share of \eqn{x'b}.
#'
#'   The default is `"deviance"` for binary and plain count models, `"pearson"` for
#'   other counts, and otherwise `"response"`. Categories, censored outcomes and selected
#'   samples have that type alone. For categories it is a matrix of each indicator less
#'   its probability, and for a selected sample it is measured from the selected mean.
#' @param ... Not used.
#' @return A named vector with a value for each row used. Under
#'   `na.action = na.exclude`, dropped rows are there too, as `NA`.
#' @examples
#' line <- fit_ols(happiness ~ years, marriages)
#' cbind(marriages, fitted = fitted(line), residual = residuals(line))
#' @export
residuals.socreg_fit <- function(object, type = NULL, ...) {
  check_dots(...)
  fit <- unclass(check_intact(object))
  types <- residual_types(fit)
  type <- check_choice(
    type %||% types[1], types, "type"
  )
  if (type == "partial") {
    shares <- stats::predict(object, type = "terms")
    return(pad_excluded(fit, row_residuals(fit, "working")) + shares)
  }
  pad_excluded(fit, row_residuals(fit, type, named = TRUE))
}

#' @rdname residuals.socreg_fit
#' @export
fitted.socreg_fit <- function(object, ...) {
  check_dots(...)
  fit <- check_intact(object)
  pad_excluded(fit, row_fitted(fit, "response"))
}

#' Named fitted values on the rows used
#' @param fit A fit.
#' @param type String: a type of prediction.
#' @noRd
row_fitted <- function(fit, type) {
  fit <- unclass(fit)
  name_rows(predict_targets(fit, fit$frame, read_targets(fit, type)), fit$frame)
}

#' The coded outcome on the rows used
#' @param frame A frame.
#' @noRd
row_response <- function(frame) {
  as.numeric(take_rows(frame_response(frame), frame$rows))
}

#' The weights on the rows used, or `NULL`
#' @param frame A frame.
#' @noRd
row_weights <- function(frame) {
  if (!is.null(frame$weights)) as.numeric(take_rows(frame$weights, frame$rows))
}

#' Residuals on the rows used
#' @param fit A fit.
#' @param type String.
#' @param named Logical: name them by row?
#' @noRd
row_residuals <- function(fit, type, named = FALSE) {
  fit <- unclass(fit)
  frame <- fit$frame
  residuals <- if (is_least_squares(fit)) {
    mean <- row_values(engine_model(fit), engine_coefficients(fit), "value")
    (row_response(frame) - mean) / if (type == "working" && fit$family == "exponential") mean else 1
  } else if (!is.null(fit$kind)) {
    limited_residuals(fit, type)
  } else {
    binary_residuals(fit, type)
  }
  if (type %in% c("pearson", "deviance") && !is.null(frame$weights)) {
    residuals <- residuals * sqrt(row_weights(frame) * sample_scale(fit))
  }
  if (named) name_rows(residuals, frame) else residuals
}

#' The types of residual that a fit has, the default first
#' @param fit A fit.
#' @noRd
residual_types <- function(fit) {
  all <- c("deviance", "response", "pearson", "working", "partial")
  if (is_least_squares(fit)) {
    union("response", all)
  } else if (is.null(fit$kind) || identical(fit$zeros, "none")) {
    all
  } else {
    c(if (fit$kind == "count") "pearson", "response")
  }
}

#' The unweighted residuals of a model of chapters 8 to 10
#' @param fit An unclassed fit.
#' @param type String.
#' @noRd
limited_residuals <- function(fit, type) {
  frame <- fit$frame
  y <- row_response(frame)
  mean <- predict_targets(
    fit, frame, read_targets(fit, if (fit$kind == "heckman") "conditional" else "response")
  )
  if (is.matrix(mean)) y <- outer(y, frame$category_codes, "==")
  if (type %in% c("response", "working")) {
    return(if (type == "working") ifelse(y == 0, -1, y / mean - 1) else y - mean)
  }
  theta <- count_theta(fit)
  if (type == "deviance") {
    height <- function(mean) stats::dnbinom(y, theta, mu = mean, log = TRUE)
    return(sign(y - mean) * sqrt(2 * pmax(0, height(y) - height(mean))))
  }
  # The positive counts are always in the parent distribution's proportions.
  parent <- predict_rows(fit, frame, new_target(0, "latent"))$estimate
  ifelse(y == mean, 0, (y - mean) / sqrt(mean * (1 + parent / theta + (parent - mean))))
}

#' A binary fit's unweighted residuals, exact however close a probability is to
#' 0 or 1
#' @param fit An unclassed binary fit.
#' @param type String.
#' @noRd
binary_residuals <- function(fit, type) {
  model <- engine_model(fit, rows = fit$frame$rows)
  y <- row_response(fit$frame)
  if (!is_grouped(fit$frame)) {
    return(case_residuals(fit, model, y, type))
  }
  # A group's residual blends an event's and a non-event's.
  event <- case_residuals(fit, replace(model, "responses", list(list(1))), 1, type)
  other <- case_residuals(fit, replace(model, "responses", list(list(0))), 0, type)
  blend <- function(event, other) {
    replace(y * event, y == 0, 0) + replace((1 - y) * other, y == 1, 0)
  }
  if (type != "deviance") {
    return(blend(event, other))
  }
  # An outcome's probability is exp(-d^2 / 2), where d is its deviance residual.
  side <- sign(blend(exp(-other^2 / 2), -exp(-event^2 / 2)))
  side * sqrt(pmax(0, blend(event^2 + 2 * log(y), other^2 + 2 * log1p(-y))))
}

#' The residuals of single binary cases
#' @inheritParams binary_residuals
#' @param model Its engine model, whose response is `y`.
#' @param y Numeric vector of 0 and 1, or one of them for every row.
#' @noRd
case_residuals <- function(fit, model, y, type) {
  coefficients <- engine_coefficients(fit)
  if (type == "working") {
    # The other outcome's log probability has slope -P' / (1 - P) for an event, and else P' / P.
    model$responses <- list(1 - model$responses[[1]])
    return(-1 / first_column(row_values(model, coefficients, "slope", "observed")))
  }
  logs <- row_values(model, coefficients, "value", "observed")
  sign <- 2 * y - 1
  if (!is.null(fit$separation)) {
    side <- sign(index_moves(fit, model, fit$separation$direction)[, 1]) *
      used_rows(model) %in% fit$separation$rows
    logs[side != 0] <- log(side == sign)[side != 0]
  }
  sign * switch(type,
    response = -expm1(logs),
    pearson = exp(-logs / 2) * sqrt(-expm1(logs)),
    deviance = sqrt(-2 * logs)
  )
}

#' A vector or matrix over a frame's rows, named by them
#' @param x Vector or matrix.
#' @param frame A frame.
#' @noRd
name_rows <- function(x, frame) {
  if (is.matrix(x)) rownames(x) <- row_labels(frame) else names(x) <- row_labels(frame)
  x
}

#' Put NA in the rows that `na.exclude` dropped
#' @param fit A fit.
#' @param x Vector or matrix over the rows used.
#' @noRd
pad_excluded <- function(fit, x) {
  stats::naresid(fit$na.action, x)
}

#' Values for the complete rows of new data, with NA for the others
#' @param x Vector or matrix.
#' @param frame A frame for new data.
#' @noRd
over_new_rows <- function(x, frame) {
  if (!is.null(frame$rows)) {
    x <- take_rows(x, replace(rep(NA_integer_, frame$size), frame$rows, seq_along(frame$rows)))
  }
  frame$rows <- NULL
  name_rows(x, frame)
}
