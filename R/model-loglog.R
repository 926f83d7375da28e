#' Log-log regression
#'
#' Models the probability of an event as \eqn{P = \exp(-e^{-x'b})}. The curve leaves 0 quickly
#' and nears 1 slowly, which is the mirror image of [fit_cloglog()]'s.
#'
#' @inheritParams fit_logit
#' @inherit fit_logit return
#' @inheritSection fit_logit The outcome
#' @inheritSection fit_logit Separation
#' @references McCullagh, P. and Nelder, J. A. (1989). *Generalized Linear Models*, second
#'   edition. Chapman and Hall.
#' @examples
#' fit_loglog(working ~ young_children + age, wives)
#' @export
fit_loglog <- binary_fitter("loglog")

description_loglog <- function() {
  binary_description("loglog", "Log-log", list(
    quantile = function(p) -log(-log(p)), probability = function(index) exp(-exp(-index)),
    density = function(index) exp(-index - exp(-index)),
    latent_mean = -digamma(1), latent_variance = pi^2 / 6
  ))
}
