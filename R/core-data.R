# The data behind a fit: its own columns, and the data that it was made from.

#' A fit whose data are as they were. Call it before reading a fit's rows.
#' @param fit The user's value.
#' @param name String: the argument's name.
#' @noRd
check_intact <- function(fit, name = deparse(substitute(fit))) {
  check_unchanged(check_fit(fit, name))
}

#' The same for a fit that is known to be one, which may be unclassed
#' @param fit A fit.
#' @noRd
check_unchanged <- function(fit) {
  abort_if_changed(changed_columns(.subset2(fit, "frame")))
  fit
}

#' Refuse a fit some of whose columns have changed
#' @param changed Character vector of their names.
#' @noRd
abort_if_changed <- function(changed) {
  if (length(changed) > 0) {
    abort(
      "data_changed",
      "The data have changed since the fit: {name_listing(unique(changed))}
       {cli::qty(unique(changed))}{?was/were} sorted or edited in place.",
      i = "Fit the model again. To keep a fit safe from {.fn setorder} and
           {.code :=}, fit it on a data.table or on a {.fn copy}."
    )
  }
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
#' @param rows Integer rows of the fit's frame to compare, or `NULL` for all.
#' @noRd
changed_input <- function(fit, data, rows = fit$frame$rows) {
  frame <- fit$frame
  inputs <- frame_inputs(frame)
  shared <- intersect(names(inputs), names(data))
  if (length(shared) == 0 && is.data.frame(data) && nrow(data) != source_size(frame)) {
    return(names(inputs)[1])
  }
  Find(function(name) !is_as_fitted(data[[name]], inputs[[name]], frame, rows), shared)
}

#' Does a column of the data still hold what a frame took from it?
#' @param now The column.
#' @param own The frame's.
#' @param frame A frame.
#' @inheritParams changed_input
#' @noRd
is_as_fitted <- function(now, own, frame, rows = NULL) {
  now <- clean_column(now, "data")
  if (!is.atomic(now) || NROW(now) != source_size(frame)) {
    return(FALSE)
  }
  now <- take_rows(now, frame$origin$rows)
  if (identical(now, own)) {
    return(TRUE)
  }
  if (is.factor(own)) {
    # The fit has made blank cells missing, and the levels of rows that it does not use.
    now <- as.character(now)
    is_dropped <- is_blank(now) | !seq_along(now) %in% used_rows(frame) & !now %in% levels(own)
    now[is.na(own) & is_dropped] <- NA
  }
  # A fit saved as text has lost its last digit.
  same_values(take_rows(now, rows), take_rows(own, rows), 1e-14)
}

#' Whatever the `data` of a fit's call now refers to, or `NULL`
#'
#' `step()` and its like call from their own frames, and pass on no environment. So the
#' callers' frames are searched for data that are unchanged.
#' @inheritParams original_data
#' @noRd
find_call_data <- function(fit, env) {
  expression <- fit$call$data
  find <- function(env) {
    scope <- list2env(as.list(fit$frame$source$constants), parent = env)
    data <- keep_seed(tryCatch(eval(expression, scope), error = function(e) NULL))
    if (is.list(data) || is.environment(data) || is.table(data)) check_data(data)
  }
  is_own <- function(data) !is.null(data) && is.null(changed_input(fit, data))
  nearest <- find(env)
  name <- all.vars(expression)[1]
  if (is.na(name) || is_at_home(fit, env) || is_own(nearest)) {
    return(nearest)
  }
  for (frame in rev(sys.frames())) {
    data <- if (is.list(plain_value(name, frame))) find(frame)
    if (is_own(data)) {
      return(data)
    }
  }
  nearest
}

#' Does the name of a fit's data, seen from an environment, belong where it did?
#' @inheritParams original_data
#' @noRd
is_at_home <- function(fit, env) {
  home <- fit$frame$source$home
  !is.null(home) &&
    identical(home, home_token(data_home(fit$call$data %||% fit$spec$terms[[2]], env)))
}

#' Variables from outside a fit's formula, or from within it
#' @param fit A fit.
#' @param groups,argument As in `read_groups()`.
#' @param data,env As in `original_data()`. The data are sought only if needed.
#' @noRd
outside_variables <- function(fit, groups, data, env, argument) {
  if (!is.null(fit$frame$unsplit)) {
    fit$frame <- fit$frame$unsplit
    variables <- outside_variables(fit, groups, data, env, argument)
    return(lapply(variables, take_rows, rep(used_rows(fit$frame), each = 2)))
  }
  own <- frame_inputs(fit$frame)
  is_own <- is.null(data) && rlang::is_formula(groups) && all(all.vars(groups) %in% names(own))
  if (is_own && !is.null(fit$frame$origin)) {
    # The rows outside a subset count in a survey's clusters, and in `x > median(x)`.
    data <- find_call_data(fit, env)
    is_own <- is.null(data) || !is.null(changed_input(fit, data))
  }
  if (!is_own) data <- original_data(fit, data, env)
  read_groups(groups, if (is_own) own else data, fit$frame, argument, is_own)
}

#' Other clusters than a fit's own
#' @inheritParams outside_variables
#' @param cluster The user's value.
#' @noRd
outside_clusters <- function(fit, cluster, data, env) {
  cluster_codes(outside_variables(fit, cluster, data, env, "cluster"), cluster, fit$frame)
}

#' Codes for the distinct patterns of a fit's predictors, on its rows with weight
#' @param fit A fit.
#' @noRd
covariate_patterns <- function(fit) {
  frame <- fit$frame
  rows <- weighted_rows(frame)
  columns <- list(integer(length(rows)))
  for (k in predictor_positions(fit)) {
    # poly() may round equal values differently, so its input stands in for it.
    is_basis <- is.matrix(frame$variables[[k]]) && is.call(frame$recipes[[k]])
    for (x in if (is_basis) frame_inputs(frame, k) else frame$variables[k]) {
      x <- take_rows(x, rows)
      columns <- c(columns, if (is.matrix(x)) asplit(x, 2) else list(x))
    }
  }
  group_codes(columns)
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

#' The columns that a fit's variables are computed from, on the rows used
#' @param fit A fit.
#' @param positions Integer positions of the variables.
#' @noRd
input_frame <- function(fit, positions = seq_along(fit$frame$recipes)) {
  frame <- check_intact(fit)$frame
  columns <- lapply(frame_inputs(frame, positions), take_rows, frame$rows)
  rows <- if (is.null(frame$row_names)) used_rows(frame) else row_labels(frame)
  if (anyDuplicated(rows)) rows <- seq_along(rows)
  structure(columns, row.names = rows, class = "data.frame")
}

#' A fit's `input_frame()` with the data's other columns, if the data are still as they were
#' @param inputs Data frame.
#' @param fit A fit.
#' @param wanted Character vector: which columns, or `NULL` for all.
#' @noRd
with_other_columns <- function(inputs, fit, wanted = NULL) {
  original <- tryCatch(original_data(fit, NULL, globalenv()), socreg_error = function(e) NULL)
  if (is.data.frame(original) && nrow(original) == source_size(fit$frame)) {
    others <- setdiff(intersect(names(original), wanted %||% names(original)), names(inputs))
    inputs[others] <- as.data.frame(original)[source_rows(fit$frame), others, drop = FALSE]
  }
  inputs
}
