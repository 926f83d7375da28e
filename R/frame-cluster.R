# Grouping variables, for clustered errors and for tests across groups.

#' The variables of a one-sided formula, such as `~ school`
#' @param groups The user's value: a formula, or one value for each data row.
#' @param data Data frame, list, environment or `NULL`.
#' @param frame A frame.
#' @param argument String: the argument's name.
#' @return Named list of vectors over the data rows, complete on those used.
#' @noRd
read_groups <- function(groups, data, frame, argument) {
  if (rlang::is_formula(groups, lhs = FALSE) && length(all.vars(groups)) > 0) {
    expressions <- as.list(attr(stats::terms(groups), "variables"))[-1]
    names(expressions) <- vapply(expressions, expression_name, "")
    values <- Map(function(expression, name) {
      read_expression(expression, data, environment(groups), name)$value
    }, expressions, names(expressions))
  } else if (is_plain_vector(groups) && length(groups) == frame$size) {
    values <- rlang::set_names(list(clean_column(groups, argument)), argument)
  } else {
    abort(
      "bad_argument",
      "{.arg {argument}} must be a one-sided formula, as in
       {.code {argument} = ~ region}."
    )
  }
  Map(check_group, values, names(values), list(frame))
}

#' One grouping variable, with a value on every row used
#' @param x Vector.
#' @param name String.
#' @param frame A frame.
#' @noRd
check_group <- function(x, name, frame) {
  x <- check_variable(x, name, frame$size)
  used <- take_rows(x, frame$rows)
  missing <- !stats::complete.cases(used)
  if (is.character(x) || is.factor(x)) {
    distinct <- unique(used)
    blank <- distinct[is_blank(distinct)]
    if (length(blank) > 0) missing <- missing | used %in% blank
  }
  if (any(missing)) {
    abort(
      "missing_values",
      "{.var {name}} is missing in {describe_rows(frame, used_rows(frame)[missing])}.",
      i = "Fill it in, or fit the model without those rows, using {.arg subset}."
    )
  }
  x
}

#' Clusters as codes 1, 2, 3, ... over the data rows, one vector for each way
#' @inheritParams read_groups
#' @param cluster The user's value, or `NULL`.
#' @noRd
read_cluster <- function(cluster, data, frame) {
  if (is.null(cluster)) {
    return(NULL)
  }
  lapply(read_groups(cluster, data, frame, "cluster"), function(x) {
    group_codes(if (is.matrix(x)) asplit(x, 2) else list(x))
  })
}

#' Codes for the distinct combinations of some columns, in order of appearance
#' @param columns List of vectors of one length.
#' @noRd
group_codes <- function(columns) {
  code <- function(x) {
    x <- as.vector(unclass(x))
    match(x, unique(x))
  }
  Reduce(
    function(codes, x) code(codes + as.numeric(max(codes)) * (code(x) - 1)),
    columns[-1], code(columns[[1]])
  )
}
