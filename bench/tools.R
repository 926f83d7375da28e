# Everything after the fit, against the usual tool on base R's own fit. Neither side's
# time includes that first fit.

grDevices::pdf(NULL)
quiet <- function(code) length(utils::capture.output(code)) * 0
drawn <- function(code) 0 * length(code)

#' The contests for tests, intervals and effects
#' @param fits Environment of the survey's `data` and its fits.
inference_contests <- function(fits) {
  with(fits, list(
    "`vcov`, HC3" = list(function() vcov(ols, "HC3"), sandwich = function() sandwich::vcovHC(lm)),
    "`vcov`, clustered logit" = list(
      function() vcov(logit, cluster = ~school, data = data),
      # sandwich is let off CR2's correction, so the variances differ.
      sandwich = function() sandwich::vcovCL(glm, data$school), tolerance = Inf
    ),
    "`confint`, one profile" = list(
      function() confint(logit, "x3", method = "profile"),
      stats = function() suppressMessages(confint(glm, "x3")), tolerance = 0.01
    ),
    "`partial_effects`, one variable" = list(
      function() partial_effects(logit, "x3")[3:4],
      marginaleffects = function() {
        as.data.frame(marginaleffects::avg_slopes(
          glm, variables = "x3", newdata = glm$model
        ))[c("estimate", "std.error")]
      },
      tolerance = 0.01
    ),
    "`adjusted_means`" = list(
      function() adjusted_means(ols, ~region, at = "means")$estimate,
      emmeans = function() predict(emmeans::emmeans(lm, ~region, weights = "proportional"))
    ),
    "`bootstrap_fit`" = local({
      # A thousand replicates on classroom data, and ten beyond.
      count <- if (nrow(data) < 5000) 1000 else 10
      refit <- function(data, rows) coef(stats::glm(formula(glm), binomial, data[rows, ]))
      list(
        function() nrow(attr(bootstrap_fit(logit, count), "replicates")),
        boot = function() nrow(boot::boot(glm$model, refit, count)$t), tolerance = 0.05
      )
    }),
    "`anova`, nested" = local({
      short <- list(update(ols, . ~ . - x5 - x6), update(lm, . ~ . - x5 - x6))
      list(function() anova(short[[1]], ols)$F[2], stats = function() anova(short[[2]], lm)$F[2])
    }),
    "`drop1`" = list(
      function() drop1(logit)$LRT[-1], stats = function() drop1(glm, test = "LRT")$LRT[-1]
    ),
    "`wald_test`" = list(
      function() wald_test(logit, "x2 = x4")$statistic,
      car = function() car::linearHypothesis(glm, "x2 = x4")$Chisq[2]
    ),
    "`chow_test`" = list(
      function() chow_test(ols, ~region)$statistic,
      stats = function() {
        pooled <- stats::lm(update(formula(lm), . ~ . - region), lm$model)
        anova(pooled, stats::lm(update(formula(pooled), . ~ . * region), lm$model))$F[2]
      }
    ),
    "`odds_ratios`, `tidy`" = list(
      function() c(odds_ratios(logit)$estimate, tidy(logit)$estimate),
      broom = function() c(exp(coef(glm)), broom::tidy(glm)$estimate)
    ),
    "`coef_change_test`" = local({
      short <- update(logit, . ~ . - x6)
      list(function() coef_change_test(short, logit)$estimate)
    }),
    "`turning_point`" = local({
      curve <- update(ols, . ~ . + I(x2^2))
      list(function() turning_point(curve, "x2")$estimate)
    }),
    "`standardized_coefficients`, `partial_correlations`" = list(
      function() c(standardized_coefficients(ols)$standardized, partial_correlations(ols)$partial)
    ),
    "`category_contrasts`, `merge_test`" = list(
      function() c(category_contrasts(multinomial)$estimate, merge_test(multinomial)$statistic)
    ),
    "`mcdonald_moffitt`" = list(function() mcdonald_moffitt(tobit)$estimate),
    "`peak_sensitivity`" = list(function() peak_sensitivity(logit)$estimate)
  ))
}

