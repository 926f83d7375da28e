# A fit's printout.

#' @rdname summary.socreg_fit
#' @export
print.socreg_fit <- function(x, digits = 3, ...) {
  fit <- check_fit(x)
  print_blocks(
    heading_lines(fit), coefficient_lines(fit, digits),
    wrap(model_of(fit)$statistics(fit), exdent = 2),
    model_of(fit)$details(fit), note_lines(fit)
  )
  invisible(x)
}

#' The lines above the table: what was modelled, on which rows, and how
#' @param fit A fit.
#' @noRd
heading_lines <- function(fit) {
  frame <- fit$frame
  fields <- c(
    Formula = expression_name(stats::formula(fit)),
    model_of(fit)$heading(fit),
    Rows = rows_phrase(fit),
    Weights = if (!is.null(frame$weight_type)) weights_phrase(fit),
    "Standard errors" = fit$variance$label
  )
  c(model_title(fit), wrap(paste0(names(fields), ": ", fields), exdent = 2))
}

#' How many rows were used, and why others were not
#' @param fit A fit.
#' @noRd
rows_phrase <- function(fit) {
  frame <- fit$frame
  missing <- length(fit$spec$na.action)
  left_out <- c(
    "dropped for missing values" = missing,
    "with weight 0" = frame$size - missing - frame$n_rows,
    "outside the subset" = if (is.null(fit$frame$unsplit)) source_size(frame) - frame$size else 0
  )
  left_out <- left_out[left_out > 0]
  paste(c(
    paste0(
      format_count(frame$n_rows), " used",
      if (frame$n != frame$n_rows) paste0(", standing for ", format_count(frame$n), " cases")
    ),
    paste(format_count(left_out), names(left_out))
  ), collapse = "; ")
}

#' Where the weights come from, and their type
#' @param fit A weighted fit.
#' @noRd
weights_phrase <- function(fit) {
  frame <- fit$frame
  source <- fit$call$weights
  type <- (frame$unweighted %||% frame)$weight_type
  given <- if (!is.null(type)) {
    paste0(
      if (isTRUE(frame$is_proportion)) "trials" else type,
      if (is.language(source) && !identical(source, inlined)) {
        paste0(" (", expression_name(source), ")")
      }
    )
  }
  paste(c(given, fit$frame$weighting$phrase), collapse = ", times ")
}

#' The table of coefficients
#' @param fit A fit.
#' @param digits Integer: the fewest decimals.
#' @param level Number: the level of intervals to show, or `NULL` for none.
#' @noRd
coefficient_lines <- function(fit, digits, level = NULL) {
  check_number(digits, 0, 15, whole = TRUE)
  table <- coefficient_table(fit)
  if (nrow(table) == 0 || (isTRUE(fit$solution$has_no_index) && can(fit, "binary"))) {
    return("No coefficients are estimated.")
  }
  estimates <- list(b = table[, 1], SE = table[, 2])
  if (!is.null(level)) {
    limits <- wald_interval(table[, 1], table[, 2], level, coefficient_df(fit))
    estimates[paste0(c("Lower ", "Upper "), 100 * level, "%")] <- list(limits[, 1], limits[, 2])
  }
  estimates <- format_estimates(estimates, table[, 2], digits)
  estimates$b[is.na(table[, 1])] <- "NA"
  columns <- c(list(shown_names(fit)), estimates[1:2])
  is_tested <- can(fit, "inference")
  if (is_tested) columns[[substr(colnames(table)[3], 1, 1)]] <- format_fixed(table[, 3])
  if (is_tested && !is.null(fit$variance$few)) columns$df <- format_fixed(coefficient_df(fit), 1)
  standardized <- standardized_slopes(fit)
  if (is.null(level) && length(standardized) > 1) {
    columns[["Standardized b"]] <- format_fixed(standardized)
  }
  columns <- c(columns, if (is_tested) list(p = format_p(table[, 4])), estimates[-(1:2)])
  format_table(if (length(fit$spec$indexes) == 1) columns else by_equation(columns, fit))
}

#' The names of a fit's columns, with the value labels of any categories
#' @param fit A fit.
#' @noRd
shown_names <- function(fit) {
  names <- unlist(lapply(fit$spec$indexes, function(index) {
    design <- index$design
    shown <- design$names
    for (k in predictor_terms(design)) {
      term <- design$terms[[k]]
      for (j in term$categorical) {
        levels <- term$codings[[j]]$names
        labels <- level_labels(fit$frame, term$variables[j], levels)
        if (is.null(labels)) next
        term$codings[[j]]$names <- paste0(
          levels, ifelse(is.na(labels), "", paste0(" (", labels, ")"))
        )
        shown[design$term_of == k] <- engine_term_names(term, fit$frame$variables)
      }
    }
    shown
  }))
  c(names, utils::tail(names(fit$coefficients), length(fit$coefficients) - length(names)))
}

#' The fit's notices, as notes
#' @param fit A fit.
#' @noRd
note_lines <- function(fit) {
  notices <- fit$notices
  wrap(vapply(notices, function(lines) paste("Note:", lines[1], lines[2]), ""), exdent = 2)
}

#' A table's columns with a heading over each equation
#' @param columns List of character vectors: the coefficients' names, then figures.
#' @param fit A fit.
#' @noRd
by_equation <- function(columns, fit) {
  roles <- coefficient_roles(fit)
  titles <- vapply(fit$spec$indexes, function(index) index$title %||% "", "")[roles$index]
  untested <- is_untested(fit)
  for (name in c("z", "t", "df", "p")) {
    if (!is.null(columns[[name]])) columns[[name]][untested] <- ""
  }
  columns[[1]] <- paste0(ifelse(nzchar(titles), "  ", ""), columns[[1]])
  starts <- which(nzchar(titles) & !duplicated(titles))
  order <- order(c(starts - 0.5, seq_along(titles)))
  lapply(stats::setNames(seq_along(columns), names(columns)), function(k) {
    c(if (k == 1) titles[starts] else character(length(starts)), columns[[k]])[order]
  })
}

#' Which coefficients, such as thresholds, printouts do not test against 0
#' @param fit A fit.
#' @noRd
is_untested <- function(fit) {
  is_silent <- vapply(
    fit$spec$indexes, function(index) isTRUE(index$is_ancillary) && is.null(index$is_tested), NA
  )
  which(is_silent[coefficient_roles(fit)$index])
}
