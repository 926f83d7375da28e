#' socreg: regression with social data
#'
#' The methods of Alfred DeMaris's *Regression with Social Data*, with printouts
#' that a student can read and an engine that handles millions of rows. Start
#' with `vignette("socreg")`.
#'
#' @section Options:
#' * `socreg.threads`: the number of threads. The default is the number of
#'   cores, up to 8. It never changes a result.
#' * `socreg.instructions`: `"avx512"`, `"avx2"` or `"baseline"`. The default is
#'   the fastest that the processor has. Results differ only in rounding; choose
#'   `"baseline"` to get the same rounding on every x86 machine.
#'
#' Loading socreg adds its class to marginaleffects's option `marginaleffects_model_classes`.
#' It changes no other.
#'
#' @section Conditions:
#' Errors have the class `socreg_error` and warnings `socreg_warning`. Each also
#' has a class for its cause. The warnings are:
#'
#' | Class | Meaning |
#' |---|---|
#' | `socreg_aliased` | a column is a combination of others, so its coefficient is `NA` |
#' | `socreg_separation` | some rows are predicted perfectly, so a coefficient is infinite |
#' | `socreg_boundary` | a parameter, such as alpha, theta or rho, runs to its limit |
#' | `socreg_not_converged` | the maximum was not reached |
#' | `socreg_empty_category` | no row has some category of the outcome, so it is left out |
#' | `socreg_empty_cells` | empty text was treated as missing |
#' | `socreg_similar_levels` | categories differ only in capitals, spaces or Unicode form |
#' | `socreg_labelled_values` | a column with value labels is used as a number |
#' | `socreg_few_clusters` | a rule that needs many clusters is used on few |
#' | `socreg_no_variance` | a robust variance is zero or negative, so it is `NA` |
#' | `socreg_rival_peaks` | `start` led to a lower peak than the highest |
#' | `socreg_fixed_predictors` | Clogg's test of change leaves out much of the variance |
#' | `socreg_extreme_weights` | a weighted linear probability model has P near 0 or 1 |
#' | `socreg_leverage_one` | one case fixes a coefficient, so it has no HC2 or HC3 error |
#' | `socreg_not_estimable` | the data cannot determine a prediction, so it is `NA` |
#' | `socreg_exact_fit` | least squares leaves no error, so its tests mean nothing |
#' | `socreg_failed_replicates` | some bootstrap draws gave no estimates |
#' | `socreg_nobody_at_risk` | late entry leaves a gap, beyond which a survival curve is `NA` |
#' | `socreg_extrapolation` | a prediction lies beyond the observed values |
#'
#' @section Limits:
#' A model has at most 5,000 columns, one for each coefficient. An outcome has at
#' most 50 categories.
#'
#' @references DeMaris, A. (2004). *Regression with Social Data: Modeling
#'   Continuous and Limited Response Variables*. Wiley.
#' @useDynLib socreg, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom graphics pairs
#' @importFrom stats cooks.distance dfbeta dfbetas hatvalues influence rstandard rstudent
#' @importFrom stats add1 family nobs pt sigma simulate terms.formula
#' @importFrom stats TukeyHSD variable.names weights
#' @importFrom rlang %||%
#' @keywords internal
"_PACKAGE"
