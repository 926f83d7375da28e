# What a saved fit must still give in every later release.
saved_results <- function(fit) {
  list(coef(fit), vcov(fit), nobs(fit), fitted(fit), residuals(fit), model.matrix(fit))
}
