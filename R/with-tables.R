# The packages that make tables: modelsummary, and gtsummary through broom.helpers.

glance_custom_internal.socreg_fit <- function(x, vcov_type = NULL, ...) {
  fit <- check_fit(x)
  is_sandwich <- fit$variance$is_sandwich
  # For these it shows a fit's own errors, whatever they are.
  if (is_sandwich && isTRUE(vcov_type %in% c("Classical", "Constant", "IID"))) {
    abort(
      "bad_argument",
      "modelsummary would label these standard errors {.val {vcov_type}}, but they are
       {fit$variance$label}.",
      i = "Add a fit without {.arg cluster} or {.arg vcov} to the table."
    )
  }
  is_own <- is.null(vcov_type) || vcov_type %in% c("", "Default", "Classical", "Constant", "IID")
  figures <- data.frame(row.names = 1L)
  if (is_own && is_sandwich) figures$vcov.type <- fit$variance$label
  if (has_likelihood(fit)) figures$logLik <- as.numeric(stats::logLik(fit))
  if (is_own && can(fit, "squares")) figures[["F"]] <- glance(fit)$statistic
  figures
}

model_get_coefficients_type.socreg_fit <- function(model) {
  ratio <- model_of(check_fit(model))$ratio$name %||% "none"
  switch(ratio,
    "Odds ratio" = "logistic",
    "Rate ratio" = "poisson",
    "Hazard ratio" = "prop_hazard",
    "generic"
  )
}

#' The terms of all a fit's equations together, as broom.helpers knows only one formula
#' @param model A fit.
#' @noRd
model_get_terms.socreg_fit <- function(model) {
  fit <- check_fit(model)
  terms <- stats::terms(fit)
  second <- (fit$spec$parts$second %||% fit$spec$parts$selection)$formula
  if (is.null(second)) {
    return(terms)
  }
  right <- call("+", terms[[3]], second[[3]])
  stats::terms(rlang::new_formula(terms[[2]], right, environment(terms)))
}

model_get_model_matrix.socreg_fit <- function(model, ...) {
  fit <- check_fit(model)
  terms <- model_get_terms.socreg_fit(fit)
  contrasts <- lapply(fit$spec$indexes, function(index) index$design$contrasts)
  contrasts <- c(list(...)$contrasts.arg, do.call(c, contrasts))
  stats::model.matrix(
    terms, structure(stats::model.frame(fit), terms = terms),
    contrasts[!duplicated(names(contrasts))]
  )
}

model_get_xlevels.socreg_fit <- function(model) {
  fit <- check_fit(model)
  lapply(Filter(is_category, fit$frame$variables[focus_positions(fit)]), category_levels)
}

model_get_n.socreg_fit <- function(model) {
  fit <- check_fit(model)
  if (is.null(twin_obstacle(fit, "estimates")) && is.null(fit$solution$separation)) {
    return(broom.helpers::model_get_n(build_twin(fit)))
  }
  shares <- broom.helpers::model_compute_terms_contributions(fit)
  cases <- take_rows(frame_counts(fit$frame), fit$frame$rows) %||% 1
  counts <- as_tibble(list(term = colnames(shares), n_obs = unname(colSums(shares * cases))))
  structure(counts, N_obs = fit$frame$n)
}
