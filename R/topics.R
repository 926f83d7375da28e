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
#' [fit_wls()] takes precision weights unless told otherwise. Every other fitter must be
#' told, because survey weights read as frequencies or precisions give wrong standard
#' errors. It need not be told if every weight is 0 or 1, or if the outcome is a proportion
#' of that many trials.
#'
#' A row of weight 0 counts for nothing, in the sample size too. Under frequency weights,
#' expressions such as `mean(x)`, `scale(x)` and `ns(x, 3)` in a formula are those of the
#' repeated rows, for up to 10,000,000 cases. Under other weights they are those of the rows,
#' as in [lm()].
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
#' A sandwich cannot measure the variance of what one case or one cluster alone determines,
#' such as the dummy of a category with one case. Such a standard error is `NA`, as is one
#' that is zero or negative, and a note gives the reason. The others stand.
#'
#' @section Clusters:
#' `cluster = ~ school` adds the scores within each of \eqn{G} schools first. `~ state:year`
#' makes a cluster of each combination, and `~ state + year` clusters both ways.
#'
#' | `vcov` | Variance | Degrees of freedom |
#' |---|---|---|
#' | left out, or `"CR2"` | each cluster's score times \eqn{(I - H B)^{-1/2}} | Satterthwaite's |
#' | `"HC0"`, `"HC1"` | as `sandwich::vcovCL()` | \eqn{G - 1} |
#' | `"robust"` | Stata's | \eqn{G - 1} for least squares, and otherwise z |
#'
#' Here \eqn{H} is the cluster's own information, so with precision weights CR2 is
#' clubSandwich's for the rows multiplied by the roots of their weights.
#' CR2 holds its level with as few as six
#' clusters. Each coefficient, effect or prediction has its own degrees of freedom, and joint
#' tests use Hotelling's approximation. For least squares it is clubSandwich's. It is limited
#' to 1,000 columns that are not 0 in any one cluster.
#'
#' With `vcov` left out, Stata's factor and \eqn{G - 1} degrees of freedom stand in for CR2 in
#' two cases: where clusters run both ways, and where there are 1,000 or more, none with
#' leverages that sum to over 0.025. Sampling weights keep the design's variance. Every rule but
#' CR2 warns if there are under 50 clusters, or if a few hold most of the information. The
#' printout names the rule.
#'
#' @references Bell, R. M. and McCaffrey, D. F. (2002). Bias reduction in standard errors for
#' linear regression with multi-stage samples. *Survey Methodology*, 28, 169-181.
#'
#' Pustejovsky, J. E. and Tipton, E. (2018). Small-sample methods for cluster-robust variance
#' estimation and hypothesis testing in fixed effects models. *Journal of Business and Economic
#' Statistics*, 36, 672-683.
#'
#' White, H. (1980). A heteroskedasticity-consistent covariance matrix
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
#' | labelled, from SPSS or Stata | numbers, with a warning if there are over two |
#' | the same in `factor(x)` | categories, printed with their labels |
#' | declared missing codes | missing, before any transformation |
#' | `integer64` | numbers; IDs too long for a double stay distinct |
#' | dates, date-times, durations | days, seconds, and the duration's own units |
#' | text and factors | categories; unused levels are dropped |
#' | empty text | missing, with a warning |
#' | "Male" beside "male ", or two Unicode forms | separate categories, with a warning |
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
#' where the call was written, so these can be passed through your own functions. A formula
#' that reads another table with other rows, as `survey$y ~ survey$x` can, is an error. So is
#' `x^2`, which a formula reads as `x`: write `I(x^2)`.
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
#' @section Several peaks:
#' A scobit, Heckman or zero-inflated likelihood can have several peaks. The fit seeks them,
#' reports the highest, and names up to three rivals under its table. A rival may be a limit at
#' which the estimates are infinite, as when the excess zeros shrink to a few extreme cases.
#' `fit$peaks` has the `log_likelihood` and a `start` for each, the reported one first. Given
#' `start`, the fit is the peak that it leads to, with a warning if another is higher.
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
