#' Change a model and fit it again
#'
#' Runs the fit's call again with the changes that you name, and no others. Every other
#' argument keeps the value that it had, so a fit that was saved, or made in a loop or
#' a function, is safe to update.
#'
#' The data are found by their name, and may have gained columns. If the model's own
#' columns there have changed, or the data are gone, the fit's own variables are used.
#' To fit the changed data, pass them as `data`.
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
  fit$frame <- fit$unsplit %||% fit$frame
  formula <- stats::formula(fit)
  if (!missing(formula.)) formula <- revise_formula(formula, formula.)
  # A bare update() at the console can only mean the data as they now are.
  is_refresh <- missing(formula.) && length(changes) == 0 && !fit$frame$is_local
  data <- if (!"data" %in% names(changes)) find_call_data(fit, env)
  keeps_data <- !"data" %in% names(changes) && !(is_refresh && !is.null(data))
  call <- call_as_it_was(fit, formula)
  if (keeps_data) {
    data <- unchanged_data(fit, data, formula)
    call <- with_own_rows(call, fit, data)
    # The fit's own columns do not include one that the formula only removes.
    if (isTRUE(attr(data, "is_own"))) formula <- revise_formula(formula, . ~ .)
  }
  own <- c(
    if (!identical(fit$frame$env, globalenv())) as.list(fit$frame$env),
    if (keeps_data) frame_inputs(fit$frame)
  )
  call$formula <- formula
  for (name in intersect(c("formula", "variance", "groups", "selection"), names(call))) {
    call[[name]] <- eval(as.call(as.list(call[[name]])), list2env(as.list(own), parent = env))
  }
  call <- change_call(call, changes, env)
  if (!evaluate) {
    return(call)
  }
  call[[1]] <- call("::", quote(socreg), call[[1]])
  # The data may have been found in another caller's frame.
  found <- if (keeps_data && is.symbol(call$data)) {
    rlang::set_names(list(data), as.character(call$data))
  }
  eval(
    call,
    if (is.null(found) || identical(get0(names(found), env), data)) {
      env
    } else {
      list2env(found, parent = env)
    }
  )
}

#' A call with some arguments changed, where `.` in `selection` is what was there
#' @param call A fitter's call, with its formulas evaluated.
#' @param changes Named list of expressions.
#' @param env Environment in which they were typed.
#' @noRd
change_call <- function(call, changes, env) {
  if (!is.null(call$selection) && "." %in% all.vars(changes$selection)) {
    changes$selection <- stats::update.formula(call$selection, eval(changes$selection, env))
  }
  as.call(utils::modifyList(as.list(call), changes))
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

#' A fit's call, with the values that its names stood for
#' @param fit A fit.
#' @param formula The new formula.
#' @noRd
call_as_it_was <- function(fit, formula) {
  call <- fit$call
  call[names(fit$settings)] <- fit$settings
  for (name in intersect(row_arguments, names(call))) {
    call[name] <- list(do.call(
      substitute, list(call[[name]], as.list(fit$frame$constants[[name]]))
    ))
  }
  if (!is.null(call$contrasts)) {
    schemes <- fit$settings$contrasts %||% c(
      fit$contrasts, do.call(c, unname(lapply(fit$parts, `[[`, "contrasts")))
    )
    kept <- c(
      names(term_expressions(stats::terms(Formula::Formula(formula)))),
      names(fit$parts$selection$contrasts)
    )
    call$contrasts <- schemes[names(schemes) %in% kept & !duplicated(names(schemes))]
  }
  call
}

#' The data that were found if they are the fit's, or else its own columns
#' @param fit A fit.
#' @param data What `find_call_data()` gave.
#' @param formula The new formula.
#' @noRd
unchanged_data <- function(fit, data, formula) {
  if (is.null(fit$call$data) || (!is.null(data) && is.null(changed_input(fit, data)))) {
    return(data)
  }
  frame <- check_intact(fit)$frame
  own <- frame_inputs(frame)
  # A new variable cannot be matched to the rows, and this says why.
  if (any(setdiff(all.vars(formula), c(names(own), all.vars(fit$terms))) %in% names(data))) {
    original_data(fit, data, emptyenv())
  }
  structure(
    own, row.names = frame$row_names %||% seq_len(frame$size), class = "data.frame", is_own = TRUE
  )
}

#' A call with the fit's own weights, subset, offset and clusters, wherever the data
#' do not still give them
#' @param call The fit's call.
#' @param fit A fit.
#' @param data Result of `unchanged_data()`.
#' @noRd
with_own_rows <- function(call, fit, data) {
  if (isTRUE(attr(data, "is_own"))) call$data <- data
  for (name in intersect(c(row_arguments, "cluster"), names(call))) {
    own <- own_argument(check_intact(fit), name)
    value <- function() {
      read_argument(rlang::new_quosure(call[[name]], globalenv()), data, name)$value
    }
    reproduces <- function() {
      switch(name,
        subset = identical(read_subset(value(), fit$frame), own),
        cluster = identical(
          read_cluster(eval(call$cluster, globalenv()), data, fit$frame), fit$frame$cluster
        ),
        same_values(value(), own, 1e-14)
      )
    }
    is_in_data <- all(all.vars(call[[name]]) %in% names(data))
    if (!is_in_data || !tryCatch(reproduces(), error = function(e) FALSE)) call[name] <- list(own)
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
      rlang::new_formula(NULL, sum_of(lapply(names(frame$cluster), as.name)), clusters)
    },
    subset = frame$selected
  )
}
