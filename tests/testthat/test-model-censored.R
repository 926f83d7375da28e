hours <- hours ~ other_income + education + experience + I(experience^2) + age + young_children
working <- update(hours, hours > 0 ~ .)

test_that("tobit agrees with survival, with either limit or both", {
  skip_if_not_installed("survival")
  data <- transform(work_hours, capped = pmin(hours, 2000))
  for (fit in list(
    fit_tobit(hours, data), fit_tobit(update(hours, capped ~ .), data, right = 2000),
    fit_tobit(update(hours, -hours ~ .), data, left = -Inf, right = 0)
  )) {
    compared <- compare_with_base(fit)
    expect_peer(
      fit, compared$base_estimate, compared$base_std.error, attr(compared, "log_likelihood")[2],
      1e-6
    )
  }
  peer <- survival::survreg(
    survival::Surv(hours, hours > 0, type = "left") ~ age, data, dist = "gaussian"
  )
  fit <- fit_tobit(hours ~ age, data)
  expect_close(
    c(logLik(fit), fit$null_likelihood, sigma(fit)), c(rev(peer$loglik), peer$scale), 1e-8
  )
})

test_that("the outcome's units do not matter", {
  fit <- fit_tobit(hours ~ age, work_hours)
  for (unit in c(1e-9, 1e9)) {
    scaled <- fit_tobit(I(hours * unit) ~ age, work_hours)
    expect_close(coef(scaled), c(coef(fit)[1:2] * unit, coef(fit)[3] + log(unit)), 1e-8)
  }
})

test_that("truncated regression agrees with truncreg, and Cragg's with its two parts", {
  skip_if_not_installed("truncreg")
  data <- transform(work_hours, hours = hours / 1000)
  fit <- fit_truncated(hours, data, subset = hours > 0)
  peer <- truncreg::truncreg(hours, data[data$hours > 0, ], method = "NR")
  expect_peer(fit, coef(peer)[1:7], errors_of(peer)[1:7], logLik(peer))
  probit <- fit_probit(working, data, vcov = "observed")
  cragg <- fit_cragg(hours, data)
  expect_close(coef(cragg), c(coef(fit)[1:7], coef(probit), coef(fit)[8]), 1e-7)
  gain <- 2 * as.numeric(logLik(fit) + logLik(probit) - logLik(fit_tobit(hours, data)))
  expect_close(cragg_test(cragg)[c("statistic", "parameter")], c(gain, 7), 1e-8)
  expect_close(cragg_test(fit_tobit(hours, data))$statistic, gain, 1e-8)
  mirrored <- fit_cragg(update(hours, 5 - hours ~ .), data, left = -Inf, right = 5)
  expect_close(fitted(mirrored), 5 - fitted(cragg), 1e-7)
  robust <- function(fit) cragg_test(update(fit, vcov = "robust"))$statistic
  expect_close(
    robust(fit_cragg(update(hours, -hours ~ .), data, left = -Inf, right = 0)), robust(cragg), 1e-6
  )
})

test_that("the three means are the integrals that define them", {
  fit <- fit_tobit(spent ~ x, limited_survey(), right = 3)
  new <- data.frame(x = 1)
  mean <- unname(predict(fit, new, "latent"))
  over <- function(f, from, to) {
    integrate(function(y) f(y) * dnorm(y, mean, sigma(fit)), from, to, rel.tol = 1e-12)$value
  }
  inside <- diff(pnorm(c(0, 3), mean, sigma(fit)))
  expect_close(predict(fit, new, "probability"), inside)
  expect_close(predict(fit, new, "conditional"), over(identity, 0, 3) / inside)
  expect_close(predict(fit, new), over(identity, 0, 3) + 3 * pnorm(mean - 3, 0, sigma(fit)))
})

test_that("McDonald and Moffitt's parts follow their formula", {
  fit <- fit_tobit(hours ~ education + age, work_hours)
  z <- sum(coef(fit)[1:3] * colMeans(model.matrix(fit))) / sigma(fit)
  mills <- dnorm(z) / pnorm(z)
  table <- mcdonald_moffitt(fit, "education")
  expect_close(table$estimate[3], pnorm(z) * coef(fit)[2], 1e-7)
  expect_close(table$share, c(1 - z * mills - mills^2, z * mills + mills^2, 1), 1e-7)
})

test_that("Heckman's model agrees with sampleSelection, by either method", {
  skip_if_not_installed("sampleSelection")
  wage <- log(wage) ~ education + experience + I(experience^2)
  order <- c(8:11, 1:7)
  fit <- fit_heckman(wage, work_hours, selection = working)
  peer <- sampleSelection::selection(working, wage, work_hours)
  expect_peer(fit, coef(peer)[order], errors_of(peer)[order], logLik(peer))
  expect_close(c(fit$sigma, fit$rho), coef(peer)[12:13], 1e-4)
  separate <- logLik(fit_probit(working, work_hours)) + logLik(fit_ols(wage, work_hours))
  expect_close(selection_test(fit)$statistic, 2 * (logLik(fit) - separate), 1e-6)
  steps <- update(fit, method = "twostep")
  peer <- sampleSelection::heckit(working, wage, work_hours)
  expect_close(c(coef(steps), steps$sigma, steps$rho), coef(peer)[c(order, 12:14)], 1e-5)
  expect_close(errors_of(steps), errors_of(peer)[c(order, 12)], 1e-5)
  expect_error(AIC(steps), class = "socreg_invalid_statistic")
})

test_that("Heckman's likelihood is climbed to its highest peak", {
  skip_if_not_installed("sampleSelection")
  wage <- wage ~ education + experience
  data <- transform(work_hours, income = other_income + ifelse(hours > 0, hours * wage / 1000, 0))
  fit <- fit_heckman(wage, data, selection = hours > 0 ~ age + education + income)
  from <- function(start) {
    sampleSelection::selection(hours > 0 ~ age + education + income, wage, data, start = start)
  }
  expect_gt(as.numeric(logLik(fit)), as.numeric(logLik(from(NULL))) + 10)
  expect_close(logLik(from(c(coef(fit)[c(4:7, 1:3)], fit$sigma, fit$rho))), logLik(fit), 1e-9)
})

test_that("the outcome and its own predictors may be missing or infinite where unselected", {
  data <- limited_survey()
  fit <- fit_heckman(pay ~ z + group, data, selection = chosen ~ x + age)
  data$pay[!data$chosen] <- -Inf
  data[!data$chosen, c("z", "group")] <- NA
  gappy <- update(fit, data = data)
  expect_same_fit(gappy, fit, 1e-8)
  expect_identical(unname(is.na(fitted(gappy))), !data$chosen)
  expect_close(predict(gappy, type = "probability"), predict(fit, type = "probability"), 1e-7)
  expect_close(partial_effects(gappy, "z")$estimate, coef(fit)["z"], 1e-6)
  data$pay[which(data$chosen)[1]] <- NA
  expect_equal(nobs(update(fit, data = data)), 399)
})

test_that("a pile just inside either of two limits is refused", {
  withr::local_seed(3)
  data <- data.frame(x = rnorm(400))
  data$y <- pmin(pmax(2 + 2 * data$x + rnorm(400), 0), 4)
  expect_error(fit_tobit(y ~ x, data, left = 0, right = 4.01), class = "socreg_error")
})
