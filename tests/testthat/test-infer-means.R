test_that("adjusted means and their comparisons are emmeans's", {
  skip_if_not_installed("emmeans")
  formula <- salary ~ rank * discipline + sex + years_since_phd
  fit <- fit_ols(formula, professors)
  grid <- suppressMessages(
    emmeans::emmeans(lm(formula, professors), ~rank, weights = "proportional")
  )
  for (adjust in c("holm", "bonferroni", "none")) {
    ours <- adjusted_means(fit, ~rank, adjust = adjust, level = 0.9)
    expect_close(ours[-1], summary(grid, level = 0.9)[c(2, 3, 5, 6)], 1e-9)
    theirs <- summary(pairs(grid, reverse = TRUE), infer = TRUE, adjust = adjust, level = 0.9)
    expect_identical(pairs(ours)$contrast, as.character(theirs$contrast))
    expect_close(pairs(ours)[-1], theirs[c(2, 3, 7, 8, 5, 6)], 1e-8)
  }
})

test_that("probabilities at the means are emmeans's, with intervals on the link scale", {
  skip_if_not_installed("emmeans")
  formula <- working ~ college + husband_college + age + young_children
  at <- list(young_children = c(0, 3))
  for (link in names(binary_fitters)) {
    theirs <- emmeans::emmeans(tight_glm(formula, wives, link), ~ college + young_children,
      at = at, weights = "proportional", type = "response", data = wives
    )
    ours <- adjusted_means(binary_fitters[[link]](formula, wives), ~college, at, "means")
    expect_close(ours[3:6], summary(theirs)[c(3, 4, 6, 7)], 1e-6)
    expect_equal(pairs(ours)$estimate, ours$estimate[c(2, 4)] - ours$estimate[c(1, 3)])
  }
})

test_that("averaged probabilities are marginaleffects', under robust errors", {
  skip_if_not_installed("marginaleffects")
  local_null_default()
  skip_if_not_installed("sandwich")
  formula <- working ~ college * age + log_wage
  base <- tight_glm(formula, wives, "probit")
  theirs <- marginaleffects::avg_predictions(base,
    variables = "college", newdata = wives, vcov = sandwich::sandwich(base), type = "response",
    numderiv = "richardson"
  )
  ours <- adjusted_means(fit_probit(formula, wives, vcov = "HC0"), ~college)
  expect_close(ours[2:3], as.list(theirs)[c("estimate", "std.error")], 1e-6)
})

test_that("each link's means are weighted predictions, with intervals inside [0, 1]", {
  used <- na.omit(plebiscite[c("vote", "status_quo", "sex", "age")])
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo + sex, used, weights = age, weight_type = "sampling")
    expected <- sapply(levels(used$sex), function(level) {
      weighted.mean(predict(fit, transform(used, sex = level)), used$age)
    })
    expect_close(adjusted_means(fit, ~sex)$estimate, expected)
    far <- adjusted_means(fit, at = list(status_quo = c(-6, 2.5)), level = 0.99999)
    expect_true(all(diff(rbind(0, far$conf.low, far$estimate, far$conf.high, 1)) >= 0))
  }
})

test_that("the coding changes no mean, and a number is grouped by its values or its SD", {
  data <- simulated_survey(missing = 0.03)
  fit <- fit_ols(y ~ group * z + count, data)
  coded <- update(fit, contrasts = list(group = "effect"))
  expect_close(adjusted_means(coded, ~group)[-1], adjusted_means(fit, ~group)[-1])
  z <- data[names(fitted(fit)), "z"]
  expect_close(adjusted_means(fit, ~z)$z, mean(z) + -1:1 * sd(z))
  expect_equal(adjusted_means(fit, ~count)$count, 1:4)
})

test_that("means print with their comparisons", {
  fit <- fit_ols(salary / 1000 ~ rank + years_since_phd, professors)
  expect_snapshot(adjusted_means(fit, ~rank))
  expect_snapshot(error = TRUE, {
    adjusted_means(fit, ~sex)
    pairs(adjusted_means(fit))
  })
})

test_that("a predictor may share its name with an argument of paste()", {
  data <- transform(professors, sep = sex, collapse = discipline)
  fit <- fit_ols(salary ~ sep + collapse, data)
  expect_output(print(adjusted_means(fit, "sep")), "male - female")
  expect_output(print(adjusted_means(fit, "collapse")), levels(data$collapse)[2])
})
