data <- simulated_survey(missing = 0.03)

test_that("linear hypotheses are car's, under each variance", {
  skip_if_not_installed("car")
  equations <- c("x = z", "2 * groupa - groupc = 1")
  base <- lm(y ~ x + z + group, data)
  for (type in c("model", "HC3")) {
    theirs <- car::linearHypothesis(base, equations, white.adjust = type == "HC3")
    ours <- wald_test(fit_ols(y ~ x + z + group, data, vcov = type), equations)
    expect_close(ours[1:3], theirs[2, c("F", "Df", "Res.Df", "Pr(>F)")], 1e-9)
  }
  theirs <- car::linearHypothesis(tight_glm(event ~ x + z + group, data, "probit"), equations)
  ours <- wald_test(fit_probit(event ~ x + z + group, data), equations)
  expect_close(ours[1:3], theirs[2, c("Chisq", "Df", "Pr(>Chisq)")], 1e-6)
})

test_that("a term's name tests all its coefficients, as lmtest does", {
  skip_if_not_installed("lmtest")
  used <- na.omit(data)
  theirs <- lmtest::waldtest(lm(y ~ x, used), lm(y ~ x + region, used))
  expect_close(wald_test(fit_ols(y ~ x + region, used), "region")$statistic, theirs$F[2])
})

test_that("equations are read with awkward names, and match the matrix form", {
  data$`x - z` <- data$age
  fit <- fit_ols(y ~ x * z + I(x^2) + `x - z`, data)
  weights <- rbind(c(1, 0, 0, -0.5, 0, 0), c(0, 0, 0, 0, 1, 2), c(0, 1, -1, 0, 0, 0))
  gap <- weights %*% coef(fit) - c(2, 0, 0.001)
  expected <- sum(gap * solve(weights %*% vcov(fit) %*% t(weights), gap)) / 3
  equations <- c("(Intercept) - 2 = I(x^2) / 2", "`x - z` == -2 * x:z", "x - z = 1e-3")
  expect_close(wald_test(fit, equations)$statistic, expected, 1e-9)
  expect_close(wald_test(fit, weights, c(2, 0, 0.001))$statistic, expected, 1e-9)
  expect_equal(wald_test(fit, c("x = z", "2 * x = 2 * z"))[1:3], wald_test(fit, "x = z")[1:3])
})

test_that("each link's test uses the design-based variance, and scobit's alpha can be tested", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo, plebiscite, weights = age, weight_type = "sampling")
    table <- coef(summary(fit))
    last <- nrow(table)
    expect_close(wald_test(fit, rownames(table)[last])$statistic, table[last, 3]^2)
  }
})

test_that("the hypothesis is printed as it was read, and a bad one is explained", {
  fit <- fit_ols(mpg ~ wt + qsec, mtcars)
  expect_snapshot(wald_test(fit, c("wt = -4 * qsec", "qsec = 1")))
  expect_snapshot(error = TRUE, {
    wald_test(fit, "wt * qsec = 0")
    wald_test(fit, "wt = qsek")
    wald_test(fit, c("wt = 0", "wt = 1"))
    wald_test(fit, c(1, -1))
    wald_test(quietly(fit_ols(mpg ~ wt + I(2 * wt), mtcars)), "I(2 * wt)")
  })
})
