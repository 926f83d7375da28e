data <- simulated_survey(150)

seeded <- function(...) withr::with_seed(1, bootstrap_fit(...))
draws <- function(...) attr(seeded(...), "replicates")

test_that("a replicate is the whole fit repeated on the drawn rows", {
  local_allow("extreme_weights")
  drawn <- data[withr::with_seed(1, sample.int(150, replace = TRUE)), ]
  for (fit in list(
    fit_ols(y ~ x + group, data), fit_wls(y ~ x, data, weights = w),
    fit_wls(y ~ x, data, variance = ~z), fit_wls(y ~ x, data, groups = ~urban),
    fit_ridge(y ~ x + z, data), fit_pcr(y ~ x + z, data), fit_exponential(z ~ x, data),
    fit_lpm(event ~ x, data, method = "wls"), fit_logit(event ~ x, data, firth = TRUE),
    fit_probit(event ~ x, data, weights = w, weight_type = "sampling"),
    fit_cloglog(event ~ x + offset(z / 4), data, vcov = "robust")
  )) {
    expect_close(draws(fit, 2)[1, ], coef(update(fit, data = drawn)), 1e-6)
  }
})

test_that("scobit's replicates estimate alpha again, on the rows used", {
  used <- na.omit(plebiscite[c("vote", "status_quo")])
  drawn <- used[withr::with_seed(1, sample.int(nrow(used), replace = TRUE)), ]
  fit <- fit_scobit(vote == "yes" ~ status_quo, plebiscite)
  expect_close(draws(fit, 2)[1, ], coef(update(fit, data = drawn)), 1e-5)
})

test_that("clusters are drawn whole", {
  local_allow("few_clusters")
  members <- split(1:150, factor(data$school, unique(data$school)))
  rows <- unlist(members[withr::with_seed(1, sample.int(length(members), replace = TRUE))])
  expected <- coef(lm(y ~ x, data[rows, ]))
  expect_close(draws(fit_ols(y ~ x, data), 2, ~school)[1, ], expected)
  expect_close(draws(fit_ols(y ~ x, data, cluster = ~school), 2)[1, ], expected)
})

test_that("frequencies and grouped outcomes are drawn as single cases", {
  for (fit in list(
    fit_logit(Survived ~ Sex, as.data.frame(Titanic), weights = Freq, weight_type = "frequency"),
    fit_logit(cbind(ncases, ncontrols) ~ as.numeric(agegp), esoph)
  )) {
    expect_close(seeded(fit, 400)$std.error, errors_of(fit, type = "HC0"), 0.12)
  }
})

test_that("the table summarises the draws, which follow the seed", {
  fit <- fit_ols(y ~ x, data)
  found <- seeded(fit, 199, level = 0.9)
  replicates <- attr(found, "replicates")
  expect_identical(seeded(fit, 199, level = 0.9), found)
  expect_false(identical(withr::with_seed(2, bootstrap_fit(fit, 199))$bias, found$bias))
  expect_close(found$bias, colMeans(replicates) - coef(fit))
  expect_close(found$std.error, errors_of(found))
  expect_close(found[2, c("conf.low", "conf.high")], sort(replicates[, 2])[c(10, 190)])
  expect_close(confint(found, "x", 0.8), sort(replicates[, 2])[c(20, 180)])
})

test_that("separated and aliased draws are counted, reported and left out", {
  rare <- data.frame(x = rep(0:1, c(37, 3)), y = rep_len(0:1, 40))
  kinds <- withr::with_seed(1, replicate(100, {
    drawn <- rare[sample.int(40, replace = TRUE), ]
    length(unique(drawn$y[drawn$x == 1]))
  }))
  expect_warning(found <- seeded(fit_logit(y ~ x, rare), 100), class = "socreg_failed_replicates")
  expect_equal(
    attr(found, "failures")[c("separated", "aliased")],
    c(separated = sum(kinds == 1), aliased = sum(kinds == 0))
  )
  expect_equal(nrow(attr(found, "replicates")), sum(kinds == 2))
  expect_snapshot(found)
  expect_snapshot(error = TRUE, {
    bootstrap_fit(fit_ols(y ~ x, data), 1)
    bootstrap_fit(fit_ols(y ~ x, data, cluster = ~ school + region))
  })
})

test_that("billions of cases are drawn", {
  withr::local_seed(1)
  fit <- fit_ols(mpg ~ wt, mtcars, weights = rep(125e6, 32), weight_type = "frequency")
  expect_close(bootstrap_fit(fit, 300)$std.error, errors_of(fit, "HC0"), 0.15)
})
