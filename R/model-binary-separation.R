# Separation: rows whose outcome the predictors tell perfectly.
#
# The search runs only when Newton-Raphson fails to converge, and it reports only
# what it can prove: a direction that leaves the index of every remaining row
# unchanged, and moves every other row toward its own outcome.

# Rows must be tied to about this many digits to count as on the boundary.
tie_tolerance <- 1e-11

# A separated row's logit soon passes this, and rounding never reaches it.
least_margin <- 5

#' The separated rows of a binary model and their direction, or `NULL`
#'
#' Separation depends on neither the link nor the weights, so it is sought with
#' an unweighted logit. Each round takes the rows that the last fitted perfectly,
#' and refits them in just the directions that the other rows leave free.
#' @param fit An unclassed, prepared fit.
#' @noRd
find_separation <- function(fit) {
  frame <- fit$frame
  rows <- weighted_rows(frame)
  y <- frame_response(frame)[rows]
  side <- (y == 1) - (y == 0)
  model <- engine_model(fit, rows = rows)
  model$family <- "logit"
  model$indexes <- model$indexes[1]
  model$weights <- NULL
  model$indexes[[1]]$offset <- NULL
  suspects <- rep(TRUE, length(rows))
  free <- NULL
  repeat {
    model$rows <- rows[suspects]
    direction <- maximise(
      model, numeric(length(fit_design(fit)$names)), engine_reach(model),
      read_control(NULL),
      stop_when_flat = TRUE
    )$coefficients
    perfect <- side[suspects] * times_columns(model, direction) > least_margin
    if (all(perfect)) break
    suspects[suspects] <- perfect
    free <- if (any(suspects)) free_directions(fit, model, rows[!suspects])
    if (length(free) == 0) {
      return(NULL)
    }
    model$indexes[[1]]$basis <- basis_of(free)
  }
  list(
    rows = rows[suspects], remaining = rows[!suspects],
    direction = simplest_direction(fit, model, direction, free, side[suspects])
  )
}

#' The combinations of columns that are 0 on some rows, and not on all
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @param rows Integer data rows.
#' @noRd
free_directions <- function(fit, model, rows) {
  model$rows <- rows
  model$indexes[[1]]$basis <- NULL
  free <- engine_prepare(model, 1, tie_tolerance)$dependencies
  free[, last_columns(free) %in% fit$indexes[[1]]$basis$kept, drop = FALSE]
}

#' The aliased column of each dependency, which is its last
#' @param dependencies Matrix.
#' @noRd
last_columns <- function(dependencies) {
  vapply(seq_len(ncol(dependencies)), function(k) {
    max(which(dependencies[, k] != 0))
  }, 0L)
}

#' A basis whose working columns are the given dependencies
#' @param dependencies Matrix.
#' @noRd
basis_of <- function(dependencies) {
  last <- last_columns(dependencies)
  list(
    centre = numeric(nrow(dependencies)), kept = last, replaced = last,
    weights = dependencies
  )
}

#' A separating direction without the parts that it does not need
#' @param fit An unclassed, prepared fit.
#' @param model An engine model on the separated rows.
#' @param direction Numeric vector that separates them.
#' @param free Matrix from `free_directions()`, or `NULL` if all columns are.
#' @param side Numeric vector: 1 for each event among those rows, else -1.
#' @noRd
simplest_direction <- function(fit, model, direction, free, side) {
  if (is.null(free)) {
    free <- diag(length(direction))[, fit$indexes[[1]]$basis$kept, drop = FALSE]
  }
  # Later terms go first, and the intercept last.
  for (k in rev(utils::tail(seq_len(ncol(free)), 50))) {
    others <- free[, -k, drop = FALSE]
    if (ncol(others) == 0 || k == 1 && last_columns(free)[1] == 1) break
    model$indexes[[1]]$basis <- basis_of(others)
    trial <- maximise(
      model, 0 * direction, engine_reach(model), read_control(NULL),
      stop_when_flat = TRUE
    )$coefficients
    if (all(side * times_columns(model, trial) > least_margin)) {
      direction <- trial
      free <- others
    }
  }
  direction * involved_columns(fit, as.matrix(direction))[, 1]
}

