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
  outcome <- read$values[[1]]
  size <- NROW(outcome)
  check_data_used(read, data, size)
  removed <- removed_variables(terms)
  spoilers <- NULL
  if (length(removed) > 0) {
    # As in lm, a variable that the formula removes still drops its missing rows.
    spoilers <- Filter(anyNA, lapply(read$values[removed], missing_marker, size))
    terms <- drop_variables(terms, removed)
    read <- lapply(read, `[`, -removed)
  }
  arguments <- values <- request[match(names(request), row_arguments, 0L) > 0]
  if (length(arguments) > 0) {
    arguments <- Map(read_argument, arguments, list(data), names(arguments))
    values <- lapply(arguments, function(argument) {
      Filter(function(x) is.atomic(x) && NROW(x) != size, argument$reads)
    })
    read <- with_row_arguments(read, arguments)
  }
  parts <- request$parts
  for (name in names(parts)) {
    part <- parts[[name]] <- read_part(parts[[name]], name, terms, data)
    added <- setdiff(names(part$expressions), names(read$values))
    read <- Map(c, read, read_expressions(part$expressions[added], data, part$env))
  }
  fitted <- attr(data, "socreg_fitted", TRUE)
  frame <- list(
    size = size, row_names = row_names_of(data, outcome), argument_values = values,
    weights = read_weights(arguments$weights$value, size),
    source = fitted$source %||% data_source(request, terms), origin = fitted$origin,
    outcome_is_text = is.character(outcome)
  )
  if (!is.null(fitted$origin)) {
    read <- recompute(read, keep_fitted_variables, fitted, env, size)
  } else if (are_frequencies(frame$weights, request, outcome)) {
    read <- recompute(read, weigh_variables, frame$weights, env)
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
#' @param data,env As in `look_up_all()`.
#' @return List of the `expressions`, their `values`, and for each that is not a plain name,
#'   its result of `read_expression()` in `computed`.
#' @noRd
read_expressions <- function(expressions, data, env) {
  values <- expressions
  computed <- vector("list", length(expressions))
  is_name <- rep(TRUE, length(expressions))
  is_name[engine_which(expressions, "computed")] <- FALSE
  values[is_name] <- read_columns(names(expressions)[is_name], data, env)
  for (k in seq_along(expressions)[!is_name]) {
    computed[[k]] <- read_expression(expressions[[k]], data, env, names(expressions)[k])
    values[k] <- list(computed[[k]]$value)
  }
  list(expressions = expressions, values = values, computed = computed)
}

#' What `read_expressions()` gave, with the arguments that hold a value for each row
#' @param read Its result.
#' @param arguments Named list of results of `read_argument()`.
#' @noRd
with_row_arguments <- function(read, arguments) {
  for (name in intersect(c("offset", "left", "right", "id"), names(arguments))) {
    given <- arguments[[name]]
    if (name == "id" && is_plain_vector(given$value)) given$value <- case_codes(given$value)
    if (length(given$value) > 1 || (name %in% c("offset", "id") && !is.null(given))) {
      added <- lapply(list(given$recipe, given$value, given), list)
      read <- Map(c, read, lapply(added, stats::setNames, paste0("(", name, ")")))
    }
  }
  read
}

#' What `read_expressions()` gave, with its computed variables changed
#' @inheritParams with_row_arguments
#' @param change Function of a named list of results of `read_expression()`, and of `...`.
#' @noRd
recompute <- function(read, change, ...) {
  at <- lengths(read$computed) > 0
  read$computed[at] <- change(stats::setNames(read$computed[at], names(read$values)[at]), ...)
  read$values[at] <- lapply(read$computed[at], .subset2, "value")
  read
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
#' @inheritParams with_row_arguments
#' @param size Integer: the number of data rows.
#' @param rows Integer rows that `subset` leaves, or `NULL` for all.
#' @noRd
read_variables <- function(read, size, rows) {
  variables <- read$values
  is_doubtful <- lengths(variables) != size
  is_doubtful[engine_which(variables, "irregular")] <- TRUE
  for (k in seq_along(variables)[is_doubtful]) {
    x <- variables[[k]]
    name <- names(variables)[k]
    is_factor <- inherits(x, "factor")
    if (!is_factor || length(x) != size || is.array(x)) x <- check_variable(x, name, size)
    if (is_factor || is.character(x)) {
      x <- as_categories(x, name, rows, !is.call(read$computed[[k]]$recipe))
    }
    variables[[k]] <- x
  }
  variables
}

#' What a frame keeps in order to compute its variables again
#' @inheritParams with_row_arguments
#' @param variables List of the checked variables.
#' @param env The formula's environment.
#' @noRd
read_sources <- function(read, variables, env) {
  recipes <- read$expressions
  names <- names(recipes)
  skips_missing <- is_computed <- rep(FALSE, length(recipes))
  names(skips_missing) <- names
  for (k in seq_along(recipes)[lengths(read$computed) > 0]) {
    x <- read$computed[[k]]
    recipes[[k]] <- recipe <- x$predict_call %||% x$recipe
    # A variable that is a column of the same name is its own input.
    is_computed[k] <- !is.symbol(recipe) || as.character(recipe) != names[k]
    skips_missing[k] <- any(x$skips_missing)
  }
  sources <- list(recipes = recipes, skips_missing = skips_missing)
  if (!any(is_computed)) {
    return(c(sources, list(inputs = list(), env = .GlobalEnv)))
  }
  computed <- stats::setNames(read$computed, names)[is_computed]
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
  seq_along(frame$variables)[names(frame$variables) == "(offset)"]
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
#' @inheritParams with_row_arguments
#' @param frame A frame.
#' @noRd
finish_terms <- function(terms, read, frame) {
  predvars <- attr(terms, "variables")
  own <- seq_len(length(predvars) - 1)
  for (k in own[lengths(read$computed)[own] > 0]) {
    # A lifted `survey$age` is a name only to this package.
    if (identical(read$computed[[k]]$recipe, predvars[[k + 1]])) {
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
