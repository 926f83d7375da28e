test_that("the published log likelihoods are reached", {
  fits <- list(
    poisson_articles = fit_poisson(articles ~ ., biochemists),
    negbin_articles = fit_negbin(articles ~ ., biochemists),
    zip_articles = fit_poisson(articles ~ . | ., biochemists, zeros = "inflated")
  )
  for (case in names(fits)) expect_printed(logLik(fits[[case]]), published(case, "loglik"))
})

test_that("a Poisson is glm's, with its exposure, residuals and influence", {
  data <- limited_survey(missing = 0.03)
  formula <- visits ~ x * group + offset(log(w))
  fit <- fit_poisson(formula, data)
  peer <- glm(formula, poisson, data, control = list(epsilon = 1e-14))
  peer <- update(peer, start = coef(peer))
  expect_same_fit(fit, peer, 1e-7)
  expect_close(
    c(deviance(fit), fit$null.deviance, AIC(fit)), c(deviance(peer), peer$null.deviance, AIC(peer)),
    1e-8
  )
  for (type in c("deviance", "pearson", "working", "response")) {
    expect_close(residuals(fit, type), residuals(peer, type), 1e-6, floor = 1e-3)
  }
  expect_close(cooks.distance(fit), cooks.distance(peer), 1e-5)
  expect_close(anova(fit, test = "Rao")$Rao, anova(peer, test = "Rao")$Rao, 1e-5)
  skip_if_not_installed("sandwich")
  expect_close(vcov(fit, "HC3"), sandwich::vcovHC(peer, "HC3"), 1e-6)
  expect_close(allow_few_clusters(vcov(fit, "HC0", ~school)), sandwich::vcovCL(peer, ~school), 1e-6)
})

test_that("a negative binomial is MASS's", {
  skip_if_not_installed("MASS")
  fit <- fit_negbin(articles ~ ., biochemists, vcov = "expected")
  peer <- MASS::glm.nb(articles ~ ., biochemists, control = glm.control(1e-12))
  errors <- c(errors_of(peer), peer$SE.theta / peer$theta)
  expect_peer(fit, c(coef(peer), log(peer$theta)), errors, logLik(peer), 1e-4)
  expect_close(residuals(fit), residuals(peer), 1e-5)
  expect_close(hatvalues(fit), hatvalues(peer), 1e-5)
})

test_that("hurdle and inflated models are pscl's, with their predictions", {
  skip_if_not_installed("pscl")
  formula <- articles ~ sex + young_children + offset(log(prestige)) | mentor_articles + married
  for (zeros in c("hurdle", "inflated")) {
    for (distribution in c("poisson", "negbin")) {
      fit <- get(paste0("fit_", distribution))(formula, biochemists, zeros = zeros)
      fitter <- if (zeros == "hurdle") pscl::hurdle else pscl::zeroinfl
      peer <- fitter(formula, biochemists, dist = distribution, reltol = 1e-14)
      expect_identical(names(coef(fit))[1:6], names(coef(peer)))
      expect_peer(fit, coef(peer), errors_of(peer), logLik(peer), 1e-3)
      expect_close(fitted(fit), fitted(peer), 1e-3)
      expect_close(residuals(fit), residuals(peer, "pearson"), 1e-3, floor = 1)
      expect_close(predict(fit, type = "prob"), predict(peer, type = "prob"), 1e-3, floor = 1e-2)
    }
  }
})

test_that("a truncated model is a hurdle's count part", {
  for (fitter in c(fit_poisson, fit_negbin)) {
    whole <- fitter(articles ~ sex + prestige | 1, biochemists, zeros = "hurdle")
    part <- fitter(
      articles ~ sex + prestige, biochemists, zeros = "truncated", subset = articles > 0
    )
    expect_close(c(coef(part), errors_of(part)), c(coef(whole)[-4], errors_of(whole)[-4]), 1e-7)
    probabilities <- predict(part, biochemists[1:3, ], "probability", counts = 1:400)
    expect_close(rowSums(probabilities), rep(1, 3))
    expect_close(probabilities %*% 1:400, predict(part, biochemists[1:3, ]))
  }
})

