# The greatest value of `objective` with one parameter held.
held_maximum <- function(objective, start, column, value) {
  loss <- function(rest) -objective(append(rest, value, column - 1))
  -optim(start[-column], loss, method = "BFGS", control = list(reltol = 1e-14, maxit = 500))$value
}

expect_profile <- function(fit, objective, level = 0.95) {
  limits <- confint(fit, level = level, method = "profile")
  expect_true(all(limits[, 1] < coef(fit) & coef(fit) < limits[, 2]))
  heights <- mapply(held_maximum, column = row(limits), value = limits, MoreArgs = list(
    objective = objective, start = coef(fit)
  ))
  expect_close(2 * (objective(coef(fit)) - heights), rep(qchisq(level, 1), length(limits)), 1e-4)
}

test_that("profile intervals are glm's for grouped outcomes with an offset", {
  skip_if_not_installed("MASS")
  formula <- cbind(ncases, ncontrols) ~ alcgp + offset(as.numeric(agegp) / 2)
  for (link in names(binary_fitters)) {
    ours <- confint(binary_fitters[[link]](formula, esoph), level = 0.9, method = "profile")
    theirs <- suppressMessages(confint(glm(formula, binomial(link), esoph), level = 0.9))
    expect_identical(dimnames(ours), dimnames(theirs))
    expect_close(ours, theirs, 1e-4, floor = 1)
  }
})

test_that("scobit's limits, log alpha's among them, are where the profile falls far enough", {
  used <- na.omit(plebiscite[c("vote", "status_quo")])
  expect_profile(fit_scobit(vote == "yes" ~ status_quo, used), function(b) {
    log_other <- -exp(b[3]) * log1p(exp(b[1] + b[2] * used$status_quo))
    sum(ifelse(used$vote == "yes", log(-expm1(log_other)), log_other))
  })
})

test_that("log alpha's interval is open where the cloglog model is not rejected", {
  fit <- quietly(fit_scobit(working ~ ., wives))
  limits <- confint(fit, "log_alpha", method = "profile")
  expect_identical(limits[[2]], Inf)
  alpha <- exp(limits[[1]])
  link <- structure(list(
    linkfun = function(p) log((1 - p)^(-1 / alpha) - 1),
    linkinv = function(index) 1 - (1 + exp(index))^-alpha,
    mu.eta = function(index) alpha * exp(index) * (1 + exp(index))^(-alpha - 1),
    valideta = function(index) TRUE, name = "scobit"
  ), class = "link-glm")
  held <- glm(working ~ ., binomial(link), wives)
  expect_close(deviance(held) - deviance(fit), qchisq(0.95, 1), 1e-4)
})

test_that("Firth's limits come from the penalised likelihood, under separation too", {
  table <- data.frame(x = c(0, 0, 1), y = c(0, 1, 1), n = c(20, 20, 8))
  x <- cbind(1, table$x)
  fit <- fit_logit(y ~ x, table, weights = n, weight_type = "frequency", firth = TRUE)
  expect_profile(fit, level = 0.9, function(b) {
    p <- plogis(drop(x %*% b))
    information <- crossprod(x, table$n * p * (1 - p) * x)
    sum(table$n * dbinom(table$y, 1, p, log = TRUE)) + determinant(information)$modulus[1] / 2
  })
})

test_that("Firth's estimates and errors are brglm2's on small weighted tables", {
  skip_if_not_installed("brglm2")
  withr::local_seed(1)
  table <- expand.grid(y = 0:1, a = 0:1, b = 0:2)
  for (k in 1:15) {
    table$n <- sample(c(0, 1, 2, 5, 40), 12, replace = TRUE)
    cases <- table[rep(1:12, table$n), ]
    fit <- fit_logit(y ~ a + b, table, weights = n, weight_type = "frequency", firth = TRUE)
    base <- glm(y ~ a + b, binomial, cases,
      method = brglm2::brglmFit, type = "AS_mean", epsilon = 1e-10, maxit = 500
    )
    expect_same_fit(fit, base, 1e-6)
  }
})

test_that("least squares profiles are Wald intervals, and robust fits have none", {
  fit <- fit_ols(mpg ~ wt, mtcars)
  expect_equal(confint(fit, method = "profile"), confint(lm(mpg ~ wt, mtcars)))
  expect_snapshot(error = TRUE, {
    confint(fit_logit(working ~ age, wives, vcov = "robust"), method = "profile")
    confint(fit, "weight")
    confint(fit, level = 95)
  })
})
