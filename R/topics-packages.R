#' Fits in other packages
#'
#' A fit goes where an `lm` or `glm` goes. Its methods are registered when the other
#' package loads, and socreg loads none of them. Each uses the variance that the fit was
#' asked for. Where a tool would be wrong for a model, it is made right or refuses.
#'
#' | Package | Works | Notes |
#' |---|---|---|
#' | broom | [tidy()][tidy.socreg_fit], `glance()`, `augment()` | intervals are Wald's |
#' | modelsummary, texreg | tables, in Word too | |
#' | sandwich | `vcovHC()`, `vcovCL()`, `estfun()`, `bread()` | see below |
#' | lmtest | `coeftest()`, `coefci()`, `lrtest()`, `waldtest()` | z for likelihood models |
#' | car | `Anova()`, `linearHypothesis()`, `vif()`, `deltaMethod()` | |
#' | emmeans | `emmeans()` and its kin | `mode` is a [type][limited-responses] of prediction |
#' | marginaleffects | predictions, slopes and comparisons | `type` is one too |
#' | insight, parameters, performance | model information, tables and `r2()` | |
#' | mice | `with()` and `pool()` | leave `data` out |
#' | ggplot2 | `geom_smooth(method = fit_logit)` | any fitter with one prediction for each row |
#' | stats | [step()], [add1()], [simulate()][simulate.socreg_fit] | |
#'
#' For anything else, [as_lm()] and [as_glm()] give the real base R object.
#'
#' @section Where results differ from base R's:
#' * sandwich counts a row of frequency weights, or of grouped trials, as one case. For a
#'   fit it counts the cases, so `estfun()` has a row for each.
#' * `vcovHC()` defaults to HC0 for a model that has no leverages.
#' * Clusters named by a formula are taken only from data that are unchanged since the fit.
#' * `lrtest()` refuses robust errors and sampling weights, and it and `waldtest()` refuse
#'   fits that [anova()] would not compare. Its p-value allows for theta's boundary.
#' * Ridge and principal components fits have no p-values or intervals anywhere, and
#'   infinite coefficients are refused.
#' * emmeans describes \eqn{x'b} where there is one equation, and otherwise the response.
#'   For a response, an exposure is a covariate: set it with `at`, and not with `offset`.
#'   Frequencies count as repeated rows, up to 10,000,000 cases.
#' * marginaleffects averages over rows. For a weighted fit, give it `wts`.
#' @examplesIf requireNamespace("lmtest") && requireNamespace("sandwich")
#' fit <- fit_probit(working ~ young_children + age, wives)
#' lmtest::coeftest(fit, sandwich::vcovHC)
#' @name other-packages
NULL
