quasi <- data.frame(x = rep(0:1, c(40, 8)), y = c(rep(0:1, 20), rep(1, 8)))

test_that("a separating dummy is infinite and untested, under every link", {
  for (link in names(binary_fitters)) {
    expect_warning(
      fit <- binary_fitters[[link]](y ~ x, quasi), "`x`.*8 rows",
      class = "socreg_separation"
    )
    expect_equal(unname(coef(fit)), c(binomial(link)$linkfun(0.5), Inf))
    expect_true(all(is.na(coef(summary(fit))["x", -1])))
    expect_equal(unname(predict(fit, data.frame(x = 0:1))), c(0.5, 1))
    expect_equal(unname(residuals(fit)[41:48]), rep(0, 8))
    expect_close(logLik(fit), 40 * log(0.5))
  }
  expect_printed(coef(fit_logit(y ~ x, quasi, firth = TRUE))[[2]], "2.8332133")
})

test_that("the other coefficients are those of the remaining rows", {
  data <- simulated_survey(400)
  data$event[data$region == "isles"] <- 0
  rest <- data[data$region != "isles", ]
  for (vcov in c("model", "HC1", "HC3")) {
    fit <- quietly(fit_probit(event ~ x + region, data, vcov = vcov))
    expected <- fit_probit(event ~ x + region, rest, vcov = vcov)
    kept <- names(coef(expected))
    expect_identical(coef(fit)[["regionisles"]], -Inf)
    expect_close(coef(fit)[kept], coef(expected), 1e-8)
    expect_close(errors_of(fit)[kept], errors_of(expected), 1e-7)
  }
})

test_that("a separated reference level makes the intercept and its dummies infinite", {
  data <- simulated_survey(400)
  data$event[data$group == "b"] <- 1
  fit <- quietly(fit_logit(event ~ group + x, data))
  rest <- fit_logit(event ~ group + x, data, subset = group != "b")
  expect_equal(unname(coef(fit)), c(Inf, -Inf, -Inf, coef(rest)[["x"]]))
  expect_equal(predict(fit, data[data$group != "b", ]), fitted(rest))
})

test_that("complete separation by a combination names only the terms that it needs", {
  data <- transform(simulated_survey(200), event = x + z > 2)
  expect_warning(
    fit <- fit_logit(event ~ x + age + z, data), "`x` and `z` predict",
    class = "socreg_separation"
  )
  expect_equal(unname(coef(fit)), c(-Inf, Inf, NA, Inf))
  expect_equal(unname(fitted(fit)), as.numeric(data$event))
  expect_output(print(summary(fit)), "No rows remain")
})

test_that("a steep but finite fit raises no alarm", {
  for (gap in c(1, 1e-3, 1e-6)) {
    data <- data.frame(x = c(1:49, 50 + gap, 50, 52:100), y = rep(0:1, each = 50))
    for (fitter in binary_fitters) {
      expect_silent(fit <- fitter(y ~ x, data))
      expect_true(all(is.finite(errors_of(fit))))
    }
  }
})

# The rows that some direction separates, by linear programming.
separated_by_lp <- function(x, y) {
  signed <- x * (2 * y - 1)
  n <- nrow(x)
  solved <- lpSolve::lp(
    "max", c(numeric(2 * ncol(x)), rep(1, n)),
    rbind(cbind(signed, -signed, -diag(n)), cbind(matrix(0, n, 2 * ncol(x)), diag(n))),
    rep(c(">=", "<="), each = n), rep(0:1, each = n)
  )
  which(utils::tail(solved$solution, n) > 0.5)
}

test_that("the separated rows are those that linear programming finds", {
  skip_if_not_installed("lpSolve")
  withr::local_seed(5)
  separated <- 0
  for (trial in 1:150) {
    data <- simulated_survey(sample(15:45, 1), seed = trial)
    data$x <- round(2 * data$x)
    formula <- sample(
      c(event ~ x + region, event ~ x * group + urban, event ~ x + age + count), 1
    )[[1]]
    fit <- quietly(binary_fitters[[trial %% 3 + 1]](formula, data,
      weights = count^5, weight_type = "frequency"
    ))
    expected <- separated_by_lp(model.matrix(fit), data$event)
    expect_equal(as.integer(fit$separation$rows), expected)
    expect_true(fit$converged)
    separated <- separated + (length(expected) > 0)
  }
  expect_true(separated > 30 && separated < 120)
})
