test_that("the variance model is a regression of the log squared residuals", {
  data <- simulated_survey(missing = 0.03)
  fit <- fit_wls(y ~ x + offset(w), data, variance = ~ log(z) + group, subset = age > 25)
  used <- na.omit(data[data$age > 25, c("y", "x", "w", "z", "group")])
  used$e <- residuals(lm(y ~ x + offset(w), used))
  used$precision <- exp(-fitted(lm(log(e^2) ~ log(z) + group, used)))
  base <- lm(y ~ x + offset(w), used, weights = precision)
  expect_same_fit(fit, base, 1e-8)
  expect_close(weights(fit), used$precision, 1e-8)
  expect_close(
    predict(fit, used[1:4, ], interval = "prediction"),
    predict(base, used[1:4, ], interval = "prediction", weights = used$precision[1:4]), 1e-8
  )
})

test_that("a residual of zero stays out of the variance model, and takes its prediction", {
  data <- transform(simulated_survey(40), alone = seq_len(40) == 7)
  data$e <- residuals(lm(y ~ x + alone, data))
  expected <- exp(-predict(lm(log(e^2) ~ z, data[-7, ]), data))
  expect_close(weights(fit_wls(y ~ x + alone, data, variance = ~z)), expected, 1e-8)
})

test_that("group weights are 1 over each group's own MSE", {
  errors <- sapply(split(professors, professors$rank), function(own) {
    sigma(lm(salary ~ years_since_phd, own))^2
  })
  fit <- fit_wls(salary ~ years_since_phd, professors, groups = ~rank)
  expect_close(weights(fit), 1 / errors[professors$rank])
  expect_same_fit(fit, lm(salary ~ years_since_phd, professors, weights = 1 / errors[rank]))
})

test_that("a dot stands for the model's own predictors", {
  data <- simulated_survey()
  expect_same_fit(
    fit_wls(y ~ x + group, data, variance = ~.),
    fit_wls(y ~ x + group, data, variance = ~ x + group)
  )
})

test_that("estimated weights multiply sampling weights, and the title says WLS", {
  skip_if_not_installed("survey")
  data <- simulated_survey()
  data$e <- residuals(lm(y ~ x, data, weights = w))
  data$both <- data$w * exp(-fitted(lm(log(e^2) ~ z, data, weights = w)))
  fit <- fit_wls(y ~ x, data, variance = ~z, weights = w, weight_type = "sampling")
  base <- survey::svyglm(y ~ x, survey::svydesign(~1, weights = ~both, data = data))
  expect_same_fit(fit, base, 1e-8)
  expect_match(capture.output(fit)[1], "weighted least squares")
})

test_that("an offset in the variance model is used or refused, and never ignored", {
  data <- simulated_survey()
  fit <- tryCatch(fit_wls(y ~ x, data, variance = ~ offset(log(z))), socreg_error = identity)
  expect_true(inherits(fit, "socreg_error") || sd(weights(fit) * data$z) < 1e-8)
})

test_that("the printout shows the weights' source, and bad requests are explained", {
  expect_snapshot({
    fit_wls(salary / 1000 ~ years_since_phd, professors, variance = ~years_since_phd)
    fit_wls(salary / 1000 ~ years_since_phd, professors, groups = ~rank)
  })
  expect_snapshot(error = TRUE, {
    fit_wls(salary ~ sex, professors, variance = ~rank, groups = ~rank)
    fit_wls(salary ~ sex, professors, variance = "rank")
    fit_wls(happiness ~ years, marriages, groups = ~ I(years > 5))
  })
})
