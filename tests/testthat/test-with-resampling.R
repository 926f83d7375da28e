test_that("sandwich's other estimators and its resampling take a fit as they take lm and glm", {
  skip_if_not_installed("sandwich")
  local_pair_data()
  expect_like_base(
    alist(
      sandwich::vcovBS(m, R = 8), sandwich::vcovBS(m, ~school, R = 8),
      sandwich::vcovHC(m, "HC4"), sandwich::vcovCL(m, ~school),
      sandwich::vcovHC(m, sandwich = FALSE), sandwich::NeweyWest(m), sandwich::vcovOPG(m),
      sandwich::vcovCL(m, ~school, type = "HC2"), sandwich::vcovCL(m, ~school, cadjust = FALSE)
    ),
    alist(
      sandwich::vcovJK(m, ~school), sandwich::vcovJK(m, ~school, center = "estimate"),
      sandwich::vcovBS(m, pair_data$school, R = 8), sandwich::vcovBS(m, R = 8, type = "wild"),
      sandwich::vcovHAC(m), sandwich::vcovPL(m, ~school), sandwich::vcovBS(m, ~ school + age, R = 4)
    )
  )
  expect_runs_or_refuses(alist(sandwich::vcovBS(m, R = 3), sandwich::vcovHC(m, "HC4")))
})

test_that("clubSandwich takes a fit as it takes lm and glm", {
  skip_if_not_installed("clubSandwich")
  local_pair_data()
  school <- function(m) pair_data$school[as.integer(rownames(model.frame(m)))]
  expect_like_base(alist(
    clubSandwich::vcovCR(m, school(m), "CR0"), clubSandwich::vcovCR(m, school(m), "CR1S"),
    clubSandwich::vcovCR(m, school(m), "CR2", inverse_var = FALSE),
    clubSandwich::vcovCR(m, school(m), "CR3", form = "meat"),
    clubSandwich::coef_test(m, "CR2", cluster = school(m)),
    clubSandwich::coef_test(m, "CR2", test = "saddlepoint", cluster = school(m)),
    clubSandwich::conf_int(m, "CR2", level = 0.9, cluster = school(m)),
    clubSandwich::Wald_test(m, clubSandwich::constrain_zero(2:3), "CR2", cluster = school(m))
  ))
  fit <- fit_ols(y ~ x + kind, pair_data, cluster = ~school)
  expect_close(clubSandwich::coef_test(fit, "CR2")$p_Satt, coef(summary(fit))[, 4], 1e-7)
  expect_runs_or_refuses(alist(clubSandwich::coef_test(m, "CR2", cluster = pair_data$school)))
})

test_that("frequencies count as repeated rows in clubSandwich", {
  skip_if_not_installed("clubSandwich")
  local_pair_data()
  fit <- fit_ols(y ~ x, pair_data, weights = count, weight_type = "frequency")
  repeated <- na.omit(pair_data[rep(1:240, pair_data$count), c("y", "x", "school")])
  expect_equal(
    numbers_in(clubSandwich::coef_test(fit, "CR2", cluster = pair_data$school)),
    numbers_in(clubSandwich::coef_test(lm(y ~ x, repeated), "CR2", cluster = repeated$school))
  )
})

test_that("sandwich has a fit's own rows under na.exclude, and after a loop", {
  skip_if_not_installed("sandwich")
  local_pair_data()
  padded <- list(excluded = evalq(envir = globalenv(), list(
    socreg::fit_ols(y ~ x + kind, pair_data, na.action = na.exclude),
    lm(y ~ x + kind, pair_data, na.action = na.exclude)
  )))
  expect_like_base(pairs = padded, alist(
    sandwich::vcovCL(m, ~school), sandwich::sandwich(m), sandwich::NeweyWest(m),
    sandwich::vcovOPG(m), sandwich::vcovBS(m, ~school, R = 5), dffits(m)
  ))
  fits <- list()
  for (k in 0:1) fits[[k + 1]] <- fit_ols(y ~ z, pair_data, subset = (seq_along(y) > 120) == k)
  first <- pair_data[1:120, ]
  expect_close(sandwich::vcovCL(fits[[1]], ~age), sandwich::vcovCL(lm(y ~ z, first), first$age))
})
