fitters <- c(binary_fitters, ols = fit_ols)
formula <- event ~ x + z + region

test_that("the order of the rows does not matter", {
  for (seed in 1:5) {
    data <- simulated_survey(500, seed, missing = 0.03)
    shuffled <- withr::with_seed(seed, data[sample(nrow(data)), ])
    for (fitter in fitters) {
      expect_same_fit(
        fitter(formula, shuffled, cluster = ~school), fitter(formula, data, cluster = ~school)
      )
    }
  }
})

test_that("rescaling or shifting a column only rescales its coefficient", {
  data <- simulated_survey(500)
  for (fitter in fitters) {
    expected <- coef(summary(fitter(formula, data)))[-1, ]
    for (scale in c(1e-8, 1e-60, 1e8, 1e60)) {
      table <- coef(summary(fitter(formula, transform(data, x = (x + 1000) * scale))))[-1, ]
      expect_close(table["x", 1:2] * scale, expected["x", 1:2], 1e-9)
      expect_close(table[, 3], expected[, 3], 1e-8)
    }
  }
})

test_that("a symmetric link only changes sign with the other coding", {
  for (seed in 1:5) {
    data <- simulated_survey(300, seed)
    for (fitter in binary_fitters[c("logit", "probit")]) {
      flipped <- fitter(formula, data, event = 0)
      expect_close(-coef(flipped), coef(fitter(formula, data)), floor = 1)
      expect_close(vcov(flipped, "HC3"), vcov(fitter(formula, data), "HC3"), floor = 1)
    }
  }
})
