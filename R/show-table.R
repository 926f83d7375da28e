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
#' @param df Numeric vector: of the t distribution; `Inf` for the normal.
#' @param level Number, or `NULL` for no intervals.
#' @param shows_df Logical: add a column for them?
#' @noRd
estimate_table <- function(estimate, error, df, level = NULL, shows_df = FALSE) {
  estimate <- unname(estimate)
  error <- unname(error)
  statistic <- ifelse(error > 0, estimate / error, NA)
  columns <- list(estimate = estimate, std.error = error, statistic = statistic)
  if (shows_df) columns$df <- replace(rep_len(df, length(error)), is.na(error), NA)
  columns$p.value <- two_sided_p(statistic, df)
  if (!is.null(level)) {
    limits <- wald_limits(estimate, error, level, df)
    columns <- c(columns, list(conf.low = limits[, 1], conf.high = limits[, 2]))
  }
  list2DF(columns)
}

column_titles <- c(
  term = "", estimate = "Estimate", std.error = "SE", statistic = "t", p.value = "p",
  conf.low = "Lower", conf.high = "Upper", mse = "MSE", contrast = "Change",
  group = "Group", n = "Cases", weight = "Weight", component = "Component",
  eigenvalue = "Eigenvalue", kept = "Kept", category = "Category"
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
      if (min(abs(column), Inf, na.rm = TRUE) >= 1e5) {
        format_fixed(column, 0)
      } else {
        format_estimates(list(column), NA)[[1]]
      }
    }
  })
  measured <- intersect(c("estimate", "std.error", "conf.low", "conf.high", "bias"), names(x))
  if (length(measured) > 0) {
    columns[measured] <- format_estimates(
      x[measured], x$std.error %||% NA,
      if (isTRUE(all(x$std.error >= 100)) && !is.null(x$std.error)) 1 else 3
    )
    columns[[measured[1]]][is.na(x[[measured[1]]])] <- "NA"
  }
  if (!is.null(x$statistic)) columns$statistic <- format_fixed(x$statistic)
  for (name in intersect(c("df", "df2"), names(x))) columns[[name]] <- format_df(x[[name]])
  if (!is.null(x$p.value)) columns$p.value <- format_p(x$p.value)
  titles <- c(titles, column_titles)
  renamed <- names(columns) %in% names(titles)
  names(columns)[renamed] <- titles[names(columns)[renamed]]
  is_text <- !vapply(x, is.numeric, NA)
  lines <- format_table(columns, left = which(is_text))
  # In a narrow console the test statistic gives way, as the p-value says the same.
  spare <- names(x) == "statistic" & !is.null(x$conf.low)
  if (max(nchar(lines, "width")) <= getOption("width")) {
    return(lines)
  }
  format_table(columns[!spare], left = which(is_text[!spare]))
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
#' @param table Data frame of estimates, if a missing error should be explained.
#' @noRd
variance_note <- function(fit, table = NULL) {
  c(
    if (fit$variance$is_sandwich) paste0("Standard errors: ", fit$variance$label, "."),
    if (any(is.na(table$std.error) & !is.na(table$estimate))) {
      paste0(
        "A missing SE is one that the data cannot give: the estimate rests on ",
        if (!is.null(fit$separation %||% fit$boundary)) "an infinite parameter, or on ",
        "cases or clusters whose variance is zero or negative by construction."
      )
    }
  )
}

#' @export
print.socreg_table <- function(x, ...) {
  most <- 60
  shown <- as.data.frame(x)
  # Labels that are the same in every row go in the heading.
  labels <- intersect(c("term", "contrast"), names(x))
  is_lifted <- inherits(x, "socreg_effects") && length(labels) == 2 && ncol(x) > 8 &&
    nrow(unique(shown[labels])) == 1
  print_blocks(
    wrap(c(attr(x, "heading"), if (is_lifted) paste0(x$term[1], ": ", x$contrast[1]))),
    c(
      table_lines(utils::head(shown[!(is_lifted & names(x) %in% labels)], most), attr(x, "titles")),
      if (nrow(x) > most) paste("... and", format_count(nrow(x) - most), "more rows")
    ),
    wrap(attr(x, "notes"), exdent = 2)
  )
  invisible(x)
}

#' @export
`[.socreg_table` <- function(x, ...) {
  part <- NextMethod()
  # Choosing columns would drop the headings that say what they are.
  if (is.data.frame(part)) {
    for (name in c("heading", "titles")) attr(part, name) <- attr(x, name)
  }
  part
}

#' A test as an `htest`
#' @param test List from `test_result()`.
#' @param method String: the test's title.
#' @param fit The fit that was tested.
#' @param null String: the null hypothesis, in words.
#' @param ... Further elements, such as a `table` to print.
#' @noRd
new_test <- function(test, method, fit, null, ...) {
  count <- length(test$df)
  structure(list(
    statistic = stats::setNames(test$statistic, c("z", if (identical(test$name, "t")) "t" else "chi-squared", "F")[count + 1]),
    parameter = if (count > 0) stats::setNames(test$df, if (count == 2) c("df1", "df2") else "df"),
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
    c(if (is.null(x$parameter)) line else capitalise(line), wrap(x$notes, exdent = 2))
  )
  invisible(x)
}

#' Some tests as the rows of a data frame
#' @param labels Character vector.
#' @param tests List of results of `test_result()`.
#' @noRd
test_table <- function(labels, tests) {
  column <- function(name, k = 1) vapply(tests, function(test) test[[name]][k], 0)
  table <- data.frame(term = labels, statistic = column("statistic"), df = column("df"))
  if (any(is_fraction(column("df", 2)), na.rm = TRUE)) table$df2 <- column("df", 2)
  table$p.value <- column("p.value")
  table
}

#' The heading of such a table's statistic
#' @param fit A fit.
#' @noRd
test_titles <- function(fit) {
  c(statistic = if (is.finite(fit$variance$df)) "F" else "Chi-squared")
}
