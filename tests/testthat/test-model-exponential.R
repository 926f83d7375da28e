data <- simulated_survey(missing = 0.03)

test_that("estimates, errors and R-squared are those of nls", {
  fit <- fit_exponential(
    y ~ x + urban + offset(z / 10), data, weights = w, subset = age > 25, weight_type = "precision"
  )
  used <- na.omit(data[data$age > 25, c("y", "x", "urban", "z", "w")])
  base <- nls(y ~ exp(a + b * x + c * urban + z / 10), used,
    start = c(a = 0, b = 0, c = 0), weights = w, control = list(tol = 1e-7)
  )
  expect_close(coef(summary(fit))[, 1:3], coef(summary(base))[, 1:3], 1e-5)
  expect_close(deviance(fit), deviance(base))
  expect_close(predict(fit, used[1:5, ]), predict(base, used[1:5, ]), 1e-6)
  expect_close(r_squared(fit)[["r2"]], cor(used$y, fitted(base))^2, 1e-5)
})

test_that("robust errors are those of a Gaussian model with a log link", {
  skip_if_not_installed("sandwich")
  fit <- fit_exponential(y ~ x + group, data, vcov = "HC0")
  base <- glm(y ~ x + group, gaussian("log"), data, start = coef(fit))
  expect_close(errors_of(fit), sqrt(diag(sandwich::sandwich(base))), 1e-6)
})

test_that("the outcome's units move only the intercept", {
  expected <- coef(fit_exponential(y ~ x, data))
  for (unit in c(1e-9, 1e9)) {
    expect_close(coef(fit_exponential(I(y * unit) ~ x, data)), expected + c(log(unit), 0), 1e-7)
  }
})

test_that("a slope's effect is the slope times the mean", {
  fit <- fit_exponential(y ~ x + z, data)
  expect_close(partial_effects(fit)$estimate, coef(fit)[-1] * mean(fitted(fit)), 1e-7)
})

test_that("a mean of zero is reported, and a negative outcome is refused", {
  expect_warning(fit_exponential(I(z * urban) ~ urban, data), class = "socreg_warning")
  expect_snapshot(fit_exponential(salary / 1000 ~ years_since_phd + discipline, professors))
  expect_snapshot(error = TRUE, fit_exponential(I(-happiness) ~ years, marriages))
})
