gappy <- simulated_survey(missing = 0.03)

# Runs code as at the console, and then puts back the variables that `...` names.
at_console <- function(.code, ...) {
  values <- list(...)
  rlang::local_bindings(!!!values, .env = globalenv())
  eval(substitute(.code), globalenv())
}

test_that("the formula and the arguments change as for lm", {
  fit <- fit_ols(y ~ x + z, gappy, weights = w, weight_type = "precision")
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
  local_allow("few_clusters")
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
    fit_ols(
      y ~ x + z, table, weights = w, subset = w > 2, cluster = ~school, weight_type = "precision"
    )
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

test_that("a fit made in a loop keeps its data, or says which two it could mean", {
  parts <- split(gappy, gappy$urban)
  expected <- lm(y ~ x, gappy, subset = !urban)
  fits <- lapply(parts, function(part) fit_ols(y ~ x + z, part))
  part <- parts[[2]]
  expect_same_fit(update(fits[[1]], . ~ . - z), expected)
  for (k in 1:2) fits[[k]] <- fit_ols(y ~ x + z, parts[[k]])
  expect_same_fit(update(fits[[1]], . ~ . - z + group), update(expected, . ~ . + group))
  for (part in parts) fits <- c(fits, list(fit_ols(y ~ x + z, part)))
  expect_snapshot(error = TRUE, update(fits[[3]], . ~ . - z))
  expect_same_fit(update(fits[[3]], . ~ . - z, data = model_data(fits[[3]])), expected)
})

test_that("corrected data are never refitted as they were, unless that is asked for", {
  edits <- list(
    function(d) transform(d, x = replace(x, 1:5, NA)), function(d) d[300:1, ],
    function(d) transform(d, x = replace(x, is.na(x), 0)), function(d) transform(d, w = w^2),
    function(d) transform(d, school = age), function(d) transform(d, age = rev(age))
  )
  make <- function(formula, d) {
    fit_wls(formula, d, weights = w, cluster = ~school, subset = age > 20)
  }
  for (edit in edits) {
    d <- gappy
    fit <- fit_wls(y ~ x + z, d, weights = w, cluster = ~school, subset = age > 20)
    whole <- fit_wls(y ~ x + z, d[-1, ], weights = w, cluster = ~school, subset = age > 20)
    d <- edit(d)
    expect_error(update(fit, . ~ . - z), class = "socreg_data_changed")
    expect_error(update(whole, . ~ . - z), class = "socreg_data_changed")
    expect_same_fit(update(fit), make(y ~ x + z, d))
    expect_same_fit(update(fit, . ~ . - z, data = d), make(y ~ x, d))
    expect_same_fit(update(fit, . ~ . - z, data = model_data(fit)), make(y ~ x, gappy))
  }
  y <- gappy$y
  x <- gappy$x
  fit <- fit_ols(y ~ x)
  x <- x * 2
  expect_error(update(fit, vcov = "HC3"), class = "socreg_data_changed")
  expect_close(coef(update(fit)), coef(fit) / 1:2)
})

test_that("a written term reads the workspace now, and an old term keeps its constant", {
  k <- 1
  bend <- function(v) v^2
  fit <- fit_ols(y ~ poly(age, k) + bend(x), gappy)
  k <- 3
  bend <- function(v) abs(v)
  expect_length(coef(update(fit, . ~ poly(age, k))), 4)
  expect_length(coef(update(fit, . ~ . - poly(age, k))), 2)
  expect_close(
    coef(update(fit, . ~ . + I(z^k) + bend(z - 2))),
    coef(lm(y ~ poly(age, 1) + I(x^2) + I(z^3) + abs(z - 2), gappy))
  )
})

test_that("a second part that is spelled out takes no offset", {
  fit <- fit_poisson(articles ~ sex + offset(log(prestige)), biochemists, zeros = "inflated")
  expect_same_fit(
    update(fit, . ~ . | . + married),
    fit_poisson(
      articles ~ sex + offset(log(prestige)) | sex + married, biochemists, zeros = "inflated"
    )
  )
})

test_that("a subset's own rows keep the constants and the design of the whole data", {
  local_allow("few_clusters")
  make <- function(formula, gone) {
    fit_logit(formula, gone, subset = urban, weights = w, weight_type = "sampling", cluster = ~age)
  }
  fit <- make(event ~ scale(z) + I(age - mean(age)) + x, na.omit(gappy))
  expect_same_fit(
    update(fit, . ~ . - x), make(event ~ scale(z) + I(age - mean(age)), na.omit(gappy))
  )
  expect_error(update(fit, subset = NULL), class = "socreg_data_changed")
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

test_that("a column or constant picked by a loop's variable keeps its fitted value", {
  data <- professors
  fits <- list()
  options <- list(k = 2)
  for (name in c("years_since_phd", "years_of_service")) {
    fits[[name]] <- fit_ols(salary ~ I(data[[name]] / options$k), data)
  }
  options$k <- 5
  expected <- coef(lm(salary ~ I(years_since_phd / 2) + sex, data))
  expect_close(unname(coef(update(fits[[1]], . ~ . + sex))), unname(expected), 1e-10)
  own <- update(fits[[1]], data = model_data(fits[[1]]))
  expect_identical(coef(own), coef(fits[[1]]))
})

test_that("a summary of rows that the fit lacks, or of unrepeated rows, is refused", {
  fit <- fit_ols(salary ~ years_since_phd, professors, subset = rank == "full")
  expect_error(
    update(fit, . ~ I(years_since_phd > median(years_since_phd)), data = model_data(fit)),
    class = "socreg_data_changed"
  )
  expect_s3_class(update(fit, . ~ log(years_since_phd), data = model_data(fit)), "socreg_ols")
  table <- data.frame(x = 1:8, y = c(2, 1, 4, 3, 7, 5, 9, 8), n = c(30, 20, 1, 1, 1, 2, 1, 1))
  expect_error(
    fit_ols(y ~ x, table, weights = n, weight_type = "frequency", subset = x > median(x)),
    "summary of the rows"
  )
})
