test_that("a data frame changed in place is an error, and a data.table is safe", {
  local_allow("few_clusters")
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
  local_allow("few_clusters")
  make <- function(how) {
    secret <- "SECRET-NOTE"
    survey <- transform(simulated_survey(), name = "SECRET-COLUMN")
    shift <- 2
    bend <- function(v) log(v + shift)
    switch(how,
      fit_ols(
        y ~ bend(z) + poly(x, shift), survey, weights = w,
        cluster = ~school, weight_type = "precision"
      ),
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

test_that("a fit holds nothing of the rows outside its subset", {
  data <- limited_survey()
  data$name <- factor(ifelse(data$urban, data$region, "SECRET"))
  rownames(data)[!data$urban] <- paste0("SECRET", which(!data$urban))
  data[!data$urban, c("x", "y", "w", "pay")] <- 123456.789
  fits <- list(
    fit_ols(y ~ log(x + 9) + name, data, subset = urban, offset = w),
    fit_ols(y ~ I(name == "north") + scale(x), data, subset = urban, cluster = ~name),
    fit_logit(event ~ x, data, subset = urban, weights = w, weight_type = "sampling"),
    quietly(fit_multinomial(name ~ x, data, subset = urban)),
    fit_lpm(cbind(event, count) ~ x, data, subset = urban),
    fit_heckman(pay ~ x, data, selection = chosen ~ x + age, subset = urban)
  ) |> quietly()
  for (fit in fits) {
    expect_false(holds_text(fit, "SECRET"))
    expect_false(holds_text(fit, writeBin(123456.789, raw(), endian = "big")))
  }
})

test_that("a subset's terms keep the constants of the whole data", {
  data <- simulated_survey()
  formula <- y ~ I(x - mean(x)) + poly(z, 2) + cut(age, 3) + as.numeric(group)
  fit <- fit_ols(formula, data, subset = age > 25 & group != "b")
  expect_same_fit(fit, lm(formula, data, subset = age > 25 & group != "b"))
  expect_close(predict(fit, data[names(fitted(fit))[1:5], ]), fitted(fit)[1:5])
})

test_that("the fingerprint sees every swap", {
  for (values in list(rep(1:2, 40), rep(c(0.5, 0.25), 40), rep(c(1, 1 + 2^-52), 40))) {
    pairs <- expand.grid(odd = seq(1, 80, 2), even = seq(2, 80, 2))
    swapped <- Map(function(i, j) replace(values, c(i, j), values[c(j, i)]), pairs$odd, pairs$even)
    expect_equal(anyDuplicated(digest(c(list(values), swapped))[, 4:5]), 0)
  }
})

test_that("a fit saved as text opens, unless its data had been edited", {
  skip_if_not_installed("data.table")
  data <- simulated_survey(missing = 0.02)
  fit <- fit_ols(y ~ x + log(z) + group, data)
  as_text <- function(fit) unserialize(serialize(fit, NULL, ascii = TRUE))
  expect_close(residuals(as_text(fit)), residuals(fit), 1e-10)
  expect_close(coef(update(as_text(fit), . ~ x)), coef(update(fit, . ~ x)), 1e-10)
  data.table::set(data, 1:2, "x", data$x[2:1])
  expect_error(residuals(as_text(fit)), class = "socreg_data_changed")
})
