test_that("a status is read as users code it, or is an error that asks for the event", {
  slope <- function(status, ...) {
    coef(fit_cox(Surv(week, status) ~ convictions, prisoners, ...))[[1]]
  }
  arrested <- prisoners$arrested
  for (status in list(
    arrested == 1, c("no", "yes")[arrested + 1], factor(arrested),
    c("Censored", "arrest")[arrested + 1]
  )) {
    expect_printed(slope(status), ".100966")
  }
  expect_error(slope(2 - arrested), "event", class = "socreg_bad_outcome")
  expect_printed(slope(2 - arrested, event = 1), ".100966")
  three <- replace(arrested, which(arrested == 0)[1:50], 2)
  expect_error(slope(three), "event", class = "socreg_bad_outcome")
  expect_printed(slope(three, event = 1), ".100966")
  expect_error(slope(arrested, event = 3), class = "socreg_bad_argument")
})

test_that("bad spells are errors that name the rows", {
  spells <- data.frame(
    who = c("a", "a", "b", "c"), s = c(0, 2, 0, 0), t = c(3, 5, 4, 6), e = c(0, 1, 1, 0),
    x = c(1, 2, 4, 3)
  )
  fit <- function(...) fit_cox(Surv(s, t, e) ~ x, transform(spells, ...))
  expect_snapshot(error = TRUE, {
    fit(s = c(0, -2, 0, 0))
    fit(t = c(3, 1, 4, 6))
    fit(t = c(3, 2, 4, 6))
    fit_cox(Surv(s, t, e) ~ x, spells, id = who)
    fit_cox(t ~ x, spells)
    fit_logit(Surv(t, e) ~ x, spells)
    fit_duration(Surv(s, e) ~ x, spells)
  })
})

test_that("a case's several events are clustered, and update() keeps that", {
  data <- transform(spell_survey(), person = paste("case", rep(1:100, 3)))
  fit <- fit_cox(Surv(time, ended) ~ x, data, id = person)
  expect_close(vcov(fit), vcov(fit_cox(Surv(time, ended) ~ x, data, cluster = ~person)))
  expect_close(vcov(fit), vcov(fit_cox(Surv(time, ended) ~ x, data, id = ~person)))
  expect_close(vcov(update(update(fit, . ~ . + z), . ~ . - z)), vcov(fit))
  rm(data)
  expect_close(vcov(update(fit, ties = "efron")), vcov(fit))
})
