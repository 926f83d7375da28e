# The data that a fit was made from. A fit keeps their name and not them, so they are
# sought again when needed, and checked against the fit's own columns. Its `source` has:
#   home       which environment held them, as a token that keeps nothing alive
#   constants  the single values that their expression read, as `k` in `parts[[k]]`

homes <- new.env(parent = emptyenv())
homes$known <- new.env(parent = emptyenv())
homes$count <- 0

#' A fit's `source`
#' @param request List from `read_request()`.
#' @param terms The formula's terms.
#' @noRd
data_source <- function(request, terms) {
  expression <- request$call$data
  env <- request$caller
  if (is.null(expression)) env <- environment(terms) %||% env
  source <- list(home = home_token(data_home(expression %||% terms[[2]], env)))
  if (is.call(expression)) {
    values <- lapply(rlang::set_names(all.vars(expression)), plain_value, env)
    source$constants <- Filter(function(x) is.atomic(x) && length(x) == 1, values)
  }
  source
}

#' The environment in which a name is bound, or `NULL`
#' @param name String.
#' @param env Environment from which to look.
#' @noRd
binding_home <- function(name, env) {
  while (!identical(env, emptyenv())) {
    if (exists(name, env, inherits = FALSE)) {
      return(env)
    }
    env <- parent.env(env)
  }
}

#' A name's value, or `NULL` if getting it would run another function's argument
#' @inheritParams binding_home
#' @noRd
plain_value <- function(name, env) {
  home <- binding_home(name, env)
  if (!is.null(home) && (!is.null(attr(home, "name")) || !rlang::env_binding_are_lazy(home, name))) {
    value <- home[[name]]
    if (!missing(value)) value
  }
}

#' The environment that holds the table in an expression for data, or `NULL`
#' @param expression A symbol or call.
#' @inheritParams binding_home
#' @noRd
data_home <- function(expression, env) {
  names <- all.vars(expression)
  if (length(names) > 1) {
    names <- c(Filter(function(name) is.list(plain_value(name, env)), names), names)
  }
  if (length(names) > 0) binding_home(names[1], env)
}

#' A string that stands for one environment and no other
#' @param env Environment, or `NULL`.
#' @noRd
home_token <- function(env) {
  if (is.null(env) || identical(env, globalenv())) {
    return(if (!is.null(env)) "global")
  }
  # An address is used again once its environment has gone.
  address <- rlang::obj_address(env)
  entry <- homes$known[[address]]
  if (is.null(entry) || is.null(rlang::wref_key(entry))) {
    homes$count <- homes$count + 1
    if (homes$count %% 4096 == 0) forget_homes()
    entry <- rlang::new_weakref(env, sprintf("%s %.0f", homes$session, homes$count))
    homes$known[[address]] <- entry
  }
  rlang::wref_value(entry)
}

#' Drop the tokens of the environments that have gone
#' @noRd
forget_homes <- function() {
  is_gone <- unlist(eapply(homes$known, function(entry) is.null(rlang::wref_key(entry))))
  rm(list = names(is_gone)[is_gone], envir = homes$known)
}

#' Refuse a formula that takes its variables from another table than `data`
#' @param read List of results of `read_expression()`.
#' @param data Data frame, list, environment or `NULL`.
#' @param size Integer: the outcome's length.
#' @noRd
check_data_used <- function(read, data, size) {
  if (!is.data.frame(data)) {
    return(invisible())
  }
  names <- unlist(lapply(read, function(x) names(x$reads)), use.names = FALSE)
  is_outside <- !names %in% names(data)
  if (!any(is_outside)) {
    return(invisible())
  }
  reads <- do.call(c, unname(lapply(read, .subset2, "reads")))[is_outside]
  culprit <- if (size != nrow(data)) {
    names(Filter(function(x) NROW(x) == size, reads))[1]
  } else {
    Find(function(name) shadows_column(name, reads[[name]], data, all(is_outside)), names(reads))
  }
  if (isTRUE(!is.na(culprit))) {
    abort(
      "bad_formula",
      "{.code {culprit}} comes from outside {.arg data}, and does not have the same rows.",
      i = "Write the columns' plain names, as in {.code y ~ x}, to read them from {.arg data}."
    )
  }
}

