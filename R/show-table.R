# The data frames and tests that functions return after a fit.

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
    for (name in c("heading", "titles", "estimates")) attr(part, name) <- attr(x, name)
  }
  part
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
