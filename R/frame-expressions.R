# Evaluating a formula's expressions, and finding what each of them reads.

#' The values that some names have in the data, or else in an environment
#' @param names Character vector.
#' @param data Data frame, list, environment or `NULL`.
#' @param env Environment.
#' @return List of the values as stored, with `NULL` for a name that has none.
#' @noRd
look_up_all <- function(names, data, env) {
  if (is.environment(data)) {
    return(lapply(names, function(name) get0(name, data) %||% get0(name, env)))
  }
  data <- c(list(), unclass(data))
  values <- data[names]
  asked <- match(names(data), names, 0L)
  asked <- asked[asked > 0]
  for (name in names[asked[match(asked, asked) != seq_along(asked)]]) {
    abort(
      "bad_variable", "The data have several columns named {.var {name}}.",
      i = "Rename all but one, for instance with {.fn make.unique}."
    )
  }
  for (k in seq_along(names)[lengths(values) == 0]) {
    values[k] <- list(values[[k]] %||% get0(names[k], env))
  }
  values
}

#' The same for one name
#' @param name String.
#' @inheritParams look_up_all
#' @noRd
look_up <- function(name, data, env) {
  look_up_all(name, data, env)[[1]]
}

#' Some columns, cleaned
#' @inheritParams look_up_all
#' @param labels Character vector: what messages call them.
#' @noRd
read_columns <- function(names, data, env, labels = names) {
  values <- look_up_all(names, data, env)
  for (k in engine_which(values, "irregular")) {
    if (is.null(values[[k]]) || is.function(values[[k]])) abort_unknown_variable(names[k], data)
    values[[k]] <- clean_column(values[[k]], labels[k])
  }
  names(values) <- names
  values
}

#' Report a name that is neither in the data nor in the workspace
#' @param name String.
#' @param data Data frame, list, environment or `NULL`.
#' @param where String: the argument that should hold it.
#' @noRd
abort_unknown_variable <- function(name, data, where = "data") {
  abort(
    "unknown_variable", "There is no variable {.var {name}} in {.arg {where}}.",
    if (is.null(data)) {
      c(i = "Pass the data frame that holds it as {.arg data}.")
    } else {
      suggest(name, as.character(names(data))) %||%
        c(i = "It has {name_listing(names(data))}.")
    }
  )
}

#' Rewrite an expression so that it reads only what it needs, and record that
#'
#' `survey$age` becomes one name, so that the fit keeps a column and not the
#' whole of `survey`.
#' @param expression Any part of a call.
#' @param data,env As in `look_up()`.
#' @param found Environment that collects `values`, `functions` and `unknown`.
#' @param local Character vector of names bound by an enclosing `function()`.
#' @noRd
isolate <- function(expression, data, env, found, local = character()) {
  if (is.symbol(expression)) {
    name <- as.character(expression)
    if (nzchar(name) && !name %in% local) {
      record_value(name, look_up(name, data, env), found)
    }
    return(expression)
  }
  if (!is.call(expression) || rlang::is_call(expression, c("::", ":::"))) {
    return(expression)
  }
  if (rlang::is_call(expression, "~")) {
    record_known(setdiff(all.vars(expression), local), data, env, found)
    return(expression)
  }
  if (rlang::is_call(expression, c("$", "@", "[[", "["))) {
    name <- expression_name(expression)
    # update() binds the fitted value to this name.
    value <- look_up(name, data, env)
    if (!is.null(value) || is_extraction(expression, data, env, local)) {
      record_value(name, value %||% eval(expression, data, env), found)
      return(as.name(name))
    }
  }
  head <- expression[[1]]
  arguments <- seq_along(expression)[-1]
  if (is.symbol(head)) {
    found$functions <- c(found$functions, setdiff(as.character(head), c("Surv", "strata")))
    if (identical(head, quote(`$`))) arguments <- 2
    if (identical(head, quote(`function`))) {
      local <- c(local, names(expression[[2]]))
      expression <- expression[1:3]
    }
  }
  for (k in arguments[arguments <= length(expression)]) {
    expression[k] <- list(isolate(expression[[k]], data, env, found, local))
  }
  expression
}

#' Note the values of an inner formula, whose other names may be some other table's columns
#' @param names Character vector.
#' @inheritParams isolate
#' @noRd
record_known <- function(names, data, env, found) {
  for (name in names) {
    value <- look_up(name, data, env)
    if (is.atomic(value) && !is.null(value)) record_value(name, value, found)
  }
}

#' Note one value that an expression reads
#' @param name String.
#' @param value The value, or `NULL` if the name is unknown.
#' @param found As in `isolate()`.
#' @noRd
record_value <- function(name, value, found) {
  if (is.null(value)) {
    found$unknown <- c(found$unknown, name)
  } else {
    found$values[[name]] <- clean_column(value, name)
  }
}

#' Does a call take a piece out of a table or list from outside the data?
#' @inheritParams isolate
#' @noRd
is_extraction <- function(expression, data, env, local) {
  root <- expression
  indexes <- local[0]
  while (rlang::is_call(root, c("$", "@", "[[", "["))) {
    if (rlang::is_call(root, c("[[", "["))) {
      indexes <- c(indexes, all.vars(root[-2]))
    }
    root <- root[[2]]
  }
  if (!is.symbol(root) ||
    any(c(as.character(root), indexes) %in% c(names(data), local))) {
    return(FALSE)
  }
  whole <- get0(as.character(root), env)
  !is.null(whole) && (!is.atomic(whole) || is.matrix(whole))
}

