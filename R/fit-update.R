#' Change a model and fit it again
#'
#' As [update()] for an `lm`, this runs the fit's call again with some parts
#' changed, on the data as they now are. Where those data cannot be found, as for
#' a fit that was saved or made inside a function, it uses the fit's own variables.
#' Every other argument keeps the value that it had, so a fit made in a loop is
#' safe to update.
#'
#' @param object A socreg fit.
#' @param formula. Formula: the changes, in which `.` stands for what was there.
#' @param ... Other arguments of the fitter to change, by name.
#' @param evaluate Logical: fit the model, or else return its call?
#' @return A fit, or a call.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd, professors)
#' update(fit, . ~ . + sex)
#' update(fit, vcov = "HC3", subset = rank == "full")
#' @export
update.socreg_fit <- function(object, formula., ..., evaluate = TRUE) {
  fit <- check_fit(object)
  env <- parent.frame()
  changes <- as.list(match.call(expand.dots = FALSE)$...)
  if (!all(nzchar(rlang::names2(changes)))) {
    abort("bad_argument", "Name each argument to change, as in {.code data = survey}.")
  }
  formula <- stats::formula(fit)
  if (!missing(formula.)) formula <- revise_formula(formula, formula.)
  call <- fit$call
  call[names(fit$settings)] <- fit$settings
  if (!is.null(call$contrasts)) {
    kept <- names(term_expressions(stats::terms(Formula::Formula(formula))))
    schemes <- c(fit$contrasts, fit$parts$second$contrasts)
    schemes <- c(schemes[names(schemes) %in% kept], fit$parts$selection$contrasts)
    call$contrasts <- schemes[!duplicated(names(schemes))]
  }
  if (!"data" %in% names(changes)) call <- with_own_data(call, fit, env)
  # The fit's own columns do not include one that the formula only removes.
  if (is.data.frame(call$data)) formula <- revise_formula(formula, . ~ .)
  environment(formula) <- update_environment(fit, env, !"data" %in% names(changes))
  call$formula <- formula
  if (!is.null(call$selection)) {
    call$selection <- as.call(as.list(fit$parts$selection$formula))
  }
  for (name in names(changes)) call[[name]] <- changes[[name]]
  if (!evaluate) {
    return(call)
  }
  call[[1]] <- call("::", quote(socreg), call[[1]])
  eval(call, environment(formula))
}

#' `update.formula()`, for formulas of one part or two
#' @param old,new Formulas.
#' @noRd
revise_formula <- function(old, new) {
  new <- stats::as.formula(new)
  if (!rlang::is_call(old[[3]], "|") && !rlang::is_call(rlang::f_rhs(new), "|")) {
    return(stats::update.formula(old, new))
  }
  # With no bar, the second part has the first one's terms.
  if (!rlang::is_call(old[[3]], "|")) old[[3]] <- call("|", old[[3]], old[[3]])
  stats::formula(stats::update(Formula::Formula(old), new))
}

#' A call with the fit's own columns in place of those that cannot be found
#' @param call The fit's call.
#' @param fit A fit.
#' @param env The caller's environment.
#' @noRd
with_own_data <- function(call, fit, env) {
  data <- find_call_data(fit, env)
  is_same <- is.null(call$data) || (!is.null(data) && is.null(changed_input(fit, data)))
  # Outside the function that made the fit, that name may be some other table's.
  if (!is_same && (is.null(data) || fit$frame$is_local)) {
    is_same <- TRUE
    frame <- check_intact(fit)$frame
    data <- structure(
      frame_inputs(frame),
      row.names = frame$row_names %||% seq_len(frame$size), class = "data.frame"
    )
    call$data <- data
  }
  for (name in intersect(c(row_arguments, "cluster"), names(call))) {
    needed <- all.vars(call[[name]])
    if (is_same && !all(needed %in% names(data))) {
      call[[name]] <- own_argument(check_intact(fit), name)
    }
  }
  call
}

#' The value that one of a fit's row-wise arguments had
#' @param fit A fit.
#' @param name String.
#' @noRd
own_argument <- function(fit, name) {
  frame <- fit$frame
  switch(name,
    weights = if (is.null(frame$unweighted)) given_weights(frame) else frame$unweighted$weights,
    offset = frame$variables[["(offset)"]],
    cluster = if (!is.null(frame$cluster)) {
      clusters <- list2env(frame$cluster, parent = baseenv())
      sum <- Reduce(function(a, b) call("+", a, b), lapply(names(frame$cluster), as.name))
      rlang::new_formula(NULL, sum, clusters)
    },
    subset = frame$selected
  )
}

#' Where an updated formula finds what is not in the data
#' @param fit A fit.
#' @param env The caller's environment.
#' @param with_columns Logical: may the fit's own columns stand in?
#' @noRd
update_environment <- function(fit, env, with_columns) {
  frame <- fit$frame
  own <- c(
    if (!identical(frame$env, globalenv())) as.list(frame$env),
    if (with_columns) frame_inputs(frame)
  )
  # A formula from the workspace sees the workspace as it now is.
  if (!frame$is_local) own <- own[!vapply(rlang::names2(own), exists, NA, envir = env)]
  list2env(as.list(own), parent = env)
}
