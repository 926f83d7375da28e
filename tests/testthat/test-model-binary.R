test_that("the methods agree with glm's", {
  formula <- working ~ young_children * college + age + offset(log_wage / 4)
  for (link in names(binary_fitters)) {
    fit <- binary_fitters[[link]](formula, wives)
    base <- tight_glm(formula, wives, link)
    for (method in list(
      coef, vcov, fitted, logLik, AIC, BIC, nobs, deviance, df.residual, residuals,
      function(x) coef(summary(x)), function(x) x$linear.predictors, function(x) x$y
    )) {
      expect_equal(method(fit), method(base), tolerance = 1e-7)
    }
    expect_close(fit$null.deviance, base$null.deviance, 1e-7)
    expect_equal(confint(fit), confint.default(base), tolerance = 1e-7)
    for (type in c("response", "working", "pearson", "deviance", "partial")) {
      expect_equal(residuals(fit, type), residuals(base, type), tolerance = 1e-7)
    }
    for (type in c("link", "response")) {
      expect_equal(
        predict(fit, wives[1:9, ], type, se.fit = TRUE)[1:2],
        predict(base, wives[1:9, ], type, se.fit = TRUE)[1:2],
        tolerance = 1e-7
      )
    }
    index <- predict(base, wives[1:9, ], se.fit = TRUE)
    expect_close(
      predict(fit, wives[1:9, ], interval = "confidence", level = 0.9)[, "upr"],
      base$family$linkinv(index$fit + qnorm(0.95) * index$se.fit), 1e-7
    )
  }
})

test_that("Stata's figures are reproduced", {
  auto <- reference("auto.csv")
  lbw <- reference("lbw.csv")
  fits <- list(
    probit_auto = fit_probit(foreign ~ weight + mpg, auto, vcov = "observed"),
    logit_auto = fit_logit(foreign ~ weight + mpg, auto),
    logit_lbw = fit_logit(low ~ age + lwt + factor(race) + smoke + ptl + ht + ui, lbw)
  )
  for (case in names(fits)) {
    fit <- fits[[case]]
    expect_printed(coef(fit), published(case, "coef"), 1e-6)
    expect_printed(errors_of(fit), published(case, "se"), 1e-5)
    expect_printed(logLik(fit), published(case, "loglik"))
    expect_printed(model_test(fit)$statistic, published(case, "lr_chi2"))
  }
  robust <- update(fits$probit_auto, vcov = "robust")
  expect_printed(errors_of(robust), published("probit_auto", "robust_se"), 1e-5)
  expect_printed(model_test(robust)$statistic, published("probit_auto", "robust_wald_chi2"))
  robust <- update(fits$logit_lbw, vcov = "robust")
  expect_printed(
    exp(coef(robust)) * errors_of(robust), published("logit_lbw", "odds_ratio_robust_se"), 1e-5
  )
})

test_that("every way of writing the outcome gives one fit", {
  data <- transform(wives,
    one = as.integer(working == "yes"), true = working == "yes",
    text = as.character(working), coded = 2 - (working == "yes")
  )
  expected <- fit_probit(working ~ age, data)
  expect_same_fit(fit_probit(one ~ age, data), expected)
  expect_same_fit(fit_probit(true ~ age, data), expected)
  expect_same_fit(fit_probit(text ~ age, data), expected)
  expect_same_fit(fit_probit(coded ~ age, data, event = 1), expected)
  expect_same_fit(fit_probit(cbind(one, 1 - one) ~ age, data), expected)
  expect_close(coef(fit_probit(one ~ age, data, event = 0)), -coef(expected))
  expect_close(coef(fit_probit(text ~ age, data, event = "no")), -coef(expected))
})

test_that("grouped outcomes have glm's estimates and residuals", {
  data <- transform(esoph, trials = ncases + ncontrols)
  base <- tight_glm(cbind(ncases, ncontrols) ~ agegp + alcgp, data, "cloglog")
  for (fit in list(
    fit_cloglog(cbind(ncases, ncontrols) ~ agegp + alcgp, data),
    fit_cloglog(ncases / trials ~ agegp + alcgp, data, weights = trials)
  )) {
    expect_same_fit(fit, base, 1e-7)
    expect_equal(residuals(fit), residuals(base), tolerance = 1e-7)
    expect_equal(residuals(fit, "pearson"), residuals(base, "pearson"), tolerance = 1e-7)
    expect_equal(nobs(fit), sum(data$trials))
  }
})

test_that("profile intervals are glm's", {
  formula <- working ~ young_children + age + college
  for (link in names(binary_fitters)) {
    fit <- binary_fitters[[link]](formula, wives)
    limits <- confint(fit, method = "profile")
    base <- glm(formula, binomial(link), wives)
    expect_equal(limits, suppressMessages(confint(base)), tolerance = 1e-3)
    # glm interpolates, so check one limit against its definition too.
    held <- tight_glm(working ~ young_children + college, wives, link,
      offset = limits["age", 2] * wives$age
    )
    expect_close(deviance(held) - deviance(fit), qchisq(0.95, 1), 1e-6)
  }
})

test_that("Firth's estimates are brglm2's", {
  skip_if_not_installed("brglm2")
  data <- simulated_survey(60)
  data$event[data$region == "isles"] <- 1
  formula <- event ~ x + region + offset(z / 10)
  base <- glm(formula, binomial, data,
    weights = count, method = brglm2::brglmFit, type = "AS_mean", epsilon = 1e-12, maxit = 500
  )
  fit <- fit_logit(formula, data, weights = count, weight_type = "frequency", firth = TRUE)
  expect_same_fit(fit, base, 1e-6)
})
