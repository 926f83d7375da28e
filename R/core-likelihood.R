# Maximum likelihood, for any family.

rank_tolerance <- 1e-7

#' The settings of Newton-Raphson, with the user's in place of the defaults
#' @param control The user's value.
#' @noRd
read_control <- function(control) {
  settings <- list(max_iterations = 200, tolerance = 1e-8, unit = 1)
  if (length(control) == 0) {
    return(settings)
  }
  if (!(is.list(control) && rlang::is_named(control))) {
    abort(
      "bad_argument",
      "{.arg control} must be a named list, as in {.code list(max_iterations = 500)}."
    )
  }
  # glm.control()'s names are accepted too.
  synonyms <- c(maxit = "max_iterations", epsilon = "tolerance")
  for (given in setdiff(names(control), "trace")) {
    name <- if (given %in% names(synonyms)) synonyms[[given]] else given
    if (!name %in% synonyms) {
      abort(
        "bad_argument", "{.arg control} has no setting {.val {given}}.",
        i = "The settings are {.val {unname(synonyms)}}."
      )
    }
    settings[[name]] <- control[[given]]
  }
  check_number(settings$max_iterations, 0, 1e6, TRUE, "control$max_iterations")
  check_number(settings$tolerance, 0, 1e-3, name = "control$tolerance")
  # A step cannot be measured more finely than this.
  settings$tolerance <- max(settings$tolerance, 1e-12)
  settings
}

#' A fit whose first index has its basis, reach and dependencies
#' @param fit An unclassed fit.
#' @param tolerance Number: the rank tolerance.
#' @noRd
prepare_design <- function(fit, tolerance = rank_tolerance) {
  fit$indexes[[1]]$basis <- NULL
  prepared <- engine_prepare(engine_model(fit), 1, tolerance)
  fit$indexes[[1]]$basis <- prepared$basis
  fit$reach <- prepared$reach
  fit$dependencies <- prepared$dependencies
  fit
}

#' Run Newton-Raphson
#' @param model An engine model with its bases.
#' @param start Numeric vector of coefficients.
#' @param reach Numeric vector, as in src/solver/newton.h.
#' @param control List from `read_control()`.
#' @param held Integer positions of coefficients that stay at their start.
#' @param firth Logical: add Firth's penalty?
#' @param warm_up Logical: improve the start on subsamples first?
#' @param stop_when_flat Logical: give up when separation is likely?
#' @param curvature String: "observed", or "expected" for scoring.
#' @noRd
maximise <- function(model, start, reach, control, held = integer(),
                     firth = FALSE, warm_up = FALSE, stop_when_flat = FALSE,
                     curvature = "observed") {
  engine_maximise(model, start, reach, c(control, list(
    held = held, firth = firth, warm_up = warm_up, stop_when_flat = stop_when_flat,
    curvature = curvature
  )))
}

#' Coefficients that bring the index as close as they can to one value
#' @param model An engine model.
#' @param design The design of its first index.
#' @param level Number.
#' @noRd
level_start <- function(model, design, level) {
  offset <- model$indexes[[1]]$offset
  if (is.null(offset) && design$intercept) {
    return(c(level, numeric(length(design$names) - 1)))
  }
  linear <- linear_model(model, model$indexes[[1]]$terms, level)
  linear$indexes[[1]]$offset <- offset
  engine_least_squares(linear, rank_tolerance)$coefficients
}

#' The user's starting values, or `NULL`
#' @param start The user's value.
#' @param names Character vector: the coefficients' names.
#' @param argument String: the argument's name.
#' @noRd
read_start <- function(start, names, argument = "start") {
  if (is.null(start)) {
    return(NULL)
  }
  if (!is.numeric(start) || length(start) != length(names) || any(is.infinite(start))) {
    abort(
      "bad_argument",
      "{.arg {argument}} must be {length(names)} finite number{?s}, for {name_listing(names)}."
    )
  }
  if (setequal(names(start), names)) start <- start[names]
  replace(as.numeric(start), is.na(start), 0)
}

#' A fit with the results of Newton-Raphson recorded
#' @param fit An unclassed fit whose bases are set.
#' @param solution List from `maximise()`.
#' @noRd
record_maximum <- function(fit, solution) {
  if (solution$status == "bad_start") {
    abort(
      "not_converged", "The likelihood cannot be computed at the starting values.",
      i = "Look for extreme values in the offset and the predictors."
    )
  }
  fit <- set_coefficients(fit, solution$coefficients)
  fit$status <- solution$status
  fit$converged <- solution$status == "converged"
  fit$iter <- nrow(solution$history) - !fit$converged
  fit$history <- solution$history
  fit$log_likelihood <- solution$value
  information <- solution$information
  if (fit$information != "observed" && (!is_canonical(fit) || fit$firth)) {
    totals <- engine_totals(
      engine_model(fit), fit$finite_solution, fit$information, TRUE
    )
    information <- totals$information
    fit$log_likelihood <- totals$value
  }
  if (fit$firth) fit$penalised_likelihood <- solution$value
  fit$deviance <- -2 * fit$log_likelihood * sample_scale(fit)
  fit$bread <- invert_free(information, fit$fixed)
  fit
}

#' Are a fit's observed and expected information the same?
#' @param fit A fit.
#' @noRd
is_canonical <- function(fit) {
  fit$family %in% c(
    "least_squares", "logit", "multinomial", "poisson", "poisson_truncated", "poisson_hurdle"
  )
}

#' The inverse of an information matrix, or NA where it has none
#' @param information Symmetric matrix.
#' @noRd
invert <- function(information) {
  engine_invert(information, engine_runtime()) %||% (information * NA)
}

#' The inverse of an information matrix, with zeros for some parameters
#' @inheritParams invert
#' @param fixed Integer positions of working parameters that are taken as known,
#'   because they have run to a limit.
#' @noRd
invert_free <- function(information, fixed) {
  if (length(fixed) == 0) {
    return(invert(information))
  }
  inverse <- 0 * information
  inverse[-fixed, -fixed] <- invert(information[-fixed, -fixed, drop = FALSE])
  inverse
}

#' Maximise with some coefficients held at given values
#' @param fit A likelihood fit.
#' @param held Integer positions of coefficients.
#' @param start Numeric vector of all the engine's coefficients.
#' @param model The fit's engine model.
#' @noRd
maximise_holding <- function(fit, held, start, model = engine_model(fit)) {
  maximise(model, start, fit$reach, fit$control, union(held, fit$held), firth = fit$firth)
}
