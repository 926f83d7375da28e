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
  check_dots(...)
  request <- read_request("fit_ols")
  finish_fit(new_linear_fit(request, "socreg_ols", tol))
}

#' Does a fit minimise squared errors, and so estimate their variance?
#' @param fit A fit.
#' @noRd
is_least_squares <- function(fit) {
  any(.subset2(fit, "family") == c("least_squares", "exponential"))
}

#' An unfinished least squares fit
#' @param request List from `read_request()`.
#' @param class String: the fit's own class.
#' @param tol The user's rank tolerance.
#' @param code_outcome,... Passed to `new_fit()`.
#' @noRd
new_linear_fit <- function(request, class, tol,
                           code_outcome = code_numeric_outcome, ...) {
  new_fit(
    request, "least_squares", c(class, "socreg_linear"), code_outcome,
    tol = check_number(tol, 0, 0.1), ...
  )
}

#' @export
estimator.socreg_linear <- function(fit) {
  estimate_least_squares
}

#' Solve a least squares model
#' @param fit An unclassed fit.
#' @noRd
estimate_least_squares <- function(fit) {
  fit$indexes[[1]]$basis <- NULL
  model <- engine_model(fit)
  solved <- engine_least_squares(model, fit$tol)
  frame <- fit$frame
  has_intercept <- fit_design(fit)$intercept
  if (solved$total_squares <= 0 || !has_intercept) {
    found <- tally(frame, frame_response(frame))
    if (found$lowest == found$highest && is.null(frame$offset)) {
      abort_constant_outcome(frame, found$lowest)
    }
  }
  fit$indexes[[1]]$basis <- solved$basis
  fit <- set_coefficients(fit, solved$coefficients)
  scale <- sample_scale(fit)
  fit$dependencies <- solved$dependencies
  fit$bread <- solved$bread
  fit$deviance <- scale * solved$residual_squares * (fit$df.residual > 0)
  fit$null.deviance <- scale * solved$total_squares
  fit$df.null <- frame$n - has_intercept
  fit$sequential_squares <- scale * solved$sequential_squares
  # Each column's SD over the outcome's.
  fit$sd_ratios <- sqrt(solved$spread / solved$total_squares)
  if (identical(frame$weight_type, "precision")) {
    fit$unweighted_squares <- unweighted_squares(fit)
  }
  fit
}

#' A weighted fit's error and total sums of squares, without the weights
#' @param fit An unclassed fit with its coefficients.
#' @noRd
unweighted_squares <- function(fit) {
  model <- engine_model(fit)
  frame <- fit$frame
  model$weights <- case_weights(frame)
  error <- -2 * engine_totals(model, fit$finite_solution, "observed", FALSE)$value
  model$family <- "least_squares"
  model$indexes[[1]]$terms <- if (fit_design(fit)$intercept) list(list()) else list()
  model$indexes[[1]]$basis <- NULL
  c(error = error, total = engine_least_squares(model, fit$tol)$total_squares)
}

#' Least squares of a frame's response on a design, as one step of a test
#' @param frame A frame.
#' @param design A design over its variables.
#' @param variance_type String. A likelihood's kind of information means nothing here.
#' @noRd
auxiliary_regression <- function(frame, design, variance_type) {
  estimate(structure(class = "socreg_linear", list(
    frame = frame, family = "least_squares", indexes = list(list(design = design)),
    tol = rank_tolerance, variance_type = sub("observed|expected", "model", variance_type)
  )))
}
