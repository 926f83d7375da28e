test_that("a data frame changed in place is an error, and a data.table is safe", {
  skip_if_not_installed("data.table")
  data <- simulated_survey()
  fit <- fit_ols(y ~ x, data)
  table <- data.table::as.data.table(data)
  safe <- fit_ols(y ~ x, table, cluster = ~school)
  before <- list(residuals(safe), vcov(safe, "HC0"))
  data.table::setorder(table, x)
  data.table::set(table, 1L, "y", 100)
  expect_identical(list(residuals(safe), vcov(safe, "HC0")), before)
  expect_error(vcov(safe, cluster = ~age), class = "socreg_data_changed")
  data.table::set(data, 5L, "x", 0.5)
  expect_error(residuals(fit), "`x`", class = "socreg_data_changed")
  expect_error(vcov(fit, "HC3"), class = "socreg_data_changed")
})

test_that("clusters are not taken from data that were sorted since", {
  data <- simulated_survey()
  fit <- fit_ols(y ~ x, data)
  expected <- vcov(fit, cluster = ~school)
  original <- data
  data <- data[order(data$x), ]
  expect_error(vcov(fit, cluster = ~school), class = "socreg_data_changed")
  expect_identical(vcov(fit, cluster = ~school, data = original), expected)
})

holds_text <- function(object, text) {
  length(grepRaw(text, serialize(object, NULL), fixed = TRUE)) > 0
}

test_that("a fit holds its own variables and nothing else", {
  make <- function(how) {
    secret <- "SECRET-NOTE"
    survey <- transform(simulated_survey(), name = "SECRET-COLUMN")
    shift <- 2
    bend <- function(v) log(v + shift)
    switch(how,
      fit_ols(y ~ bend(z) + poly(x, shift), survey, weights = w, cluster = ~school),
      do.call(fit_logit, list(event ~ x, survey, subset = survey$age > 30, cluster = ~school)),
      fit_ols(survey$y ~ survey$x + log(survey[["z"]])),
      fit_ols(y ~ . - name, survey[c("y", "x", "name")]),
      lapply(list(survey), fit_probit, formula = event ~ x)[[1]]
    )
  }
  for (how in 1:5) {
    fit <- make(how)
    expect_false(holds_text(list(fit, summary(fit), model.frame(fit)), "SECRET"))
    if (how != 3) expect_equal(coef(update(fit, vcov = "HC0")), coef(fit))
  }
})

test_that("a saved fit predicts and prints in a new process", {
  skip_if_not_installed("callr")
  skip_if(pkgload::is_dev_package("socreg"), "needs the installed package")
  skip_if(nzchar(Sys.getenv("SOCREG_SANITIZED")), "a new process has no sanitizer loaded")
  data <- simulated_survey()
  half <- 0.5
  shrink <- function(v) v * half
  fit <- fit_logit(
    event ~ shrink(z) + splines::ns(age, 2) + I(x - mean(x)) + region, data, vcov = "HC3"
  )
  use <- function(fit, data) {
    loadNamespace("socreg")
    list(predict(fit, data[1:3, ], se.fit = TRUE), capture.output(summary(fit)), residuals(fit))
  }
  environment(use) <- globalenv()
  expect_identical(callr::r(use, list(fit, data)), use(fit, data))
  fit$format_version <- fit$format_version + 1L
  expect_error(print(fit), class = "socreg_format_version")
})
