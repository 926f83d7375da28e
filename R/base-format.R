# Numbers and tables as text. Printouts are plain ASCII apart from users' names.

#' Whole numbers with thousands marked
#' @param x Numeric vector.
#' @noRd
format_count <- function(x) {
  formatC(as.numeric(x), format = "f", digits = 0, big.mark = ",", decimal.mark = ".")
}

#' Numbers to a fixed number of decimals, or in scientific form if that would
#' hide a value or fill the line
#' @param x Numeric vector.
#' @param decimals Integer.
#' @param scientific Logical vector: which to show in scientific form.
#' @param missing String to show for NA.
#' @noRd
format_fixed <- function(x, decimals = 3, scientific = FALSE, missing = "") {
  text <- sprintf("%.*f", as.integer(decimals), x)
  scientific <- which((scientific | abs(x) >= 1e12) & x != 0)
  text[scientific] <- sprintf("%.3e", x[scientific])
  text <- sub("^-([0.]+)$", "\\1", text)
  text[is.na(x)] <- missing
  text
}

#' The decimals that give the smallest of some numbers three significant digits
#' @param x Numeric vector.
#' @param least,most Integers.
#' @noRd
decimals_for <- function(x, least = 3, most = 6) {
  x <- abs(x[is.finite(x) & x != 0])
  if (length(x) == 0) least else min(most, max(least, 2 - floor(log10(min(x)))))
}

#' Single figures, each with at least three decimals and three significant digits
#' @param x Numeric vector.
#' @noRd
format_figure <- function(x) {
  vapply(x, function(value) {
    decimals <- if (isTRUE(abs(value) >= 1e5)) 0 else decimals_for(value)
    format_fixed(value, decimals, isTRUE(abs(value) < 1e-4), "NA")
  }, "")
}

#' Estimates and their standard errors, to the precision that the errors warrant
#' @param estimates Named list of numeric vectors in the same units.
#' @param errors Numeric vector.
#' @param digits Integer: the fewest decimals.
#' @return Named list of character vectors.
#' @noRd
format_estimates <- function(estimates, errors, digits = 3) {
  errors <- rep_len(errors, length(estimates[[1]]))
  size <- ifelse(is.finite(errors) & errors > 1e-12 * abs(estimates[[1]]), errors, estimates[[1]])
  is_tiny <- abs(size) < 1e-5 & digits <= 6
  # Two significant digits of an error are enough beyond three decimals.
  decimals <- decimals_for(10 * size[!is_tiny], digits, max(6, digits))
  lapply(estimates, format_fixed, decimals, is_tiny)
}

#' P-values to three decimals
#' @param p Numeric vector.
#' @noRd
format_p <- function(p) {
  ifelse(!is.na(p) & p < 0.001, "<0.001", format_fixed(p))
}

#' Degrees of freedom, to one decimal unless they are all whole
#' @param df Numeric vector.
#' @noRd
format_df <- function(df) {
  format_fixed(df, if (any(is_fraction(df), na.rm = TRUE)) 1 else 0)
}

#' A test as "F(1, 211) = 77.236, p < 0.001"
#' @param test List from `test_result()`.
#' @noRd
format_test <- function(test) {
  if (is.null(test) || isTRUE(test$df[1] == 0)) {
    return(NULL)
  }
  head <- paste0(
    test$name, if (length(test$df) > 0) paste0("(", toString(vapply(test$df, format_df, "")), ")")
  )
  if (is.na(test$statistic)) {
    return(paste(
      test$name, "cannot be computed: the variance of these coefficients is singular, or
       rests on too few clusters"
    ))
  }
  paste0(
    head, " = ", format_fixed(test$statistic), ", p ",
    if (test$p.value < 0.001) "< 0.001" else paste("=", format_fixed(test$p.value))
  )
}

#' Text padded to a common width on screen
#' @param x Character vector.
#' @param left Logical: align to the left?
#' @noRd
pad <- function(x, left = FALSE) {
  width <- nchar(x, "width")
  spaces <- strrep(" ", max(width, 0) - width)
  if (left) paste0(x, spaces) else paste0(spaces, x)
}

#' Users' text with control characters and invalid bytes made visible
#' @param x Character vector.
#' @noRd
printable <- function(x) {
  x <- as.character(x)
  unsafe <- !validEnc(x) | grepl("[\001-\037]", x, useBytes = TRUE) | is.na(x)
  x[unsafe] <- encodeString(x[unsafe])
  x
}

#' The lines of a table
#' @param columns Named list of character vectors.
#' @param left Integer positions of the columns that align to the left.
#' @noRd
format_table <- function(columns, left = 1) {
  padded <- lapply(seq_along(columns), function(k) {
    pad(printable(c(rlang::names2(columns)[k], columns[[k]])), k %in% left)
  })
  sub(" +$", "", do.call(paste, c(unname(padded), sep = "  ")))
}

#' Sentences without the line breaks that their source code has
#' @param text Character vector.
#' @noRd
one_line <- function(text) {
  text <- as.character(text)
  valid <- validEnc(text)
  text[valid] <- gsub("\n +", " ", text[valid])
  printable(text)
}

#' Sentences wrapped to the console
#' @param text Character vector of paragraphs.
#' @param indent,exdent Integers, as in `strwrap()`.
#' @noRd
wrap <- function(text, indent = 0, exdent = indent) {
  strwrap(one_line(text), min(getOption("width"), 80), indent, exdent)
}

#' Print groups of lines with an empty line between them
#' @param ... Character vectors. Empty ones are skipped.
#' @noRd
print_blocks <- function(...) {
  blocks <- Filter(length, list(...))
  writeLines(utils::head(unlist(lapply(blocks, c, "")), -1))
}

#' Text with its first letter in upper case
#' @param text Character vector.
#' @noRd
capitalise <- function(text) {
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
}

#' Values as short text
#' @param x Vector.
#' @noRd
value_labels <- function(x) {
  if (is.numeric(x)) format(x, digits = 4, trim = TRUE, drop0trailing = TRUE) else as.character(x)
}
