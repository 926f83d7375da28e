inflated_sample <- function(seed) {
  withr::local_seed(seed)
  n <- sample(c(300, 1000), 1)
  data <- data.frame(x = rnorm(n), z = rnorm(n), g = rbinom(n, 1, 0.5))
  zero <- plogis(sample(c(-1, -2, -3), 1) + 0.5 * data$z)
  mean <- exp(0.3 + 0.4 * data$x - 0.3 * data$g)
  transform(data, y = rnbinom(n, mu = mean, size = 1.5) * rbinom(n, 1, 1 - zero))
}

test_that("random starts find no higher peak of an inflated model", {
  for (seed in c(44, 79, 1:4)) {
    data <- inflated_sample(seed)
    fit <- quietly(fit_negbin(y ~ x + z + g, data, zeros = "inflated"))
    prepared <- prepare_indexes(unclass(fit))
    withr::local_seed(seed)
    heights <- replicate(20, {
      start <- c(0.3, 0.4, 0, -0.3, rnorm(4, c(-4, 0, 0, 0), 4), 0)
      found <- climb_from(start, prepared, engine_model(prepared))
      if (found$is_peak) found$value else -Inf
    })
    expect_lte(max(heights), as.numeric(logLik(fit)) + 1e-6)
  }
})

test_that("the textbook's lower peak is named, and a start reaches it", {
  skip_if_not_installed("AER")
  data("PSID1976", package = "AER", envir = environment())
  expect_no_warning(fit <- fit_heckman(
    wage ~ experience + I(experience^2) + education + city, PSID1976,
    selection = participation ~ age + I(age^2) + fincome + I(youngkids + oldkids > 0) + education
  ))
  expect_gt(fit$rho, 0.99)
  expect_output(print(fit), "rho\\s+=\\s+-0.132")
  expect_warning(
    lower <- update(fit, start = fit$peaks$start[[2]]), "not the maximum",
    class = "socreg_rival_peaks"
  )
  expect_printed(c(lower$rho, logLik(lower)), c("-0.132", "-1581.258"))
})

test_that("a category of zeros is separation in an inflated model", {
  withr::local_seed(1)
  data <- data.frame(x = rnorm(400), g = rep(c("a", "b", "z"), c(190, 190, 20)))
  data$y <- rnbinom(
    400, mu = exp(1 + 0.3 * data$x), size = 4
  ) * rbinom(400, 1, 0.7) * (data$g != "z")
  for (fitter in c(fit_poisson, fit_negbin)) {
    for (reference in c("a", "z")) {
      data$g <- relevel(factor(data$g), reference)
      expect_warning(
        fit <- fitter(y ~ x + g, data, zeros = "inflated"), class = "socreg_separation"
      )
      rest <- fitter(y ~ x + g, data, zeros = "inflated", subset = g != "z")
      expect_close(
        c(logLik(fit), coef(fit)["count_x"]), c(logLik(rest), coef(rest)["count_x"]), 1e-6
      )
      expect_close(
        partial_effects(fit, "x")$estimate, 0.95 * partial_effects(rest, "x")$estimate, 1e-5
      )
    }
  }
})
