# Every model, and every kind of sample. Each new one belongs here.
every_model <- c(
  list(
    ols = list(fit_ols, "y"), wls = list(fit_wls, "y", variance = ~x),
    ridge = list(fit_ridge, "y", k = 0.1), pcr = list(fit_pcr, "y"),
    exponential = list(fit_exponential, "score"), lpm = list(fit_lpm, "event"),
    logit = list(fit_logit, "event"), firth = list(fit_logit, "event", firth = TRUE),
    probit = list(fit_probit, "event"), cloglog = list(fit_cloglog, "event"),
    loglog = list(fit_loglog, "event"),
    scobit = list(fit_scobit, "skewed"), cox = list(fit_cox, quote(Surv(entry, time, ended))),
    varying = list(fit_cox, quote(Surv(time, ended)), varying = ~x),
    subhazard = list(
      fit_subhazard, quote(Surv(time, ended + 2 * (1 - ended) * (age > 50))), event = 1
    ),
    discrete = list(fit_discrete_time, quote(Surv(entry, time, ended)), baseline = ~ log(period)),
    weibull = list(fit_duration, quote(Surv(time, ended))),
    gompertz = list(fit_duration, quote(Surv(entry, time, ended)), distribution = "gompertz"),
    piecewise = list(fit_duration, quote(Surv(time, ended)), distribution = "piecewise", breaks = 4)
  ),
  limited_models[!names(limited_models) %in% c("ordered_cloglog", "truncated_negbin")]
)

every_sample <- local({
  survey <- limited_survey(240, seed = 5)
  survey$skewed <- withr::with_seed(5, runif(240) < 1 - (1 + exp(3 * survey$x))^-0.5)
  survey[c("entry", "time", "ended")] <- spell_survey(240, 5)[c("entry", "time", "ended")]
  survey$twice <- 2 * survey$z
  survey$shift <- survey$age / 200
  repeated <- survey[rep(1:240, survey$count), ]
  gappy <- transform(survey, x = replace(x, c(3, 50, 51), NA))
  separated <- survey
  separated[
    survey$group == "c", c("event", "skewed", "visits", "spent", "positive", "ended")
  ] <- list(0, FALSE, 0, 0, 1, 0)
  separated[survey$group == "c", c("rating", "choice")] <- list("no", "a")

  # Where the two differ in their columns, `keep` names the tools that must still agree. The
  # others need only run or refuse.
  list(
    frequencies = list(
      a = list(survey, weights = quote(count), weight_type = "frequency"), b = list(repeated)
    ),
    clustered_frequencies = list(
      a = list(survey, weights = quote(count), weight_type = "frequency", cluster = ~school),
      b = list(repeated, cluster = ~ I(-school))
    ),
    sampling_weights = list(
      a = list(survey, weights = quote(w), weight_type = "sampling", cluster = ~age),
      b = list(survey, weights = quote(4 * w), weight_type = "sampling", cluster = ~age)
    ),
    subset = list(a = list(survey, subset = quote(age > 22)), b = list(survey[survey$age > 22, ])),
    missing = list(a = list(gappy, na.action = na.exclude), b = list(gappy[-c(3, 50, 51), ])),
    offset = list(
      a = list(survey, offset = quote(shift)),
      b = list(survey, terms = c("x", "offset(shift)", "group"))
    ),
    aliased = list(
      a = list(survey, terms = c("x", "z", "twice", "group")),
      b = list(survey, terms = c("x", "z", "group")),
      keep = c(
        "glance", "sigma", "r_squared", "prediction", "means", "pairs", "curve", "wald",
        "nested", "link",
        "hosmer_lemeshow", "white", "breusch_pagan", "overdispersion",
        "cragg", "selection", "merge",
        "classification", "discrimination", "counts", "influence", "residuals", "augment"
      ),
      except = c("ridge", "pcr")
    ),
    separated = list(
      a = list(separated), b = list(transform(separated, group = relevel(group, "c"))),
      keep =
        c("glance", "sigma", "prediction", "means", "pairs", "curve", "nested", "anova", "drop1",
        "classification", "discrimination", "counts", "residuals", "hosmer_lemeshow", "survival"
      ),
      except = c("ridge", "pcr"),
      # Without an intercept, x'b depends on the reference. A baseline cannot be infinite.
      unanchored = c("cox", "varying", "subhazard"), refusable = "discrete"
    )
  )
})

fit_sample <- function(model, sample) {
  formula <- reformulate(sample$terms %||% c("x", "group"), model[[2]], env = globalenv())
  sample$terms <- NULL
  tryCatch(
    quietly(do.call(model[[1]], c(list(formula), sample, model[-(1:2)]))),
    socreg_error = function(e) class(e)[1]
  )
}
