#' Confidence intervals for a fit's coefficients
#'
#' The Wald interval is \eqn{b \pm c \cdot SE}, where \eqn{c} comes from the t or
#' normal distribution, as the fit's tests do. The profile interval holds the
#' values that a likelihood-ratio test would not reject, and is what
#' [confint()] gives for a `glm`. It is better in small samples.
#'
#' @param object A socreg fit.
#' @param parm Character or numeric vector: the coefficients. The default is all.
#' @param level Number: the confidence level.
#' @param method String: `"wald"` or `"profile"`. For least squares they are the
#'   same. A Firth fit is profiled on its penalised likelihood. Profiles assume
#'   that the likelihood is right, so they are refused under robust or clustered
#'   errors and sampling weights.
#' @param ... Not used.
#' @return A matrix with a row for each coefficient. A profile limit is infinite
#'   if the likelihood never falls far enough on that side.
#' @references Venzon, D. J. and Moolgavkar, S. H. (1988). A method for computing
#'   profile-likelihood-based confidence intervals. *Applied Statistics*, 37, 87-94.
#' @examples
#' fit <- fit_logit(working ~ young_children + age, wives)
#' confint(fit)
#' confint(fit, "young_children", method = "profile")
#' @export
confint.socreg_fit <- function(object, parm, level = 0.95,
                               method = c("wald", "profile"), ...) {
  check_dots(confint.socreg_fit, ...)
  object <- check_fit(object)
  fit <- unclass(object)
  check_unbiased(fit, "A confidence interval")
  check_level(level)
  method <- check_choice(method, c("wald", "profile"))
  names <- names(fit$coefficients)
  columns <- if (missing(parm)) seq_along(names) else check_coefficients(parm, names)
  limits <- wald_interval(
    fit$coefficients, standard_errors(fit), level, coefficient_df(fit)
  )[columns, , drop = FALSE]
  if (method == "profile") {
    check_likelihood_valid(fit, "A profile interval")
    if (!can(fit, "squares")) {
      check_intact(object)
      profile <- model_of(fit)$profile %||% profile_table
      limits[] <- with_progress("Profiling", profile(fit, columns, level))
    }
  }
  tails <- 100 * c(1 - level, 1 + level) / 2
  colnames(limits) <- paste(format(tails, trim = TRUE, scientific = FALSE, digits = 3), "%")
  limits
}

#' The profile intervals of some coefficients, as rows
#' @param fit An unclassed likelihood fit.
#' @param columns Integer positions.
#' @param level Number.
#' @noRd
profile_table <- function(fit, columns, level) {
  t(vapply(columns, profile_interval, numeric(2), fit = fit, level = level))
}

#' The two profile limits of one coefficient
#' @param fit An unclassed likelihood fit.
#' @param column Integer: the coefficient's position.
#' @param level Number.
#' @noRd
profile_interval <- function(fit, column, level) {
  separation <- fit$solution$separation
  if (isTRUE(separation$undetermined == column) && is.null(separation$remaining)) {
    return(one_sided_interval(fit, column, level))
  }
  if (is.na(standard_errors(fit)[column])) {
    return(c(NA_real_, NA_real_))
  }
  model <- engine_model(fit)
  map <- engine_basis_map(model)
  covariances <- drop(map %*% fit$solution$bread %*% map[column, ])
  path <- covariances / sqrt(covariances[column])
  target <- stats::qnorm((1 + level) / 2)
  vapply(c(-1, 1), function(side) {
    profile_root(fit, model, map[column, ], column, side * path, target)
  }, 0)
}

#' The profile interval of a fit's only infinite coefficient
#' @inheritParams profile_interval
#' @noRd
one_sided_interval <- function(fit, column, level) {
  side <- sign(fit$coefficients[[column]])
  model <- engine_model(fit)
  excess <- function(value) {
    start <- replace(fit$solution$finite, column, side * value)
    fall <- fit$solution$objective - maximise_holding(fit, column, start, model)$value
    2 * fall - stats::qchisq(level, 1)
  }
  unit <- 1 / column_reach(model)[column]
  limit <- stats::uniroot(excess, c(0, unit), extendInt = "downX", tol = 1e-9 * unit)$root
  sort(side * c(limit, Inf))
}

#' Where the root of the likelihood-ratio statistic reaches a target
#'
#' The root is nearly linear in the coefficient, so Newton's method takes two or
#' three steps. It is kept within the bracket found so far.
#' @inheritParams profile_interval
#' @param model The fit's engine model.
#' @param row Numeric vector: the coefficient in terms of the working parameters.
#' @param path Numeric vector: how the coefficients move as this one moves one SE.
#' @param target Number: a normal quantile.
#' @noRd
profile_root <- function(fit, model, row, column, path, target) {
  top <- fit$solution$objective
  bracket <- c(0, Inf)
  known <- list(distance = 0, coefficients = fit$solution$finite)
  distance <- target
  last <- list(distance = 0, root = 0)
  for (step in 1:100) {
    start <- known$coefficients + (distance - known$distance) * path
    point <- maximise_holding(fit, column, start, model)
    root <- sqrt(2 * max(0, top - point$value))
    is_inside <- isTRUE(root < target)
    # The likelihood has levelled off, on its way to a limit that the test does not reject.
    is_level <- distance >= 2 * last$distance & abs(root - last$root) < 1e-5
    if (is_inside && any(is_level, distance > 1e4)) {
      return(path[column] * Inf)
    }
    if (is_inside) last <- list(distance = distance, root = root)
    bracket[2 - is_inside] <- distance
    if (point$status == "converged") {
      known <- list(distance = distance, coefficients = point$coefficients)
    }
    # At a constrained maximum the gradient is a multiple of the constraint.
    slope <- -path[column] * sum(
      point$gradient * row * fit$solution$reach^-2
    ) / sum((row / fit$solution$reach)^2)
    proposal <- distance + (target - root) * root / slope
    if (isTRUE(abs(proposal - distance) < 1e-5 * distance)) {
      return(fit$solution$finite[column] + proposal * path[column])
    }
    if (!isTRUE(proposal > bracket[1] && proposal < min(bracket[2], 2 * distance))) {
      proposal <- if (is.finite(bracket[2])) mean(bracket) else 2 * distance
    }
    distance <- proposal
  }
  warn(
    "not_converged", "A profile limit of {.var {names(fit$coefficients)[column]}} was not found.",
    i = "The likelihood is too flat there. The limit is NA."
  )
  NA_real_
}
