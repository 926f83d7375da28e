imputations <- function() {
  data <- limited_survey(200, missing = 0.05)[c("y", "x", "z", "event", "visits", "group")]
  data <- transform(data, group = factor(group), school = rep_len(1:8, 200), w = 1 + visits %% 2)
  withr::with_seed(1, suppressWarnings(mice::mice(data, m = 4, maxit = 1, printFlag = FALSE)))
}

test_that("mice pools and tests fits as it does lm and glm", {
  skip_if_not_installed("mice")
  skip_if_not_installed("mitml")
  imputed <- imputations()
  both <- function(ours, theirs) {
    lapply(list(substitute(ours), substitute(theirs)), function(large) {
      small <- `[[<-`(large, 2, large[[2]][[3]][[2]])
      small[[2]] <- call("~", large[[2]][[2]], small[[2]])
      lapply(list(large = large, small = small), function(x) eval(bquote(with(imputed, .(x)))))
    })
  }
  pairs <- list(
    linear = both(fit_ols(y ~ x + group), lm(y ~ x + group)),
    logit = both(fit_logit(event ~ x + group), glm(event ~ x + group, binomial)),
    poisson = both(fit_poisson(visits ~ x + group), glm(visits ~ x + group, poisson))
  )
  expect_like_base(pairs = pairs, tolerance = 1e-3, alist(
    summary(mice::pool(m$large), conf.int = TRUE), summary(mice::pool(m$large, dfcom = 20)),
    mice::D1(m$large, m$small)$result, mice::D1(m$large)$result, mice::D2(m$large, m$small)$result,
    mice::D3(m$large, m$small)$result, mice::pool.r.squared(mice::pool(m$large), adjusted = TRUE)
  ))
})

test_that("mice has a clustered fit's degrees of freedom, and no likelihood-ratio test of it", {
  skip_if_not_installed("mice")
  imputed <- imputations()
  large <- with(imputed, fit_ols(y ~ x + z, cluster = ~school))
  expect_true(all(summary(mice::pool(large))$df < 8))
  expect_identical(df.residual(large$analyses[[1]]), 197L)
  expect_error(
    mice::D3(large, with(imputed, fit_ols(y ~ x, cluster = ~school))),
    class = "socreg_invalid_statistic"
  )
})
