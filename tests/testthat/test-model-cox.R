test_that("Rossi's data give the known figures", {
  fit <- fit_cox(rossi_formula, prisoners)
  expect_printed(coef(fit)[[1]], "-.379422")
  expect_printed(errors_of(fit)[[1]], ".191379")
  expect_printed(as.numeric(logLik(fit)), "-658.747659")
  expect_snapshot(summary(fit_cox(Surv(week, arrested) ~ aid + age + strata(married), prisoners)))
})

test_that("fits and residuals match coxph under ties, strata, late entry and offsets", {
  skip_if_not_installed("survival")
  data <- spell_survey()
  formulas <- c(
    Surv(time, ended) ~ x + group, Surv(entry, time, ended) ~ x * group + offset(z / 9),
    Surv(entry, time, ended) ~ x + region + strata(group),
    Surv(time + w, ended) ~ x + z:strata(urban) + strata(urban)
  )
  for (formula in formulas) {
    for (ties in c("efron", "breslow")) {
      fit <- fit_cox(formula, data, ties = ties)
      base <- survival::coxph(
        for_survival(formula), data, ties = ties, eps = 1e-11, toler.chol = 1e-13
      )
      expect_close(coef(fit), coef(base), 1e-7, floor = 0.01)
      expect_close(vcov(fit), vcov(base), 1e-7, floor = 1e-4)
      expect_close(c(fit$solution$null_likelihood, logLik(fit)), base$loglik)
      expect_close(r_squared(fit)[["concordance"]], base$concordance[["concordance"]])
      for (type in c("martingale", "deviance", "score", "dfbeta", "schoenfeld")) {
        expect_close(residuals(fit, type), residuals(base, type), 1e-6, floor = 0.01)
      }
      for (scale in c("km", "identity", "log")) {
        ours <- proportional_hazards_test(fit, scale)
        theirs <- survival::cox.zph(base, scale)$table[, "chisq"]
        expect_close(c(ours$table$statistic, ours$statistic), theirs, 1e-5)
      }
    }
  }
})

test_that("weighted and clustered errors match coxph", {
  skip_if_not_installed("survival")
  data <- spell_survey()
  formula <- for_survival(Surv(entry, time, ended) ~ x + group)
  fit <- fit_cox(formula, data, weights = w, weight_type = "sampling", vcov = "HC0")
  expect_same_fit(
    fit, survival::coxph(formula, data, weights = w, robust = TRUE, id = seq_along(w)), 1e-6
  )
  fit <- allow_few_clusters(fit_cox(formula, data, cluster = ~school, vcov = "HC0"))
  base <- survival::coxph(formula, data, cluster = school)
  expect_close(vcov(fit), vcov(base) * 25 / 24, 1e-6)
})

test_that("the likelihood is exact for any spread of risk scores", {
  withr::local_seed(1)
  for (spread in c(1, 300, 1e4)) {
    data <- transform(spell_survey(120), shift = spread * rnorm(120), time = time + round(w, 1))
    fit <- quietly(fit_cox(Surv(entry, time, ended) ~ x, data, offset = shift))
    at <- function(b) with(data, oracle_likelihood(b * x + shift, time, ended, entry))
    totals <- engine_totals(engine_model(fit), 0.3, "observed", TRUE)
    expect_close(totals$value, at(0.3))
    expect_close(totals$gradient, (at(0.3001) - at(0.2999)) / 2e-4, 1e-5)
  }
})

