data <- simulated_survey(120)

test_that("tibbles, data.tables, lists and the workspace give one fit", {
  skip_if_not_installed("data.table")
  skip_if_not_installed("tibble")
  expected <- lm(y ~ x + region, data)
  for (form in list(tibble::as_tibble, data.table::as.data.table, as.list, list2env)) {
    expect_same_fit(fit_ols(y ~ x + region, form(data)), expected)
  }
  expect_same_fit(with(data, fit_ols(y ~ x + region)), expected)
})

test_that("declared missing codes drop out before any transformation", {
  skip_if_not_installed("haven")
  coded <- data
  coded$z <- haven::labelled_spss(
    replace(data$z, 1:6, c(999, 999, 999, -1, -2, -3)), c(Refused = 999),
    na_values = 999, na_range = c(-9, -1)
  )
  for (formula in c(y ~ z, y ~ log(z), y ~ I(z - mean(z)), y ~ scale(z), y ~ poly(z, 2), z ~ x)) {
    fit <- fit_ols(formula, coded)
    base <- lm(formula, data[-(1:6), ])
    expect_same_fit(fit, base)
    expect_equal(quietly(predict(fit, coded))[-(1:6)], fitted(base))
  }
})

test_that("SPSS, Stata and CSV files give the fit of the clean data", {
  skip_if_not_installed("haven")
  clean <- data.frame(vote = data$event, age = data$age, area = as.integer(data$group), w = data$w)
  clean$age[1:5] <- NA
  expected <- fit_logit(vote ~ age + factor(area), clean, weights = w, weight_type = "sampling")
  areas <- c(City = 1, Town = 2, Village = 3)
  saved <- transform(clean,
    vote = haven::labelled(2 - vote, c(Yes = 1, No = 2)),
    area = haven::labelled(as.numeric(area), areas)
  )
  path <- withr::local_tempfile()
  spss <- transform(saved, age = haven::labelled_spss(replace(age, 1:5, 99L), c(DK = 99L), 99L))
  haven::write_sav(spss, path)
  files <- list(haven::read_sav(path), haven::read_sav(path, user_na = TRUE))
  stata <- transform(saved, age = replace(as.numeric(age), 1:5, haven::tagged_na("d")))
  haven::write_dta(stata, path)
  for (file in c(files, list(haven::read_dta(path)))) {
    fit <- fit_logit(vote ~ age + haven::as_factor(area), file,
      weights = w, weight_type = "sampling", event = "Yes"
    )
    expect_close(coef(summary(fit)), coef(summary(expected)), 1e-8)
    expect_match(names(coef(fit))[3], "Town")
    expect_output(print(fit), "vote = 1 (Yes)", fixed = TRUE)
    expect_close(predict(fit, file[6:8, ]), fitted(expected)[1:3], 1e-8)
    expect_error(fit_logit(vote ~ age, file), "event", class = "socreg_bad_outcome")
  }
  write.csv2(clean, path, row.names = FALSE, na = "")
  expect_same_fit(update(expected, data = read.csv2(path)), expected, 1e-8)
  expect_error(update(expected, data = read.csv(path, sep = ";")), class = "socreg_numbers_as_text")
  write.csv(clean, path, row.names = FALSE, na = ".")
  expect_error(update(expected, data = read.csv(path)), class = "socreg_numbers_as_text")
})

test_that("64-bit integers are numbers", {
  skip_if_not_installed("bit64")
  wide <- transform(professors, years_of_service = bit64::as.integer64(years_of_service))
  expect_printed(coef(fit_ols(salary ~ years_of_service, wide))[[2]], "779.57")
  wide$years_of_service[1] <- NA
  formula <- salary ~ sqrt(years_of_service)
  expect_same_fit(fit_ols(formula, wide), lm(formula, professors[-1, ]))
})

test_that("dates and durations are numbers, in the fit's own units", {
  data$day <- as.Date("2020-01-01") + data$age
  data$moment <- as.POSIXct("2020-01-01", tz = "UTC") + 3600 * data$z
  data$wait <- as.difftime(data$w, units = "hours")
  fit <- fit_ols(y ~ day + moment + wait, data)
  expect_same_fit(fit, lm(y ~ day + moment + wait, data), 1e-8)
  units(data$wait) <- "mins"
  data$moment <- as.POSIXlt(data$moment)
  expect_equal(quietly(predict(fit, data)), fitted(fit))
})

test_that("numbers read as text are refused, and real categories are not", {
  for (typed in list(
    replace(data$age, 3, "."), replace(data$count, 3, "n/a"), sub(".", ",", data$z, fixed = TRUE),
    factor(replace(data$age, 3, "refused")), format(data$age * 1000, big.mark = ","),
    paste0("$", data$age), paste0(data$age, "%"), as.character(data$z)
  )) {
    data$typed <- typed
    expect_error(fit_ols(y ~ typed, data), class = "socreg_numbers_as_text")
    expect_error(fit_ols(typed ~ x, data), class = "socreg_numbers_as_text")
  }
  data$typed <- replace(data$age, 3, ".")
  expect_error(fit_ols(y ~ log(typed), data), class = "socreg_numbers_as_text")
  expect_snapshot(fit_ols(y ~ typed, data), error = TRUE)
  expect_same_fit(fit_ols(y ~ factor(typed), data), lm(y ~ factor(typed), data))
  for (typed in list(
    c("0", "1", "2", "3+")[data$count], as.character(data$count), factor(data$school),
    c("18-29", "30-44", "45-64", "65+")[data$count]
  )) {
    data$typed <- typed
    expect_same_fit(fit_ols(y ~ typed, data), lm(y ~ typed, data))
  }
})

test_that("near-duplicate categories are shown, and empty cells are missing", {
  data$sex <- rep(c("Male", "male", "male ", "female"), 30)
  expect_warning(fit_ols(y ~ sex, data), "\"male \"", class = "socreg_similar_levels")
  blank <- transform(data, region = replace(region, 1:4, c("", " ")))
  expect_warning(fit <- fit_ols(y ~ region, blank), "4 empty", class = "socreg_empty_cells")
  expect_same_fit(fit, lm(y ~ region, data[-(1:4), ]))
})

test_that("one word in two encodings is one category", {
  word <- "Valpara\u00edso"
  data$region <- rep(c(word, iconv(word, "UTF-8", "latin1"), "Maule"), 40)
  expect_length(coef(fit_ols(y ~ region, data)), 2)
})

test_that("names and levels are never evaluated", {
  data$region <- rep(c("{stop('level')}", "`); stop(1) #"), 60)
  data$`{stop('name')}` <- replace(data$x, 1, Inf)
  expect_output(print(fit <- fit_ols(y ~ region, data)), "{stop('level')}", fixed = TRUE)
  expect_error(predict(fit, data.frame(region = "{stop('leve')}")), class = "socreg_unseen_level")
  expect_error(fit_ols(y ~ `{stop('name')}`, data), class = "socreg_infinite_values")
  expect_error(fit_ols(y ~ `{stop('nam')}`, data), class = "socreg_unknown_variable")
})
