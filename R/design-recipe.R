# A design is a recipe for the columns of `model.matrix()`:
#   terms          for each term, its `variables` (positions in the frame), which
#                  of them are `categorical`, and those ones' `codings`
#   labels         the terms' labels, "(Intercept)" included
#   names, term_of each column's name, and the position of its term
#   takes_offset   whether the frame's offset is added; or else its own `offsets`
#   intercept, contrasts

intercept_term <- list(variables = integer())

#' The design of a model's formula
#' @param terms A terms object.
#' @param variables List of a frame's variables.
#' @param contrasts The user's `contrasts` argument.
#' @noRd
build_design <- function(terms, variables, contrasts) {
  labels <- attr(terms, "term.labels")
  intercept <- attr(terms, "intercept") == 1
  is_categorical <- is_wide <- logical(length(variables))
  for (k in seq_along(variables)[-1]) {
    x <- variables[[k]]
    is_categorical[k] <- is_category(x)
    is_wide[k] <- is_categorical[k] || is.matrix(x)
  }
  use <- term_usage(terms, is_categorical)
  codings <- NULL
  if (any(is_wide) || length(contrasts) > 0 || length(labels) >= most_columns) {
    schemes <- contrast_schemes(variables, is_categorical, use, contrasts)
    check_width(use, variables, schemes, labels, intercept)
    for (name in names(schemes)) {
      codings[[name]] <- build_coding(variables[[name]], schemes[[name]], name)
    }
  }
  recipes <- names <- vector("list", length(labels))
  rows <- seq_len(dim(use)[1])
  is_used <- `dimnames<-`(use > 0, NULL)
  for (j in seq_along(labels)) {
    positions <- rows[is_used[, j]]
    recipes[[j]] <- list(variables = positions)
    # A product of plain numbers is one column, named as its term is.
    names[[j]] <- labels[j]
    if (any(is_wide[positions])) {
      recipes[[j]] <- code_term(positions, use[, j], variables, is_categorical, codings)
      names[[j]] <- term_names(recipes[[j]], variables, dimnames(use)[[1]][positions])
    }
  }
  design <- list(
    terms = recipes, labels = labels, names = as.character(c(names, recursive = TRUE)),
    term_of = rep.int(seq_along(names), lengths(names)), intercept = FALSE, takes_offset = TRUE,
    contrasts = if (!is.null(codings)) lapply(codings, .subset2, "scheme")
  )
  if (intercept) with_intercept(design) else design
}

#' The design of a parameter that is the same for every row
#' @param name String: the parameter's name.
#' @noRd
constant_design <- function(name) {
  list(
    terms = list(intercept_term), labels = name, names = name, term_of = 1L,
    intercept = TRUE, takes_offset = FALSE
  )
}

#' A design with only some of its terms, coded as before
#' @param design A design.
#' @param keep Increasing integer positions of terms.
#' @noRd
keep_terms <- function(design, keep) {
  columns <- design$term_of %in% keep
  design$intercept <- design$intercept && 1 %in% keep
  design$terms <- design$terms[keep]
  design$labels <- design$labels[keep]
  design$names <- design$names[columns]
  design$term_of <- match(design$term_of[columns], keep)
  design
}

#' The positions of a design's terms, other than the intercept
#' @param design A design.
#' @noRd
predictor_terms <- function(design) {
  setdiff(seq_along(design$terms), which(design$intercept))
}

#' How each term uses each variable: 0 not, 1 by contrasts, 2 by every level
#' @param terms A terms object.
#' @param is_categorical Logical vector with an element for each variable.
#' @noRd
term_usage <- function(terms, is_categorical) {
  use <- attr(terms, "factors")
  if (length(use) == 0) {
    return(matrix(0L, 1, 0))
  }
  if (any(use[1, ] > 0)) {
    abort(
      "bad_formula",
      "The outcome {.var {rownames(use)[1]}} is also among the predictors.",
      i = "Remove it from the right side of the formula."
    )
  }
  if (attr(terms, "intercept") == 0) {
    # The first factor takes the intercept's place.
    first <- which(use > 0 & is_categorical[seq_len(nrow(use))])[1]
    if (!is.na(first)) use[first] <- 2L
  }
  use
}

