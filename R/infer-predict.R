#' Predictions from a fit
#'
#' Predicts the outcome, or anything else that the model describes, for the fitted rows
#' or for new ones.
#'
#' @param object A socreg fit.
#' @param newdata Data frame with the model's predictors. The default is the
#'   fitted rows. Expressions such as `I(x - mean(x))` and `poly(x, 2)` keep the
#'   constants of the fitted data.
#' @param type String: `"response"` for the outcome's mean or the event's
#'   probability; `"link"` for \eqn{x'b}, which is `glm`'s default; or `"terms"`
#'   for each term's centred share of \eqn{x'b}. [limited-responses] lists the
#'   further types for categories, counts and censored outcomes.
#' @param counts Numeric vector, for a count model's `type = "probability"`. The default
#'   runs to the largest count observed, or to 100.
#' @param times Numeric vector, for a [duration's types][durations].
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
#'   `residual.scale`. Under CR2 each row has its own `df`. A row with a missing predictor gives
#'   `NA`. Probabilities of
#'   several categories or counts have a column for each, and their intervals are an
#'   array of rows, categories and the three figures.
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
predict.socreg_fit <- function(object, newdata = NULL, type = "response", se.fit = FALSE,
                               interval = c("none", "confidence", "prediction"),
                               level = 0.95, weights = NULL, counts = NULL, times = NULL, ...) {
  check_dots(predict.socreg_fit, ...)
  fit <- unclass(check_intact(object))
  targets <- read_targets(
    fit, type, counts, c("terms", if (can(fit, "categories")) "class"), times = times
  )
  interval <- check_choice(interval, c("none", "confidence", "prediction"))
  check_level(level)
  wants_error <- check_flag(se.fit) || interval != "none"
  is_new <- !is.null(newdata)
  frame <- if (is_new) new_frame(fit, newdata) else fit$frame
  shape <- function(x) {
    if (is_new) over_new_rows(x, frame) else pad_excluded(fit, name_rows(x, frame))
  }
  if (is_new) warn_extrapolation(fit, frame)
  fit$solution$open <- if (is_new) open_directions(fit)
  if (length(targets) == 0) {
    type <- attr(targets, "type")
    if (wants_error) {
      abort("bad_argument", "{.code type = \"{type}\"} has no standard errors or intervals.")
    }
    return(
      if (type == "terms") term_predictions(fit, frame, shape) else likeliest(fit, frame, shape)
    )
  }
  noise <- if (interval == "prediction") {
    estimate <- if (is_new) model_of(fit)$new_precisions
    new_case_variance(
      fit, frame, weights %||% if (!is.null(estimate)) estimate(fit, newdata), !is_new
    )
  }
  if (interval != "none") check_unbiased(fit, "An interval")
  predicted <- with_progress("Predicting", lapply(seq_along(targets), function(k) {
    # The same rows are undetermined for every target, so one warning serves.
    quiet <- if (k > 1) "socreg_not_estimable" else character()
    found <- suppressWarnings(predict_rows(fit, frame, targets[[k]], wants_error, is_new), quiet)
    if (interval != "none") {
      found$limits <- prediction_interval(
        fit, frame, c(found, list(noise = noise)), targets[[k]], level
      )
    }
    found
  }))
  gather <- function(get) shape(bind_targets(lapply(predicted, get), targets))
  result <- gather(function(x) x$estimate)
  if (interval != "none") {
    parts <- list(
      fit = result, lwr = gather(function(x) x$limits[, 1]), upr = gather(function(x) x$limits[, 2])
    )
    result <- if (is.matrix(result)) {
      array(unlist(parts), c(dim(result), 3), c(dimnames(result), list(names(parts))))
    } else {
      do.call(cbind, parts)
    }
  }
  if (!se.fit) {
    return(result)
  }
  list(
    fit = result, se.fit = gather(function(x) x$error),
    df = if (is.null(fit$variance$few)) fit$variance$df else gather(function(x) x$df),
    residual.scale = if (can(fit, "squares")) sqrt(mean_square_error(fit)) else 1
  )
}

#' Each row's most probable category
#' @inheritParams term_predictions
#' @noRd
likeliest <- function(fit, frame, shape) {
  categories <- fit$frame$categories
  chosen <- shape(max.col(predict_targets(fit, frame, read_targets(fit)), "first"))
  stats::setNames(
    factor(categories[chosen], categories, ordered = has_thresholds(fit)), names(chosen)
  )
}

#' The limits of an interval around each prediction
#' @inheritParams predict_rows
#' @param predicted List from `predict_rows()`, with `noise` for a new case.
#' @param level Number.
#' @noRd
prediction_interval <- function(fit, frame, predicted, target, level) {
  error <- sqrt(predicted$error^2 + (predicted$noise %||% 0))
  link <- fixed_link(fit)
  if (target$scale != "logit" || is.null(link)) {
    return(target_interval(fit, target, predicted$estimate, error, level, predicted$df))
  }
  # The index itself is exact where a probability rounds to 1.
  index <- predict_rows(fit, frame, link_target, with_error = TRUE)
  index$error[is.na(error)] <- NA
  link$probability(wald_interval(index$estimate, index$error, level, index$df))
}

#' The error variance of a new case in each row
#' @inheritParams predict_rows
#' @param weights The user's value.
#' @param is_own Logical: are these the fitted rows?
#' @noRd
new_case_variance <- function(fit, frame, weights, is_own) {
  if (can(fit, "binary") || !can(fit, "squares")) {
    abort(
      "invalid_statistic",
      "A prediction interval needs a least squares model of a continuous outcome.",
      i = "Use {.code interval = \"confidence\"} for the mean or probability."
    )
  }
  if (is.null(weights) && weighs_as(fit$frame, "precision")) {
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
  if (length(equations(fit)) > 1) {
    abort("invalid_statistic", "{.code type = \"terms\"} needs a model with one equation.")
  }
  terms <- predictor_terms(design)
  coefficients <- engine_coefficients(fit)[seq_along(design$names)]
  vectors <- outer(design$term_of, terms, "==") * coefficients
  shares <- times_columns(engine_model(fit), vectors)
  counts <- take_rows(if (!is_grouped(fit$frame)) frame_counts(fit$frame), fit$frame$rows)
  centres <- design$intercept * if (is.null(counts)) {
    colMeans(shares)
  } else {
    colSums(shares * counts) / sum(counts)
  }
  shares <- sweep(times_columns(engine_model(fit, frame, frame$rows), vectors), 2, centres)
  colnames(shares) <- design$labels[terms]
  structure(shape(shares), constant = sum(centres, coefficients[which(design$intercept)]))
}

#' Warn of new values beyond the observed range of their predictor
#' @inheritParams predict_rows
#' @noRd
warn_extrapolation <- function(fit, frame) {
  observed <- frame_inputs(fit$frame, index_positions(fit))
  beyond <- character()
  for (name in names(observed)) {
    old <- observed[[name]]
    if (!is_plain_vector(old) || is_category(old) || is.character(old)) next
    seen <- tally(fit$frame, if (length(fit$frame$gappy) > 0) fill_rows(old) else old)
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