#' Estimate what the rows that are not separated can tell
#' @param fit An unclassed, prepared fit.
#' @param separation List from `find_separation()`.
#' @noRd
estimate_separated <- function(fit, separation) {
  whole <- fit
  fit$separation <- separation
  fit$start <- NULL
  columns <- length(separation$direction)
  if (length(separation$remaining) > 0) {
    fit <- prepare_design(fit, tie_tolerance)
    solution <- climb_binary(fit, stop_when_flat = FALSE)
  } else {
    fit$dependencies <- diag(columns)
    fit$indexes[[1]]$basis <- basis_of(matrix(0, columns, 0))
    fit$reach <- numeric()
    solution <- list(
      status = "converged", coefficients = numeric(columns), value = 0,
      information = diag(0), history = matrix(0, 0, 5 + columns)
    )
  }
  fit <- record_maximum(fit, solution)
  estimable <- whole$indexes[[1]]$basis$kept
  free <- fit$dependencies[, last_columns(fit$dependencies) %in% estimable, drop = FALSE]
  fit$separation$free <- free
  fit$separation$undetermined <- which(rowSums(involved_columns(fit, free)) > 0)
  fit$dependencies <- whole$dependencies
  fit$rank <- length(estimable)
  fit$df.residual <- fit$frame$n - fit$rank
  mark_separated(fit)
}

#' A fit whose undetermined coefficients are infinite, or else NA
#' @param fit An unclassed fit with its `separation`.
#' @noRd
mark_separated <- function(fit) {
  undetermined <- fit$separation$undetermined
  direction <- fit$separation$direction[undetermined]
  fit$coefficients[undetermined] <- ifelse(direction == 0, NA, direction * Inf)
  fit
}

#' Name the separating terms and count the rows
#' @param fit A separated fit.
#' @noRd
separation_notice <- function(fit) {
  separation <- fit$separation
  frame <- fit$frame
  names <- coefficient_names(fit)[seq_along(separation$direction)]
  infinite <- names[separation$direction != 0]
  causes <- intersect(infinite, names[coefficient_roles(fit)$is_slope])
  if (length(causes) == 0) causes <- infinite
  unknown <- setdiff(names[separation$undetermined], infinite)
  category <- separated_reference(fit)
  count <- function(rows) {
    cases <- sum(frame_counts(frame)[rows])
    paste0(
      format_count(length(rows)), if (length(rows) == 1) " row" else " rows",
      if (cases > length(rows)) paste0(" (", format_count(cases), " cases)")
    )
  }
  c(
    paste0(
      "Separation: ", category %||% name_listing(causes),
      if (length(causes) == 1 || !is.null(category)) " predicts" else " predict",
      if (is.null(fit$kind)) {
        " the outcome perfectly in "
      } else {
        " for certain that some outcomes do not occur in "
      },
      count(separation$rows), ", so the ",
      if (length(infinite) == 1) "coefficient is" else "coefficients are", " infinite",
      if (!is.null(category)) paste(" for", name_listing(infinite)), ". ",
      if (!is.null(fit$kind)) {
        "The other estimates are those of that limit."
      } else if (length(separation$remaining) > 0) {
        paste0("Other estimates rest on the remaining ", count(separation$remaining), ".")
      } else {
        "No rows remain."
      },
      if (length(unknown) > 0) paste0(" Nothing is left to determine ", name_listing(unknown), ".")
    ),
    if (is.null(fit$kind)) {
      "For finite estimates, use `fit_logit(firth = TRUE)` or merge sparse categories."
    } else {
      "For finite estimates, merge sparse categories or leave those terms out."
    }
  )
}

#' The categories that are separated, if a reference category is among them. It
#' has no coefficient of its own to be named by.
#' @param fit A separated fit.
#' @noRd
separated_reference <- function(fit) {
  separation <- fit$separation
  factors <- Filter(is_category, fit$frame$variables[predictor_positions(fit)])
  for (name in names(factors)) {
    x <- factors[[name]]
    found <- unique(as.character(x[separation$rows]))
    others <- setdiff(weighted_rows(fit$frame), separation$rows)
    is_whole <- length(others) > 0 && !any(x[others] %in% found)
    if (is_whole && category_levels(x)[1] %in% found) {
      return(paste(name_listing(name), "being", listing(found)))
    }
  }
}
