#' Models side by side
#'
#' Sets any fits in one table, laid out as the book's Table 7.1: each coefficient
#' with its stars, standard error and t or z, and then each model's test and fit.
#'
#' In a knitr document the table prints as HTML, LaTeX or Markdown, whichever the
#' document needs. Names and labels are escaped, so they stay text.
#'
#' @param ... Fits, or one list of them. Their names head the columns.
#' @param show Character vector: any of `"se"`, `"statistic"` and `"p"`, to show
#'   beside each coefficient.
#' @param labels Named character vector: labels for variables or coefficients. A
#'   variable's `label` attribute, as haven sets it, is used by default. `FALSE` shows
#'   the coefficients' own names.
#' @param digits Integer: the fewest decimals.
#' @param x The result of `model_table()`.
#' @param style String: `"console"`, `"markdown"`, `"html"` or `"latex"`.
#' @return A data frame of text. `format()` gives its lines in any style. The stars
#'   mark p-values under .05, .01 and .001. A note says so if the models rest on
#'   different rows.
#' @references DeMaris (2004), Table 7.1.
#' @examples
#' formula <- working ~ young_children + age + college
#' table <- model_table(
#'   OLS = fit_lpm(formula, wives), Logit = fit_logit(formula, wives),
#'   Probit = fit_probit(formula, wives)
#' )
#' table
#' writeLines(format(table, "markdown"))
#' @export
model_table <- function(..., show = c("se", "statistic"), labels = NULL, digits = 3) {
  fits <- list(...)
  if (length(fits) == 1 && is.list(fits[[1]]) && !is.object(fits[[1]])) fits <- fits[[1]]
  if (length(fits) == 0) abort("bad_argument", "Give {.fn model_table} at least one fit.")
  titles <- model_titles(fits)
  fits <- Map(check_intact, fits, titles)
  show <- vapply(show, check_choice, "", c("se", "statistic", "p"), "show")
  check_number(digits, 0, 15, whole = TRUE)
  if (!is.null(labels) && !isFALSE(labels) && !(is.character(labels) && rlang::is_named(labels))) {
    abort(
      "bad_argument", "{.arg labels} must be named text, as in {.code c(age = \"Age in years\")}."
    )
  }
  shown <- unlist(lapply(unname(fits), coefficient_labels, labels))
  shown <- shown[!duplicated(product_key(names(shown)))]
  ranks <- unlist(lapply(unname(fits), coefficient_ranks))
  shown <- shown[order(ranks[names(shown)])]
  statistics <- lapply(fits, table_statistics)
  footer <- intersect(statistic_order, unlist(lapply(statistics, names)))
  blocks <- Map(function(fit, statistics) {
    columns <- coefficient_cells(fit, names(shown), show, digits)
    below <- unname(replace(statistics[footer], !footer %in% names(statistics), ""))
    Map(c, columns, c(list(below), rep(list(character(length(footer))), length(columns) - 1)))
  }, fits, statistics)
  columns <- c(list(term = c(unname(shown), footer)), do.call(c, unname(blocks)))
  heads <- names(columns)[-1]
  names(columns)[-1] <- paste(rep(titles, lengths(blocks)), heads)
  structure(
    list2DF(columns),
    models = titles, heads = heads, coefficients = length(shown), notes = table_notes(fits, titles),
    class = c("socreg_model_table", "data.frame")
  )
}

#' The names of some fits, or else their numbers
#' @param fits List.
#' @noRd
model_titles <- function(fits) {
  titles <- rlang::names2(fits)
  ifelse(nzchar(titles), titles, paste("Model", seq_along(fits)))
}

#' What to call each of a fit's coefficients, by their names
#' @param fit A fit.
#' @param labels The user's value.
#' @noRd
coefficient_labels <- function(fit, labels) {
  names <- names(fit$coefficients)
  shown <- stats::setNames(names, names)
  if (isFALSE(labels)) {
    return(shown)
  }
  frame <- fit$frame
  roles <- coefficient_roles(fit)
  for (k in equations(fit)) {
    index <- fit$spec$indexes[[k]]
    prefix <- if (!is.null(index$prefix)) sub("[:_]$", ": ", index$prefix) else ""
    shown[which(roles$index == k)] <- sprintf(
      "%s%s", prefix, column_labels(index$design, frame, labels)
    )
  }
  given <- intersect(names(labels), names)
  replace(shown, given, labels[given])
}

#' Where each of a fit's coefficients goes in a table: by equation, intercepts first
#' @param fit A fit.
#' @noRd
coefficient_ranks <- function(fit) {
  roles <- coefficient_roles(fit)
  ranks <- ifelse(roles$is_ancillary, Inf, roles$index + roles$is_slope / 2)
  stats::setNames(c(ranks, Inf)[seq_along(fit$coefficients)], names(fit$coefficients))
}

#' What to call each of a design's columns
#' @param design A design.
#' @inheritParams variable_label
#' @noRd
column_labels <- function(design, frame, labels) {
  shown <- design$names
  for (k in predictor_terms(design)) {
    term <- design$terms[[k]]
    own <- lapply(term$variables, variable_label, frame, labels)
    has_labels <- vapply(term$variables[term$categorical], function(position) {
      !is.null(level_labels(frame, position))
    }, NA)
    if (all(lengths(own) == 0) && !any(has_labels)) next
    parts <- lapply(seq_along(own), function(j) {
      x <- frame$variables[[term$variables[j]]]
      suffixes <- if (j %in% term$categorical) {
        shown_levels(frame, term$variables[j], term$codings[[j]]$names)
      } else if (NCOL(x) > 1) {
        colnames(x) %||% seq_len(ncol(x))
      }
      label <- own[[j]] %||% names(frame$variables)[term$variables[j]]
      if (is.null(suffixes) || identical(suffixes, "TRUE")) label else paste0(label, ": ", suffixes)
    })
    shown[which(design$term_of == k)] <- Reduce(
      function(a, b) as.vector(outer(a, b, paste, sep = " x ")), parts
    )
  }
  shown
}

