#' Linear regression by weighted least squares
#'
#' Minimises \eqn{\sum w (y - x'b)^2}. Where the errors' variances differ, and
#' each weight is proportional to 1 over its row's variance, this is more
#' precise than ordinary least squares.
#'
#' @inheritParams fit_ols
#' @inherit fit_ols return
#' @details The R-squared that [lm()] prints for a weighted fit describes the
#'   weighted data, and is usually too high. The printout gives first
#'   \eqn{1 - \sum (y - x'b)^2 / \sum (y - \bar y)^2}, which is in the outcome's
#'   own units (Willett and Singer 1988), and then `lm`'s.
#' @references DeMaris (2004), chapter 6.
#'
#' Willett, J. B. and Singer, J. D. (1988). Another cautionary note about R2: its
#' use in weighted least-squares regression analysis. *The American
#' Statistician*, 42, 236-238.
#' @examples
#' # Salaries spread out over a career, so give early careers more weight.
#' fit_wls(salary ~ years_since_phd, professors, weights = 1 / years_since_phd)
#' @export
fit_wls <- function(formula, data = NULL, ..., weights = NULL, subset = NULL,
                    na.action = getOption("na.action"), offset = NULL,
                    contrasts = NULL, weight_type = NULL, vcov = "model",
                    cluster = NULL, tol = 1e-7) {
  check_dots(...)
  request <- read_request("fit_wls")
  fit <- new_linear_fit(request, "socreg_wls", tol)
  if (is.null(fit$frame$weights)) {
    abort(
      "bad_weights", "{.fn fit_wls} needs {.arg weights}.",
      i = "Without weights, use {.fn fit_ols}."
    )
  }
  finish_fit(fit)
}
