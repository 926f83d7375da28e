fit <- fit_ols(mpg ~ wt + hp, mtcars)

test_that("tables are data frames, and print after they are cut down", {
  effects <- partial_effects(fit)
  expect_s3_class(effects, "data.frame")
  expect_identical(class(as.data.frame(effects)), "data.frame")
  expect_output(expect_invisible(print(effects)))
  expect_snapshot({
    effects[2, ]
    effects[c("term", "estimate")]
  })
})

test_that("a long table says how many rows it leaves out", {
  lines <- capture.output(adjusted_means(fit, at = list(hp = 101:175)))
  expect_length(grep("^1[0-9]{2} ", lines), 60)
  expect_match(lines, "15 more rows", all = FALSE)
})

test_that("a predictor named like a result's column does not replace that column", {
  data <- transform(mtcars, estimate = wt)
  means <- adjusted_means(fit_ols(mpg ~ estimate + hp, data), at = list(estimate = 2:3))
  expect_close(means$estimate, adjusted_means(fit, at = list(wt = 2:3))$estimate)
})

test_that("tests are htests that base R can print, with a p-value from their own df", {
  for (test in list(white_test(fit), wald_test(fit, "wt"), chow_test(fit, ~am), link_test(fit))) {
    df <- test$parameter
    tail <- if (length(df) == 1) pchisq else pf
    arguments <- c(unname(c(test$statistic, df)), list(lower.tail = FALSE))
    expect_close(test$p.value, do.call(tail, arguments))
    expect_output(print(structure(test, class = "htest")), "p-value")
  }
})

test_that("very small and very large effects keep their digits", {
  expect_snapshot({
    partial_effects(fit_ols(mpg / 1e6 ~ wt, mtcars))
    partial_effects(fit_ols(mpg * 1e4 ~ wt, mtcars))
  })
})
