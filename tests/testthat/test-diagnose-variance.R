data <- simulated_survey(missing = 0.03)

test_that("Stata's White and Breusch-Pagan figures are reproduced", {
  auto <- reference("auto.csv")
  formulas <- c(mpg ~ weight + foreign, mpg ~ weight + length + displacement, mpg ~ weight)
  for (k in 1:3) {
    fit <- fit_ols(formulas[[k]], auto)
    stata <- as.numeric(published(paste0("imtest_auto_", k), "imtest"))
    expect_close(white_test(fit)[1:2], stata, 1e-7)
    if (k == 3) next
    for (on in c("fitted", "rhs")) {
      statistics <- sapply(c(FALSE, TRUE), function(studentize) {
        breusch_pagan_test(fit, studentize, if (on == "fitted") on)$statistic
      })
      printed <- published(paste0("hettest_auto_", k), paste0("hettest_", on))
      expect_close(statistics, as.numeric(printed[c("normal", "iid")]), 1e-7)
    }
  }
})

test_that("Breusch-Pagan tests are lmtest's", {
  skip_if_not_installed("lmtest")
  fit <- fit_ols(y ~ x + group, data)
  used <- data[names(fitted(fit)), ]
  for (studentize in c(TRUE, FALSE)) {
    for (variance in list(NULL, ~ log(z) * urban)) {
      base <- lmtest::bptest(y ~ x + group, variance, studentize, used)
      expect_close(
        breusch_pagan_test(fit, studentize, variance)[1:3],
        base[c("statistic", "parameter", "p.value")], 1e-9
      )
    }
  }
})

test_that("the original test on the fitted values is car's", {
  skip_if_not_installed("car")
  expect_close(
    breusch_pagan_test(fit_ols(salary ~ rank + sex, professors), FALSE, "fitted")$statistic,
    car::ncvTest(lm(salary ~ rank + sex, professors))$ChiSquare
  )
})

test_that("White's test uses every distinct square and product, of weighted residuals", {
  for (formula in c(y ~ x * group, y ~ 0 + x + z, y ~ poly(z, 2) + grade + offset(x))) {
    base <- do.call(lm, list(formula, data, weights = data$w))
    x <- model.matrix(base)
    products <- x[, rep(seq_len(ncol(x)), ncol(x))] * x[, rep(seq_len(ncol(x)), each = ncol(x))]
    squares <- lm(weighted.residuals(base)^2 ~ x + products)
    expect_close(
      white_test(fit_wls(formula, data, weights = w))[1:2],
      c(nrow(x) * summary(squares)$r.squared, squares$rank - 1), 1e-8
    )
  }
})

test_that("three groups' error variances get Bartlett's test", {
  data <- data[!is.na(data$group), ]
  own <- lapply(split(data, data$group), function(own) lm(y ~ x, own))
  expect_close(equal_variance_test(fit_ols(y ~ x, data), ~group)[1:3], bartlett.test(own)[1:3])
})

test_that("the tests print their hypotheses, and refuse where they are not valid", {
  fit <- fit_ols(salary / 1000 ~ years_since_phd, professors)
  expect_snapshot({
    white_test(fit)
    breusch_pagan_test(fit, variance = ~rank)
    equal_variance_test(fit, ~sex)
  })
  expect_snapshot(error = TRUE, {
    white_test(fit_logit(event ~ x, data))
    white_test(fit_ols(y ~ x, data, weights = w, weight_type = "sampling"))
    breusch_pagan_test(fit_ols(y ~ 1, data))
    equal_variance_test(fit, ~sex, data = professors[397:1, ])
  })
})
