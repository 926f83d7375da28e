#' Linear regression by weighted least squares
#'
#' Minimises \eqn{\sum w (y - x'b)^2}. Where the errors' variances differ, and
#' each weight is proportional to 1 over its row's variance, this is more
#' precise than ordinary least squares. Give the weights, or say how to estimate
#' them with `variance` or `groups`.
#'
#' @inheritParams fit_ols
#' @param variance One-sided formula, such as `~ z`: the predictors of an
#'   exponential model for the error variance. `~ .` takes the model's own.
#' @param groups One-sided formula, such as `~ sex`: groups that each have their
#'   own error variance.
#' @inherit fit_ols return
#' @details With `variance`, the log of the squared OLS residuals is regressed on
#'   \eqn{z}, and each weight is \eqn{\exp(-\hat{z'd})} (Harvey 1976). A residual
#'   that is zero to rounding has no log, so it stays out of that regression and
#'   takes its predicted weight. With `groups`, each weight is 1 over the mean
#'   square error of the group's own OLS fit. [weights()] returns them. Frequency
#'   or sampling weights may be given as well.
#'
#'   The R-squared that [lm()] prints for a weighted fit describes the weighted
#'   data, and is usually too high. The printout gives first
#'   \eqn{1 - \sum (y - x'b)^2 / \sum (y - \bar y)^2}, which is in the outcome's
#'   own units (Willett and Singer 1988), and then `lm`'s.
#' @references DeMaris (2004), chapter 6.
#'
#' Harvey, A. C. (1976). Estimating regression models with multiplicative
#' heteroscedasticity. *Econometrica*, 44, 461-465.
#'
#' Willett, J. B. and Singer, J. D. (1988). Another cautionary note about R2: its
#' use in weighted least-squares regression analysis. *The American
#' Statistician*, 42, 236-238.
#' @examples
#' # Salaries spread out over a career.
#' fit_wls(salary ~ years_since_phd, professors, variance = ~years_since_phd)
#' fit_wls(salary ~ years_since_phd, professors, groups = ~rank)
#' fit_wls(salary ~ years_since_phd, professors, weights = 1 / years_since_phd)
#' @export
fit_wls <- function(formula, data = NULL, ..., weights = NULL, variance = NULL,
                    groups = NULL, subset = NULL, na.action = getOption("na.action"),
                    offset = NULL, contrasts = NULL, weight_type = NULL, vcov = "model",
                    cluster = NULL, tol = 1e-7) {
  check_dots(...)
  request <- read_request("fit_wls")
  request$default_weight_type <- "precision"
  request$parts <- Filter(Negate(is.null), list(variance = variance, groups = groups))
  Map(check_one_sided, request$parts, names(request$parts))
  fit <- new_linear_fit(request, "socreg_wls", tol)
  type <- fit$frame$weight_type
  if (length(fit$parts) + identical(type, "precision") > 1 || length(c(fit$parts, type)) == 0) {
    abort(
      "bad_weights",
      "{.fn fit_wls} needs one of {.arg weights}, {.arg variance} and {.arg groups}.",
      i = "Without weights, use {.fn fit_ols}."
    )
  }
  if (length(fit$parts) > 0 && length(fit$parts[[1]]$offsets) > 0) {
    abort(
      "bad_formula", "{.arg {names(fit$parts)}} takes no offset.",
      i = "For a variance that is proportional to z, use {.code weights = 1 / z}."
    )
  }
  if (length(fit$parts) > 0) fit$weighting <- list(kind = names(fit$parts))
  finish_fit(estimate_weights(fit))
}

#' A fit with the precision weights that its `weighting` asks for
#' @param fit An unfinished least squares fit.
#' @noRd
estimate_weights <- function(fit) {
  kind <- fit$weighting$kind
  if (is.null(kind)) {
    return(fit)
  }
  first <- guard_overflow(fit$frame, estimate_least_squares(unclass(fit)))
  found <- switch(kind,
    variance = variance_model(first),
    groups = group_weights(first),
    probability = probability_weights(first)
  )
  fit$frame <- add_precisions(fit$frame, found$precisions)
  fit$weighting <- c(list(kind = kind), found[names(found) != "precisions"])
  fit
}

