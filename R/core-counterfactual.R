# A fit's predictors, set to other values than were observed. Effects, adjusted
# means and their plots are all built on this, for every model.
#
# A "focus" is what a user can set: a column that the formula reads, or a
# categorical variable made from one, such as `cut(age, 3)`.

#' A fit's foci, by name
#' @param fit A fit.
#' @return Named list. Each has its `name`; the `positions` of the variables that
#'   follow it; its `values`; `levels` if categorical; and `is_variable` if it is
#'   set directly as the one variable at `positions`.
#' @param among Integer positions of the variables. The default leaves out offsets.
#' @noRd
list_foci <- function(fit, among = focus_positions(fit)) {
  frame <- fit$frame
  inputs <- frame_inputs(frame, among)
  foci <- list()
  for (name in names(inputs)) {
    positions <- dependent_variables(fit, name)
    x <- inputs[[name]]
    variable <- frame$variables[[positions[1]]]
    has_levels <- is_category(x) || is.character(x)
    if (length(positions) == 1 && is_category(variable)) {
      is_sole <- length(frame_inputs(frame, positions)) == 1
      if (is_sole || !has_levels) {
        if (!is_sole) name <- names(frame$variables)[positions]
        foci[[name]] <- list(
          name = name, positions = positions, values = variable, is_variable = TRUE,
          levels = category_levels(variable),
          shown = shown_levels(frame, positions, category_levels(variable))
        )
        next
      }
    }
    if (NCOL(x) > 1) next
    levels <- if (has_levels) levels(quick_factor(take_rows(x, frame$rows), name))
    if (has_levels && length(levels) < 2) next
    foci[[name]] <- list(
      name = name, positions = positions, values = x, levels = levels, shown = levels
    )
    if (!any(has_levels, is.object(x))) foci[[name]]$is_binary <- is_zero_one(x, frame)
  }
  foci
}

#' Is a number 0 in some of a frame's cases, and 1 in all the others?
#' @param x Numeric vector over the data rows.
#' @param frame A frame.
#' @noRd
is_zero_one <- function(x, frame) {
  if (anyNA(x)) frame$rows <- used_rows(frame)[!is.na(take_rows(x, frame$rows))]
  found <- tally(frame, x)
  found$lowest == 0 && found$highest == 1 && found$all_whole
}

#' The positions of the variables in any of a fit's terms
#' @param fit A fit.
#' @noRd
focus_positions <- function(fit) {
  setdiff(
    index_positions(fit), unlist(lapply(fit$spec$indexes, function(index) index$design$offsets))
  )
}

#' The names of the foci that a user has asked for
#' @param wanted Character vector or one-sided formula.
#' @param foci List from `list_foci()`.
#' @param fit A fit.
#' @param argument String: the argument's name.
#' @noRd
check_foci <- function(wanted, foci, fit, argument) {
  if (rlang::is_formula(wanted, lhs = FALSE)) wanted <- all.vars(wanted)
  if (!is.character(wanted) || length(wanted) == 0) {
    abort(
      "bad_argument",
      "{.arg {argument}} must name predictors, as in {.code \"age\"} or {.code ~ age}."
    )
  }
  for (k in which(!wanted %in% names(foci))) {
    # `factor(region)` is another name for `region`.
    position <- match(wanted[k], names(fit$frame$variables))
    same <- Filter(function(x) isTRUE(x$is_variable) && x$positions %in% position, foci)
    if (length(same) == 0) {
      abort(
        "unknown_variable", "{.var {wanted[k]}} is not one of the model's predictors.",
        suggest(wanted[k], as.character(names(foci))) %||%
          c(i = "They are {name_listing(names(foci))}.")
      )
    }
    wanted[k] <- names(same)[1]
  }
  unique(wanted)
}

#' Every combination of the values in `at`, as a data frame; one row if none
#' @param at The user's value: a named list or data frame, or `NULL`.
#' @inheritParams check_foci
#' @noRd
read_at <- function(at, foci, fit) {
  if (length(at) == 0) {
    return(data.frame(row.names = 1L))
  }
  if (!is.list(at) || !rlang::is_named(at) || anyDuplicated(names(at)) > 0 ||
    any(lengths(at) == 0) || any(vapply(at, anyNA, NA))) {
    abort(
      "bad_argument",
      "{.arg at} must be a named list of values, as in {.code list(age = c(30, 50))},
       or {.val means}."
    )
  }
  names(at) <- check_foci(names(at), foci, fit, "at")
  if (is.data.frame(at)) at else expand.grid(at, KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE)
}

