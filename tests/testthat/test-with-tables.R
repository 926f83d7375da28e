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

test_that("modelsummary honours each of its arguments", {
  skip_if_not_installed("modelsummary")
  local_pair_data()
  cells <- function(m, ...) {
    table <- modelsummary::modelsummary(m, "data.frame", fmt = 4, gof_omit = "^F$", ...)
    as.numeric(gsub("[^0-9.-]", "", table[[4]][grepl("^[-(]*[0-9.]+[)*+]*$", table[[4]])]))
  }
  expect_like_base(pairs = package_pairs()[1:3], alist(
    cells(m), cells(m, vcov = "stata"), cells(m, vcov = ~school), cells(m, vcov = "classical"),
    cells(m, vcov = "HC3", statistic = "p.value", stars = TRUE), cells(m, exponentiate = TRUE),
    cells(m, standardize = "basic"), cells(m, coef_omit = "kind"), cells(m, vcov = "NeweyWest")
  ))
  expect_runs_or_refuses(alist(cells(m)))
})

test_that("modelsummary's labels are true, and equations stand side by side", {
  skip_if_not_installed("modelsummary")
  local_pair_data()
  fits <- unusual_fits()
  table <- function(m, ...) modelsummary::modelsummary(m, "data.frame", ...)
  expect_error(table(fits$clustered, vcov = "classical"), class = "socreg_bad_argument")
  expect_true(fits$clustered$variance$label %in% table(fits$clustered)[[4]])
  wide <- table(fits$multinomial, shape = term ~ response)
  expect_identical(
    unlist(wide[wide$term == "x" & wide$statistic == "estimate", -(1:3)], use.names = FALSE),
    sprintf("%.3f", coef(fits$multinomial)[endsWith(names(coef(fits$multinomial)), ":x")])
  )
  labelled <- transform(pair_data, x = structure(x, label = "Years of school"))
  expect_true("Years of school" %in% table(fit_ols(y ~ x, labelled), coef_rename = TRUE)$term)
})

test_that("gtsummary takes a fit as it takes lm and glm", {
  skip_if_not_installed("gtsummary")
  local_pair_data()
  columns <- c("estimate", "std.error", "p.value", "n_obs", "n_event")
  body <- function(table) table$table_body[intersect(columns, names(table$table_body))]
  table <- gtsummary::tbl_regression
  expect_like_base(reduce = body, alist(
    table(m), table(m, intercept = TRUE, include = "kind"), gtsummary::add_global_p(table(m)),
    table(m, add_estimate_to_reference_rows = TRUE),
    table(m, tidy_fun = function(x, ...) gtsummary::tidy_robust(x, vcov = "HC1", ...))
  ), alist(table(m, exponentiate = TRUE)))
  fits <- unusual_fits()
  for (fit in fits) {
    slopes <- coef(fit)[coefficient_roles(fit)$is_slope]
    expect_close(na.omit(suppressMessages(table(fit))$table_body$estimate), slopes)
  }
  headers <- table(fits$clustered, exponentiate = TRUE)$table_styling$header
  expect_identical(headers$label[headers$column == "estimate"], "**OR**")
})
