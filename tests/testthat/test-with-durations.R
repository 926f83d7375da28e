test_that("emmeans gives times and hazard ratios, as it does for survival's fits", {
  skip_if_not_installed("emmeans")
  skip_if_not_installed("survival")
  formula <- for_survival(Surv(week, arrested) ~ aid + age)
  means <- function(fit, ...) emmeans::emmeans(fit, ~aid, type = "response", data = prisoners, ...)
  numbers <- function(grid) as.matrix(summary(grid)[2:3])
  weibull <- fit_duration(formula, prisoners)
  base <- survival::survreg(formula, prisoners)
  expect_close(numbers(means(weibull)), numbers(means(base)), 1e-5)
  cox <- fit_cox(formula, prisoners)
  ratio <- numbers(pairs(means(cox), reverse = TRUE))
  expect_close(ratio, unlist(hazard_ratios(cox)[1, c("estimate", "std.error")]))
  own <- adjusted_means(weibull, ~aid, others = "means", type = "survival", times = 30)
  expect_close(numbers(means(weibull, mode = "survival", times = 30))[, 2], own$std.error)
  expect_error(means(cox, mode = "survival", times = 30), class = "socreg_invalid_statistic")
})

test_that("marginaleffects takes times where the coefficients hold all the error", {
  skip_if_not_installed("marginaleffects")
  skip_if(getRversion() < "4.4", "marginaleffects needs base R's %||%")
  weibull <- fit_duration(Surv(week, arrested) ~ aid + age, prisoners)
  average <- function(fit) {
    suppressWarnings(marginaleffects::avg_predictions(fit, type = "survival", times = 30))
  }
  own <- adjusted_means(weibull, type = "survival", times = 30)
  expect_close(average(weibull)$std.error, own$std.error, 1e-4)
  expect_error(average(fit_cox(formula(weibull), prisoners)), class = "socreg_invalid_statistic")
})
