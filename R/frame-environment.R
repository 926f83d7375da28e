# The environment that a fit's formula keeps. It holds the constants and
# functions that the formula uses, and nothing else from where it was written.

#' A small environment that stands in for a formula's own
#' @param constants Named list of the non-column values that the formula reads.
#' @param functions Character vector: names that the formula calls.
#' @param env The formula's own environment.
#' @noRd
portable_environment <- function(constants, functions, env) {
  for (name in unique(functions)) {
    found <- get0(name, env, mode = "function")
    # Base R and stats are there in any session.
    if (!identical(found, get0(name, asNamespace("stats"), inherits = FALSE) %||%
      get0(name, baseenv()))) {
      constants[[name]] <- found
    }
  }
  if (length(constants) == 0) {
    return(globalenv())
  }
  list2env(detach_values(constants, character()), parent = globalenv())
}

#' Values with whole data sets left out, and functions cut from their frames
#' @param values Named list.
#' @param seen Character vector: functions being detached further up.
#' @noRd
detach_values <- function(values, seen) {
  values <- Filter(function(x) is.function(x) || (!is.null(x) && !holds_data(x)), values)
  for (name in names(values)) {
    value <- values[[name]]
    if (is.function(value) && !is_package_function(value)) {
      values[[name]] <- detach_function(value, name, seen)
    }
  }
  values
}

#' Is this a table or an environment, or a list with one or a function inside?
#' @param x Any object.
#' @noRd
holds_data <- function(x) {
  is.data.frame(x) || is.environment(x) || is.function(x) || inherits(x, "formula") ||
    (is.list(x) && any(vapply(x, holds_data, NA)))
}

#' A user's function, enclosing only what it refers to
#' @param closure Function.
#' @param name String: its name, by which it may call itself.
#' @param seen As in `detach_values()`.
#' @noRd
detach_function <- function(closure, name, seen) {
  needed <- setdiff(codetools::findGlobals(closure), c(seen, name))
  values <- lapply(rlang::set_names(needed), get0, environment(closure))
  is_base <- vapply(needed, function(x) {
    identical(values[[x]], get0(x, baseenv()))
  }, NA)
  home <- list2env(
    detach_values(values[!is_base], c(seen, name)),
    parent = globalenv()
  )
  for (dropped in setdiff(needed[lengths(values) > 0 & !is_base], names(home))) {
    # Another object of that name must not be found in its place.
    delay_refusal(dropped, home)
  }
  closure <- utils::removeSource(closure)
  environment(closure) <- home
  home[[name]] <- closure
  closure
}

#' Bind a name to an error that says why its value is not there
#' @param name String.
#' @param home Environment.
#' @noRd
delay_refusal <- function(name, home) {
  message <- paste0("It needs `", name, "`, and a fit keeps no data but its own variables.")
  do.call(delayedAssign, list(name, call("stop", message, call. = FALSE), baseenv(), home))
}
