data <- simulated_survey(missing = 0.03)

test_that("Belsley's published condition indexes are reproduced", {
  found <- collinearity(fit_ols(Employed ~ ., longley), center = FALSE)
  printed <- published("belsley_longley", "condition_index")
  expect_printed(unname(found$condition_index[-1]), printed, 1e-8)
})

test_that("uncentred proportions come from the scaled columns' singular values", {
  x <- model.matrix(Employed ~ ., longley)
  pieces <- svd(sweep(x, 2, sqrt(colSums(x^2)), "/"))
  expect_close(
    collinearity(fit_ols(Employed ~ ., longley), center = FALSE)$proportions,
    proportions(t(pieces$v)^2 / pieces$d^2, 2), 1e-8, floor = 1
  )
})

test_that("VIFs are car's, on the fit's own rows and weights", {
  skip_if_not_installed("car")
  formula <- y ~ x * z + age
  expect_close(
    collinearity(
      fit_ols(formula, data, weights = w, subset = urban, weight_type = "precision")
    )$vif,
    suppressMessages(car::vif(lm(y ~ x * z + age, data, weights = w, subset = urban))), 1e-9
  )
})

test_that("aliased columns are left out, and the link is irrelevant", {
  expected <- collinearity(fit_ols(event ~ x + z, data))$vif
  expect_close(collinearity(quietly(fit_probit(event ~ x + I(2 * x) + z, data)))$vif, expected)
})

test_that("a full set of dummies in place of the intercept leaves other VIFs alone", {
  found <- collinearity(fit_ols(y ~ 0 + x + group, data))
  expect_equal(found$vif[["x"]], collinearity(fit_ols(y ~ x + group, data))$vif[["x"]])
  expect_false(any(grepl("<NA>", capture.output(found))))
})

test_that("the printouts name what is tied together, and suggest a ridge constant", {
  fit <- fit_ols(salary ~ years_since_phd + years_of_service + sex, professors)
  expect_snapshot({
    collinearity(fit)
    ridge_trace(fit, c(0, 0.1, 0.5))
  })
  expect_snapshot(error = TRUE, {
    collinearity(fit_ols(salary ~ 1, professors))
    ridge_trace(fit, -1)
  })
})
