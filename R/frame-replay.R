# Computing a formula's expression on new rows with the fit's own constants, so
# that `I(x - mean(x))` subtracts the mean of the fitted data.

# Functions whose result for a row depends on that row alone.
rowwise_functions <- c(
  "(", "I", "offset", "+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", ">",
  "<=", ">=", "&", "|", "!", "abs", "sign", "sqrt", "exp", "expm1", "log", "log2",
  "log10", "log1p", "sin", "cos", "tanh", "asinh", "floor", "ceiling", "round",
  "pmin", "pmax", "ifelse", "is.na", "as.numeric", "as.integer", "cbind"
)

# Functions that are row-wise once their constants are written into the call.
basis_functions <- c("scale", "poly", "ns", "bs")

#' One of a frame's variables, computed from new inputs
#' @param frame The fit's frame.
#' @param position Integer: the variable's position.
#' @param inputs Named list of new columns.
#' @param size Integer: their number of rows.
#' @noRd
replay_variable <- function(frame, position, inputs, size) {
  recipe <- frame$recipes[[position]]
  if (is.symbol(recipe)) {
    return(inputs[[as.character(recipe)]])
  }
  name <- names(frame$variables)[position]
  fitted <- frame$variables[[position]]
  old <- frame_inputs(frame, position)
  if (length(old) == 0) abort_not_replayable(name)
  if (size == 0) {
    return(take_rows(fitted, integer()))
  }
  recipe <- frozen_recipe(frame, position)
  if (is_rowwise(recipe, frame$env, is_top = TRUE)) {
    return(replay(recipe, inputs[names(old)], frame$env, name))
  }
  # An unknown function is trusted if neither new rows nor a new order change a value.
  stacked <- Map(stack_rows, inputs[names(old)], old)
  both <- replay(recipe, stacked, frame$env, name)
  mixed <- order((seq_len(size + frame$size) * 0.6180339887) %% 1)
  shuffled <- replay(recipe, lapply(stacked, take_rows, mixed), frame$env, name)
  rows <- used_rows(frame)
  if (NROW(both) != size + frame$size ||
    !same_values(take_rows(both, size + rows), take_rows(fitted, rows), 1e-12) ||
    !same_values(take_rows(both, mixed), shuffled, 1e-12)) {
    abort_not_replayable(name)
  }
  take_rows(both, seq_len(size))
}

#' A variable's recipe with the fitted data's constants written in
#' @inheritParams replay_variable
#' @inheritParams freeze
#' @noRd
frozen_recipe <- function(frame, position, keeps = Negate(is.null)) {
  frame$frozen[[names(frame$recipes)[position]]] %||% {
    inputs <- frame_inputs(frame, position)
    if (frame$skips_missing[[position]]) inputs <- complete_inputs(inputs)$values
    freeze(frame$recipes[[position]], inputs, frame$env, keeps)
  }
}

#' Evaluate a recipe, or say why it cannot be
#' @param recipe A call.
#' @param inputs Named list of columns.
#' @param env The frame's environment.
#' @param name String: the variable's name.
#' @noRd
replay <- function(recipe, inputs, env, name) {
  value <- evaluate_rowwise(recipe, inputs, env)$value
  if (inherits(value, "error")) {
    abort(
      "not_replayable", "{.code {name}} cannot be computed for new data.",
      x = "{conditionMessage(value)}"
    )
  }
  clean_column(value, name)
}

#' Refuse an expression whose value for a row depends on the other rows
#' @param name String: the variable's name.
#' @noRd
abort_not_replayable <- function(name) {
  abort(
    "not_replayable",
    "{.code {name}} cannot be computed for new values as it was in the fit: its
     value in one row depends on the other rows.",
    i = "Compute it as a column of the data, and use that column in the formula."
  )
}

