data <- simulated_survey(missing = 0.02)

test_that("HC0 to HC3 and clustered errors are sandwich's", {
  skip_if_not_installed("sandwich")
  complete <- na.omit(data)
  pairs <- list(
    list(fit_ols(y ~ x * group + region, complete), lm(y ~ x * group + region, complete)),
    list(fit_wls(y ~ x + region, complete, weights = w), lm(y ~ x + region, complete, weights = w)),
    list(fit_logit(event ~ x + region, complete), tight_glm(event ~ x + region, complete)),
    list(fit_cloglog(event ~ x + z, complete), tight_glm(event ~ x + z, complete, "cloglog"))
  )
  for (pair in pairs) {
    for (type in c("HC0", "HC1", "HC2", "HC3")) {
      expect_equal(vcov(pair[[1]], type), sandwich::vcovHC(pair[[2]], type), tolerance = 1e-7)
    }
    clustered <- function(by, ...) sandwich::vcovCL(pair[[2]], cluster = complete[by], ...)
    for (type in c("HC0", "HC1")) {
      for (by in list("school", "urban", c("school", "age"))) {
        expect_equal(
          allow_few_clusters(vcov(pair[[1]], type, cluster = reformulate(by))),
          clustered(by, type = type),
          tolerance = 1e-7
        )
      }
    }
  }
})

test_that("many clusters are summed in batches", {
  large <- data.frame(x = sin(1:6e5), y = cos(1:6e5 * 7), home = (1:6e5 * 7919) %% 3e5)
  fit <- fit_ols(y ~ x, large, cluster = ~home, vcov = "HC0")
  x <- model.matrix(fit)
  bread <- solve(crossprod(x))
  meat <- crossprod(rowsum(x * residuals(fit), large$home, reorder = FALSE))
  expect_equal(vcov(fit), bread %*% meat %*% bread * 3e5 / (3e5 - 1))
})

test_that("Stata's robust least squares figures are reproduced", {
  fit <- fit_ols(mpg ~ weight + foreign, reference("auto.csv"), vcov = "robust")
  expect_printed(diag(vcov(fit)), published("ols_robust_auto", "hc1_variance"), 1e-9)
  expect_printed(model_test(fit)$statistic, published("ols_robust_auto", "robust_F"), 1e-9)
})

test_that("scobit's sandwich is that of numerical scores", {
  skip_if_not_installed("numDeriv")
  fit <- fit_scobit(vote == "yes" ~ status_quo, plebiscite)
  x <- model.matrix(fit)
  scores <- numDeriv::jacobian(function(b) {
    dbinom(fit$y, 1, 1 - plogis(-x %*% b[1:2])^exp(b[3]), log = TRUE)
  }, coef(fit))
  expect_close(vcov(fit, "HC0"), vcov(fit) %*% crossprod(scores) %*% vcov(fit), 1e-6)
})

test_that("a category with one case loses only its own HC3 error", {
  data$region[7] <- "moon"
  data$x[7] <- data$y[7] <- 0
  expect_warning(
    fit <- fit_ols(y ~ x + region, data, vcov = "HC3"), "regionmoon.*row\\s7",
    class = "socreg_leverage_one"
  )
  without <- fit_ols(y ~ x + region, data[-7, ], vcov = "HC3")
  expect_true(is.na(errors_of(fit)[["regionmoon"]]))
  expect_close(errors_of(fit)[names(coef(without))], errors_of(without))
  expect_identical(unname(is.na(predict(fit, data[7:8, ], se.fit = TRUE)$se.fit)), c(TRUE, FALSE))
})

test_that("tables, intervals and predictions use the variance asked for", {
  fit <- fit_logit(event ~ x, data, cluster = ~school)
  errors <- errors_of(fit)
  expect_equal(coef(summary(fit))[, 2], errors)
  expect_equal(confint(fit)[, 2], coef(fit) + qt(0.975, tidy(fit)$df) * errors)
  expect_close(predict(fit, data.frame(x = 0), "link", se.fit = TRUE)$se.fit, errors[1])
  expect_close(model_test(fit)$statistic, (coef(fit)[2] / errors[2])^2)
  expect_error(confint(fit, method = "profile"), class = "socreg_invalid_statistic")
})
