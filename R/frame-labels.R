# Value labels, as SPSS and Stata files have them.

# Functions that treat their argument as an amount.
amount_functions <- c(
  "(", "I", "offset", "+", "-", "*", "/", "^", "abs", "sqrt", "exp", "log", "log2", "log10",
  "log1p", "asinh", "scale", "poly", "ns", "bs"
)

#' The names that an expression uses as amounts, and not as codes
#' @param expression A symbol or call.
#' @noRd
amounts_in <- function(expression) {
  if (is.symbol(expression)) {
    return(as.character(expression))
  }
  if (rlang::is_call(expression, amount_functions)) {
    unlist(lapply(as.list(expression)[-1], amounts_in))
  }
}

#' Warn of each labelled column whose codes a model takes for amounts
#' @param frame A frame with its outcome coded.
#' @noRd
check_labelled_amounts <- function(frame) {
  columns <- c(frame$inputs, frame$variables)
  labelled <- engine_which(columns, "labelled")
  if (length(labelled) == 0) {
    return(invisible())
  }
  is_amount <- !vapply(frame$variables, is_category, NA)
  is_amount[1] <- is_amount[1] && is.null(frame$event %||% frame$categories %||% frame$spells)
  amounts <- unlist(lapply(frame$recipes[is_amount], amounts_in))
  for (name in intersect(amounts, names(columns)[labelled])) {
    values <- unique(as.vector(take_rows(columns[[name]], weighted_rows(frame))))
    labels <- attr(columns[[name]], "labels", TRUE)
    labels <- labels[labels %in% values[!is.na(values)]]
    if (sum(!is.na(values)) > 2 && length(labels) > 0) {
      warn_labelled_amount(name, labels, name %in% all.vars(frame$recipes[[1]]))
    }
  }
}

#' That warning
#' @param name String.
#' @param labels Named vector of codes.
#' @param is_outcome Logical.
#' @noRd
warn_labelled_amount <- function(name, labels, is_outcome) {
  shown <- listing(paste(labels, "=", encodeString(names(labels), quote = "\"")), 8, "")
  warn(
    "labelled_values", "{.var {name}} is used as a number, but its values have labels: {shown}.",
    i = if (is_outcome) {
      "If they are categories, use {.fn fit_ordinal} or {.fn fit_multinomial}."
    } else {
      "If they are categories, write {.code factor({name})} in the formula."
    },
    i = "If it is a number, set any code for a missing answer to NA, or write
         {.code as.numeric({name})} to use every code as it is."
  )
}

#' The labels of a categorical variable's levels, NA where there is none; or `NULL`
#' @param frame A frame.
#' @param position Integer: the variable's position.
#' @param levels Character vector.
#' @noRd
level_labels <- function(frame, position, levels = category_levels(frame$variables[[position]])) {
  recipe <- frame$recipes[position][[1]]
  if (rlang::is_call(recipe, c("factor", "as.factor", "ordered", "as.ordered", "relevel"))) {
    while (is.call(recipe)) recipe <- recipe[[2]]
  }
  if (!is.symbol(recipe) || !is.factor(frame$variables[[position]])) {
    return(NULL)
  }
  found <- labels_of(frame_inputs(frame, position)[[as.character(recipe)]], levels)
  if (!all(is.na(found))) found
}

#' The labels of some of a column's values: NA for one that has none, or `NULL` if it has no labels
#' @param x Vector.
#' @param values Vector.
#' @noRd
labels_of <- function(x, values) {
  labels <- attr(x, "labels", TRUE)
  names(labels)[match(values, labels)]
}

#' Levels as their labels, where they have them
#' @inheritParams level_labels
#' @noRd
shown_levels <- function(frame, position, levels) {
  labels <- level_labels(frame, position, levels)
  if (is.null(labels)) levels else make.unique(ifelse(is.na(labels), levels, labels))
}
