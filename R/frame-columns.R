# Columns as readers deliver them, made into vectors that mean what they store.

#' A column with declared missing codes as NA, and 64-bit integers as numbers
#' @param x Any object. Only columns that need it are changed or copied.
#' @param name String: its name in messages.
#' @noRd
clean_column <- function(x, name) {
  if (!is.object(x)) {
    return(x)
  }
  if (is.factor(x)) {
    return(check_factor(x, name))
  }
  if (inherits(x, c("haven_labelled", "labelled", "labelled_spss"))) {
    return(unlabel(x))
  }
  if (inherits(x, "Surv")) {
    return(from_surv_object(x))
  }
  if (inherits(x, "integer64")) {
    return(structure(from_integer64(x), label = attr(x, "label", TRUE)))
  }
  if (is.data.frame(x)) {
    return(`attributes<-`(Map(clean_column, unclass(x), rlang::names2(x)), attributes(x)))
  }
  if (inherits(x, "POSIXlt")) {
    return(as.POSIXct(x))
  }
  if (isS4(x) && is.numeric(x) && is.null(dim(x))) {
    # lubridate's periods store only their seconds as the number.
    return(as.numeric(x))
  }
  x
}

#' 64-bit integers as numbers, or as text where rounding would merge two IDs
#' @param x An `integer64` vector.
#' @noRd
from_integer64 <- function(x) {
  numbers <- engine_from_integer64(x)
  if (any(abs(numbers) >= 2^53, na.rm = TRUE)) {
    rlang::check_installed("bit64")
    text <- bit64::as.character.integer64(x)
    if (length(unique(text)) > length(unique(numbers))) {
      return(text)
    }
  }
  numbers
}

#' A labelled column as a plain vector that keeps its labels as attributes
#' @param x A labelled vector from haven or Hmisc.
#' @noRd
unlabel <- function(x) {
  codes <- attr(x, "na_values", TRUE)
  range <- attr(x, "na_range", TRUE)
  is_declared <- function(values) {
    values %in% codes |
      if (is.null(range)) FALSE else values >= range[1] & values <= range[2]
  }
  x <- unclass(x)
  if (!is.null(codes) || !is.null(range)) {
    x[which(is_declared(x))] <- NA
    labels <- attr(x, "labels", TRUE)
    attr(x, "labels") <- labels[!is_declared(labels) %in% TRUE]
    attr(x, "na_values") <- attr(x, "na_range") <- NULL
  }
  x
}

#' Undo `unlabel()`, for the functions that turn labels into levels
#' @param x Any object.
#' @noRd
restore_labels <- function(x) {
  if (!is.object(x) && !is.null(attr(x, "labels", TRUE))) {
    class(x) <- c("haven_labelled", "vctrs_vctr", typeof(x))
  }
  x
}

#' A factor whose every code has a level
#' @inheritParams clean_column
#' @noRd
check_factor <- function(x, name) {
  if (!engine_is_sound(x)) {
    abort(
      "bad_variable",
      "The factor {.var {name}} is damaged: some of its codes have no level.",
      i = "Make it again from the original values with {.fn factor}."
    )
  }
  x
}

#' Is this one column of numbers, text or TRUE/FALSE values?
#' @param x Any object.
#' @noRd
is_plain_vector <- function(x) {
  is.null(dim(x)) && is_storable(x)
}

#' Can a model use values of this type?
#' @param x Any object.
#' @noRd
is_storable <- function(x) {
  switch(typeof(x),
    double = ,
    integer = ,
    logical = ,
    character = TRUE,
    FALSE
  )
}

#' A variable of a usable type and the right length
#' @inheritParams clean_column
#' @param size Integer: the number of rows.
#' @noRd
check_variable <- function(x, name, size) {
  shape <- dim(x)
  if (length(shape) == 1 || (!is.numeric(x) && identical(shape[-1], 1L))) {
    dim(x) <- shape <- NULL
  }
  if (!is_storable(x) || length(shape) > 2 || identical(shape[2], 0L) ||
    (!is.null(shape) && (is.character(x) || is.factor(x)))) {
    abort(
      "bad_variable",
      "{.var {name}} cannot be used in a model: it is {kind_of(unclass(x))}.",
      i = "A variable is one column of numbers, dates, text, categories or
           TRUE/FALSE values, or a matrix of numbers."
    )
  }
  if (NROW(x) != size) {
    abort(
      "bad_variable",
      "{.var {name}} has {format_count(NROW(x))} value{cli::qty(NROW(x))}{?s},
       but the model's other variables have {format_count(size)}.",
      i = "Take every variable from the same data frame."
    )
  }
  x
}