#' Evaluate one of a model's expressions
#' @param expression A symbol or call, or a value that `do.call()` inlined.
#' @param data,env As in `look_up()`.
#' @param name String: what to call it in messages.
#' @return List: the `value`, the `recipe` that computes it for new data, what
#'   it `reads`, and whether it had to skip rows with missing inputs.
#' @noRd
read_expression <- function(expression, data, env, name) {
  if (is.symbol(expression)) {
    reads <- read_columns(as.character(expression), data, env, name)
    return(list(value = reads[[1]], recipe = expression, reads = reads))
  }
  if (rlang::is_call(expression, c("|", "||"))) check_bar(expression, data, env, name)
  found <- new.env(parent = emptyenv())
  found$values <- list()
  recipe <- isolate(expression, data, env, found)
  result <- evaluate_rowwise(recipe, found$values, env)
  if (inherits(result$value, "error")) {
    abort_expression(result$value, name, found, data)
  }
  if ("lag" %in% all.names(recipe) && !is.null(attr(result$value, "tsp"))) {
    abort(
      "bad_variable",
      "{.code {name}} uses base R's {.fn lag}, which moves no value to another row.",
      i = "Make the lagged column first, as with {.fn dplyr::lag}, and use that in the formula."
    )
  }
  list(
    value = clean_column(result$value, name), recipe = recipe,
    predict_call = result$predict_call, reads = found$values,
    functions = found$functions, skips_missing = result$skips_missing
  )
}

#' Report why an expression could not be computed
#' @param error The condition that it raised.
#' @param name String: the expression's name.
#' @param found As in `isolate()`.
#' @param data As in `look_up()`.
#' @noRd
abort_expression <- function(error, name, found, data) {
  if (inherits(error, "socreg_error")) stop(error)
  suspects <- c(found$unknown, names(Filter(is.function, found$values)))
  if (length(suspects) > 0) abort_unknown_variable(suspects[1], data)
  for (input in names(Filter(is.character, found$values))) {
    check_not_numbers(unique(found$values[[input]]), input, is_text = TRUE)
  }
  abort(
    "bad_variable", "{.code {name}} cannot be computed.",
    x = "{conditionMessage(error)}"
  )
}

#' Evaluate a call, leaving out rows with missing inputs if they spoil it
#'
#' `poly()` refuses a missing value, and one makes all of `x - mean(x)` missing.
#' Other calls, such as `is.na(x)`, need to see them.
#' @param recipe A call.
#' @param values Named list of what it reads.
#' @param env Environment in which its functions are found.
#' @return List whose `value` is a condition if the call failed.
#' @noRd
evaluate_rowwise <- function(recipe, values, env) {
  attempt <- function(values) {
    tryCatch(evaluate_recipe(recipe, values, env), error = identity)
  }
  value <- attempt(values)
  spoiled <- inherits(value, "error") ||
    (is.atomic(value) && anyNA(value) && all(is.na(value)))
  complete <- if (spoiled) complete_inputs(values)
  if (!is.null(complete)) {
    value <- attempt(complete$values)
  }
  if (inherits(value, "error")) {
    return(list(value = value))
  }
  predict_call <- with_constants(value, recipe)
  if (!is.null(complete) && NROW(value) == sum(!is.na(complete$position))) {
    value <- take_rows(value, complete$position)
  }
  list(
    value = value, predict_call = predict_call,
    skips_missing = !is.null(complete)
  )
}

#' Evaluate a call on cleaned columns
#' @inheritParams evaluate_rowwise
#' @noRd
evaluate_recipe <- function(recipe, values, env) {
  if (rlang::is_call(recipe, c("factor", "as.factor"), n = 1)) {
    x <- evaluate_recipe(recipe[[2]], values, env)
    if (is_plain_vector(x) && !is.factor(x)) {
      return(quick_factor(x, expression_name(recipe)))
    }
  }
  if (is_survival_call(recipe, c("Surv", "strata"))) {
    recipe[[1]] <- if (is_survival_call(recipe, "Surv")) read_duration else read_strata
  }
  if (any(c("as_factor", "to_factor") %in% all.names(recipe))) {
    values <- lapply(values, restore_labels)
  }
  eval(recipe, values, env)
}

#' The inputs without the rows on which any is missing
#' @param values Named list. Its longest members are taken to be columns.
#' @return `NULL` if no row, or every row, would go. Otherwise the shortened
#'   `values`, and each old row's `position` in them.
#' @noRd
complete_inputs <- function(values) {
  sizes <- vapply(values, function(x) if (is.atomic(x)) NROW(x) else 0L, 0L)
  is_column <- sizes == max(sizes, 1)
  if (!any(is_column)) {
    return(NULL)
  }
  kept <- which(do.call(stats::complete.cases, unname(values[is_column])))
  if (length(kept) %in% c(0, max(sizes))) {
    return(NULL)
  }
  values[is_column] <- lapply(values[is_column], take_rows, kept)
  list(values = values, position = match(seq_len(max(sizes)), kept))
}

#' A call with the constants that it took from the data written into it
#' @param value The call's result.
#' @param recipe A call.
#' @noRd
with_constants <- function(value, recipe) {
  if (!rlang::is_call(recipe, "scale", ns = c("", "base"))) {
    return(if (is.object(value)) stats::makepredictcall(value, recipe) else recipe)
  }
  recipe <- match.call(base::scale, recipe)
  recipe$center <- attr(value, "scaled:center") %||% FALSE
  recipe$scale <- attr(value, "scaled:scale") %||% FALSE
  recipe
}
