test_that("Table 2.1's worksheet and sums are the book's", {
  work <- show_work(fit_ols(happiness ~ years, marriages), guess = c(3, 0.25))
  expect_close(work$sums, c(44.4, 233.2))
  expect_printed(unname(work$coefficients), c("3.3911", ".1904"))
  expect_printed(work$sums_of_squares, c(total = "22.8", error = "14.3465", guess = "15.1875"))
  expect_snapshot(work)
})

test_that("the matrices are the cross-products of the rows and columns used", {
  data <- simulated_survey(missing = 0.03)
  base <- lm(y ~ x + I(2 * x) + group + offset(z), data, weights = w)
  work <- show_work(quietly(fit_wls(formula(base), data, weights = w)))
  x <- model.matrix(base)[, -3]
  w <- weights(base)
  expect_equal(work$xtx, crossprod(x, w * x))
  expect_close(work$xty, crossprod(x, w * (model.response(model.frame(base)) - base$offset)))
  expect_close(work$inverse %*% work$xty, coef(base)[-3], 1e-9)
  expect_close(work$errors$error, residuals(base), 1e-9)
})

test_that("the history holds the likelihood and gradient of each Newton-Raphson step", {
  work <- show_work(fit_logit(working ~ young_children + age, wives), step = 2)
  x <- model.matrix(~ young_children + age, wives)
  y <- wives$working == "yes"
  b <- as.matrix(work$history[colnames(x)])
  p <- plogis(x %*% t(b))
  expect_close(work$history$log_likelihood, colSums(log(y * p + (1 - y) * (1 - p))))
  expect_close(work$history$gradient, apply(abs(crossprod(x, y - p)), 2, max), 1e-7, floor = 1)
  information <- crossprod(x, p[, 2] * (1 - p[, 2]) * x)
  expect_close(work$information, information)
  expect_close(b[3, ], b[2, ] + solve(information, crossprod(x, y - p[, 2])), 1e-8)
})

test_that("each link's history climbs to its fit, by the rule that is printed", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo, plebiscite, weights = age, weight_type = "frequency")
    work <- show_work(fit)
    heights <- work$history$log_likelihood
    expect_gt(min(diff(heights)), -1e-7)
    expect_close(heights[length(heights)], logLik(fit))
    step <- work$history$step[1] * solve(work$information, work$step[, "Gradient"])
    expect_close(work$step[, "Change"], step, 1e-7)
  }
})

test_that("each kind of fit prints its own working", {
  # The last gradients are rounding, which differs between machines.
  settle <- function(lines) gsub("\\d\\.\\de-(0[7-9]|[1-9]\\d)|0\\.0e\\+00", "   tiny", lines)
  expect_snapshot(transform = settle, {
    show_work(fit_wls(happiness ~ years, marriages, weights = 1 / years), rows = 3)
    show_work(fit_ridge(mpg ~ wt + hp, mtcars, k = 0.1))
    show_work(fit_logit(working ~ young_children, wives))
  })
  expect_snapshot(error = TRUE, {
    show_work(fit_ols(happiness ~ years, marriages), guess = 3)
    show_work(fit_logit(working ~ age, wives), guess = c(0, 0))
  })
  expect_error(show_work(fit_logit(working ~ age, wives), step = 99), class = "socreg_bad_argument")
})
