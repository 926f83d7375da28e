#' Show the calculation, step by step
#'
#' Prints how a fit's estimates come about, in the form that is worked by hand.
#' * One predictor: the worksheet of the book's Table 2.1, the slope and intercept
#'   from its sums, and the split of the total sum of squares.
#' * Several predictors: \eqn{X'X}, \eqn{X'y} and the solution.
#' * Weighted least squares: the same, as a regression through the origin of
#'   \eqn{\sqrt w \, y} on \eqn{\sqrt w} and \eqn{\sqrt w \, x}.
#' * Ridge and principal components: the correlations and the solution.
#' * Likelihood and exponential models: the iterations, and one step in full.
#'
#' @param fit A socreg fit.
#' @param guess Numeric vector, for least squares: guessed coefficients, intercept
#'   first. Their errors are set beside the least squares ones.
#' @param step Integer: which iteration to show in full.
#' @param rows Integer: the most rows of data to print. Sums are over all of them.
#' @return A list of the tables and figures, which prints as the working.
#' @references DeMaris (2004), chapters 2, 3, 6 and 7.
#' @examples
#' show_work(fit_ols(happiness ~ years, marriages), guess = c(3, 0.25))
#' show_work(fit_logit(working ~ young_children, wives))
#' @export
show_work <- function(fit, guess = NULL, step = 1, rows = 10) {
  fit <- check_intact(fit)
  check_number(rows, 1, whole = TRUE)
  is_direct <- fit$family == "least_squares" && is.null(fit$shrinkage)
  if (!is.null(guess) && !is_direct) {
    abort("bad_argument", "{.arg guess} is for ordinary and weighted least squares.")
  }
  if (length(fit$coefficients) == 0) {
    abort("bad_formula", "The model has no coefficients to work out.")
  }
  work <- if (is_direct) {
    least_squares_work(fit, read_start(guess, names(fit$coefficients), "guess"), rows)
  } else if (is.null(fit$shrinkage)) {
    iteration_work(fit, step)
  } else {
    shrinkage_work(fit)
  }
  work$blocks <- c(
    list(wrap(paste0(model_title(fit), ": ", expression_name(stats::formula(fit))))), work$blocks
  )
  structure(work, class = "socreg_work")
}

#' @export
print.socreg_work <- function(x, ...) {
  do.call(print_blocks, x$blocks)
  invisible(x)
}

#' Numbers as a worksheet shows them: four decimals, without trailing zeros
#' @param x Numeric vector.
#' @noRd
format_work <- function(x) {
  largest <- max(0, abs(x[is.finite(x)]))
  if (largest >= 1e10 || (largest > 0 && largest < 1e-3)) {
    return(format_fixed(x, scientific = TRUE))
  }
  decimals <- if (largest < 0.1) 6 else max(0, min(4, 8 - floor(log10(largest))))
  while (decimals > 0 && isTRUE(all.equal(round(x, decimals - 1), x, 1e-12, scale = 1))) {
    decimals <- decimals - 1
  }
  format_fixed(x, decimals)
}

#' A matrix's lines, under a title; a large one is cut to its corner
#' @param title String.
#' @param x Matrix with dimnames.
#' @noRd
matrix_lines <- function(title, x) {
  corner <- x[seq_len(min(nrow(x), 20)), seq_len(min(ncol(x), 8)), drop = FALSE]
  cells <- lapply(asplit(corner, 2), format_work)
  if (isSymmetric(x) && max(abs(corner)) < 1e6 * min(abs(diag(corner)))) {
    cells[] <- split(format_work(corner), col(corner))
  }
  c(
    wrap(title), format_table(c(list(rownames(corner)), cells)),
    if (length(corner) < length(x)) paste("... of", nrow(x), "rows and", ncol(x), "columns")
  )
}

