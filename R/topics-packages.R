#' Fits in other packages
#'
#' The functions in this table are tested on linear, logit and Poisson fits, and give what they
#' give for `lm` and `glm`. For another model or sample, each follows the fit's own rows,
#' weights, variance and degrees of freedom, or stops and says why. socreg loads none of these
#' packages. For anything else, [as_lm()] and [as_glm()] give the real base R object.
#'
#' | Package | Tested |
#' |---|---|
#' | stats | `dffits()`, `covratio()`, `TukeyHSD()`, `plot(fit, 1:6)`, `family()`, `step()` |
#' | broom | [tidy()][tidy.socreg_fit], `glance()`, `augment()` |
#' | modelsummary, texreg | `modelsummary()`, with `shape = term ~ response`; `screenreg()` |
#' | gtsummary | `tbl_regression()`, `add_global_p()`, `tidy_robust()` |
#' | sandwich | `vcovHC()`, `vcovCL()`, `vcovBS()`, `vcovJK()`, `NeweyWest()`, `vcovOPG()` |
#' | clubSandwich | `vcovCR()`, `coef_test()`, `conf_int()`, `Wald_test()` |
#' | lmtest | `coeftest()`, `coefci()`, `lrtest()`, `waldtest()` |
#' | car, tests | `Anova()`, `linearHypothesis()`, `vif()`, `outlierTest()`, `ncvTest()` |
#' | car, plots | `avPlots()`, `crPlots()`, `residualPlots()`, `influencePlot()`, `qqPlot()` |
#' | multcomp | `glht()` |
#' | emmeans | `emmeans()`, `emtrends()`, `contrast()`, `joint_tests()` |
#' | marginaleffects | predictions, slopes, comparisons and `hypotheses()` |
#' | effects | `Effect()`, `allEffects()`, `predictorEffects()` |
#' | ggeffects | `ggpredict()`, `ggemmeans()`, `ggeffect()`, `ggaverage()` |
#' | parameters, insight | `model_parameters()`, and the figures that insight extracts |
#' | performance | `check_model()`, `check_collinearity()`, `model_performance()`, `r2()` |
#' | mice | `pool()`, `D1()`, `D2()`, `D3()`, `pool.r.squared(pool(fits))` |
#' | ggplot2 | `geom_smooth(method = fit_logit)` |
#'
#' @section What is refused:
#' * A model whose mean no link gives, such as a tobit or a hurdle model, has no `family()`.
#'   effects refuses it. emmeans, marginaleffects and `ggpredict()` use its own
#'   [predictions][limited-responses], which their `mode` or `type` names.
#' * car's and performance's diagnostics, clubSandwich and sandwich's resampling know only `lm`
#'   and `glm`. They refuse other models, and a sample that breaks their assumptions: a test of
#'   residuals refuses clusters, for instance. `influence.measures()` takes only linear fits.
#' * Likelihood-ratio tests refuse robust errors and sampling weights. The joint tests of
#'   marginaleffects, multcomp and `joint_tests()` refuse few clusters: use [wald_test()].
#' * marginaleffects averages a weighted fit only when told how: add `wts = TRUE`.
#' * modelsummary cannot show `"classical"` errors for a robust or clustered fit.
#' * Ridge and principal components fits have no p-values or intervals anywhere.
#'
#' @section Where results differ from base R's:
#' * Intervals are Wald's unless `ci_method = "profile"` is given to parameters.
#' * A weighted fit's R-squared is that of the unweighted data: see [r_squared()].
#' * Grouped trials have the deviance and AIC of their single cases.
#' * `predict()` gives the response unless `type = "link"`.
#' * Frequency weights count as repeated rows, up to 10,000,000 cases. So do grouped trials in
#'   sandwich, whose `estfun()` has a row for each case.
#' * A clustered fit's tests have its own degrees of freedom. multcomp, marginaleffects,
#'   effects and mice take one number for every test, and get the smallest of the coefficients'.
#' * `vcovHC()` never uses a fit's clusters, and defaults to HC0 for a model with no leverages.
#' * Clusters named by a formula are taken only from data that are unchanged since the fit.
#' * `lrtest()` allows for theta's boundary, and refuses fits that [anova()] would not compare.
#' * emmeans describes \eqn{x'b} where there is one equation, and otherwise the response.
#'   For a response, an exposure is a covariate: set it with `at`, and not with `offset`.
#' * Under separation, emmeans and marginaleffects give whatever the data determine.
#' @examplesIf requireNamespace("lmtest") && requireNamespace("sandwich")
#' fit <- fit_probit(working ~ young_children + age, wives)
#' lmtest::coeftest(fit, sandwich::vcovHC)
#' @name other-packages
NULL
