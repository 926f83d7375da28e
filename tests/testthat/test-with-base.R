reasons <- function(fit) paste(attr(compare_with_base(fit), "reasons"), collapse = " ")

test_that("as_lm and as_glm give the real base objects", {
  data <- simulated_survey(missing = 0.03)
  formula <- y ~ poly(z, 2) + region + I(age - mean(age))
  fit <- fit_wls(formula, data, weights = w, offset = count, na.action = na.exclude)
  base <- lm(formula, data, weights = w, offset = count, na.action = na.exclude)
  expect_s3_class(as_lm(fit), "lm", exact = TRUE)
  expect_equal(residuals(as_lm(fit)), residuals(base))
  expect_equal(predict(as_lm(fit), data[1:5, ]), predict(fit, data[1:5, ]))
  expect_same_fit(
    as_glm(fit_probit(working ~ age, wives)), glm(working ~ age, binomial("probit"), wives)
  )
})

test_that("ordinary fits agree with base R", {
  for (fit in list(
    fit_ols(salary ~ ., professors), fit_logit(working ~ ., wives),
    fit_cloglog(cbind(ncases, ncontrols) ~ agegp, esoph)
  )) {
    comparison <- compare_with_base(fit)
    expect_true(attr(comparison, "agrees"))
    expect_output(print(comparison), "agree.*They\\s+are\\s+equal")
  }
})

test_that("where glm is wrong, the exact likelihood shows it", {
  events <- c(10, 60, 200, 340, 390)
  data <- data.frame(x = c(0:4, 0:4, 20), y = rep(1:0, 5:6), f = c(events, 400 - events, 1))
  fit <- fit_probit(y ~ x, data[rep(1:11, data$f), ])
  comparison <- compare_with_base(fit)
  exact <- function(b) sum(data$f * pnorm((2 * data$y - 1) * (b[1] + b[2] * data$x), log.p = TRUE))
  expect_close(
    attr(comparison, "log_likelihood"), c(exact(coef(fit)), exact(comparison$base_estimate))
  )
  expect_snapshot(print(comparison, digits = 4))
})

test_that("each kind of difference has its reason", {
  years <- transform(professors, year = 1990 + years_of_service %% 21)
  expect_match(reasons(fit_ols(salary ~ year + I(year^2) + I(year^3), years)), "centring")
  expect_match(reasons(fit_ols(salary ~ rank, professors, vcov = "HC3")), "HC3")
  expect_match(reasons(fit_logit(working ~ age, wives, firth = TRUE)), "Firth")
  expect_match(reasons(fit_probit(working ~ age, wives, vcov = "observed")), "observed")
  expect_match(reasons(quietly(fit_logit(age > 40 ~ age, wives))), "separated")
  expect_match(reasons(fit_scobit(vote == "yes" ~ status_quo, plebiscite)), "alpha as known")
  expect_match(reasons(fit_cloglog(rank == "full" ~ years_of_service, professors)), "not converge")
})
