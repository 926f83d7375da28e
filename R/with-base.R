#' The same model as a base R `lm` or `glm`
#'
#' Fits the model again with [lm()] or [glm()], on the fit's own rows and cleaned
#' variables, for tools that take nothing else. The result has base R's
#' estimates and its plain standard errors, whatever the fit's `vcov`, and base R
#' reads every weight as a precision or a number of trials.
#'
#' @param fit A socreg fit: linear for `as_lm()`; binary, exponential or a plain count
#'   model for `as_glm()`. Scobit's alpha and a negative binomial's theta are held at their
#'   estimates.
#' @param ... Passed to [glm()], such as `control` or `start`.
#' @return An `lm` or a `glm`.
#' @seealso [compare_with_base()]
#' @examples
#' summary(as_lm(fit_ols(happiness ~ years, marriages)))
#' as_glm(fit_probit(working ~ age, wives))
#' @export
as_lm <- function(fit) {
  fit <- check_intact(fit)
  if (!can(fit, "ordinary")) {
    abort(
      "invalid_statistic", "{.fn lm} cannot fit this model: {model_title(fit)}.",
      i = if (can(fit, "binary_link")) "Use {.fn as_glm}."
    )
  }
  run_base(fit, quote(lm), list())
}

#' @rdname as_lm
#' @export
as_glm <- function(fit, ...) {
  fit <- check_intact(fit)
  if (is.null(model_of(fit)[["glm"]])) {
    abort(
      "invalid_statistic", "{.fn as_glm} takes a binary, exponential or plain count model.",
      i = "For a linear one, use {.fn as_lm}."
    )
  }
  if (isTRUE(fit$solution$has_no_index)) {
    abort("invalid_statistic", "This fit has no estimates for {.fn glm} to match.")
  }
  run_glm(fit, list(...))
}

#' @export
variable.names.socreg_fit <- function(object, full = FALSE, ...) {
  fit <- check_fit(object)
  # It tells a glm by its class, and this is the only method that it alone calls.
  if (!can(fit, "linear") && is_running("stats", "influence.measures")) {
    abort(
      "invalid_statistic", "{.fn influence.measures} would take this model for a linear one.",
      i = "Use {.fn influence_table}, or {.code influence.measures(as_glm(fit))}."
    )
  }
  is_aliased <- seq_along(fit$coefficients) %in% aliased_columns(fit)
  c(names(fit$coefficients)[!is_aliased], if (full) names(fit$coefficients)[is_aliased])
}

#' @export
TukeyHSD.socreg_fit <- function(x, ...) {
  twin <- base_twin(need(x, "ordinary", "Tukey's test"), "`TukeyHSD()`")
  class(twin) <- c("aov", "lm")
  structure(stats::TukeyHSD(twin, ...), orig.call = x$call)
}
