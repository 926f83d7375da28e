#' Weights, and robust and clustered standard errors
#'
#' Every fitter takes `weights`, `weight_type`, `vcov` and `cluster`. Each later
#' test, interval and table uses the variance that they ask for, and the printout
#' names it.
#'
#' @section Weights:
#' The three types give the same coefficients and different standard errors.
#'
#' | `weight_type` | A weight is | Agrees with |
#' |---|---|---|
#' | `"precision"` | 1 over the row's error variance, up to a constant | [lm()] |
#' | `"frequency"` | the number of identical cases in the row | the rows repeated |
#' | `"sampling"` | 1 over the chance of being sampled | `survey::svyglm()` |
#'
#' Least squares takes precision weights unless told otherwise. A likelihood
#' model must be told, because census weights are whole numbers too, and read as
#' frequencies they make standard errors far too small. It need not be told if
#' every weight is 0 or 1, or if the outcome is a proportion of that many trials.
#'
#' A row of weight 0 counts for nothing, in the sample size too. Expressions such
#' as `mean(x)` and `ns(x, 3)` in a formula see the rows and not their weights.
#'
#' Sampling weights give design-based errors for a design without strata, whose
#' sampling units are the rows or the clusters. Tests are then Wald t and F
#' tests, on the number of units less the number of coefficients. There is no
#' likelihood, and so no AIC. Rows that `subset` or missing values leave out still
#' count as units in the factor \eqn{G / (G - 1)}, as in the survey package.
#'
#' @section Variances:
#' With \eqn{B} the inverse information and \eqn{M} the sum of the squared scores,
#' a sandwich variance is \eqn{B M B}. There are \eqn{n} cases and \eqn{p}
#' coefficients, and \eqn{h} is a case's leverage.
#'
#' | `vcov` | Variance |
#' |---|---|
#' | `"model"` | as [lm()] or [glm()]: the expected information; for scobit, the observed |
#' | `"observed"`, `"expected"` | that information; Stata uses the observed |
#' | `"HC0"` | White's (1980) sandwich |
#' | `"HC1"` | HC0 times \eqn{n / (n - p)} |
#' | `"HC2"`, `"HC3"` | each squared score over \eqn{1 - h}, or over its square |
#' | `"robust"` | Stata's: HC1 for least squares; else observed, times \eqn{n / (n - 1)} |
#'
#' A case of leverage 1, such as the only one in its category, has no HC2 or HC3
#' term. The coefficients that it fixes get `NA`, and the others stand.
#'
#' @section Clusters:
#' `cluster = ~ school` adds the scores within each of \eqn{G} schools first. As
#' in `sandwich::vcovCL()`, the variance is multiplied by \eqn{G / (G - 1)}, and
#' for least squares by \eqn{(n - 1) / (n - p)} too. `~ school + year` clusters
#' both ways. HC2 and HC3 cannot be clustered.
#'
#' Clustered t tests have \eqn{n - p} degrees of freedom, as `lmtest::coeftest()`
#' gives. With `vcov = "robust"` they have Stata's \eqn{G - 1}, which is safer
#' when clusters are few.
#'
#' @references White, H. (1980). A heteroskedasticity-consistent covariance matrix
#' estimator and a direct test for heteroskedasticity. *Econometrica*, 48, 817-838.
#'
#' MacKinnon, J. G. and White, H. (1985). Some heteroskedasticity-consistent
#' covariance matrix estimators with improved finite sample properties. *Journal
#' of Econometrics*, 29, 305-325.
#'
#' Binder, D. A. (1983). On the variances of asymptotically normal estimators from
#' complex surveys. *International Statistical Review*, 51, 279-292.
#' @examples
#' fit_ols(salary ~ years_since_phd + sex, professors, vcov = "HC3")
#'
#' passengers <- as.data.frame(Titanic)
#' fit_logit(Survived ~ Class + Sex, passengers, weights = Freq, weight_type = "frequency")
#' @name weights-and-errors
NULL

