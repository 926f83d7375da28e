test_that("emmeans gives for a fit what it gives for base R's", {
  skip_if_not_installed("emmeans")
  data <- limited_survey(missing = 0.03)
  table <- function(x) Filter(is.numeric, as.data.frame(x))
  means <- function(fit, ...) suppressMessages(emmeans::emmeans(fit, ~group, ...))
  pairs <- base_pairs(data)
  expect_as_base(function(fit) table(means(fit, type = "response")), pairs = pairs)
  expect_as_base(function(fit) table(pairs(means(fit))), 1e-5, pairs)
  expect_as_base(function(fit) table(emmeans::emtrends(fit, ~group, "x")), 1e-5, pairs[1:3])
  logged <- list(list(
    fit_ols(log(z) ~ group + poly(age, 2), data), lm(log(z) ~ group + poly(age, 2), data)
  ))
  expect_as_base(function(fit) table(means(fit, type = "response")), pairs = logged)
  skip_if_not_installed("MASS")
  peer <- MASS::polr(rating ~ x + group, data, Hess = TRUE, control = list(reltol = 1e-14))
  expect_close(table(means(fit_ordinal(rating ~ x + group, data))), table(means(peer)), 1e-3)
})

test_that("emmeans gives every other model's own adjusted means", {
  skip_if_not_installed("emmeans")
  data <- limited_survey()
  for (name in setdiff(names(limited_models), c("heckman", "two_steps"))) {
    fit <- fit_model(name, data)
    ours <- adjusted_means(fit, ~group, at = "means")
    theirs <- as.data.frame(emmeans::ref_grid(fit, mode = "response"))
    expect_close(sort(theirs$SE), sort(ours$std.error), 1e-6)
  }
  expect_error(
    emmeans::emmeans(fit_ridge(y ~ x + group, data), ~group), class = "socreg_invalid_statistic"
  )
})

test_that("marginaleffects gives for a fit what it gives for base R's, and for the others ours", {
  skip_if_not_installed("marginaleffects")
  local_null_default()
  # It keeps the name `group` for itself.
  data <- transform(limited_survey(), kind = group, group = NULL)
  figures <- function(table) as.data.frame(table)[c("estimate", "std.error")]
  pairs <- list(
    list(fit_ols(y ~ x * kind + log(z), data), lm(y ~ x * kind + log(z), data)),
    list(fit_probit(event ~ x * kind, data), glm(event ~ x * kind, binomial("probit"), data))
  )
  expect_as_base(
    function(fit) figures(marginaleffects::avg_slopes(fit, variables = "x")), 1e-3, pairs
  )
  expect_as_base(function(fit) {
    figures(marginaleffects::avg_predictions(
      fit, by = "urban", newdata = data, type = "response", vcov = "HC1"
    ))
  }, 1e-3, pairs)
  for (name in names(limited_models)) {
    fit <- fit_model(name, data, c("x", "kind"))
    theirs <- figures(marginaleffects::avg_comparisons(fit, variables = "kind"))
    ours <- figures(partial_effects(fit, "kind"))
    expect_close(theirs[order(theirs$estimate), ], ours[order(ours$estimate), ], 1e-3)
  }
})

test_that("insight, parameters and performance describe a fit as they do base R's", {
  skip_if_not_installed("performance")
  skip_if_not_installed("parameters")
  data <- limited_survey()
  pairs <- base_pairs(data)
  flags <- c("is_linear", "is_binomial", "is_count", "is_logit", "link_function", "family")
  for (pair in pairs) {
    expect_identical(insight::model_info(pair[[1]])[flags], insight::model_info(pair[[2]])[flags])
    expect_identical(insight::find_predictors(pair[[1]]), insight::find_predictors(pair[[2]]))
    expect_identical(insight::find_response(pair[[1]]), insight::find_response(pair[[2]]))
  }
  expect_as_base(function(fit) c(insight::n_obs(fit), insight::get_varcov(fit)), pairs = pairs)
  expect_as_base(
    function(fit) parameters::model_parameters(fit, ci_method = "wald")[2:9], 1e-5, pairs
  )
  expect_as_base(function(fit) performance::r2(fit)[[1]], pairs = pairs[c(1, 3)])
  expect_true(insight::model_info(fit_model("hurdle_negbin", data))$is_hurdle)
  expect_close(
    performance::model_performance(fit_model("tobit", data))$AIC, AIC(fit_model("tobit", data))
  )
})

