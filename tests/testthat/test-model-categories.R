test_that("a multinomial agrees with nnet, for any reference category", {
  skip_if_not_installed("nnet")
  formula <- vote ~ status_quo + sex + education + scale(age)
  for (reference in c("no", "abstain")) {
    fit <- fit_multinomial(formula, plebiscite, reference = reference)
    data <- transform(plebiscite, vote = relevel(vote, reference))
    peer <- nnet::multinom(formula, data, trace = FALSE, reltol = 1e-14, Hess = TRUE)
    expect_identical(names(coef(fit)), colnames(vcov(peer)))
    expect_peer(fit, t(coef(peer)), errors_of(peer), logLik(peer))
    expect_close(fitted(fit), fitted(peer)[, levels(plebiscite$vote)], 1e-4)
    expect_equal(as.character(predict(fit, type = "class")), as.character(predict(peer)))
  }
})

test_that("with two categories both models are the binary one", {
  logit <- fit_logit(working ~ age + college, wives, vcov = "robust")
  multinomial <- fit_multinomial(working ~ age + college, wives, vcov = "robust")
  expect_close(c(coef(multinomial), vcov(multinomial)), c(coef(logit), vcov(logit)), 1e-8)
  ordinal <- fit_ordinal(working ~ age + college, wives, vcov = "robust")
  expect_close(coef(ordinal), c(coef(logit)[-1], -coef(logit)[1]), 1e-8)
  expect_close(errors_of(ordinal), errors_of(logit)[c(2, 3, 1)], 1e-8)
})

test_that("contrasts and merge tests are those of a refit with another reference", {
  fit <- fit_multinomial(vote ~ status_quo + sex, plebiscite)
  other <- update(fit, reference = "undecided")
  table <- subset(category_contrasts(fit), contrast == "abstain vs undecided")
  names <- c("abstain:status_quo", "abstain:sexmale")
  expect_close(
    table[c("estimate", "std.error")], c(coef(other)[names], errors_of(other)[names]), 1e-7
  )
  expected <- wald_test(other, names)$statistic
  expect_close(merge_test(fit, c("abstain", "undecided"))$statistic, expected, 1e-7)
  expect_close(merge_test(fit)$statistic[6], expected, 1e-7)
  expect_equal(unname(wald_test(fit, "sex")$parameter), 3)
  expect_close(drop1(fit)["sex", "LRT"], deviance(update(fit, . ~ . - sex)) - deviance(fit), 1e-8)
})

test_that("ordinal fits agree with ordinal and MASS under each link", {
  skip_if_not_installed("ordinal")
  formula <- education ~ age + sex + log(income) + region
  for (link in c("logit", "probit", "cloglog")) {
    fit <- fit_ordinal(formula, plebiscite, link = link)
    peer <- ordinal::clm(formula, data = plebiscite, link = link)
    names <- names(coef(fit))
    expect_peer(fit, coef(peer)[names], errors_of(peer)[names], logLik(peer), 1e-6)
    new <- plebiscite[1:4, c("age", "sex", "income", "region")]
    theirs <- predict(peer, new, se.fit = TRUE)
    expect_close(predict(fit, new, se.fit = TRUE)[1:2], theirs[c("fit", "se.fit")], 1e-5)
    expect_true(attr(compare_with_base(fit), "agrees") || link == "cloglog")
    slopes <- seq_len(ncol(model.matrix(fit)))
    columns <- model.matrix(fit, new)
    expect_close(
      predict(fit, new, "link", se.fit = TRUE)[1:2],
      c(
        columns %*% coef(fit)[slopes],
        sqrt(rowSums(columns %*% vcov(fit)[slopes, slopes] * columns))
      ),
      1e-9
    )
  }
})

