# Maximum likelihood, for any family.

#' The settings of Newton-Raphson, with the user's in place of the defaults
#' @param control The user's value.
#' @param unit Number: the size of one case's share of the objective.
#' @noRd
read_control <- function(control, unit = 1) {
  settings <- list(max_iterations = 200, tolerance = 1e-8, unit = unit)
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

#' Coefficients that bring one index as close as they can to one value
#' @param fit A fit.
#' @param model Its engine model.
#' @param level Number.
#' @param k Integer: the index.
#' @noRd
level_start <- function(fit, model, level, k = 1) {
  design <- fit$spec$indexes[[k]]$design
  offset <- model$indexes[[k]]$offset
  if (length(design$names) == 0 || (is.null(offset) && design$intercept)) {
    return(level * (seq_along(design$names) == 1))
  }
  engine_least_squares(
    linear_model(model, index_terms(model, k), level, offset), rank_tolerance
  )$coefficients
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
  description <- model_of(fit)
  fit <- set_coefficients(fit, solution$coefficients)
  at <- solution
  if ((description$information != "observed" && !description$is_canonical) || can(fit, "penalty")) {
    at <- engine_totals(engine_model(fit), solution$coefficients, description$information, TRUE)
  }
  converged <- solution$status == "converged"
  found <- list(
    status = solution$status, converged = converged, iter = nrow(solution$history) - !converged,
    history = solution$history, objective = solution$value, log_likelihood = at$value,
    deviance = 2 * (description$saturated(fit) - at$value) * sample_scale(fit),
    bread = invert_free(at$information, fit$solution$fixed)
  )
  fit$solution[names(found)] <- found
  fit
}

#' Maximise with some coefficients held at given values
#' @param fit A likelihood fit.
#' @param held Integer positions of coefficients.
#' @param start Numeric vector of all the engine's coefficients.
#' @param model The fit's engine model.
#' @noRd
maximise_holding <- function(fit, held, start, model = engine_model(fit)) {
  maximise(
    model, start, fit$solution$reach, fit$spec$control,
    union(held, fit$solution$held), firth = can(fit, "penalty")
  )
}
