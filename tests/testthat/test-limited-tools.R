for (name in names(limited_models)) {
  test_that(paste("a frequency table gives what its single rows give:", name), {
    local_allow("few_clusters")
    data <- limited_survey(250, missing = 0.02)
    data$count[1:9] <- 0
    rows <- data[rep(seq_len(nrow(data)), data$count), ]
    for (vcov in c("model", "robust")) {
      table <- fit_model(name, data, weights = data$count, weight_type = "frequency", vcov = vcov)
      single <- fit_model(name, rows, vcov = vcov)
      expect_same_fit(table, single, 1e-6)
    }
    expect_close(r_squared(table), r_squared(single), 1e-6)
    effects <- function(fit) partial_effects(fit)[c("estimate", "std.error")]
    expect_close(effects(table), effects(single), 1e-5, floor = 1e-4)
    sampled <- fit_model(name, data, weights = 1000 * data$count, weight_type = "sampling")
    expect_close(coef(sampled), coef(table), 1e-6)
    clustered <- fit_model(
      name, transform(rows, id = sub("[.].*", "", rownames(rows))), cluster = ~id, vcov = "HC0"
    )
    expect_close(errors_of(sampled), errors_of(clustered), 1e-3)
  })

  test_that(paste("effects and means follow from predictions, by the delta method:", name), {
    skip_if_not_installed("numDeriv")
    data <- limited_survey(250)
    fit <- fit_model(name, data, c("x", "urban"))
    average <- function(b, ...) {
      fit$coefficients[] <- b
      colMeans(as.matrix(quietly(predict(fit, transform(data, ...)))))
    }
    check <- function(table, f) {
      gradient <- numDeriv::jacobian(f, coef(fit), "simple", method.args = list(eps = 1e-6))
      expect_close(table$estimate, f(coef(fit)), 1e-6)
      expect_close(table$std.error, sqrt(diag(gradient %*% vcov(fit) %*% t(gradient))), 1e-3)
    }
    check(partial_effects(fit, "x", change = "unit"), function(b) {
      average(b, x = x + 1) - average(b)
    })
    check(adjusted_means(fit, ~urban), function(b) {
      c(average(b, urban = FALSE), average(b, urban = TRUE))
    })
  })

  test_that(paste("tests, tables, plots and the bootstrap work:", name), {
    data <- limited_survey(250)
    fit <- fit_model(name, data)
    reduced <- fit_model(name, data, "x")
    expect_equal(
      anova(reduced, fit, test = "Wald")[2, "Chisq"], unname(wald_test(fit, "group")$statistic)
    )
    expect_equal(
      unlist(drop1(fit)["group", c(1, ncol(drop1(fit)))]),
      unlist(anova(reduced, fit)[2, c("Df", "Pr(>Chi)")])
    )
    if (name != "two_steps") {
      gain <- function(other) 2 * as.numeric(logLik(fit) - logLik(other))
      expect_close(anova(reduced, fit)[2, 4], gain(reduced), 1e-7)
      if (!name %in% c("heckman", "negbin")) {
        expect_close(fit$null.deviance - fit$deviance, gain(fit_model(name, data, "1")), 1e-7)
      }
      profile <- confint(fit, 2, method = "profile")
      expect_close(profile, confint(fit, 2), 0.5, floor = errors_of(fit)[2])
    }
    crossed <- quietly(fit_model(name, data, "x * urban"))
    expect_close(
      chow_test(reduced, ~urban, data = data)$p.value, anova(reduced, crossed)[2, "Pr(>Chi)"], 1e-6
    )
    expect_true(is.finite(coef_change_test(reduced, fit)$stderr[1]))
    expect_output(print(summary(fit)), "Empirical consistency")
    expect_output(print(model_table(reduced, fit)), "groupa")
    expect_output(print(show_work(fit)), "Step 1")
    withr::local_pdf(NULL)
    expect_s3_class(plot(fit), "data.frame")
    expect_s3_class(plot_effect(fit, "x", by = "group"), "data.frame")
    draws <- withr::with_seed(1, quietly(bootstrap_fit(reduced, 60)))
    expect_close(draws$std.error[2], errors_of(reduced, "HC0")[2], 0.5)
    copy <- unserialize(serialize(fit, NULL))
    expect_identical(predict(copy, data[1:2, ]), predict(fit, data[1:2, ]))
  })
}

test_that("the models print, and refuse impossible outcomes by name", {
  data <- data.frame(y = c(0, 2, -1, 3.5, 1, 4), x = c(1, 3, 2, 5, 4, 6))
  expect_snapshot(error = TRUE, {
    fit_poisson(y ~ x, data)
    fit_negbin(abs(y) ~ x, data)
    fit_poisson(floor(abs(y)) ~ x, data, zeros = "truncated")
    fit_poisson(x ~ y, data, zeros = "hurdle")
    fit_poisson(x ~ y | y, data)
    fit_tobit(y ~ x, data)
    fit_truncated(y ~ x, data, left = -2, right = 4)
    fit_tobit(y ~ x, data, right = -1)
    fit_heckman(y ~ x, data, selection = x ~ y)
    fit_multinomial(vote ~ age, plebiscite, reference = "yess")
    fit_ordinal(education ~ age, plebiscite, vcov = "HC3")
  })
  expect_snapshot({
    summary(fit_multinomial(vote ~ status_quo, plebiscite))
    fit_ordinal(education ~ age + sex, plebiscite)
    fit_negbin(articles ~ sex | mentor_articles, biochemists, zeros = "hurdle")
    rate_ratios(fit_poisson(articles ~ sex, biochemists))
    fit_cragg(hours / 1000 ~ experience, work_hours)
    mcdonald_moffitt(fit_tobit(hours / 1000 ~ education, work_hours))
    fit_heckman(log(wage) ~ education, work_hours, selection = hours > 0 ~ age, method = "twostep")
  })
})

test_that("drop1 tests the terms of a second formula, as refitting without them does", {
  data <- limited_survey()
  hurdle <- fit_negbin(visits ~ x | x + group, data, zeros = "hurdle")
  expect_close(
    drop1(hurdle)["zero_group", "LRT"],
    drop1(glm(visits > 0 ~ x + group, binomial, data), test = "LRT")["group", "LRT"], 1e-6
  )
  heckman <- fit_model("heckman", data)
  expect_close(
    drop1(heckman, "selection_age")$LRT[2],
    2 * (logLik(heckman) - logLik(update(heckman, selection = . ~ . - age))), 1e-6
  )
})

test_that("a profile that levels off has an infinite limit", {
  counts <- data.frame(y = rep(c(1, 2, 3, 4, 6, 9, 15), c(30, 14, 8, 5, 4, 2, 1)))
  fit <- fit_negbin(y ~ 1, counts, zeros = "truncated")
  expect_identical(confint(fit, "log_theta", method = "profile")[1], -Inf)
})

test_that("only ratios are exponentiated, and only models with an error SD give one", {
  fit <- fit_model("negbin", limited_survey())
  last <- length(coef(fit))
  expect_close(tidy(fit, exponentiate = TRUE)$estimate, c(exp(coef(fit)[-last]), coef(fit)[last]))
  expect_error(sigma(fit), class = "socreg_invalid_statistic")
})

test_that("a selected sample's collinearity is that of the selected rows", {
  data <- limited_survey()
  data$z[!data$chosen] <- NA
  vif <- 1 / (1 - cor(data$x, data$z, use = "complete.obs")^2)
  expect_close(collinearity(fit_model("heckman", data, c("x", "z")))$vif, rep(vif, 2))
})
