# The data of an update.

#' Which data an update is to use
#' @param fit A fit.
#' @param changes Named list of the arguments that were written.
#' @param keeps_formula Logical.
#' @param env Environment from which `update()` was called.
#' @param typed That call.
#' @return List of the `data` found under the fit's name for them, and their `kind`:
#'   "given" in the call; "found" as they were; "changed"; or the fit's "own".
#' @noRd
update_source <- function(fit, changes, keeps_formula, env, typed) {
  if ("data" %in% names(changes)) {
    is_own <- rlang::is_call(changes$data, "model_data") &&
      identical(eval(changes$data, env), model_data(fit))
    return(list(kind = if (is_own) "own" else "given"))
  }
  data <- if (is.null(fit$call$data)) workspace_inputs(fit, env) else find_call_data(fit, env)
  if (is.null(data)) {
    return(list(kind = "own"))
  }
  changed <- changed_input(fit, data, NULL) %||% changed_argument(fit, data, names(changes))
  if (is.null(changed)) {
    return(list(kind = "found", data = data))
  }
  if (!is_at_home(fit, env)) {
    return(list(kind = "own", data = data))
  }
  if (!keeps_formula || length(changes) > 0) abort_two_meanings(fit, changed, typed)
  list(kind = "changed", data = data)
}

#' The workspace's present values of a fit that was given no data
#' @inheritParams update_source
#' @noRd
workspace_inputs <- function(fit, env) {
  names <- rlang::set_names(as.character(names(frame_inputs(fit$frame))))
  Filter(function(x) is.atomic(x) && !is.null(x), lapply(names, get0, env))
}

#' Stop, and show the call for the changed data and the call for the fitted data
#' @inheritParams update_source
#' @param changed String: what has changed.
#' @noRd
abort_two_meanings <- function(fit, changed, typed) {
  typed[[1]] <- quote(update)
  object <- typed$object
  names(typed)[names(typed) %in% c("object", "formula.")] <- ""
  now <- then <- typed
  if (is.null(fit$call$data)) now[[2]] <- call("update", object) else now$data <- fit$call$data
  then$data <- call("model_data", object)
  abort(
    "data_changed",
    "The data have changed since the fit: {.var {changed}} was sorted, filtered or edited.",
    i = "To use the data as they now are:", " " = "{.code {expression_name(now)}}",
    i = "To use them as they were fitted:", " " = "{.code {expression_name(then)}}"
  )
}

#' The arguments of a fit's call that have a value for each row
#' @param fit A fit.
#' @param except Character vector of those to leave out.
#' @noRd
fitted_arguments <- function(fit, except) {
  given <- names(Filter(Negate(is.null), as.list(fit$call)))
  setdiff(intersect(c(row_arguments, "cluster"), given), except)
}

#' A column of the data that now gives other weights, rows or clusters, or `NULL`
#' @inheritParams fitted_arguments
#' @param data Data frame, list or environment.
#' @noRd
changed_argument <- function(fit, data, except) {
  for (name in fitted_arguments(fit, except)) {
    expression <- substitute_in(fit$call[[name]], fit$frame$argument_values[[name]])
    columns <- all.vars(expression)
    if (length(columns) > 0 && all(columns %in% names(data)) &&
      isFALSE(reproduces(fit, name, expression, data, globalenv()))) {
      return(columns[1])
    }
  }
}

#' Does an argument still have its fitted value? NA if it cannot be computed.
#' @inheritParams changed_argument
#' @param name String: the argument.
#' @param expression What was written for it.
#' @param env Environment.
#' @noRd
reproduces <- function(fit, name, expression, data, env) {
  frame <- fit$frame
  value <- function() read_argument(rlang::new_quosure(expression, env), data, name)$value
  own <- own_argument(fit, name)
  keep_seed(tryCatch(
    switch(name,
      subset = identical(
        read_subset(value(), list(size = source_size(frame), row_names = row_names_of(data, 0))),
        own
      ),
      cluster = identical(
        lapply(read_cluster(eval(expression, env), data, frame), as.vector),
        lapply(frame$cluster, as.vector)
      ),
      id = is_as_fitted(case_codes(value()), own, frame),
      weights = has_fitted_weights(clean_column(value(), name), own, frame),
      if (length(own) == 1) isTRUE(value() == own) else is_as_fitted(value(), own, frame)
    ),
    socreg_missing_values = function(e) FALSE, socreg_no_rows = function(e) FALSE,
    error = function(e) NA
  ))
}

#' Are some weights a frame's own? The scale of sampling weights means nothing.
#' @param now,own Numeric vectors over the data's rows, and over the frame's.
#' @param frame A frame.
#' @noRd
has_fitted_weights <- function(now, own, frame) {
  rows <- if (!is.null(frame$trials)) which(frame$trials > 0)
  if (weighs_as(frame, "sampling") && length(now) == source_size(frame)) {
    top <- which.max(own)
    now <- now * (own[top] / take_rows(now, frame$origin$rows)[top])
  }
  is_as_fitted(now, own, frame, rows)
}

