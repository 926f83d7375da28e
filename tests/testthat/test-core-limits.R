test_that("a category with only zeros, or only limits, has an infinite coefficient", {
  data <- limited_survey()
  is_out <- data$group == "c"
  data[is_out, c("visits", "spent", "positive")] <- list(0, 0, 1)
  data$rating[is_out] <- "no"
  models <- c("poisson", "negbin", "tobit", "truncated_poisson", "ordered_logit", "ordered_probit")
  for (name in models) {
    expect_warning(fit <- fit_model(name, data), "groupc", class = "socreg_separation")
    rest <- fit_model(name, data[!is_out, ])
    expect_identical(coef(fit)[["groupc"]], -Inf)
    expect_identical(fit$separation$rows, which(is_out))
    kept <- names(coef(rest))
    expect_close(
      c(coef(fit)[kept], errors_of(fit)[kept], logLik(fit)),
      c(coef(rest), errors_of(rest), logLik(rest)), 1e-6
    )
    expect_close(errors_of(fit, "HC0")[kept], errors_of(rest, "HC0"), 1e-6)
    expect_identical(unname(predict(fit, data[is_out, ][1, ], "link")), -Inf)
    effect <- partial_effects(fit, "group")[2, ]
    at <- function(level) mean(as.matrix(predict(fit, transform(data, group = level)))[, 1])
    expect_close(effect$estimate, at("c") - at("b"), 1e-6)
    expect_identical(effect$std.error, NA_real_)
  }
})

test_that("an empty cell of a multinomial spoils only its own coefficients", {
  data <- subset(limited_survey(), !(group == "a" & choice == "c"))
  expect_warning(fit <- fit_multinomial(choice ~ group, data), class = "socreg_separation")
  expect_identical(names(which(is.infinite(coef(fit)))), "c:groupa")
  counts <- table(data$group, data$choice)
  expect_close(
    predict(fit, data.frame(group = levels(data$group))), prop.table(counts, 1), 1e-8, floor = 1
  )
  expect_close(errors_of(fit)[["b:groupa"]], sqrt(sum(1 / counts[1:2, 1:2])), 1e-6)
  data <- subset(limited_survey(), !(group == "b" & choice == "a"))
  expect_warning(
    fit <- fit_multinomial(choice ~ group, data), "being \"b\"", class = "socreg_separation"
  )
  expect_true(all(is.infinite(coef(fit))))
})

test_that("complete separation by a number is found, and a steep fit is left alone", {
  data <- data.frame(x = 1:60, y = rep(1:3, each = 20))
  for (fitter in c(fit_ordinal, fit_multinomial)) {
    expect_warning(fit <- fitter(y ~ x, data), class = "socreg_separation")
    expect_close(fitted(fit), outer(data$y, 1:3, "=="), 1e-6, floor = 1)
    steep <- rbind(data, data.frame(x = c(21.001, 41.001), y = 1:2))
    expect_no_warning(fit <- fitter(y ~ x, steep))
    expect_true(all(is.finite(coef(fit))))
  }
})

test_that("with no overdispersion, a negative binomial is the Poisson", {
  data <- limited_survey()
  expect_warning(fit <- fit_negbin(count ~ x, data), "no overdispersion", class = "socreg_boundary")
  poisson <- fit_poisson(count ~ x, data)
  expect_close(
    c(coef(fit), errors_of(fit), logLik(fit)),
    c(coef(poisson), Inf, errors_of(poisson), NA, logLik(poisson)), 1e-8
  )
  expect_close(partial_effects(fit)$std.error, partial_effects(poisson)$std.error, 1e-6)
  expect_equal(overdispersion_test(fit)$p.value, 1)
})

test_that("with no excess zeros, an inflated model is the plain one", {
  data <- transform(limited_survey(), y = replace(count, 1:5, 0))
  expect_warning(
    fit <- fit_poisson(y ~ x | 1, data, zeros = "inflated"), "no excess zeros",
    class = "socreg_boundary"
  )
  poisson <- fit_poisson(y ~ x, data)
  expect_close(c(coef(fit), errors_of(fit)), c(coef(poisson), -Inf, errors_of(poisson), NA), 1e-8)
  expect_warning(fit <- fit_negbin(y ~ x | 1, data, zeros = "inflated"), class = "socreg_boundary")
  expect_close(coef(fit), c(coef(poisson), -Inf, Inf), 1e-8)
})

test_that("a correlation of 1, and a truncated normal with no peak, are boundaries", {
  data <- withr::with_seed(1, transform(limited_survey(200), e = rnorm(200), skewed = rexp(200)^2))
  data <- transform(data, seen = x + e > 0, y = z + e)
  expect_warning(fit <- fit_heckman(y ~ z, data, selection = seen ~ x), class = "socreg_boundary")
  expect_identical(fit$rho, 1)
  expect_true(all(is.na(errors_of(fit))))
  expect_warning(
    fit <- fit_truncated(skewed ~ 1, data), "Sigma runs to inf", class = "socreg_boundary"
  )
  expect_identical(unname(coef(fit)), c(NA, Inf))
})
