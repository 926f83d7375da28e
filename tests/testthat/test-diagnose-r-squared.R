test_that("the published fit measures for the lbw and Mroz data are reproduced", {
  lbw <- fit_logit(low ~ age + lwt + factor(race) + smoke + ptl + ht + ui, reference("lbw.csv"))
  expect_printed(r_squared(lbw)[["mcfadden"]], published("logit_lbw", "r2_mcfadden"))
  fit <- fit_logit(lfp ~ k5 + k618 + factor(agecat) + wc + hc + lwg + inc, reference("mroz.csv"))
  rates <- classification_table(fit)
  measures <- c(r_squared(fit), count = rates$accuracy, count_adj = rates$error_reduction)
  ours <- c(
    setNames(measures, paste0("r2_", names(measures))),
    r2_mcfadden_adj = 1 - AIC(fit) / fit$null.deviance, aic = AIC(fit), bic = BIC(fit),
    var_ystar = attr(standardized_coefficients(fit), "outcome_sd")^2
  )
  expect_printed(ours, published("logit_mroz_m1", "fitstat"))
  expect_printed(coef(fit), published("logit_mroz_m1", "coef"))
  expect_printed(logLik(fit), published("logit_mroz_m1", "loglik"))
  expect_printed(fit$null.deviance - deviance(fit), published("logit_mroz_m1", "lr_chi2"))
})

test_that("Table 7.1's values follow from its chi-squared and counts", {
  # One value of x is tuned to give the book's chi-squared, with its 555 events in 4,095.
  cells <- data.frame(y = c(1, 1, 0, 0), x = c(1, 0, 1, 0), n = c(300, 255, 900, 2640))
  with_chi_squared <- function(fitter, target) {
    fit_at <- function(shift) {
      cells$x <- c(1, 0, 1, 0) + c(0, 0, shift, 0)
      fitter(y ~ x, cells, weights = n, weight_type = "frequency")
    }
    gap <- function(shift) with(fit_at(shift), null.deviance - deviance) - target
    fit_at(uniroot(gap, c(-0.5, 0), tol = 1e-8)$root)
  }
  logit <- r_squared(with_chi_squared(fit_logit, 195.394))
  probit <- r_squared(with_chi_squared(fit_probit, 191.860))
  expect_printed(logit, c(mcfadden = ".060", cox_snell = ".047", nagelkerke = ".085"))
  expect_printed(probit, c(mcfadden = ".059", cox_snell = ".046", nagelkerke = ".084"))
})

test_that("all seven measures follow their formulas, for each link and under weights", {
  fitters <- c(binary_fitters, scobit = fit_scobit)
  for (link in names(fitters)) {
    fit <- fitters[[link]](vote == "yes" ~ status_quo + sex, plebiscite,
      weights = age, weight_type = "sampling"
    )
    used <- plebiscite[names(fitted(fit)), ]
    y <- used$vote == "yes"
    p <- fitted(fit)
    n <- length(y)
    average <- function(x) weighted.mean(x, used$age)
    share <- average(y)
    full <- average(dbinom(y, 1, p, log = TRUE))
    null <- average(dbinom(y, 1, share, log = TRUE))
    index <- model.matrix(fit) %*% coef(fit)[1:3]
    spread <- average((index - average(index))^2) * n / (n - 1)
    latent <- switch(link,
      logit = pi^2 / 3,
      probit = 1,
      cloglog = pi^2 / 6,
      scobit = trigamma(exp(coef(fit)[[4]])) + pi^2 / 6
    )
    expect_equal(r_squared(fit), c(
      mcfadden = 1 - full / null, cox_snell = 1 - exp(2 * (null - full)),
      nagelkerke = (1 - exp(2 * (null - full))) / (1 - exp(2 * null)),
      mckelvey_zavoina = spread / (spread + latent),
      explained_risk = 1 - average(p * (1 - p)) / (share * (1 - share)),
      efron = 1 - average((y - p)^2) / (share * (1 - share)),
      tjur = average(p * y) / share - average(p * !y) / (1 - share)
    ))
  }
})

test_that("least squares measures are lm's, with and without an intercept", {
  data <- simulated_survey(missing = 0.03)
  for (formula in c(y ~ x + group, y ~ 0 + x + z)) {
    base <- summary(lm(formula, data))
    expect_equal(
      r_squared(fit_ols(formula, data)), c(r2 = base$r.squared, adjusted = base$adj.r.squared)
    )
  }
})
