# The log-log model of an event is the cloglog model of its absence, with the signs reversed.
loglog_sample <- function() {
  withr::local_seed(12)
  data <- data.frame(x = rnorm(600), g = factor(sample(1:3, 600, TRUE)), id = 1:600 %% 20)
  data$y <- rbinom(600, 1, exp(-exp(-0.2 - 0.8 * data$x)))
  transform(data, absent = 1 - y, w = rpois(600, 1) + 1)
}

test_that("it agrees with glm on the reversed outcome", {
  data <- loglog_sample()
  fit <- fit_loglog(y ~ x + g + offset(w / 10), data, weights = w, weight_type = "frequency")
  peer <- glm(
    absent ~ x + g + offset(-w / 10), binomial("cloglog"), data,
    weights = w, control = list(epsilon = 1e-14, maxit = 100)
  )
  expect_close(coef(fit), -coef(peer), 1e-6)
  expect_close(vcov(fit), vcov(peer), 1e-6)
  expect_close(fitted(fit), 1 - fitted(peer), 1e-6)
  expect_close(fit$null.deviance, peer$null.deviance, 1e-8)
})

test_that("its tools mirror the cloglog's", {
  data <- loglog_sample()
  for (cluster in list(NULL, ~id)) {
    fit <- fit_loglog(y ~ x + g, data, cluster = cluster)
    mirror <- fit_cloglog(absent ~ x + g, data, cluster = cluster)
    expect_close(confint(fit)[, 1], -confint(mirror)[, 2], 1e-6)
    expect_close(r_squared(fit), r_squared(mirror), 1e-6)
    expect_close(partial_effects(fit)$estimate, -partial_effects(mirror)$estimate, 1e-6)
    expect_close(partial_effects(fit)$std.error, partial_effects(mirror)$std.error, 1e-6)
    expect_close(residuals(fit, "deviance"), -residuals(mirror, "deviance"), 1e-6)
    expect_close(cooks.distance(fit), cooks.distance(mirror), 1e-6)
    expect_close(link_test(fit)$p.value, link_test(mirror)$p.value, 1e-5)
  }
})

test_that("its slope is steepest where P is 1 / e", {
  data <- loglog_sample()
  fit <- fit_loglog(y ~ x, data)
  mirror <- fit_cloglog(absent ~ x, data)
  expect_close(peak_sensitivity(fit)$estimate[1], exp(-1), 1e-6)
  expect_close(peak_sensitivity(mirror)$estimate[1], 1 - exp(-1), 1e-6)
})

test_that("far tails stay exact, and separation gives infinite estimates", {
  data <- loglog_sample()
  fit <- fit_loglog(y ~ x, data)
  index <- quietly(predict(fit, data.frame(x = -7), type = "link"))
  p <- quietly(predict(fit, data.frame(x = -7), type = "response"))
  expect_close(log(p), -exp(-index), 1e-10)
  data$never <- data$y == 0 & data$g == 1 & data$w == 1
  errors <- function(fit) partial_effects(fit, "x")$std.error
  expect_close(
    quietly(errors(fit_loglog(y ~ x + never, data))),
    quietly(errors(fit_cloglog(absent ~ x + never, data))), 1e-6
  )
  data$y[data$g == 3] <- 1
  expect_warning(fit <- fit_loglog(y ~ x + g, data), class = "socreg_separation")
  expect_identical(coef(fit)[["g3"]], Inf)
})

test_that("its glm can be updated", {
  data <- loglog_sample()
  smaller <- update(as_glm(fit_loglog(y ~ x + g, data)), . ~ . - g)
  expect_close(coef(smaller), coef(fit_loglog(y ~ x, data)), 1e-4)
})
