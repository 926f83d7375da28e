# The data that a fit was made from. A fit keeps their name and not them, so they are
# sought again when needed, and checked against the fit's own columns. Its `source` has:
#   home       which environment held them, as a token that keeps nothing alive
#   constants  the single values that their expression read, as `k` in `parts[[k]]`

homes <- list2env(list(known = new.env(parent = emptyenv()), count = 0), parent = emptyenv())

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
  if (!exists(name, envir = env)) {
    return(NULL)
  }
  while (!exists(name, envir = env, inherits = FALSE)) env <- parent.env(env)
  env
}

#' A name's value, or `NULL` if getting it would run another function's argument
#' @inheritParams binding_home
#' @noRd
plain_value <- function(name, env) {
  home <- binding_home(name, env)
  if (!is.null(home) &&
    (!is.null(attr(home, "name")) || !rlang::env_binding_are_lazy(home, name))) {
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
    homes$session <- homes$session %||% sprintf("%d %.6f", Sys.getpid(), Sys.time())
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
#' @param read Result of `read_expressions()`.
#' @param data Data frame, list, environment or `NULL`.
#' @param size Integer: the outcome's length.
#' @noRd
check_data_used <- function(read, data, size) {
  if (!anyNA(match(names(read$values), attr(data, "names"))) || !is.data.frame(data)) {
    return(invisible())
  }
  reads <- c(
    read$values[lengths(read$computed) == 0], do.call(c, lapply(read$computed, .subset2, "reads"))
  )
  is_outside <- !names(reads) %in% names(data)
  if (!any(is_outside)) {
    return(invisible())
  }
  reads <- reads[is_outside]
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
