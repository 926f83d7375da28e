# The data frames and tests that functions return after a fit.

#' A data frame that prints with a heading and notes
#' @param data Data frame.
#' @param class String: its own class.
#' @param heading,notes Character vectors of paragraphs.
#' @param ... Further attributes.
#' @noRd
new_table <- function(data, class, heading, notes = NULL, ...) {
  rownames(data) <- NULL
  structure(
    data,
    heading = heading, notes = notes, ..., class = c(class, "socreg_table", "data.frame")
  )
}

#' Estimates with their tests and intervals, in broom's column names
#' @param estimate,error Numeric vectors.
#' @param df Number: of the t distribution; `Inf` for the normal.
#' @param level Number, or `NULL` for no intervals.
#' @noRd
estimate_table <- function(estimate, error, df, level = NULL) {
  estimate <- unname(estimate)
  error <- unname(error)
  statistic <- ifelse(error > 0, estimate / error, NA)
  columns <- list(
    estimate = estimate, std.error = error, statistic = statistic,
    p.value = if (df > 0) 2 * stats::pt(-abs(statistic), df) else NA * statistic
  )
  if (!is.null(level)) {
    limits <- wald_limits(estimate, error, level, df)
    columns <- c(columns, list(conf.low = limits[, 1], conf.high = limits[, 2]))
  }
  list2DF(columns)
}

column_titles <- c(
  term = "", estimate = "Estimate", std.error = "SE", statistic = "t", p.value = "p",
  conf.low = "Lower", conf.high = "Upper", mse = "MSE", contrast = "Change"
)

#' The lines of a data frame, formatted by what each column is
#' @param x Data frame.
#' @param titles Named character vector: headings other than the usual ones.
#' @noRd
table_lines <- function(x, titles = NULL) {
  x <- as.list(x)
  columns <- lapply(x, function(column) {
    if (!is.numeric(column)) {
      if (is.logical(column)) ifelse(column, "yes", "no") else as.character(column)
    } else if (all(column == round(column), na.rm = TRUE)) {
      format_fixed(column, 0)
    } else {
      format_estimates(list(column), NA)[[1]]
    }
  })
  measured <- intersect(c("estimate", "std.error", "conf.low", "conf.high", "bias"), names(x))
  if (length(measured) > 0) {
    columns[measured] <- format_estimates(x[measured], x$std.error %||% NA)
    columns[[measured[1]]][is.na(x[[measured[1]]])] <- "NA"
  }
  if (!is.null(x$statistic)) columns$statistic <- format_fixed(x$statistic)
  if (!is.null(x$p.value)) columns$p.value <- format_p(x$p.value)
  titles <- c(titles, column_titles)
  renamed <- names(columns) %in% names(titles)
  names(columns)[renamed] <- titles[names(columns)[renamed]]
  format_table(columns, left = which(!vapply(x, is.numeric, NA)))
}

#' Column headings that depend on a fit's reference distribution and a level
#' @param fit A fit.
#' @param level Number.
#' @noRd
inference_titles <- function(fit, level) {
  c(
    statistic = if (is.finite(fit$variance$df)) "t" else "z",
    conf.low = paste0("Lower ", 100 * level, "%"), conf.high = paste0("Upper ", 100 * level, "%")
  )
}

#' A note that names a fit's variance, where that is not the plain one
#' @param fit A fit.
#' @noRd
variance_note <- function(fit) {
  if (fit$variance$is_sandwich) paste0("Standard errors: ", fit$variance$label, ".")
}

#' @export
print.socreg_table <- function(x, ...) {
  most <- 60
  print_blocks(
    wrap(attr(x, "heading")),
    c(
      table_lines(utils::head(as.data.frame(x), most), attr(x, "titles")),
      if (nrow(x) > most) paste("... and", format_count(nrow(x) - most), "more rows")
    ),
    wrap(attr(x, "notes"), exdent = 2)
  )
  invisible(x)
}

#' A test as an `htest`
#' @param test List from `test_result()`.
#' @param method String: the test's title.
#' @param fit The fit that was tested.
#' @param null String: the null hypothesis, in words.
#' @param ... Further elements, such as a `table` to print.
#' @noRd
new_test <- function(test, method, fit, null, ...) {
  is_f <- length(test$df) == 2
  structure(list(
    statistic = stats::setNames(test$statistic, if (is_f) "F" else "chi-squared"),
    parameter = stats::setNames(test$df, if (is_f) c("df1", "df2") else "df"),
    p.value = test$p.value, method = method, data.name = expression_name(stats::formula(fit)),
    hypothesis = null, ...
  ), class = c("socreg_test", "htest"))
}

#' An `htest` as one line
#' @param test Result of `new_test()`.
#' @noRd
format_htest <- function(test) {
  format_test(list(
    name = names(test$statistic), statistic = test$statistic, df = test$parameter,
    p.value = test$p.value
  ))
}

#' @export
print.socreg_test <- function(x, ...) {
  line <- format_htest(x)
  print_blocks(
    wrap(
      c(x$method, paste("Model:", x$data.name), paste("Null hypothesis:", x$hypothesis)), exdent = 2
    ),
    if (!is.null(x$table)) table_lines(x$table, x$titles),
    c(paste0(toupper(substr(line, 1, 1)), substring(line, 2)), wrap(x$notes, exdent = 2))
  )
  invisible(x)
}
