#' Test whether a model's coefficients are the same in several groups
#'
#' Compares the model fitted to everyone with one that gives each group its own
#' coefficients. For least squares this is Chow's (1960) F test, and for a
#' likelihood model a likelihood-ratio test. Under robust or clustered errors or
#' sampling weights it is a Wald test.
#'
#' @param fit A socreg fit. A predictor that only tells the groups apart is left out
#'   of the pooled model.
#' @param groups One-sided formula, such as `~ sex`.
#' @param intercept Logical: test that the intercepts are equal too? With `FALSE`
#'   each group keeps its own intercept in both models, and only the slopes are
#'   tested.
#' @param data Data frame that holds the groups. The default is the fitted data,
#'   which must be unchanged.
#' @return An `htest`. Its `table` has each group's coefficients.
#' @details The F test assumes one error variance; see [equal_variance_test()]. If
#'   they differ, test a fit from `fit_wls(groups = )`: both models then use its
#'   weights. Ancillary parameters, such as scobit's alpha, are the same for all
#'   groups, as is a second part that has its own formula. Ordinal thresholds shift
#'   together.
#'
#'   In a binary model, unequal
#'   latent error variances also show up as unequal coefficients (Allison 1999).
#' @references Chow, G. C. (1960). Tests of equality between sets of coefficients
#'   in two linear regressions. *Econometrica*, 28, 591-605.
#'
#' Allison, P. D. (1999). Comparing logit and probit coefficients across groups.
#' *Sociological Methods and Research*, 28, 186-208.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd, professors)
#' chow_test(fit, ~discipline)
#' chow_test(fit, ~discipline, intercept = FALSE)
#' chow_test(fit_logit(working ~ young_children + age, wives), ~college)
#' @export
chow_test <- function(fit, groups, intercept = TRUE, data = NULL) {
  fit <- check_intact(fit)
  check_estimator(fit, "A Chow test")
  check_flag(intercept)
  variables <- outside_variables(fit, groups, data, parent.frame(), "groups")
  factor <- group_factor(variables, fit$frame)
  name <- attr(factor, "name")
  labels <- if (length(variables) == 1) labels_of(variables[[1]], levels(factor))
  if (length(labels) > 0 && !anyNA(labels) && !anyDuplicated(labels)) levels(factor) <- labels
  pooled <- pooled_design(fit, factor)
  if (length(fit$coefficients) * nlevels(factor) > most_columns) {
    abort_identifier(name, format_count(nlevels(factor)))
  }
  if (length(pooled$terms) == (!intercept && pooled$intercept)) {
    abort("bad_formula", "The model has no slopes to compare across {.var {name}}.")
  }
  fit$frame$variables <- c(fit$frame$variables, list("(groups)" = factor))
  by_group <- function(terms) {
    cross_with_groups(pooled, terms, length(fit$frame$variables), levels(factor))
  }
  restricted <- if (intercept) pooled else by_group(0)
  free <- by_group(c(
    if (!pooled$intercept && (!intercept || has_thresholds(fit))) 0, seq_along(pooled$terms)
  ))
  fits <- with_progress(
    "Testing", lapply(list(restricted, free), function(design) refit(fit, design = design))
  )
  kind <- choose_test(fits, NULL)
  test <- compare_pair(fits[[1]], fits[[2]], kind)
  new_test(
    check_tested(test, fits[[2]]),
    paste0(
      "Chow test across ", name, c(F = "", LRT = " (likelihood ratio)", Wald = " (Wald)")[[kind]]
    ),
    fit,
    paste(
      "the", if (intercept) "intercept and slopes" else "slopes", "are the same in every group"
    ),
    table = group_coefficients(fits[[2]], pooled, levels(factor)), notes = variance_note(fit)
  )
}

#' A fit's design without the variables that are constant within each group
#' @param fit A fit.
#' @param groups Factor over the data rows.
#' @noRd
pooled_design <- function(fit, groups) {
  design <- fit_design(fit)
  variables <- fit$frame$variables
  rows <- weighted_rows(fit$frame)
  firsts <- rows[match(seq_len(nlevels(groups)), unclass(groups)[rows])][groups[rows]]
  shared <- Filter(function(k) {
    isTRUE(all(
      unclass(take_rows(variables[[k]], rows)) == unclass(take_rows(variables[[k]], firsts))
    ))
  }, design_positions(design))
  mixed <- terms_using(design, shared)
  pooled <- keep_terms(design, setdiff(seq_along(design$terms), mixed))
  for (term in design$terms[mixed]) {
    own <- which(!term$variables %in% shared)
    is_there <- vapply(
      pooled$terms, function(other) setequal(other$variables, term$variables[own]), NA
    )
    if (any(is_there) || (length(own) == 0 && has_thresholds(fit))) next
    term <- list(
      variables = term$variables[own], categorical = which(own %in% term$categorical),
      codings = term$codings[own]
    )
    label <- paste(names(variables)[term$variables], collapse = ":")
    pooled <- if (length(own) == 0) {
      with_intercept(pooled)
    } else {
      add_term(pooled, term, label, engine_term_names(term, variables))
    }
  }
  pooled
}

#' A design with some terms' products with the groups' dummies added
#' @param design A design.
#' @param terms Integer positions of its terms; 0 stands for a constant.
#' @param position Integer: the groups' position among the frame's variables.
#' @param levels Character vector.
#' @noRd
cross_with_groups <- function(design, terms, position, levels) {
  crossed <- design
  coding <- indicator_coding(levels, 1L)
  for (k in terms) {
    term <- if (k == 0) intercept_term else design$terms[[k]]
    term$variables <- c(term$variables, position)
    term$categorical <- c(term$categorical, length(term$variables))
    term$codings[length(term$variables)] <- list(coding)
    names <- if (k == 0) "(Intercept)" else design$names[design$term_of == k]
    crossed <- add_term(
      crossed, term, paste0(c("(Intercept)", design$labels)[k + 1], ":(groups)"),
      paste0(names, ":(", rep(coding$names, each = length(names)), ")")
    )
  }
  crossed
}

#' Each group's coefficients, from the fit with all the products
#' @param free A fit on a design from `cross_with_groups()`.
#' @param pooled The design that it extends.
#' @param levels Character vector.
#' @noRd
group_coefficients <- function(free, pooled, levels) {
  b <- free$coefficients
  roles <- coefficient_roles(free)
  varies <- roles$index %in% roles$index[endsWith(roles$label, ":(groups)")]
  first <- b[which(varies & roles$name %in% pooled$names)]
  others <- lapply(utils::head(levels[-1], 7), function(level) {
    unname(first + b[match(paste0(names(first), ":(", level, ")"), names(b))])
  })
  columns <- c(list(names(first), unname(first)), others)
  list2DF(stats::setNames(columns, c("term", utils::head(levels, 8))))
}
