# The working of a fit that was found by iteration.

#' The iteration history, and one step in full
#' @inheritParams show_work
#' @noRd
iteration_work <- function(fit, step) {
  history <- fit$solution$history
  if (nrow(history) == 0) check_finite_fit(fit, "The iteration history")
  check_number(step, 1, nrow(history), whole = TRUE)
  names <- coefficient_names(fit)
  kept <- estimated_columns(fit)
  estimates <- history[, -(1:5), drop = FALSE]
  # Students see derivatives in the coefficients themselves.
  model <- without_bases(engine_model(fit))
  is_squares <- can(fit, "squares")
  gradients <- vapply(seq_len(nrow(history)), function(i) {
    max(0, abs(engine_totals(model, estimates[i, ], "observed", FALSE)$gradient[kept]))
  }, 0)
  table <- data.frame(
    iteration = seq_len(nrow(history)) - 1, value = history[, 1] * if (is_squares) -2 else 1,
    gradient = gradients, step = history[, 4]
  )
  names(table)[2] <- if (is_squares) "error_squares" else "log_likelihood"
  table[names[kept]] <- asplit(estimates[, kept, drop = FALSE], 2)
  detail <- step_detail(fit, model, history, step)
  c(list(history = table), detail[names(detail) != "blocks"], list(blocks = c(
    list(wrap(iteration_notes(fit)), history_lines(table, fit)), detail$blocks
  )))
}

#' What a reader needs to know to follow a history
#' @inheritParams show_work
#' @noRd
iteration_notes <- function(fit) {
  paste(c(
    if (can(fit, "squares")) {
      "Each Gauss-Newton step fits a straight-line approximation to the curve, until
       Newton-Raphson can finish."
    } else {
      "Each Newton-Raphson step moves the coefficients by the inverse information times
       the gradient. A step that would lower the likelihood is halved."
    },
    model_of(fit)$iteration_note,
    if (length(used_rows(fit$frame)) >= 32768) "On large data the start comes from a subsample.",
    if (!is.null(fit$solution$separation$remaining)) "The separated rows are left out."
  ), collapse = " ")
}

#' The history's lines
#' @param table Data frame.
#' @inheritParams show_work
#' @noRd
history_lines <- function(table, fit) {
  shown <- utils::head(seq_along(table)[-(1:4)], 3)
  columns <- c(
    list(
      format_fixed(table[[1]], 0), format_fixed(table[[2]], if (abs(table[1, 2]) < 1e7) 6 else 0),
      sprintf("%.1e", table[[3]]), format(table[[4]], digits = 2, drop0trailing = TRUE)
    ),
    lapply(table[shown], function(x) format_fixed(x, decimals_for(x[length(x)] / 100, 5, 10)))
  )
  names(columns)[1:4] <- c(
    "", if (can(fit, "squares")) "Error SS" else "Log likelihood", "Gradient", "Step"
  )
  c(format_table(columns), wrap(paste0(
    "Gradient is the largest slope in any coefficient, and Step is the share of the full
     step that was then taken. The last step is too small to show.",
    if (can(fit, "squares")) {
      " The gradient is in the outcome's units squared, so judge it against the first."
    },
    if (ncol(table) > 7) " The other coefficients are in $history."
  )))
}

#' One step's gradient, information and result
#' @inheritParams show_work
#' @param model The fit's engine model, without bases.
#' @param history The fit's history matrix.
#' @noRd
step_detail <- function(fit, model, history, step) {
  kept <- estimated_columns(fit)
  names <- coefficient_names(fit)[kept]
  from <- history[step, -(1:5)]
  to <- if (step < nrow(history)) history[step + 1, -(1:5)] else fit$solution$finite
  totals <- engine_totals(model, from, if (can(fit, "squares")) "expected" else "observed", TRUE)
  information <- matrix(totals$information[kept, kept], length(kept), dimnames = list(names, names))
  table <- cbind(
    Before = from[kept], Gradient = totals$gradient[kept], Change = (to - from)[kept],
    After = to[kept]
  )
  table[abs(table[, 2]) < 1e-12 * sqrt(abs(diag(information)) * totals$weight), 2] <- 0
  rownames(table) <- names
  fraction <- history[step, 4]
  rule <- if (can(fit, "penalty") || history[step, 5] == 1) {
    "The change follows the same rule, but with the penalty added or the information
     made positive definite."
  } else {
    paste0(
      "Change = ", if (fraction != 1) paste(format(fraction, digits = 3), "* "),
      "information^-1 * gradient"
    )
  }
  list(information = information, step = table, blocks = list(
    matrix_lines(paste0(
      "Step ", step, " in full. The information ",
      if (can(fit, "squares")) {
        "is the cross-product of the curve's slopes:"
      } else {
        "is minus the matrix of second derivatives:"
      }
    ), information),
    matrix_lines(rule, table)
  ))
}