#' How survey data are read
#'
#' Fitters take data frames, tibbles and data.tables from [read.csv()], haven,
#' readxl and the like. Where base R would fit a wrong model without a word,
#' socreg fits the right one or stops with the reason.
#'
#' @section Columns:
#' | Column | Treatment |
#' |---|---|
#' | labelled, from SPSS or Stata | numbers; `haven::as_factor(x)` makes categories |
#' | declared missing codes | missing, before any transformation |
#' | `integer64` | numbers; IDs too long for a double stay distinct |
#' | dates, date-times, durations | days, seconds, and the duration's own units |
#' | text and factors | categories; unused levels are dropped |
#' | empty text | missing, with a warning |
#' | "Male" beside "male " | separate categories, with a warning |
#' | numbers or dates read as text | an error that shows the values at fault |
#' | an ID | an error, as is any model of over 5,000 columns |
#' | infinite values | an error that names the rows |
#'
#' Text counts as numbers if it has more than ten different numerals and few
#' other values, or if its numerals come with decimal commas or with marks such
#' as "." and "n/a". Write `factor(x)` to insist on categories.
#'
#' A missing code that the file does not declare, such as a plain 999, cannot be
#' told from a value. Set it to `NA` first.
#'
#' @section Missing values:
#' A row is dropped if any variable of the model, or its weight, is missing. A
#' transformation that a missing value would spoil, such as `poly(x, 2)` or
#' `x - mean(x)`, is computed from the values that are present. A missing
#' `cluster` is an error, so that asking for clusters never moves a coefficient.
#'
#' @section Where names are found:
#' A name in the formula is sought in `data`, and then where the formula was
#' written. One in `weights`, `subset` or `offset` is sought in `data`, and then
#' where the call was written, so these can be passed through your own functions.
#' @examples
#' typed <- data.frame(score = c(3, 5, 4, 8), income = c("12", ".", "30", "41"))
#' try(fit_ols(score ~ income, typed))
#' @name survey-data
NULL

#' Categories, counts and censored outcomes
#'
#' What the models of chapters 8 to 10 share. Each takes the same
#' [weights and errors][weights-and-errors] as the others, and works with the same tools.
#'
#' @section Types of prediction:
#' [predict()][predict.socreg_fit], [partial_effects()], [adjusted_means()] and
#' [plot_effect()] take these as `type`, beside `"link"` for \eqn{x'b}.
#'
#' | Model | `type` | Is |
#' |---|---|---|
#' | multinomial, ordinal | `"response"` | each category's probability |
#' | | `"class"` | the likeliest category, for `predict()` alone |
#' | counts | `"response"` | the mean count |
#' | | `"probability"` | the probability of each of `counts` |
#' | | `"count"` | \eqn{e^{x'b}}, the mean before any zeros are changed |
#' | | `"conditional"` | the mean of the counts above 0 |
#' | | `"zero"` | the second part's probability: an excess zero, or passing the hurdle |
#' | tobit, truncated, Cragg | `"response"`, `"observed"` | the mean of the outcome as recorded |
#' | | `"latent"` | \eqn{x'b} |
#' | | `"conditional"` | the mean inside the limits, or past the hurdle |
#' | | `"probability"` | the probability of being there |
#' | Heckman | `"response"`, `"latent"` | \eqn{x'b}, the mean for everyone |
#' | | `"conditional"` | the mean of the selected cases |
#' | | `"observed"` | the mean if unselected cases count as 0 |
#' | | `"probability"` | the probability of selection |
#'
#' @section Infinite estimates:
#' Where the predictors rule out some outcome for certain, as when a category of a
#' predictor has only zeros, the likelihood has no maximum. The fit warns with class
#' `socreg_separation`, shows those coefficients as infinite, and gives the others at the
#' limit. A parameter on its boundary (no overdispersion, no excess zeros, a correlation
#' of 1) is reported in the same way, with class `socreg_boundary`.
#'
#' @section Variances:
#' The default is the observed information, which for a Poisson or multinomial is also the
#' expected. `"expected"` is available for ordinal models and a plain negative binomial too.
#' HC2, HC3 and the influence measures need leverages, which only plain count models have.
#' @examples
#' fit <- fit_tobit(hours ~ education + young_children, work_hours)
#' woman <- data.frame(education = 12, young_children = 1)
#' sapply(c("latent", "observed", "conditional"), function(type) predict(fit, woman, type))
#' @name limited-responses
NULL