#' The exponential model of the error variance, and its weights
#' @param first An unclassed OLS fit.
#' @noRd
variance_model <- function(first) {
  frame <- first$frame
  design <- first$parts$variance
  residuals <- row_residuals(first, "response")
  rounding <- 1e-13 * abs(row_response(frame)) + 1e-10 * sqrt(first$null.deviance / frame$n)
  usable <- abs(residuals) > rounding
  logs <- over_data_rows(log(residuals^2), frame)
  model <- linear_model(engine_model(first), engine_terms(design, frame), logs)
  whole <- model
  if (!all(usable)) model$rows <- used_rows(frame)[usable]
  cases <- tally(model, 1, frame_counts(frame))$weight
  if (cases == 0) {
    abort("bad_weights", "The model fits exactly, so there is no error variance to model.")
  }
  solved <- engine_least_squares(model, first$tol)
  model$indexes[[1]]$basis <- solved$basis
  df <- cases - length(solved$basis$kept)
  errors <- sqrt(diag(engine_model_covariance(model, solved$bread)) * solved$residual_squares / df)
  is_kept <- seq_along(errors) %in% solved$basis$kept
  list(
    precisions = exp(-row_values(whole, solved$coefficients, "index")),
    coefficients = stats::setNames(ifelse(is_kept, solved$coefficients, NA), design$names),
    errors = ifelse(is_kept, errors, NA), df = df, exact_rows = sum(!usable),
    phrase = "1 over the variance that an exponential model predicts"
  )
}

#' The mean square error of each group's own fit
#' @param fit A linear fit.
#' @param groups Factor from `group_factor()`.
#' @return Data frame of `group`, `n`, `df` and `mse`.
#' @noRd
group_errors <- function(fit, groups) {
  frame <- fit$frame
  model <- engine_model(fit)
  model$indexes[[1]]$basis <- NULL
  rows <- weighted_rows(frame)
  found <- vapply(split(rows, groups[rows]), function(own) {
    model$rows <- own
    solved <- engine_least_squares(model, fit$tol)
    n <- tally(model, 1, frame_counts(frame))$weight
    scale <- if (has_sampling_weights(fit)) n / tally(model, 1)$weight else 1
    is_exact <- solved$residual_squares <= 1e-24 * solved$total_squares
    c(n, n - length(solved$basis$kept), if (is_exact) 0 else scale * solved$residual_squares)
  }, numeric(3))
  empty <- levels(groups)[found[2, ] == 0 | found[3, ] == 0]
  if (length(empty) > 0) {
    abort(
      "bad_variable",
      "The model fits exactly where {.var {attr(groups, 'name')}} is {listing(empty)},
       so there is no error variance to estimate there.",
      i = "Each group needs more cases than the model has coefficients. Merge small groups."
    )
  }
  data.frame(
    group = levels(groups), n = found[1, ], df = found[2, ], mse = found[3, ] / found[2, ],
    row.names = NULL
  )
}

#' Each group's error variance, and its weights
#' @inheritParams variance_model
#' @noRd
group_weights <- function(first) {
  frame <- first$frame
  groups <- group_factor(frame$variables[design_positions(first$parts$groups)], frame)
  table <- group_errors(first, groups)
  list(
    precisions = 1 / table$mse[take_rows(groups, frame$rows)], groups = table,
    phrase = paste("1 over the MSE of each", attr(groups, "name"), "group's own fit")
  )
}

#' The weights that a fit's variance model gives to new rows, or `NULL`
#' @param fit A fit.
#' @param newdata Data frame.
#' @noRd
estimated_precisions <- function(fit, newdata) {
  weighting <- fit$weighting
  design <- fit$parts[[weighting$kind %||% "none"]]
  if (is.null(design)) {
    return(NULL)
  }
  frame <- new_frame(fit, newdata, design_positions(design))
  if (weighting$kind == "groups") {
    labels <- lapply(frame$variables[design_positions(design)], as.character)
    return(
      1 / weighting$groups$mse[match(do.call(paste, c(labels, sep = ", ")), weighting$groups$group)]
    )
  }
  model <- linear_model(engine_model(fit, frame, frame$rows), engine_terms(design, frame))
  slopes <- replace(weighting$coefficients, is.na(weighting$coefficients), 0)
  over_new_rows(exp(-row_values(model, slopes, "index")), frame)
}

#' @export
detail_lines.socreg_wls <- function(fit) {
  weighting <- fit$weighting
  if (!is.null(weighting$groups)) {
    return(table_lines(cbind(weighting$groups, weight = 1 / weighting$groups$mse)))
  }
  if (!is.null(weighting$coefficients)) {
    table <- estimate_table(weighting$coefficients, weighting$errors, weighting$df)
    c(
      "Variance model: the log of the squared OLS residual",
      table_lines(cbind(term = names(weighting$coefficients), table)),
      if (weighting$exact_rows > 0) {
        paste("Rows left out of it for a residual of 0:", format_count(weighting$exact_rows))
      }
    )
  }
}
