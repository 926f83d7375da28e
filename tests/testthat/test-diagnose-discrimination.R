voters <- na.omit(transform(plebiscite, yes = vote == "yes")[c("yes", "status_quo", "age", "sex")])
fitters <- c(binary_fitters, fit_scobit, fit_lpm)

test_that("the area, its DeLong interval and the curve are pROC's, ties included", {
  skip_if_not_installed("pROC")
  for (fitter in fitters) {
    fit <- quietly(fitter(yes ~ round(status_quo, 1) + sex, voters, vcov = "robust"))
    base <- pROC::roc(voters$yes, round(fitted(fit), 12), direction = "<", quiet = TRUE)
    found <- discrimination(fit, level = 0.9)
    expect_close(c(found$conf.int, found$auc), pROC::ci.auc(base, 0.9)[c(1, 3, 2)])
    expect_close(found$roc[-1], base[c("sensitivities", "specificities")], floor = 1)
  }
})

test_that("under weights and clusters the area is the weighted share of ordered pairs", {
  local_allow("few_clusters")
  data <- simulated_survey(150)
  fit <- fit_logit(event ~ count + group, data,
    weights = w, weight_type = "sampling", cluster = ~school
  )
  p <- round(fitted(fit), 12)
  pairs <- outer(data$w * data$event, data$w * (1 - data$event))
  wins <- (sign(outer(p, p, "-")) + 1) / 2
  auc <- sum(pairs * wins) / sum(pairs)
  shares <- pairs * (wins - auc) / sum(pairs)
  by_school <- rowsum(rowSums(shares) + colSums(shares), data$school)
  expect_close(discrimination(fit)[c("auc", "std.error")], c(auc, sqrt(25 * var(by_school))))
})

test_that("rows of weight 0 add no points to the curve", {
  fit <- fit_logit(working ~ age, wives, weights = as.numeric(age < 40))
  expected <- discrimination(fit_logit(working ~ age, wives, subset = age < 40))
  expect_equal(discrimination(fit)$roc, expected$roc)
})

test_that("the classification table is a weighted cross-tabulation", {
  for (fitter in fitters) {
    fit <- fitter(yes ~ status_quo + sex, voters, weights = age, weight_type = "sampling")
    counts <- xtabs(age / mean(age) ~ I(fitted(fit) < 0.3) + I(!yes), voters)
    found <- classification_table(fit, cutoff = 0.3)
    errors <- c(counts[1, 2] + counts[2, 1], min(colSums(counts))) / sum(counts)
    expect_close(found$table, counts)
    expect_close(found$rates, c(
      diag(proportions(counts, 2)), diag(proportions(counts, 1)), 1 - errors,
      1 - errors[1] / errors[2]
    ))
  }
})

test_that("a probability equal to the cutoff predicts the event", {
  data <- data.frame(x = rep(0:1, each = 4), y = c(1, 0, 0, 0, 1, 1, 0, 0))
  expect_close(classification_table(fit_probit(y ~ x, data))$table, c(2, 1, 2, 3))
})

test_that("both print in words, and need a binary outcome", {
  fit <- fit_logit(working ~ ., wives)
  expect_snapshot({
    classification_table(fit)
    discrimination(fit)
  })
  expect_snapshot(error = TRUE, {
    classification_table(fit, cutoff = 50)
    discrimination(fit_ols(age ~ college, wives))
  })
})
