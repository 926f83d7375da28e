formula <- working == "yes" ~ young_children + age + log_wage + other_income

test_that("the fit is lm's, with HC1 errors unless the model's own are asked for", {
  skip_if_not_installed("sandwich")
  base <- lm(formula, wives)
  expect_same_fit(fit_lpm(formula, wives, vcov = "model"), base)
  expect_close(vcov(fit_lpm(formula, wives)), sandwich::vcovHC(base, "HC1"), 1e-8)
  expect_close(fitted(fit_lpm(formula, wives, event = FALSE)), 1 - fitted(base), 1e-8)
})

test_that("impossible fitted values are counted", {
  p <- fitted(lm(formula, wives))
  expect_output(
    print(fit_lpm(formula, wives)), paste(sum(p < 0), "below 0,", sum(p > 1), "above 1")
  )
})

test_that("the two-step correction keeps the rows outside (0, 1)", {
  p <- fitted(lm(formula, wives))
  p <- pmin(pmax(p, 0.01), 0.99)
  base <- do.call(lm, list(formula, wives, weights = 1 / (p * (1 - p))))
  expect_warning(
    fit <- fit_lpm(formula, wives, method = "wls", vcov = "model"),
    class = "socreg_extreme_weights"
  )
  expect_same_fit(fit, base, 1e-9)
})

test_that("a grouped outcome is its single cases, in later calls too", {
  counts <- c(esoph$ncases, esoph$ncontrols)
  cases <- cbind(rbind(esoph, esoph), ill = rep(1:0, each = 88))[rep(1:176, counts), ]
  grouped <- function(data) fit_lpm(cbind(ncases, ncontrols) ~ agegp + alcgp, data)
  fit <- fit_lpm(cbind(ncases, ncontrols) ~ agegp + alcgp, esoph)
  single <- fit_lpm(ill ~ agegp + alcgp, cases)
  expect_same_fit(fit, single, 1e-9)
  expect_close(r_squared(fit), r_squared(single))
  expect_same_fit(update(grouped(esoph), . ~ . - alcgp), fit_lpm(ill ~ agegp, cases), 1e-9)
  expect_close(
    breusch_pagan_test(fit, variance = ~tobgp)$statistic,
    breusch_pagan_test(single, variance = ~tobgp)$statistic
  )
})

test_that("the printout counts impossible values, and says how WLS treats them", {
  expect_snapshot(fit_lpm(formula, wives, method = "wls"))
  expect_snapshot(error = TRUE, {
    fit_lpm(age ~ college, wives)
    fit_lpm(working ~ college, wives, weights = age, method = "wls", weight_type = "precision")
  })
})
