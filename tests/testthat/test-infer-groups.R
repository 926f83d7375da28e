data <- simulated_survey(missing = 0.03)
data <- data[!is.na(data$group), ]

expect_f_test <- function(test, pooled, free) {
  expected <- anova(lm(pooled, data), lm(free, data))[2, c("F", "Df", "Res.Df", "Pr(>F)")]
  expect_close(test[1:3], expected, 1e-8)
}

test_that("the Chow test is the F test of the interactions", {
  fit <- fit_ols(y ~ x + poly(z, 2) + offset(w), data)
  free <- y ~ (x + poly(z, 2)) * group + offset(w)
  expect_f_test(chow_test(fit, ~group), formula(fit), free)
  expect_f_test(chow_test(fit, ~group, FALSE), update(formula(fit), . ~ . + group), free)
  expect_f_test(chow_test(fit_ols(y ~ x, data), ~ group + urban), y ~ x, y ~ x * group * urban)
  expect_f_test(chow_test(fit_ols(y ~ x * group, data), ~group), y ~ x, y ~ x * group)
  own <- lapply(split(data, data$group), function(own) coef(lm(y ~ x, own)))
  expect_close(chow_test(fit_ols(y ~ x, data), ~group)$table[-1], own)
})

test_that("a group with fewer cases than coefficients gives Chow's forecast test", {
  expect_f_test(
    chow_test(fit_ols(age ~ z + w, data), ~ I(seq_along(z) <= 2)),
    age ~ z + w, age ~ (z + w) * I(seq_along(z) <= 2)
  )
})

test_that("a predictor stays in the model when the groups are cut from it", {
  test <- chow_test(fit_ols(y ~ age + x, data), ~ I(age > 40))
  expect_f_test(test, y ~ age + x, y ~ (age + x) * I(age > 40))
})

test_that("a model written with an intercept for each group is the same model", {
  test <- chow_test(fit_ols(y ~ 0 + group + x, data), ~group)
  expect_f_test(test, y ~ x, y ~ x * group)
})

test_that("a model written with a slope for each group is the same model", {
  expect_f_test(chow_test(fit_ols(y ~ group / x, data), ~group), y ~ x, y ~ x * group)
})

test_that("each link gets a likelihood-ratio test, or a Wald test under sampling weights", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    pooled <- fitter(vote == "yes" ~ status_quo, plebiscite)
    free <- update(pooled, . ~ . * sex)
    expect_close(chow_test(pooled, ~sex)[1:2], c(deviance(pooled) - deviance(free), 2), 1e-7)
    sampled <- function(fit) update(fit, weights = age, weight_type = "sampling")
    free <- sampled(free)
    b <- coef(free)[3:4]
    expected <- sum(b * solve(vcov(free)[3:4, 3:4], b)) / 2
    expect_close(chow_test(sampled(pooled), ~sex)$statistic, expected, 1e-6)
  }
})

test_that("the robust test is lmtest's", {
  skip_if_not_installed("lmtest")
  skip_if_not_installed("sandwich")
  theirs <- lmtest::waldtest(lm(y ~ x, data), lm(y ~ x * group, data), vcov = sandwich::vcovHC)
  expect_close(chow_test(fit_ols(y ~ x, data, vcov = "HC3"), ~group)$statistic, theirs$F[2], 1e-9)
})

test_that("the printout has each group's coefficients, and bad groups are explained", {
  fit <- fit_logit(working ~ young_children + age, wives)
  expect_snapshot(chow_test(fit, ~college))
  expect_snapshot(error = TRUE, {
    chow_test(fit, "college")
    chow_test(fit, ~ I(age > 0))
    chow_test(fit_ols(y ~ x, data), ~region)
    chow_test(fit_ols(y ~ group, data), ~group, intercept = FALSE)
  })
})

test_that("groups print their value labels, and their near twins draw a warning", {
  skip_if_not_installed("haven")
  data <- professors
  data$field <- haven::labelled(as.numeric(data$discipline), c(Theory = 1, Practice = 2))
  data$typed <- rep_len(c("north", "North", "south"), nrow(data))
  fit <- fit_ols(salary ~ years_since_phd, data)
  expect_output(print(chow_test(fit, ~field)), "Theory\\s+Practice")
  expect_warning(chow_test(fit, ~typed), class = "socreg_similar_levels")
})
