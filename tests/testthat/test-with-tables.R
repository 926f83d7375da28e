test_that("modelsummary shows base R's figures, and every model", {
  skip_if_not_installed("modelsummary")
  cells <- function(fits, ...) {
    modelsummary::modelsummary(fits, "data.frame", statistic = c("std.error", "p.value"), ...)
  }
  estimates <- function(table) table[table$part == "estimates", 4]
  for (pair in base_pairs()) {
    expect_identical(estimates(cells(pair[1])), estimates(cells(pair[2])))
    expect_identical(
      estimates(cells(pair[1], vcov = "HC3")), estimates(cells(pair[2], vcov = "HC3"))
    )
  }
  data <- limited_survey()
  fits <- lapply(
    setNames(nm = c("multinomial", "ordered_logit", "tobit", "hurdle_negbin")), fit_model, data
  )
  table <- cells(fits)
  for (name in names(fits)) {
    expect_true(all(sprintf("(%.3f)", errors_of(fits[[name]])) %in% table[[name]]))
  }
  expect_true(all(table[table$term == "Num.Obs.", -(1:3)] == "400"))
})

test_that("texreg shows base R's figures, and every model", {
  skip_if_not_installed("texreg")
  skip_if_not_installed("broom")
  figures <- function(fit) {
    found <- suppressWarnings(texreg::extract(fit))
    c(found@coef, found@se, found@pvalues)
  }
  expect_as_base(figures, 1e-5)
  fit <- fit_tobit(hours ~ age, work_hours)
  expect_close(figures(fit), coef(summary(fit))[, -3])
  expect_match(texreg::screenreg(fit), "log_sigma")
})