#' A worksheet's first rows, with the sums of some columns over all its rows
#' @param sheet Data frame.
#' @param summed Integer positions of columns.
#' @param rows Integer.
#' @noRd
sheet_lines <- function(sheet, summed, rows) {
  shown <- seq_len(min(rows, nrow(sheet)))
  is_cut <- nrow(sheet) > rows
  columns <- lapply(seq_along(sheet), function(j) {
    x <- sheet[[j]]
    total <- if (j %in% summed) sum(x) * (abs(sum(x)) > 1e-10 * sum(abs(x))) else NA
    append(format_work(c(x[shown], total)), if (is_cut) "...", length(shown))
  })
  lines <- format_table(c(
    list(c(rownames(sheet)[shown], if (is_cut) "...", "Sum")),
    stats::setNames(columns, names(sheet))
  ))
  if (length(summed) > 0) lines else lines[-length(lines)]
}

#' The working of ordinary or weighted least squares
#' @inheritParams show_work
#' @noRd
least_squares_work <- function(fit, guess, rows) {
  frame <- fit$frame
  design <- fit_design(fit)
  model <- engine_model(fit)
  y <- row_response(frame) - (take_rows(frame$offset, frame$rows) %||% 0)
  is_simple <- design$intercept && length(design$names) == 2 && fit$rank == 2 &&
    is.null(frame$weights)
  work <- if (is_simple) simple_work(fit, model, y, rows) else matrix_work(fit, model, y, rows)
  weights <- (row_weights(frame) %||% 1) * sample_scale(fit)
  errors <- function(b) {
    fitted <- times_columns(model, b)[, 1]
    list(fitted, y - fitted, weights * (y - fitted)^2)
  }
  squared <- if (is.null(frame$weights)) "error^2" else "w error^2"
  sheet <- stats::setNames(
    c(list(y), errors(fit$finite_solution)), c("y", "fitted", "error", squared)
  )
  if (!is.null(guess)) sheet[c("guessed", "its error", paste("its", squared))] <- errors(guess)
  sheet <- structure(sheet, row.names = row_labels(frame), class = "data.frame")
  work$errors <- sheet
  work$sums_of_squares <- c(
    total = fit$null.deviance, regression = fit$null.deviance - fit$deviance, error = fit$deviance,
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
#' @inheritParams show_work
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
  terms <- c(model$indexes[[1]]$terms, list(list(over_data_rows(y, frame))))
  cross <- crossprod(moment_root(model, terms))
  cross[abs(cross) < 1e-13 * sqrt(outer(diag(cross), diag(cross)))] <- 0
  square <- function(x) {
    matrix(x[kept, kept], length(kept), dimnames = list(names[kept], names[kept]))
  }
  work <- list(
    xtx = square(cross), xty = stats::setNames(cross[kept, ncol(cross)], names[kept]),
    inverse = square(engine_model_covariance(model, fit$bread)), coefficients = fit$coefficients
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
    model$rows <- used_rows(frame)[first]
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

#' The working of a ridge or components fit
#' @inheritParams show_work
#' @noRd
shrinkage_work <- function(fit) {
  parts <- principal_components(fit)
  slopes <- seq_along(parts$d)
  correlation <- stats::cov2cor(crossprod(parts$root))
  dimnames(correlation) <- rep(list(c(parts$names, "y")), 2)
  vectors <- rbind(parts$d^2, parts$v)
  dimnames(vectors) <- list(c("Eigenvalue", parts$names), slopes)
  solution <- cbind(
    r = correlation[slopes, -slopes], Standardized = standardized_slopes(fit)[-1],
    "SD of y / SD of x" = 1 / fit$sd_ratios[-1], b = fit$coefficients[-1]
  )
  rownames(solution) <- parts$names
  rule <- if (is.null(fit$k)) {
    "the sum of u u'r / eigenvalue over the components kept"
  } else {
    "(R + kI)^-1 r"
  }
  list(correlation = correlation, solution = solution, blocks = list(
    matrix_lines("R, the predictors' correlations", correlation[slopes, slopes, drop = FALSE]),
    if (is.null(fit$k)) matrix_lines("Its eigenvalues and eigenvectors u", vectors),
    matrix_lines(
      paste0("With r the correlations with y, the standardized coefficients are ", rule, "."),
      solution
    )
  ))
}
