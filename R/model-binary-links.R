# What R needs to know of each link. The likelihoods are in src/families/.
# Scobit's functions depend on alpha, so `link_functions()` makes them.

binary_links <- list(
  logit = list(
    title = "Logit", quantile = stats::qlogis, probability = stats::plogis, density = stats::dlogis,
    latent_mean = 0, latent_variance = pi^2 / 3
  ),
  probit = list(
    title = "Probit", quantile = stats::qnorm, probability = stats::pnorm, density = stats::dnorm,
    latent_mean = 0, latent_variance = 1
  ),
  cloglog = list(
    title = "Complementary log-log", quantile = function(p) log(-log1p(-p)),
    probability = function(index) -expm1(-exp(index)),
    density = function(index) exp(index - exp(index)), latent_mean = digamma(1),
    latent_variance = pi^2 / 6
  ),
  scobit = list(title = "Scobit")
)

#' A link's functions, for scobit at a given alpha
#' @param link String.
#' @param alpha Number.
#' @noRd
link_functions <- function(link, alpha = 1) {
  if (link != "scobit") {
    return(binary_links[[link]])
  }
  log_other <- function(index) alpha * stats::plogis(-index, log.p = TRUE)
  list(
    title = binary_links$scobit$title,
    quantile = function(p) -stats::qlogis(log1p(-p) / alpha, log.p = TRUE),
    probability = function(index) -expm1(log_other(index)),
    density = function(index) alpha * stats::plogis(index) * exp(log_other(index)),
    latent_mean = digamma(1) - digamma(alpha), latent_variance = trigamma(alpha) + pi^2 / 6
  )
}
