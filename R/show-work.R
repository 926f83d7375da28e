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
#' * Cox regression: each event time's factor of the partial likelihood, and the iterations.
#' * A survival table: Kaplan and Meier's product.
#'
#' @param fit A socreg fit, or a [survival_table()].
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
  check_number(rows, 1, whole = TRUE)
  if (inherits(fit, "socreg_survival")) {
    refuse_arguments("guess", guess = guess)
    return(survival_work(fit, rows))
  }
  fit <- check_intact(fit)
  if (!is.null(guess) && !can(fit, "ordinary")) {
    abort("bad_argument", "{.arg guess} is for ordinary and weighted least squares.")
  }
  if (length(fit$coefficients) == 0) {
    abort("bad_formula", "The model has no coefficients to work out.")
  }
  # A model's own `work` replaces the iterations or adds to them. They are found only if it asks.
  own <- model_of(fit)$work
  work <- if (is.null(own)) {
    iteration_work(fit, step)
  } else {
    own(fit, guess, rows, iteration_work(fit, step))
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
