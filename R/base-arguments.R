# Checks of the arguments that users pass.

#' Refuse whatever landed in a function's dots
#' @param .owner That function.
#' @param ... Its dots, which are not evaluated.
#' @noRd
check_dots <- function(.owner, ...) {
  if (...length() == 0) {
    return(invisible())
  }
  name <- ...names()[1]
  if (is.null(name) || name %in% c("", NA)) {
    abort(
      "bad_argument", "An argument has no name, and no place is left for it.",
      i = "Name it, as in {.code weights = w}."
    )
  }
  known <- setdiff(names(formals(.owner)), "...")
  abort(
    "bad_argument", "There is no argument {.arg {name}}.",
    if (name == "firth") {
      c(i = "Firth's penalty is for {.fn fit_logit}.")
    } else {
      suggest(name, known) %||% c(i = "The arguments are {.arg {known}}.")
    },
    i = if (name %in% c("method", "model", "x", "y", "qr", "family", "singular.ok")) base_advice
  )
}

#' Refuse arguments that would change base R's result, where a method must let others pass
#' @param .names Character vector: those arguments. `NULL` and `FALSE` ask for nothing.
#' @param ... The method's dots.
#' @noRd
refuse_arguments <- function(.names, ...) {
  for (k in which(...names() %in% .names)) {
    if (!is.null(...elt(k)) && !isFALSE(...elt(k))) {
      name <- ...names()[k]
      abort("bad_argument", "A socreg fit does not take {.arg {name}} here.", i = base_advice)
    }
  }
}

base_advice <- "For a tool that needs base R's own object, use {.fn as_lm} or {.fn as_glm}."

#' One of a set of strings, which may be abbreviated
#' @param value The user's value. The whole set stands for its first member.
#' @param choices Character vector.
#' @param name String: the argument's name.
#' @noRd
check_choice <- function(value, choices, name = deparse(substitute(value))) {
  is_string <- is.character(value) && length(value) == 1
  if (!is_string && identical(value, choices)) {
    return(choices[1])
  }
  found <- if (is_string) pmatch(value, choices) else NA
  if (is.na(found)) {
    abort(
      "bad_argument", "{.arg {name}} must be {.or {.val {choices}}}.",
      if (is_string) suggest(value, choices)
    )
  }
  choices[found]
}

#' A single TRUE or FALSE
#' @inheritParams check_choice
#' @noRd
check_flag <- function(value, name = deparse(substitute(value))) {
  if (!is.logical(value) || length(value) != 1 || is.na(value)) {
    abort("bad_argument", "{.arg {name}} must be TRUE or FALSE.")
  }
  value
}

#' A single finite number in a closed range
#' @inheritParams check_choice
#' @param lowest,highest Numbers.
#' @param whole Logical: must it be a whole number?
#' @noRd
check_number <- function(value, lowest = -Inf, highest = Inf, whole = FALSE,
                         name = deparse(substitute(value))) {
  valid <- is.numeric(value) && length(value) == 1 &&
    all(is.finite(value), value >= lowest, value <= highest)
  if (!valid || (whole && value != round(value))) {
    abort("bad_argument", paste0(
      "{.arg {name}} must be one ", if (whole) "whole ", "number",
      if (is.finite(highest)) {
        " from {lowest} to {highest}"
      } else if (is.finite(lowest)) {
        ", {lowest} or more"
      }, "."
    ))
  }
  value
}

#' A confidence level
#' @param level The user's value.
#' @noRd
check_level <- function(level) {
  if (!is.numeric(level) || length(level) != 1 || is.na(level) || level <= 0 || level >= 1) {
    abort(
      "bad_argument",
      "{.arg level} must be one number between 0 and 1, such as 0.95."
    )
  }
  level
}

#' Positions of coefficients given by name or number
#' @param parm Character or numeric vector.
#' @param names Character vector: all the coefficients' names.
#' @noRd
check_coefficients <- function(parm, names) {
  found <- match(parm, if (is.character(parm)) names else seq_along(names))
  if (anyNA(found)) {
    unknown <- as.character(parm[is.na(found)][1])
    abort(
      "bad_argument", "The model has no coefficient {.val {unknown}}.",
      suggest(unknown, names) %||% c(i = "It has {name_listing(names)}.")
    )
  }
  found
}

#' A one-sided formula that names something
#' @inheritParams check_choice
#' @noRd
check_one_sided <- function(value, name = deparse(substitute(value))) {
  if (!rlang::is_formula(value, lhs = FALSE) || length(all.vars(value)) == 0) {
    abort(
      "bad_argument",
      "{.arg {name}} must be a one-sided formula, as in {.code {name} = ~ region}."
    )
  }
  value
}

#' Run code, and put the session's random stream back as it was
#' @param code Expression, evaluated lazily.
#' @noRd
keep_seed <- function(code) {
  stream <- globalenv()$.Random.seed
  on.exit(
    if (!is.null(stream)) {
      assign(".Random.seed", stream, globalenv())
    } else if (!is.null(globalenv()$.Random.seed)) {
      rm(".Random.seed", envir = globalenv())
    }
  )
  code
}
