# Text and factors as categories, and the checks on what they hold.

# Far beyond the column limit, and still quick to sort.
most_distinct_values <- 50000L

#' `factor(x)`, found by hashing and without converting every value to text
#' @param x Atomic vector.
#' @param name String: its name in messages.
#' @noRd
quick_factor <- function(x, name) {
  coded <- engine_code_values(x, most_distinct_values)
  distinct <- x[coded$firsts]
  if (is.null(coded$codes)) {
    if (is.character(x)) check_not_numbers(distinct[1:1000], name, TRUE)
    abort_identifier(name, paste("over", format_count(most_distinct_values)))
  }
  distinct <- factor(distinct)
  structure(
    as.integer(distinct)[coded$codes],
    levels = levels(distinct), class = "factor", label = attr(x, "label", TRUE),
    labels = attr(x, "labels", TRUE)
  )
}

#' Refuse a variable that identifies rows and does not group them
#' @param name String.
#' @param count String: how many categories it has.
#' @noRd
abort_identifier <- function(name, count) {
  abort(
    "too_many_columns",
    "{.var {name}} has {count} categories, so it looks like an ID.",
    i = "Each category takes a column, and the limit is
         {format_count(most_columns)} model columns, with fewer columns than rows.",
    i = "Leave it out of the formula, group its values, or give it as
         {.arg cluster}."
  )
}

#' A factor with only some of its levels, and NA for the others
#' @param x Factor.
#' @param keep Logical vector with an element for each level.
#' @noRd
keep_levels <- function(x, keep) {
  renumbered <- cumsum(keep)
  renumbered[!keep] <- NA
  structure(
    renumbered[x],
    levels = levels(x)[keep], class = class(x), label = attr(x, "label", TRUE),
    labels = attr(x, "labels", TRUE),
    # A contrast matrix no longer fits, but a contrast function's name does.
    contrasts = if (is.character(attr(x, "contrasts"))) attr(x, "contrasts")
  )
}

#' Text or a factor as a factor in which empty cells are missing
#' @param x Character vector or factor.
#' @param name String: its name in messages.
#' @param rows Integer rows that the model may use, or `NULL` for all.
#' @param as_read Logical: is this a column as read, and not a `factor()` call?
#' @noRd
as_categories <- function(x, name, rows, as_read) {
  is_text <- is.character(x)
  if (is_text) {
    if (!is.null(rows)) x[-rows] <- NA
    x <- quick_factor(x, name)
  }
  levels <- attr(x, "levels")
  if (as_read) {
    present <- engine_used_codes(x, length(levels), rows)
    check_not_numbers(levels[present & cumsum(present) <= 1000], name, is_text)
    if (is_text && sum(present) > 10) check_not_dates(levels[present], name)
  }
  blank <- is_blank(levels)
  if (!any(blank)) {
    return(x)
  }
  count <- sum(tabulate(take_rows(x, rows), nlevels(x))[blank])
  if (count > 0) {
    warn(
      "empty_cells",
      "{.var {name}} has {count} empty cell{?s}, treated as missing.",
      i = "If they are a category, give it a name. If not, set them to NA to
           silence this warning."
    )
  }
  keep_levels(x, !blank)
}

number_pattern <- paste0(
  "^[\\s$(<>+-]*(\\xe2\\x82\\xac|\\xc2\\xa3|\\xe2\\x88\\x92)?\\s*",
  "(\\d+([.,' ]\\d+|\\xc2\\xa0\\d+)*[.,]?|[.,]\\d+)(e[+-]?\\d+)?",
  "[\\s%)]*(\\xe2\\x82\\xac|\\xc2\\xa0)*$"
)
missing_pattern <- paste0(
  "^\\s*([.?*-]+|\\.[a-z]|#?n[/.]?a\\.?|nan|null|#null!|#div/0!|#value!|",
  "missing)\\s*$"
)

