# A fit's printout.

#' @rdname summary.socreg_fit
#' @export
print.socreg_fit <- function(x, digits = 3, ...) {
  fit <- check_fit(x)
  print_blocks(
    heading_lines(fit), coefficient_lines(fit, digits), wrap(statistic_lines(fit), exdent = 2),
    detail_lines(fit), note_lines(fit)
  )
  invisible(x)
}

#' What a printout calls the model
#' @param fit A fit.
#' @noRd
model_title <- function(fit) {
  UseMethod("model_title")
}

#' @export
model_title.socreg_linear <- function(fit) {
  is_weighted <- identical(fit$frame$weight_type, "precision") || !is.null(fit$weighting)
  paste("Linear regression by", if (is_weighted) "weighted" else "ordinary", "least squares")
}

#' @export
model_title.socreg_binary <- function(fit) {
  name <- binary_links[[fit$link]]$title
  paste(name, "regression by", if (fit$firth) "Firth's penalised" else "maximum", "likelihood")
}

#' The lines above the table: what was modelled, on which rows, and how
#' @param fit A fit.
#' @noRd
heading_lines <- function(fit) {
  frame <- fit$frame
  fields <- c(
    Formula = expression_name(stats::formula(fit)),
    Event = if (!is.null(frame$event)) {
      paste0(
        frame$event, " (", format_fixed(100 * fit$event_share, 1), "% of cases",
        if (has_sampling_weights(fit)) ", weighted", ")"
      )
    },
    if (!is.null(fit$kind)) model_kind(fit)$outcome(fit),
    Rows = rows_phrase(fit),
    Weights = if (!is.null(frame$weight_type)) weights_phrase(fit),
    "Standard errors" = fit$variance$label
  )
  c(model_title(fit), wrap(paste0(names(fields), ": ", fields), exdent = 2))
}

#' The outcome's name, or the event modelled
#' @param fit A fit.
#' @noRd
outcome_phrase <- function(fit) {
  fit$frame$event %||% names(fit$frame$variables)[1]
}

