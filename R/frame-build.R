# A frame is the model's variables, shared with the data unless a `subset` cuts them,
# and the numbers of the rows to use. Its fields:
#   size, rows     the data's length, and the rows used (NULL for all)
#   origin         after a `subset`, where its rows stood in the data (see frame-subset.R)
#   source         where the data were found (see frame-source.R)
#   variables      the formula's variables, outcome first; `(offset)`, `(left)` and
#                  `(right)`; then other formulas'
#   inputs         the columns that they are computed from, where those differ
#   argument_values  the other values that `weights`, `subset` and `offset` read
#   recipes        how to compute each variable from new data
#   frozen         those recipes whose constants the inputs alone no longer give
#   response       the coded outcome, where that is not the first variable
#   gappy          in a selected sample, the variables that unselected rows may lack
#   weighting      how any precision weights were estimated; `unweighted` has the weights before
#   unsplit        the grouped frame from which `split_trials()` made this one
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
  read <- read_expressions(term_expressions(terms), data, env)
  outcome <- read[[1]]$value
  size <- NROW(outcome)
  check_data_used(read, data, size)
  removed <- removed_variables(terms)
  spoilers <- NULL
  if (length(removed) > 0) {
    # As in lm, a variable that the formula removes still drops its missing rows.
    spoilers <- Filter(anyNA, lapply(read[removed], function(x) missing_marker(x$value, size)))
    terms <- drop_variables(terms, removed)
    read <- read[-removed]
  }
  arguments <- request[names(request) %in% row_arguments]
  values <- arguments
  for (name in names(arguments)) {
    arguments[name] <- list(read_argument(request[[name]], data, name))
    values[name] <- list(
      Filter(function(x) is.atomic(x) && NROW(x) != size, arguments[[name]]$reads)
    )
  }
  read[["(offset)"]] <- arguments$offset
  for (side in names(arguments)[names(arguments) %in% c("left", "right")]) {
    if (length(arguments[[side]]$value) > 1) read[[paste0("(", side, ")")]] <- arguments[[side]]
  }
  parts <- request$parts
  for (name in names(parts)) {
    part <- parts[[name]] <- read_part(parts[[name]], name, terms, data)
    added <- setdiff(names(part$expressions), names(read))
    read[added] <- read_expressions(part$expressions[added], data, part$env)
  }
  fitted <- attr(data, "socreg_fitted", TRUE)
  frame <- list(
    size = size, row_names = row_names_of(data, outcome), argument_values = values,
    weights = read_weights(arguments$weights$value, size),
    source = fitted$source %||% data_source(request, terms), origin = fitted$origin,
    outcome_is_text = is.character(outcome)
  )
  if (!is.null(fitted$origin)) {
    read <- keep_fitted_variables(read, fitted, env)
  } else if (are_frequencies(frame$weights, request, outcome)) {
    read <- weigh_variables(read, frame$weights, env)
    check_subset_unweighted(arguments$subset, frame$weights, env)
  }
  selected <- read_subset(arguments$subset$value, frame)
  frame$variables <- read_variables(read, size, selected)
  frame <- c(frame, read_sources(read, frame$variables, env))
  if (!is.null(selected)) {
    frame <- cut_to_subset(frame, selected)
    spoilers <- lapply(spoilers, take_rows, selected)
  } else if (inherits(data, "data.table")) {
    # data.table edits its columns in place, so they cannot be shared.
    frame <- rlang::duplicate(frame)
  }
  frame <- if (is.null(parts$selection)) {
    drop_missing(frame, spoilers, request$na.action)
  } else {
    drop_missing_if_selected(frame, parts$selection, spoilers, request$na.action)
  }
  frame$offset <- sum_offsets(frame, attr(terms, "offset"))
  frame$cluster <- read_cluster(request$cluster, data, frame, !is.null(fitted))
  if (!is.null(arguments$left) || !is.null(arguments$right)) {
    frame$limits <- list(left = arguments$left$value, right = arguments$right$value)
  }
  na_action <- frame$na.action
  frame$na.action <- NULL
  list(
    frame = frame, na.action = na_action, terms = finish_terms(terms, read, frame), parts = parts
  )
}

