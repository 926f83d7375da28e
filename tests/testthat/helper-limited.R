# The simulated survey with an outcome for each model of chapters 8 to 10.
limited_survey <- function(n = 400, seed = 3, missing = 0) {
  data <- simulated_survey(n, seed)
  withr::local_seed(seed + 100)
  index <- 0.5 * data$x + 0.4 * data$urban - 0.3 * (data$group == "a")
  error <- rnorm(n)
  data$choice <- factor(
    max.col(cbind(0, index, -index) - log(rexp(3 * n))), labels = c("a", "b", "c")
  )
  data$rating <- cut(index + rlogis(n), c(-Inf, -1, 0.3, 1.5, Inf), c("no", "low", "mid", "high"))
  data$visits <- rnbinom(n, 2, mu = exp(1 + index)) * (rlogis(n) > -1 + data$x)
  data$positive <- 1 + rnbinom(n, 3, mu = exp(0.7 + index))
  data$spent <- pmin(pmax(1 + index + error, 0), 3)
  data$score <- abs(3 + index + error)
  data$chosen <- 0.2 + data$x - 0.03 * (data$age - 45) + 0.6 * error + 0.8 * rnorm(n) > 0
  data$pay <- ifelse(data$chosen, 2 + index + error, NA)
  for (name in c("x", "group", "choice", "visits")) data[[name]][runif(n) < missing] <- NA
  data
}

# Each model as its fitter, outcome and own arguments.
limited_models <- list(
  multinomial = list(fit_multinomial, "choice"),
  ordered_logit = list(fit_ordinal, "rating"),
  ordered_probit = list(fit_ordinal, "rating", link = "probit"),
  ordered_cloglog = list(fit_ordinal, "rating", link = "cloglog"),
  tobit = list(fit_tobit, "spent", right = 3),
  truncated = list(fit_truncated, "score"),
  cragg = list(fit_cragg, "spent", right = 3),
  heckman = list(fit_heckman, "pay", selection = chosen ~ x + age),
  two_steps = list(fit_heckman, "pay", selection = chosen ~ x + age, method = "twostep"),
  poisson = list(fit_poisson, "visits"),
  truncated_poisson = list(fit_poisson, "positive", zeros = "truncated"),
  inflated_poisson = list(fit_poisson, "visits", zeros = "inflated"),
  hurdle_poisson = list(fit_poisson, "visits", zeros = "hurdle"),
  negbin = list(fit_negbin, "visits"),
  truncated_negbin = list(fit_negbin, "positive", zeros = "truncated"),
  inflated_negbin = list(fit_negbin, "visits", zeros = "inflated"),
  hurdle_negbin = list(fit_negbin, "visits", zeros = "hurdle")
)

fit_model <- function(name, data, terms = c("x", "group"), ...) {
  model <- limited_models[[name]]
  formula <- stats::reformulate(terms, model[[2]], env = globalenv())
  do.call(model[[1]], c(list(formula, data), model[-(1:2)], list(...)))
}

# A peer's maximum is never higher, and its estimates agree to within its own precision.
expect_peer <- function(fit, estimates, errors, likelihood, tolerance = 1e-4) {
  expect_gte(as.numeric(logLik(fit)), as.numeric(likelihood) - 1e-8)
  own <- seq_along(estimates)
  expect_close(coef(fit)[own], estimates, tolerance, floor = errors)
  expect_close(errors_of(fit)[own], errors, 10 * tolerance)
}
