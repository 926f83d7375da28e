#' Linear regression by ordinary least squares
#'
#' Fits \eqn{y = x'b + e} by minimising the sum of squared errors. The
#' coefficients, their names and their standard errors are those of [lm()].
#'
#' @param formula A formula, as for [lm()], with one outcome.
#' @param data A data frame, tibble or data.table. Variables not found there are
#'   taken from the formula's environment.
#' @param ... Must be empty. The arguments after it are given by their full names.
#' @param weights Numeric vector or column of `data`: a weight of 0 or more for
#'   each row. See [weights-and-errors].
#' @param subset Logical vector, or the numbers or names of rows: the rows to use.
#' @param na.action Function, or its name: [na.omit()], [na.exclude()] or [na.fail()].
#' @param offset Numeric vector or column of `data`: a term whose coefficient is 1.
#' @param contrasts Named list: a contrast function, its name or a matrix for
#'   some of the categorical predictors, as for [lm()]. `"dummy"` compares each
#'   category with the first. `"effect"` compares each but the last with the
#'   average of them all, as [contr.sum()] does, and names it.
#' @param weight_type String: `"precision"`, `"frequency"` or `"sampling"`. Only
#'   [fit_wls()] has a default, which is precisions.
#' @param vcov String: the variance that every standard error, test and interval
#'   uses. One of `"model"`, `"observed"`, `"expected"`, `"HC0"` to `"HC3"`,
#'   `"robust"` and `"CR2"`. With clusters, `"model"` gives CR2. See [weights-and-errors].
#' @param cluster One-sided formula, such as `~ school`: groups within which
#'   errors may be correlated.
#' @param tol Number: a column is aliased when the earlier ones leave less than
#'   this share of its length, after centring.
#'
#' @return A fit, for use with [summary()][summary.socreg_fit],
#'   [predict()][predict.socreg_fit], [anova()][anova.socreg_fit] and the
#'   [usual methods][fit-methods].
#'
#' @details The standardized coefficient is \eqn{b \, s_x / s_y}, with the SDs of
#'   the rows in the fit, weighted if the fit is. A model without an intercept
#'   has none, and its R-squared is measured about zero, as in [lm()].
#' @seealso [compare_with_base()] checks a fit against [lm()]. [survey-data] says
#'   how labelled, missing and mistyped values are treated.
#' @references DeMaris (2004), chapters 2 and 3.
#' @examples
#' fit_ols(happiness ~ years, marriages)
#'
#' fit <- fit_ols(salary ~ years_since_phd + rank + sex, professors)
#' summary(fit)
#' @export
fit_ols <- function(formula, data = NULL, ..., weights = NULL, subset = NULL,
                    na.action = getOption("na.action"), offset = NULL,
                    contrasts = NULL, weight_type = NULL, vcov = "model",
                    cluster = NULL, tol = 1e-7) {
  request <- read_request("fit_ols", match.call(), environment(), parent.frame())
  new_fit(request, "ols", list(tol = check_number(tol, 0, 0.1)))
}

#' What every model that minimises squared errors shares
#' @noRd
squares_description <- function() {
  extend(
    replace(plain_description(), "classes", "socreg_linear"),
    can = c(
      "inference", "likelihood", "expected", "leverage", "scores",
      "deviance", "restart", "link_scale", "squares"
    ),
    code_outcome = function(frame, options) code_numeric_outcome(frame),
    classical = function(fit, model, bread) {
      list(working = bread * mean_square_error(fit), df = fit$solution$df.residual)
    },
    notices = function(fit) list(exact_fit = exact_fit_notice(fit)),
    residual_types = union("response", glm_residual_types),
    sampler = function(fit) {
      mean <- predict_rows(fit, fit$frame)$estimate
      sd <- sqrt(mean_square_error(fit) / row_precisions(fit$frame))
      function() mean + sd * stats::rnorm(length(mean))
    },
    sigma = function(fit) sqrt(mean_square_error(fit)), measures = linear_r_squared,
    statistics = squares_lines, tests = c("lack_of_fit_test", "link_test")
  )
}

