test_that("the published Hosmer-Lemeshow figures at 5 to 15 groups are reproduced", {
  fit <- fit_logit(lfp ~ k5 + k618 + factor(agecat) + wc + hc + lwg + inc, reference("mroz.csv"))
  statistics <- sapply(5:15, function(groups) hosmer_lemeshow_test(fit, groups)$statistic)
  expect_printed(
    setNames(statistics, paste0("groups", 5:15)), published("logit_mroz_m1", "hosmer_lemeshow_chi2")
  )
})

expect_hosmer_lemeshow <- function(fit, y) {
  p <- round(fitted(fit), 12)
  group <- cut(p, unique(c(0, quantile(p, 1:10 / 10, type = 2))))
  observed <- rowsum(cbind(y, 1 - y), group)
  expected <- rowsum(cbind(p, 1 - p), group)
  test <- hosmer_lemeshow_test(fit)
  expect_close(test$table[c("observed", "observed_other")], observed)
  expect_close(test$table[c("expected", "expected_other")], expected, 1e-8)
  expect_close(test[1:2], c(sum((observed - expected)^2 / expected), nrow(observed) - 2), 1e-7)
  test
}

test_that("the groups end at the quantiles, for each link", {
  used <- na.omit(plebiscite[c("vote", "status_quo", "age")])
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo + age, used, vcov = "robust")
    expect_hosmer_lemeshow(fit, used$vote == "yes")
  }
})

test_that("tied probabilities give one result, whatever the order of the rows", {
  withr::local_seed(1)
  tests <- lapply(list(1:753, order(wives$working), sample(753)), function(rows) {
    fit <- fit_logit(working ~ young_children + college + husband_college, wives[rows, ])
    expect_hosmer_lemeshow(fit, wives$working[rows] == "yes")
  })
  expect_lt(tests[[1]]$parameter, 8)
  expect_equal(tests[[2]], tests[[1]])
  expect_equal(tests[[3]], tests[[1]])
})

test_that("a complex sample gets Rao and Scott's F, from the groups' corrected residuals", {
  skip_if_not_installed("survey")
  data <- simulated_survey(500)
  for (cluster in list(NULL, ~school)) {
    fit <- allow_few_clusters(
      fit_logit(event ~ x + z, data, weights = w, weight_type = "sampling", cluster = cluster)
    )
    test <- hosmer_lemeshow_test(fit, 5)
    p <- fitted(fit)
    tiers <- model.matrix(~ 0 + cut(p, c(0, test$table$upper + 1e-12)))
    expect_close(colSums(tiers * data$w) / sum(data$w), rep(0.2, 5), 0.02)
    left <- lm.wfit(model.matrix(fit), tiers, data$w * p * (1 - p))$residuals
    design <- survey::svydesign(if (is.null(cluster)) ~1 else cluster, weights = ~w, data = data)
    scale <- sqrt(colSums(tiers * data$w^2 * p * (1 - p)))
    totals <- survey::svytotal(sweep(left * (data$event - p), 2, scale, "/"), design)
    trace <- sum(diag(vcov(totals)))
    expect_close(test$statistic, sum(coef(totals)^2) / trace, 0.02)
    raw <- trace^2 / sum(vcov(totals)^2)
    df <- survey::degf(design)
    expect_close(test$parameter, min(4, ((df + 1) * raw - 2) / (df - raw)) * c(1, df), 0.05)
  }
})

test_that("the order of two clusterings does not matter", {
  data <- transform(wives, a = rep_len(1:60, 753), b = sort(rep_len(1:50, 753)))
  p <- function(by) hosmer_lemeshow_test(fit_logit(working ~ age, data, cluster = by))$p.value
  expect_equal(p(~ a + b), p(~ b + a))
})

test_that("the printout has the counts, and too few groups are refused", {
  expect_snapshot(hosmer_lemeshow_test(fit_logit(working ~ young_children + college, wives)))
  expect_snapshot(error = TRUE, {
    hosmer_lemeshow_test(fit_logit(working ~ college, wives))
    hosmer_lemeshow_test(fit_logit(working ~ age, wives), groups = 2)
    hosmer_lemeshow_test(fit_ols(age ~ college, wives))
  })
})
