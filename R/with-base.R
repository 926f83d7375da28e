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
  if (!inherits(fit, c("socreg_ols", "socreg_wls", "socreg_lpm"))) {
    abort(
      "invalid_statistic", "{.fn lm} cannot fit this model: {model_title(fit)}.",
      i = if (inherits(fit, "socreg_binary")) "Use {.fn as_glm}."
    )
  }
  run_base(fit, quote(lm), list())
}

#' @rdname as_lm
#' @export
as_glm <- function(fit, ...) {
  fit <- check_intact(fit)
  if (!inherits(fit, c("socreg_binary", "socreg_exponential")) && !identical(fit$zeros, "none")) {
    abort(
      "invalid_statistic", "{.fn as_glm} takes a binary, exponential or plain count model.",
      i = "For a linear one, use {.fn as_lm}."
    )
  }
  if (identical(fit$boundary, "divergent")) {
    abort("invalid_statistic", "This scobit fit has no estimates for {.fn glm} to match.")
  }
  arguments <- list(...)
  name <- if (has_sampling_weights(fit)) "quasibinomial" else "binomial"
  link <- fit$family
  if (link == "scobit") {
    link <- scobit_link(exp(fit$coefficients[["log_alpha"]]))
  } else if (link == "exponential") {
    name <- "gaussian"
    link <- "log"
    # glm cannot start by itself from an outcome of 0 or less.
    if (min(row_response(fit$frame)) <= 0) {
      arguments$start <- arguments$start %||% fit$finite_solution
    }
  }
  family <- if (identical(link, "negbin")) {
    rlang::check_installed("MASS")
    MASS::negative.binomial(count_theta(fit))
  } else if (identical(link, "poisson")) {
    stats::poisson()
  } else {
    getExportedValue("stats", name)(link)
  }
  base <- run_base(fit, quote(glm), c(list(family = family), arguments))
  base$call$family <- if (is.null(fit$kind) || link == "poisson") {
    call(family$family, family$link)
  } else {
    family
  }
  base$formula <- stats::formula(fit)
  base
}

#' Scobit's link for `glm`, at a fixed alpha
#' @param alpha Number.
#' @noRd
scobit_link <- function(alpha) {
  link <- link_functions("scobit", force(alpha))
  tiny <- .Machine$double.eps
  structure(list(
    linkfun = link$quantile,
    # glm needs probabilities strictly between 0 and 1.
    linkinv = function(eta) pmin(pmax(link$probability(eta), tiny), 1 - tiny),
    mu.eta = function(eta) pmax(link$density(eta), tiny),
    valideta = function(eta) TRUE, name = "scobit"
  ), class = "link-glm")
}

#' Run `lm` or `glm` on a fit's model frame
#' @param fit A fit.
#' @param fitter Symbol.
#' @param arguments Named list of further arguments.
#' @noRd
run_base <- function(fit, fitter, arguments) {
  base <- call_on_frame(fit, call("::", quote(stats), fitter), arguments)
  attr(base$terms, "predvars") <- portable_predvars(fit)
  attr(base$model, "terms") <- base$terms
  base$na.action <- attr(base$model, "na.action") <- fit$na.action
  base$call <- fit$call[names(fit$call) %in% c("", names(formals(stats::lm)))]
  base$call[[1]] <- fitter
  base$call$formula <- stats::formula(fit)
  base
}

#' Run another package's fitter on a fit's model frame
#' @inheritParams run_base
#' @param fitter A call such as `MASS::polr`.
#' @param outcome The outcome as that fitter takes it, or `NULL` for the coded one.
#' @noRd
call_on_frame <- function(fit, fitter, arguments, outcome = NULL) {
  data <- stats::model.frame(fit)
  terms <- attr(data, "terms")
  attr(data, "terms") <- NULL
  if (is.null(fit$frame$trials)) data[[1]] <- outcome %||% row_response(fit$frame)
  # The variables are already computed, so each is read by its name.
  computed <- names(data)[seq_len(length(attr(terms, "variables")) - 1)]
  by_name <- structure(terms, predvars = as.call(lapply(c("list", computed), as.name)))
  for (name in c("weights", "offset")) {
    column <- paste0("(", name, ")")
    if (column %in% names(data)) arguments[[name]] <- as.name(column)
  }
  if (!is.null(arguments$offset) && !identical(fitter[[2]], quote(stats))) {
    # These fitters take an offset only in the formula.
    by_name <- stats::terms(stats::update.formula(by_name, . ~ . + offset(`(offset)`)))
    variables <- c(lapply(computed, as.name), quote(`(offset)`))
    names <- c(computed, "offset(`(offset)`)")
    attr(by_name, "predvars") <- as.call(c(quote(list), variables[match(names(term_expressions(by_name)), names)]))
    arguments$offset <- NULL
  }
  if (identical(fitter, quote(MASS::polr))) {
    # It takes contrasts only from the factors themselves.
    for (name in names(fit$contrasts)) {
      scheme <- fit$contrasts[[name]]
      stats::contrasts(data[[name]], if (is.matrix(scheme)) ncol(scheme)) <- scheme
    }
  } else {
    arguments$contrasts <- fit$contrasts
  }
  eval(as.call(c(fitter, list(formula = by_name, data = quote(data)), arguments)))
}

#' A fit's `predvars` with the fitted data's constants written in, for other
#' packages' `predict`
#' @param fit A fit.
#' @noRd
portable_predvars <- function(fit) {
  predvars <- attr(fit$terms, "predvars")
  frame <- fit$frame
  for (k in seq_len(length(predvars) - 1)[-1]) {
    if (is.call(predvars[[k + 1]]) && identical(predvars[[k + 1]], frame$recipes[[k]])) {
      predvars[[k + 1]] <- frozen_recipe(frame, k)
    }
  }
  predvars
}
