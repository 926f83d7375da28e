test_that("tidy, glance and augment have broom's columns and values", {
  skip_if_not_installed("broom")
  loadNamespace("broom")
  for (pair in base_pairs()[-2]) {
    expect_equal(tidy(pair[[1]]), tidy(pair[[2]]), tolerance = 1e-6)
    expect_equal(glance(pair[[1]]), glance(pair[[2]]), tolerance = 1e-6, ignore_attr = TRUE)
    theirs <- augment(pair[[2]])
    expect_equal(augment(pair[[1]])[names(theirs)], theirs, tolerance = 1e-6, ignore_attr = TRUE)
  }
  fit <- fit_ols(salary ~ years_since_phd, professors)
  expect_equal(
    augment(fit, newdata = professors[1:3, ], interval = "prediction", se_fit = TRUE)[7:10],
    augment(as_lm(fit), newdata = professors[1:3, ], interval = "prediction", se_fit = TRUE)[7:10],
    ignore_attr = TRUE
  )
})

test_that("they cover every model", {
  data <- limited_survey(missing = 0.03)
  for (name in names(limited_models)) {
    fit <- fit_model(name, data)
    expect_close(
      tidy(fit, conf.int = TRUE)[c(2, 3, 6, 7)], c(coef(fit), errors_of(fit), confint(fit))
    )
    expect_equal(glance(fit)$nobs, nobs(fit))
    expect_equal(augment(fit, data)$w, data$w[-fit$na.action])
  }
  expect_true(all(is.na(tidy(fit_ridge(y ~ x, data), conf.int = TRUE)[4:7])))
  expect_true(is.na(glance(fit_logit(event ~ x, data, weights = w, weight_type = "sampling"))$AIC))
})

test_that("mice pools fits as it pools base R's", {
  skip_if_not_installed("mice")
  imputed <- mice::mice(mice::nhanes2, m = 3, maxit = 2, printFlag = FALSE, seed = 1)
  pooled <- function(fits) summary(mice::pool(fits))[-1]
  expect_close(
    pooled(with(imputed, fit_ols(chl ~ bmi + age))), pooled(with(imputed, lm(chl ~ bmi + age))),
    1e-8
  )
  expect_close(
    pooled(with(imputed, fit_logit(hyp ~ bmi))), pooled(with(imputed, glm(hyp ~ bmi, binomial))),
    1e-3
  )
  fits <- with(imputed, fit_multinomial(age ~ bmi))
  expect_close(mice::pool(fits)$pooled$estimate, rowMeans(sapply(fits$analyses, coef)))
})
