test_that("base R's tools take a fit as they take lm and glm", {
  local_pair_data()
  expect_like_base(
    alist(
      dffits(m), covratio(m), lm.influence(m)$hat, hatvalues(m), rstandard(m, type = "pearson"),
      family(m)$linkinv(0.3), nchar(variable.names(m)), kappa(m), dummy.coef(m)$kind,
      summary(m)$cov.unscaled, summary(m)$df, extractAIC(m, scale = 2, k = 3)[2],
      length(plot(m, which = 1:6)), length(plot(m, 2, id.n = 1))
    ),
    alist(
      influence.measures(m)$infmat, rstandard(m, type = "predictive"), rstandard(m, sd = 2),
      cooks.distance(m, sd = 2), logLik(m, REML = TRUE), hatvalues(m, infl = list(hat = 1)),
      predict(m, type = "terms", terms = "x"), summary(m, dispersion = 2)$coefficients,
      vcov(m, dispersion = 2), anova(m, dispersion = 2, test = "F")[, 1], confint.default(m)
    )
  )
  pairs <- package_pairs()
  expect_like_base(
    alist(influence.measures(m)$infmat, summary(m)$residuals, summary(m)[["fstatistic"]]),
    pairs = pairs[c("linear", "weighted")]
  )
  expect_like_base(
    alist(summary(m)$aic, summary(m)$dispersion, summary(m)$deviance.resid, summary(m)$cov.scaled),
    pairs = pairs[c("logit", "poisson")]
  )
  expect_equal(
    TukeyHSD(fit_ols(weight ~ group, PlantGrowth), conf.level = 0.9)$group,
    TukeyHSD(aov(weight ~ group, PlantGrowth), conf.level = 0.9)$group
  )
  expect_runs_or_refuses(alist(dffits(m), plot(m, 1), TukeyHSD(m, "kind"), family(m)))
})

test_that("a model with no link refuses to give one, and the refusal names the way out", {
  local_pair_data()
  fits <- unusual_fits()
  for (fit in fits[c("hurdle", "tobit", "ordinal", "multinomial")]) {
    expect_error(family(fit), class = "socreg_invalid_statistic")
    expect_error(fit$family, class = "socreg_invalid_statistic")
  }
  expect_identical(family(fits$negbin)$link, "log")
  expect_snapshot(error = TRUE, {
    family(fits$tobit)
    TukeyHSD(fit_ols(y ~ kind, pair_data, cluster = ~school))
    influence.measures(fits$clustered)
  })
})

test_that("a twin refits on the fit's own rows, whatever has become of the data", {
  data <- transform(wives, status = ifelse(working == "yes", 1, 2))
  fit <- fit_logit(status ~ age + college, data, event = 1, subset = age > 35)
  data <- data[1:5, ]
  expect_close(coef(update(base_twin(fit, "A test"))), coef(fit), 1e-6)
})
