expect_alpha <- function(fit, printed) {
  actual <- c(coef(fit)[["log_alpha"]], errors_of(fit)[["log_alpha"]], logLik(fit))
  expect_printed(actual, printed, 2e-5)
  expect_printed(actual[3], printed[3])
}

scobit_likelihood <- function(parameters, x, y) {
  last <- length(parameters)
  hazard <- -exp(parameters[last]) * plogis(-drop(x %*% parameters[-last]), log.p = TRUE)
  sum(ifelse(y == 1, pexp(hazard, log.p = TRUE), -hazard))
}

test_that("interior maxima are those found by profiling", {
  fit <- fit_scobit(vote == "yes" ~ status_quo, plebiscite)
  expect_alpha(fit, c(".139319", ".364417", "-937.351204"))
  skip_if_not_installed("AER")
  data("CPS1988", package = "AER", envir = environment())
  fit <- fit_scobit(wage > 500 ~ education + experience + I(experience^2) + ethnicity, CPS1988)
  expect_alpha(fit, c("-.860306", ".078842", "-15345.515724"))
})

test_that("a nearly flat peak is found", {
  expect_alpha(fit_scobit(foreign ~ mpg, reference("auto.csv")), c("-.4450", "3.880", "-39.284196"))
})

test_that("alpha at infinity is the cloglog fit", {
  expect_warning(fit <- fit_scobit(working ~ ., wives), "cloglog", class = "socreg_boundary")
  limit <- fit_cloglog(working ~ ., wives)
  expect_equal(coef(fit), c(coef(limit), log_alpha = Inf))
  expect_printed(logLik(fit), "-448.471451")
  expect_equal(predict(fit), predict(limit))
})

test_that("alpha at zero offers no estimates", {
  expect_warning(fit <- fit_scobit(working ~ ., wives, event = "no"), class = "socreg_boundary")
  expect_equal(unname(coef(fit)), c(rep(NA, 8), -Inf))
  expect_gt(logLik(fit), -440.39)
  expect_close(sum(dbinom(fit$y, 1, fitted(fit), log = TRUE)), logLik(fit), 1e-6)
})

test_that("a saturated model is refused", {
  expect_error(fit_scobit(working ~ college, wives), class = "socreg_not_identified")
  expect_error(
    fit_scobit(working ~ college * husband_college, wives), class = "socreg_not_identified"
  )
  expect_error(fit_scobit(working ~ 1, wives), class = "socreg_not_identified")
})

test_that("no start of a general optimiser finds a higher likelihood", {
  withr::local_seed(6)
  for (trial in 1:25) {
    n <- sample(c(40, 150, 600), 1)
    x <- cbind(1, rnorm(n), rexp(n))
    alpha <- exp(runif(1, -1.5, 1.5))
    y <- rbinom(n, 1, 1 - plogis(-x %*% c(-0.5, 1.2, 0.4))^alpha)
    fit <- quietly(fit_scobit(y ~ x[, 2] + x[, 3]))
    best <- max(vapply(c(-3, -1, 0, 2), function(log_alpha) {
      optim(c(0, 1, 0, log_alpha), scobit_likelihood,
        x = x, y = y, control = list(fnscale = -1, maxit = 1500)
      )$value
    }, 0))
    expect_true(fit$converged)
    expect_gt(logLik(fit), best - 1e-6)
  }
})

test_that("errors come from the observed information, and predictions include alpha's", {
  skip_if_not_installed("numDeriv")
  fit <- fit_scobit(vote == "yes" ~ status_quo + sex, plebiscite)
  hessian <- numDeriv::hessian(
    function(b) scobit_likelihood(b, model.matrix(fit), fit$y), coef(fit)
  )
  expect_close(vcov(fit), solve(-hessian), 1e-5)
  slope <- numDeriv::grad(function(b) 1 - plogis(-b[1] - b[2])^exp(b[4]), coef(fit))
  predicted <- predict(fit, data.frame(status_quo = 1, sex = "female"), se.fit = TRUE)
  expect_close(predicted$se.fit, sqrt(slope %*% vcov(fit) %*% slope), 1e-7)
})

test_that("large data, scouted on a subsample, reach the same maximum", {
  withr::local_seed(7)
  data <- data.frame(x = rnorm(1e5))
  for (alpha in c(0.4, 1e4)) {
    data$y <- runif(1e5) > plogis(log(alpha) - 1.5 * data$x)^alpha
    fit <- quietly(fit_scobit(y ~ x, data))
    start <- c(-log(min(alpha, 50)), 1.5, log(min(alpha, 50)))
    best <- nlminb(start, function(b) -scobit_likelihood(b, cbind(1, data$x), data$y))
    expect_gt(logLik(fit), -best$objective - 1e-6)
  }
})
