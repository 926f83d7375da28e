test_that("the published ridge figures for Longley's data are reproduced", {
  spread <- sapply(longley[1:6], sd) * sqrt(15 / 16)
  for (lambda in c(0, 0.03)) {
    fit <- fit_ridge(Employed ~ ., longley, k = lambda / 16)
    expect_printed(coef(fit)[-1] * spread, published("ridge_longley", paste0(
      "scaled_coef_lambda", lambda
    )))
  }
  lambdas <- 16 * attr(ridge_trace(fit), "suggested")
  expect_printed(lambdas[["modified_hkb"]], published("ridge_longley", "lambda_hkb_modified"))
  expect_printed(lambdas[["lawless_wang"]], published("ridge_longley", "lambda_lw_modified"))
})

test_that("the published components figures for Longley's data are reproduced", {
  components <- fit_pcr(Employed ~ ., longley)$components
  expect_printed(components$eigenvalue, published("pcr_longley", "eigenvalue"))
  expect_printed(abs(components$estimate), published("pcr_longley", "abs_pc_coef"))
  expect_printed(components$std.error, published("pcr_longley", "pc_se"))
})

test_that("ridge estimates and suggested constants are MASS's", {
  skip_if_not_installed("MASS")
  formula <- salary ~ years_since_phd + years_of_service + rank
  base <- MASS::lm.ridge(formula, professors, lambda = 397 * 0.05)
  fit <- fit_ridge(formula, professors, k = 0.05)
  expect_close(coef(fit), coef(base), 1e-9)
  expect_close(397 * attr(ridge_trace(fit), "suggested")[2:3], c(base$kHKB, base$kLW), 1e-9)
  expect_close(fit_ridge(formula, professors)$k, base$kHKB / 397 * 4 / 2, 1e-9)
})

test_that("weighted ridge solves the penalised equations, with their variance", {
  data <- simulated_survey(missing = 0.03)
  base <- lm(y ~ x + z + group + offset(age / 50), data, weights = w)
  x <- model.matrix(base)
  w <- weights(base)
  penalty <- diag(0.2 * sum(w) * diag(cov.wt(x, w, method = "ML")$cov))
  map <- solve(crossprod(x, w * x) + penalty, t(w * x))
  fit <- fit_ridge(
    y ~ x + z + group + offset(age / 50), data, weights = w, k = 0.2, weight_type = "precision"
  )
  expect_close(coef(fit), map %*% (model.response(model.frame(base)) - base$offset), 1e-9)
  expect_close(errors_of(fit), sigma(base) * sqrt(map^2 %*% (1 / w)), 1e-9)
  expect_close(errors_of(fit, type = "HC0"), sqrt(map^2 %*% residuals(fit)^2), 1e-9)
  expect_close(predict(fit, data[rownames(x), ]), x %*% coef(fit) + base$offset)
})

test_that("components regression is least squares on the leading scores", {
  pieces <- prcomp(longley[1:6], scale. = TRUE)
  base <- lm(longley$Employed ~ pieces$x[, 1:4])
  fit <- fit_pcr(Employed ~ ., longley, drop = 2)
  expect_close(fitted(fit), fitted(base), 1e-9)
  expect_close(coef(fit)[-1], pieces$rotation[, 1:4] %*% coef(base)[-1] / pieces$scale, 1e-8)
  expect_close(r_squared(fit)[["r2"]], summary(base)$r.squared)
})

test_that("no shrinkage is least squares, and duplicates share their coefficient", {
  base <- lm(Employed ~ ., longley)
  expect_same_fit(fit_ridge(Employed ~ ., longley, k = 0), base, 1e-8)
  expect_same_fit(fit_pcr(Employed ~ ., longley, drop = 0), base, 1e-8)
  slope <- coef(lm(Employed ~ GNP, longley))[[2]]
  expect_close(coef(fit_pcr(Employed ~ GNP + I(2 * GNP), longley))[-1], slope / c(2, 4), 1e-8)
})

test_that("biased estimates print without p-values, and refuse tests", {
  formula <- salary / 1000 ~ years_since_phd + years_of_service
  ridge <- fit_ridge(formula, professors, k = 0.1)
  expect_snapshot({
    ridge
    fit_pcr(formula, professors)
  })
  for (tool in list(confint, drop1, influence_table, link_test, white_test)) {
    expect_error(tool(ridge), class = "socreg_error")
  }
  expect_snapshot(error = TRUE, {
    wald_test(ridge, "years_since_phd")
    fit_ridge(formula, professors, k = -1)
    fit_ridge(salary ~ 0 + years_since_phd, professors)
    fit_pcr(formula, professors, drop = 2)
  })
})