test_that("thresholds absorb a constant, so years and their powers lose nothing", {
  data <- transform(limited_survey(), year = 1990 + age %% 21)
  raw <- fit_ordinal(rating ~ year + I(year^2) + I(year^3), data)
  centred <- fit_ordinal(rating ~ I(year - 2000) + I((year - 2000)^2) + I((year - 2000)^3), data)
  expect_close(c(coef(raw)[3], errors_of(raw)[3]), c(coef(centred)[3], errors_of(centred)[3]), 1e-6)
  expect_warning(
    fit <- fit_ordinal(rating ~ x + I(3 - 2 * x), data),
    class = "socreg_aliased"
  )
  expect_close(predict(fit, data[1:3, ]), predict(fit_ordinal(rating ~ x, data), data[1:3, ]), 1e-8)
  expect_equal(
    anova(fit_ordinal(rating ~ x, data), fit_ordinal(rating ~ poly(x, 2), data))$Df[2], 1
  )
})

test_that("Brant's test is the one built from separate glms", {
  data <- limited_survey()
  test <- proportional_odds_test(fit_ordinal(rating ~ x + urban, data))
  fits <- lapply(1:3, function(k) {
    tight_glm(as.integer(rating) > k ~ x + urban, transform(data, k = k))
  })
  x <- model.matrix(fits[[1]])
  block <- function(j, k) {
    weights <- fitted(fits[[max(j, k)]]) - fitted(fits[[j]]) * fitted(fits[[k]])
    (vcov(fits[[j]]) %*% crossprod(x * weights, x) %*% vcov(fits[[k]]))[-1, -1]
  }
  covariance <- do.call(rbind, lapply(1:3, function(j) do.call(cbind, lapply(1:3, block, j = j))))
  slopes <- sapply(fits, coef)[-1, ]
  contrast <- kronecker(cbind(1, -diag(2)), diag(2))
  gap <- contrast %*% as.vector(slopes)
  expect_close(test$statistic, t(gap) %*% solve(contrast %*% covariance %*% t(contrast), gap), 1e-6)
  expect_close(test$slopes, slopes, 1e-6)
  expect_equal(test$table$df, c(2, 2))
})

test_that("the score test of proportional odds is the one from numerical derivatives", {
  skip_if_not_installed("numDeriv")
  data <- limited_survey(200)
  fit <- fit_ordinal(rating ~ x, data)
  probabilities <- function(b) {
    cumulative <- cbind(0, plogis(cbind(1, data$x) %*% matrix(b, 2)), 1)
    as.vector(cumulative[, -1] - cumulative[, -5])
  }
  b <- as.vector(rbind(coef(fit)[-1], -coef(fit)[1]))
  slopes <- numDeriv::jacobian(probabilities, b)
  gradient <- colSums(
    slopes * as.vector(outer(as.integer(data$rating), 1:4, "==")) / probabilities(b)
  )
  expected <- sum(gradient * solve(crossprod(slopes / probabilities(b), slopes), gradient))
  expect_close(proportional_odds_test(fit, "score")$statistic, expected, 1e-6)
})

test_that("outcomes are read as users have them", {
  data <- limited_survey()
  expected <- unname(coef(fit_ordinal(rating ~ x, data)))
  expect_close(coef(fit_ordinal(I(10 * as.integer(rating) - 25) ~ x, data)), expected)
  expect_close(coef(fit_ordinal(as.character(as.integer(rating) + 7) ~ x, data)), expected)
  expect_error(
    fit_ordinal(as.character(rating) ~ x, data), "has no order", class = "socreg_bad_outcome"
  )
  expect_warning(
    fit <- fit_ordinal(rating ~ x, data, subset = rating != "low"), class = "socreg_empty_category"
  )
  expect_named(coef(fit), c("x", "no|mid", "mid|high"))
  expect_error(fit_multinomial(x ~ z, data), "limit", class = "socreg_bad_outcome")
  skip_if_not_installed("haven")
  data$coded <- haven::labelled(as.integer(data$choice), c(left = 1L, right = 3L))
  expect_named(
    coef(fit_multinomial(coded ~ 1, data, reference = 3)), paste0(c("left", "2"), ":(Intercept)")
  )
})
