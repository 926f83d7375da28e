# A fit shares its columns with the data, and data.table can change those in
# place. A fingerprint taken at the fit turns that into an error.

#' A frame's numeric and factor columns: variables, then weights, then inputs
#' @param frame A frame.
#' @noRd
shared_columns <- function(frame) {
  columns <- frame$variables
  # Once multiplied by trials, the weights are the fit's own.
  if (is.null(frame$trials)) columns[["(weights)"]] <- frame$weights
  inputs <- frame$inputs
  if (length(inputs) == 0) columns else c(columns, inputs[!vapply(inputs, is.character, NA)])
}

#' A frame with one variable replaced, and its fingerprint kept current
#' @param frame A frame.
#' @param position Integer: the variable's position.
#' @param value Its new value.
#' @noRd
replace_variable <- function(frame, position, value) {
  if (!identical(value, frame$variables[[position]])) {
    frame$variables[[position]] <- value
    frame$fingerprint[position, ] <- digest(list(value))[, 4:5]
  }
  frame
}

#' A fit whose data are as they were. Call it before reading a fit's rows.
#' @param fit The user's value.
#' @param name String: the argument's name.
#' @noRd
check_intact <- function(fit, name = deparse(substitute(fit))) {
  frame <- check_fit(fit, name)$frame
  now <- digest(shared_columns(frame))[, 4:5, drop = FALSE]
  changed <- rownames(now)[rowSums(now != frame$fingerprint) > 0]
  if (length(changed) > 0) {
    abort(
      "data_changed",
      "The data have changed since the fit: {name_listing(unique(changed))}
       {cli::qty(unique(changed))}{?was/were} sorted or edited in place.",
      i = "Fit the model again. To keep a fit safe from {.fn setorder} and
           {.code :=}, fit it on a data.table or on a {.fn copy}."
    )
  }
  fit
}

#' The columns from which some of a frame's variables are computed
#' @param frame A frame.
#' @param positions Integer positions of the variables.
#' @return Named list, at the data's full length.
#' @noRd
frame_inputs <- function(frame, positions = seq_along(frame$recipes)) {
  stored <- c(frame$inputs, frame$variables)
  needed <- unique(unlist(lapply(frame$recipes[positions], all.vars)))
  stored[intersect(needed, names(stored))]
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
#' @noRd
changed_input <- function(fit, data) {
  frame <- fit$frame
  inputs <- frame_inputs(frame)
  shared <- intersect(names(inputs), names(data))
  if (length(shared) == 0 && is.data.frame(data) && nrow(data) != frame$size) {
    return(names(inputs)[1])
  }
  Find(function(name) {
    now <- clean_column(data[[name]], name)
    !identical(now, inputs[[name]]) && (NROW(now) != frame$size ||
      !same_values(take_rows(now, frame$rows), take_rows(inputs[[name]], frame$rows)))
  }, shared)
}

#' Whatever the `data` of a fit's call now refers to, or `NULL`
#'
#' A fit does not keep the frame that made it. So where another package's function
#' stands between, the callers' frames are searched for the unchanged data.
#' @inheritParams original_data
#' @noRd
find_call_data <- function(fit, env) {
  name <- fit$call$data
  find <- function(env) {
    data <- tryCatch(eval(name, env), error = function(e) NULL)
    if (is.list(data) || is.environment(data) || is.table(data)) check_data(data)
  }
  is_own <- function(data) !is.null(data) && is.null(changed_input(fit, data))
  nearest <- find(env)
  if (is.null(name) || !fit$frame$is_local || is_own(nearest)) {
    return(nearest)
  }
  for (frame in rev(sys.frames())) {
    data <- if (holds_value(frame, name)) find(frame)
    if (is_own(data)) {
      return(data)
    }
  }
  nearest
}

#' Does a frame, or one that encloses it, hold a value under a name?
#' @param frame Environment.
#' @param name Symbol or call.
#' @noRd
holds_value <- function(frame, name) {
  name <- all.vars(name)[1]
  while (!is.na(name) && !isNamespace(frame) && !identical(frame, emptyenv())) {
    if (exists(name, frame, inherits = FALSE)) {
      # Forcing another function's argument could have side effects.
      return(!rlang::env_binding_are_lazy(frame, name))
    }
    frame <- parent.env(frame)
  }
  FALSE
}

#' Do two columns hold the same values, whatever their types and attributes?
#' @param a,b Vectors or matrices.
#' @param tolerance Number: the difference allowed, relative to `b`'s range.
#' @noRd
same_values <- function(a, b, tolerance = 0) {
  if (is.factor(b) || is.character(b) || is.character(a)) {
    return(identical(as.character(a), as.character(b)))
  }
  a <- as.numeric(a)
  b <- as.numeric(b)
  length(a) == length(b) && identical(is.na(a), is.na(b)) && all(
    a == b | abs(a - b) <= tolerance * max(0, abs(b[is.finite(b)])),
    na.rm = TRUE
  )
}

#' A frame with other weights, and its totals and fingerprint kept current
#' @param frame A frame.
#' @param weights Numeric vector over the data rows.
#' @noRd
replace_weights <- function(frame, weights) {
  frame$weights <- weights
  frame$fingerprint <- digest(shared_columns(frame))[, 4:5, drop = FALSE]
  count_cases(frame)
}

#' The positions of a fit's predictors that are computed from any of some columns
#' @param fit A fit.
#' @param inputs Character vector of names.
#' @noRd
dependent_variables <- function(fit, inputs) {
  positions <- predictor_positions(fit)
  recipes <- fit$frame$recipes[positions]
  positions[vapply(recipes, function(recipe) any(all.vars(recipe) %in% inputs), NA)]
}
