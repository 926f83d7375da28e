# What R needs to know of each link. The likelihoods are in src/families/.
# Scobit's functions depend on alpha, so it has none here.

binary_links <- list(
  logit = list(
    title = "Logit", quantile = stats::qlogis, probability = stats::plogis,
    latent_variance = pi^2 / 3
  ),
  probit = list(
    title = "Probit", quantile = stats::qnorm, probability = stats::pnorm,
    latent_variance = 1
  ),
  cloglog = list(
    title = "Complementary log-log", quantile = function(p) log(-log1p(-p)),
    probability = function(index) -expm1(-exp(index)), latent_variance = pi^2 / 6
  ),
  scobit = list(title = "Scobit")
)