#' The contests for diagnostics
#' @inheritParams inference_contests
diagnostic_contests <- function(fits) {
  with(fits, list(
    "`influence_table`" = list(
      function() sum(influence_table(ols)$cooks_d),
      stats = function() sum(influence.measures(lm)$infmat[, "cook.d"])
    ),
    "`cooks.distance`" = list(
      function() sum(cooks.distance(logit)), stats = function() sum(cooks.distance(glm))
    ),
    "`collinearity`" = local({
      plain <- list(update(ols, . ~ x1 + x2 + x3 + x4), update(lm, . ~ x1 + x2 + x3 + x4))
      list(function() collinearity(plain[[1]])$vif, car = function() car::vif(plain[[2]]))
    }),
    "`ridge_trace`" = list(
      function() ridge_trace(ols, 0:30 / 100)$estimate,
      MASS = function() {
        t(coef(MASS::lm.ridge(formula(lm), data, lambda = nobs(lm) * 0:30 / 100))[, -1])
      }
    ),
    "`breusch_pagan_test`" = list(
      function() breusch_pagan_test(ols)$statistic, lmtest = function() lmtest::bptest(lm)$statistic
    ),
    "`white_test`" = list(function() white_test(ols)$statistic),
    "`equal_variance_test`" = list(function() equal_variance_test(ols, ~region)$statistic),
    "`lack_of_fit_test`, `pearson_test`" = local({
      coarse <- list(update(ols, . ~ x2 + sex), update(logit, . ~ x2 + sex))
      list(function() {
        c(lack_of_fit_test(coarse[[1]])$statistic, pearson_test(coarse[[2]])$statistic)
      })
    }),
    "`link_test`" = list(
      function() link_test(logit)$statistic,
      stats = function() {
        coef(summary(stats::glm(glm$y ~ poly(glm$linear.predictors, 2), binomial)))[3, 3]^2
      }
    ),
    "`hosmer_lemeshow_test`" = list(
      function() hosmer_lemeshow_test(logit)$table$observed,
      stats = function() {
        rowsum(
          glm$y, cut(fitted(glm), quantile(fitted(glm), 0:10 / 10, type = 2), include.lowest = TRUE)
        )
      }
    ),
    "`discrimination`" = list(
      function() discrimination(logit)$conf.int,
      pROC = function() pROC::ci.auc(pROC::roc(glm$y, fitted(glm), quiet = TRUE))[-2]
    ),
    "`classification_table`" = list(
      function() classification_table(logit)$table,
      stats = function() table(fitted(glm) < 0.5, 1 - glm$y)
    ),
    "`r_squared`" = list(function() r_squared(logit)),
    "`proportional_odds_test`" = list(function() proportional_odds_test(ordinal)$statistic),
    "`overdispersion_test`" = list(function() overdispersion_test(poisson)$statistic),
    "`cragg_test`, `selection_test`" = list(
      function() c(cragg_test(tobit)$statistic, selection_test(heckman)$statistic)
    )
  ))
}

#' The contests for predictions, printouts and plots
#' @inheritParams inference_contests
display_contests <- function(fits) {
  with(fits, list(
    "`predict`, with errors" = list(
      function() sum(predict(logit, data, se.fit = TRUE)$se.fit, na.rm = TRUE),
      stats = function() sum(predict(glm, data, "response", se.fit = TRUE)$se.fit, na.rm = TRUE)
    ),
    "`residuals`" = list(function() sum(residuals(logit)), stats = function() sum(residuals(glm))),
    "`augment`, `glance`" = list(
      function() c(sum(augment(ols)$.cooksd), glance(ols)$AIC),
      broom = function() c(sum(broom::augment(lm)$.cooksd), broom::glance(lm)$AIC)
    ),
    "`simulate`" = list(
      function() sum(simulate(ols, seed = 1)), stats = function() sum(simulate(lm, seed = 1))
    ),
    "`print`" = list(function() quiet(print(logit)), stats = function() quiet(print(summary(glm)))),
    "`summary`, printed with its tests" = list(function() quiet(print(summary(logit)))),
    "`model_table`" = list(
      function() quiet(print(model_table(ols, logit))),
      modelsummary = function() {
        drawn(modelsummary::modelsummary(list(lm, glm), "data.frame", conf_level = NULL))
      }
    ),
    "`show_work`" = list(function() quiet(print(show_work(logit)))),
    "`compare_with_base`, `as_glm`" = list(function() compare_with_base(logit)$estimate),
    "`plot`, residuals" = list(function() drawn(plot(ols)), stats = function() drawn(plot(lm, 1))),
    "`plot`, influence" = list(
      function() drawn(plot(ols, "influence")), stats = function() drawn(plot(lm, 5))
    ),
    "`plot_effect`" = list(function() drawn(plot_effect(logit, "x3", by = "sex"))),
    "`plot_counts`, `plot_links`" = list(function() drawn(c(plot_counts(poisson), plot_links())))
  ))
}

race_sizes("After the fit", function(data) {
  fits <- new.env()
  fits$data <- data
  # Each is fitted when it is first used.
  recipes <- alist(
    ols = fit_ols(survey_formula("y"), data), lm = stats::lm(survey_formula("y"), data),
    logit = fit_logit(survey_formula("event"), data),
    glm = stats::glm(survey_formula("event"), binomial, data),
    multinomial = fit_multinomial(survey_formula("choice"), data),
    ordinal = fit_ordinal(survey_formula("rating"), data),
    tobit = fit_tobit(survey_formula("spent"), data),
    poisson = fit_poisson(survey_formula("visits"), data),
    heckman = fit_heckman(pay ~ x3 + sex, data, selection = survey_formula("chosen"))
  )
  for (name in names(recipes)) do.call(delayedAssign, list(name, recipes[[name]], fits, fits))
  c(inference_contests(fits), diagnostic_contests(fits), display_contests(fits))
})
