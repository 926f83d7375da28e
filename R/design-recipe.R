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
  use <- attr(terms, "factors")
  if (length(use) > 0 && any(use[1, ] > 0)) {
    abort(
      "bad_formula", "The outcome {.var {rownames(use)[1]}} is also among the predictors.",
      i = "Remove it from the right side of the formula."
    )
  }
  codings <- vector("list", length(variables))
  schemes <- list()
  positions <- engine_which(variables, "category")
  positions <- positions[positions > 1 & positions < length(attr(terms, "variables"))]
  if (length(contrasts) > 0) check_contrasts(contrasts, names(variables)[positions])
  width <- 0
  for (k in positions) {
    x <- variables[[k]]
    name <- names(variables)[k]
    levels <- category_levels(x)
    # A model that is too wide is refused below, so it needs no more contrast matrices.
    coding <- build_coding(x, if (width > most_columns) "dummy" else contrasts[[name]], name)
    width <- width + length(coding$names)
    schemes[[name]] <- coding$scheme
    codings[[k]] <- list(coding[c("levels", "coding", "names")], indicator_coding(levels, 0L))
  }
  design <- engine_design(terms, variables, codings, if (width > 0) schemes, most_columns)
  if (!is.null(design$widths)) {
    abort(
      "too_many_columns",
      "The model needs {format_count(sum(design$widths))} columns, and
       the limit is {format_count(most_columns)}.",
      x = "{.code {design$labels[which.max(design$widths)]}} alone needs
           {format_count(max(design$widths))}.",
      i = "Leave it out, or merge some of its categories."
    )
  }
  design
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
