data <- simulated_survey(400)
numbers <- function(table) as.data.frame(as.list(table), check.names = FALSE)

test_that("anova and drop1 are lm's", {
  formulas <- c(y ~ x, y ~ x + group + log(z), y ~ x * group + log(z) + region)
  fits <- lapply(formulas, fit_wls, data = data, weights = data$w)
  bases <- lapply(formulas, function(formula) lm(formula, data, weights = w))
  expect_equal(numbers(do.call(anova, fits)), numbers(do.call(anova, bases)))
  expect_equal(numbers(anova(fits[[2]], fits[[1]])), numbers(anova(bases[[2]], bases[[1]])))
  expect_equal(anova(fits[[3]]), anova(bases[[3]]), ignore_attr = "heading")
  expect_equal(drop1(fits[[3]]), drop1(bases[[3]], test = "F"), ignore_attr = "heading")
})

test_that("anova and drop1 are glm's", {
  small <- fit_probit(event ~ x, data)
  large <- fit_probit(event ~ x + group + z, data)
  base <- tight_glm(event ~ x + group + z, data, "probit")
  for (test in c("Chisq", "Rao")) {
    expected <- anova(tight_glm(event ~ x, data, "probit"), base, test = test)
    expect_equal(numbers(anova(small, large, test = test)), numbers(expected), tolerance = 1e-6)
    expect_equal(
      anova(large, test = test), anova(base, test = test), tolerance = 1e-4, ignore_attr = "heading"
    )
  }
  expect_equal(drop1(large), drop1(base, test = "LRT"), tolerance = 1e-6, ignore_attr = "heading")
})

test_that("a robust fit gets Wald tests, however the smaller model is nested", {
  large <- fit_ols(y ~ x + z + group, data, vcov = "HC3")
  wald_f <- function(weights, values = 0) {
    gap <- weights %*% coef(large) - values
    drop(crossprod(gap, solve(weights %*% vcov(large) %*% t(weights), gap))) / nrow(weights)
  }
  statistic <- function(formula) anova(update(large, formula), large)$F[2]
  expect_close(statistic(y ~ x + z), wald_f(diag(5)[4:5, ]))
  expect_close(statistic(y ~ I(x + z) + group), wald_f(rbind(c(0, 1, -1, 0, 0))))
  expect_close(statistic(y ~ offset(x / 2) + z + group), wald_f(rbind(c(0, 1, 0, 0, 0)), 0.5))
  expect_close(drop1(large)["group", "F value"], wald_f(diag(5)[4:5, ]))
  expect_close(anova(large)["group", "F"], wald_f(diag(5)[4:5, ]))
})

test_that("logit is nested in scobit", {
  logit <- fit_logit(vote == "yes" ~ status_quo, plebiscite)
  scobit <- fit_scobit(vote == "yes" ~ status_quo, plebiscite)
  expect_close(anova(logit, scobit)$Deviance[2], 2 * (logLik(scobit) - logLik(logit)))
  expect_close(anova(logit, scobit, test = "Wald")$Chisq[2], coef(summary(scobit))[3, 3]^2)
  expect_equal(anova(scobit)$Df, c(NA, 2))
})

test_that("models that cannot be compared are refused with the reason", {
  gappy <- transform(data, x = replace(x, 1:5, NA), z = replace(z, 6:10, NA))
  large <- fit_ols(y ~ x + age, gappy)
  expect_snapshot(error = TRUE, {
    anova(fit_ols(y ~ age, gappy), large)
    anova(fit_ols(y ~ z, gappy), large)
    anova(fit_wls(y ~ x, gappy, weights = w), large)
    anova(fit_ols(y ~ I(x^2), gappy), large)
    anova(fit_logit(event ~ x, data), fit_probit(event ~ x + z, data))
  })
  filtered <- fit_ols(y ~ age, gappy[-(1:5), ])
  expect_close(anova(filtered, large)$F[2], coef(summary(large))["x", 3]^2)
})
