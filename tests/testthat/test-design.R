test_that("random formulas give lm's columns, estimates and predictions", {
  data <- simulated_survey(400, missing = 0.03)
  data$x[is.na(data$x)] <- 0
  new <- simulated_survey(15, seed = 2)
  withr::local_seed(3)
  for (trial in 1:120) {
    formula <- random_formula("y")
    data$v <- data$w^(trial %% 3 == 0)
    base <- lm(formula, data, weights = v)
    fit <- quietly(fit_ols(formula, data, weights = v, weight_type = "precision"))
    expect_same_fit(fit, base)
    expect_equal(model.matrix(fit), model.matrix(base))
    expect_equal(fitted(fit), fitted(base), tolerance = 1e-10)
    expect_equal(quietly(predict(fit, new)), suppressWarnings(predict(base, new)), tolerance = 1e-9)
  }
})

test_that("random formulas give a tightly converged glm's estimates", {
  data <- simulated_survey(2500)
  withr::local_seed(4)
  for (trial in 1:24) {
    link <- names(binary_fitters)[trial %% 3 + 1]
    formula <- random_formula("event")
    fit <- quietly(binary_fitters[[link]](formula, data))
    if (anyNA(coef(fit))) {
      expect_identical(is.na(coef(fit)), is.na(coef(lm(formula, data))))
    } else {
      expect_same_fit(fit, tight_glm(formula, data, link), 1e-7)
    }
  }
})

test_that("contrasts may come from the argument, the factor or the options", {
  data <- simulated_survey()
  formula <- y ~ region * x + group * urban + grade
  for (contrasts in list(
    list(region = "contr.sum", urban = "contr.sum", grade = "contr.treatment"),
    list(region = contr.helmert, group = contr.treatment(3, base = 2)),
    list(region = contr.poly(7)[, 1:5], group = cbind(trend = c(-1, 0, 1))),
    list(group = c(1, 1, -2), region = "contr.SAS")
  )) {
    fit <- fit_ols(formula, data, contrasts = contrasts)
    base <- lm(formula, data, contrasts = contrasts)
    expect_same_fit(fit, base)
    expect_equal(model.matrix(fit), model.matrix(base))
  }
  contrasts(data$group) <- contr.sum(3)
  expect_same_fit(fit_ols(formula, data), lm(formula, data))
  formula <- y ~ C(group, helmert) + C(factor(region), contr.sum, 2)
  expect_same_fit(fit_ols(formula, data), lm(formula, data))
  withr::local_options(contrasts = c("contr.sum", "contr.helmert"))
  expect_same_fit(fit_ols(y ~ region + grade, data), lm(y ~ region + grade, data))
})

test_that("unusual formulas match lm", {
  data <- simulated_survey(missing = 0.03)
  data$`my score` <- data$z
  data$"\u00e2ge" <- data$age
  data$block <- cbind(a = data$w, b = data$count)
  degree <- 2
  for (formula in list(
    y ~ 1, y ~ 0 + region:group, y ~ 0 + x:urban + region, y ~ region %in% group,
    log(z) ~ (x + group + urban)^3, y ~ `my score` * group, y ~ block:region,
    y ~ poly(z, age, degree = degree), data$y ~ data$x + data[["group"]],
    y ~ cut(age, 4) + is.na(x), urban ~ x, y ~ interaction(group, urban),
    y ~ offset(z) + offset(w) + x, reformulate("`\u00e2ge`", "y")
  )) {
    expect_same_fit(quietly(fit_ols(formula, data)), lm(formula, data))
  }
  few <- data[c("y", "x", "group", "region", "w")]
  expect_same_fit(fit_ols(y ~ . - region + offset(w), few), lm(y ~ . - region + offset(w), few))
  expect_length(coef(fit_ols(y ~ 0, data)), 0)
  expect_equal(deviance(fit_ols(y ~ 0, data)), deviance(lm(y ~ 0, data)))
})

test_that("subset and na.action work as in lm", {
  data <- simulated_survey(missing = 0.05)
  rownames(data) <- paste0("id", seq_len(nrow(data)))
  for (rows in list(data$group != "c", c(1:100, 1:50), -(1:40), rownames(data)[50:250])) {
    fit <- fit_ols(y ~ x + group, data, subset = rows, na.action = na.exclude)
    base <- lm(y ~ x + group, data[if (is.logical(rows)) which(rows) else rows, ],
      na.action = na.exclude
    )
    expect_same_fit(fit, base)
    expect_equal(unname(residuals(fit)), unname(residuals(base)))
    expect_equal(unname(predict(fit)), unname(predict(base)))
  }
  fit <- fit_ols(y ~ x, data, na.action = "na.exclude", offset = z)
  base <- lm(y ~ x, data, na.action = "na.exclude", offset = z)
  expect_equal(fitted(fit), fitted(base))
  expect_equal(model.frame(fit), model.frame(base), ignore_attr = "terms")
  expect_error(fit_ols(y ~ x, data, na.action = na.fail), class = "socreg_missing_values")
})

test_that("a model may have hundreds of columns", {
  data <- simulated_survey(3000)
  data$town <- factor(seq_len(3000) %% 150)
  expect_same_fit(fit_ols(y ~ town + region * x, data), lm(y ~ town + region * x, data))
})
