# The working of least squares, as it is done by hand.

#' The working of ordinary or weighted least squares
#' @param fit,guess,rows As in `show_work()`.
#' @noRd
least_squares_work <- function(fit, guess, rows) {
  guess <- read_start(guess, names(fit$coefficients), "guess")
  frame <- fit$frame
  design <- fit_design(fit)
  model <- engine_model(fit)
  y <- row_response(frame) - (take_rows(frame$offset, frame$rows) %||% 0)
  is_simple <- design$intercept && length(design$names) == 2 && fit$solution$rank == 2 &&
    is.null(frame$weights)
  work <- if (is_simple) simple_work(fit, model, y, rows) else matrix_work(fit, model, y, rows)
  weights <- (row_weights(frame) %||% 1) * sample_scale(fit)
  errors <- function(b) {
    fitted <- times_columns(model, b)[, 1]
    list(fitted, y - fitted, weights * (y - fitted)^2)
  }
  squared <- if (is.null(frame$weights)) "error^2" else "w error^2"
  sheet <- stats::setNames(
    c(list(y), errors(fit$solution$finite)), c("y", "fitted", "error", squared)
  )
  if (!is.null(guess)) sheet[c("guessed", "its error", paste("its", squared))] <- errors(guess)
  sheet <- structure(sheet, row.names = row_labels(frame), class = "data.frame")
  work$errors <- sheet
  work$sums_of_squares <- c(
    total = fit$solution$null.deviance,
    regression = fit$solution$null.deviance - fit$solution$deviance, error = fit$solution$deviance,
    guess = if (!is.null(guess)) sum(sheet[[7]])
  )
  figures <- vapply(work$sums_of_squares, format_work, "")
  work$blocks <- c(work$blocks, list(
    sheet_lines(sheet, intersect(c(4, 7), seq_along(sheet)), rows),
    c(
      paste0(
        "Total SS (TSS) = regression SS + error SS (SSE)",
        if (!is.null(frame$weights)) ", all weighted"
      ),
      paste(" ", figures[1], "=", figures[2], "+", figures[3]),
      if (!is.null(guess)) {
        wrap(paste0(
          "The guess has an error SS of ", figures[4], ", against ", figures[3],
          " for least squares. No coefficients give less than least squares does."
        ))
      }
    )
  ))
  work
}

#' The worksheet of a simple regression
#' @inheritParams least_squares_work
#' @param model The fit's engine model.
#' @param y Numeric vector: the outcome, less any offset.
#' @noRd
simple_work <- function(fit, model, y, rows) {
  x <- times_columns(model, c(0, 1))[, 1]
  across <- x - mean(x)
  up <- y - mean(y)
  sheet <- structure(
    list(
      x = x, y = y, "x - mean" = across, "y - mean" = up, product = across * up,
      "(x - mean)^2" = across^2
    ),
    row.names = row_labels(fit$frame), class = "data.frame"
  )
  sums <- c(products = sum(sheet[[5]]), squares = sum(sheet[[6]]))
  text <- vapply(c(mean(x), mean(y), sums, fit$coefficients), format_work, "")
  list(worksheet = sheet, sums = sums, coefficients = fit$coefficients, blocks = list(
    wrap(paste0(
      "x is ", names(fit$coefficients)[2], ", with mean ", text[1], "; y is ", outcome_phrase(fit),
      ", with mean ", text[2], "."
    )),
    sheet_lines(sheet, 1:6, rows),
    c(
      "Slope     = sum of products / sum of (x - mean)^2",
      paste("          =", text[3], "/", text[4], "=", text[6]),
      "Intercept = mean of y - slope * mean of x",
      paste("          =", text[2], "-", text[6], "*", text[1], "=", text[5])
    )
  ))
}

#' The normal equations, after the transformed data if there are weights
#' @inheritParams simple_work
#' @noRd
matrix_work <- function(fit, model, y, rows) {
  frame <- fit$frame
  names <- names(fit$coefficients)
  kept <- estimated_columns(fit)
  terms <- c(index_terms(model), list(list(over_data_rows(y, frame))))
  cross <- crossprod(moment_root(model, terms))
  cross[abs(cross) < 1e-13 * sqrt(outer(diag(cross), diag(cross)))] <- 0
  square <- function(x) {
    matrix(x[kept, kept], length(kept), dimnames = list(names[kept], names[kept]))
  }
  work <- list(
    xtx = square(cross), xty = stats::setNames(cross[kept, ncol(cross)], names[kept]),
    inverse = square(engine_model_covariance(model, fit$solution$bread)),
    coefficients = fit$coefficients
  )
  symbols <- if (is.null(frame$weights)) c("X'X", "X'y") else c("X'WX", "X'Wy")
  solution <- cbind(work$xty, fit$coefficients[kept])
  colnames(solution) <- c(symbols[2], "b")
  work$blocks <- list(
    matrix_lines(symbols[1], work$xtx),
    matrix_lines(paste0("Its inverse, (", symbols[1], ")^-1"), work$inverse),
    matrix_lines(paste0("The solution, b = (", symbols[1], ")^-1 ", symbols[2]), solution)
  )
  if (!is.null(frame$weights)) {
    first <- seq_len(min(rows + 1, length(y)))
    shown <- utils::head(kept, 4)
    model <- on_rows(model, used_rows(frame)[first])
    weights <- row_weights(frame)[first]
    columns <- cbind(y[first], times_columns(model, diag(length(names))[, shown, drop = FALSE]))
    colnames(columns) <- sub(" \\(Intercept\\)$", "", paste("sqrt(w)", c("y", names[shown])))
    sheet <- data.frame(w = weights, sqrt(weights) * columns, check.names = FALSE)
    rownames(sheet) <- make.unique(row_labels(frame, model$rows))
    work$blocks <- c(list(
      wrap("Multiply every column, the constant too, by the root of the weight. Weighted least
        squares is the ordinary regression through the origin of sqrt(w) y on the rest."),
      sheet_lines(sheet, integer(), rows)
    ), work$blocks)
  }
  work
}
