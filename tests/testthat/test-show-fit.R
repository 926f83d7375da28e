test_that("linear fits print as Table 2.2 does", {
  expect_snapshot({
    fit_ols(happiness ~ years, marriages)
    summary(fit_ols(status_quo ~ age + sex + income, plebiscite, cluster = ~region))
    fit_wls(salary ~ years_since_phd, professors, weights = 1 / years_since_phd)
    quietly(fit_ols(salary ~ 0 + sex + I(sex == "male"), professors))
  })
})

test_that("binary fits print their event, tests and notes", {
  separated <- data.frame(x = rep(0:1, c(40, 8)), y = c(rep(0:1, 20), rep(1, 8)))
  expect_snapshot({
    fit_logit(working ~ age + college, wives)
    summary(fit_probit(cbind(ncases, ncontrols) ~ tobgp, esoph))
    fit_cloglog(working ~ age, wives, weights = age, weight_type = "sampling")
    fit_scobit(vote == "yes" ~ status_quo, plebiscite)
    quietly(fit_scobit(working ~ ., wives))
    quietly(fit_scobit(working ~ ., wives, event = "no"))
    quietly(fit_logit(y ~ x, separated))
    fit_logit(y ~ x, separated, firth = TRUE)
  })
})
