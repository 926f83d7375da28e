# What the user asked a fitter for, and a copy of the call that is safe to keep.

row_arguments <- c("weights", "subset", "offset", "left", "right", "id")

#' Gather the arguments that every fitter shares
#' @param fitter String: the fitter's name.
#' @param call,env,caller Its `match.call()`, `environment()` and `parent.frame()`.
#' @noRd
read_request <- function(fitter, call, env, caller) {
  if (typeof(env[["..."]]) == "...") eval(call("check_dots", as.name(fitter), quote(...)), env)
  if (is.null(call$formula)) {
    abort(
      "bad_formula", "{.arg formula} is missing.",
      i = "Give the model first, as in {.code {fitter}(y ~ x, data)}."
    )
  }
  if (is.symbol(call$data)) {
    withCallingHandlers(env$data, error = function(e) abort_unknown_data(call$data))
  }
  request <- list(
    formula = env$formula, data = env$data, na.action = env$na.action, contrasts = env$contrasts,
    weight_type = env$weight_type, cluster = env$cluster, vcov = env$vcov, caller = caller
  )
  given <- names(call)
  is_row_argument <- given %in% row_arguments
  for (name in given[is_row_argument]) {
    # A quosure remembers where it was typed, even through a wrapper's dots.
    quosure <- eval(as.call(list(rlang::enquo0, as.name(name))), env)
    # `id = ~ person`, written as clusters are, is `id = person`.
    if (name == "id" && rlang::is_call(rlang::quo_get_expr(quosure), "~", 1)) {
      quosure <- rlang::quo_set_expr(quosure, rlang::quo_get_expr(quosure)[[2]])
    }
    request[[name]] <- quosure
    call[name] <- list(rlang::quo_get_expr(quosure))
  }
  call[[1]] <- as.name(fitter)
  request$call <- strip_call(call, attr(request$data, "socreg_fitted", TRUE)$call)
  if (!is.null(request$weight_type)) {
    request$weight_type <- check_choice(request$weight_type, weight_types, "weight_type")
  }
  # update() needs these values, as the names that held them may since have changed.
  typed <- given[!is_row_argument & !given %in% c("", "formula", "data", "cluster")]
  if (length(typed) > 0) {
    values <- mget(typed, envir = env)
    is_formula <- vapply(values, inherits, NA, "formula")
    values[is_formula] <- lapply(values[is_formula], strip_inlined)
    request$arguments <- values[is_formula | vapply(values, is_setting, NA)]
  }
  request
}

#' Report a data frame that does not exist
#' @param name Symbol.
#' @noRd
abort_unknown_data <- function(name) {
  name <- as.character(name)
  abort(
    "unknown_variable", "There is no data frame {.var {name}}.",
    suggest(name, c(ls(globalenv()), ls(getNamespaceInfo("socreg", "lazydata"))))
  )
}

#' Is a value made of plain vectors alone, so that keeping it keeps nothing else?
#' @param x Any object.
#' @noRd
is_setting <- function(x) {
  is.null(x) || is.atomic(x) || (is.list(x) && !is.object(x) && all(vapply(x, is_setting, NA)))
}

#' A call without the data and environments that `do.call()` inlines in it
#' @param call A fitter's matched call.
#' @param earlier Named list: what an earlier call had in place of the values that
#'   `update()` has written into this one.
#' @noRd
strip_call <- function(call, earlier = NULL) {
  for (name in names(call)[-1]) {
    value <- call[[name]]
    if (is.symbol(value)) next
    if (!is_setting(value) || name %in% c("data", "cluster", row_arguments)) {
      call[name] <- list(strip_inlined(value))
    }
  }
  for (name in names(earlier)) call[name] <- earlier[name]
  call
}

inlined <- as.name("<inlined>")

#' An expression with each inlined object replaced by a placeholder
#' @param x Any part of a call.
#' @noRd
strip_inlined <- function(x) {
  if (is.symbol(x) || is.null(x) || (is.atomic(x) && length(x) == 1)) {
    return(x)
  }
  if (!is.call(x)) {
    return(if (is.pairlist(x) || is_package_function(x)) x else inlined)
  }
  if (identical(x[[1]], quote(`~`))) {
    attributes(x) <- NULL
    return(x)
  }
  # A function's fourth element is its source reference.
  parts <- if (identical(x[[1]], quote(`function`))) x[1:3] else x
  as.call(lapply(as.list(parts), strip_inlined))
}

#' Does a function belong to a package, so that saving it saves no user's data?
#' @param x Any object.
#' @noRd
is_package_function <- function(x) {
  is.function(x) && (is.primitive(x) || isS4(x) || isNamespace(environment(x)))
}