#' Does `other$x` stand where the data's own `x` was probably meant?
#' @param name String: an input's name.
#' @param value Its value.
#' @param data Data frame.
#' @param is_bypassed Logical: does the formula read nothing from the data?
#' @noRd
shadows_column <- function(name, value, data, is_bypassed) {
  column <- gsub("^.*(\\$|\\[\\[|, )|[]\"`]", "", name)
  own <- if (column != name) clean_column(data[[column]], column)
  if (!is_plain_vector(own) || !is_plain_vector(value) || same_values(value, own)) {
    return(FALSE)
  }
  is_bypassed || same_values(sort(as.vector(value)), sort(as.vector(own)))
}

#' The data that a fit was made from, checked against the fit's own columns
#' @param fit A fit.
#' @param data The user's `data` argument. `NULL` stands for the original.
#' @param env Environment in which to look for the original.
#' @noRd
original_data <- function(fit, data, env) {
  if (is.null(data) && !is.null(fit$call$data)) {
    data <- find_call_data(fit, env) %||% abort(
      "data_changed", "The data that the model was fitted to cannot be found.",
      i = "Pass them as {.arg data}."
    )
  }
  data <- check_data(data)
  name <- changed_input(fit, data)
  if (!is.null(name)) {
    abort(
      "data_changed",
      "The data have changed since the fit: {.var {name}} was sorted, filtered or edited.",
      i = "Fit the model again, or pass the unchanged data as {.arg data}."
    )
  }
  data
}

#' The name of a column that is not as it was in a fit, or `NULL`
#' @param fit A fit.
#' @param data Data frame, list or environment.
#' @param rows Integer rows of the fit's frame to compare, or `NULL` for all.
#' @noRd
changed_input <- function(fit, data, rows = fit$frame$rows) {
  frame <- fit$frame
  inputs <- frame_inputs(frame)
  shared <- intersect(names(inputs), names(data))
  if (length(shared) == 0 && is.data.frame(data) && nrow(data) != source_size(frame)) {
    return(names(inputs)[1])
  }
  Find(function(name) !is_as_fitted(data[[name]], inputs[[name]], frame, rows), shared)
}

#' Does a column of the data still hold what a frame took from it?
#' @param now The column.
#' @param own The frame's.
#' @param frame A frame.
#' @inheritParams changed_input
#' @noRd
is_as_fitted <- function(now, own, frame, rows = NULL) {
  now <- clean_column(now, "data")
  if (!is.atomic(now) || NROW(now) != source_size(frame)) {
    return(FALSE)
  }
  now <- take_rows(now, frame$origin$rows)
  if (identical(now, own)) {
    return(TRUE)
  }
  if (is.factor(own)) {
    # The fit has made blank cells missing, and the levels of rows that it does not use.
    now <- as.character(now)
    is_dropped <- is_blank(now) | !seq_along(now) %in% used_rows(frame) & !now %in% levels(own)
    now[is.na(own) & is_dropped] <- NA
  }
  # A fit saved as text has lost its last digit.
  same_values(take_rows(now, rows), take_rows(own, rows), 1e-14)
}

#' Whatever the `data` of a fit's call now refers to, or `NULL`
#'
#' `step()` and its like call from their own frames, and pass on no environment. So the
#' callers' frames are searched for data that are unchanged.
#' @inheritParams original_data
#' @noRd
find_call_data <- function(fit, env) {
  expression <- fit$call$data
  find <- function(env) {
    scope <- list2env(as.list(fit$frame$source$constants), parent = env)
    data <- keep_seed(tryCatch(eval(expression, scope), error = function(e) NULL))
    if (is.list(data) || is.environment(data) || is.table(data)) check_data(data)
  }
  is_own <- function(data) !is.null(data) && is.null(changed_input(fit, data))
  nearest <- find(env)
  name <- all.vars(expression)[1]
  if (is.na(name) || is_at_home(fit, env) || is_own(nearest)) {
    return(nearest)
  }
  for (frame in rev(sys.frames())) {
    data <- if (is.list(plain_value(name, frame))) find(frame)
    if (is_own(data)) {
      return(data)
    }
  }
  nearest
}

#' Does the name of a fit's data, seen from an environment, belong where it did?
#' @inheritParams original_data
#' @noRd
is_at_home <- function(fit, env) {
  home <- fit$frame$source$home
  !is.null(home) && identical(home, home_token(data_home(fit$call$data %||% fit$terms[[2]], env)))
}
