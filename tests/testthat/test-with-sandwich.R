skip_if_not_installed("sandwich")

test_that("sandwich gives for a fit what it gives for base R's", {
  data <- limited_survey(missing = 0.03)
  pairs <- base_pairs(data)
  expect_as_base(sandwich::estfun, pairs = pairs)
  expect_as_base(sandwich::bread, pairs = pairs)
  expect_as_base(sandwich::sandwich, pairs = pairs)
  expect_as_base(sandwich::vcovHC, pairs = pairs)
  expect_as_base(function(fit) sandwich::vcovCL(fit, ~school), pairs = pairs)
  for (type in c("HC0", "HC1", "HC3")) {
    expect_as_base(
      function(fit) suppressWarnings(sandwich::vcovCL(fit, data$school, type)), pairs = pairs
    )
  }
})

test_that("it agrees with each other model's own robust variance", {
  data <- limited_survey()
  for (name in setdiff(names(limited_models), "two_steps")) {
    fit <- fit_model(name, data)
    expect_close(sandwich::sandwich(fit), vcov(fit, "HC0"), 1e-6, floor = 1e-6)
    expect_close(
      sandwich::vcovCL(fit, data$school), allow_few_clusters(vcov(fit, "HC0", ~school, data)), 1e-6,
      floor = 1e-6
    )
  }
  skip_if_not_installed("pscl")
  peer <- pscl::hurdle(visits ~ x, data, reltol = 1e-14)
  expect_close(
    sandwich::vcovHC(fit_poisson(visits ~ x, data, zeros = "hurdle")), sandwich::sandwich(peer),
    1e-3
  )
})

test_that("it counts cases and not rows, and refuses what it would get wrong", {
  data <- simulated_survey()
  data$count[1:20] <- 0
  rows <- data[rep(1:300, data$count), ]
  fit <- fit_ols(y ~ x, data, weights = count, weight_type = "frequency")
  expect_close(sandwich::sandwich(fit), sandwich::sandwich(lm(y ~ x, rows)))
  expect_close(sandwich::vcovCL(fit, ~school), sandwich::vcovCL(lm(y ~ x, rows), ~school))
  expect_error(sandwich::vcovHC(fit_ridge(y ~ x, data)), class = "socreg_invalid_statistic")
  expect_error(
    sandwich::vcovCL(fit_scobit(vote == "yes" ~ status_quo, plebiscite), ~region, "HC3"),
    "one index"
  )
  fit <- fit_ols(y ~ x, data)
  data <- data[order(data$x), ]
  expect_error(sandwich::vcovCL(fit, ~school), class = "socreg_data_changed")
})
