data <- limited_survey(300)
data$class <- data$school %% 7

test_that("least squares has clubSandwich's errors, degrees of freedom and joint tests", {
  skip_if_not_installed("clubSandwich")
  for (cluster in list(data$class, data$school, seq_len(300) %/% 2, pmin(data$school, 5))) {
    data$unit <- cluster
    fit <- fit_ols(y ~ x + group + region, data, cluster = ~unit)
    base <- lm(y ~ x + group + region, data)
    variance <- clubSandwich::vcovCR(base, cluster, "CR2")
    expect_close(vcov(fit), variance, 1e-8, floor = 1e-6)
    table <- clubSandwich::coef_test(base, variance)
    expect_close(tidy(fit)[c("df", "p.value")], table[c("df_Satt", "p_Satt")], 1e-8)
    joint <- clubSandwich::Wald_test(base, clubSandwich::constrain_zero(2:4), variance)
    ours <- wald_test(fit, c("x", "group"))[1:3]
    if (joint$df_denom > 0) {
      expect_close(ours, joint[c("Fstat", "df_num", "df_denom", "p_val")], 1e-8)
    } else {
      expect_identical(ours$p.value, NA_real_)
    }
    contrast <- clubSandwich::linear_contrast(base, variance, rbind(model.matrix(base)[1, ]))
    expect_close(
      predict(fit, interval = "confidence")[1, ], contrast[c("Est", "CI_L", "CI_U")], 1e-8
    )
    expect_close(
      partial_effects(fit, "x")[c("std.error", "df")], table[2, c("SE", "df_Satt")], 1e-8
    )
  }
})

test_that("precision weights give the CR2 of the model multiplied through", {
  skip_if_not_installed("clubSandwich")
  base <- lm(I(y * sqrt(w)) ~ 0 + sqrt(w) + I(x * sqrt(w)), data)
  table <- clubSandwich::coef_test(base, "CR2", cluster = data$class)
  fit <- fit_wls(y ~ x, data, weights = w, cluster = ~class)
  expect_close(tidy(fit)[c("std.error", "df")], table[c("SE", "df_Satt")], 1e-8)
})

test_that("every likelihood's CR2 is its scores adjusted by each cluster's own information", {
  for (name in setdiff(names(limited_models), "two_steps")) {
    fit <- fit_model(name, data, c("x", "region"), cluster = ~school) |> quietly()
    if (!is.null(fit$separation %||% fit$boundary)) fit <- fit_model(name, data, cluster = ~school)
    model <- without_bases(engine_model(fit))
    parts <- lapply(split(1:300, data$school), function(rows) {
      engine_totals(replace(model, "rows", list(rows)), coef(fit), "observed", TRUE)
    })
    root <- t(chol(solve(Reduce(`+`, lapply(parts, `[[`, "information")))))
    pulls <- sapply(parts, function(part) {
      left <- eigen(diag(nrow(root)) - t(root) %*% part$information %*% root, TRUE)
      root %*% left$vectors %*% (
        t(root %*% left$vectors) %*% part$gradient / sqrt(abs(left$values))
      )
    })
    expect_close(errors_of(fit), sqrt(rowSums(pulls^2)), 1e-6)
  }
})

test_that("a dummy for one cluster has no error anywhere, and the slopes keep theirs", {
  skip_if_not_installed("clubSandwich")
  expect_warning(
    fit <- fit_ols(y ~ x + factor(class), data, cluster = ~class),
    class = "socreg_no_variance"
  )
  table <- clubSandwich::coef_test(lm(y ~ x + factor(class), data), "CR2", cluster = data$class)
  expect_close(tidy(fit)[2, c("std.error", "df")], table[2, c("SE", "df_Satt")], 1e-7)
  expect_identical(unname(is.na(errors_of(fit))), seq_len(8) != 2)
  for (vcov in c("model", "HC1", "robust")) {
    fit <- quietly(fit_ols(y ~ factor(class), data, cluster = ~class, vcov = vcov))
    expect_true(all(is.na(c(
      errors_of(fit), confint(fit), partial_effects(fit)$p.value, glance(fit)$p.value,
      adjusted_means(fit, ~class)$std.error, predict(fit, se.fit = TRUE)$se.fit,
      wald_test(fit, "factor(class)")$p.value, drop1(fit)[["Pr(>F)"]]
    ))))
  }
  expect_snapshot(partial_effects(fit))
})

test_that("a negative two-way variance is NA in the table and in the effects", {
  withr::local_seed(2)
  d <- data.frame(x = rnorm(60), y = rnorm(60), a = rep(1:4, 15), b = rep(1:5, each = 12))
  fit <- quietly(fit_ols(y ~ x, d, cluster = ~ a + b))
  expect_identical(c(vcov(fit)[2, 2], partial_effects(fit)$std.error), c(NA_real_, NA))
  expect_match(fit$notices$no_variance[1], "negative")
})

test_that("two ways take Stata's one factor, and a product is one way", {
  meat <- function(by) crossprod(rowsum(model.matrix(~x, data) * residuals(lm(y ~ x, data)), by))
  bread <- solve(crossprod(model.matrix(~x, data)))
  whole <- meat(data$class) + meat(data$age) - meat(paste(data$class, data$age))
  fit <- allow_few_clusters(fit_ols(y ~ x, data, cluster = ~ class + age))
  expect_close(vcov(fit), bread %*% whole %*% bread * 7 / 6 * 299 / 298)
  expect_same_fit(
    fit_ols(y ~ x, data, cluster = ~ class:group),
    fit_ols(y ~ x, data, cluster = ~ paste(class, group))
  )
  expect_same_fit(
    fit_ols(y ~ x, data, cluster = ~ class / group), fit_ols(y ~ x, data, cluster = ~class)
  )
})

test_that("Stata's rule stands in only where no cluster matters much", {
  withr::local_seed(3)
  d <- data.frame(x = rnorm(10000), y = rnorm(10000), id = rep(1:5000, 2))
  many <- fit_ols(y ~ x, d, cluster = ~id)
  expect_match(many$variance$label, "Stata's rule")
  expect_close(errors_of(many), errors_of(many, "CR2"), 1e-3)
  expect_no_warning(few <- fit_ols(y ~ x + I(id <= 3), d, cluster = ~id))
  expect_close(tidy(few)$df[3], 2, 0.01)
  expect_warning(update(few, vcov = "HC1"), class = "socreg_few_clusters")
})

test_that("a rule for many clusters warns on few, and tests on G - 1 degrees of freedom", {
  for (vcov in c("HC0", "HC1", "robust")) {
    expect_warning(
      fit <- fit_ols(y ~ x, data, cluster = ~class, vcov = vcov),
      class = "socreg_few_clusters"
    )
    expect_equal(wald_test(fit, "x")$parameter[["df2"]], 6)
  }
  expect_error(fit_ols(y ~ x, data, vcov = "CR2"), class = "socreg_bad_argument")
})

test_that("every fitter but fit_wls asks what weights mean", {
  for (fitter in c(fit_ols, fit_ridge, fit_pcr, fit_exponential, fit_lpm)) {
    expect_error(fitter(event ~ x + z, data, weights = w), class = "socreg_weight_type")
  }
  errors <- function(type) errors_of(fit_lpm(event ~ x, data, weights = w, weight_type = type))
  expect_identical(errors("samp"), errors("sampling"))
})
