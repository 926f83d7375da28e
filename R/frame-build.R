# A frame is the model's variables at their full length, shared with the data,
# and the numbers of the rows to use. Its fields:
#   size, rows     the data's length, and the rows used (NULL for all)
#   selected       the rows that `subset` chose, missing values and all
#   variables      the formula's variables, outcome first; `(offset)`; then other formulas'
#   inputs         the columns that they are computed from, where those differ
#   constants      the other values that `weights`, `subset` and `offset` read
#   recipes        how to compute each variable from new data
#   response       the coded outcome, where that is not the first variable
#   gappy          in a selected sample, the variables that unselected rows may lack
#   offset, weights, counts, weight_type, cluster, row_names, fingerprint

#' Build the frame of a fitter's request
#' @param request List from `read_request()`.
#' @return List: the `frame`, its `terms`, its `na.action`, and the other
#'   formulas' `parts`.
#' @noRd
build_frame <- function(request) {
  data <- check_data(request$data)
  terms <- read_terms(request$formula, data)
  env <- environment(terms) %||% request$caller
  expressions <- term_expressions(terms)
  removed <- removed_variables(terms)
  read <- Map(read_expression, expressions, list(data), list(env), names(expressions))
  size <- NROW(read[[1]]$value)
  # As in lm, a variable that the formula removes still drops its missing rows.
  spoilers <- lapply(read[removed], function(x) missing_marker(x$value, size))
  if (length(removed) > 0) {
    terms <- drop_variables(terms, removed)
    read <- read[-removed]
  }
  arguments <- request[names(request) %in% row_arguments]
  for (name in names(arguments)) arguments[name] <- list(read_argument(request[[name]], data, name))
  read[["(offset)"]] <- arguments$offset
  parts <- Map(read_part, request$parts, names(request$parts), list(terms), list(data))
  for (part in parts) {
    added <- setdiff(names(part$expressions), names(read))
    read[added] <- Map(read_expression, part$expressions[added], list(data), list(part$env), added)
  }
  frame <- list(
    size = size, row_names = row_names_of(data, read[[1]]$value),
    weights = read_weights(arguments$weights$value, size)
  )
  frame$rows <- frame$selected <- read_subset(arguments$subset$value, frame)
  frame$constants <- lapply(arguments, function(argument) {
    Filter(function(x) is.atomic(x) && NROW(x) != size, argument$reads)
  })
  frame$variables <- read_variables(read, size, frame$rows)
  frame <- c(frame, read_sources(read, frame$variables, env))
  frame$is_local <- !identical(request$caller, globalenv()) || !identical(env, globalenv())
  if (inherits(data, "data.table")) {
    # data.table edits its columns in place, so they cannot be shared.
    frame <- rlang::duplicate(frame)
  }
  frame$outcome_is_text <- is.character(read[[1]]$value)
  frame <- if (is.null(parts$selection)) {
    drop_missing(frame, spoilers, request$na.action)
  } else {
    drop_missing_if_selected(frame, parts$selection, spoilers, request$na.action)
  }
  frame$offset <- sum_offsets(frame, attr(terms, "offset"))
  frame$cluster <- read_cluster(request$cluster, data, frame)
  list(
    frame = frame[names(frame) != "na.action"], na.action = frame$na.action,
    terms = finish_terms(terms, read, frame), parts = parts
  )
}

#' Evaluate `weights`, `subset` or `offset` in the data, or else where typed
#' @param quosure A quosure, or `NULL`.
#' @param data Data frame, list, environment or `NULL`.
#' @param name String: the argument's name.
#' @return As `read_expression()`, or `NULL` if the argument is absent or NULL.
#' @noRd
read_argument <- function(quosure, data, name) {
  if (is.null(quosure)) {
    return(NULL)
  }
  expression <- rlang::quo_get_expr(quosure)
  env <- rlang::quo_get_env(quosure)
  if (!is.language(expression)) {
    env <- list2env(rlang::set_names(list(expression), name))
    expression <- as.name(name)
    data <- NULL
  }
  if (is.symbol(expression) && exists(as.character(expression), env) &&
    is.null(look_up(as.character(expression), data, env))) {
    return(NULL)
  }
  read <- read_expression(expression, data, env, name)
  if (!is.null(read$value)) read
}

