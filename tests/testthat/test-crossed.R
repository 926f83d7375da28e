# Every fitter with every tool, under every kind of sample. Each sample is written in two
# ways that must give the same numbers, or the same refusal.
every_model <- c(
  list(
    ols = list(fit_ols, "y"), wls = list(fit_wls, "y", variance = ~x),
    ridge = list(fit_ridge, "y", k = 0.1), pcr = list(fit_pcr, "y"),
    exponential = list(fit_exponential, "score"), lpm = list(fit_lpm, "event"),
    logit = list(fit_logit, "event"), firth = list(fit_logit, "event", firth = TRUE),
    probit = list(fit_probit, "event"), cloglog = list(fit_cloglog, "event"),
    scobit = list(fit_scobit, "skewed")
  ),
  limited_models[!names(limited_models) %in% c("ordered_cloglog", "truncated_negbin")]
)

survey <- limited_survey(240, seed = 5)
survey$skewed <- withr::with_seed(5, runif(240) < 1 - (1 + exp(3 * survey$x))^-0.5)
survey$twice <- 2 * survey$z
survey$shift <- survey$age / 200
repeated <- survey[rep(1:240, survey$count), ]
gappy <- transform(survey, x = replace(x, c(3, 50, 51), NA))
separated <- survey
separated[survey$group == "c", c("event", "skewed", "visits", "spent", "positive")] <- list(0, FALSE, 0, 0, 1)
separated[survey$group == "c", c("rating", "choice")] <- list("no", "a")

# Where the two differ in their columns, `keep` names the tools that must still agree. The
# others need only run or refuse.
samples <- list(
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
    a = list(survey, offset = quote(shift)), b = list(survey, terms = c("x", "offset(shift)", "group"))
  ),
  aliased = list(
    a = list(survey, terms = c("x", "z", "twice", "group")), b = list(survey, terms = c("x", "z", "group")),
    keep = c("glance", "sigma", "r_squared", "prediction", "means", "pairs", "curve", "wald", "nested", "link",
      "hosmer_lemeshow", "white", "breusch_pagan", "overdispersion", "cragg", "selection", "merge",
      "classification", "discrimination", "counts", "influence", "residuals", "augment"
    ),
    except = c("ridge", "pcr")
  ),
  separated = list(
    a = list(separated), b = list(transform(separated, group = relevel(group, "c"))),
    keep = c("glance", "sigma", "prediction", "means", "pairs", "curve", "nested", "anova", "drop1",
      "classification", "discrimination", "counts", "residuals", "hosmer_lemeshow"
    ),
    except = c("ridge", "pcr")
  )
)

fit_sample <- function(model, sample) {
  formula <- reformulate(sample$terms %||% c("x", "group"), model[[2]], env = globalenv())
  sample$terms <- NULL
  tryCatch(
    quietly(do.call(model[[1]], c(list(formula), sample, model[-(1:2)]))),
    socreg_error = function(e) class(e)[1]
  )
}

for (name in names(every_model)) {
  test_that(paste("every tool agrees with itself on every kind of sample:", name), {
    skip_on_cran()
    withr::local_pdf(NULL)
    plain <- fit_sample(every_model[[name]], list(repeated))
    # What a model refuses outright, it is asked for only once.
    is_refused <- function(tool) identical(run_tool(tool, plain), "socreg_invalid_statistic")
    tools <- Filter(Negate(is_refused), names(every_tool))
    for (kind in names(samples)) {
      sample <- samples[[kind]]
      fits <- lapply(sample[c("a", "b")], fit_sample, model = every_model[[name]])
      if (is.character(fits$a) || is.character(fits$b)) {
        expect_identical(fits$a, fits$b, label = paste(name, kind))
        next
      }
      compared <- if (!name %in% sample$except) sample$keep %||% names(every_tool)
      for (tool in tools) {
        found <- run_tool(tool, fits$a)
        if (tool %in% compared) {
          expect_same_outcome(found, run_tool(tool, fits$b), paste(name, kind, tool))
        }
      }
    }
  })
}
