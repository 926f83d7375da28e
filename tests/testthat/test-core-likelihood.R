frequencies <- function(fitter, formula, data, ...) {
  fitter(formula, data, weights = data$f, weight_type = "frequency", ...)
}

test_that("one extreme row is not clamped away", {
  events <- c(10, 60, 200, 340, 390)
  data <- data.frame(x = c(0:4, 0:4, 20), y = rep(1:0, 5:6), f = c(events, 400 - events, 1))
  rows <- data[rep(1:11, data$f), ]
  expect_printed(unname(coef(fit_probit(y ~ x, rows))), c("-1.5165397", ".7502255"))
  expect_printed(unname(coef(fit_cloglog(y ~ x, rows))), c("-.8500110", ".2439795"))
  logit <- fit_logit(y ~ x, rows)
  expect_printed(c(coef(logit)[[2]], deviance(logit)), c("1.6866466", "1480.6597"))
  expect_close(sum(residuals(logit)^2), deviance(logit))
})

test_that("the tables on which glm overshoots are right", {
  data <- data.frame(x = c(1, 2, 6, 6, 6, 10), y = c(0, 0, 1, 1, 1, 0))
  expect_printed(unname(coef(fit_cloglog(y ~ x, data))), c("-.8784680", ".0949145"))
  data <- data.frame(x = c(2, 7, 8, 9), y = c(0, 1, 0, 1), f = c(20, 2000, 2000, 100))
  expect_printed(unname(coef(frequencies(fit_probit, y ~ x, data))), c("8.1487785", "-1.0813272"))
  fit <- fit_cloglog(rank == "full" ~ years_of_service, professors)
  expect_printed(unname(coef(fit)), c("-.8106599", ".0567593"))
  data <- data.frame(y = rep(1:0, c(1, 9)), f = 100)
  expect_close(coef(frequencies(fit_logit, y ~ 1, data)), qlogis(0.1))
})

test_that("any start leads to the maximum", {
  data <- data.frame(y = rep(1:0, c(14, 6)))
  for (link in names(binary_fitters)) {
    for (start in c(4, -40, 900, -1e6)) {
      fit <- binary_fitters[[link]](y ~ 1, data, start = start)
      expect_close(coef(fit), binomial(link)$linkfun(0.7))
    }
  }
})

test_that("a fit that is cut short says so", {
  expect_warning(
    fit <- fit_logit(working ~ age + log_wage, wives, control = list(max_iterations = 1)),
    class = "socreg_not_converged"
  )
  expect_false(fit$converged)
  expect_output(print(fit), "did not converge")
})

# Each link's log probabilities and their slopes, from base R alone.
link_terms <- list(
  logit = function(eta, y) {
    s <- 2 * y - 1
    list(value = plogis(s * eta, log.p = TRUE), slope = s * plogis(-s * eta))
  },
  probit = function(eta, y) {
    s <- 2 * y - 1
    value <- pnorm(s * eta, log.p = TRUE)
    list(value = value, slope = s * exp(dnorm(eta, log = TRUE) - value))
  },
  cloglog = function(eta, y) {
    value <- ifelse(y == 1, pexp(exp(eta), log.p = TRUE), -exp(eta))
    list(value = value, slope = ifelse(y == 1, exp(eta - exp(eta) - value), value))
  }
)

harsh_table <- function() {
  repeat {
    cells <- sample(4:9, 1)
    data <- data.frame(
      x = sample(c(0:10, 20, 50), cells, replace = TRUE), y = rbinom(cells, 1, 0.5),
      f = sample(c(1, 2, 5, 20, 100, 2000, 5000), cells, replace = TRUE)
    )
    ones <- data$x[data$y == 1]
    zeros <- data$x[data$y == 0]
    # With one predictor, the maximum is finite just when the outcomes overlap.
    if (min(ones, Inf) < max(zeros, -Inf) && min(zeros, Inf) < max(ones, -Inf)) {
      return(data)
    }
  }
}

test_that("none of 1,000 harsh tables for each link is wrong or fails", {
  withr::local_seed(11)
  for (link in names(binary_fitters)) {
    worst <- 0
    expect_silent(for (trial in 1:1000) {
      data <- harsh_table()
      b <- coef(frequencies(binary_fitters[[link]], y ~ x, data))
      # The likelihood is concave, so scores that cancel prove the maximum.
      scores <- data$f * link_terms[[link]](b[1] + b[2] * data$x, data$y)$slope
      centred <- data$x - weighted.mean(data$x, abs(scores)) + 1e-3
      worst <- max(
        worst, abs(sum(scores)) / sum(abs(scores)),
        abs(sum(scores * centred)) / sum(abs(scores * centred))
      )
    })
    expect_lt(worst, 1e-8)
  }
})
