distributions <- c("weibull", "exponential", "lognormal", "loglogistic", "gompertz", "piecewise")
fit_shape <- function(distribution, formula, data, ...) {
  breaks <- if (distribution == "piecewise") c(3, 7)
  fit_duration(formula, data, distribution = distribution, breaks = breaks, ...)
}

test_that("known figures, and the cases that break other packages, come out right", {
  fit <- fit_duration(rossi_formula, prisoners)
  expect_printed(coef(fit)[[2]], ".272163")
  expect_printed(sigma(fit), ".712405")
  expect_printed(as.numeric(logLik(fit)), "-679.916564")
  hard <- data.frame(t = c(7, 56, 7, 9, 60, 50), e = c(0, 1, 1, 0, 1, 1), x = 0:1)
  fit <- fit_duration(Surv(t, e) ~ x, hard)
  expect_close(c(coef(fit)[1:2], sigma(fit)), c(3.761514, .217479, .499432), 1e-5)
  apart <- data.frame(t = c(2, 3, 5, 7, 4, 6, 8, 9), e = rep(1:0, each = 4), x = rep(0:1, each = 4))
  expect_warning(fit <- fit_duration(Surv(t, e) ~ x, apart), class = "socreg_separation")
  expect_close(c(coef(fit)[1:2], sigma(fit)), c(1.572573, Inf, .412770), 1e-5)
  expect_snapshot(fit_duration(Surv(week, arrested) ~ aid + age, prisoners))
})

test_that("the accelerated models match survreg under every kind of censoring", {
  skip_if_not_installed("survival")
  data <- transform(spell_survey(), lower = replace(time - 2 * urban, time <= 2, NA))
  data$upper <- ifelse(data$ended == 1 | is.na(data$lower), data$time, NA)
  formulas <- c(
    Surv(time, ended) ~ x + group, Surv(lower, upper, type = "interval2") ~ x,
    Surv(time, ended, type = "left") ~ x
  )
  for (formula in lapply(formulas, for_survival)) {
    for (name in distributions[1:4]) {
      fit <- fit_shape(name, formula, data)
      base <- survival::survreg(formula, data, dist = name)
      estimates <- c(coef(base), if (name != "exponential") log(base$scale))
      expect_peer(fit, estimates, sqrt(diag(vcov(base))), logLik(base))
      expect_close(fitted(fit), predict(base, type = "quantile", p = 0.5), 1e-4)
    }
    data$made <- eval(formula[[2]], data, environment(formula))
    expect_close(
      coef(fit_duration(made ~ x, data)), coef(fit_duration(update(formula, . ~ x), data))
    )
  }
})

test_that("cutting spells changes no model, and a piecewise one is Poisson's", {
  data <- spell_survey()
  pieces <- split_spells(Surv(entry, time, ended) ~ x, data, breaks = c(3, 7))
  for (name in distributions) {
    expect_same_fit(
      fit_shape(name, Surv(entry, time, ended) ~ x, data),
      fit_shape(name, Surv(start, stop, event) ~ x, pieces, id = case), 1e-7
    )
  }
  base <- glm(
    event ~ x + factor(period), poisson, pieces, offset = log(stop - start), epsilon = 1e-13
  )
  fit <- fit_shape("piecewise", Surv(entry, time, ended) ~ x, data)
  expect_close(coef(summary(fit))[, 1:2], coef(summary(base))[, 1:2], 1e-6)
})

test_that("each likelihood is its own survival curve's, with the right derivatives", {
  skip_if_not_installed("numDeriv")
  data <- transform(spell_survey(60), lower = time - 0.5 * urban)
  data$upper <- ifelse(data$ended == 1, data$time, NA)
  for (name in distributions) {
    fit <- fit_shape(name, Surv(lower, upper, type = "interval2") ~ x, data)
    own <- function(type, times) diag(predict(fit, type = type, times = times))
    chances <- ifelse(
      data$lower == data$time & data$ended == 1,
      own("hazard", data$lower) * own("survival", data$lower),
      own("survival", data$lower) - data$ended * own("survival", data$time)
    )
    expect_close(logLik(fit), sum(log(chances)), 1e-9)
    model <- without_bases(engine_model(fit))
    at <- coef(fit) + 0.05
    total <- function(b, request = "observed") engine_totals(model, b, request, TRUE)
    expect_close(total(at)$gradient, numDeriv::grad(function(b) total(b)$value, at), 1e-6)
    expect_close(
      -total(at)$information, numDeriv::jacobian(function(b) total(b)$gradient, at), 1e-6, 1
    )
    model <- with_values(model, 5.5)
    for (type in c("median", names(timed_types))) {
      slopes <- numDeriv::grad(function(b) total(b, type)$value, at)
      expect_close(total(at, type)$gradient, slopes, 1e-6, floor = 1e-3)
    }
    curve <- function(times) drop(predict(fit, data[1, ], "survival", times = times))
    expect_close(curve(predict(fit, data[1, ], "median")), 0.5)
    area <- sum(
      mapply(function(a, b) integrate(curve, a, b, rel.tol = 1e-10)$value, c(0, 3, 7), c(3, 7, 12))
    )
    expect_close(predict(fit, data[1, ], "restricted_mean", times = 12), area, 1e-8)
  }
})

test_that("ratios and simulations follow from the model", {
  fit <- fit_duration(Surv(week, arrested) ~ aid + age, prisoners)
  hazards <- predict(fit, data.frame(aid = c("no", "yes"), age = 30), "hazard", times = 9)
  expect_close(hazard_ratios(fit)$estimate[1], hazards[2] / hazards[1])
  expect_close(time_ratios(fit)$estimate, exp(coef(fit)[2:3]))
  b <- coef(fit)
  gradient <- c(0, -1, 0, b[[2]]) / sigma(fit)
  expect_close(
    hazard_ratios(fit)$statistic[1],
    -b[[2]] / sigma(fit) / sqrt(drop(gradient %*% vcov(fit) %*% gradient))
  )
  expect_error(
    hazard_ratios(update(fit, distribution = "lognormal")), class = "socreg_invalid_statistic"
  )
  draws <- unlist(simulate(fit, 5, seed = 1))
  expect_close(mean(draws < fitted(fit)), 0.5, 0.06)
})
