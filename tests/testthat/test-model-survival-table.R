test_that("curves, errors, medians and means match survfit", {
  skip_if_not_installed("survival")
  data <- spell_survey()
  for (formula in lapply(
    c(Surv(time, ended) ~ group, Surv(entry, time, ended) ~ urban), for_survival
  )) {
    base <- survival::survfit(formula, data, conf.type = "log-log")
    theirs <- summary(base, times = c(2, 5.5, 9))
    ours <- survival_table(formula, data, c(2, 5.5, 9))
    expect_close(
      ours[c("n_event", "estimate", "std.error", "conf.low", "conf.high")],
      theirs[c("n.event", "surv", "std.err", "lower", "upper")]
    )
    hazards <- survival_table(formula, data, c(2, 5.5, 9), type = "cumulative_hazard")
    expect_close(hazards[c("estimate", "std.error")], theirs[c("cumhaz", "std.chaz")])
    expect_close(survival_table(formula, data)$n_risk, summary(base)$n.risk)
    figures <- summary(base, rmean = 10)$table
    means <- survival_table(formula, data, 10, type = "restricted_mean")
    expect_close(means[c("estimate", "std.error")], figures[, c("rmean", "se(rmean)")])
    medians <- survival_table(formula, data, type = "median")
    expect_close(medians[c("estimate", "conf.low", "conf.high")], figures[, 7:9])
  }
})

test_that("incidences, and robust errors, match survfit", {
  skip_if_not_installed("survival")
  data <- transform(spell_survey(), case = 1:300)
  formula <- for_survival(Surv(time, cause) ~ 1)
  theirs <- summary(survival::survfit(formula, data), times = c(3, 8))
  expect_close(
    survival_table(formula, data, c(3, 8))[c("estimate", "std.error")],
    list(theirs$pstate[, -1], theirs$std.err[, -1])
  )
  formula <- for_survival(Surv(entry, time, ended) ~ 1)
  theirs <- summary(
    survival::survfit(formula, data, weights = w, cluster = school, id = case), times = c(3, 8)
  )
  ours <- survival_table(
    formula, data, c(3, 8), weights = w, weight_type = "sampling", cluster = ~school
  )
  expect_close(
    ours[c("estimate", "std.error")], list(theirs$surv, theirs$std.err * sqrt(25 / 24)), 1e-7
  )
})

test_that("every type's robust error is its jackknife's, to first order", {
  data <- spell_survey(50)
  for (type in c("incidence", "cumulative_hazard", "restricted_mean")) {
    at <- function(weights) {
      survival_table(
        Surv(entry, time, cause) ~ 1, data, 7, type = type, weights = weights,
        weight_type = "sampling"
      )[1, ]
    }
    found <- at(data$w)
    moves <- vapply(
      1:50, function(i) at(data$w * (1 + 1e-6 * (1:50 == i)))$estimate - found$estimate, 0
    ) / 1e-6
    expect_close(found$std.error, sqrt(sum(moves^2) * 50 / 49), 1e-4)
  }
})

test_that("frequencies are repeated rows, and a life table is the actuary's", {
  data <- spell_survey()
  repeated <- data[rep(1:300, data$count), ]
  formula <- Surv(entry, time, ended) ~ urban
  counted <- function(tool, ...) {
    tool(formula, data, ..., weights = count, weight_type = "frequency")
  }
  expect_close(counted(survival_table)[-1], survival_table(formula, repeated)[-1])
  expect_close(counted(log_rank_test)$statistic, log_rank_test(formula, repeated)$statistic)
  # Of 6 cases, 1 dies and 1 is censored in the first interval, and 2 of the 4 left in the next.
  few <- data.frame(t = c(1, 2, 5, 7, 9, 12), e = c(1, 0, 1, 1, 0, 0))
  table <- survival_table(Surv(t, e) ~ 1, few, breaks = c(0, 5, 10))
  expect_close(table$n_risk, c(5.5, 3.5))
  expect_close(table$estimate, cumprod(c(4.5 / 5.5, 1.5 / 3.5)))
})

test_that("gaps and competing causes are not passed over", {
  gappy <- data.frame(s = c(0, 0, 5, 5), t = c(1, 2, 6, 7), e = c(1, 0, 1, 0))
  expect_warning(
    table <- survival_table(Surv(s, t, e) ~ 1, gappy), "from 2 to 5",
    class = "socreg_nobody_at_risk"
  )
  expect_identical(table$estimate, c(0.5, NA))
  causes <- data.frame(t = 1:6, e = factor(c(1, 2, 1, 2, 2, 1), 0:2))
  expect_close(survival_table(Surv(t, e) ~ 1, causes, 6)$estimate, c(0.5, 0.5))
  expect_snapshot(survival_table(Surv(week, arrested) ~ aid, prisoners, c(26, 52, 60)))
})

test_that("log-rank tests match survdiff and Cox's robust score test", {
  skip_if_not_installed("survival")
  data <- spell_survey()
  for (formula in lapply(
    c(Surv(time, ended) ~ group, Surv(time, ended) ~ group + strata(urban)), for_survival
  )) {
    expect_close(log_rank_test(formula, data)$statistic, survival::survdiff(formula, data)$chisq)
    expect_close(
      log_rank_test(formula, data, method = "peto")$statistic,
      survival::survdiff(formula, data, rho = 1)$chisq
    )
  }
  formula <- for_survival(Surv(entry, time, ended) ~ group)
  base <- survival::coxph(
    formula, data, weights = w, ties = "breslow", robust = TRUE, id = seq_along(w)
  )
  test <- log_rank_test(formula, data, weights = w, weight_type = "sampling")
  expect_close(test$statistic, base$rscore * 299 / 300)
  expect_snapshot(log_rank_test(Surv(week, arrested) ~ aid, prisoners))
})

test_that("cutting spells changes no life table", {
  data <- spell_survey()
  table <- function(formula, data) survival_table(formula, data, breaks = c(3, 6, 12))$estimate
  for (formula in c(Surv(time, ended) ~ 1, Surv(entry, time, ended) ~ 1)) {
    pieces <- split_spells(formula, data, breaks = c(3, 4, 6))
    expect_close(table(Surv(start, stop, event) ~ 1, pieces), table(formula, data))
  }
})

test_that("repeated events give a mean count, and no share without an event", {
  skip_if_not_installed("survival")
  formula <- for_survival(Surv(tstart, tstop, status) ~ 1)
  base <- summary(survival::survfit(formula, survival::cgd, id = id), times = 300)
  expect_close(survival_table(formula, survival::cgd, id = id, times = 300)$estimate, base$cumhaz)
  fit <- fit_cox(Surv(tstart, tstop, status) ~ treat, survival::cgd, id = id)
  expect_error(predict(fit, type = "survival", times = 300), class = "socreg_invalid_statistic")
  expect_error(update(fit, . ~ . + survival::cluster(center)), class = "socreg_bad_formula")
  stored <- transform(spell_survey(), made = survival::Surv(time, cause))
  expect_silent(fit_cox(made ~ x, stored, event = "job"))
})
