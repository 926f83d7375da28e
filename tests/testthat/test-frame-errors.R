test_that("bad input is named, with its cause and the way out", {
  data <- transform(wives, answer = rep(c("no", "yes", "refused"), 251), gone = NA_real_)
  data$coded <- as.integer(data$working)
  fit <- fit_logit(working ~ age + college, data)
  expect_snapshot(error = TRUE, {
    fit_logit(answer ~ age, data)
    fit_logit(coded ~ age, data)
    fit_logit(working ~ age, data, event = "Yes")
    fit_logit(working ~ age, data, subset = working == "yes")
    fit_logit(age / 100 ~ college, data)
    fit_ols(working ~ age, data)
    fit_ols(age ~ college + gone, data)
    fit_ols(age ~ college, data, subset = college == "Yes")
    fit_ols(age ~ college, data, subset = college == "yes")
    fit_ols(age ~ log(young_children), data)
    fit_ols(age ~ college, data, weights = log_wage, weight_type = "precision")
    fit_ols(age ~ college, data, weights = "age")
    fit_ols(age ~ college, data, weights = age / 7, weight_type = "frequency")
    fit_ols(age ~ colege, data)
    fit_ols(age ~ log(other_incom), data)
    fit_ols(age ~ college, data, weight = age)
    fit_ols(age ~ college, data, vcov = "hc3")
    fit_ols(age ~ college, data, cluster = "answer")
    fit_ols(age ~ college, data, cluster = ~gone)
    fit_ols(age ~ college, data, contrasts = list(colege = "contr.sum"))
    fit_ols(data, age ~ college)
    fit_ols(age ~ I(log_wage * 1e200), data)
    fit_wls(age ~ college, data)
    predict(fit, data.frame(age = 40, college = "Yes"))
    predict(fit, data.frame(age = "40", college = "yes"))
    predict(fit, data.frame(Age = 40, college = "yes"))
    predict(fit, new_data = data)
  })
})

test_that("a constant outcome is refused by least squares too", {
  expect_error(fit_ols(y ~ x, data.frame(x = 1:9, y = 0.1)), class = "socreg_constant_outcome")
  expect_error(fit_ols(y ~ x, data.frame(x = 1, y = 1)[0, ]), class = "socreg_no_rows")
})

test_that("an ID, or too many columns, is refused by name", {
  data <- data.frame(
    y = sin(1:60000), id = paste0("r", 1:60000), a = 1:100, b = rep(1:60, each = 1000)
  )
  for (formula in c(y ~ id, y ~ ., y ~ factor(y))) {
    expect_error(fit_ols(formula, data), "looks like an ID", class = "socreg_too_many_columns")
  }
  expect_error(fit_ols(y ~ id, data[1:300, ]), "`id`", class = "socreg_too_many_columns")
  expect_error(fit_ols(y ~ factor(a) * factor(b), data), "5,000", class = "socreg_too_many_columns")
  expect_error(fit_ols(V1 ~ .^4, as.data.frame(diag(60))), class = "socreg_too_many_columns")
  expect_length(coef(fit_ols(y ~ . - id, data)), 3)
})

test_that("malformed columns give errors and not crashes", {
  data <- data.frame(y = c(1, 3, 2, 5))
  for (x in list(
    structure(c(1L, 2L, 9L, -4L), levels = c("a", "b"), class = "factor"), I(as.list(1:4)),
    complex(real = 1:4), as.raw(1:4), matrix("a", 4, 2), array(1, c(4, 2, 2)), 1:3
  )) {
    expect_error(fit_ols(y ~ x, data), class = "socreg_bad_variable")
  }
  expect_error(fit_ols(y ~ y2, cbind(data, y2 = 1:4, y2 = 4:1)), "several", class = "socreg_error")
})
