data <- simulated_survey(400)
shared <- c("x", "urbanTRUE")

test_that("the linear variance is Clogg, Petkova and Haritou's", {
  reduced <- lm(y ~ x + urban, data, weights = w)
  full <- update(reduced, . ~ group + . + z)
  test <- coef_change_test(
    fit_wls(y ~ x + urban, data, weights = w),
    fit_wls(y ~ group + x + urban + z, data, weights = w),
    method = "clogg"
  ) |> quietly()
  variance <- errors_of(full)[shared]^2 -
    (errors_of(reduced)[shared] * sigma(full) / sigma(reduced))^2
  expect_close(test$estimate, coef(reduced)[shared] - coef(full)[shared])
  expect_close(test$stderr, sqrt(variance), 1e-8)
})

test_that("with one added predictor, t is that predictor's own", {
  test <- quietly(
    coef_change_test(fit_ols(y ~ x, data), fit_ols(y ~ x + z, data), method = "clogg")
  )
  expect_close(test$p.value, coef(summary(lm(y ~ x + z, data)))["z", 4], 1e-7)
})

test_that("the likelihood variance uses the full model's information", {
  for (link in names(binary_fitters)) {
    reduced <- vcov(tight_glm(event ~ x + urban, data, link))
    full <- vcov(tight_glm(event ~ x + urban + group, data, link))
    variance <- full[1:3, 1:3] + reduced %*% solve(full)[1:3, 1:3] %*% reduced - 2 * reduced
    fit <- binary_fitters[[link]](event ~ x + urban, data)
    test <- quietly(coef_change_test(fit, update(fit, . ~ . + group), method = "clogg"))
    expect_close(test$stderr, sqrt(diag(variance))[shared], 1e-6)
  }
})

test_that("the default variance comes from the stacked scores", {
  skip_if_not_installed("sandwich")
  pull <- function(base) (sandwich::estfun(base) %*% sandwich::bread(base))[, shared] / 400
  for (family in c("gaussian", "poisson")) {
    base <- glm(count ~ x + urban, family, data, epsilon = 1e-14)
    gaps <- pull(base) - pull(update(base, . ~ . + z + age))
    errors <- function(...) {
      reduced <- list(
        gaussian = fit_ols, poisson = fit_poisson
      )[[family]](count ~ x + urban, data, ...)
      coef_change_test(reduced, update(reduced, . ~ . + z + age))$stderr
    }
    expect_close(errors(), sqrt(colSums(gaps^2) * 400 / 399), 1e-6)
    clustered <- sqrt(colSums(rowsum(gaps, data$school)^2) * 25 / 24)
    expect_close(allow_few_clusters(errors(cluster = ~school, vcov = "HC0")), clustered, 1e-6)
    expect_close(errors(cluster = ~school), clustered, 0.25)
  }
})

test_that("a coin flip is not confounded, and the fixed-predictor test says that it may seem so", {
  withr::local_seed(1)
  flips <- replicate(60, {
    data$coin <- rbinom(400, 1, 0.5)
    coef_change_test(fit_ols(y ~ coin, data), fit_ols(y ~ coin + x, data))$p.value
  })
  expect_lt(mean(flips < 0.05), 0.15)
  data$coin <- rbinom(400, 1, 0.5)
  expect_warning(
    coef_change_test(fit_ols(y ~ coin, data), fit_ols(y ~ coin + x, data), method = "clogg"),
    class = "socreg_fixed_predictors"
  )
})

test_that("on every latent scale, rescaling alone is no change", {
  withr::local_seed(2)
  even <- data.frame(x = rep(0:1, 500), z = rep(rnorm(500), each = 2))
  even$y <- cut(even$x + 2 * even$z + rlogis(1000), c(-Inf, -1, 1, Inf))
  even$event <- as.integer(even$y) > 1
  even$count <- even$event * (1 + rpois(1000, 2))
  fits <- list(
    fit_ordinal(y ~ x, even), fit_multinomial(y ~ x, even), fit_probit(event ~ x, even),
    fit_poisson(count ~ x, even, zeros = "hurdle")
  )
  for (fit in fits) {
    test <- coef_change_test(fit, update(fit, . ~ . + z))
    expect_close(test$estimate[test$split$term], 0 * test$split$rescaling, 1e-8, floor = 1)
    expect_lt(max(test$split$rescaling), -0.05)
  }
})

test_that("confounding is what residualising the added predictor shows, for each link", {
  used <- na.omit(plebiscite[c("vote", "status_quo", "age", "sex")])
  used$rest <- residuals(lm(age ~ status_quo, used, weights = sqrt(age)))
  for (fitter in c(binary_fitters, fit_scobit)) {
    reduced <- fitter(vote == "yes" ~ status_quo, used,
      weights = sqrt(age), weight_type = "sampling"
    )
    full <- update(reduced, . ~ . + age)
    slopes <- sapply(list(reduced, update(reduced, . ~ . + rest), full), function(x) coef(x)[[2]])
    split <- coef_change_test(reduced, full)$split
    expect_close(split[c("rescaling", "confounding")], -diff(slopes), 1e-5)
  }
})

test_that("the tests reject a true hypothesis about 5% of the time", {
  withr::local_seed(1)
  p_values <- replicate(200, {
    draw <- data.frame(x = rnorm(300), unrelated = rnorm(300))
    draw$idle <- 0.6 * draw$x + rnorm(300)
    draw$y <- draw$x + rnorm(300) * exp(draw$x / 2)
    draw$event <- draw$x + rlogis(300) > 0
    draw$rescaled <- draw$x + 1.5 * draw$unrelated + rlogis(300) > 0
    c(
      coef_change_test(fit_logit(event ~ x, draw), fit_logit(event ~ x + idle, draw))$p.value,
      coef_change_test(
        fit_ols(y ~ x, draw, vcov = "HC3"), fit_ols(y ~ x + idle, draw, vcov = "HC3")
      )$p.value,
      coef_change_test(
        fit_logit(rescaled ~ x, draw), fit_logit(rescaled ~ x + unrelated, draw)
      )$split$p.value
    )
  })
  expect_lt(max(abs(rowMeans(p_values < 0.05) - 0.05)), 0.04)
  expect_lt(max(abs(rowMeans(p_values < 0.5) - 0.5)), 0.1)
})

test_that("the printout has the split, and models that differ otherwise are refused", {
  work <- fit_logit(working ~ college + age, wives)
  expect_snapshot(coef_change_test(work, update(work, . ~ . + log_wage)))
  expect_snapshot(error = TRUE, {
    coef_change_test(update(work, . ~ . + log_wage), work)
    coef_change_test(work, fit_probit(working ~ college + age + log_wage, wives))
    coef_change_test(work, update(work, . ~ . + log_wage, subset = age > 35))
    coef_change_test(work, update(work, . ~ . + log_wage, vcov = "robust"))
  })
})
