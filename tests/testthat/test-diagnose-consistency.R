data <- simulated_survey(missing = 0.03)

test_that("lack of fit is the F test against a mean for each pattern", {
  fit <- fit_wls(y ~ poly(count, 2) + group, data, weights = w * (age > 25))
  base <- lm(y ~ poly(count, 2) + group, data, weights = w * (age > 25))
  expected <- anova(base, update(base, . ~ factor(count) * group))
  expect_close(lack_of_fit_test(fit)[1:3], expected[2, c("F", "Df", "Res.Df", "Pr(>F)")], 1e-9)
})

test_that("Pearson's test sums over patterns, for each link", {
  voters <- transform(plebiscite, yes = vote == "yes", support = round(pmin(status_quo, 1.4)))
  voters <- na.omit(voters[c("yes", "support", "sex", "education")])
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- quietly(fitter(yes ~ support + sex + education, voters, vcov = "robust"))
    sums <- rowsum(cbind(voters$yes, fitted(fit), 1), interaction(voters[-1]))
    statistic <- sum((sums[, 1] - sums[, 2])^2 / (sums[, 2] * (1 - sums[, 2] / sums[, 3])))
    expect_close(quietly(pearson_test(fit))[1:2], c(statistic, nrow(sums) - length(coef(fit))))
  }
  expect_warning(pearson_test(fit_logit(event ~ x, data)), class = "socreg_sparse_patterns")
})

test_that("the link test of least squares is lmtest's RESET on the square", {
  skip_if_not_installed("lmtest")
  # With one predictor, refitting on x'b loses nothing.
  expect_close(
    link_test(fit_ols(y ~ z, data))[1:3],
    lmtest::resettest(lm(y ~ z, data), power = 2)[c("statistic", "parameter", "p.value")], 1e-8
  )
})

test_that("the link test refits on x'b and its square, with the fit's own variance", {
  skip_if_not_installed("sandwich")
  for (link in names(binary_fitters)) {
    fit <- allow_few_clusters(
      binary_fitters[[link]](
        event ~ x + group + offset(z / 5), data, cluster = ~school, vcov = "HC0"
      )
    )
    used <- cbind(data[names(fitted(fit)), ], index = predict(fit, type = "link"))
    base <- tight_glm(event ~ index + I(index^2), used, link)
    variance <- sandwich::vcovCL(base, used$school)
    expect_close(link_test(fit)$statistic, coef(base)[[3]]^2 / variance[3, 3], 1e-6)
  }
})

test_that("scobit's link test holds alpha at its estimate", {
  fit <- fit_scobit(vote == "yes" ~ status_quo + age, plebiscite)
  y <- plebiscite[names(fitted(fit)), "vote"] == "yes"
  x <- outer(predict(fit, type = "link"), 0:2, "^")
  loss <- function(b) {
    -sum(dbinom(y, 1, 1 - (1 + exp(x %*% b))^-exp(coef(fit)[["log_alpha"]]), log = TRUE))
  }
  best <- optim(c(0, 1, 0), loss, method = "BFGS", hessian = TRUE, control = list(reltol = 1e-14))
  expect_close(
    link_test(fit)$table[c("estimate", "std.error")], c(best$par, sqrt(diag(solve(best$hessian)))),
    1e-3
  )
})

test_that("the tests print their working, and refuse where they are not valid", {
  expect_snapshot({
    lack_of_fit_test(fit_ols(mpg ~ cyl, mtcars))
    pearson_test(fit_logit(working ~ college + husband_college, wives))
    link_test(fit_probit(working ~ age + log_wage, wives))
  })
  expect_snapshot(error = TRUE, {
    lack_of_fit_test(fit_ols(happiness ~ years, marriages))
    lack_of_fit_test(fit_ols(y ~ group, data))
    lack_of_fit_test(fit_ols(y ~ count, data, vcov = "HC3"))
    pearson_test(fit_logit(event ~ count, data, cluster = ~school))
    link_test(fit_logit(event ~ urban, data))
  })
})
