# A table of models in each style. Every cell and note is escaped here.

#' @rdname model_table
#' @export
format.socreg_model_table <- function(x, style = c("console", "markdown", "html", "latex"), ...) {
  if (!is_whole_table(x)) {
    return(format(as.data.frame(x), ...))
  }
  style <- check_choice(
    list(...)$format %||% style, c("console", "markdown", "html", "latex"), "style"
  )
  table <- list(
    cells = matrix(printable(unlist(x, use.names = FALSE)), nrow(x)),
    models = printable(attr(x, "models")),
    heads = attr(x, "heads"), split = attr(x, "coefficients"), notes = one_line(attr(x, "notes"))
  )
  table$span <- length(table$heads) / length(table$models)
  switch(style,
    console = console_table(table),
    markdown = markdown_table(table),
    html = html_table(table),
    latex = latex_table(table)
  )
}

#' Is this still a whole table of models, and not some of its rows or columns?
#' @param x Data frame.
#' @noRd
is_whole_table <- function(x) {
  length(attr(x, "heads")) > 0 && length(attr(x, "heads")) == ncol(x) - 1 &&
    identical(x[[1]][nrow(x)], "N") && identical(attr(x, "row.names"), seq_len(nrow(x)))
}

#' @export
print.socreg_model_table <- function(x, ...) {
  if (is_whole_table(x)) writeLines(format(x)) else print(as.data.frame(x), ...)
  invisible(x)
}

#' @exportS3Method knitr::knit_print
knit_print.socreg_model_table <- function(x, ...) {
  if (!is_whole_table(x)) {
    return(print(x))
  }
  style <- if (knitr::is_latex_output()) {
    "latex"
  } else if (knitr::is_html_output(excludes = c("markdown", "gfm"))) {
    "html"
  } else {
    "markdown"
  }
  lines <- format(x, style)
  # A raw block keeps pandoc from reading the cells as Markdown.
  if (style != "markdown" && !is.null(knitr::pandoc_to())) {
    lines <- c(paste0("```{=", style, "}"), lines, "```")
  }
  knitr::asis_output(paste(c("", "", lines, "", ""), collapse = "\n"))
}

#' The table for the console, in as many panels as its width needs
#' @param table List of `cells`, `models`, `heads`, `span`, `split` and `notes`.
#' @noRd
console_table <- function(table) {
  cells <- rbind(c("", table$heads), table$cells)
  is_b <- c(FALSE, table$heads == "b")
  # Stars hang to the right, so that the digits line up.
  stars <- nchar(cells[, is_b]) - nchar(sub("\\*+$", "", cells[, is_b]))
  cells[, is_b] <- paste0(cells[, is_b], strrep(" ", 3 - stars))
  blocks <- lapply(seq_along(table$models), function(k) {
    own <- lapply(1 + (k - 1) * table$span + seq_len(table$span), function(j) pad(cells[, j]))
    lines <- do.call(paste, unname(c(own[1], lapply(own[-1], paste0, " "))))
    width <- max(nchar(lines[1], "width"), nchar(table$models[k], "width"))
    indent <- strrep(" ", (width - nchar(table$models[k], "width")) %/% 2)
    pad(c(paste0(indent, table$models[k]), lines), left = TRUE)
  })
  stub <- pad(c("", cells[, 1]), left = TRUE)
  widths <- vapply(blocks, function(block) nchar(block[1], "width") + 1, 0)
  per_panel <- max(1, (getOption("width") + 1 - nchar(stub[1], "width")) %/% max(widths))
  panels <- lapply(split(blocks, (seq_along(blocks) - 1) %/% per_panel), function(panel) {
    lines <- sub(" +$", "", do.call(paste, c(list(stub), unname(panel))))
    rule <- strrep("-", max(nchar(lines, "width")))
    filled <- setdiff(which(lines != trimws(stub, "right")), 1:2)
    body <- filled[filled <= 2 + table$split]
    below <- setdiff(filled, body)
    c(lines[1:2], rule, lines[body], rule, lines[below], rule)
  })
  c(unlist(panels, use.names = FALSE), wrap(table$notes, exdent = 2))
}

