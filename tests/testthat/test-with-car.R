test_that("car's tests and plots take a fit as they take lm and glm", {
  skip_if_not_installed("car")
  local_pair_data()
  last_p <- function(table) stats::na.omit(table[[ncol(table)]])
  expect_like_base(
    alist(
      last_p(car::Anova(m)), last_p(car::Anova(m, type = 3)), car::vif(m),
      last_p(car::Anova(m, singular.ok = TRUE)), last_p(car::linearHypothesis(m, "x = 0.1")),
      last_p(car::linearHypothesis(m, c("x", "kindb"), rhs = c(1, 0), test = "Chisq")),
      last_p(car::linearHypothesis(m, "x", vcov. = sandwich::vcovHC)),
      car::deltaMethod(m, "x / kindb", level = 0.9), car::outlierTest(m)[1:3],
      car::outlierTest(m, cutoff = Inf, n.max = 3)[1:3], car::avPlots(m), car::avPlot(m, "x"),
      car::influencePlot(m), car::residualPlots(m), length(car::crPlots(m)),
      car::durbinWatsonTest(m, reps = 20)[1:3], car::Confint(m, vcov. = vcov(m)),
      length(car::influenceIndexPlot(m)), car::compareCoefs(m, m)
    ),
    alist(
      last_p(car::Anova(m, test.statistic = "F")), car::vif(m, type = "predictor")[[1]],
      last_p(car::Anova(m, test.statistic = "F", error.estimate = "deviance")),
      car::Boot(m, R = 10)$t, length(car::mmps(m)), car::S(m)$coefficients
    )
  )
  expect_like_base(
    alist(
      last_p(car::Anova(m, white.adjust = TRUE)), last_p(car::Anova(m, white.adjust = "hc4")),
      last_p(car::Anova(m, vcov. = sandwich::vcovHC(m))), car::hccm(m, "hc1"),
      last_p(car::linearHypothesis(m, "x", white.adjust = TRUE)), car::ncvTest(m)$p,
      car::ncvTest(m, ~age)$p, car::qqPlot(m, reps = 20), car::spreadLevelPlot(m),
      length(car::leveragePlots(m))
    ),
    pairs = package_pairs()[c("linear", "weighted")]
  )
  expect_like_base(
    alist(
      last_p(car::Anova(m, test.statistic = "LR", singular.ok = TRUE)),
      last_p(car::Anova(m, vcov. = sandwich::vcovHC(m), test.statistic = "Wald"))
    ),
    pairs = package_pairs()[c("logit", "poisson")]
  )
  expect_runs_or_refuses(alist(
    car::Anova(m), car::avPlots(m), car::outlierTest(m), car::residualPlots(m), car::ncvTest(m),
    car::Confint(m), car::vif(m), car::influencePlot(m)
  ))
})

test_that("joint tests in car and lmtest are the fit's own under few clusters", {
  skip_if_not_installed("car")
  skip_if_not_installed("lmtest")
  local_pair_data()
  fit <- fit_ols(y ~ x + kind, pair_data[!is.na(pair_data$kind), ], cluster = ~school)
  p <- wald_test(fit, "kind")$p.value
  expect_close(car::Anova(fit)["kind", "Pr(>F)"], p)
  expect_close(car::linearHypothesis(fit, c("kindb", "kindc"))[2, "Pr(>F)"], p)
  expect_close(lmtest::waldtest(update(fit, . ~ x), fit)[2, "Pr(>F)"], p)
  expect_error(car::outlierTest(fit), "as_lm", class = "socreg_invalid_statistic")
})