description_ols <- function() {
  extend(
    squares_description(),
    classes = "socreg_ols", family = "least_squares", lineage = "linear",
    can = c("linear", "ordinary", "standardizing"), is_canonical = TRUE,
    title = function(fit) {
      is_weighted <- weighs_as(fit$frame, "precision") || !is.null(fit$frame$weighting)
      paste("Linear regression by", if (is_weighted) "weighted" else "ordinary", "least squares")
    },
    estimate = estimate_least_squares,
    work = function(fit, guess, rows, ...) least_squares_work(fit, guess, rows),
    targets = function(fit) {
      list(response = one_target(response_phrase(fit), "mean", is_linear = TRUE))
    },
    residuals = function(fit, type) {
      row_response(fit$frame) - row_values(engine_model(fit), engine_coefficients(fit), "value")
    }
  )
}

#' Another linear model's description, under its own classes
#' @param own Character vector of classes.
#' @param ... Passed to `extend()`.
#' @noRd
linear_description <- function(own, ...) {
  extend(replace(description_ols(), "classes", "socreg_linear"), classes = own, ...)
}

#' The lines under a least squares table
#' @param fit A fit.
#' @noRd
squares_lines <- function(fit) {
  r2 <- format_fixed(linear_r_squared(fit), missing = "NA")
  c(
    format_test(model_test(fit)),
    paste0(
      "R-squared = ", r2[1], ", adjusted R-squared = ", r2[2],
      ", MSE = ", format_figure(mean_square_error(fit))
    ),
    if (length(r2) > 2) paste("R-squared of the weighted data, which lm prints =", r2[3]),
    if (!fit_design(fit)$intercept) "With no intercept, R-squared is measured about 0."
  )
}

#' Solve a least squares model
#' @param fit An unclassed fit.
#' @noRd
estimate_least_squares <- function(fit) {
  solved <- engine_least_squares(engine_model(fit), fit$spec$options$tol)
  frame <- fit$frame
  has_intercept <- fit_design(fit)$intercept
  if (solved$total_squares <= 0 || !has_intercept) {
    found <- tally(frame, frame_response(frame))
    if (found$lowest == found$highest && is.null(frame$offset)) {
      abort_constant_outcome(frame, found$lowest)
    }
  }
  fit$spec$indexes[[1]]$basis <- solved$basis
  scale <- sample_scale(fit)
  fit$solution <- c(fit$solution, list(
    dependencies = solved$dependencies, bread = solved$bread,
    deviance = scale * solved$residual_squares * (frame$n > length(solved$basis$kept)),
    null.deviance = scale * solved$total_squares, df.null = frame$n - has_intercept,
    sequential_squares = scale * solved$sequential_squares,
    # Each column's SD over the outcome's.
    sd_ratios = sqrt(solved$spread / solved$total_squares)
  ))
  fit <- set_coefficients(fit, solved$coefficients)
  if (weighs_as(frame, "precision")) {
    fit$solution$unweighted_squares <- unweighted_squares(fit)
  }
  fit
}

#' A weighted fit's error and total sums of squares, without the weights
#' @param fit An unclassed fit with its coefficients.
#' @noRd
unweighted_squares <- function(fit) {
  frame <- fit$frame
  model <- with_values(engine_model(fit), weights = case_weights(frame))
  error <- -2 * engine_totals(model, fit$solution$finite, "observed", FALSE)$value
  constant <- rep(list(list()), fit_design(fit)$intercept)
  null <- linear_model(model, constant, frame_response(frame), frame$offset)
  c(error = error, total = engine_least_squares(null, fit$spec$options$tol)$total_squares)
}

#' Least squares of a frame's response on a design, as one step of a test
#' @param fit The fit that is tested, whose kind of variance is used.
#' @param frame A frame.
#' @param design A design over its variables.
#' @noRd
auxiliary_regression <- function(fit, frame, design) {
  fit <- unclass(fit)
  fit$spec$fixed_responses <- NULL
  refit(
    fit,
    design = design, model = "ols", frame = frame, options = list(tol = rank_tolerance),
    vcov = sub("observed|expected", "model", fit$spec$vcov)
  )
}

#' Say that least squares has no error left to judge the estimates by
#' @param fit A fit.
#' @noRd
exact_fit_notice <- function(fit) {
  if (fit$solution$df.residual == 0) {
    c(
      "The model has as many coefficients as cases, so it has no standard errors.",
      "Use more rows or fewer predictors."
    )
  } else if (fit$solution$deviance <= 1e-26 * fit$solution$null.deviance) {
    c(
      "The model fits exactly, so its standard errors and tests mean nothing.",
      "Check whether the outcome was computed from the predictors."
    )
  }
}