#' The model's variables, checked, with text as factors
#' @param read List of results of `read_expression()`.
#' @param size Integer: the number of data rows.
#' @param rows Integer rows that `subset` leaves, or `NULL` for all.
#' @noRd
read_variables <- function(read, size, rows) {
  variables <- lapply(read, .subset2, "value")
  for (k in seq_along(variables)) {
    x <- variables[[k]]
    if (is.numeric(x) && length(x) == size && is.null(dim(x))) next
    name <- names(variables)[k]
    x <- check_variable(x, name, size)
    if (is.character(x) || is.factor(x)) {
      x <- as_categories(x, name, rows, is.symbol(read[[k]]$recipe))
    }
    variables[[k]] <- x
  }
  variables
}

#' What a frame keeps in order to compute its variables again
#' @param read List of results of `read_expression()`.
#' @param variables List of the checked variables.
#' @param env The formula's environment.
#' @noRd
read_sources <- function(read, variables, env) {
  recipes <- lapply(read, function(x) x$predict_call %||% x$recipe)
  # A variable that is a column of the same name is its own input.
  computed <- read[as.character(recipes) != names(read) |
    !vapply(recipes, is.symbol, NA)]
  reads <- do.call(c, unname(lapply(computed, .subset2, "reads")))
  reads <- reads[!duplicated(names(reads))]
  size <- NROW(variables[[1]])
  is_input <- vapply(reads, function(x) is_storable(x) && NROW(x) == size, NA)
  is_stored <- vapply(names(reads), function(name) {
    # A factor variable may yet lose levels, and its input must not.
    !is.factor(reads[[name]]) && identical(reads[[name]], variables[[name]])
  }, NA)
  list(
    recipes = recipes,
    # Text has no fingerprint, so it is copied to keep it from changing.
    inputs = lapply(reads[is_input & !is_stored], function(x) {
      if (is.character(x)) rlang::duplicate(x) else x
    }),
    skips_missing = vapply(read, function(x) isTRUE(x$skips_missing), NA),
    env = portable_environment(
      as.list(reads[!is_input]),
      unlist(lapply(computed, .subset2, "functions")), env
    )
  )
}

#' The position of the `offset` argument among a frame's variables, if it has one
#' @param frame A frame.
#' @noRd
offset_argument <- function(frame) {
  which(names(frame$variables) == "(offset)")
}

#' The sum of the formula's offsets and the `offset` argument
#' @param frame A frame.
#' @param positions Integer positions of the formula's offsets.
#' @noRd
sum_offsets <- function(frame, positions) {
  add_offsets(frame$variables[c(positions, offset_argument(frame))])
}

#' The sum of some offsets, or `NULL` if there are none
#' @param offsets Named list of variables.
#' @noRd
add_offsets <- function(offsets) {
  if (length(offsets) == 0) {
    return(NULL)
  }
  for (name in names(offsets)) {
    if (is.factor(offsets[[name]]) || NCOL(offsets[[name]]) > 1) {
      abort("bad_variable", "The offset {.code {name}} must be one column of numbers.")
    }
  }
  Reduce(`+`, lapply(offsets, as.numeric))
}

#' Terms as `model.frame()` leaves them, in an environment that is safe to save
#' @param terms A terms object.
#' @param read List of results of `read_expression()`.
#' @param frame A frame.
#' @noRd
finish_terms <- function(terms, read, frame) {
  predvars <- attr(terms, "variables")
  for (k in seq_len(length(predvars) - 1)) {
    # A lifted `survey$age` is a name only to this package.
    if (is.call(read[[k]]$recipe) && identical(read[[k]]$recipe, predvars[[k + 1]])) {
      predvars[[k + 1]] <- frame$recipes[[k]]
    }
  }
  attr(terms, "predvars") <- predvars
  environment(terms) <- frame$env
  terms
}

#' The data's row names, or `NULL` where they are 1, 2, 3, ...
#' @param data Data frame, list, environment or `NULL`.
#' @param response The outcome, whose names serve if there is no data frame.
#' @noRd
row_names_of <- function(data, response) {
  if (is.data.frame(data) && nrow(data) == NROW(response)) {
    if (.row_names_info(data) > 0) attr(data, "row.names")
  } else if (is.matrix(response)) {
    rownames(response)
  } else {
    names(response)
  }
}
