# Which rows a model uses.

#' The data rows that `subset` selects, or `NULL` for all
#' @param subset The user's value.
#' @param frame A frame with its `size` and `row_names`.
#' @noRd
read_subset <- function(subset, frame) {
  if (is.null(subset)) {
    return(NULL)
  }
  size <- frame$size
  rows <- NA
  if (is.logical(subset) && length(subset) %in% c(1, size)) {
    rows <- which(rep_len(subset, size))
  } else if (is.character(subset)) {
    rows <- match(subset, frame$row_names %||% seq_len(size))
  } else if (is.numeric(subset) && !anyNA(subset) &&
    (all(subset > 0) || all(subset < 0))) {
    rows <- seq_len(size)[subset]
  }
  if (anyNA(rows)) {
    abort(
      "bad_argument",
      "{.arg subset} must be TRUE or FALSE for each of the
       {format_count(size)} rows, or the numbers or names of rows that exist.",
      i = "Write a condition, as in {.code subset = age >= 18}."
    )
  }
  if (length(rows) == 0) {
    abort(
      "no_rows", "No rows are left: {.arg subset} selects none.",
      i = "Check its condition, and the spelling of any category in it."
    )
  }
  rows
}

#' A logical vector that is NA where a variable is missing
#' @param x Any column.
#' @param size Integer: the number of data rows.
#' @noRd
missing_marker <- function(x, size) {
  marker <- logical(size)
  if (is.atomic(x) && NROW(x) == size) marker[!stats::complete.cases(x)] <- NA
  marker
}

#' Leave out rows with missing values, refuse infinite ones, and fingerprint
#' @param frame A frame.
#' @param spoilers Named list of other columns that have missing values, which drop a row.
#' @param na_action The user's `na.action`.
#' @noRd
drop_missing <- function(frame, spoilers, na_action) {
  action <- read_na_action(na_action)
  if (frame$size == 0) abort("no_rows", "The data have no rows.")
  shared <- shared_columns(frame)
  found <- frame$fingerprint <- digest(shared)
  used <- seq_len(length(frame$variables) + !is.null(frame$weights))
  gappy <- c(shared[used][found[used, "missing"] > 0], spoilers)
  if (length(gappy) > 0) {
    split <- engine_complete_rows(gappy, frame$rows, frame$size)
    if (length(split$dropped) > 0) {
      check_missing(gappy, frame$rows, split, action)
      frame$na.action <- structure(
        split$dropped,
        names = row_labels(frame, take_rows(frame$rows, split$dropped) %||% split$dropped),
        class = action
      )
      frame$rows <- split$kept
    }
  }
  for (k in used[found[used, "lowest"] == -Inf | found[used, "highest"] == Inf]) {
    if (!k %in% limit_arguments(frame)) check_finite(shared[[k]], names(shared)[k], frame)
  }
  frame
}

#' "omit", "exclude" or "fail"
#' @param na_action The user's value: a function or its name.
#' @noRd
read_na_action <- function(na_action) {
  actions <- c(na.omit = "omit", na.exclude = "exclude", na.fail = "fail", na.pass = "fail")
  for (name in names(actions)) {
    if (identical(na_action, name) || identical(na_action, getExportedValue("stats", name))) {
      return(actions[[name]])
    }
  }
  if (is.null(na_action)) {
    return("fail")
  }
  abort(
    "bad_argument",
    "{.arg na.action} must be {.code na.omit}, {.code na.exclude} or
     {.code na.fail}."
  )
}

#' Stop if missing values are not allowed, or leave no rows
#' @param gappy Named list of the columns that have missing values.
#' @param rows Integer rows before dropping, or `NULL` for all.
#' @param split List from `engine_complete_rows()`.
#' @param action String from `read_na_action()`.
#' @noRd
check_missing <- function(gappy, rows, split, action) {
  if (action != "fail" && length(split$kept) > 0) {
    return(invisible())
  }
  counts <- vapply(gappy, function(x) {
    sum(!stats::complete.cases(take_rows(x, rows)))
  }, 0)
  counts <- sort(counts[counts > 0], decreasing = TRUE)
  culprits <- listing(
    paste0("`", names(counts), "` (", format_count(counts), ")"),
    quote = ""
  )
  if (action == "fail") {
    abort(
      "missing_values", "Values are missing in {culprits}.",
      i = "Use {.code na.action = na.omit} to leave those rows out."
    )
  }
  abort(
    "no_rows", "No rows are left: every row has a missing value.",
    x = "Values are missing in {culprits}.",
    i = "Leave out the variables with the most missing values."
  )
}

#' Refuse infinite values on the rows used
#' @param x Numeric vector or matrix.
#' @param name String.
#' @param frame A frame.
#' @noRd
check_finite <- function(x, name, frame) {
  infinite <- rowSums(as.matrix(is.infinite(take_rows(x, frame$rows)))) > 0
  if (any(infinite)) {
    abort(
      "infinite_values",
      "{.var {name}} is infinite in {describe_rows(frame, used_rows(frame)[infinite])}.",
      i = "The log of 0 and division by 0 give infinite values. Correct them,
           or set them to NA to leave those rows out."
    )
  }
}

#' The data rows that a frame uses
#' @param frame A frame.
#' @noRd
used_rows <- function(frame) {
  frame$rows %||% seq_len(frame$size)
}

#' The data rows that a frame uses with positive weight
#' @param frame A frame.
#' @noRd
weighted_rows <- function(frame) {
  rows <- used_rows(frame)
  if (is.null(frame$weights)) rows else rows[frame$weights[rows] != 0]
}

#' The names of some data rows
#' @param frame A frame.
#' @param rows Integer data rows.
#' @noRd
row_labels <- function(frame, rows = used_rows(frame)) {
  as.character(if (is.null(frame$row_names)) rows else frame$row_names[rows])
}

#' "row 3" or "rows 3, 5 and 8"
#' @inheritParams row_labels
#' @noRd
describe_rows <- function(frame, rows) {
  paste(
    if (length(rows) == 1) "row" else "rows",
    listing(row_labels(frame, rows), quote = "")
  )
}

#' A vector over the rows used, spread over all the data rows
#' @param x Vector with an element for each of `rows`.
#' @param frame A frame, or an engine model.
#' @param rows Integer data rows, or `NULL` for all.
#' @noRd
over_data_rows <- function(x, frame, rows = frame$rows) {
  if (is.null(rows)) {
    return(x)
  }
  replace(vector(typeof(x), frame$size), rows, x)
}

#' The coded outcome on the rows used
#' @param frame A frame.
#' @noRd
row_response <- function(frame) {
  as.numeric(take_rows(frame_response(frame), frame$rows))
}

#' The weights on the rows used, or `NULL`
#' @param frame A frame.
#' @noRd
row_weights <- function(frame) {
  if (!is.null(frame$weights)) as.numeric(take_rows(frame$weights, frame$rows))
}

#' A vector or matrix over a frame's rows, named by them
#' @param x Vector or matrix.
#' @param frame A frame.
#' @noRd
name_rows <- function(x, frame) {
  if (is.matrix(x)) rownames(x) <- row_labels(frame) else names(x) <- row_labels(frame)
  x
}

#' Values for the complete rows of new data, with NA for the others
#' @param x Vector or matrix.
#' @param frame A frame for new data.
#' @noRd
over_new_rows <- function(x, frame) {
  if (!is.null(frame$rows)) {
    x <- take_rows(x, replace(rep(NA_integer_, frame$size), frame$rows, seq_along(frame$rows)))
  }
  frame$rows <- NULL
  name_rows(x, frame)
}
