# Running the fitters that come with R on a fit's own rows.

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
    attr(by_name, "predvars") <- as.call(
      c(quote(list), variables[match(names(term_expressions(by_name)), names)])
    )
    arguments$offset <- NULL
  }
  if (identical(fitter, quote(MASS::polr))) {
    # It takes contrasts only from the factors themselves.
    for (name in names(fit$spec$contrasts)) {
      scheme <- fit$spec$contrasts[[name]]
      stats::contrasts(data[[name]], if (is.matrix(scheme)) ncol(scheme)) <- scheme
    }
  } else {
    arguments$contrasts <- fit$spec$contrasts
  }
  eval(as.call(c(fitter, list(formula = by_name, data = quote(data)), arguments)))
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
  base$na.action <- attr(base$model, "na.action") <- fit$spec$na.action
  base$call <- fit$call[names(fit$call) %in% c("", names(formals(stats::lm)))]
  base$call[[1]] <- fitter
  base$call$formula <- stats::formula(fit)
  base
}

#' Run `glm` on a fit's model frame
#' @param fit A fit whose description has `glm`.
#' @param arguments Named list of further arguments.
#' @noRd
run_glm <- function(fit, arguments) {
  arguments <- utils::modifyList(model_of(fit)[["glm"]](fit), arguments)
  base <- run_base(fit, quote(glm), arguments)
  family <- arguments$family
  is_standard <- exists(family$family, asNamespace("stats")) &&
    family$link %in% c("logit", "probit", "cloglog", "log", "identity")
  base$call$family <- if (is_standard) call(family$family, family$link) else family
  base$formula <- stats::formula(fit)
  base
}

#' A fit's `predvars` with the fitted data's constants written in, for other
#' packages' `predict`
#' @param fit A fit.
#' @noRd
portable_predvars <- function(fit) {
  predvars <- attr(fit$spec$terms, "predvars")
  frame <- fit$frame
  for (k in seq_len(length(predvars) - 1)[-1]) {
    if (is.call(predvars[[k + 1]]) && identical(predvars[[k + 1]], frame$recipes[[k]])) {
      predvars[[k + 1]] <- frozen_recipe(frame, k)
    }
  }
  predvars
}

#' What `sigma()` gives for a `glm` of fixed dispersion, which recent versions of R make 1
#' @param fit A fit.
#' @noRd
glm_sigma <- function(fit) {
  if (exists("sigma.glm", asNamespace("stats"))) 1 else sqrt(mean_square_error(fit))
}
