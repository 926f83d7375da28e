sparse <- withr::with_seed(1, {
  d <- data.frame(x = rnorm(400), g = gl(8, 50), h = gl(2, 1, 400))
  d$n <- rpois(400, exp(1 + d$x / 2)) * rbinom(400, 1, 0.8) * (d$g != "3")
  d$event <- as.integer(d$n > 2)
  d$vote <- factor(ifelse(d$g == "3", sample(2:3, 400, TRUE), sample(3, 400, TRUE)))
  d$grade <- factor(ifelse(d$g == "3", 1, sample(3, 400, TRUE)))
  d
})
separated_fits <- function(data) {
  quietly(list(
    fit_logit(event ~ x + g, data), fit_probit(event ~ x * g, data), fit_poisson(n ~ x + g, data),
    fit_poisson(n ~ x + g, data, zeros = "hurdle"), fit_tobit(n ~ x + g, data),
    fit_cragg(n ~ x + g, data), fit_ordinal(grade ~ x + g, data),
    fit_poisson(n ~ x + g | 1, data, zeros = "inflated")
  ))
}

test_that("effects at a limit are those of the other rows, whatever the reference level", {
  rest <- separated_fits(droplevels(sparse[sparse$g != "3", ]))
  for (reference in c("1", "3")) {
    fits <- separated_fits(transform(sparse, g = relevel(g, reference)))
    for (k in seq_along(fits)) {
      expected <- partial_effects(rest[[k]], "x")[c("estimate", "std.error")] * 7 / 8
      expect_close(partial_effects(fits[[k]], "x")[names(expected)], expected, 1e-5, floor = 1e-4)
      means <- adjusted_means(fits[[k]], ~g)
      expect_false(anyNA(means$estimate[means$g == "2"]))
      expect_true(all(is.na(means$std.error[means$g == "3"])))
    }
    expect_identical(partial_effects(fits[[3]], "x", at = "means")$estimate, 0)
    expect_close(partial_effects(fits[[1]], "x", type = "link")$estimate, coef(rest[[1]])[2], 1e-6)
    expect_identical(partial_effects(fits[[2]], "x", type = "link")$estimate, NA_real_)
    expect_identical(partial_effects(fits[[4]], "x", type = "count")$estimate, NA_real_)
  }
})

test_that("a race between two infinite coefficients is NA", {
  sparse$event[sparse$g == "5"] <- 1
  fit <- quietly(fit_logit(event ~ x + g, sparse))
  expect_identical(partial_effects(fit, "x", at = "means")$estimate, NA_real_)
  expect_identical(adjusted_means(fit, ~g)$estimate[c(3, 5)], c(0, 1))
  sparse$flag <- sparse$g == "2" & sparse$event == 1 & sparse$x > 0
  fit <- quietly(fit_logit(event ~ x + g + flag, sparse))
  new <- data.frame(x = 0, g = c("3", "5", "1"), flag = TRUE)
  expect_warning(predicted <- predict(fit, new), class = "socreg_not_estimable")
  expect_identical(unname(predicted), c(NA, 1, 1))
})

test_that("between two completely separated groups the data do not say", {
  fit <- quietly(fit_logit(y ~ x, data.frame(x = c(1:4, 7:10), y = rep(0:1, each = 4))))
  predicted <- quietly(predict(fit, data.frame(x = c(2.5, 4, 5, 6.9, 7, 9.5))))
  expect_identical(unname(predicted), c(0, 0, NA, NA, 1, 1))
  expect_identical(partial_effects(fit)$estimate, NA_real_)
})

test_that("a category that one group never takes leaves the others' odds known", {
  tables <- lapply(c("1", "2"), function(reference) {
    fit <- quietly(fit_multinomial(vote ~ x + g, sparse, reference = reference))
    list(partial_effects(fit)$estimate, category_contrasts(fit)[c("estimate", "std.error")])
  })
  expect_close(tables[[1]], tables[[2]], 1e-5, floor = 1e-4)
  expect_false(anyNA(tables[[1]][[1]]))
  expect_equal(sum(is.na(tables[[1]][[2]]$estimate)), 2)
})

test_that("a 0/1 column goes from 0 to 1, unless its slope is asked for", {
  fit <- fit_logit(violent ~ ., simulated_couples)
  at <- function(value) mean(predict(fit, transform(simulated_couples, substance_problem = value)))
  expect_close(partial_effects(fit, "substance_problem")$estimate, at(1) - at(0))
  expect_close(
    partial_effects(fit, "substance_problem", change = "derivative")$estimate,
    mean(dlogis(predict(fit, type = "link"))) * coef(fit)[["substance_problem"]], 1e-7
  )
})

test_that("the plot agrees with the table, and draws each group over its own range", {
  withr::local_pdf(NULL)
  fit <- fit_logit(vote == "yes" ~ status_quo + sex, plebiscite)
  expect_close(plot_effect(fit, "sex")[-(1:2)], adjusted_means(fit, ~sex)[-c(1, 3)])
  curves <- plot_effect(fit_ols(salary ~ years_since_phd * rank, professors), by = "rank")
  expect_close(
    tapply(curves$x, curves$series, range)[paste("rank =", levels(professors$rank))],
    tapply(professors$years_since_phd, professors$rank, range)
  )
})

test_that("a selected sample's averages cover the cases that they name", {
  data <- transform(work_hours, tenure = ifelse(hours > 0, experience, NA))
  fit <- fit_heckman(log(wage) ~ education + tenure, data, selection = hours > 0 ~ education + age)
  chance <- function(...) mean(quietly(predict(fit, type = "probability", ...)))
  expect_close(adjusted_means(fit, type = "probability")$estimate, chance())
  expect_close(
    partial_effects(fit, "age", change = "unit", type = "probability")$estimate,
    chance(newdata = transform(work_hours, age = age + 1, tenure = 0)) - chance()
  )
  expect_match(attr(adjusted_means(fit), "notes")[1], "428 of the 753 cases")
  expect_close(
    adjusted_means(fit, at = list(tenure = 5))$estimate,
    mean(predict(fit, transform(data, tenure = 5)))
  )
})
