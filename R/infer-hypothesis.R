#' The Wald test of a linear hypothesis
#'
#' Tests \eqn{L b = c} with the statistic \eqn{(Lb - c)' (L V L')^{-1} (Lb - c)},
#' where \eqn{V} is the variance that the fit was asked for. It is referred to F
#' where the fit has t tests, and otherwise to chi-squared.
#'
#' @param fit A socreg fit.
#' @param hypothesis Character vector of equations in the coefficients' names,
#'   such as `"educ = exper"` or `"2 * a - b = 1"`, tested together. A name alone
#'   is tested against 0, and a term's name stands for all its coefficients, in every
#'   equation. Or a
#'   numeric matrix \eqn{L}, with a column for each coefficient.
#' @param rhs Numeric vector \eqn{c}, where `hypothesis` is a matrix.
#' @return An `htest`. Its `table` has each combination's estimate and error.
#' @references DeMaris (2004), chapter 3.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd + years_of_service + rank, professors)
#' wald_test(fit, "years_since_phd = years_of_service")
#' wald_test(fit, "rank")
#' wald_test(fit, c("rankfull = 3 * rankassociate", "years_of_service = 0"))
#' @export
wald_test <- function(fit, hypothesis, rhs = 0) {
  fit <- check_fit(fit)
  check_estimator(fit, "A Wald test")
  names <- names(fit$coefficients)
  if (is.character(hypothesis) && length(hypothesis) > 0 && !anyNA(hypothesis)) {
    equations <- do.call(rbind, lapply(hypothesis, read_hypothesis, fit))
    weights <- equations[, seq_along(names), drop = FALSE]
    rhs <- rhs - equations[, length(names) + 1]
  } else {
    weights <- hypothesis_matrix(hypothesis, names)
  }
  if (!is.numeric(rhs) || !length(rhs) %in% c(1, nrow(weights)) || !all(is.finite(rhs))) {
    abort("bad_argument", "{.arg rhs} must have a number for each row of the hypothesis.")
  }
  rhs <- rep_len(rhs, nrow(weights))
  check_testable(fit, weights, rhs)
  sides <- apply(weights, 1, combination_label, names)
  estimates <- combined_coefficients(fit, weights)
  new_test(
    joint_test(estimates, rhs), "Wald test", fit,
    paste(sides, "=", vapply(rhs, format, "", digits = 7), collapse = "; "),
    estimate = stats::setNames(estimates$values, sides), notes = variance_note(fit),
    table = data.frame(term = sides, estimates_table(estimates)[1:2], row.names = NULL)
  )
}

#' A numeric hypothesis as a matrix
#' @param hypothesis The user's value.
#' @param names Character vector: the coefficients' names.
#' @noRd
hypothesis_matrix <- function(hypothesis, names) {
  weights <- if (is.numeric(hypothesis)) rbind(hypothesis)
  if (!is.null(colnames(weights))) {
    named <- weights
    weights <- matrix(0, nrow(named), length(names))
    weights[, check_coefficients(colnames(named), names)] <- named
  }
  if (length(weights) == 0 || ncol(weights) != length(names) || !all(is.finite(weights))) {
    abort(
      "bad_argument",
      "{.arg hypothesis} must be equations, such as {.code \"a = b\"}, or a
       matrix with a column for each of the {length(names)} coefficients."
    )
  }
  weights
}

#' Refuse a hypothesis that is empty, contradictory or about what has no error
#' @param fit A fit.
#' @param weights Matrix with a column for each coefficient.
#' @param rhs Numeric vector.
#' @noRd
check_testable <- function(fit, weights, rhs) {
  untestable <- !is.finite(fit$coefficients) & colSums(weights != 0) > 0
  if (any(untestable)) {
    abort(
      "invalid_statistic",
      "{name_listing(names(fit$coefficients)[untestable])} cannot be tested: there is no
       standard error.",
      i = "The note under the fit's printout says why."
    )
  }
  if (any(rowSums(weights != 0) == 0) || qr(cbind(weights, rhs))$rank > qr(weights)$rank) {
    abort(
      "bad_argument", "The hypothesis contradicts itself, or has an equation with no coefficient."
    )
  }
}

