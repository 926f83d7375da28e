# The tables of a calculation that is shown step by step.

#' Numbers as a worksheet shows them: four decimals, without trailing zeros
#' @param x Numeric vector.
#' @noRd
format_work <- function(x) {
  largest <- max(0, abs(x[is.finite(x)]))
  if (largest >= 1e10 || (largest > 0 && largest < 1e-3)) {
    return(format_fixed(x, scientific = TRUE))
  }
  decimals <- if (largest < 0.1) 6 else max(0, min(4, 8 - floor(log10(largest))))
  while (decimals > 0 && isTRUE(all.equal(round(x, decimals - 1), x, 1e-12, scale = 1))) {
    decimals <- decimals - 1
  }
  format_fixed(x, decimals)
}

#' A matrix's lines, under a title; a large one is cut to its corner
#' @param title String.
#' @param x Matrix with dimnames.
#' @noRd
matrix_lines <- function(title, x) {
  corner <- x[seq_len(min(nrow(x), 20)), seq_len(min(ncol(x), 8)), drop = FALSE]
  cells <- lapply(asplit(corner, 2), format_work)
  if (isSymmetric(x) && max(abs(corner)) < 1e6 * min(abs(diag(corner)))) {
    cells[] <- split(format_work(corner), col(corner))
  }
  c(
    wrap(title), format_table(c(list(rownames(corner)), cells)),
    if (length(corner) < length(x)) paste("... of", nrow(x), "rows and", ncol(x), "columns")
  )
}

#' A worksheet's first rows, with the sums of some columns over all its rows
#' @param sheet Data frame.
#' @param summed Integer positions of columns.
#' @param rows Integer.
#' @noRd
sheet_lines <- function(sheet, summed, rows) {
  shown <- seq_len(min(rows, nrow(sheet)))
  is_cut <- nrow(sheet) > rows
  columns <- lapply(seq_along(sheet), function(j) {
    x <- sheet[[j]]
    total <- if (j %in% summed) sum(x) * (abs(sum(x)) > 1e-10 * sum(abs(x))) else NA
    append(format_work(c(x[shown], total)), if (is_cut) "...", length(shown))
  })
  lines <- format_table(c(
    list(c(rownames(sheet)[shown], if (is_cut) "...", "Sum")),
    stats::setNames(columns, names(sheet))
  ))
  if (length(summed) > 0) lines else lines[-length(lines)]
}
