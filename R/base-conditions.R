# Messages are cli templates. Users' text enters them only as a value inside
# braces, never by pasting, so it is never evaluated.

#' Signal an error that can be caught by its cause
#' @param cause String: the subclass, without its `socreg_` prefix.
#' @param ... Strings: the lines of the message.
#' @param env Environment in which the message's values are found.
#' @noRd
abort <- function(cause, ..., env = parent.frame()) {
  cli::cli_abort(
    c(...),
    class = c(paste0("socreg_", cause), "socreg_error"),
    call = NULL, .envir = env
  )
}

#' Signal a warning that can be caught by its cause
#' @inheritParams abort
#' @noRd
warn <- function(cause, ..., env = parent.frame()) {
  # cli_warn() takes ten times as long as a small fit, which a simulation would feel.
  width <- getOption("cli.condition_width", getOption("width")) - 2
  lines <- vapply(c(...), function(template) {
    paste(strwrap(cli::format_inline(template, .envir = env), width), collapse = "\n  ")
  }, "", USE.NAMES = FALSE)
  rlang::warn(
    stats::setNames(lines, rlang::names2(c(...))),
    class = c(paste0("socreg_", cause), "socreg_warning"), use_cli_format = FALSE
  )
}

#' A line of a message that suggests the name probably meant
#' @param name String, as the user typed it.
#' @param choices Character vector of valid names.
#' @return A cli template with the name escaped, or `NULL` if none is close.
#' @noRd
suggest <- function(name, choices) {
  choices <- choices[validEnc(choices) & !is.na(choices)]
  if (length(choices) == 0 || !validEnc(name)) {
    return(NULL)
  }
  distance <- utils::adist(name, choices, ignore.case = TRUE)[1, ]
  distance[startsWith(choices, name) & distance > 1] <- 1
  if (min(distance) > min(max(2, nchar(name) / 3), nchar(name) - 1)) {
    return(NULL)
  }
  nearest <- gsub("([{}])", "\\1\\1", choices[which.min(distance)])
  c(i = paste0("Did you mean `", nearest, "`?"))
}

#' The first few values, as one string for a message
#' @param x Vector.
#' @param most Integer: how many to show.
#' @param quote String put around each value.
#' @noRd
listing <- function(x, most = 6, quote = if (is.numeric(x)) "" else "\"") {
  shown <- encodeString(as.character(utils::head(x, most)), quote = quote)
  if (length(x) > most) {
    shown <- c(shown, paste(format_count(length(x) - most), "more"))
  }
  last <- length(shown)
  if (last < 2) {
    return(shown)
  }
  paste(paste(shown[-last], collapse = ", "), "and", shown[last])
}

#' Names of variables or terms, as one string for a message
#' @param x Character vector.
#' @noRd
name_listing <- function(x) {
  listing(paste0("`", gsub("`", "", printable(x), fixed = TRUE), "`"), quote = "")
}

#' What kind of thing a value is, in a user's words
#' @param x Any object.
#' @noRd
kind_of <- function(x) {
  if (is.factor(x) || is.character(x)) {
    "text or categories"
  } else if (is.logical(x)) {
    "TRUE/FALSE values"
  } else if (inherits(x, "Date")) {
    "dates"
  } else if (inherits(x, "POSIXt")) {
    "date-times"
  } else if (inherits(x, "difftime")) {
    "durations"
  } else if (is.numeric(x)) {
    "numbers"
  } else {
    paste("a", setdiff(c(class(x), typeof(x)), "AsIs")[1], "object")
  }
}
