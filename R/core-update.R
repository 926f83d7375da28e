#' Change a model and fit it again
#'
#' What is written in the `update()` call is read now, and everything else keeps the value
#' that it had in the fit. So a fit that was saved, or made in a loop or a function, is
#' safe to update.
#'
#' The data are found by their name, and may have gained columns.
#' * If that name is gone, or now belongs to another environment, the fit's own variables
#'   serve.
#' * If the model's columns have changed under that name, `update()` stops and shows the
#'   call for each meaning. A bare `update(fit)` takes the changed data.
#'
#' @param object,fit A socreg fit.
#' @param formula. Formula: the changes, in which `.` stands for what was there.
#' @param ... Other arguments of the fitter to change, by name. `data = model_data(fit)`
#'   asks for the fit's own variables, weights and clusters.
#' @param evaluate Logical: fit the model, or else return its call?
#' @return A fit, or a call. `model_data()` gives a data frame of the columns that the
#'   model's variables are computed from, as they were fitted.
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
  if (identical(changes$method, "model.frame")) {
    # This is how car's plots ask for a model's variables.
    return(stats::update(base_twin(fit, "This plot", "cases"), formula., ...))
  }
  fit$frame <- fit$frame$unsplit %||% fit$frame
  written <- if (!missing(formula.)) read_written(formula., env)
  formula <- stats::formula(fit)
  if (!is.null(written)) formula <- revise_formula(formula, written)
  source <- update_source(fit, changes, is.null(written), env, strip_call(match.call()))
  if (source$kind == "own") changes$data <- NULL
  call <- call_as_it_was(fit, formula)
  constants <- if (!identical(fit$frame$env, globalenv())) as.list(fit$frame$env)
  if (source$kind == "own") {
    check_own_suffices(fit, formula, changes, source$data)
    call <- with_own_data(call, fit, names(changes))
    # The fit's own columns do not include one that the formula only removes.
    formula <- revise_formula(formula, . ~ .)
  } else if (source$kind == "found") {
    call <- with_fitted_rows(call, fit, source$data, names(changes), env)
    constants <- c(constants, outside_inputs(fit, source$data, "subset" %in% names(changes), env))
  }
  for (name in intersect(c("variance", "groups", "selection", "varying"), names(call))) {
    call[[name]] <- with_scope(call[[name]], NULL, constants, env)
  }
  call$formula <- with_scope(formula, written, constants, attr(written, ".Environment") %||% env)
  if (!is.null(call$selection) && "." %in% all.vars(changes$selection)) {
    new <- read_written(eval(changes$selection, env), env)
    changes$selection <- with_scope(revise_formula(call$selection, new), new, constants, env)
  }
  call <- as.call(utils::modifyList(as.list(call), changes))
  if (is.null(call[["weights"]]) && is.null(changes$weight_type)) call$weight_type <- NULL
  if (evaluate) run_update(call, fit, source, env) else call
}

#' @rdname update.socreg_fit
#' @export
model_data <- function(fit) {
  fit <- check_intact(fit)
  frame <- fit$frame$unsplit %||% fit$frame
  names <- frame$row_names %||% .set_row_names(frame$size)
  if (!is.null(frame$row_names) && anyDuplicated(names)) names <- make.unique(as.character(names))
  structure(frame_inputs(frame), row.names = names, class = "data.frame")
}

#' Evaluate an updated call
#' @param call A fitter's call.
#' @param fit The fit that was updated.
#' @param source List from `update_source()`.
#' @param env Environment from which `update()` was called.
#' @noRd
run_update <- function(call, fit, source, env) {
  call[[1]] <- call("::", quote(socreg), call[[1]])
  if (source$kind %in% c("own", "given") || is.null(call$data)) {
    return(eval(call, env))
  }
  # The data are already in hand, perhaps from another caller's frame.
  name <- call$data
  found <- if (is.symbol(name)) rlang::set_names(list(source$data), as.character(name))
  if (is.null(found)) call$data <- source$data
  updated <- eval(call, list2env(as.list(found), parent = env))
  updated$call$data <- name
  updated$frame$source <- fit$frame$source
  if (!is.null(updated$frame$unsplit)) updated$frame$unsplit$source <- fit$frame$source
  updated
}

#' A fit's call, with the values that its names stood for
#' @param fit A fit.
#' @param formula The new formula.
#' @noRd
call_as_it_was <- function(fit, formula) {
  call <- fit$call
  call[names(fit$spec$arguments)] <- fit$spec$arguments
  for (name in intersect(row_arguments, names(call))) {
    call[name] <- list(substitute_in(call[[name]], fit$frame$argument_values[[name]]))
  }
  if (!is.null(call$contrasts)) {
    schemes <- fit$spec$arguments$contrasts %||% c(
      fit$spec$contrasts, do.call(c, unname(lapply(fit$spec$parts, `[[`, "contrasts")))
    )
    kept <- c(names(formula_variables(formula)), names(fit$spec$parts$selection$contrasts))
    call$contrasts <- schemes[names(schemes) %in% kept & !duplicated(names(schemes))]
  }
  call
}
