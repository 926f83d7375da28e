gappy <- simulated_survey(missing = 0.03)

# Runs code as at the console, and then puts back the variables that `...` names.
at_console <- function(.code, ...) {
  values <- list(...)
  rlang::local_bindings(!!!values, .env = globalenv())
  eval(substitute(.code), globalenv())
}

test_that("the formula and the arguments change as for lm", {
  fit <- fit_ols(y ~ x + z, gappy, weights = w)
  base <- lm(y ~ x + z, gappy, weights = w)
  expect_same_fit(update(fit, . ~ . - x + group), update(base, . ~ . - x + group))
  expect_same_fit(update(fit, subset = urban), update(base, subset = urban))
  expect_same_fit(update(fit, data = gappy[1:99, ]), update(base, data = gappy[1:99, ]))
  expect_same_fit(update(fit, weights = NULL), update(base, weights = NULL))
  expect_same_fit(eval(update(fit, . ~ z, evaluate = FALSE)), update(base, . ~ z))
  expect_error(update(fit, . ~ ., gappy), class = "socreg_bad_argument")
})

test_that("removing an argument that was never given changes nothing", {
  fit <- fit_ols(y ~ x, gappy)
  expect_same_fit(update(fit, cluster = NULL), fit)
})

test_that("a named coding is applied again to the categories that remain", {
  effect <- list(group = "effect")
  fit <- fit_ols(y ~ x + group, gappy, contrasts = effect)
  expect_same_fit(update(fit, . ~ x), fit_ols(y ~ x, gappy))
  expect_same_fit(
    update(fit, subset = group != "c"),
    fit_ols(y ~ x + group, gappy, contrasts = effect, subset = group != "c")
  )
})

test_that("a fit made in a function keeps its event, weights, subset and data", {
  make <- function(table, code, size, keep) {
    fit_logit(event ~ x + z, table,
      event = code, weights = size, weight_type = "sampling", subset = keep, cluster = ~school
    )
  }
  updated <- at_console(
    update(fit, . ~ . - z),
    fit = make(gappy, 0, gappy$w, gappy$age > 30),
    table = simulated_survey(seed = 2), code = 1, size = rep(1, 300), keep = rep(TRUE, 300)
  )
  expect_same_fit(updated, fit_logit(event ~ x, gappy,
    event = 0, weights = w, weight_type = "sampling", subset = age > 30, cluster = ~school
  ))
})

test_that("it keeps them when a table of the same name differs only in those columns", {
  make <- function(table) {
    table$w <- table$w^2
    table$school <- table$age
    fit_ols(y ~ x + z, table, weights = w, subset = w > 2, cluster = ~school)
  }
  fit <- make(gappy)
  expect_close(coef(at_console(update(fit), fit = fit, table = gappy)), coef(fit))
})

test_that("a fit made in a loop keeps its event, weights and subset", {
  updated <- at_console(
    {
      for (k in 0:1) {
        fits[[k + 1]] <- socreg::fit_logit(event ~ x + z, table,
          event = k, weights = w^(k + 1), weight_type = "sampling", subset = urban == k
        )
      }
      update(fits[[1]], . ~ . - z)
    },
    table = gappy, fits = list(), k = NULL
  )
  expect_same_fit(updated, fit_logit(event ~ x, gappy,
    event = 0, weights = w, weight_type = "sampling", subset = !urban
  ))
})

test_that("a fit made in a loop keeps its data", {
  fits <- list()
  for (part in split(gappy, gappy$urban)) fits <- c(fits, list(fit_ols(y ~ x + z, part)))
  expected <- lm(y ~ x, gappy, subset = !urban)
  expect_same_fit(update(fits[[1]], . ~ . - z), expected)
  updated <- at_console(
    {
      for (part in parts) fits <- c(fits, list(socreg::fit_ols(y ~ x + z, part)))
      update(fits[[1]], . ~ . - z)
    },
    parts = split(gappy, gappy$urban), fits = list(), part = NULL
  )
  expect_close(coef(updated), coef(expected))
})

test_that("a fit made in a loop keeps its formula's constants and its variance model", {
  updated <- at_console(
    {
      for (k in 1:2) fits[[k]] <- socreg::fit_ols(y ~ I(z^k) + x, table)
      for (on in c(~z, ~age)) {
        fits <- c(fits, list(socreg::fit_wls(y ~ z + x, table, variance = on)))
      }
      list(update(fits[[1]], . ~ . - x), update(fits[[3]], . ~ . - x))
    },
    table = gappy, fits = list(), k = NULL, on = NULL
  )
  expect_close(coef(updated[[1]]), coef(lm(y ~ z, gappy)))
  expect_close(coef(updated[[2]]), coef(fit_wls(y ~ z, gappy, variance = ~z)))
})

test_that("new data are subset by the value that the loop had", {
  fits <- list()
  for (level in c("a", "b")) fits[[level]] <- fit_ols(y ~ x, gappy, subset = group == level)
  expect_equal(nobs(update(fits$a, data = gappy)), nobs(fits$a))
})

test_that("a fit whose data are gone is updated from its own variables", {
  make <- function(gone) fit_wls(y ~ x + z, gone, groups = ~urban, offset = age / 50)
  expect_same_fit(
    update(make(gappy), . ~ . - x), fit_wls(y ~ z, gappy, groups = ~urban, offset = age / 50)
  )
  expect_error(update(make(gappy), . ~ . + region), class = "socreg_unknown_variable")
})