test_that("overdispersion is tested with the boundary's p-value", {
  data <- transform(limited_survey(60), y = pmin(visits, 4))
  poisson <- fit_poisson(y ~ x, data)
  negbin <- fit_negbin(y ~ x, data)
  statistic <- 2 * as.numeric(logLik(negbin) - logLik(poisson))
  expected <- c(statistic, pchisq(statistic, 1, lower.tail = FALSE) / 2)
  for (fit in list(poisson, negbin)) {
    expect_close(overdispersion_test(fit)[c("statistic", "p.value")], expected, 1e-7)
  }
  expect_gt(statistic, 1)
  expect_close(anova(poisson, negbin)[2, "Pr(>Chi)"], expected[2], 1e-7)
  mean <- fitted(poisson)
  line <- coef(summary(lm(I(((data$y - mean)^2 - data$y) / mean) ~ 0 + mean)))
  expect_close(
    overdispersion_test(poisson, "regression")[c("estimate", "statistic")], line[c(1, 3)], 1e-7
  )
})

test_that("counts in the billions converge", {
  data <- withr::with_seed(
    1, transform(limited_survey(), y = round(1e9 * exp(0.3 * x + rnorm(400) / 50)))
  )
  expect_close(coef(fit_poisson(y ~ x, data)), coef(glm(y ~ x, poisson, data)), 1e-8)
  expect_no_warning(fit <- fit_negbin(y ~ x, data))
  expect_close(exp(coef(fit)[["log_theta"]]), 2500, 0.2)
})

test_that("two-part formulas update, and keep their own offsets and contrasts", {
  fit <- fit_poisson(
    articles ~ sex | married, biochemists, zeros = "hurdle", contrasts = list(married = "effect")
  )
  expect_named(
    coef(update(fit, . ~ . + prestige | .))[c(3, 5)], c("count_prestige", "zero_marriedno")
  )
  shifted <- fit_poisson(articles ~ 1 | offset(prestige), biochemists, zeros = "hurdle")
  expect_close(
    coef(shifted)[2], coef(fit_logit(articles > 0 ~ offset(prestige), biochemists)), 1e-8
  )
})

test_that("a deviance is measured from the saturated model, and nothing else is called one", {
  skip_if_not_installed("MASS")
  formula <- articles ~ sex + mentor_articles + offset(log(prestige))
  fit <- fit_negbin(formula, biochemists)
  peer <- MASS::glm.nb(formula, biochemists, control = glm.control(1e-12))
  expect_close(c(deviance(fit), fit$null.deviance), c(deviance(peer), peer$null.deviance), 1e-7)
  expect_close(deviance(fit), sum(residuals(fit)^2))
  expect_false(any(grepl("Dev", c(names(anova(fit)), names(drop1(fit))))))
  expect_no_match(capture.output(summary(update(fit, zeros = "hurdle"))), "^(Null d|D)eviance")
  offset <- fit_negbin(articles ~ sex, biochemists, offset = log(prestige), vcov = "expected")
  expect_true(attr(compare_with_base(offset), "agrees"))
})

test_that("truncated counts are drawn from their distribution, at any mean", {
  data <- limited_survey(300)
  for (name in c("truncated_poisson", "truncated_negbin")) {
    fit <- fit_model(name, data, "1")
    drawn <- unlist(simulate(fit, 100, seed = 1))
    expected <- predict(fit, type = "probability", counts = 1:8)[1, ]
    counts <- tabulate(pmin(drawn, 9))
    expect_gt(chisq.test(counts, p = c(expected, 1 - sum(expected)))$p.value, 0.001)
    huge <- update(fit, 1e7 * positive ~ .)
    expect_close(mean(unlist(simulate(huge, 20, seed = 1))), fitted(huge)[1], 0.05)
  }
})
