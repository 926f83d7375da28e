test_that("parameters takes a fit as it takes lm and glm", {
  skip_if_not_installed("parameters")
  local_pair_data()
  table <- function(m, ...) parameters::model_parameters(m, ci_method = "wald", ...)
  expect_like_base(
    alist(
      table(m), table(m, ci = 0.8), table(m, ci = c(0.8, 0.9)), table(m, exponentiate = TRUE),
      table(m, p_adjust = "bonferroni"), table(m, keep = "kind"), table(m, drop = "kind"),
      table(m, vcov = "HC1"), table(m, vcov = "CL", vcov_args = list(cluster = ~school)),
      table(m, vcov = sandwich::vcovHC, vcov_args = list(type = "HC0")),
      table(m, standardize = "refit"), table(m, standardize = "basic"),
      parameters::model_parameters(m, ci_method = "normal")[-8],
      parameters::standard_error(m, vcov = "HC2"), parameters::p_value(m),
      parameters::ci(m, ci = 0.9, method = "wald")
    ),
    alist(parameters::model_parameters(m, bootstrap = TRUE, iterations = 10))
  )
  expect_like_base(
    alist(parameters::model_parameters(m, ci_method = "profile")),
    tolerance = 1e-3, pairs = package_pairs()[2:3]
  )
  expect_runs_or_refuses(alist(
    print(parameters::model_parameters(m)), print(table(m, exponentiate = TRUE)),
    table(m, standardize = "refit"), table(m, vcov = "HC0")
  ))
})

test_that("equations and ancillary parameters are components", {
  skip_if_not_installed("parameters")
  local_pair_data()
  fits <- unusual_fits()
  tables <- lapply(fits, parameters::model_parameters)
  for (name in names(fits)) {
    expect_close(tables[[name]][c("Coefficient", "SE", "p")], coef(summary(fits[[name]]))[, -3])
  }
  expect_identical(tables$hurdle$Component, rep(c("conditional", "zero_inflated"), c(4, 2)))
  expect_identical(tables$tobit$Component[5], "auxiliary")
  expect_identical(unique(tables$multinomial$Response), fits$multinomial$frame$categories[-1])
  expect_identical(nrow(parameters::model_parameters(fits$hurdle, component = "zi")), 2L)
  ratios <- parameters::model_parameters(fits$negbin, exponentiate = TRUE)
  expect_close(ratios$Coefficient, c(exp(coef(fits$negbin)[1:4]), coef(fits$negbin)[5]))
})

test_that("insight takes a fit as it takes lm and glm", {
  skip_if_not_installed("insight")
  local_pair_data()
  expect_like_base(
    alist(
      insight::link_inverse(m)(0.3), insight::link_function(m)(0.3), insight::get_statistic(m),
      insight::get_df(m), insight::get_df(m, "wald"), insight::get_df(m, "model"),
      insight::get_parameters(m), insight::get_varcov(m, vcov = "HC3"), insight::n_obs(m),
      insight::get_residuals(m), insight::get_response(m), insight::get_loglikelihood(m),
      insight::get_predicted(m), insight::get_predicted(m, predict = "link")
    ),
    alist(insight::get_loglikelihood(m, REML = TRUE), insight::get_sigma(m)[1])
  )
  for (fit in unusual_fits()[c("hurdle", "tobit", "multinomial")]) {
    expect_error(insight::link_inverse(fit), class = "socreg_invalid_statistic")
  }
})

test_that("performance takes a fit as it takes lm and glm", {
  skip_if_not_installed("performance")
  local_pair_data()
  plain <- package_pairs()[1:3]
  expect_like_base(pairs = plain, alist(
    performance::r2(m), performance::model_performance(m), performance::check_collinearity(m),
    performance::model_performance(m, metrics = c("AIC", "RMSE")), performance::rmse(m),
    performance::check_collinearity(m, ci = 0.8), attr(performance::check_outliers(m), "data"),
    performance::check_autocorrelation(m, nsim = 20), performance::performance_aic(m),
    performance::compare_performance(m, update(m, . ~ . - z))$AIC,
    performance::test_likelihoodratio(m, update(m, . ~ . - z))$p
  ), alist(
    performance::r2_nagelkerke(m),
    performance::check_zeroinflation(m)[1:3], performance::binned_residuals(m)$ybar,
    performance::r2(m, ci = 0.9), performance::performance_pcp(m)$pcp_model
  ))
  expect_like_base(
    alist(performance::check_heteroscedasticity(m), performance::check_normality(m)),
    pairs = plain[1]
  )
  expect_runs_or_refuses(alist(
    performance::r2(m), performance::model_performance(m), performance::check_collinearity(m),
    performance::compare_performance(m, m)
  ))
  votes <- fit_multinomial(vote ~ age + sex, plebiscite)
  expect_close(performance::check_collinearity(votes)$VIF, collinearity(votes)$vif, 1e-8)
})

test_that("check_model() draws for linear, logit and Poisson fits", {
  skip_if_not_installed("performance")
  skip_if_not_installed("see")
  local_pair_data()
  expect_like_base(alist(performance::check_model(m)$VIF), pairs = package_pairs()[1:3])
  expect_runs_or_refuses(alist(performance::check_model(m, check = "vif")))
})

test_that("performance models the event that the fit does", {
  skip_if_not_installed("performance")
  fit <- fit_logit(working ~ age + young_children, wives, event = "no")
  base <- glm(idle ~ age + young_children, binomial, transform(wives, idle = working == "no"))
  bins <- lapply(list(fit, base), performance::binned_residuals)
  expect_close(bins[[1]]$ybar, bins[[2]]$ybar, 1e-5)
  expect_close(performance::rmse(update(fit, cluster = ~age)), performance::rmse(base), 1e-6)
})
