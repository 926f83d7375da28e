data <- simulated_survey()

test_that("a formula inside a term reads the data, and not variables of the same name", {
  x <- z <- age <- seq_len(300)
  fit <- fit_ols(y ~ resid(lm(x ~ z)), data)
  expect_close(coef(fit), coef(lm(data$y ~ resid(lm(data$x ~ data$z)))))
  expect_error(predict(fit, data[1:3, ]), class = "socreg_not_replayable")

  when <- function(rule, otherwise) {
    ifelse(eval(rule[[2]], environment(rule)), rule[[3]], otherwise)
  }
  fit <- fit_ols(y ~ when(age < 30 ~ "young", "old"), data)
  base <- lm(y ~ I(age < 30), data)
  expect_close(coef(fit), coef(base))
  expect_close(predict(fit, data[11:30, ]), fitted(base)[11:30])
})

test_that("64-bit IDs above 2^53 stay distinct", {
  skip_if_not_installed("bit64")
  data$id <- bit64::as.integer64("9007199254740992") + data$school
  expect_same_fit(fit_ols(y ~ x, data, cluster = ~id), fit_ols(y ~ x, data, cluster = ~school))
  expect_close(fitted(fit_ols(y ~ factor(id), data)), fitted(lm(y ~ factor(school), data)))
})

test_that("declared missing codes drop out of an extracted data frame", {
  skip_if_not_installed("haven")
  items <- data.frame(y = data$y, b = data$z)
  items$a <- haven::labelled_spss(replace(data$x, 1:3, 999), na_values = 999)
  expected <- coef(lm(y ~ I((x + z) / 2), data[-(1:3), ]))
  expect_close(coef(fit_ols(y ~ rowMeans(items[c("a", "b")]), items)), expected)
  expect_close(coef(fit_ols(y ~ rowMeans(items[, -1]), items)), expected)
})

test_that("sampling weights with a subset or missing values give svyglm's tables", {
  local_allow("few_clusters")
  skip_if_not_installed("survey")
  gappy <- simulated_survey(500, missing = 0.05)
  for (cluster in list(NULL, ~school)) {
    units <- if (is.null(cluster)) ~1 else cluster
    design <- survey::svydesign(units, weights = ~w, data = gappy)
    fit <- fit_ols(y ~ x + group, gappy, weights = w, weight_type = "sampling", cluster = cluster)
    expect_same_fit(fit, survey::svyglm(y ~ x + group, design), 1e-8)
    fit <- fit_logit(event ~ x + group, gappy,
      weights = w, weight_type = "sampling", cluster = cluster, subset = school > 8
    )
    base <- do.call(survey::svyglm, list(
      event ~ x + group, subset(design, school > 8),
      family = quasibinomial(), start = coef(fit)
    ))
    expect_close(coef(summary(fit)), coef(summary(base)), 1e-6)
  }
})

test_that("model.matrix() builds new rows with the fit's constants and categories", {
  formula <- y ~ poly(z, 2) + group * x + scale(age)
  rows <- which(data$group == "a")[1:5]
  expected <- model.matrix(lm(formula, data))[rows, ]
  actual <- model.matrix(fit_ols(formula, data), data = droplevels(data[rows, names(data) != "y"]))
  expect_identical(dimnames(actual), dimnames(expected))
  expect_close(actual, expected, floor = 1)
})

test_that("bars and dates as text are refused, and a logical or is not", {
  data$day <- format(as.Date("2020-01-01") + data$age)
  expect_snapshot(error = TRUE, {
    fit_ols(y ~ x | group, data)
    fit_logit(event ~ x + (1 | school), data)
    fit_ols(y ~ day, data)
  })
  expect_error(fit_ols(y ~ x + (x || school), data), class = "socreg_bad_formula")
  expect_same_fit(fit_ols(y ~ I(urban | x > 1), data), lm(y ~ I(urban | x > 1), data))
  expect_close(coef(fit_ols(y ~ as.Date(day), data))[2], coef(lm(y ~ age, data))[2])
})

test_that("dates as text are refused as spreadsheets and Stata write them too", {
  days <- as.Date("2020-01-01") + data$age
  stata <- paste0(format(days, "%d"), tolower(month.abb)[as.POSIXlt(days)$mon + 1], "2020")
  for (day in list(format(days, "%d/%m/%Y"), format(days, "%Y-%m-%d 12:00"), stata)) {
    expect_error(fit_ols(y ~ day, data), class = "socreg_dates_as_text")
  }
})