#' How many rows were used, and why others were not
#' @param fit A fit.
#' @noRd
rows_phrase <- function(fit) {
  frame <- fit$frame
  missing <- length(fit$na.action)
  left_out <- c(
    "dropped for missing values" = missing,
    "with weight 0" = frame$size - missing - frame$n_rows,
    "outside the subset" = if (is.null(fit$unsplit)) source_size(frame) - frame$size else 0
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
  paste(c(given, fit$weighting$phrase), collapse = ", times ")
}

#' The four columns of `summary.lm`, for every coefficient
#' @param fit A fit.
#' @noRd
coefficient_table <- function(fit) {
  errors <- standard_errors(fit)
  # Biased estimates have no test.
  statistics <- fit$coefficients / if (is.null(fit$shrinkage)) errors else NA
  p <- two_sided_p(statistics, coefficient_df(fit))
  test <- if (is.finite(fit$variance$df)) c("t value", "Pr(>|t|)") else c("z value", "Pr(>|z|)")
  table <- c(fit$coefficients, errors, statistics, p, use.names = FALSE)
  dim(table) <- c(length(errors), 4)
  dimnames(table) <- list(names(fit$coefficients), c("Estimate", "Std. Error", test))
  table
}

#' Standardized coefficients of a linear fit with an intercept, or else `NULL`
#' @param fit A fit.
#' @noRd
standardized_slopes <- function(fit) {
  if (!is.null(fit$sd_ratios) && fit_design(fit)$intercept) {
    replace(fit$coefficients * fit$sd_ratios, 1, NA)
  }
}

#' The table of coefficients
#' @param fit A fit.
#' @param digits Integer: the fewest decimals.
#' @param level Number: the level of intervals to show, or `NULL` for none.
#' @noRd
coefficient_lines <- function(fit, digits, level = NULL) {
  check_number(digits, 0, 15, whole = TRUE)
  table <- coefficient_table(fit)
  if (nrow(table) == 0 || identical(fit$boundary, "divergent")) {
    return("No coefficients are estimated.")
  }
  estimates <- list(b = table[, 1], SE = table[, 2])
  if (!is.null(level)) {
    limits <- wald_limits(table[, 1], table[, 2], level, coefficient_df(fit))
    estimates[paste0(c("Lower ", "Upper "), 100 * level, "%")] <- list(limits[, 1], limits[, 2])
  }
  estimates <- format_estimates(estimates, table[, 2], digits)
  estimates$b[is.na(table[, 1])] <- "NA"
  columns <- c(list(shown_names(fit)), estimates[1:2])
  is_tested <- is.null(fit$shrinkage)
  if (is_tested) columns[[substr(colnames(table)[3], 1, 1)]] <- format_fixed(table[, 3])
  if (is_tested && !is.null(fit$variance$few)) columns$df <- format_fixed(coefficient_df(fit), 1)
  standardized <- standardized_slopes(fit)
  if (is.null(level) && length(standardized) > 1) {
    columns[["Standardized b"]] <- format_fixed(standardized)
  }
  columns <- c(columns, if (is_tested) list(p = format_p(table[, 4])), estimates[-(1:2)])
  format_table(if (is.null(fit$kind)) columns else by_equation(columns, fit))
}

#' The names of a fit's columns, with the value labels of any categories
#' @param fit A fit.
#' @noRd
shown_names <- function(fit) {
  names <- unlist(lapply(fit$indexes, function(index) {
    design <- index$design
    shown <- design$names
    for (k in predictor_terms(design)) {
      term <- design$terms[[k]]
      for (j in term$categorical) {
        levels <- term$codings[[j]]$names
        labels <- level_labels(fit$frame, term$variables[j], levels)
        if (is.null(labels)) next
        term$codings[[j]]$names <- paste0(levels, ifelse(is.na(labels), "", paste0(" (", labels, ")")))
        shown[design$term_of == k] <- term_names(term, fit$frame$variables)
      }
    }
    shown
  }))
  c(names, utils::tail(names(fit$coefficients), length(fit$coefficients) - length(names)))
}

#' The lines under the table: the model's test and fit
#' @param fit A fit.
#' @noRd
statistic_lines <- function(fit) {
  UseMethod("statistic_lines")
}

#' @export
statistic_lines.socreg_linear <- function(fit) {
  r2 <- format_fixed(linear_r_squared(fit), missing = "NA")
  c(
    format_test(model_test(fit)),
    paste0(
      "R-squared = ", r2[1], ", adjusted R-squared = ", r2[2],
      ", MSE = ", format_figure(mean_square_error(fit))
    ),
    if (length(r2) > 2) paste("R-squared of the weighted data, which lm prints =", r2[3]),
    if (!fit_design(fit)$intercept) "With no intercept, R-squared is measured about 0."
  )
}

#' @export
statistic_lines.socreg_likelihood <- function(fit) {
  c(
    format_test(model_test(fit)),
    if (has_likelihood(fit)) {
      paste0(
        "Log likelihood = ", format_fixed(fit$log_likelihood),
        if (fit$firth) paste0(" (penalised: ", format_fixed(fit$penalised_likelihood), ")")
      )
    }
  )
}

#' @export
statistic_lines.socreg_scobit <- function(fit) {
  peak <- peak_probability(exp(fit$coefficients[["log_alpha"]]))
  test <- format_test(alpha_test(fit))
  c(
    NextMethod(),
    if (is.null(fit$boundary)) {
      c(
        ancillary_line(fit, 1, "Alpha", exp),
        paste("The response is most sensitive at P =", format_fixed(peak))
      )
    },
    if (!is.null(test)) paste("Against logit (alpha = 1):", sub("^Like", "like", test))
  )
}

#' A further table that some kinds of fit print
#' @param fit A fit.
#' @noRd
detail_lines <- function(fit) {
  UseMethod("detail_lines")
}

#' @export
detail_lines.socreg_fit <- function(fit) {
  NULL
}

#' The fit's notices, as notes
#' @param fit A fit.
#' @noRd
note_lines <- function(fit) {
  notices <- fit$notices
  wrap(vapply(notices, function(lines) paste("Note:", lines[1], lines[2]), ""), exdent = 2)
}
