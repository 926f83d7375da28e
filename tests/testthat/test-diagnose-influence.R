data <- simulated_survey(120, missing = 0.03)
measures <- list(hatvalues, rstandard, rstudent, cooks.distance, dfbeta, dfbetas)

test_that("the measures are lm's, with weights, gaps, offsets and aliasing", {
  for (formula in c(y ~ x * group + offset(z), y ~ 0 + x + I(2 * x) + z)) {
    fit <- quietly(fit_wls(formula, data, weights = w, na.action = na.exclude))
    base <- do.call(lm, list(formula, data, weights = data$w, na.action = na.exclude))
    # lm leaves some of the excluded rows without names.
    for (measure in measures) {
      expect_equal(unname(measure(fit)), unname(measure(base)), tolerance = 1e-9)
    }
  }
})

test_that("the measures are glm's, for single and grouped outcomes", {
  cases <- list(list(event ~ x + group, data), list(cbind(ncases, ncontrols) ~ agegp, esoph))
  for (link in names(binary_fitters)) {
    for (case in cases) {
      fit <- binary_fitters[[link]](case[[1]], case[[2]], vcov = "HC1")
      base <- tight_glm(case[[1]], case[[2]], link)
      for (measure in measures[1:4]) expect_equal(measure(fit), measure(base), tolerance = 1e-6)
    }
  }
})

test_that("scobit's leverages are those of its weighted gradients", {
  fit <- fit_scobit(vote == "yes" ~ status_quo, plebiscite)
  x <- model.matrix(fit)
  index <- drop(x %*% coef(fit)[1:2])
  p <- fitted(fit)
  gradients <- cbind(plogis(index) * x, log1p(exp(index))) * sqrt((1 - p) / p)
  expect_close(hatvalues(fit), hat(gradients, intercept = FALSE), 1e-7)
})

test_that("the table flags by the usual limits, and omits rows of weight 0", {
  table <- influence_table(fit_ols(y ~ x + z, data, weights = as.numeric(age > 25)))
  base <- lm(y ~ x + z, data, subset = age > 25)
  n <- nobs(base)
  expect_identical(table$row, names(fitted(base)))
  expect_close(table[c("dffits", "covratio")], list(dffits(base), covratio(base)), 1e-9)
  expected <- cbind(
    leverage = hatvalues(base) > 6 / n, residual = abs(rstudent(base)) > 2,
    dffits = abs(dffits(base)) > 2 * sqrt(3 / n),
    dfbetas = rowSums(abs(dfbetas(base)) > 2 / sqrt(n)) > 0
  )
  for (flag in colnames(expected)) {
    expect_identical(grepl(flag, table$flags), unname(expected[, flag]))
  }
})

test_that("under frequency weights the measures are those of one of the row's cases", {
  rows <- rep(seq_len(120), data$count)
  fit <- fit_ols(age ~ z + urban, data, weights = count, weight_type = "frequency")
  base <- lm(age ~ z + urban, data[rows, ])
  for (measure in measures) {
    expect_close(as.matrix(measure(fit))[rows, ], measure(base), 1e-8)
  }
})

test_that("a case of leverage 1 has no other measure", {
  table <- influence_table(fit_ols(age ~ z + I(seq_along(z) == 1), data))
  expect_equal(table$leverage[1], 1)
  expect_identical(which(is.na(table$cooks_d)), 1L)
})

test_that("the printout lists the flagged rows, worst first", {
  expect_snapshot(influence_table(fit_ols(mpg ~ wt + hp, mtcars)))
})
