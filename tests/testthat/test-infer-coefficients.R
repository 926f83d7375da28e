test_that("Stata's odds ratios are reproduced", {
  fit <- fit_logit(low ~ age + lwt + factor(race) + smoke + ptl + ht + ui, reference("lbw.csv"))
  named <- function(fit, column) setNames(odds_ratios(fit)[[column]], names(coef(fit)))
  expect_printed(named(fit, "estimate"), published("logit_lbw", "odds_ratio"), 1e-6)
  expect_printed(named(fit, "std.error"), published("logit_lbw", "odds_ratio_se"), 1e-5)
  robust <- update(fit, vcov = "robust")
  expect_printed(named(robust, "std.error"), published("logit_lbw", "odds_ratio_robust_se"), 1e-5)
})

test_that("the odds ratio of a two-by-two table has Woolf's interval", {
  counts <- table(wives$college, wives$working)
  ratio <- counts[1] * counts[4] / (counts[2] * counts[3])
  limits <- ratio * exp(c(0, -1, 1) * qnorm(0.95) * sqrt(sum(1 / counts)))
  ours <- odds_ratios(fit_logit(working ~ college, wives), level = 0.9)
  expect_close(ours[2, c("estimate", "conf.low", "conf.high")], limits, 1e-8)
})

test_that("standardized slopes are those of the fit's own rows, standardized", {
  data <- simulated_survey(missing = 0.05)
  used <- as.data.frame(scale(na.omit(data[c("y", "x", "z")])))
  expect_close(
    standardized_coefficients(fit_ols(y ~ x + z, data))$standardized, coef(lm(y ~ x + z, used))[-1]
  )
})

test_that("each link's coefficients are standardized on its latent scale", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo + age, plebiscite, vcov = "robust")
    spread <- sd(predict(fit, type = "link")) / sqrt(r_squared(fit)[["mckelvey_zavoina"]])
    b <- coef(fit)[2:3]
    sds <- apply(model.matrix(fit)[, 2:3], 2, sd)
    expect_close(
      standardized_coefficients(fit)[-1], c(b, sds, b * sds, b / spread, b * sds / spread), 1e-9
    )
  }
})

test_that("partial and semipartial correlations are those of residuals", {
  data <- simulated_survey()
  correlation <- function(a, b) cov.wt(cbind(a, b), data$w, cor = TRUE)$cor[1, 2]
  rest <- residuals(lm(cbind(x, y) ~ z + group, data, weights = w))
  added <- correlation(rest[, 1], data$y)
  ours <- partial_correlations(fit_wls(y ~ x + z + group, data, weights = w, vcov = "HC3"))
  expect_close(
    ours[1, -1], c(correlation(data$x, data$y), correlation(rest[, 1], rest[, 2]), added, added^2)
  )
})

test_that("peak sensitivity is where the curve is steepest", {
  skip_if_not_installed("numDeriv")
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo, plebiscite, weights = age, weight_type = "sampling")
    p <- predict(fit, data.frame(status_quo = seq(0, 1.5, 0.001)))
    expect_close(peak_sensitivity(fit)$estimate, p[which.max(diff(p))], 0.003)
  }
  peak <- function(log_alpha) 1 - plogis(log_alpha)^exp(log_alpha)
  error <- numDeriv::grad(peak, coef(fit)[[3]]) * errors_of(fit)[[3]]
  expect_close(peak_sensitivity(fit)[-1], c(error, peak(confint(fit)[3, ])), 1e-7)
})

test_that("each table says what it holds, and refuses models that have none", {
  expect_snapshot({
    odds_ratios(fit_logit(working ~ young_children + college, wives))
    odds_ratios(fit_cloglog(working ~ college, wives), method = "profile")
    standardized_coefficients(fit_probit(working ~ young_children + age, wives))
    partial_correlations(fit_ols(mpg ~ wt + hp, mtcars))
    peak_sensitivity(fit_scobit(vote == "yes" ~ status_quo, plebiscite))
  })
  expect_snapshot(error = TRUE, {
    odds_ratios(fit_probit(working ~ age, wives))
    partial_correlations(fit_ols(mpg ~ 0 + wt, mtcars))
    peak_sensitivity(fit_lpm(working ~ age, wives))
  })
})
