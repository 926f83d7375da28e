# The data frames and tests that tools return, and their lines of text.

#' A data frame that prints with a heading and notes
#' @param data Data frame.
#' @param class String: its own class.
#' @param heading,notes Character vectors of paragraphs.
#' @param ... Further attributes.
#' @param estimates Result of `new_estimates()` with one for each row, or `NULL`.
#' @noRd
new_table <- function(data, class, heading, notes = NULL, ..., estimates = NULL) {
  rownames(data) <- NULL
  if (!is.null(estimates)) estimates$labels <- estimate_labels(data)
  structure(
    data,
    heading = heading, notes = notes, ..., estimates = estimates,
    class = c(class, "socreg_table", "data.frame")
  )
}

#' A name for each row of a table, from the columns that stand before its estimates
#' @param table Data frame.
#' @noRd
estimate_labels <- function(table) {
  labels <- unclass(table)[seq_len(match("estimate", names(table), 1) - 1)]
  is_set <- !names(labels) %in% c("term", "contrast", "category", "part", "kind")
  labels[is_set] <- Map(paste, names(labels)[is_set], "=", labels[is_set])
  if (length(labels) == 0) labels <- list(rep("mean", nrow(table)))
  do.call(paste, c(unname(labels), sep = ", "))
}

#' Estimates with their tests and intervals, in broom's column names
#' @param estimate,error Numeric vectors.
#' @param df Numeric vector: of the t distribution; `Inf` for the normal.
#' @param level Number, or `NULL` for no intervals.
#' @param shows_df Logical: add a column for them?
#' @noRd
inference_table <- function(estimate, error, df, level = NULL, shows_df = FALSE) {
  estimate <- unname(estimate)
  error <- unname(error)
  statistic <- ifelse(error > 0, estimate / error, NA)
  columns <- list(estimate = estimate, std.error = error, statistic = statistic)
  if (shows_df) columns$df <- replace(rep_len(df, length(error)), is.na(error), NA)
  columns$p.value <- two_sided_p(statistic, df)
  if (!is.null(level)) {
    limits <- wald_interval(estimate, error, level, df)
    columns <- c(columns, list(conf.low = limits[, 1], conf.high = limits[, 2]))
  }
  list2DF(columns)
}

#' Estimates less and plus their margins of error, as two columns
#' @param estimate,error Numeric vectors.
#' @param level Number.
#' @param df Numeric vector: of the t distribution; `Inf` for the normal.
#' @noRd
wald_interval <- function(estimate, error, level, df) {
  margin <- error * stats::qt((1 + level) / 2, replace(df, df <= 0, NaN))
  cbind(estimate - margin, estimate + margin)
}

#' Two-sided p-values
#' @param statistic Numeric vector.
#' @inheritParams wald_interval
#' @noRd
two_sided_p <- function(statistic, df) {
  df[df <= 0] <- NaN
  2 * pt(-abs(statistic), df)
}

#' A test with its p-value: F if it has two df, and chi-squared if one
#' @param name String.
#' @param statistic Number.
#' @param df Numeric vector.
#' @noRd
test_result <- function(name, statistic, df) {
  statistic <- if (!anyNA(df) && all(df > 0)) max(0, statistic) else NA_real_
  p <- if (length(df) == 2) {
    stats::pf(statistic, df[1], df[2], lower.tail = FALSE)
  } else {
    stats::pchisq(statistic, df, lower.tail = FALSE)
  }
  list(name = name, statistic = statistic, df = as.vector(df), p.value = p)
}

#' A likelihood-ratio test in which one parameter's null value is on its boundary
#'
#' The statistic is then an even mixture of two chi-squareds (Self and Liang 1987).
#' @param statistic,df Numbers.
#' @noRd
boundary_result <- function(statistic, df) {
  test <- test_result("LRT", if (statistic < 1e-7) 0 else statistic, df)
  test$p.value <- mean(stats::pchisq(test$statistic, df - 0:1, lower.tail = FALSE))
  if (test$statistic == 0) test$p.value <- 1
  test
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

#' An `htest` as one line
#' @param test Result of `new_test()`.
#' @noRd
format_htest <- function(test) {
  format_test(list(
    name = names(test$statistic), statistic = test$statistic, df = test$parameter,
    p.value = test$p.value
  ))
}

#' A title for each row of some labels
#' @param labels Data frame.
#' @noRd
group_titles <- function(labels) {
  do.call(paste, c(unname(Map(paste, names(labels), "=", labels)), sep = ", "))
}