#' Refuse a design beyond the column limit, before anything large is built
#' @param use Matrix from `term_usage()`.
#' @param variables List of a frame's variables.
#' @param schemes List from `contrast_schemes()`.
#' @param labels Character vector of the terms' labels.
#' @param intercept Logical.
#' @noRd
check_width <- function(use, variables, schemes, labels, intercept) {
  whole <- reduced <- vapply(variables, NCOL, 0L)
  for (name in names(schemes)) {
    whole[name] <- length(category_levels(variables[[name]]))
    scheme <- schemes[[name]]
    reduced[name] <- if (is.numeric(scheme)) NCOL(scheme) else whole[name] - 1L
  }
  used <- seq_len(nrow(use))
  widths <- round(exp(
    log(reduced[used]) %*% (use == 1) + log(whole[used]) %*% (use == 2)
  ))
  if (sum(widths) + intercept > most_columns) {
    abort(
      "too_many_columns",
      "The model needs {format_count(sum(widths) + intercept)} columns, and
       the limit is {format_count(most_columns)}.",
      x = "{.code {labels[which.max(widths)]}} alone needs
           {format_count(max(widths))}.",
      i = "Leave it out, or merge some of its categories."
    )
  }
}

#' One term's recipe, with the codings of its categorical variables
#' @param positions Integer positions of its variables.
#' @param use Integer vector: one column of `term_usage()`.
#' @param variables List of a frame's variables.
#' @param is_categorical Logical vector with an element for each variable.
#' @param codings List of results of `build_coding()`.
#' @noRd
code_term <- function(positions, use, variables, is_categorical, codings) {
  term <- list(variables = positions)
  for (k in seq_along(positions)[is_categorical[positions]]) {
    position <- positions[[k]]
    coding <- if (use[[position]] == 2) {
      indicator_coding(category_levels(variables[[position]]), 0L)
    } else {
      codings[[names(variables)[position]]]
    }
    term$categorical <- c(term$categorical, k)
    term$codings[k] <- list(coding[c("levels", "coding", "names")])
  }
  term
}

#' The design of one of a model's other formulas
#' @param part List from `read_part()`.
#' @param variables List of a frame's variables.
#' @param contrasts The user's `contrasts` argument.
#' @noRd
part_design <- function(part, variables, contrasts) {
  positions <- match(names(part$expressions), names(variables))
  contrasts <- contrasts[names(contrasts) %in% names(part$expressions)]
  design <- build_design(part$terms, variables[positions], contrasts)
  for (k in seq_along(design$terms)) {
    design$terms[[k]]$variables <- positions[design$terms[[k]]$variables]
  }
  design$takes_offset <- FALSE
  design$offsets <- positions[attr(part$terms, "offset")]
  design$formula <- stats::formula(part$terms)
  design
}

#' A design with one more term
#' @param design A design.
#' @param term A term's recipe.
#' @param label String.
#' @param names Character vector: its columns' names.
#' @noRd
add_term <- function(design, term, label, names = label) {
  design$terms <- c(design$terms, list(term))
  design$labels <- c(design$labels, label)
  design$names <- c(design$names, names)
  design$term_of <- c(design$term_of, rep(length(design$terms), length(names)))
  design
}

#' The positions of a design's terms that use any of some variables
#' @param design A design.
#' @param positions Integer positions of a frame's variables.
#' @noRd
terms_using <- function(design, positions) {
  which(vapply(design$terms, function(term) any(term$variables %in% positions), NA))
}

#' The positions of the variables that a design's terms use
#' @param design A design.
#' @noRd
design_positions <- function(design) {
  sort(unique(as.integer(c(design$offsets, unlist(lapply(design$terms, `[[`, "variables"))))))
}

#' What tells a numeric variable's columns apart, or `NULL` if it has one
#' @param x Vector or matrix.
#' @noRd
matrix_suffixes <- function(x) {
  if (NCOL(x) > 1) colnames(x) %||% seq_len(ncol(x))
}

#' A design with an intercept put first
#' @param design A design that has none.
#' @noRd
with_intercept <- function(design) {
  design$terms <- c(list(intercept_term), design$terms)
  design$labels <- c("(Intercept)", design$labels)
  design$names <- c("(Intercept)", design$names)
  design$term_of <- c(1L, design$term_of + 1L)
  design$intercept <- TRUE
  design
}

#' The names of a term's columns
#' @param term A term's recipe.
#' @param variables List of a frame's variables.
#' @param labels Character vector: what to call each of the term's variables.
#' @noRd
term_names <- function(term, variables, labels = names(variables)[term$variables]) {
  names <- NULL
  for (k in seq_along(labels)) {
    x <- variables[[term$variables[k]]]
    own <- paste0(
      labels[k], if (k %in% term$categorical) term$codings[[k]]$names else matrix_suffixes(x)
    )
    names <- if (k == 1) own else paste(names, rep(own, each = length(names)), sep = ":")
  }
  names
}
