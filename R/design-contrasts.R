# How a categorical variable becomes columns.

#' Check the user's `contrasts`
#' @param contrasts That argument.
#' @param names Character vector: the model's categorical predictors.
#' @noRd
check_contrasts <- function(contrasts, names) {
  if (!(is.list(contrasts) && rlang::is_named(contrasts))) {
    abort(
      "bad_argument",
      "{.arg contrasts} must be a named list, as in
       {.code list(region = \"contr.sum\")}."
    )
  }
  for (name in setdiff(names(contrasts), names)) {
    abort(
      "bad_argument",
      "{.arg contrasts} names {.var {name}}, which is not a categorical
       predictor in the model.", suggest(name, names)
    )
  }
}

#' Dummy coding, which needs no matrix however many levels there are
#' @param levels Character vector.
#' @param omitted Integer: the reference level, or 0 for none.
#' @noRd
indicator_coding <- function(levels, omitted) {
  list(levels = length(levels), coding = omitted, names = levels[seq_along(levels) != omitted])
}

#' A variable's coding for the engine, its column names, and its scheme as
#' `lm` records it
#' @param x Factor or logical vector.
#' @param scheme A contrast function, its name, or a matrix.
#' @param name String: the variable's name.
#' @noRd
build_coding <- function(x, scheme, name) {
  levels <- category_levels(x)
  scheme <- scheme %||% attr(x, "contrasts") %||%
    getOption("contrasts")[[1 + inherits(x, "ordered")]]
  if (identical(scheme, "contr.treatment") || identical(scheme, "dummy")) {
    return(c(indicator_coding(levels, 1L), scheme = "contr.treatment"))
  }
  if (identical(scheme, "effect")) {
    scheme <- stats::contr.sum(levels)
    colnames(scheme) <- levels[-length(levels)]
  }
  coding <- tryCatch(contrast_matrix(levels, scheme), error = function(e) {
    abort(
      "bad_argument", "The contrasts of {.var {name}} cannot be built.",
      x = "{conditionMessage(e)}",
      i = "It has {length(levels)} categor{?y/ies} in the rows used."
    )
  })
  list(
    levels = length(levels), coding = unname(coding),
    names = colnames(coding) %||% seq_len(ncol(coding)),
    scheme = if (is.character(scheme)) scheme else coding
  )
}

#' A contrast matrix, completed as `model.matrix()` completes it
#' @inheritParams build_coding
#' @param levels Character vector.
#' @noRd
contrast_matrix <- function(levels, scheme) {
  template <- structure(integer(), levels = levels, class = "factor")
  width <- if (is.matrix(scheme)) ncol(scheme)
  template <- if (is.null(width)) {
    stats::`contrasts<-`(template, value = scheme)
  } else {
    stats::`contrasts<-`(template, width, scheme)
  }
  coding <- attr(template, "contrasts")
  if (is.character(coding)) {
    # Base R's own are found even if stats is not attached.
    build <- get0(coding, globalenv(), "function") %||% getExportedValue("stats", coding)
    coding <- build(levels, contrasts = TRUE)
  }
  coding <- as.matrix(coding)
  stopifnot(
    "contrasts must be finite numbers" = is.numeric(coding) && all(is.finite(coding)),
    "contrasts need a row for each category" = nrow(coding) == length(levels)
  )
  coding
}

#' The columns of a categorical variable for a mixture of its levels
#' @param shares Numeric vector with an element for each level.
#' @param coding A contrast matrix, or the level that dummy coding omits.
#' @param size Integer: the number of rows.
#' @noRd
mixed_coding <- function(shares, coding, size) {
  row <- if (is.matrix(coding)) shares %*% coding else shares[seq_along(shares) != coding]
  matrix(row, size, length(row), byrow = TRUE)
}