test_that("the cases that break other packages come out right", {
  slope <- function(t, e, x, ...) coef(fit_cox(Surv(t, e) ~ x, ...))[[1]]
  expect_printed(
    slope(c(.1 + .2, .3, .5, .7, .9, 1.1), c(1, 0, 1, 1, 0, 1), c(1, 1, 0, 1, 0, 0)), "1.326129"
  )
  ends <- c(1, 1, 1, 0, 1, 1, 1, 0)
  expect_printed(
    slope(1.7e9 + c(1, 2, 3, 5, 8, 13, 21, 34), ends, c(1, 1, 0, 1, 0, 1, 0, 0)), ".974464"
  )
  expect_printed(slope(c(0, 0, 2, 3, 5, 6, 8, 9), ends, c(1, 1, 0, 1, 1, 0, 0, 0)), "1.661022")
  d <- data.frame(s = 0, t = 1:12, e = c(1, 1, 0), x = c(3, 2, 3, 1, 2, 2, 0, 1, 1, 0, 1, 0))
  late <- fit_cox(Surv(s, t, e) ~ x, rbind(d, c(9.2, 9.5, 1, 99)))
  expect_printed(coef(late)[[1]], ".978568")
  expect_printed(errors_of(late)[[1]], ".553701")
  expect_printed(coef(fit_cox(Surv(t, e) ~ x, rbind(d, c(0, 0.5, 1, 9999))))[[1]], ".978568")
  counted <- data.frame(
    t = rep(1:3, each = 2), e = rep(1:0, c(4, 2)), x = 0:1, n = 10 * c(1, 4, 2, 3, 7, 3)
  )
  fit <- fit_cox(Surv(t, e) ~ x, counted, weights = n, weight_type = "frequency")
  expect_printed(coef(fit)[[1]], "1.241208")
  monotone <- data.frame(t = 1:6, x = rep(1:0, each = 3))
  expect_warning(fit <- fit_cox(Surv(t) ~ x, monotone), class = "socreg_separation")
  expect_identical(coef(fit), c(x = Inf))
  expect_printed(model_test(fit)$statistic, "5.991465")
  expect_error(fit_cox(Surv(week, arrested) ~ age + I(age * week), prisoners), "split_spells")
  weeks <- split_spells(Surv(week, arrested) ~ age, prisoners)
  expect_printed(
    coef(fit_cox(Surv(start, stop, event) ~ age + I(age * stop), weeks))[[2]], "-.00374954"
  )
  expect_error(
    fit_cox(Surv(week, arrested) ~ age + married + strata(married), prisoners),
    class = "socreg_not_identified"
  )
})

test_that("curves and their errors match survfit", {
  skip_if_not_installed("survival")
  data <- spell_survey()
  formula <- for_survival(Surv(entry, time, ended) ~ x + z + strata(urban))
  fit <- fit_cox(formula, data)
  new <- data.frame(x = 1, z = 2, urban = TRUE)
  curve <- survival::survfit(survival::coxph(formula, data, model = TRUE), new)
  theirs <- summary(curve, times = c(3, 9))
  ours <- predict(fit, new, "survival", TRUE, times = c(3, 9))
  expect_close(ours[1:2], theirs[c("surv", "std.err")], 1e-6)
  expect_close(
    predict(fit, new, "restricted_mean", times = 10), summary(curve, rmean = 10)$table[["rmean"]],
    1e-6
  )
  expect_close(predict(fit, new, "median"), summary(curve)$table[["median"]])
  expect_true(is.na(predict(fit, new, "survival", times = 99)))
  fit <- fit_cox(Surv(week, arrested) ~ aid + age + convictions, prisoners)
  expect_printed(adjusted_means(fit, type = "survival", times = 52)$estimate, ".736062")
})

test_that("a curve's robust error is its jackknife's, to first order", {
  data <- spell_survey(80)
  for (type in c("survival", "restricted_mean", "incidence")) {
    formula <- if (type == "incidence") Surv(
      entry, time, cause
    ) ~ x else Surv(entry, time, ended) ~ x
    at <- function(weights) {
      fit <- fit_cox(
        formula, data, event = if (type == "incidence") "job", ties = "breslow", weights = weights,
        weight_type = "sampling"
      )
      predict(fit, data.frame(x = 0.5), type, TRUE, times = 6)
    }
    found <- at(data$w)
    moves <- vapply(
      1:80, function(i) at(data$w * (1 + 1e-5 * (1:80 == i)))$fit - found$fit, 0
    ) / 1e-5
    expect_close(found$se.fit, sqrt(sum(moves^2) * 80 / 79), 1e-3)
  }
})

test_that("competing causes' incidences match survfit's", {
  skip_if_not_installed("survival")
  data <- transform(spell_survey(), time = time + w / 100, case = 1:300)
  formula <- for_survival(Surv(time, cause) ~ x)
  curves <- survival::survfit(
    survival::coxph(formula, data, id = case, model = TRUE), data.frame(x = 1)
  )
  fit <- fit_cox(formula, data, event = "job")
  expect_close(
    predict(fit, data.frame(x = 1), "incidence", times = 8), summary(curves, times = 8)$pstate[2],
    1e-6
  )
  expect_error(predict(fit, type = "survival", times = 8), class = "socreg_invalid_statistic")
})

