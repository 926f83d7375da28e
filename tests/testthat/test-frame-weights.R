statistics <- function(fit) {
  c(
    coef(fit), nobs(fit), logLik(fit), BIC(fit), deviance(fit), df.residual(fit),
    fit$null.deviance, model_test(fit)$statistic, confint(fit), standardized_slopes(fit),
    lapply(c("model", "observed", "HC0", "HC1", "HC2", "HC3", "robust"), errors_of, fit = fit),
    anova(fit)[[2]]
  )
}

test_that("a frequency table gives every statistic of its single rows", {
  table <- as.data.frame(table(wives[c("working", "young_children", "college", "husband_college")]))
  table$young_children <- as.numeric(as.character(table$young_children))
  wide <- cbind(table[table$working == "yes", ], others = table$Freq[table$working == "no"])
  for (fitter in binary_fitters) {
    single <- statistics(fitter(working ~ young_children + college, wives))
    fit <- fitter(
      working ~ young_children + college, table, weights = Freq, weight_type = "frequency"
    )
    expect_close(statistics(fit), single, 1e-7)
    expect_close(
      statistics(fitter(cbind(Freq, others) ~ young_children + college, wide)), single, 1e-7
    )
  }
})

test_that("frequencies are repeated rows in least squares, scobit, Firth and clusters", {
  data <- simulated_survey(seed = 3)
  rows <- data[rep(seq_len(nrow(data)), data$count), ]
  weighted <- function(fitter, ...) {
    fitter(data = data, ..., weights = count, weight_type = "frequency")
  }
  expect_close(
    statistics(weighted(fit_ols, y ~ x + region)), statistics(fit_ols(y ~ x + region, rows)), 1e-9
  )
  expect_same_fit(
    weighted(fit_ols, y ~ x, cluster = ~school), fit_ols(y ~ x, rows, cluster = ~school)
  )
  expect_same_fit(
    weighted(fit_logit, event ~ x, firth = TRUE), fit_logit(event ~ x, rows, firth = TRUE), 1e-7
  )
  expect_close(
    logLik(quietly(weighted(fit_scobit, event ~ x + z))),
    logLik(quietly(fit_scobit(event ~ x + z, rows)))
  )
})

test_that("a level that no case is in is absent, as it would be from single rows", {
  table <- as.data.frame(Titanic)
  table$Freq[table$Class == "1st"] <- 0
  expect_same_fit(
    fit_logit(Survived ~ Class + Sex, table, weights = Freq, weight_type = "frequency"),
    fit_logit(Survived ~ Class + Sex, table[rep(1:32, table$Freq), ]), 1e-7
  )
})

test_that("rows of weight 0 are absent", {
  weights <- rep_len(1:0, nrow(professors))
  fit <- fit_ols(
    salary ~ years_of_service, professors, weights = weights,
    vcov = "HC0", weight_type = "precision"
  )
  absent <- fit_ols(salary ~ years_of_service, professors[weights == 1, ], vcov = "HC0")
  expect_printed(errors_of(fit)[[2]], "194.1")
  expect_close(statistics(fit), statistics(absent))
  expect_close(summary(fit)$r.squared, summary(absent)$r.squared)
  expect_length(fitted(fit), nrow(professors))
})

test_that("sampling weights give svyglm's tables", {
  local_allow("few_clusters")
  skip_if_not_installed("survey")
  data <- simulated_survey(500)
  for (cluster in list(NULL, ~school)) {
    design <- survey::svydesign(cluster %||% ~1, weights = ~w, data = data)
    sampled <- function(fitter, formula) {
      fitter(formula, data, weights = w, weight_type = "sampling", cluster = cluster)
    }
    base <- survey::svyglm(y ~ x + group, design)
    expect_equal(coef(summary(sampled(fit_ols, y ~ x + group))), coef(summary(base)))
    fit <- sampled(fit_probit, event ~ x + group)
    base <- do.call(survey::svyglm, list(
      event ~ x + group, design,
      family = quasibinomial("probit"), start = coef(fit)
    ))
    expect_equal(coef(summary(fit)), coef(summary(base)), tolerance = 1e-7)
    expect_close(deviance(fit), deviance(base), 1e-9)
    expect_close(
      anova(sampled(fit_probit, event ~ x), fit)[2, "Pr(>F)"], survey::regTermTest(base, ~group)$p,
      1e-6
    )
  }
  expect_error(AIC(fit), class = "socreg_invalid_statistic")
  expect_error(anova(fit, test = "LRT"), class = "socreg_invalid_statistic")
})

test_that("rescaling weights moves no coefficient and no error", {
  data <- simulated_survey()
  for (scale in c(1e-12, 1e9)) {
    for (fitter in c(binary_fitters, fit_ols)) {
      expect_same_fit(
        fitter(event ~ x + group, data, weights = w * scale, weight_type = "sampling"),
        fitter(event ~ x + group, data, weights = w, weight_type = "sampling")
      )
    }
    expect_same_fit(fit_wls(y ~ x, data, weights = w * scale), fit_wls(y ~ x, data, weights = w))
  }
})

test_that("a likelihood model must be told what its weights are", {
  data <- transform(wives, w = rep_len(50:150, 753))
  expect_snapshot(fit_logit(working ~ age, data, weights = w), error = TRUE)
  expect_silent(fit_logit(working ~ age, data, weights = w > 100))
})

test_that("weights come from the data, or else from the caller", {
  data <- simulated_survey()
  expected <- fit_ols(y ~ x, data, weights = z, weight_type = "precision")
  formula <- y ~ x
  v <- data$w
  wrapper <- function(v) fit_ols(formula, data, weights = v, weight_type = "precision")
  expect_same_fit(wrapper(data$z), expected)
  through_dots <- function(...) fit_ols(formula, data, ...)
  expect_same_fit(
    (function(v) through_dots(weights = v, weight_type = "precision"))(data$z), expected
  )
  expect_same_fit(
    (function(z) fit_ols(formula, data, weights = z, weight_type = "precision"))(data$w), expected
  )
  expect_same_fit(wrapper(NULL), fit_ols(y ~ x, data))
})