#' A call with each summary of the data, such as `mean(x)`, replaced by its value
#' @param expression Any part of a call.
#' @param inputs Named list of the fitted columns.
#' @param env The frame's environment.
#' @param keeps Function that says whether a summary's value may be written in.
#' @param is_top Logical: the whole call, whose own constants are already in it.
#' @noRd
freeze <- function(expression, inputs, env, keeps = Negate(is.null), is_top = TRUE) {
  if (!is.call(expression) || rlang::is_call(expression, c("function", "~")) ||
    !any(all.vars(expression) %in% names(inputs))) {
    return(expression)
  }
  if (is_known_call(expression, "cut", env)) expression <- with_breaks(expression, inputs, env)
  if (!is_top && !is_known_call(expression, rowwise_functions, env)) {
    value <- tryCatch(evaluate_recipe(expression, inputs, env), error = identity)
    if (inherits(value, "error")) {
      return(expression)
    }
    if (NROW(value) != NROW(inputs[[1]]) && keeps(value)) {
      return(value)
    }
    expression <- with_constants(value, expression)
  }
  for (k in seq_along(expression)[-1]) {
    if (is.call(expression[[k]])) {
      inner <- freeze(expression[[k]], inputs, env, keeps, FALSE)
      # poly() cannot apply its constants to the one-column matrix that scale() gives.
      is_matrix <- rlang::is_call(inner, "scale") && rlang::is_call(expression, "poly")
      expression[k] <- list(if (is_matrix) call("as.numeric", inner) else inner)
    }
  }
  expression
}

#' A call to `cut()` with a number of intervals replaced by their ends
#' @inheritParams freeze
#' @noRd
with_breaks <- function(expression, inputs, env) {
  call <- match.call(base::cut.default, expression)
  x <- evaluate_recipe(call$x, inputs, env)
  count <- evaluate_recipe(call$breaks, inputs, env)
  if (length(count) != 1 || !is.numeric(x)) {
    return(expression)
  }
  ends <- range(x, na.rm = TRUE)
  breaks <- seq(ends[1], ends[2], length.out = count + 1)
  call$breaks <- replace(breaks, c(1, count + 1), ends + c(-1, 1) * diff(ends) / 1000)
  call
}

#' Is a frozen call sure to treat each row by itself?
#' @inheritParams freeze
#' @param bases Character vector: the functions whose constants are written in.
#' @noRd
is_rowwise <- function(expression, env, is_top = FALSE, bases = basis_functions) {
  if (!is.call(expression)) {
    return(TRUE)
  }
  arguments <- as.list(expression)[-1]
  if (length(bases) > 0 && is_known_call(expression, bases, env)) {
    # poly(x, z) misreads a z of one row as its degree.
    unnamed <- arguments[!nzchar(rlang::names2(arguments))]
    return(is_rowwise(arguments[[1]], env) &&
      !any(vapply(unnamed[-1], is.language, NA)))
  }
  # A factor's levels are matched afterwards, but its codes would be wrong.
  known <- c(rowwise_functions, if (is_top && length(arguments) == 1) c("factor", "as.factor"))
  is_known_call(expression, known, env) &&
    all(vapply(arguments, is_rowwise, NA, env, FALSE, bases))
}

#' Is this a call to R's own function of one of these names?
#' @param expression A call.
#' @param names Character vector.
#' @param env The frame's environment, which holds any function that masks R's.
#' @noRd
is_known_call <- function(expression, names, env) {
  if (!rlang::is_call(expression, names, ns = c("", "base", "stats", "splines"))) {
    return(FALSE)
  }
  found <- eval(expression[[1]], env)
  !is.function(found) || is.primitive(found) ||
    environmentName(environment(found)) %in% c("base", "stats", "splines")
}

#' One column on top of another of the same kind
#' @param top,bottom Vectors or matrices.
#' @noRd
stack_rows <- function(top, bottom) {
  both <- if (is.matrix(bottom)) rbind(top, bottom) else c(top, bottom)
  attr(both, "labels") <- attr(bottom, "labels", TRUE)
  both
}
