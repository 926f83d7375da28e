test_that("Table 2.1 is reproduced", {
  fit <- fit_ols(happiness ~ years, marriages)
  expect_printed(unname(coef(fit)), c("3.3911", ".1904"))
  expect_printed(deviance(fit), "14.3465")
  expect_printed(predict(fit, data.frame(years = 15)), "6.247")
})

test_that("Table 2.2 is reproduced", {
  fit <- fit_ols(EXAM1 ~ SCORE, reference("students.csv"))
  summary <- summary(fit)
  expect_equal(nobs(fit), 213)
  expect_printed(
    c(coef(summary)[, 1:3], summary$standardized[[2]]),
    c("-35.494", "2.749", "12.840", ".313", "-2.764", "8.788", ".518")
  )
  expect_printed(
    unname(c(summary$fstatistic[1], summary$r.squared, summary$adj.r.squared, summary$sigma^2)),
    c("77.236", ".268", ".26449", "213.756")
  )
})

test_that("NIST's certified values are met on every instruction set", {
  sets <- reference("nist", "summary.csv")
  certified <- reference("nist", "certified.csv")
  for (instructions in engine_instruction_sets()) {
    withr::local_options(socreg.instructions = instructions)
    for (k in seq_len(nrow(sets))) {
      name <- sets$dataset[k]
      fit <- quietly(fit_ols(
        as.formula(sets$formula[k]), reference("nist", paste0(name, ".csv")),
        tol = if (name == "Filip") 1e-12 else 1e-7
      ))
      truth <- certified[certified$dataset == name, ]
      expect_close(coef(fit), truth$estimate, if (name == "Filip") 1e-7 else 1e-13)
      expect_close(errors_of(fit), truth$std_error, if (name == "Filip") 1e-6 else 1e-11, 1e-2)
    }
  }
})

test_that("a close fit keeps its digits on large data", {
  x <- rep(0:20, 3000)
  noise <- rep(c(1, -1), each = length(x) / 2) / 1024
  fit <- fit_ols(y ~ x + I(x^2) + I(x^3), data.frame(x, y = 1 + x + x^2 + x^3 + noise))
  expect_close(coef(fit), rep(1, 4), 1e-13)
  expect_close(deviance(fit), sum(noise^2), 1e-12)
})

test_that("the methods agree with lm's", {
  formula <- salary ~ years_since_phd * sex + rank
  for (weights in list(NULL, 1 / professors$years_since_phd)) {
    fit <- fit_ols(formula, professors, weights = weights, weight_type = "precision")
    base <- lm(formula, professors, weights = weights)
    for (method in list(
      coef, vcov, confint, fitted, AIC, BIC, nobs, deviance, df.residual, sigma,
      stats::weights, extractAIC, function(x) coef(summary(x)),
      function(x) summary(x)$fstatistic, function(x) x$residuals, function(x) x$fitted,
      function(x) x[["xlevels"]], function(x) x$assign,
      function(x) predict(x, type = "terms")
    )) {
      expect_equal(method(fit), method(base), tolerance = 1e-10)
    }
    for (type in c("response", "working", "pearson", "deviance", "partial")) {
      expect_equal(residuals(fit, type), residuals(base, type), tolerance = 1e-10)
    }
    for (interval in c("confidence", "prediction")) {
      expect_equal(
        predict(fit, professors[1:9, ], se.fit = TRUE, interval = interval, weights = 2),
        predict(base, professors[1:9, ], se.fit = TRUE, interval = interval, weights = 2),
        tolerance = 1e-10
      )
    }
  }
})

test_that("a weighted fit has the unweighted R-squared, and lm's beside it", {
  fit <- fit_wls(salary ~ years_since_phd, professors, weights = 1 / years_since_phd)
  base <- lm(salary ~ years_since_phd, professors, weights = 1 / years_since_phd)
  total <- sum((professors$salary - mean(professors$salary))^2)
  expect_close(
    linear_r_squared(fit)[c("r2", "weighted")],
    c(1 - sum(residuals(base)^2) / total, summary(base)$r.squared)
  )
})

test_that("standardized slopes use the rows of the fit", {
  data <- simulated_survey(missing = 0.2)
  used <- na.omit(data[c("y", "x", "z")])
  expect_close(
    summary(fit_ols(y ~ x + z, data))$standardized[-1],
    coef(lm(y ~ x + z, as.data.frame(scale(used))))[-1]
  )
})

test_that("a cubic in calendar years is estimated, with right prediction errors", {
  data <- transform(professors, year = 1990 + years_of_service %% 21)
  fit <- fit_ols(salary ~ year + I(year^2) + I(year^3), data)
  expect_printed(coef(fit)[[4]], "-3.5897921")
  base <- lm(salary ~ poly(year, 3), data)
  expect_close(predict(fit, se.fit = TRUE)$se.fit, predict(base, se.fit = TRUE)$se.fit, 1e-7)
  logit <- fit_logit(rank == "full" ~ year + I(year^2) + I(year^3), data)
  expect_close(logLik(logit), logLik(tight_glm(rank == "full" ~ poly(year, 3), data)), 1e-9)
})

test_that("an aliased column is NA, and the warning names what it depends on", {
  data <- transform(simulated_survey(), total = x / 3 + z, big = 1e9 + x, flat = 0.3)
  data$flat[1:5] <- 0.1 + 0.2
  expect_warning(
    fit <- fit_ols(y ~ x + age + z + total + urban, data),
    "`total` is a linear combination of\\s+`x`\\s+and\\s+`z`",
    class = "socreg_aliased"
  )
  expect_equal(vcov(fit), vcov(lm(y ~ x + age + z + total + urban, data)))
  expect_warning(fit_logit(event ~ x + flat, data), "constant", class = "socreg_aliased")
  expect_warning(fit_ols(y ~ x + big, data), "big", class = "socreg_aliased")
  expect_warning(
    expect_true(is.na(predict(fit, transform(data[1, ], total = 1)))),
    class = "socreg_not_estimable"
  )
})

test_that("fits that leave no error say so", {
  line <- data.frame(x = 1:6, y = 2 * (1:6))
  expect_warning(fit_ols(y ~ x, line), class = "socreg_exact_fit")
  expect_warning(fit <- fit_ols(y ~ x, line[1:2, ]), "as many", class = "socreg_exact_fit")
  expect_output(print(summary(fit)), "no standard")
})

test_that("a predictor may have the name of another model's parameter", {
  data <- transform(mtcars, log_sigma = wt, log_alpha = wt)
  expect_close(sigma(fit_ols(mpg ~ log_sigma, data)), sigma(lm(mpg ~ wt, data)))
  expect_error(fit_scobit(am ~ log_alpha, data), class = "socreg_bad_variable")
})
