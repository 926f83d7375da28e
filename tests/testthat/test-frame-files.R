as_float <- function(x) readBin(writeBin(x, raw(), size = 4), "double", length(x), size = 4)
data <- limited_survey(300)

test_that("a limit matches after a text file or a float has rounded it", {
  exact <- transform(data, y = pmin(pmax(y, log(3)), log(20)))
  for (fitter in c(fit_tobit, fit_cragg)) {
    fit <- function(y) fitter(y ~ x, list(y = y, x = data$x), left = log(3), right = log(20))
    for (y in list(signif(exact$y, 15), as_float(exact$y), signif(as_float(exact$y), 9))) {
      expect_same_fit(fit(y), fit(exact$y), 1e-5)
    }
  }
})

test_that("a censored model with no censored case names the pile at the edge", {
  expect_snapshot(error = TRUE, {
    fit_tobit(log(hours + 100) ~ age, work_hours)
    fit_tobit(age ~ education, work_hours, left = 35)
  })
  expect_error(fit_tobit(z ~ x, data), class = "socreg_bad_outcome")
})

test_that("limits may differ by row", {
  skip_if_not_installed("survival")
  data$low <- ifelse(data$urban, 1.5, -Inf)
  data$high <- 2.5 + data$count / 4
  data$y <- pmin(pmax(data$y, data$low), data$high)
  data$high[1:3] <- NA
  fit <- fit_tobit(y ~ x + group, data, left = low, right = high)
  peer <- survival::survreg(
    survival::Surv(
      replace(y, y <= low, NA), replace(y, y >= high, NA), type = "interval2"
    ) ~ x + group,
    data[-(1:3), ],
    dist = "gaussian"
  )
  expect_peer(fit, coef(peer), sqrt(diag(vcov(peer)))[1:4], logLik(peer), 1e-6)
  expect_close(model_test(fit)$statistic, 2 * diff(peer$loglik), 1e-6)
  new <- data[4:9, ]
  index <- predict(fit, new, "latent")
  expect_close(
    predict(fit, new, "probability"),
    pnorm(new$high, index, sigma(fit)) - pnorm(new$low, index, sigma(fit))
  )
  drawn <- simulate(fit, seed = 1)[[1]]
  expect_true(all(drawn >= data$low[-(1:3)] & drawn <= data$high[-(1:3)]))
  expect_same_fit(update(fit, . ~ x, data = model_data(fit)), update(fit, . ~ x))
  expect_true(attr(compare_with_base(fit), "agrees"))
  expect_output(print(summary(fit)), "below at low")
})

test_that("a column of one limit gives what that number gives", {
  data$zero <- 0
  for (name in c("tobit", "truncated", "cragg")) {
    fits <- list(fit_model(name, data), fit_model(name, data, left = quote(zero)))
    expect_same_fit(fits[[1]], fits[[2]], 1e-7)
    results <- lapply(
      fits, function(fit) c(r_squared(fit), partial_effects(fit, at = "means")$estimate)
    )
    expect_close(results[[1]], results[[2]], 1e-6)
  }
})

test_that("value labels are shown, in a warning for a number and in tables for categories", {
  skip_if_not_installed("haven")
  data$language <- haven::labelled(rep(1:3, 100), c(English = 1, French = 2, Other = 3))
  data$years <- haven::labelled(replace(data$age, 1:2, 99), c(refused = 99))
  data$female <- haven::labelled(rep(0:1, 150), c(male = 0, female = 1))
  expect_snapshot(invisible(fit_ols(y ~ language + log(years), data)))
  expect_warning(fit_poisson(years ~ x, data), class = "socreg_labelled_values")
  expect_no_warning(fit_ols(y ~ as.numeric(language) + female + years, data, subset = years < 99))
  expect_no_warning(fit <- fit_ols(y ~ factor(language) * x, data))
  expect_named(coef(fit), names(coef(lm(y ~ factor(language) * x, data))))
  for (result in list(
    fit, model_table(fit), partial_effects(fit), adjusted_means(fit, ~language)
  )) {
    expect_output(print(result), "French")
  }
  mean_at <- function(value) adjusted_means(fit, at = list(language = value))$estimate
  expect_identical(mean_at("French"), mean_at(2))
})

test_that("Unicode forms of one level are similar levels", {
  for (other in c("Que\u0301bec", "Qu\u00e9bec\u200b", "QU\u00c9BEC")) {
    data$place <- rep(c("Qu\u00e9bec", other, "Ontario"), 100)
    expect_warning(fit_ols(y ~ place, data), class = "socreg_similar_levels")
  }
  data$place <- rep(c("Qu\u00e9bec", "Qu\u00e8bec", "Ontario"), 100)
  expect_no_warning(fit_ols(y ~ place, data))
})