#' Refuse numbers that a reader took for text
#'
#' A few numerals, such as "1", "2" and "3+", pass as categories. Many do not,
#' nor do a few among marks for a missing value or with decimal commas.
#' @param values Character vector: the distinct values.
#' @param name String.
#' @param is_text Logical: text, as opposed to a factor, whose clean numerals
#'   are taken to be deliberate.
#' @noRd
check_not_numbers <- function(values, name, is_text) {
  digits <- engine_count_bytes(values, 0x30, 0x39)
  # A factor of plain codes was made on purpose.
  if (sum(digits > 0) < 2 || (!is_text && all(digits == nchar(values, "bytes", keepNA = FALSE)))) {
    return(invisible())
  }
  matches <- function(pattern) {
    grepl(pattern, values, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)
  }
  numeral <- matches(number_pattern)
  if (sum(numeral) < 2) {
    return(invisible())
  }
  word <- !numeral & !is.na(values) & !is_blank(values)
  mark <- matches(missing_pattern)
  offends <- word
  offends[numeral] <- is.na(suppressWarnings(as.numeric(values[numeral])))
  is_many <- sum(numeral) > max(10, 2 * sum(word)) && (is_text || any(offends))
  is_marked <- all(mark[word]) && any(mark | matches("\\d,\\d{1,2}\\s*$"))
  if (is_many || is_marked) {
    abort_numbers_as_text(name, values[offends], values[numeral])
  }
}

#' Refuse dates that a reader took for text
#' @inheritParams check_not_numbers
#' @noRd
check_not_dates <- function(values, name) {
  month <- paste0("(", paste(month.abb, collapse = "|"), ")[a-z]*")
  pattern <- paste0(
    "^\\s*(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}|",
    "\\d\\d?[- ]?", month, "[- ]?\\d{2,4}|", month, " \\d\\d?, \\d{4})([ T].*)?$"
  )
  if (mean(grepl(pattern, values, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)) > 0.8) {
    abort(
      "dates_as_text", "{.var {name}} holds dates that are stored as text: {listing(values, 3)}.",
      i = "For a trend in time, convert it with {.fn as.Date}.",
      i = "For a category for each date, write {.code factor({name})} in the formula."
    )
  }
}

#' The error for `check_not_numbers()`
#' @param name String.
#' @param offending Character vector: the values that R cannot read as numbers.
#' @param numerals Character vector: the values that look like numbers.
#' @noRd
abort_numbers_as_text <- function(name, offending, numerals) {
  abort(
    "numbers_as_text", "{.var {name}} holds numbers that are stored as text.",
    x = if (length(offending) > 0) {
      "R cannot read {listing(offending)} as a number."
    } else {
      "Its values include {listing(numerals)}."
    },
    i = "To use it as a number, read the file again with {.arg na.strings} or
         {.code dec = \",\"}, or clean it and convert it with {.fn as.numeric}.",
    i = "To use it as categories, write {.code factor({name})} in the formula."
  )
}

#' Warn of levels that differ only in capitals, spaces or their Unicode form
#' @param levels Character vector.
#' @param name String.
#' @noRd
check_spellings <- function(levels, name) {
  key <- levels <- levels[!is.na(levels)]
  if (any(engine_count_bytes(levels, 0x80, 0xff) > 0)) {
    levels <- levels[validEnc(levels) & utf8::utf8_valid(levels)]
    key <- tolower(utf8::utf8_normalize(
      levels, map_case = TRUE, map_compat = TRUE, map_quote = TRUE, remove_ignorable = TRUE
    ))
  }
  key <- engine_fold_text(key)
  if (any(match(key, key) != seq_along(key))) {
    alike <- levels[order(key)][sort(key) %in% key[duplicated(key)]]
    warn(
      "similar_levels",
      "{.var {name}} has categories that differ only in capitals, spaces or how a letter is
       stored: {listing(alike, 10)}.",
      i = "Each is fitted as its own group. If they are one, merge them with
           {.fn trimws}, {.fn tolower} and {.fn utf8::utf8_normalize}."
    )
  }
}

#' A factor with the levels that occur on a frame's rows
#' @param x Factor.
#' @param name String.
#' @param rows Integer rows, or `NULL` for all.
#' @noRd
drop_unused_levels <- function(x, name, rows) {
  used <- engine_used_codes(x, length(attr(x, "levels")), rows)
  if (all(used)) {
    return(x)
  }
  if (is.matrix(attr(x, "contrasts"))) {
    warn(
      "contrasts_dropped",
      "The contrasts of {.var {name}} were dropped, because no row is in
       {listing(levels(x)[!used])}.",
      i = "Name them in the {.arg contrasts} argument to keep them."
    )
  }
  keep_levels(x, used)
}

#' Is a variable coded by contrasts?
#' @param x A frame's variable.
#' @noRd
is_category <- function(x) {
  (is.object(x) && is.factor(x)) || (is.logical(x) && is.null(dim(x)))
}

#' The levels of a factor or logical vector
#' @param x Factor or logical vector.
#' @noRd
category_levels <- function(x) {
  if (is.logical(x)) c("FALSE", "TRUE") else attr(x, "levels")
}
