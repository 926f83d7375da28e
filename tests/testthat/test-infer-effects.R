data <- simulated_survey(missing = 0.03)
columns <- c("estimate", "std.error")

test_that("effects on the probability are marginaleffects'", {
  skip_if_not_installed("marginaleffects")
  local_null_default()
  formula <- working ~ age * college + I(age^2) + log_wage
  for (link in names(binary_fitters)) {
    fit <- binary_fitters[[link]](formula, wives)
    base <- tight_glm(formula, wives, link)
    theirs <- marginaleffects::avg_slopes(base, newdata = wives, numderiv = "richardson")
    ours <- partial_effects(fit)
    expect_close(ours[match(theirs$term, ours$term), columns], as.list(theirs)[columns], 1e-5)
  }
  theirs <- marginaleffects::avg_comparisons(base, variables = list(age = 30:31), newdata = wives)
  ours <- partial_effects(fit, "age", list(age = 30), "unit")
  expect_close(ours[columns], as.list(theirs)[columns], 1e-3)
})

test_that("each link's effects and errors are the delta method's, weighted and robust", {
  skip_if_not_installed("numDeriv")
  used <- na.omit(plebiscite[c("vote", "status_quo", "sex", "age")])
  fitters <- c(binary_fitters, scobit = fit_scobit)
  s <- used$status_quo
  male <- used$sex == "male"
  average <- function(x) weighted.mean(rep_len(x, nrow(used)), used$age)
  spread <- sqrt(average((s - average(s))^2) / (1 - 1 / nrow(used)))
  for (link in names(fitters)) {
    effects <- function(b) {
      p <- function(s, male) {
        index <- b[1] + b[2] * s + b[3] * male + b[4] * s * male
        if (link == "scobit") 1 - (1 + exp(index))^-exp(b[5]) else make.link(link)$linkinv(index)
      }
      both <- function(s, male, step) {
        c(average(p(s + step, male) - p(s, male)), average(p(s, 1) - p(s, 0)))
      }
      slope <- average(p(s + 1e-4, male) - p(s - 1e-4, male)) / 2e-4
      c(slope, both(s, male, 1), both(average(s), average(male), spread))
    }
    fit <- fitters[[link]](vote == "yes" ~ status_quo * sex, used,
      weights = age, weight_type = "sampling"
    )
    ours <- rbind(
      partial_effects(fit, "status_quo"), partial_effects(fit, change = "unit"),
      partial_effects(fit, at = "means", change = "sd")
    )
    gradient <- numDeriv::jacobian(effects, coef(fit), method.args = list(r = 2, d = 1e-3))
    expect_close(ours$estimate, effects(coef(fit)), 1e-6)
    expect_close(ours$std.error, sqrt(diag(gradient %*% vcov(fit) %*% t(gradient))), 1e-5)
  }
})

test_that("simple slopes are emmeans's trends", {
  skip_if_not_installed("emmeans")
  formula <- salary ~ years_since_phd * rank
  theirs <- summary(emmeans::emtrends(lm(formula, professors), ~rank, "years_since_phd"))
  ours <- partial_effects(
    fit_ols(formula, professors), "years_since_phd", list(rank = levels(professors$rank))
  )
  expect_close(ours[c(columns, "conf.low", "conf.high")], theirs[c(2, 3, 5, 6)], 1e-7)
})

test_that("a variable is followed through squares, logs, products and offsets", {
  data$`years in` <- data$z
  fit <- fit_ols(y ~ log(`years in`) + I(`years in`^2):x + offset(`years in` / 2), data)
  b <- coef(fit)
  used <- data[names(fitted(fit)), ]
  expected <- mean(b[2] / used$z + 2 * b[3] * used$z * used$x + 0.5)
  expect_close(partial_effects(fit, "years in")$estimate, expected, 1e-7)
  curve <- fit_ols(y ~ z + I(z^2), data)
  b <- coef(curve)
  expect_close(partial_effects(curve, at = list(z = 3))$estimate, b[2] + 6 * b[3], 1e-7)
  expect_close(partial_effects(curve, "z", list(z = 3), "unit")$estimate, b[2] + 7 * b[3])
})

test_that("the derivative is right for an income with zeros", {
  data <- transform(simulated_survey(), income = round(exp(8 + 1.5 * x)) * (age > 24))
  fit <- fit_ols(y ~ asinh(income), data)
  expect_close(partial_effects(fit)$estimate, coef(fit)[2] * mean((1 + data$income^2)^-0.5), 1e-5)
  data$income <- 10 * data$income
  fit <- fit_ols(y ~ log(income + 1), data)
  expect_close(partial_effects(fit)$estimate, coef(fit)[2] * mean(1 / (data$income + 1)), 1e-5)
})

test_that("a category inside a product is averaged over, and has no mean to be held at", {
  fit <- fit_ols(age ~ I(z * urban), data)
  expected <- coef(fit)[[2]] * mean(data$urban)
  expect_equal(partial_effects(fit, "z")$estimate, expected, tolerance = 1e-7)
  expect_error(partial_effects(fit, "z", at = "means"), class = "socreg_no_typical_case")
})

test_that("a category whose rows all have weight 0 does not hide other effects", {
  fit <- quietly(fit_wls(y ~ x + group, data, weights = w * (group != "c")))
  expect_equal(partial_effects(fit, "x")$estimate, coef(fit)[["x"]])
})

test_that("what separation or aliasing leaves unknown is NA", {
  data$event[data$region == "isles"] <- 1
  fit <- quietly(fit_logit(event ~ x + region, data))
  effects <- partial_effects(fit, type = "link")
  expect_identical(is.na(effects$estimate), effects$contrast == "isles - centre")
  aliased <- quietly(fit_ols(y ~ x + twice + z, transform(data, twice = 2 * x)))
  expect_close(partial_effects(aliased)$estimate, c(NA, NA, coef(aliased)[["z"]]))
})

test_that("a turning point is car's delta method, however the quadratic is written", {
  skip_if_not_installed("car")
  base <- lm(salary ~ years_since_phd + I(years_since_phd^2), professors)
  theirs <- car::deltaMethod(base, "-b1 / (2 * b2)", parameterNames = c("b0", "b1", "b2"))
  for (formula in c(formula(base), salary ~ poly(years_since_phd, 2))) {
    ours <- turning_point(fit_ols(formula, professors))
    expect_close(ours[columns], theirs[1:2], 1e-8)
  }
  fit <- fit_logit(event ~ x * urban + I(x^2), data)
  b <- coef(fit)
  expect_close(
    turning_point(fit, at = list(urban = c(FALSE, TRUE)))$estimate,
    -(b[["x"]] + 0:1 * b[["x:urbanTRUE"]]) / (2 * b[["I(x^2)"]]), 1e-8
  )
})

test_that("effects print what was held where, and bad requests are explained", {
  fit <- fit_logit(working ~ age + college, wives)
  expect_snapshot({
    partial_effects(fit)
    partial_effects(fit, at = "means", change = "sd")
    turning_point(fit_ols(salary ~ poly(years_since_phd, 2), professors))
  })
  expect_snapshot(error = TRUE, {
    partial_effects(fit, "colege")
    partial_effects(fit, at = list(college = "maybe"))
    partial_effects(fit, at = c(30, 50))
    partial_effects(fit_ols(age ~ sqrt(young_children), wives))
    turning_point(fit)
  })
})

test_that("a category that never varies inside an expression has no effect to report", {
  fit <- fit_ols(y ~ I(x * urban) + z, data, subset = urban)
  expect_close(partial_effects(fit)$estimate, coef(fit)[-1], 1e-7)
})