#' The value that one of a fit's row-wise arguments had
#' @inheritParams reproduces
#' @param widen Function that takes a column to the length that the new data have.
#' @noRd
own_argument <- function(fit, name, widen = identity) {
  frame <- fit$frame
  column <- switch(name,
    weights = if (is.null(frame$unweighted)) given_weights(frame) else frame$unweighted$weights,
    frame$variables[[paste0("(", name, ")")]]
  )
  if (name == "cluster" && !is.null(frame$cluster)) {
    clusters <- list2env(lapply(frame$cluster, widen), parent = emptyenv())
    rlang::new_formula(NULL, sum_of(lapply(names(frame$cluster), as.name)), clusters)
  } else if (name == "subset") {
    frame$origin$rows
  } else if (is.null(column)) {
    fit$spec$fixed_responses[[name]]
  } else {
    widen(column)
  }
}

#' A call on data that were found, with the fitted value of any argument that they no
#' longer give
#' @param call The fit's call.
#' @inheritParams reproduces
#' @inheritParams changed_argument
#' @noRd
with_fitted_rows <- function(call, fit, data, except, env) {
  for (name in fitted_arguments(fit, except)) {
    if (isTRUE(reproduces(fit, name, call[[name]], data, env))) next
    call[name] <- list(own_argument(fit, name, function(x) {
      if ("subset" %in% except) check_whole(fit)
      x <- over_source_rows(x, fit$frame)
      if (name == "weights" && !is.null(fit$frame$origin)) {
        # The rows outside the subset still count in a survey's size.
        x[-c(fit$frame$origin$rows, fit$frame$origin$weightless)] <- 1
      }
      x
    }))
  }
  call
}

#' The fit's inputs that neither the data nor the workspace still hold
#' @inheritParams reproduces
#' @param has_new_subset Logical.
#' @noRd
outside_inputs <- function(fit, data, has_new_subset, env) {
  inputs <- frame_inputs(fit$frame)
  lost <- Filter(function(name) {
    !name %in% names(data) && !is_as_fitted(get0(name, env), inputs[[name]], fit$frame)
  }, names(inputs))
  if (length(lost) > 0 && has_new_subset) check_whole(fit)
  lapply(inputs[lost], over_source_rows, fit$frame)
}

#' Refuse a new subset where the fit's own columns lack the rows outside the old one
#' @param fit A fit.
#' @noRd
check_whole <- function(fit) {
  if (!is.null(fit$frame$origin)) {
    abort(
      "data_changed", "A fit keeps no row outside its {.arg subset}, so it cannot take another.",
      i = "Pass the whole data as {.arg data}."
    )
  }
}

#' Refuse an update that the fit's own variables cannot serve
#' @inheritParams update_source
#' @param formula The new formula.
#' @param other The different data that were found under the fit's name, or `NULL`.
#' @noRd
check_own_suffices <- function(fit, formula, changes, other) {
  if ("subset" %in% names(changes)) check_whole(fit)
  known <- c(names(frame_inputs(fit$frame)), all.vars(fit$spec$terms))
  for (name in intersect(setdiff(all.vars(formula), known), names(other))) {
    abort(
      "data_changed",
      "The fit does not hold {.var {name}}, and the data that do are not the ones fitted.",
      i = "Say which data to use with {.arg data}."
    )
  }
}

#' A call on a fit's own variables, weights, offset and clusters
#' @inheritParams with_fitted_rows
#' @noRd
with_own_data <- function(call, fit, except) {
  frame <- fit$frame
  kept <- fitted_arguments(fit, except)
  for (name in setdiff(kept, "subset")) call[name] <- list(own_argument(fit, name))
  call$subset <- NULL
  call$data <- structure(model_data(fit), socreg_fitted = list(
    call = as.list(fit$call)[intersect(c("data", kept), names(fit$call))],
    source = frame$source, origin = frame$origin, names = names(frame$variables),
    computed = lapply(rlang::set_names(as.character(names(frame$frozen))), function(name) {
      list(frame$variables[[name]], frame$recipes[[name]], frame$frozen[[name]])
    })
  ))
  call
}

#' A formula whose environment holds its fit's data, checked to be unchanged
#'
#' `expand.model.frame()`, which finds a formula's clusters, looks there.
#' @param formula A fit's formula.
#' @param fit The fit.
#' @noRd
with_data_in_scope <- function(formula, fit) {
  data <- original_data(fit, NULL, globalenv())
  # Its `subset` is evaluated again there, and must choose the same rows.
  abort_if_changed(changed_argument(fit, data, setdiff(c(row_arguments, "cluster"), "subset")))
  known <- c(fit$frame$argument_values$subset, fit$frame$source$constants)
  environment(formula) <- list2env(as.list(known), parent = environment(formula))
  if (is.data.frame(data)) {
    # Older versions of R pass over the formula's environment, and look only in the data.
    own <- as.list(fit$frame$argument_values$subset)
    data <- structure(c(data, own), class = "data.frame", row.names = attr(data, "row.names"))
  }
  if (is.symbol(fit$call$data)) assign(as.character(fit$call$data), data, environment(formula))
  formula
}