#' Evaluate some of a model's expressions
#' @param expressions Named list.
#' @param data,env As in `look_up()`.
#' @return Named list of results of `read_expression()`.
#' @noRd
read_expressions <- function(expressions, data, env) {
  # `names()` and `[[` on a classed list look for a method each time.
  columns <- if (is.list(data)) unclass(data) else data
  names <- names(expressions)
  for (k in seq_along(names)) {
    expressions[[k]] <- read_expression(expressions[[k]], columns, env, names[k])
  }
  expressions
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
  variables <- read
  for (k in seq_along(read)) {
    x <- read[[k]]$value
    variables[k] <- list(x)
    if (is.numeric(x) && length(x) == size && is.null(dim(x))) next
    name <- names(variables)[k]
    if (!is.factor(x) || length(x) != size || is.array(x)) x <- check_variable(x, name, size)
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
  recipes <- read
  names <- names(read)
  skips_missing <- is_computed <- logical(length(read))
  names(skips_missing) <- names
  for (k in seq_along(read)) {
    x <- read[[k]]
    recipes[[k]] <- recipe <- if (is.null(x$predict_call)) x$recipe else x$predict_call
    # A variable that is a column of the same name is its own input.
    is_computed[k] <- !is.symbol(recipe) || as.character(recipe) != names[k]
    skips_missing[k] <- any(x$skips_missing)
  }
  sources <- list(recipes = recipes, skips_missing = skips_missing)
  if (!any(is_computed)) {
    return(c(sources, list(inputs = list(), env = .GlobalEnv)))
  }
  computed <- read[is_computed]
  sources$frozen <- Filter(Negate(is.null), lapply(computed, .subset2, "frozen"))
  reads <- do.call(c, unname(lapply(computed, .subset2, "reads")))
  reads <- reads[!duplicated(names(reads))]
  size <- NROW(variables[[1]])
  is_input <- vapply(reads, function(x) is_storable(x) && NROW(x) == size, NA)
  is_stored <- vapply(names(reads), function(name) {
    # A factor variable may yet lose levels, and its input must not.
    !is.factor(reads[[name]]) && identical(reads[[name]], variables[[name]])
  }, NA)
  c(sources, list(
    # Text has no fingerprint, so it is copied to keep it from changing.
    inputs = lapply(reads[is_input & !is_stored], function(x) {
      if (is.character(x)) rlang::duplicate(x) else x
    }),
    env = portable_environment(
      as.list(reads[!is_input]),
      unlist(lapply(computed, .subset2, "functions")), env
    )
  ))
}

#' The position of the `offset` argument among a frame's variables, if it has one
#' @param frame A frame.
#' @noRd
offset_argument <- function(frame) {
  which(names(frame$variables) == "(offset)")
}

#' The positions of the limits that differ by row among a frame's variables
#' @param frame A frame.
#' @noRd
limit_arguments <- function(frame) {
  which(names(frame$variables) %in% c("(left)", "(right)"))
}

#' The sum of the formula's offsets and the `offset` argument
#' @param frame A frame.
#' @param positions Integer positions of the formula's offsets.
#' @noRd
sum_offsets <- function(frame, positions) {
  positions <- c(positions, offset_argument(frame))
  if (length(positions) > 0) add_offsets(frame$variables[positions])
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
  # Negative if the names are automatic.
  count <- if (is.data.frame(data)) .row_names_info(data) else NA
  if (!is.na(count) && abs(count) == NROW(response)) {
    if (count > 0) attr(data, "row.names")
  } else if (is.matrix(response)) {
    rownames(response)
  } else {
    names(response)
  }
}
