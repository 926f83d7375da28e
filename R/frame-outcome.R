# Coding the outcome.

#' The outcome as the engine reads it
#' @param frame A frame.
#' @noRd
frame_response <- function(frame) {
  frame$response %||% frame$variables[[1]]
}

#' Refuse an outcome that never varies
#' @param frame A frame.
#' @param value Its one value.
#' @noRd
abort_constant_outcome <- function(frame, value) {
  abort(
    "constant_outcome",
    "The outcome {.var {names(frame$variables)[1]}} is constant: it is
     {listing(value)} in every row used.",
    i = "There is nothing to explain. Check its coding, {.arg subset}, and
         which rows have missing values."
  )
}

#' A frame whose outcome is one column of numbers
#' @param frame A frame.
#' @noRd
code_numeric_outcome <- function(frame) {
  y <- frame$variables[[1]]
  name <- names(frame$variables)[1]
  if (is.factor(y)) {
    numerals <- all(validEnc(levels(y))) && suppressWarnings(!anyNA(as.numeric(levels(y))))
    if (numerals) abort_numbers_as_text(name, NULL, levels(y))
    abort(
      "bad_outcome",
      "The outcome {.var {name}} must be numbers, but it has the categories
       {listing(levels(y))}.",
      i = "For two categories, use {.fn fit_logit}. For more, use {.fn fit_multinomial} or
           {.fn fit_ordinal}."
    )
  }
  if (NCOL(y) > 1) {
    abort(
      "bad_outcome", "The outcome {.var {name}} has {ncol(y)} columns.",
      i = "Fit one outcome at a time."
    )
  }
  frame
}

#' A frame whose response is each row's share of events
#'
#' It also gains `event`, a phrase that says what is modelled.
#' @param frame A frame.
#' @param event The user's value, or `NULL`.
#' @noRd
code_binary_outcome <- function(frame, event) {
  y <- frame$variables[[1]]
  if (!is.null(event) && !(is.atomic(event) && isTRUE(!is.na(event)))) {
    abort("bad_argument", "{.arg event} must be one value of the outcome.")
  }
  if (NCOL(y) > 1) {
    return(code_counted_outcome(frame, event))
  }
  found <- tally(frame, y)
  if (found$rows == 0) {
    # No row has weight, which settle_weights() reports.
    return(frame)
  }
  is_unit <- all(!is.factor(y), found$lowest >= 0, found$highest <= 1)
  if (is_unit && !found$all_whole && is.null(event)) {
    return(code_proportion(frame))
  }
  values <- if (is_unit && found$all_whole) {
    as.vector(found$lowest:found$highest, typeof(y))
  } else if (is.factor(y)) {
    levels(y)[engine_used_codes(y, nlevels(y), weighted_rows(frame))]
  } else {
    sort(unique(as.vector(y)[weighted_rows(frame)]))
  }
  code_event(frame, values, event)
}

#' Code an outcome that has one value in each row
#' @inheritParams code_binary_outcome
#' @param values Vector: its distinct values, in order.
#' @noRd
code_event <- function(frame, values, event) {
  y <- frame$variables[[1]]
  name <- names(frame$variables)[1]
  is_factor <- is.factor(y)
  labels <- if (!is_factor) labels_of(y, values)
  shown <- if (is_factor) encodeString(values, quote = "\"") else as.character(values)
  labelled <- !is.na(labels)
  if (any(labelled)) shown[labelled] <- paste0(shown[labelled], " (", labels[labelled], ")")
  if (length(values) == 1) abort_constant_outcome(frame, values)
  if (length(values) > 2) {
    last <- deparse(values[length(values)], control = NULL)
    abort(
      "bad_outcome",
      "The outcome {.var {name}} must have two values, but it has
       {format_count(length(values))}: {listing(shown, quote = '')}.",
      i = "Set the others to NA to leave them out, or say which is the event
           with a comparison, as in {.code {name} == {last} ~ ...}.",
      i = "To model them all, use {.fn fit_multinomial} or {.fn fit_ordinal}."
    )
  }
  chosen <- choose_event(event, values, labels, shown, name)
  if (is_factor) {
    frame$response <- unclass(y) == match(values[chosen], levels(y))
  } else if (chosen == 1 || any(values != 0:1)) {
    frame$response <- as.vector(y) == values[chosen]
  }
  frame$event <- if (is.logical(y) && is.call(frame$recipes[[1]])) {
    paste(name, "is", shown[chosen])
  } else {
    paste(name, "=", shown[chosen])
  }
  frame
}

