test_that("baselines are compared as on the cut spells", {
  data <- transform(spell_survey(), time = pmin(time, 8))
  pieces <- split_spells(Surv(time, ended) ~ x + z, data)
  discrete <- function(right, baseline) {
    fit_discrete_time(reformulate(right, "Surv(time, ended)"), data, baseline = baseline)
  }
  for (test in c("LRT", "Rao", "Wald")) {
    ours <- anova(
      discrete("I(x + 3)", ~period), discrete(c("x", "z"), ~ factor(period)), test = test
    )
    theirs <- anova(
      fit_logit(event ~ x + period, pieces), fit_logit(event ~ x + z + factor(period), pieces),
      test = test
    )
    expect_close(ours[2, ncol(ours)], theirs[2, ncol(theirs)], 1e-5)
  }
  expect_error(
    anova(discrete("x", ~period), discrete(c("x", "z"), ~ log(period))),
    class = "socreg_not_nested"
  )

  fine <- fit_duration(Surv(time, ended) ~ x, data, distribution = "piecewise", breaks = c(3, 5))
  tested <- anova(update(fine, breaks = 3), fine, test = "Wald")
  gap <- c(0, 0, 1, -1)
  z <- sum(gap * coef(fine)) / sqrt(drop(gap %*% vcov(fine) %*% gap))
  expect_close(tested[2, ncol(tested)], 2 * pnorm(-abs(z)))
  expect_error(anova(update(fine, breaks = 4), fine), class = "socreg_not_nested")
})

test_that("a varying effect is tested against a steady one, on one clock", {
  steady <- fit_cox(Surv(week, arrested) ~ aid + age, prisoners)
  varying <- update(steady, varying = ~age)
  p_of <- function(table) table[2, ncol(table)]
  gain <- 2 * as.numeric(logLik(varying) - logLik(steady))
  expect_close(p_of(anova(steady, varying)), pchisq(gain, 1, lower.tail = FALSE))
  expect_close(p_of(anova(steady, varying, test = "Wald")), coef(summary(varying))[3, 4])
  drift <- proportional_hazards_test(steady, "identity")$table
  expect_close(p_of(anova(steady, varying, test = "Rao")), drift$p.value[2], 1e-6)
  both <- update(varying, varying = ~ age + aid)
  expect_close(p_of(anova(varying, both, test = "Wald")), coef(summary(both))[4, 4])
  expect_error(anova(varying, update(both, clock = "log")), class = "socreg_not_nested")
})
