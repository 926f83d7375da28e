data <- simulated_survey(150)

test_that("predictions use the constants of the fitted data", {
  for (formula in c(
    y ~ I(x - mean(x)), y ~ I(scale(x)^2), y ~ base::scale(x), y ~ I((x - mean(x)) / sd(x)):z,
    y ~ I(x > median(x)), y ~ pmin(z, quantile(z, 0.9)), y ~ poly(x - min(x), 2),
    y ~ cut(z, quantile(z), include.lowest = TRUE), y ~ relevel(factor(region), "west"),
    y ~ as.numeric(group), y ~ as.numeric(factor(region)), y ~ I(poly(x, 2)[, 2]),
    y ~ splines::bs(log(z), df = 5), y ~ poly(x, z, degree = 2), y ~ cut(age, 3),
    y ~ x + offset(z - mean(z)), y ~ I(region %in% c("north", "south"))
  )) {
    fit <- fit_ols(formula, data)
    expect_equal(predict(fit, droplevels(data[4:6, ])), fitted(fit)[4:6], tolerance = 1e-10)
    expect_equal(predict(fit, data[9, ]), fitted(fit)[9], tolerance = 1e-10)
  }
})

test_that("what cannot be recovered is refused", {
  centre <- function(v) v - mean(v)
  formulas <- c(y ~ rank(x), y ~ centre(x), y ~ ave(x, group), y ~ cumsum(z), y ~ seq_len(150))
  for (formula in formulas) {
    expect_error(predict(fit_ols(formula, data), data[4:6, ]), class = "socreg_not_replayable")
  }
  expect_error(predict(fit_ols(data$y ~ data$x), data), class = "socreg_unknown_variable")
})

test_that("new rows with missing values give NA, and no rows give none", {
  fit <- fit_ols(y ~ poly(x, 2) + region, data, offset = z)
  new <- data[1:4, ]
  new$x[2] <- new$region[3] <- NA
  expected <- replace(fitted(fit)[1:4], 2:3, NA)
  expect_equal(predict(fit, new), expected)
  expect_equal(predict(fit, new, interval = "confidence")[, "fit"], expected)
  expect_length(predict(fit, data[0, ]), 0)
  expect_true(is.na(predict(fit, data.frame(x = NA, region = NA, z = 1))))
})

test_that("extrapolation is flagged", {
  fit <- fit_ols(happiness ~ years, marriages)
  expect_silent(predict(fit, data.frame(years = c(1, 15, 20))))
  expect_warning(predict(fit, data.frame(years = 25)), "1 to 20", class = "socreg_extrapolation")
})

test_that("a term that reads other rows is not computed for new ones", {
  lead <- function(v) c(v[-1], NA)
  behind <- function(v) c(NA, utils::head(v, -1))
  smooth <- function(v) as.vector(stats::filter(v, rep(1, 3)))
  for (term in c("lead(wt)", "behind(wt)", "smooth(wt)", "rev(cumsum(rev(wt)))")) {
    fit <- fit_ols(reformulate(term, "mpg"), mtcars)
    expect_error(predict(fit, data.frame(wt = 2:4)), class = "socreg_not_replayable")
    expect_error(partial_effects(fit), class = "socreg_not_replayable")
  }
  expect_error(fit_ols(mpg ~ stats::lag(wt), mtcars), "moves no value")
})

test_that("a formula that bypasses its data, or squares nothing, is refused", {
  women <- subset(professors, sex == "female")
  sorted <- professors[order(professors$salary), ]
  expect_snapshot(error = TRUE, {
    fit_ols(professors$salary ~ professors$years_since_phd, women)
    fit_ols(mpg ~ wt + wt^2, mtcars)
  })
  fit <- fit_ols(mpg ~ wt, mtcars)
  expect_error(fit_ols(professors$salary ~ rank, sorted), class = "socreg_bad_formula")
  expect_error(fit_ols(mpg ~ hp * (wt - 3)^2, mtcars), class = "socreg_bad_formula")
  expect_error(fit_ols(mpg ~ wt * wt, mtcars), class = "socreg_bad_formula")
  expect_error(update(fit, . ~ . + log(wt)^2), class = "socreg_bad_formula")
  expect_error(
    fit_poisson(carb ~ wt | hp^2, mtcars, zeros = "hurdle"), class = "socreg_bad_formula"
  )
  expect_length(coef(fit_ols(mpg ~ (wt + hp)^2, mtcars)), 4)
  expect_length(coef(fit_ols(mtcars$mpg ~ mtcars$wt, mtcars)), 2)
})

test_that("summaries in a formula count frequencies as repeated rows", {
  data <- transform(simulated_survey(120), count = count - 1 + 4 * (z > 2))
  data$z[3] <- NA
  rows <- data[rep(1:120, data$count), ]
  new <- data.frame(z = 2:3, group = "a")
  terms <- c(
    "I(z - mean(z, na.rm = TRUE))", "scale(z)", "poly(z, 2)", "splines::ns(z, 3)",
    "I(z > median(z, na.rm = TRUE))", "z + relevel(group, 'a')"
  )
  for (term in terms) {
    formula <- reformulate(term, "scale(y)")
    table <- fit_ols(formula, data, weights = count, weight_type = "frequency")
    expect_same_fit(table, fit_ols(formula, rows), 1e-8)
    for (type in c("response", "terms")) {
      expect_close(predict(table, new, type), predict(fit_ols(formula, rows), new, type), 1e-8)
    }
  }
  census <- function(formula) {
    fit_ols(formula, data, weights = count * 1e6, weight_type = "frequency")
  }
  expect_error(census(y ~ scale(x)), class = "socreg_bad_variable")
  expect_length(coef(census(y ~ relevel(group, "a"))), 3)
  expect_error(update(table, . ~ rank(x)), class = "socreg_bad_variable")
})