#' Which of an outcome's two values is the event, 1 or 2
#' @param event The user's value, or `NULL`.
#' @param values Vector of the two values.
#' @param labels Character vector of their value labels, or `NULL`.
#' @param shown Character vector: the values as messages show them.
#' @param name String: the outcome's name.
#' @noRd
choose_event <- function(event, values, labels, shown, name) {
  if (is.null(event)) {
    if (is.character(values) || all(values == 0:1)) {
      return(2)
    }
    abort(
      "bad_outcome",
      "The outcome {.var {name}} is coded {shown[1]} and {shown[2]}, so either
       could be the event.",
      i = "Say which with {.code event = {values[1]}} or
           {.code event = {values[2]}}."
    )
  }
  if (is.factor(event)) event <- as.character(event)
  chosen <- c(which(values == event), which(labels == event))
  if (length(chosen) == 0) {
    abort(
      "bad_argument",
      "{.arg event} is {listing(event)}, but the values of {.var {name}} are
       {shown[1]} and {shown[2]}."
    )
  }
  chosen[1]
}

#' Code `cbind(events, others)`
#' @inheritParams code_binary_outcome
#' @noRd
code_counted_outcome <- function(frame, event) {
  y <- frame$variables[[1]]
  name <- names(frame$variables)[1]
  used <- take_rows(y, frame$rows)
  if (ncol(y) != 2 || any(used < 0 | is_fraction(used))) {
    abort(
      "bad_outcome",
      "The outcome {.code {name}} must be two columns of whole numbers, 0 or
       more: the events, and the other cases."
    )
  }
  if (!is.null(event)) {
    abort(
      "bad_argument", "{.arg event} does not apply to {.code {name}}.",
      i = "Its first column counts the events. Swap the two to model the other."
    )
  }
  frame$trials <- as.numeric(y[, 1]) + as.numeric(y[, 2])
  frame$response <- ifelse(frame$trials > 0, as.vector(y[, 1]) / frame$trials, 0)
  frame$event <- paste("the first count in", name)
  frame
}

#' Code a proportion whose trials are the weights
#' @inheritParams code_binary_outcome
#' @noRd
code_proportion <- function(frame) {
  name <- names(frame$variables)[1]
  if (is.null(frame$weights)) {
    abort(
      "bad_outcome",
      "The outcome {.var {name}} is a proportion, but no trials are given.",
      i = "Give each row's number of trials as {.arg weights}, or write the
           outcome as {.code cbind(events, others)}."
    )
  }
  events <- take_rows(frame$variables[[1]] * frame$weights, frame$rows)
  inexact <- abs(events - round(events)) > 1e-3
  if (any(inexact)) {
    warn(
      "inexact_events",
      "{.var {name}} times its trials is not a whole number of events in
       {describe_rows(frame, used_rows(frame)[inexact])}.",
      i = "If the proportions were rounded, use {.code cbind(events, others)}."
    )
  }
  frame$is_proportion <- TRUE
  frame$event <- paste("the share", name)
  frame
}

#' Does each row of a binary outcome hold several trials?
#' @param frame A frame.
#' @noRd
is_grouped <- function(frame) {
  !is.null(frame$trials) || isTRUE(frame$is_proportion)
}

#' The weighted share of events, which must be neither 0 nor 1
#' @param frame A frame with a binary outcome.
#' @noRd
event_share <- function(frame) {
  events <- tally(
    frame, frame_response(frame),
    if (is.null(frame$unweighted)) frame$weights else frame$unweighted$weights
  )
  if (events$highest == 0 || events$lowest == 1) abort_constant_outcome(frame, events$lowest)
  events$total / events$weight
}

#' A grouped frame as a row of events and a row of other cases for each group
#' @param frame A frame.
#' @noRd
split_trials <- function(frame) {
  rows <- used_rows(frame)
  twice <- rep(rows, each = 2)
  share <- rbind(row_response(frame), 1 - row_response(frame))
  weights <- frame$weights[twice] * as.vector(share)
  if (weighs_as(frame, "sampling")) {
    frame$counts <- frame$trials[twice] * as.vector(share)
  } else {
    frame$weight_type <- "frequency"
  }
  frame$row_names <- paste0(row_labels(frame, twice), c(".event", ".other"))
  frame$origin <- list(size = source_size(frame), rows = rep(source_rows(frame), each = 2))
  for (field in c("variables", "inputs", "cluster")) {
    frame[[field]] <- if (!is.null(frame[[field]])) lapply(frame[[field]], take_rows, twice)
  }
  frame$offset <- take_rows(frame$offset, twice)
  frame$response <- rep(1:0, length(rows))
  frame$size <- length(twice)
  frame[c("rows", "trials", "is_proportion")] <- NULL
  replace_weights(frame, weights)
}
