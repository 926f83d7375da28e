# What must hold for every tool after the fit, whichever file it is in.

numbers <- function(x) {
  if (is.list(x)) unlist(lapply(unname(unclass(x)), numbers)) else if (is.numeric(x)) as.vector(x)
}

shared_tools <- list(
  r_squared = r_squared, collinearity = collinearity, effects = partial_effects,
  typical = function(fit) partial_effects(fit, at = "means", change = "sd"),
  means = function(fit) pairs(adjusted_means(fit, ~group)),
  standardized = standardized_coefficients
)
tests <- list(
  wald = function(fit) wald_test(fit, "level = band"), link = link_test,
  chow = function(fit) chow_test(fit, ~group)
)
linear_tools <- list(
  white = white_test, pagan = breusch_pagan_test, partial = partial_correlations,
  variances = function(fit) equal_variance_test(fit, ~group), trace = ridge_trace,
  lack = function(fit) lack_of_fit_test(update(fit, vcov = "model"))
)
binary_tools <- list(
  hosmer = hosmer_lemeshow_test, pearson = pearson_test, classes = classification_table,
  roc = discrimination, peak = peak_sensitivity
)
change <- list(change = function(fit) coef_change_test(update(fit, . ~ . - band), fit))

cases <- withr::with_seed(2, {
  data <- simulated_survey(900, seed = 3)
  data <- transform(data, level = round(x), band = age %/% 20, y = round(y))
  index <- 1.2 * data$level + 0.4 * data$band + (data$group == "a")
  data$event <- rbinom(900, 1, 1 - (1 + exp(index))^-0.5)
  data[c("y", "event", "level", "band", "group")]
})
counted <- aggregate(list(n = rep(1, 900)), cases, sum)
linear <- y ~ level + band + group
binary <- event ~ level + band + group

expect_same_results <- function(fit, other, tools) {
  for (name in names(tools)) {
    results <- lapply(list(fit, other), function(x) numbers(quietly(tools[[name]](x))))
    expect_equal(results[[1]], results[[2]], tolerance = 1e-6, label = name)
  }
}

test_that("a frequency table gives each linear tool's results for its single rows", {
  expect_as_rows <- function(tools, ...) {
    call <- rlang::call2(..., formula = linear)
    table <- rlang::call_modify(call, data = counted, weights = quote(n), weight_type = "frequency")
    expect_same_results(eval(table), eval(rlang::call_modify(call, data = cases)), tools)
  }
  expect_as_rows(c(shared_tools, tests, linear_tools, change), "fit_ols")
  expect_as_rows(c(shared_tools, tests, change), "fit_ols", vcov = "HC3")
  expect_as_rows(c(shared_tools, tests, linear_tools), "fit_wls", variance = ~band)
  expect_as_rows(c(shared_tools, tests), "fit_wls", groups = ~group)
  expect_as_rows(c(shared_tools, vcov = vcov), "fit_ridge")
  expect_as_rows(c(shared_tools, vcov = vcov), "fit_pcr")
  expect_as_rows(c(shared_tools[1:5], tests), "fit_exponential")
})

test_that("a frequency table gives each binary tool's results for its single rows", {
  local_allow("extreme_weights")
  for (fitter in c(binary_fitters, fit_scobit)) {
    for (vcov in c("model", "robust")) {
      expect_same_results(
        fitter(binary, counted, weights = n, weight_type = "frequency", vcov = vcov),
        fitter(binary, cases, vcov = vcov), c(shared_tools, tests, binary_tools, change)
      )
    }
  }
  expect_same_results(
    fit_lpm(binary, counted, weights = n, weight_type = "frequency", method = "wls"),
    fit_lpm(binary, cases, method = "wls"), c(shared_tools, tests, binary_tools[3:4])
  )
})

test_that("a grouped outcome gives each binary tool's results for its single rows", {
  wide <- aggregate(cbind(events = event, others = 1 - event) ~ level + band + group, cases, sum)
  expect_same_results(
    fit_logit(cbind(events, others) ~ level + band + group, wide, vcov = "HC3"),
    fit_logit(binary, cases, vcov = "HC3"),
    c(shared_tools, tests, binary_tools, change, odds = odds_ratios)
  )
})

test_that("the scale of sampling weights changes no binary tool's results", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    sampled <- function(unit) {
      quietly(fitter(binary, counted, weights = n * unit, weight_type = "sampling"))
    }
    expect_same_results(sampled(1), sampled(1e4), c(shared_tools, tests, binary_tools[-2], change))
  }
})

test_that("rows left out by a subset or a missing value reach no tool", {
  gappy <- rbind(transform(cases[1:30, ], level = NA), transform(cases[1:30, ], band = 99), cases)
  expect_same_results(
    fit_ols(linear, gappy, subset = band < 99, na.action = na.exclude), fit_ols(linear, cases),
    c(shared_tools, tests, linear_tools, change)
  )
  expect_same_results(
    fit_probit(binary, gappy, subset = band < 99, na.action = na.exclude),
    fit_probit(binary, cases), c(shared_tools, tests, binary_tools, change)
  )
})

test_that("no tool touches the user's seed or options, or takes an lm", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  shown <- list(plot, plot_effect, model_table, show_work, influence_table, summary)
  run <- function(fit, tools) {
    for (tool in c(shared_tools, tests, change, shown, tools)) {
      capture.output(print(quietly(tool(fit))))
    }
  }
  # Packages set their own options as they load.
  capture.output(summary(fit_ols(linear, cases)))
  before <- list(.Random.seed, options())
  run(fit_ols(linear, cases), linear_tools)
  run(fit_scobit(binary, cases), binary_tools)
  expect_identical(list(.Random.seed, options()), before)
  base <- lm(linear, cases)
  for (tool in c(shared_tools, tests, linear_tools[-6], binary_tools, shown[2:5])) {
    expect_error(tool(base), class = "socreg_error")
  }
})