#' The starting point of a counterfactual: the fit's frame and its inputs
#' @param fit A fit.
#' @param others String: "observed", or "means" for typical rows.
#' @param size Integer: how many typical rows.
#' @noRd
base_scenario <- function(fit, others, size = 1L) {
  frame <- fit$frame
  frame$weights <- frame$unweighted$weights %||% case_weights(frame)
  frame$inputs <- frame_inputs(frame, predictor_positions(fit))
  frame$response <- 0
  if (length(frame$gappy) > 0) {
    frame$was_gappy <- Reduce(`|`, lapply(frame$variables[frame$gappy], gaps_in))
  }
  if (frame$n_rows < length(used_rows(frame))) frame$rows <- weighted_rows(frame)
  if (others == "observed") frame else typical_scenario(fit, frame, size)
}

#' Rows with every number at its mean, and every factor a mixture of its levels
#' @inheritParams base_scenario
#' @param observed The scenario of the observed rows.
#' @noRd
typical_scenario <- function(fit, observed, size) {
  rows <- rep(weighted_rows(known_rows(observed, mean_target))[1], size)
  mean_of <- function(x) {
    typical <- take_rows(x, rows)
    columns <- if (is.matrix(x)) asplit(unclass(x), 2) else list(unclass(x))
    means <- vapply(columns, function(column) {
      # Outside a selected sample, a predictor of the outcome may have no value.
      if (length(observed$gappy) > 0) column[is.infinite(column)] <- NA
      found <- tally(observed, if (anyNA(column)) replace(column, is.na(column), 0) else column)
      found$total / if (anyNA(column)) tally(observed, !is.na(column))$total else found$weight
    }, 0)
    `attributes<-`(rep(unname(means), each = size), attributes(typical))
  }
  is_number <- function(x) !is_category(x) && !is.character(x)
  frame <- list(
    size = size, response = 0, variables = lapply(observed$variables, take_rows, rows),
    inputs = lapply(observed$inputs, function(x) {
      if (is_number(x)) mean_of(x) else take_rows(x, rows)
    })
  )
  numbers <- names(Filter(is_number, observed$inputs))
  from_numbers <- integer()
  for (k in predictor_positions(fit)) {
    x <- observed$variables[[k]]
    if (is_category(x)) {
      frame$shares[[names(frame$variables)[k]]] <- level_shares(x, observed)
    } else if (any(all.vars(observed$recipes[[k]]) %in% numbers)) {
      if (!all(names(frame_inputs(fit$frame, k)) %in% numbers)) {
        abort(
          "no_typical_case",
          "{.code {names(frame$variables)[k]}} mixes numbers and categories, so it has no value
           at the means.",
          i = "Use {.code others = \"observed\"}, or write it as an interaction, with {.code :}."
        )
      }
      from_numbers <- c(from_numbers, k)
    } else {
      frame$variables[[k]] <- mean_of(x)
    }
  }
  recompute_variables(frame, fit, frame$inputs, from_numbers)
}

#' A scenario with some foci set to given values
#' @param scenario A frame from `base_scenario()`.
#' @param fit A fit.
#' @param foci List from `list_foci()`.
#' @param values Named list: one value, or one for each row, for each focus.
#' @noRd
set_values <- function(scenario, fit, foci, values) {
  stale <- direct <- integer()
  for (name in names(values)) {
    focus <- foci[[name]]
    value <- values[[name]]
    is_label <- value %in% focus$shown & !value %in% focus$levels
    if (any(is_label)) {
      value <- replace(
        as.character(value), is_label, focus$levels[match(value[is_label], focus$shown)]
      )
      values[[name]] <- value
    }
    if (length(value) != scenario$size) value <- value[rep(1L, scenario$size)]
    if (isTRUE(focus$is_variable) && all(as.character(values[[name]]) %in% focus$levels)) {
      scenario$variables[[focus$positions]] <- as_level(values[[name]], focus$values, scenario$size)
      direct <- c(direct, focus$positions)
    } else {
      template <- scenario$inputs[[name]] %||% focus$values
      if (is.logical(template) && is.character(value)) value <- as.logical(value)
      if (is.factor(template) || is.character(template)) value <- as.character(value)
      if (is.matrix(template)) value <- as.matrix(value)
      scenario$inputs[[name]] <- conform(value, template, name)
      stale <- union(stale, focus$positions)
    }
  }
  scenario$shares[names(scenario$variables)[c(stale, direct)]] <- NULL
  recompute_variables(scenario, fit, scenario$inputs, stale)
}

