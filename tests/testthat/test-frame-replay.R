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
