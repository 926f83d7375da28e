test_that("a linear model's effects have its coefficients' covariance", {
  fit <- fit_ols(salary ~ years_since_phd + rank, professors, vcov = "HC1")
  effects <- partial_effects(fit)
  expect_equal(unname(coef(effects)), unname(coef(fit)[-1]))
  expect_equal(unname(vcov(effects)), unname(vcov(fit)[-1, -1]))
})

test_that("the covariance of predicted probabilities is the delta method's", {
  fit <- fit_logit(working ~ age + college, wives)
  means <- adjusted_means(fit, ~college, at = list(age = c(35, 50)))
  x <- cbind(1, means$age, means$college == "yes")
  gradients <- x * dlogis(drop(x %*% coef(fit)))
  expect_equal(unname(vcov(means)), gradients %*% vcov(fit) %*% t(gradients))
  expect_identical(names(coef(means))[1], "college = no, age = 35")
  differences <- rbind(c(-1, 1, 0, 0), c(0, 0, -1, 1))
  expect_equal(unname(vcov(pairs(means))), differences %*% vcov(means) %*% t(differences))
})

test_that("every table's covariance gives its own standard errors", {
  tables <- list(
    category_contrasts(fit_multinomial(vote ~ age + sex, plebiscite)),
    turning_point(fit_ols(salary ~ poly(years_since_phd, 2), professors)),
    mcdonald_moffitt(fit_tobit(articles ~ sex + young_children, biochemists, left = 0))
  )
  for (table in tables) expect_equal(unname(sqrt(diag(vcov(table)))), table$std.error)
})

test_that("chosen rows keep their covariance, and edited ones are refused", {
  effects <- partial_effects(fit_probit(working ~ age + college + young_children, wives))
  expect_equal(vcov(effects[c(3, 1), ]), vcov(effects)[c(3, 1), c(3, 1)])
  effects$estimate <- 100 * effects$estimate
  expect_error(vcov(effects), class = "socreg_data_changed")
  expect_error(coef(odds_ratios(fit_logit(working ~ age, wives))), class = "socreg_error")
})