#' A variable's label, or `NULL`
#' @param position Integer.
#' @param frame A frame.
#' @param labels The user's value.
#' @noRd
variable_label <- function(position, frame, labels) {
  recipe <- frame$recipes[[position]]
  # Arithmetic carries a label along, though `log(income)` is not income.
  if (rlang::is_call(recipe, c("factor", "as.factor", "as_factor"))) recipe <- recipe[[2]]
  spellings <- c(names(frame$variables)[position], expression_name(recipe))
  for (name in intersect(spellings, names(labels))) {
    return(labels[[name]])
  }
  if (is.symbol(recipe)) {
    label <- attr(frame_inputs(frame, position)[[1]], "label", exact = TRUE)
    if (rlang::is_string(label) && nzchar(label)) label
  }
}

#' One model's columns of cells, for given coefficients
#' @param fit A fit.
#' @param names Character vector: the table's coefficients.
#' @inheritParams model_table
#' @noRd
coefficient_cells <- function(fit, names, show, digits) {
  table <- coefficient_table(fit)
  table[is_untested(fit), 3:4] <- NA
  # An error that would round to nothing gets the decimals that it needs.
  size <- ifelse(is.na(table[, 2]), abs(table[, 1]), table[, 2])
  decimals <- pmax(digits, ifelse(is.finite(log10(size)), -floor(log10(size)), 0))
  cells <- lapply(1:2, function(j) {
    format_fixed(table[, j], pmin(decimals, 15), decimals > max(digits, 6), c("NA", "")[j])
  })
  columns <- list(
    b = paste0(cells[[1]], stars_for(table[, 4])), se = cells[[2]],
    statistic = format_fixed(table[, 3], 2), p = format_p(table[, 4])
  )[c("b", show)]
  heads <- c(b = "b", se = "SE", statistic = substr(colnames(table)[3], 1, 1), p = "p")
  names(columns) <- heads[names(columns)]
  rows <- match(product_key(names), product_key(rownames(table)))
  lapply(columns, function(column) replace(column[rows], is.na(rows), ""))
}

#' Coefficients' names with each product's parts in one order
#' @param names Character vector.
#' @noRd
product_key <- function(names) {
  vapply(
    strsplit(printable(names), ":", fixed = TRUE), function(x) paste(sort(x), collapse = ":"), ""
  )
}

#' The stars for some p-values
#' @param p Numeric vector.
#' @noRd
stars_for <- function(p) {
  strrep("*", 3 - findInterval(replace(p, is.na(p), 1), c(0.001, 0.01, 0.05)))
}

statistic_order <- c(
  "F", "Wald F", "Model chi-squared", "Penalised model chi-squared", "Wald chi-squared", "df",
  "Log likelihood", "R-squared", "Adjusted R-squared", "McFadden R-squared",
  "Cox-Snell R-squared", "Nagelkerke R-squared", "McKelvey-Zavoina R-squared",
  "Explained risk", "Deviance R-squared", "N"
)

#' The figures under a model's coefficients, as named text
#' @param fit A fit.
#' @noRd
table_statistics <- function(fit) {
  measures <- r_squared(fit)
  cells <- c(
    stats::setNames(format_fixed(measures), r_squared_labels[names(measures)]),
    N = format_count(fit$frame$n)
  )
  if (!can(fit, "squares") && has_likelihood(fit)) {
    cells[["Log likelihood"]] <- format_fixed(fit$solution$log_likelihood)
  }
  test <- if (can(fit, "inference")) model_test(fit)
  if (!is.null(test) && !is.na(test$statistic)) {
    cells[[test$name]] <- paste0(format_fixed(test$statistic), stars_for(test$p.value))
    cells[["df"]] <- toString(vapply(test$df, format_df, ""))
  }
  cells
}

#' The sentences under a table of models
#' @param fits List of fits.
#' @param titles Character vector.
#' @noRd
table_notes <- function(fits, titles) {
  # One sentence if every model agrees, and otherwise each one's own.
  describe <- function(head, phrases) {
    has <- lengths(phrases) > 0
    phrases <- unlist(phrases)
    if (all(has) && length(unique(phrases)) == 1) {
      paste0(head, ": ", phrases[1], ".")
    } else if (any(has)) {
      paste0(head, ": ", paste0(phrases, " for ", titles[has], collapse = "; "), ".")
    }
  }
  is_same <- vapply(fits, function(fit) {
    same_rows(fit$frame, fits[[1]]$frame) && fit$frame$n_rows == fits[[1]]$frame$n_rows
  }, NA)
  is_biased <- !vapply(fits, can, NA, "inference")
  unname(c(
    describe("Outcome", lapply(fits, outcome_phrase)),
    describe("Zero part", lapply(fits, function(fit) model_of(fit)$table_note(fit))),
    describe(
      "Weights",
      lapply(fits, function(fit) if (!is.null(fit$frame$weight_type)) weights_phrase(fit))
    ),
    describe(
      "Standard errors",
      lapply(fits, function(fit) if (fit$variance$is_sandwich) fit$variance$label)
    ),
    if (any(is_biased)) {
      paste0("Biased on purpose, and so without tests or stars: ", toString(titles[is_biased]), ".")
    },
    if (!all(is_same)) {
      "The models rest on different rows, so they may differ for that reason alone."
    },
    unlist(Map(
      function(fit, title) sprintf("%s: %s", title, vapply(fit$notices, `[`, "", 1)), fits, titles
    )),
    "* p < .05, ** p < .01, *** p < .001"
  ))
}
