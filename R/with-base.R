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
  describe_glm <- model_of(fit)[["glm"]] %||% abort(
    "invalid_statistic", "{.fn as_glm} takes a binary, exponential or plain count model.",
    i = "For a linear one, use {.fn as_lm}."
  )
  if (isTRUE(fit$solution$has_no_index)) {
    abort("invalid_statistic", "This fit has no estimates for {.fn glm} to match.")
  }
  arguments <- utils::modifyList(describe_glm(fit), list(...))
  base <- run_base(fit, quote(glm), arguments)
  family <- arguments$family
  base$call$family <- if (exists(family$family, asNamespace("stats")) &&
    !inherits(try(stats::make.link(family$link), silent = TRUE), "try-error")) {
    call(family$family, family$link)
  } else {
    family
  }
  base$formula <- stats::formula(fit)
  base
}
