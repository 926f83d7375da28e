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
  values <- Filter(
    function(x) !is.null(x) && !is.data.frame(x) && !is.environment(x), values
  )
  for (name in names(values)) {
    value <- values[[name]]
    if (is.function(value) && !is_package_function(value)) {
      values[[name]] <- detach_function(value, name, seen)
    }
  }
  values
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
  closure <- utils::removeSource(closure)
  environment(closure) <- home
  home[[name]] <- closure
  closure
}
