# A family's results at given indexes, one row for each.
family_rows <- function(family, index, y, wanted, request = "observed", log_alpha = 0) {
  size <- length(index)
  indexes <- list(list(terms = list(), offset = index))
  if (family == "scobit") indexes[[2]] <- list(terms = list(), offset = log_alpha)
  model <- list(
    family = family, indexes = indexes, responses = list(y), size = size,
    sample_every = 1L
  )
  as.matrix(row_values(model, numeric(), wanted, request))
}

log_one_less_exp <- function(hazard, log_hazard) {
  ifelse(hazard < 1e-300, log_hazard, pexp(hazard, log.p = TRUE))
}

# log P and log(1 - P), from base R's scalar functions.
scalar_logs <- list(
  logit = function(x, a) cbind(plogis(x, log.p = TRUE), plogis(-x, log.p = TRUE)),
  probit = function(x, a) cbind(pnorm(x, log.p = TRUE), pnorm(-x, log.p = TRUE)),
  cloglog = function(x, a) cbind(log_one_less_exp(exp(x), x), -exp(x)),
  loglog = function(x, a) cbind(-exp(-x), log_one_less_exp(exp(-x), -x)),
  scobit = function(x, a) {
    hazard <- -exp(a) * plogis(-x, log.p = TRUE)
    cbind(log_one_less_exp(hazard, x + a), -hazard)
  }
)

for (instructions in engine_instruction_sets()) {
  test_that(paste("log likelihoods match base R far into the tails:", instructions), {
    withr::local_options(socreg.instructions = instructions)
    far <- c(50, 100, 300, 680, 800, 1e4, 1e8, 1e100)
    x <- c(seq(-37, 37, by = 0.0137), 0, 1e-300, far, -far)
    for (family in names(scalar_logs)) {
      for (a in if (family == "scobit") c(-9, -1, 0, 2, 9) else 0) {
        expected <- scalar_logs[[family]](x, a)
        # exp() of a large number magnifies that number's own rounding.
        tolerance <- 1e-14 * pmax(abs(log(abs(expected) + 1e-300)), 1)
        for (y in 1:0) {
          actual <- family_rows(family, x, y, "value", log_alpha = a)[, 1]
          gap <- abs(actual - expected[, 2 - y]) / pmax(abs(expected[, 2 - y]), 1e-290)
          expect_true(all(actual == expected[, 2 - y] | gap < tolerance[, 2 - y]))
        }
        mean <- family_rows(family, x, 0, "value", "mean", a)
        expect_close(mean, exp(expected[, 1]), 1e-12, floor = 1e-290)
      }
    }
  })
}

for (instructions in engine_instruction_sets()) {
  test_that(paste("derivatives match numerical ones far into the tails:", instructions), {
    withr::local_options(socreg.instructions = instructions)
    x <- c(seq(-30, 30, by = 0.173), -200, 200)
    for (family in names(scalar_logs)) {
      for (a in if (family == "scobit") c(-5, 0.4, 4) else 0) {
        at <- function(y, wanted, request, dx = 0, da = 0) {
          family_rows(family, x + dx, y, wanted, request, a + da)
        }
        change <- function(y, wanted, request, index) {
          step <- 1e-6 * (1:2 == index)
          up <- at(y, wanted, request, step[1], step[2])
          (up - at(y, wanted, request, -step[1], -step[2])) / 2e-6
        }
        # A difference cannot resolve less than the rounding in what it differences.
        agree <- function(actual, numerical, differenced) {
          allowed <- 1e-5 * abs(numerical) + 1e-8 * abs(differenced) + 1e-280
          expect_true(all(abs(actual - numerical) <= allowed))
        }
        for (index in seq_len(1 + (family == "scobit"))) {
          for (y in 0:1) {
            slope <- at(y, "slope", "observed")
            agree(slope[, index], change(y, "value", "observed", index), at(y, "value", "observed"))
            pairs <- if (family == "scobit") index + 0:1 else 1
            curvature <- at(y, "curvature", "observed")[, pairs]
            agree(-curvature, change(y, "slope", "observed", index), slope)
          }
          mean <- at(0, "value", "mean")
          agree(at(0, "slope", "mean")[, index], change(0, "value", "mean", index), mean)
        }
      }
    }
  })

  test_that(paste("fits match base R:", instructions), {
    withr::local_options(socreg.instructions = instructions)
    data <- simulated_survey(777, missing = 0.03)
    formula <- y ~ x * region + age + I(age^2) + I(age^3) + I(age^4) + urban
    expect_same_fit(fit_ols(formula, data), lm(formula, data))
    formula <- event ~ x + z + group + age
    expect_same_fit(fit_probit(formula, data), tight_glm(formula, data, "probit"), 1e-7)
  })
}

test_that("the expected information is the mean of the observed", {
  x <- seq(-6, 3, by = 0.25)
  for (family in names(scalar_logs)) {
    at <- function(y, ...) family_rows(family, x, y, ..., log_alpha = -0.7)
    p <- at(0, "value", "mean")[, 1]
    expected <- p * at(1, "curvature") + (1 - p) * at(0, "curvature")
    expect_close(at(0, "curvature", "expected"), expected, 1e-6)
  }
})

test_that("a column's fingerprint is the same on every instruction set", {
  columns <- list(c(1:20, NA), seq(-1, 1, length.out = 70001), TRUE, numeric())
  digests <- lapply(engine_instruction_sets(), function(instructions) {
    withr::with_options(list(socreg.instructions = instructions), digest(columns))
  })
  expect_length(unique(lapply(digests, function(found) found[, 1:5])), 1)
  for (found in digests) expect_close(found[, 6], digests[[1]][, 6], 1e-9)
  expect_equal(unname(digests[[1]][1:2, 1:3]), rbind(c(1, 20, 1), c(-1, 1, 0)))
})