#' The table as a Markdown pipe table
#' @inheritParams console_table
#' @noRd
markdown_table <- function(table) {
  marks <- c("\\", "`", "*", "_", "{", "}", "|", "#", "~", "^", "$", "@", "!")
  escape <- function(text) {
    # Brackets become entities, because R Markdown reads an escaped one as maths.
    replace_each(escape_html(text, quotes = FALSE), c(
      stats::setNames(paste0("\\", marks), marks),
      "[" = "&#91;", "]" = "&#93;"
    ))
  }
  row <- function(cells) paste0("| ", paste(cells, collapse = " | "), " |")
  titles <- ifelse(
    table$heads == "b", paste(rep(table$models, each = table$span), "b"), table$heads
  )
  c(
    row(escape(c("", titles))), row(c(":--", rep("--:", length(titles)))),
    apply(table$cells, 1, function(cells) row(escape(cells))),
    rbind("", escape(table$notes))
  )
}

#' Text with each of some characters replaced, in one sweep
#' @param text Character vector.
#' @param replacements Character vector, named by single characters.
#' @noRd
replace_each <- function(text, replacements) {
  vapply(strsplit(text, ""), function(characters) {
    special <- characters %in% names(replacements)
    paste(replace(characters, special, replacements[characters[special]]), collapse = "")
  }, "")
}

#' Text that HTML shows as it is
#' @param text Character vector.
#' @param quotes Logical: escape quotation marks too?
#' @noRd
escape_html <- function(text, quotes = TRUE) {
  replace_each(text, c("&" = "&amp;", "<" = "&lt;", ">" = "&gt;", if (quotes) c("\"" = "&quot;")))
}

#' The table as HTML
#' @inheritParams console_table
#' @noRd
html_table <- function(table) {
  row <- function(tag, cells, extra = "", align = c("left", rep("right", length(cells) - 1)),
                  rule = "") {
    style <- paste0("text-align: ", align, "; padding: 0.1em 0.4em; white-space: nowrap", rule)
    cells <- paste0("<", tag, extra, " style=\"", style, "\">", escape_html(cells), "</", tag, ">")
    paste0("<tr>", paste(cells, collapse = ""), "</tr>")
  }
  c(
    "<table class=\"socreg\" style=\"border-collapse: collapse\">", "<thead>",
    row(
      "th", c("", table$models),
      c("", rep(paste0(" colspan=\"", table$span, "\""), length(table$models))), "center"
    ),
    row("th", c("", table$heads)), "</thead>", "<tbody>",
    vapply(seq_len(nrow(table$cells)), function(i) {
      row(
        "td", table$cells[i, ], rule = if (i == table$split + 1) "; border-top: 1px solid" else ""
      )
    }, ""),
    "</tbody>", "<tfoot>",
    paste0(
      "<tr><td colspan=\"", ncol(table$cells),
      "\" style=\"text-align: left; border-top: 1px solid\">",
      paste(escape_html(table$notes), collapse = "<br>"), "</td></tr>"
    ),
    "</tfoot>", "</table>"
  )
}

#' The table as LaTeX that needs no package
#' @inheritParams console_table
#' @noRd
latex_table <- function(table) {
  escape <- function(text) {
    replace_each(text, c(
      "\\" = "\\textbackslash{}", "&" = "\\&", "%" = "\\%", "$" = "\\$", "#" = "\\#", "_" = "\\_",
      "{" = "\\{", "}" = "\\}", "~" = "\\textasciitilde{}", "^" = "\\textasciicircum{}",
      "<" = "\\textless{}", ">" = "\\textgreater{}", "|" = "\\textbar{}", "[" = "{[}", "]" = "{]}",
      "`" = "\\textasciigrave{}"
    ))
  }
  # A row that began with * would be read as part of the line break before it.
  row <- function(cells) paste(sub("^\\*", "{*}", paste(cells, collapse = " & ")), "\\\\")
  body <- apply(table$cells, 1, function(cells) {
    row(c(escape(cells[1]), sub("^-", "$-$", escape(cells[-1]))))
  })
  c(
    "\\begin{center}\\small\\setlength{\\tabcolsep}{3pt}",
    paste0("\\begin{tabular}{l", strrep("r", length(table$heads)), "}"), "\\hline",
    row(c("", paste0("\\multicolumn{", table$span, "}{c}{", escape(table$models), "}"))),
    row(c("", table$heads)), "\\hline", append(body, "\\hline", table$split), "\\hline",
    "\\end{tabular}", "", rbind(escape(table$notes), ""), "\\end{center}"
  )
}
