test_that("lmtest's tests are those of base R's fits, with z for likelihood models", {
  skip_if_not_installed("lmtest")
  data <- limited_survey()
  pairs <- base_pairs(data)
  expect_as_base(function(fit) unclass(lmtest::coeftest(fit)), 1e-5, pairs)
  expect_as_base(lmtest::coefci, pairs = pairs)
  expect_as_base(
    function(fit) lmtest::lrtest(fit, update(fit, . ~ x, data = data))[2, ], pairs = pairs[1:2]
  )
  expect_as_base(
    function(fit) {
      lmtest::waldtest(fit, update(fit, . ~ . - x - x:group, data = data, start = NULL))
    },
    pairs = pairs[4]
  )
  fit <- fit_tobit(spent ~ x + z, data)
  expect_identical(colnames(lmtest::coeftest(fit))[3], "z value")
  expect_close(lmtest::lrtest(fit, "z")$Chisq[2], drop1(fit)["z", "LRT"], 1e-7)
  expect_close(lmtest::waldtest(fit, "z", test = "Chisq")$Chisq[2], wald_test(fit, "z")$statistic)
  expect_error(lmtest::coeftest(fit_ridge(y ~ x, data)), class = "socreg_invalid_statistic")
  expect_error(
    lmtest::lrtest(fit_ols(y ~ x, data[-1, ]), fit_ols(y ~ x + z, data[-2, ])),
    class = "socreg_different_rows"
  )
})

test_that("car's tables are those of base R's fits", {
  skip_if_not_installed("car")
  pairs <- base_pairs()
  expect_as_base(car::Anova, 1e-5, pairs)
  expect_as_base(function(fit) car::Anova(fit, type = 3), 1e-5, pairs)
  expect_as_base(function(fit) car::Anova(fit, test.statistic = "Wald"), 1e-5, pairs[3:4])
  expect_as_base(function(fit) suppressMessages(car::vif(fit)), pairs = pairs)
  expect_as_base(function(fit) car::deltaMethod(fit, "x / groupa + (Intercept)"), pairs = pairs)
  expect_as_base(
    function(fit) rev(car::linearHypothesis(fit, "x = groupa")[2, ])[1:2], pairs = pairs
  )
})

test_that("car covers the models that base R lacks", {
  skip_if_not_installed("car")
  data <- limited_survey()
  for (name in names(limited_models)) {
    fit <- fit_model(name, data)
    expect_close(car::Anova(fit)[[3]], drop1(fit)[2:3, "Pr(>Chi)"], 1e-6)
    second <- names(coef(fit))[2]
    expect_close(
      car::linearHypothesis(fit, second)$Chisq[2], wald_test(fit, second)$statistic, 1e-6
    )
  }
  fit <- fit_tobit(spent ~ x + z, data)
  expect_close(car::deltaMethod(fit, "exp(log_sigma)")$SE, sigma(fit) * errors_of(fit)[[4]])
  expect_close(car::vif(fit), rep(1 / (1 - cov2cor(vcov(fit))[2, 3]^2), 2))
  expect_error(car::vif(fit_model("multinomial", data)), class = "socreg_invalid_statistic")
})

test_that("lrtest refuses other limits, and allows for theta's boundary", {
  skip_if_not_installed("lmtest")
  data <- limited_survey()
  expect_error(
    lmtest::lrtest(fit_tobit(spent ~ x, data), fit_tobit(spent ~ x + z, data, right = 3)),
    class = "socreg_not_nested"
  )
  test <- suppressWarnings(
    lmtest::lrtest(fit_poisson(positive ~ x, data[1:40, ]), fit_negbin(positive ~ x, data[1:40, ]))
  )
  expect_close(test[2, "Pr(>Chisq)"], pchisq(test$Chisq[2], 1, lower.tail = FALSE) / 2)
})

test_that("a variance that is missing by construction is refused with the way out", {
  skip_if_not_installed("car")
  data <- transform(wives, id = factor(seq_along(age) %% 12))
  fit <- quietly(fit_ols(age ~ young_children + id, data, cluster = ~id))
  expect_close(car::Anova(fit)[[3]], c(wald_test(fit, "young_children")$p.value, NA))
  expect_error(car::linearHypothesis(fit, "young_children = 0"), class = "socreg_invalid_statistic")
})

test_that("lmtest's tests of residuals take plain rows, and refuse others", {
  skip_if_not_installed("lmtest")
  local_pair_data()
  expect_like_base(
    alist(lmtest::bptest(m)$p.value, lmtest::resettest(m)$p.value), pairs = package_pairs()[1]
  )
  for (fit in unusual_fits()) expect_error(lmtest::bptest(fit), class = "socreg_invalid_statistic")
})
