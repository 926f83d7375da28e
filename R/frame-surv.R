# `Surv()` and `strata()` in a formula. socreg reads their arguments itself, so the survival
# package need not be loaded, and recodes nothing.
#
# A duration is a numeric matrix with a column `(time)` and some of:
#   start      when the case came under observation
#   status     how the spell ended, as the user coded it
#   category   the same for text or a factor, whose levels are the matrix's `labels`
#   upper      in place of a status, the latest time at which the event can have come: Inf
#              is written as -1, since a frame holds no infinite value

#' Is this a call of one of survival's functions?
#' @param expression Expression.
#' @param name String.
#' @noRd
is_survival_call <- function(expression, name) {
  rlang::is_call(expression, name, ns = c("", "survival"))
}

#' Is a variable a duration?
#' @param x Any value.
#' @noRd
is_duration <- function(x) {
  is.matrix(x) && identical(dimnames(x)[[2]][1], "(time)")
}

#' A duration from the arguments of `Surv()`
#' @param time,time2,event,type As in the survival package.
#' @noRd
read_duration <- function(time, time2 = NULL, event = NULL, type = "right") {
  type <- check_choice(
    type, c("right", "counting", "mstate", "left", "interval", "interval2"), "Surv(type)"
  )
  if (is.null(event) && type != "interval2") {
    event <- time2 %||% rep(TRUE, length(time))
    time2 <- NULL
  }
  if (length(unique(lengths(Filter(Negate(is.null), list(time, time2, event))))) > 1) {
    abort("bad_outcome", "The arguments of {.fn Surv} differ in length.")
  }
  time <- as_time(time)
  time2 <- as_time(time2)
  if (type %in% c("left", "interval", "interval2")) {
    return(bounded_duration(time, time2, event, type))
  }
  if (is.character(event)) event <- as_categories(event, "status", NULL, FALSE)
  labels <- if (is.factor(event)) {
    stats::setNames(seq_len(nlevels(event)), levels(event))
  } else {
    attr(event, "labels", TRUE)
  }
  columns <- list("(time)" = time2 %||% time, status = as.numeric(event))
  if (!is.null(time2)) columns$start <- time
  if (is.factor(event)) names(columns)[2] <- "category"
  structure(do.call(cbind, columns), labels = labels)
}

#' A time as a number
#' @param x Vector, or `NULL`.
#' @noRd
as_time <- function(x) {
  if (is.character(x)) check_not_numbers(unique(x), "time", is_text = TRUE)
  if (!is.null(x) && !is.numeric(x) && !inherits(x, "difftime") && !all(is.na(x))) {
    abort(
      "bad_outcome", "A time in {.fn Surv} must be a number, but it holds {kind_of(x)}.",
      i = "For dates, subtract the date on which each case's clock starts."
    )
  }
  if (!is.null(x)) as.numeric(x)
}

#' A duration whose events may be known only to lie within bounds
#' @inheritParams read_duration
#' @noRd
bounded_duration <- function(time, time2, event, type) {
  if (type == "interval2") {
    is_open <- is.na(time2) | time2 == Inf
    is_early <- is.na(time) | time == -Inf
    lower <- replace(time, is_early, 0)
    lower[is_open & is_early] <- NA
    # A negative bound is to be refused, and not read as an open end.
    return(cbind("(time)" = lower, upper = ifelse(is_open, -1, ifelse(time2 < 0, -2, time2))))
  }
  codes <- if (type == "left") 0:1 else 0:3
  if (!all(event %in% c(codes, NA))) {
    abort("bad_outcome", "The status of {.code type = \"{type}\"} must be {.or {codes}}.")
  }
  if (type == "left") event <- 2 - event
  found <- bounded_duration(
    replace(time, event %in% 2, NA),
    ifelse(event == 0, NA, ifelse(event == 3, time2 %||% NA, time)), NULL, "interval2"
  )
  found[is.na(event) | is.na(time) | (event %in% 3 & found[, 2] == -1), ] <- NA
  found
}

#' A duration from an object that the survival package made
#' @param x A `Surv` object.
#' @noRd
from_surv_object <- function(x) {
  type <- attr(x, "type")
  states <- attr(x, "states")
  x <- unclass(x)
  status <- x[, ncol(x)]
  if (!is.null(states)) {
    status <- factor(status, 0:length(states), make.unique(c("censored", states)))
  }
  read_duration(
    x[, 1], if (ncol(x) == 3) x[, 2], status, if (type %in% c("left", "interval")) type else "right"
  )
}

#' One factor for the arguments of `strata()`
#' @param ... Vectors.
#' @noRd
read_strata <- function(...) {
  if (any(nzchar(...names()))) abort("bad_formula", "{.fn strata} takes only variables.")
  interaction(lapply(list(...), quick_factor, "strata"), sep = ", ", lex.order = TRUE, drop = TRUE)
}

#' Refuse the survival package's other special terms, which would be fitted as plain numbers
#' @param frame A frame.
#' @noRd
refuse_special_terms <- function(frame) {
  for (k in seq_along(frame$recipes)[-1]) {
    name <- if (rlang::is_call(frame$recipes[[k]])) rlang::call_name(frame$recipes[[k]])
    if (isTRUE(
      name %in% c("cluster", "tt", "pspline", "ridge")
    ) || isTRUE(grepl("^frailty", name))) {
      abort(
        "bad_formula", "{.code {names(frame$variables)[k]}} has its meaning only in survival.",
        i = "Give clusters as {.code cluster = ~ id}, an effect that changes as
             {.code varying = ~ x}, and a curve as {.code splines::ns(x, 3)}.",
        i = "There are no frailties or penalties."
      )
    }
  }
}