test_that("emmeans keeps probabilities, exposures and frequencies right", {
  skip_if_not_installed("emmeans")
  data <- limited_survey()
  data$times <- 1 + 4 * (data$x > 0)
  means <- function(fit, ...) as.data.frame(emmeans::emmeans(fit, ~group, ...))[[2]]
  tobit <- fit_tobit(log(spent + 1) ~ group + x, data)
  expect_close(
    means(tobit, mode = "probability", type = "response"),
    adjusted_means(tobit, ~group, at = "means", type = "probability")$estimate
  )
  expect_close(
    means(fit_poisson(visits ~ group + x, data, offset = log(z))),
    means(glm(visits ~ group + x, poisson, data, offset = log(z))), 1e-6
  )
  hurdle <- fit_poisson(visits ~ group + offset(log(z)) | 1, data, zeros = "hurdle")
  rates <- unname(predict(hurdle, data.frame(group = sort(unique(data$group)), z = 1)))
  expect_close(means(hurdle, at = list(z = 1)), rates)
  expect_close(adjusted_means(hurdle, ~group, at = list(z = 1))$estimate, rates)
  expect_error(means(hurdle, offset = 0), class = "socreg_bad_argument")
  expect_close(
    means(fit_poisson(visits ~ group + x, data, weights = times, weight_type = "frequency")),
    means(glm(visits ~ group + x, poisson, data[rep(1:400, data$times), ])), 1e-6
  )
})

test_that("emmeans honours each of its arguments", {
  skip_if_not_installed("emmeans")
  local_pair_data()
  means <- function(m, ...) summary(emmeans::emmeans(m, ~kind, ...), infer = TRUE)
  expect_like_base(
    alist(
      means(m), means(m, type = "response"), means(m, at = list(x = 2)), means(m, level = 0.8),
      means(m, vcov. = sandwich::vcovHC), means(m, vcov. = sandwich::vcovHC(m, "HC1")),
      means(m, weights = "proportional"), means(m, cov.reduce = median), means(m, df = 7),
      means(m, regrid = "response"), means(m, offset = 0),
      means(m, type = "response", bias.adjust = TRUE, sigma = 0.5),
      emmeans::joint_tests(m), summary(emmeans::emtrends(m, ~kind, "x")),
      summary(emmeans::contrast(emmeans::emmeans(m, ~kind), "trt.vs.ctrl"))
    ),
    tolerance = 1e-4
  )
  if (packageVersion("emmeans") >= "1.10") {
    expect_like_base(alist(means(m, type = "response", bias.adjust = TRUE)))
  }
  expect_runs_or_refuses(alist(means(m), means(m, vcov. = vcov(m) * 2)))
})

test_that("emmeans has a fit's own offset, degrees of freedom and empty cells", {
  skip_if_not_installed("emmeans")
  local_pair_data()
  shifted <- fit_wls(y ~ kind + offset(3 * z), pair_data, variance = ~z)
  expect_close(
    summary(emmeans::emmeans(shifted, ~kind))$emmean, adjusted_means(shifted, ~kind)$estimate
  )
  clustered <- fit_ols(y ~ kind, pair_data, cluster = ~school)
  expect_close(summary(emmeans::emmeans(clustered, ~kind))$df, adjusted_means(clustered, ~kind)$df)
  cells <- subset(pair_data, kind != "c" | urban)
  hurdle <- quietly(fit_poisson(visits ~ kind * urban, cells, zeros = "hurdle"))
  expect_close(
    summary(emmeans::emmeans(hurdle, ~ kind * urban))$emmean,
    adjusted_means(hurdle, ~ kind + urban)$estimate
  )
})