#' A hypothesis as rows of weights, each with its constant last, that sum to 0
#'
#' The text is parsed as arithmetic and never evaluated.
#' @param text String.
#' @param fit A fit.
#' @noRd
read_hypothesis <- function(text, fit) {
  names <- names(fit$coefficients)
  units <- diag(length(names) + 1)
  columns <- setdiff(which(coefficient_roles(fit)$label == trimws(text)), aliased_columns(fit))
  if (length(columns) > 0 && !trimws(text) %in% names) {
    return(units[columns, , drop = FALSE])
  }
  parsed <- tryCatch(str2lang(mark_coefficients(text, names)), error = function(e) NULL)
  if (rlang::is_call(parsed, c("=", "=="))) parsed[[1]] <- quote(`-`)
  linear_form(parsed, units, names, text)
}

#' Text with each coefficient's name replaced by a symbol that holds its position
#' @param text String.
#' @param names Character vector. They may hold spaces and operators.
#' @noRd
mark_coefficients <- function(text, names) {
  spellings <- c(paste0("`", names, "`"), names)
  longest <- order(-nchar(spellings))
  marked <- ""
  while (nzchar(text)) {
    after <- substring(text, nchar(spellings) + 1, nchar(spellings) + 1)
    found <- longest[(startsWith(text, spellings) & !grepl("[[:alnum:]_.]", after))[longest]][1]
    word <- regmatches(text, regexpr("(?s)^([\\w.]+|.)", text, perl = TRUE))
    piece <- if (is.na(found)) word else paste0(" `#", (found - 1) %% length(names) + 1, "` ")
    marked <- paste0(marked, piece)
    text <- substring(text, 1 + nchar(if (is.na(found)) word else spellings[found]))
  }
  marked
}

#' A parsed sum as weights on the coefficients, with its constant last
#' @param x Any part of a call.
#' @param units Identity matrix with a row more than there are coefficients.
#' @param names Character vector: the coefficients' names.
#' @param text String: the hypothesis, for messages.
#' @noRd
linear_form <- function(x, units, names, text) {
  last <- nrow(units)
  if (is.numeric(x) && is.finite(x)) {
    return(x * units[last, ])
  }
  if (is.symbol(x)) {
    position <- match(as.character(x), paste0("#", seq_along(names)))
    return(units[if (is.na(position)) check_coefficients(as.character(x), names) else position, ])
  }
  if (rlang::is_call(x, c("(", "+", "-", "*", "/"), ns = "")) {
    sides <- lapply(as.list(x)[-1], linear_form, units, names, text)
    right <- sides[[length(sides)]]
    left <- if (length(sides) == 2) sides[[1]] else 0 * right
    is_constant <- function(form) all(form[-last] == 0)
    form <- switch(as.character(x[[1]]),
      "-" = left - right,
      "*" = if (is_constant(left)) {
        left[last] * right
      } else {
        if (is_constant(right)) right[last] * left
      },
      "/" = if (is_constant(right) && right[last] != 0) left / right[last],
      left + right
    )
    if (!is.null(form)) {
      return(form)
    }
  }
  abort(
    "bad_argument", "{.val {text}} is not a linear equation in the coefficients.",
    i = "Use their names, numbers, +, - and *, as in {.code \"a = 2 * b\"}.",
    i = "The coefficients are {name_listing(names)}."
  )
}

#' A combination of coefficients in words, as "a - 2 * b"
#' @param weights Numeric vector.
#' @param names Character vector.
#' @noRd
combination_label <- function(weights, names) {
  names <- names[weights != 0]
  weights <- weights[weights != 0]
  sizes <- ifelse(abs(weights) == 1, "", paste(vapply(abs(weights), format, "", digits = 4), "* "))
  signs <- ifelse(weights < 0, " - ", " + ")
  signs[1] <- if (weights[1] < 0) "-" else ""
  paste0(signs, sizes, names, collapse = "")
}
