# Under frequency weights, `mean(x)`, `scale(x)` and a spline's knots are those of the
# repeated rows.

# Beyond this many cases the rows are not repeated.
most_repeated_cases <- 1e7

#' Do some weights count cases, and change what a summary of a column would be?
#' @param weights Numeric vector, or `NULL`.
#' @param request List from `read_request()`.
#' @param outcome The outcome. A table of events keeps `glm`'s reading of its rows.
#' @noRd
are_frequencies <- function(weights, request, outcome) {
  if (is.null(weights) || NCOL(outcome) > 1) {
    return(FALSE)
  }
  type <- request$weight_type %||% request$default_weight_type
  if (!is.null(type) && type != "frequency") {
    return(FALSE)
  }
  range <- digest(list(weights))
  range[1] >= 0 && range[1] < range[2] && range[2] <= if (is.null(type)) 1 else .Machine$double.xmax
}

#' A model's variables, each computed as if every row were repeated
#' @param read List of results of `read_expression()`.
#' @param frequencies Numeric vector, which may have missing values.
#' @param env The formula's environment.
#' @noRd
weigh_variables <- function(read, frequencies, env) {
  for (name in names(read)) {
    if (!is_rowwise(read[[name]]$recipe, env, is_top = TRUE, bases = NULL)) {
      read[[name]] <- weigh_variable(read[[name]], name, frequencies, env)
    }
  }
  read
}

#' Refuse a condition, such as `x > median(x)`, that would select otherwise from repeated rows
#' @param subset A result of `read_argument()`.
#' @inheritParams weigh_variables
#' @noRd
check_subset_unweighted <- function(subset, frequencies, env) {
  if (is.logical(subset$value) &&
    !is.null(weigh_variables(list(subset = subset), frequencies, env)$subset$frozen)) {
    abort_unweighted_variable("subset", "It uses a summary of the rows, which ignores their counts")
  }
}

#' One such variable
#' @param variable Result of `read_expression()`.
#' @param name String.
#' @inheritParams weigh_variables
#' @noRd
weigh_variable <- function(variable, name, frequencies, env) {
  size <- length(frequencies)
  is_input <- vapply(variable$reads, function(x) is_storable(x) && NROW(x) == size, NA)
  inputs <- variable$reads[is_input]
  if (length(inputs) == 0 || NROW(variable$value) != size) {
    return(variable)
  }
  env <- list2env(variable$reads[!is_input], parent = env)
  repeated <- function(times) {
    cases <- rep.int(seq_len(size), times)
    columns <- lapply(inputs, take_rows, cases)
    found <- suppressWarnings(evaluate_rowwise(variable$recipe, columns, env))
    matches <- function(x) {
      is.atomic(found$value) && is.atomic(x) && same_values(take_rows(x, cases), found$value, 1e-10)
    }
    c(found, list(inputs = columns, matches = matches))
  }
  frequencies <- round(replace(frequencies, is.na(frequencies), 0))
  if (sum(frequencies) > most_repeated_cases) {
    # What leaning on either half of the rows leaves alone needs no repeating.
    is_low <- rank(xtfrm(first_column(inputs[[1]])), ties.method = "first") <= size / 2
    is_same <- function(half) repeated(1 + 2 * half)$matches(variable$value)
    if (is_same(is_low) && is_same(!is_low)) {
      return(variable)
    }
    abort_unweighted_variable(name, paste(
      "That takes a row for each case, and the limit is", format_count(most_repeated_cases)
    ))
  }
  found <- repeated(frequencies)
  if (found$matches(variable$value)) {
    return(variable)
  }
  columns <- if (isTRUE(found$skips_missing)) complete_inputs(found$inputs)$values else found$inputs
  frozen <- freeze(found$predict_call, columns, env)
  value <- suppressWarnings(evaluate_rowwise(frozen, inputs, env))$value
  if (!found$matches(value)) {
    abort_unweighted_variable(name, "Its value in one row depends on the other rows")
  }
  variable[c("value", "predict_call", "frozen")] <- list(value, found$predict_call, frozen)
  variable
}

#' Refuse a variable that cannot be computed as for the repeated rows
#' @param name,reason Strings.
#' @noRd
abort_unweighted_variable <- function(name, reason) {
  abort(
    "bad_variable", "{.code {name}} cannot be computed as if each row were repeated.",
    x = "{reason}.",
    i = "Compute it as a column of the data, or write in its constants, as in {.code I(age - 40)}."
  )
}
