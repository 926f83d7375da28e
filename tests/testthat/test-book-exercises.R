exam <- EXAM1 ~ SCORE + COLGPA + STATMOOD
pay <- salary ~ yearsdg + yearsbg + exprior + yearsrank + market

read_students <- function() {
  students <- reference("students.csv")
  students$SCORE[is.na(students$SCORE)] <- 40.9358974
  students$COLGPA[is.na(students$COLGPA)] <- 3.0827835
  students <- students[!is.na(students$EXAM1), ]
  errors <- sapply(split(students, students$MALE), function(own) sigma(lm(exam, own))^2)
  transform(students, mse = errors[MALE + 1])
}

test_that("exercises 6.14 and 6.15: eigenvectors rebuild R and split a variance", {
  found <- collinearity(fit_ols(Employed ~ ., longley))
  u <- found$eigenvectors
  expect_close(u %*% (found$eigenvalues * t(u)), cor(longley[1:6]), 1e-9)
  expect_close(u %*% (t(u) / found$eigenvalues), solve(cor(longley[1:6])), 1e-8)
  expect_close(found$proportions[, "GNP"] * found$vif[["GNP"]], u["GNP", ]^2 / found$eigenvalues)
})

test_that("exercises 6.16, 6.17 and 6.19: estimated weights, the origin, and R-squared", {
  data <- data.frame(x = c(0, 0, 10, 10, 15, 15), y = c(0, 5, 2.75, 12.5, 7.5, 27.5))
  fit <- fit_wls(y ~ x, data, variance = ~x)
  expect_printed(unname(weights(fit)), rep(c(".2377236", ".03888354", ".01572579"), each = 2))
  expect_printed(unname(coef(fit)), c("2.374454", ".7553218"))
  root <- sqrt(weights(fit))
  expect_close(coef(fit), coef(lm(I(root * y) ~ 0 + root + I(root * x), data)))
  base <- lm(y ~ x, data, weights = root^2)
  expect_close(
    r_squared(fit)[c("r2", "weighted")],
    c(1 - sum(residuals(base)^2) / (5 * var(data$y)), summary(base)$r.squared)
  )
})

test_that("exercise 6.20: two groups' variances, then their coefficients by OLS and WLS", {
  students <- read_students()
  fit <- fit_ols(exam, students)
  own <- lapply(split(students, students$MALE), function(own) lm(exam, own))
  own <- own[order(-sapply(own, sigma))]
  expect_close(equal_variance_test(fit, ~MALE)[1:3], var.test(own[[1]], own[[2]])[1:3], 1e-9)

  for (is_weighted in c(FALSE, TRUE)) {
    if (is_weighted) fit <- fit_wls(exam, students, groups = ~MALE)
    pooled <- lm(EXAM1 ~ SCORE + COLGPA + STATMOOD, students, weights = mse^-is_weighted)
    free <- update(pooled, . ~ . * MALE)
    columns <- c("F", "Df", "Res.Df", "Pr(>F)")
    expect_close(chow_test(fit, ~MALE)[1:3], anova(pooled, free)[2, columns], 1e-9)
    expect_close(
      chow_test(fit, ~MALE, intercept = FALSE)[1:3],
      anova(update(pooled, . ~ . + MALE), free)[2, columns], 1e-9
    )
  }
})

test_that("exercise 6.21: the gap between the sexes at three GPAs", {
  students <- read_students()
  formula <- EXAM1 ~ SCORE + STATMOOD + COLGPA * MALE
  gpas <- c(2.5, 3, 3.5)
  for (w in list(rep(1, nrow(students)), 1 / students$mse)) {
    gaps <- partial_effects(fit_wls(formula, students, weights = w), "MALE", list(COLGPA = gpas))
    expected <- sapply(gpas, function(gpa) {
      centred <- lm(EXAM1 ~ SCORE + STATMOOD + I(COLGPA - gpa) * MALE, students, weights = w)
      coef(summary(centred))["MALE", ]
    })
    expect_close(gaps[c("estimate", "std.error", "statistic", "p.value")], t(expected), 1e-8)
  }
})

test_that("exercise 6.22: influence is what leaving the case out does", {
  faculty <- reference("faculty.csv")
  table <- influence_table(fit_ols(pay, faculty))
  base <- lm(pay, faculty)
  expect_close(table$cooks_d, cooks.distance(base), 1e-8)
  worst <- which.max(table$cooks_d)
  without <- lm(pay, faculty[-worst, ])
  expect_close(
    table[worst, startsWith(names(table), "dfbetas_")],
    (coef(base) - coef(without)) / (errors_of(base) * sigma(without) / sigma(base)), 1e-8
  )
})

test_that("exercise 6.23: collinearity among the faculty's years", {
  faculty <- reference("faculty.csv")
  x <- faculty[all.vars(pay)[-1]]
  found <- collinearity(fit_ols(pay, faculty))
  explained <- sapply(names(x), function(name) summary(lm(reformulate(".", name), x))$r.squared)
  expect_close(found$vif, 1 / (1 - explained), 1e-9)
  expect_close(found$eigenvalues, eigen(cor(x))$values, 1e-9)
  expect_output(print(found), "`yearsdg`, `yearsbg` and `exprior` are tied together")
})

test_that("exercises 6.24 and 6.25: ridge with its trace, and components less the last", {
  faculty <- reference("faculty.csv")
  x <- faculty[all.vars(pay)[-1]]
  r <- cor(x, faculty$salary)
  units <- sd(faculty$salary) / sapply(x, sd)
  for (k in c(0.01, 0.2)) {
    inverse <- solve(cor(x) + diag(k, 5))
    expected <- list(inverse %*% r * units, inverse %*% r, diag(inverse %*% cor(x) %*% inverse))
    fit <- fit_ridge(pay, faculty, k = k)
    expect_close(list(coef(fit)[-1], summary(fit)$standardized[-1], fit$vif), expected, 1e-9)
    trace <- ridge_trace(fit_ols(pay, faculty), k)
    expect_close(trace[c("estimate", "standardized", "vif")], expected, 1e-9)
  }
  spectrum <- eigen(cor(x))
  u <- spectrum$vectors[, 1:4]
  standardized <- u %*% (crossprod(u, r) / spectrum$values[1:4])
  slopes <- standardized * units
  fit <- fit_pcr(pay, faculty, drop = 1)
  expect_close(summary(fit)$standardized[-1], standardized, 1e-9)
  expect_close(coef(fit), c(mean(faculty$salary) - sum(slopes * colMeans(x)), slopes), 1e-9)
})