test_that("exact ties, Firth's penalty and infinite estimates have their known figures", {
  counted <- data.frame(
    t = rep(1:3, each = 2), e = rep(1:0, c(4, 2)), x = 0:1, n = 100 * c(1, 4, 2, 3, 7, 3)
  )
  fit <- fit_cox(Surv(t, e) ~ x, counted[rep(1:6, counted$n), ], ties = "exact")
  expect_printed(coef(fit)[[1]], "1.510437")
  expect_same_fit(
    fit, fit_cox(Surv(t, e) ~ x, counted, ties = "exact", weights = n, weight_type = "frequency"),
    1e-8
  )
  expect_error(vcov(fit, "robust"), class = "socreg_invalid_statistic")
  monotone <- data.frame(t = 1:6, x = rep(1:0, each = 3))
  expect_printed(coef(fit_cox(Surv(t) ~ x, monotone, firth = TRUE))[[1]], "2.565241")
  expect_close(
    confint(quietly(fit_cox(Surv(t) ~ x, monotone)), method = "profile"), c(.664462, Inf), 1e-5
  )
  skip_if_not_installed("survival")
  formula <- for_survival(Surv(week, arrested) ~ aid + age + strata(married))
  expect_same_fit(
    fit_cox(formula, prisoners, ties = "exact"),
    survival::coxph(formula, prisoners, ties = "exact"), 1e-6
  )
})

test_that("an effect that varies with time is that of the cut spells", {
  weeks <- split_spells(Surv(week, arrested) ~ aid + age, prisoners)
  products <- list(time = quote(stop), log = quote(log(stop)), step = quote((stop > 20)))
  for (name in names(products)) {
    clock <- if (name == "step") 20 else name
    fit <- fit_cox(
      Surv(week, arrested) ~ aid + age, prisoners, varying = ~age, clock = clock, vcov = "HC0"
    )
    formula <- eval(bquote(Surv(start, stop, event) ~ aid + age + I(age * .(products[[name]]))))
    cut <- quietly(fit_cox(formula, weeks, id = case, vcov = "HC0"))
    expect_close(coef(fit), coef(cut), 1e-7)
    expect_close(vcov(fit, "model"), vcov(cut, "model"), 1e-6)
    expect_close(vcov(fit) * 432 / 431, vcov(cut), 1e-6)
  }
  expect_close(coef(update(update(fit, . ~ . + married), . ~ . - married)), coef(fit))
  expect_error(predict(fit), class = "socreg_invalid_statistic")
})

test_that("Fine and Gray's model matches cmprsk", {
  skip_if_not_installed("cmprsk")
  for (jitter in 0:1) {
    data <- transform(spell_survey(), time = time + jitter * w / 100)
    fit <- fit_subhazard(Surv(time, cause) ~ x + z, data, event = "job", vcov = "HC0")
    base <- cmprsk::crr(data$time, as.integer(data$cause) - 1, data[c("x", "z")], gtol = 1e-12)
    expect_close(coef(fit), base$coef, 1e-6)
    expect_close(errors_of(fit), sqrt(diag(base$var)), if (jitter == 1) 1e-6 else 0.01)
    curve <- predict(base, c(1, 2))
    expect_close(
      predict(fit, data.frame(x = 1, z = 2), "incidence", times = curve[5, 1]), curve[5, 2], 1e-6
    )
  }
})

test_that("adjusted curves are drawn over time, and the bootstrap draws whole cases", {
  withr::local_pdf(NULL)
  fit <- fit_cox(Surv(week, arrested) ~ aid + age, prisoners)
  drawn <- plot_effect(fit, by = "aid", type = "survival", times = c(10, 52))
  treated <- predict(fit, transform(prisoners, aid = "yes"), "survival", times = c(10, 52))
  expect_close(drawn$estimate[drawn$series == "aid = yes"], colMeans(treated))
  expect_equal(plot_effect(fit, type = "incidence", times = 1:3, level = NULL)$x, 1:3)

  pieces <- split_spells(Surv(week, arrested) ~ aid + age, prisoners, breaks = 26)
  cut <- fit_cox(Surv(start, stop, event) ~ aid + age, pieces, id = case)
  errors <- function(fit) withr::with_seed(1, bootstrap_fit(fit, 5))$std.error
  expect_close(errors(cut), errors(fit), 1e-6)
})
