# A frame for new data, computed exactly as the fit's own was.

#' The fit's predictors on new data
#' @param fit A fit.
#' @param newdata The user's value.
#' @param positions Integer positions of the variables to compute.
#' @return A frame whose `rows` are the complete ones. Its `inputs` are the
#'   columns taken from `newdata`.
#' @noRd
new_frame <- function(fit, newdata, positions = predictor_positions(fit)) {
  newdata <- check_data(newdata, "newdata")
  old <- fit$frame
  templates <- frame_inputs(old, positions)
  inputs <- Map(function(template, name) {
    value <- look_up(name, newdata, emptyenv())
    if (is.null(value)) abort_missing_input(name, newdata)
    conform(clean_column(value, name), template, name)
  }, templates, names(templates))
  size <- if (is.data.frame(newdata)) {
    nrow(newdata)
  } else {
    max(vapply(inputs, NROW, 0L), length(inputs) == 0)
  }
  inputs <- Map(check_variable, inputs, names(inputs), size)
  frame <- list(
    size = size, response = 0, inputs = inputs,
    row_names = if (is.data.frame(newdata) && .row_names_info(newdata) > 0) {
      attr(newdata, "row.names")
    },
    variables = old$variables
  )
  frame$variables[] <- list(NULL)
  complete_frame(recompute_variables(frame, fit, inputs, positions), positions)
}

#' A frame with some variables computed afresh from given inputs
#' @param frame The frame to change.
#' @param fit The fit whose recipes and constants are used.
#' @param inputs Named list of columns with `frame$size` rows.
#' @param positions Integer positions of the variables.
#' @noRd
recompute_variables <- function(frame, fit, inputs, positions) {
  old <- fit$frame
  for (k in positions) {
    name <- names(old$variables)[k]
    value <- replay_variable(old, k, inputs, frame$size)
    frame$variables[[k]] <- conform(
      check_variable(value, name, frame$size), old$variables[[k]], name
    )
  }
  frame$offset <- sum_offsets(frame, attr(fit$spec$terms, "offset"))
  frame
}

#' A new frame whose rows are those with no missing or infinite predictor
#' @param frame A frame for new data.
#' @inheritParams new_frame
#' @noRd
complete_frame <- function(frame, positions) {
  predictors <- frame$variables[positions]
  found <- digest(predictors)
  if (any(found[, "missing"] > 0)) {
    frame$rows <- engine_complete_rows(predictors, frame$rows, frame$size)$kept
  }
  for (k in which(found[, "lowest"] == -Inf | found[, "highest"] == Inf)) {
    if (!positions[k] %in% limit_arguments(frame)) {
      check_finite(predictors[[k]], names(predictors)[k], frame)
    }
  }
  frame
}

#' Report a variable that `newdata` lacks
#' @param name String.
#' @param newdata Data frame or list.
#' @noRd
abort_missing_input <- function(name, newdata) {
  if (grepl("[$[]", name)) {
    abort(
      "unknown_variable",
      "The model takes {.code {name}} from outside its data, so
       {.arg newdata} cannot supply it.",
      i = "Fit it again with plain column names and {.arg data}."
    )
  }
  abort_unknown_variable(name, newdata, "newdata")
}

#' A new column with the type, levels and units of the one that was fitted
#' @param x The new column.
#' @param template The fitted column.
#' @param name String.
#' @noRd
conform <- function(x, template, name) {
  if (is.logical(x) && !is.logical(template) && all(is.na(x))) {
    return(take_rows(template, rep(NA_integer_, NROW(x))))
  }
  if (kind_of(x) != kind_of(template) || NCOL(x) != NCOL(template)) {
    abort(
      "changed_type",
      if (NCOL(x) != NCOL(template)) {
        "{.var {name}} had {NCOL(template)} column{?s} in the fit, and now has {NCOL(x)}."
      } else {
        "{.var {name}} held {kind_of(template)} in the fit, and now holds {kind_of(x)}."
      },
      i = "Give it as it was in the fitted data."
    )
  }
  if (is.factor(template)) {
    return(conform_levels(x, template, name))
  }
  if (inherits(template, "difftime")) units(x) <- units(template)
  if (is.character(template)) x <- as.character(x)
  attr(x, "labels") <- attr(template, "labels", TRUE)
  x
}

#' Text or a factor, coded with the levels of the fitted factor
#' @inheritParams conform
#' @noRd
conform_levels <- function(x, template, name) {
  if (identical(levels(x), levels(template)) && identical(class(x), class(template))) {
    return(x)
  }
  if (!is.factor(x)) x <- quick_factor(x, name)
  codes <- match(levels(x), levels(template))
  present <- engine_used_codes(x, nlevels(x), NULL)
  unseen <- levels(x)[is.na(codes) & present & !is_blank(levels(x))]
  if (length(unseen) > 0) {
    abort(
      "unseen_level",
      "{.var {name}} has {listing(unseen)}, which the fit has not seen.",
      i = "The fitted categories are {listing(levels(template), 10)}.",
      suggest(unseen[1], levels(template))
    )
  }
  structure(codes[x], levels = levels(template), class = class(template))
}
