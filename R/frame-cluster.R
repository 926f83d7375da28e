# Grouping variables, for clustered errors and for tests across groups.

#' The variables of a one-sided formula, such as `~ school`
#' @param groups The user's value: a formula, or one value for each data row.
#' @param data Data frame, list, environment or `NULL`.
#' @param frame A frame.
#' @param argument String: the argument's name.
#' @param is_own Logical: do the data hold just the frame's rows?
#' @return Named list of vectors over the frame's rows, complete on those used. Its
#'   attribute `whole` has them over the rows of the data.
#' @noRd
read_groups <- function(groups, data, frame, argument, is_own = FALSE) {
  size <- if (is_own) frame$size else source_size(frame)
  if (is_plain_vector(groups) && length(groups) == size) {
    values <- rlang::set_names(list(clean_column(groups, argument)), argument)
  } else {
    expressions <- term_expressions(read_terms_only(check_one_sided(groups, argument), NULL))
    # A fit's own clusters come in an environment that nothing may mask.
    if (identical(parent.env(environment(groups) %||% globalenv()), emptyenv())) data <- NULL
    values <- Map(function(expression, name) {
      read_expression(expression, data, environment(groups), name)$value
    }, expressions, names(expressions))
  }
  whole <- Map(check_variable, values, names(values), size)
  values <- lapply(whole, take_rows, if (!is_own) frame$origin$rows)
  structure(Map(check_group, values, names(values), list(frame)), whole = whole)
}

#' One grouping variable, with a value on every row used
#' @param x Vector.
#' @param name String.
#' @param frame A frame.
#' @noRd
check_group <- function(x, name, frame) {
  used <- take_rows(x, frame$rows)
  missing <- !stats::complete.cases(used)
  if (is.character(x) || is.factor(x)) {
    distinct <- unique(used)
    blank <- distinct[is_blank(as.character(distinct))]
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
read_cluster <- function(cluster, data, frame, is_own = FALSE) {
  if (!is.null(cluster)) {
    cluster_codes(read_groups(cluster, data, frame, "cluster", is_own), cluster, frame)
  }
}

#' Each way of clustering as codes, with the number of clusters `elsewhere` in a survey
#' @param variables List from `read_groups()`.
#' @param cluster The user's value. Each of a formula's terms is one way.
#' @param frame A frame.
#' @noRd
cluster_codes <- function(variables, cluster, frame) {
  ways <- rlang::set_names(as.list(seq_along(variables)), names(variables))
  if (length(variables) > 1) {
    uses <- attr(stats::terms(cluster), "factors") > 0
    # In `a / b` the second way lies within the first, and adds nothing.
    is_within <- colSums(crossprod(uses, !uses) == 0) > 1
    ways <- apply(uses[, !is_within, drop = FALSE], 2, which, simplify = FALSE)
  }
  code <- function(variables) {
    group_codes(
      do.call(c, lapply(variables, function(x) if (is.matrix(x)) asplit(x, 2) else list(x)))
    )
  }
  lapply(ways, function(way) {
    whole <- attr(variables, "whole")[way]
    elsewhere <- attr(whole[[1]], "elsewhere", TRUE)
    if (is.null(elsewhere) && !is.null(frame$origin$elsewhere) && NROW(whole[[1]]) > frame$size) {
      codes <- code(whole)
      is_sampled <- do.call(stats::complete.cases, unname(whole))
      is_sampled[c(frame$origin$weightless, frame$origin$rows)] <- FALSE
      given <- frame$unweighted$weights %||% frame$weights
      elsewhere <- length(setdiff(codes[is_sampled], codes[frame$origin$rows[which(given > 0)]]))
    }
    structure(code(variables[way]), elsewhere = elsewhere)
  })
}

#' Codes for the distinct combinations of some columns, in order of appearance
#' @param columns List of vectors of one length.
#' @noRd
group_codes <- function(columns) {
  code <- function(x) {
    if (typeof(x) == "integer") {
      return(engine_code_values(x, length(x))$codes)
    }
    # Equal numbers, and equal strings, can differ in their bits.
    x <- as.vector(unclass(x))
    match(x, unique(x))
  }
  codes <- code(columns[[1]])
  for (x in columns[-1]) {
    if (max(codes) == length(codes)) break
    codes <- code(codes + as.numeric(max(codes)) * (code(x) - 1))
  }
  codes
}

#' One factor for the combinations of some variables that have cases in a frame
#' @param variables Named list of vectors over the data rows.
#' @param frame A frame.
#' @return Factor over the data rows. Rows without weight are in the first group.
#' @noRd
group_factor <- function(variables, frame) {
  rows <- weighted_rows(frame)
  name <- paste(names(variables), collapse = " and ")
  factors <- lapply(variables, function(x) quick_factor(x[rows], name))
  groups <- if (length(factors) == 1) {
    factors[[1]]
  } else {
    interaction(unname(factors), drop = TRUE, sep = ", ")
  }
  if (nlevels(groups) < 2) {
    abort("bad_variable", "{.var {name}} has only one group in the rows used.")
  }
  check_spellings(levels(groups), name)
  codes <- replace(rep(1L, frame$size), rows, as.integer(groups))
  structure(codes, levels = levels(groups), class = "factor", name = name)
}
