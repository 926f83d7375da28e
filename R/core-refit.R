# Every fit that is derived from another comes from here.

#' Another fit to the same sample
#' @param fit A fit.
#' @param ... What to change, as in `respecify()`.
#' @param outcome Numeric vector over the data rows: another coded outcome.
#' @param draw List of other `weights` over the data rows, with the `counts` of cases that
#'   they stand for and the `rows` that have any. Estimated weights are then estimated again.
#' @param is_brief Logical: will only the coefficients, and whether they exist, be read?
#' @noRd
refit <- function(fit, ..., outcome = NULL, draw = NULL, is_brief = FALSE) {
  fit <- unclass(fit)
  if (!is.null(outcome)) fit$frame$response <- outcome
  if (!is.null(draw)) fit$frame[names(draw)] <- draw
  restarted <- if (is_brief && ...length() == 0 && can(fit, "restart")) restart(fit)
  if (!is.null(restarted)) {
    return(restarted)
  }
  if (!is.null(draw)) {
    fit$frame$weight_type <- fit$frame$weight_type %||% "frequency"
    fit$frame <- count_cases(fit$frame)
  }
  unsolved <- respecify(fit, ...)
  if (is_brief) unsolved$spec$vcov <- NULL
  simpler <- model_of(unsolved)$if_unidentified
  solve <- function(fit) classed(solve_fit(fit, is_reweighed = !is.null(draw)))
  if (is.null(simpler) || is_brief) {
    return(solve(unsolved))
  }
  tryCatch(
    solve(unsolved), socreg_not_identified = function(e) solve(respecify(unsolved, model = simpler))
  )
}

#' A fit without its solution, and with some of its specification changed
#' @param fit An unclassed fit.
#' @param design A design over the frame's variables, for every index that follows the formula.
#' @param parts Named list of designs for the other formulas.
#' @param model String: the name of another description.
#' @param frame A frame.
#' @param options List, for that model.
#' @param vcov String: one of `variance_types`.
#' @noRd
respecify <- function(fit, design = fit_design(fit), parts = fit$spec$parts,
                      model = model_of(fit)$restarts_as %||% fit$spec$model, frame = fit$frame,
                      options = fit$spec$options, vcov = fit$spec$vcov) {
  spec <- fit$spec
  spec[c("indexes", "parts", "options", "vcov", "start")] <- list(
    list(list(design = design)), parts, options, vcov, NULL
  )
  unsolved <- with_model(
    list(format_version = format_version, call = fit$call, spec = spec, frame = frame), model
  )
  unsolved$spec$indexes <- model_of(unsolved)$indexes(unsolved)
  unsolved
}

#' A fit under another description, and otherwise as it was
#' @param fit An unclassed fit.
#' @param model String.
#' @noRd
with_model <- function(fit, model) {
  fit$spec[c("model", "family")] <- list(model, descriptions[[model]]$family)
  fit
}

#' A brief refit by one run of the solver from the old solution, or `NULL` if anything is amiss
#' @param fit An unclassed fit, whose frame has changed.
#' @noRd
restart <- function(fit) {
  if (!is.null(fit$solution$boundary) || !is.null(fit$solution$separation) ||
    !is.null(fit$frame$weighting)) {
    return(NULL)
  }
  model <- engine_model(fit)
  if (can(fit, "linear")) {
    found <- engine_least_squares(model, fit$spec$options$tol)
    is_found <- identical(found$basis$kept, fit$spec$indexes[[1]]$basis$kept)
  } else {
    found <- maximise(
      model, fit$solution$finite, fit$solution$reach, fit$spec$control, stop_when_flat = TRUE
    )
    is_found <- found$status == "converged"
  }
  if (is_found) list(coefficients = found$coefficients + 0 * fit$coefficients)
}
