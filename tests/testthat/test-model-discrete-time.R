test_that("a fit equals glm on the person-period file, under any baseline", {
  data <- transform(spell_survey(), time = pmin(time, 10), entry = pmin(entry, 9))
  periods <- split_spells(Surv(entry, time, ended) ~ x + group + z, data)
  for (link in c("logit", "cloglog")) {
    for (baseline in c(~ factor(period), ~ log(period) + I(period > 3), ~1)) {
      fit <- fit_discrete_time(
        Surv(entry, time, ended) ~ x + group + offset(z / 9), data, link = link, baseline = baseline
      )
      base <- tight_glm(update(baseline, event ~ x + group + offset(z / 9) + .), periods, link)
      expect_close(coef(fit)[1:3], coef(base)[2:4], 1e-6)
      expect_close(logLik(fit), logLik(base))
      if (link == "logit") expect_close(errors_of(fit)[1:3], errors_of(base)[2:4], 1e-6)
      new <- data.frame(x = 1, group = "a", z = 1, period = 1:6)
      hazards <- predict(base, new, "response", TRUE)
      at <- function(type, ...) predict(fit, new[1, ], type, times = 6, ...)
      lasting <- cumprod(1 - hazards$fit)
      expect_close(
        lapply(c("hazard", "survival", "incidence", "restricted_mean"), at),
        c(hazards$fit[6], lasting[6], 1 - lasting[6], 1 + sum(lasting[1:5])), 1e-6
      )
      if (link == "logit") expect_close(at("hazard", se.fit = TRUE)$se.fit, hazards$se.fit[6], 1e-5)
    }
  }
})

test_that("its predictions have the right gradients", {
  skip_if_not_installed("numDeriv")
  fit <- fit_discrete_time(Surv(time, ended) ~ x, spell_survey(60), baseline = ~ poly(period, 2))
  model <- with_values(without_bases(engine_model(fit)), 5)
  for (type in names(timed_types)) {
    total <- function(b) engine_totals(model, b, type, FALSE)
    expect_close(
      total(coef(fit))$gradient, numDeriv::grad(function(b) total(b)$value, coef(fit)), 1e-6
    )
  }
})

test_that("periods in which nobody or everybody has the event raise no alarm", {
  few <- data.frame(
    t = c(1, 1, 1, 3, 3, 3, 3, 3, 4, 4), e = c(1, 1, 0, 1, 1, 1, 0, 0, 1, 1),
    x = c(1, 0, 1, 1, 1, 0, 0, 1, 0, 0)
  )
  expect_silent(fit <- fit_discrete_time(Surv(t, e) ~ x, few))
  expect_printed(coef(fit)[[1]], ".889806")
  expect_equal(as.vector(predict(fit, few[1, ], "hazard", times = c(2, 4))), 0:1)
  expect_snapshot(fit)
  expect_error(fit_discrete_time(Surv(t / 2, e) ~ x, few), class = "socreg_bad_spells")
})
