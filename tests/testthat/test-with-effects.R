test_that("effects takes a fit as it takes lm and glm", {
  skip_if_not_installed("effects")
  local_pair_data()
  expect_like_base(
    alist(
      effects::Effect("kind", m), effects::allEffects(m)$x, effects::effect("x", m),
      effects::predictorEffect("x", m, focal.levels = 4), effects::predictorEffects(m)$kind,
      effects::Effect(c("x", "kind"), m, xlevels = list(x = 0:1), se = list(level = 0.8)),
      effects::Effect("x", m, vcov. = sandwich::vcovHC(m)),
      effects::Effect("x", m, fixed.predictors = list(given.values = "equal", typical = median)),
      effects::Effect("x", m, residuals = TRUE)
    ),
    reduce = function(x) list(as.data.frame(x), x$residuals)
  )
  expect_runs_or_refuses(alist(effects::Effect("kind", m), effects::allEffects(m)))
})

test_that("effects follows a fit's variance and weights", {
  skip_if_not_installed("effects")
  local_pair_data()
  for (fit in unusual_fits()[c("clustered", "frequencies", "sampled", "negbin")]) {
    theirs <- effects::Effect("kind", fit)
    ours <- adjusted_means(fit, ~kind, at = "means", type = "link")
    expect_close(list(theirs$fit, theirs$se), ours[c("estimate", "std.error")], 1e-7)
  }
})

test_that("ggeffects takes a fit as it takes lm and glm", {
  skip_if_not_installed("ggeffects", "2.0.0")
  local_pair_data()
  expect_like_base(
    alist(
      ggeffects::ggpredict(m, "kind"), ggeffects::ggpredict(m, c("x [0, 1]", "kind"), 0.8),
      ggeffects::ggpredict(m, "kind", condition = c(x = 1)), ggeffects::ggemmeans(m, "kind"),
      ggeffects::ggpredict(m, "kind", typical = "median"), ggeffects::ggeffect(m, "kind"),
      ggeffects::ggaverage(m, "kind", type = "response"),
      ggeffects::ggemmeans(m, "kind", vcov = "HC1"),
      ggeffects::predict_response(m, "kind", margin = "marginalmeans", weights = "proportional")
    ),
    alist(
      ggeffects::ggpredict(m, "kind", vcov = "HC1")$predicted,
      ggeffects::ggpredict(m, "kind", type = "simulate"),
      ggeffects::ggpredict(m, "kind", vcov = "CL", vcov_args = list(cluster = ~school))$predicted
    ),
    reduce = function(x) if (is.list(x)) unclass(x)[c("predicted", "conf.low", "conf.high")] else x
  )
  expect_like_base(
    alist(
      ggeffects::ggpredict(m, "kind", vcov = "HC1"),
      ggeffects::ggpredict(m, "kind", interval = "prediction")$conf.low
    ),
    pairs = package_pairs()["linear"]
  )
  expect_runs_or_refuses(alist(ggeffects::ggpredict(m, "kind"), ggeffects::ggemmeans(m, "kind")))
})

test_that("ggeffects gives every model's own predictions, in any version", {
  skip_if_not_installed("ggeffects")
  local_pair_data()
  for (fit in unusual_fits()[c("clustered", "negbin", "tobit")]) {
    theirs <- ggeffects::ggpredict(fit, "kind", condition = c(x = 1))
    expect_close(theirs$predicted, predict(fit, data.frame(x = 1, kind = theirs$x)))
  }
  expect_like_base(
    alist(ggeffects::ggemmeans(m, "kind")$predicted), pairs = package_pairs()[1:2]
  )
})

test_that("multcomp takes a fit as it takes lm and glm", {
  skip_if_not_installed("multcomp")
  local_pair_data()
  tukey <- multcomp::mcp(kind = "Tukey")
  expect_like_base(alist(
    summary(multcomp::glht(m, tukey))$test[c("sigma", "pvalues")],
    confint(multcomp::glht(m, tukey), level = 0.9)$confint,
    summary(multcomp::glht(m, "x <= 0.1"))$test$pvalues,
    summary(multcomp::glht(m, tukey, vcov = sandwich::vcovHC))$test$pvalues,
    summary(multcomp::glht(m, tukey, df = 5, alternative = "less"))$test$pvalues,
    summary(multcomp::glht(m, tukey), multcomp::Chisqtest())$test$pvalue
  ), tolerance = 1e-3)
  fits <- unusual_fits()
  for (fit in fits[c("negbin", "tobit")]) {
    expect_close(coef(multcomp::glht(fit, tukey))[1], coef(fit)[["kindb"]])
  }
  expect_lte(multcomp::glht(fits$clustered, tukey)$df, 11)
})

test_that("ggeffects undoes an outcome's transformation, and counts frequencies", {
  skip_if_not_installed("ggeffects", "2.0.0")
  local_pair_data()
  repeated <- pair_data[rep(1:240, pair_data$count), ]
  pairs <- list(
    logged = list(fit_ols(log(z) ~ x + kind, pair_data), lm(log(z) ~ x + kind, pair_data)),
    shifted = list(fit_ols(log(z + 1) ~ x + kind, pair_data), lm(log(z + 1) ~ x + kind, pair_data)),
    counted = list(unusual_fits()$frequencies, do.call(lm, list(y ~ x + kind, repeated)))
  )
  figures <- function(x) unclass(x)[c("predicted", "conf.low")]
  expect_like_base(pairs = pairs, reduce = figures, alist(
    ggeffects::ggpredict(m, "kind", typical = "median"), ggeffects::ggpredict(m, "x [meansd]"),
    ggeffects::ggemmeans(m, "kind"), ggeffects::ggpredict(m, "kind", back_transform = FALSE)
  ))
})

test_that("other packages' joint tests refuse few clusters", {
  for (package in c("multcomp", "emmeans", "marginaleffects")) skip_if_not_installed(package)
  local_pair_data()
  fit <- unusual_fits()$clustered
  refused <- "socreg_invalid_statistic"
  tests <- multcomp::glht(fit, multcomp::mcp(kind = "Dunnett"))
  expect_error(summary(tests, test = multcomp::Ftest()), class = refused)
  expect_error(emmeans::joint_tests(fit), class = refused)
  expect_error(marginaleffects::hypotheses(fit, joint = "kind"), class = refused)
})