test_that("marginaleffects honours each of its arguments", {
  skip_if_not_installed("marginaleffects")
  local_pair_data()
  slopes <- function(m, ...) marginaleffects::avg_slopes(m, variables = c("x", "kind"), ...)
  grid <- data.frame(x = 3, z = 1, w = 1, kind = c("a", "c"))
  expect_like_base(
    alist(
      slopes(m), slopes(m, vcov = "stata"), slopes(m, vcov = "robust"), slopes(m, vcov = ~school),
      slopes(m, vcov = sandwich::vcovHC), slopes(m, conf_level = 0.8, df = 9),
      slopes(m, df = "residual"), slopes(m, by = "kind"), slopes(m, newdata = grid),
      slopes(m, hypothesis = "b2 = b3"), marginaleffects::predictions(m, newdata = grid),
      marginaleffects::predictions(m, newdata = grid, type = "response"),
      marginaleffects::avg_predictions(m, variables = "kind", newdata = grid, wts = c(1, 3)),
      marginaleffects::avg_comparisons(m, variables = "kind", comparison = "ratio"),
      marginaleffects::hypotheses(m, "x = kindb"), slopes(m, newdata = "mean"),
      marginaleffects::plot_predictions(m, condition = "kind", draw = FALSE)
    ),
    alist(slopes(m, type = "link"), slopes(m, vcov = "HC4")),
    reduce = function(x) as.data.frame(x)[c("estimate", "conf.low", "conf.high")], tolerance = 1e-3
  )
  expect_runs_or_refuses(alist(slopes(m), marginaleffects::predictions(m, newdata = grid)))
})

test_that("marginaleffects has a fit's own weights and degrees of freedom", {
  skip_if_not_installed("marginaleffects")
  local_pair_data()
  slope <- function(fit, ...) marginaleffects::avg_slopes(fit, variables = "x", ...)
  fits <- unusual_fits()
  expect_error(slope(fits$sampled), "wts = TRUE", class = "socreg_bad_weights")
  ours <- partial_effects(fits$sampled, "x")
  expect_close(slope(fits$sampled, wts = TRUE)$estimate, ours$estimate, 1e-4)
  expect_equal(slope(fits$clustered)$df, fits$clustered$variance$df)
})

test_that("one separated category leaves the other variables' effects", {
  skip_if_not_installed("marginaleffects")
  skip_if_not_installed("emmeans")
  local_pair_data()
  for (level in c("a", "c")) {
    data <- transform(pair_data, event = event * (kind != level), visits = visits * (kind != level))
    for (fit in quietly(list(
      fit_logit(event ~ x + kind + urban, data), fit_poisson(visits ~ x + kind + urban, data)
    ))) {
      theirs <- as.data.frame(marginaleffects::avg_slopes(fit, variables = "x"))
      expect_close(theirs[c("estimate", "std.error")], partial_effects(fit, "x")[3:4], 1e-3)
      contrast <- summary(pairs(emmeans::emmeans(fit, ~urban), reverse = TRUE))
      expect_close(contrast[c("estimate", "SE")], coef(summary(fit))["urbanTRUE", 1:2], 1e-7)
      expect_identical(is.na(summary(emmeans::emmeans(fit, ~kind))$emmean), letters[1:3] == level)
    }
  }
})

test_that("marginaleffects takes a frequency table's SDs from its cases", {
  skip_if_not_installed("marginaleffects")
  local_pair_data()
  fit <- unusual_fits()$frequencies
  step <- function(...) marginaleffects::avg_comparisons(..., variables = list(x = "sd"))$estimate
  repeated <- na.omit(pair_data[rep(1:240, pair_data$count), c("y", "x", "kind")])
  right <- step(do.call(lm, list(y ~ x + kind, repeated)))
  expect_close(c(step(fit, wts = TRUE), step(fit, wts = "count")), c(right, right))
})