#' Levels, given as text, in the form of a categorical variable
#' @param levels Vector of one level, or of one for each row.
#' @param variable Factor or logical vector.
#' @param size Integer.
#' @noRd
as_level <- function(levels, variable, size) {
  codes <- rep_len(match(as.character(levels), category_levels(variable)), size)
  if (is.logical(variable)) {
    codes == 2
  } else {
    structure(codes, levels = levels(variable), class = class(variable))
  }
}

#' The weighted average prediction over a scenario's rows, and its gradient
#' @param fit An unclassed fit.
#' @param scenario A frame.
#' @param target A target.
#' @param scale Numeric vector over the data rows, or 1: what multiplies each
#'   row's prediction.
#' @param states Matrix from `margin_states()`, if not these rows' own.
#' @return Numeric vector: the average; its gradient in the working parameters; and its
#'   drift along each open direction, which may cancel in a difference. What the fit cannot
#'   determine is NA, or has a drift.
#' @noRd
average_prediction <- function(fit, scenario, target, scale = 1, states = NULL) {
  scenario <- known_rows(scenario, target)
  if (!is.null(target$average)) {
    weights <- take_rows(rep_len((scenario$weights %||% 1) * scale, scenario$size), scenario$rows)
    return(target$average(scenario, weights / tally(scenario, 1)$weight))
  }
  model <- with_values(
    target_model(fit, scenario, target), weights = (scenario$weights %||% 1) * scale
  )
  directions <- open_directions(fit)$directions
  drift <- numeric(NCOL(directions) * !is.null(directions))
  totals <- function(model) engine_totals(model, engine_coefficients(fit), target$request, FALSE)
  if (!target$is_linear) {
    model <- at_infinity(fit, model, target, states %||% margin_states(fit, model))
  } else if (length(drift) > 0) {
    drift <- drop(totals(without_bases(model))$gradient %*% directions)
  }
  found <- totals(model)
  gradient <- if (is.null(model$map)) found$gradient else found$gradient %*% model$map
  if (isTRUE(all(model$is_saturated %||% FALSE))) gradient[] <- NA
  is_lost <- !all(is.finite(model$values)) ||
    (isTRUE(fit$solution$has_no_index) && target$request %in% c("link", "latent"))
  c(found$value, gradient, drift) / if (is_lost) NA else tally(scenario, 1)$weight
}

#' A scenario on just the rows that have every predictor of a target
#' @inheritParams average_prediction
#' @noRd
known_rows <- function(scenario, target) {
  if (length(scenario$gappy) > 0 && target$request != "selection") {
    scenario$rows <- used_rows(scenario)[!gappy_rows(scenario)]
  }
  scenario
}

#' How the other predictors were treated, for a note
#' @param others String.
#' @param foci List from `list_foci()`.
#' @param scenario The frame that was averaged over.
#' @param target A target.
#' @noRd
others_note <- function(others, foci, scenario = NULL, target = mean_target) {
  if (others == "means") {
    return("Predictors that are not set are at their means, and factors at their shares.")
  }
  known <- known_rows(scenario, target)
  cases <- if (length(known$rows) < length(
    scenario$rows %||% seq_len(scenario$size)
  ) && !is.null(known$rows)) {
    paste(
      format_count(tally(known, 1, frame_counts(known))$weight), "of the", format_count(scenario$n),
      "cases, those that have every predictor"
    )
  }
  paste0(
    "Averaged over ", cases %||% "the cases",
    if (length(foci) > 1) ", with other predictors as observed", "."
  )
}

#' A fit from which effects can be computed
#' @param fit The user's value.
#' @noRd
check_effects <- function(fit) {
  fit <- check_intact(fit)
  if (isFALSE(fit$solution$converged)) check_estimator(fit, "An effect")
  fit <- unclass(fit)
  fit$solution$open <- open_directions(fit)
  if (!is.null(fit$variance$few)) fit$variance$few$adjusted <- adjusted_clusters(fit)
  fit
}

#' The weighted share of a frame's rows in each level of a categorical variable
#' @param x Factor or logical vector.
#' @param frame A frame.
#' @noRd
level_shares <- function(x, frame) {
  levels <- category_levels(x)
  codes <- take_rows(as.integer(x), frame$rows) + is.logical(x)
  weights <- row_weights(frame)
  if (is.null(weights)) {
    return(proportions(tabulate(codes, length(levels))))
  }
  groups <- split(weights, structure(codes, levels = levels, class = "factor"))
  proportions(unname(vapply(groups, sum, 0)))
}
