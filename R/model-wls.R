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
  request <- read_request("fit_wls", match.call(), environment(), parent.frame())
  request$default_weight_type <- "precision"
  request$parts <- Filter(Negate(is.null), list(variance = variance, groups = groups))
  Map(check_one_sided, request$parts, names(request$parts))
  new_fit(request, "wls", list(tol = check_number(tol, 0, 0.1)))
}

description_wls <- function() {
  linear_description(
    "socreg_wls",
    specify = check_weighting, details = weighting_lines, new_precisions = estimated_precisions,
    reweigh = function(fit) {
      if (is.null(fit$spec$parts)) {
        fit
      } else {
        reweigh(fit, if (is.null(fit$spec$parts$groups)) variance_model else group_weights)
      }
    }
  )
}

#' A new fit that has exactly one source of precision weights
#' @param fit An unsolved fit.
#' @noRd
check_weighting <- function(fit) {
  type <- fit$frame$weight_type
  if (length(fit$spec$parts) + identical(type, "precision") > 1 ||
    length(c(fit$spec$parts, type)) == 0) {
    abort(
      "bad_weights",
      "{.fn fit_wls} needs one of {.arg weights}, {.arg variance} and {.arg groups}.",
      i = "Without weights, use {.fn fit_ols}."
    )
  }
  if (length(fit$spec$parts) > 0 && length(fit$spec$parts[[1]]$offsets) > 0) {
    abort(
      "bad_formula", "{.arg {names(fit$spec$parts)}} takes no offset.",
      i = "For a variance that is proportional to z, use {.code weights = 1 / z}."
    )
  }
  fit
}

#' A fit with precision weights that are estimated from its ordinary fit
#' @param fit An unsolved least squares fit.
#' @param weigh Function of that ordinary fit. It gives the `precisions`, a `phrase` that
#'   says what they are, and any details.
#' @noRd
reweigh <- function(fit, weigh) {
  found <- weigh(estimate_least_squares(fit))
  fit$frame <- add_precisions(fit$frame, found$precisions)
  fit$frame$weighting <- found[names(found) != "precisions"]
  fit
}

#' The exponential model of the error variance, and its weights
#' @param ols An unclassed OLS fit.
#' @noRd
variance_model <- function(ols) {
  frame <- ols$frame
  design <- ols$spec$parts$variance
  residuals <- row_residuals(ols, "response")
  rounding <- 1e-13 * abs(row_response(frame)) + 1e-10 * sqrt(ols$solution$null.deviance / frame$n)
  usable <- abs(residuals) > rounding
  logs <- over_data_rows(log(residuals^2), frame)
  model <- linear_model(engine_model(ols), engine_terms(design, frame), logs)
  whole <- model
  if (!all(usable)) model <- on_rows(model, used_rows(frame)[usable])
  cases <- tally(model, 1, frame_counts(frame))$weight
  if (cases == 0) {
    abort("bad_weights", "The model fits exactly, so there is no error variance to model.")
  }
  solved <- engine_least_squares(model, ols$spec$options$tol)
  model <- linear_model(model, index_terms(model), basis = solved$basis)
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
  whole <- without_bases(engine_model(fit))
  rows <- weighted_rows(frame)
  found <- vapply(split(rows, groups[rows]), function(own) {
    model <- on_rows(whole, own)
    solved <- engine_least_squares(model, fit$spec$options$tol)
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
group_weights <- function(ols) {
  frame <- ols$frame
  groups <- group_factor(frame$variables[design_positions(ols$spec$parts$groups)], frame)
  table <- group_errors(ols, groups)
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
  weighting <- fit$frame$weighting
  design <- fit$spec$parts[[1]]
  if (is.null(design)) {
    return(NULL)
  }
  frame <- new_frame(fit, newdata, design_positions(design))
  if (!is.null(weighting$groups)) {
    labels <- unname(lapply(frame$variables[design_positions(design)], as.character))
    return(
      1 / weighting$groups$mse[match(do.call(paste, c(labels, sep = ", ")), weighting$groups$group)]
    )
  }
  model <- linear_model(engine_model(fit, frame, frame$rows), engine_terms(design, frame))
  slopes <- replace(weighting$coefficients, is.na(weighting$coefficients), 0)
  over_new_rows(exp(-row_values(model, slopes, "index")), frame)
}

#' The table of a fit's variance model, or of its groups
#' @param fit A fit.
#' @noRd
weighting_lines <- function(fit) {
  weighting <- fit$frame$weighting
  if (!is.null(weighting$groups)) {
    return(table_lines(cbind(weighting$groups, weight = 1 / weighting$groups$mse)))
  }
  if (!is.null(weighting$coefficients)) {
    table <- inference_table(weighting$coefficients, weighting$errors, weighting$df)
    c(
      "Variance model: the log of the squared OLS residual",
      table_lines(cbind(term = names(weighting$coefficients), table)),
      if (weighting$exact_rows > 0) {
        paste("Rows left out of it for a residual of 0:", format_count(weighting$exact_rows))
      }
    )
  }
}
