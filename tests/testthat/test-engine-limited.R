# A family's results at a matrix of indexes.
limited_rows <- function(case, index, y, wanted, request = "observed") {
  model <- list(
    family = case$family, size = nrow(index), sample_every = 1L,
    indexes = lapply(asplit(index, 2), function(x) list(terms = list(), offset = as.vector(x))),
    responses = c(list(y), case$limits)
  )
  as.matrix(row_values(model, numeric(), wanted, request))
}

log_gap <- function(large, small) large + log(-expm1(small - large))

log_between <- function(a, b, p = pnorm) {
  upper <- function(x) p(x, lower.tail = FALSE, log.p = TRUE)
  ifelse(a + b < 0, log_gap(p(b, log.p = TRUE), p(a, log.p = TRUE)), log_gap(upper(a), upper(b)))
}

log_tobit <- function(mean, sd, y, left, right) {
  if (y <= left) {
    return(pnorm(y, mean, sd, log.p = TRUE))
  }
  if (y >= right) pnorm(y, mean, sd, FALSE, TRUE) else dnorm(y, mean, sd, log = TRUE)
}

count_case <- function(distribution, zeros, log_theta = NULL) {
  list(
    family = descriptions[[count_name(distribution, zeros)]]$family,
    ys = c(if (zeros != "truncated") 0, 1, 5, 16, 17, 400, 5000),
    others = c(if (zeros %in% c("inflated", "hurdle")) NA, log_theta), range = c(-25, 6),
    requests = c("mean", "conditional"), exact = function(i, y) {
      theta <- exp(log_theta %||% Inf)
      count <- dnbinom(y, theta, mu = exp(i[, 1]), log = TRUE)
      positive <- log(-expm1(
        if (theta == Inf) -exp(i[, 1]) else -theta * log1p(exp(i[, 1]) / theta)
      ))
      if (zeros %in% c("none", "truncated")) {
        return(count - (zeros == "truncated") * positive)
      }
      yes <- plogis(i[, 2], log.p = TRUE)
      no <- plogis(-i[, 2], log.p = TRUE)
      if (zeros == "hurdle") {
        return(if (y == 0) no else yes + count - positive)
      }
      if (y == 0) log(exp(yes) + exp(no + count)) else no + count
    }
  )
}

ordinal_case <- function(link, p, range) {
  list(
    family = paste0("ordinal_", link), ys = 0:3, others = c(-1, 0.2, 2), range = range,
    requests = "probability", exact = function(i, y) {
      cuts <- cbind(-Inf, i[, -1], Inf) - i[, 1]
      log_between(cuts[, y + 1], cuts[, y + 2], p)
    }
  )
}

normal_case <- function(family, left, right, ys, exact, others = 0.4) {
  list(
    family = family, limits = list(left, right), ys = ys, others = others, range = c(-40, 40),
    requests = c("mean", "conditional", "selection"), exact = exact
  )
}

cases <- c(
  Map(count_case, "poisson", c("none", "truncated", "inflated", "hurdle")),
  Map(
    count_case, "negbin", rep(c("none", "truncated", "inflated", "hurdle"), 3),
    rep(c(-6, 0.5, 7), each = 4)
  ),
  list(
    ordinal_case("logit", plogis, c(-300, 300)), ordinal_case("probit", pnorm, c(-60, 60)),
    ordinal_case("cloglog", function(x, ...) pexp(exp(x), ...), c(-4, 60)),
    list(
      family = "multinomial", ys = 0:2, others = NA, range = c(-200, 200), requests = "probability",
      exact = function(i, y) {
        i <- cbind(0, i) - pmax(0, i[, 1], i[, 2])
        i[, y + 1] - log(rowSums(exp(i)))
      }
    ),
    normal_case("tobit", 0, 3, c(0, 1, 3), function(i, y) log_tobit(i[, 1], exp(i[, 2]), y, 0, 3)),
    normal_case("truncated", 0, 3, 1, function(i, y) {
      sd <- exp(i[, 2])
      dnorm(y, i[, 1], sd, TRUE) - log_between(-i[, 1] / sd, (3 - i[, 1]) / sd)
    }),
    normal_case("truncated", -Inf, 3, 1, function(i, y) {
      dnorm(y, i[, 1], exp(i[, 2]), TRUE) - pnorm(3, i[, 1], exp(i[, 2]), log.p = TRUE)
    }),
    normal_case("cragg", 0, 3, c(0, 1, 3), others = c(NA, 0.4), function(i, y) {
      amount <- log_tobit(i[, 1], exp(i[, 3]), y, 0, 3) - pnorm(i[, 1] / exp(i[, 3]), log.p = TRUE)
      if (y == 0) pnorm(-i[, 2], log.p = TRUE) else pnorm(i[, 2], log.p = TRUE) + amount
    }),
    list(
      family = "heckman", ys = c(NaN, 1), others = c(NA, 0.4, -1.2), range = c(-40, 40),
      requests = c("mean", "conditional", "selection"), exact = function(i, y) {
        u <- (y - i[, 1]) / exp(i[, 3])
        given <- pnorm((i[, 2] + tanh(i[, 4]) * u) / sqrt(1 - tanh(i[, 4])^2), log.p = TRUE)
        if (is.nan(y)) pnorm(-i[, 2], log.p = TRUE) else dnorm(u, log = TRUE) - i[, 3] + given
      }
    )
  )
)

# An NA among a case's other indexes takes values across the tails.
case_indexes <- function(case) {
  first <- seq(case$range[1], case$range[2], length.out = 77)
  others <- lapply(case$others, function(x) {
    if (is.na(x)) rep_len(c(-30, -2, 0.3, 4, 30), 77) else x
  })
  do.call(cbind, c(list(first), others))
}

for (instructions in engine_instruction_sets()) {
  test_that(paste("limited log likelihoods match base R far into the tails:", instructions), {
    withr::local_options(socreg.instructions = instructions)
    for (case in cases) {
      index <- case_indexes(case)
      actual <- lapply(case$ys, function(y) limited_rows(case, index, y, "value"))
      expect_close(actual, lapply(case$ys, function(y) case$exact(index, y)), 1e-11, floor = 1)
    }
  })

  test_that(paste("their derivatives match numerical ones far into the tails:", instructions), {
    withr::local_options(socreg.instructions = instructions)
    for (case in cases) {
      index <- case_indexes(case)
      size <- ncol(index)
      pair <- function(a, b) pmax(a, b) * (pmax(a, b) - 1) / 2 + pmin(a, b)
      worst <- 0
      for (y in case$ys) {
        for (request in c("observed", case$requests)) {
          at <- function(wanted, a = 0, step = 0) {
            limited_rows(
              case, sweep(index, 2, step * (seq_len(size) == a), "+"), y, wanted, request
            )
          }
          for (a in seq_len(size)) {
            gap <- function(actual, wanted) {
              numerical <- (at(wanted, a, 1e-5) - at(wanted, a, -1e-5)) / 2e-5
              max(abs(actual - numerical) / (1e-5 * abs(numerical) + 1e-7 * (1 + abs(at(wanted)))))
            }
            worst <- max(worst, gap(at("slope")[, a], "value"))
            if (request == "observed") {
              worst <- max(worst, gap(-at("curvature")[, pair(a, seq_len(size))], "slope"))
            }
          }
        }
      }
      expect_lt(worst, 1, label = case$family)
    }
  })
}

test_that("a negative binomial becomes the Poisson, to the last digits", {
  index <- cbind(seq(-5, 8, by = 0.5), 60)
  for (y in c(0, 3, 2000)) {
    expect_close(
      limited_rows(list(family = "negbin"), index, y, "value"), dpois(y, exp(index[, 1]), TRUE),
      1e-11
    )
    expect_lt(max(abs(limited_rows(list(family = "negbin"), index, y, "slope")[, 2])), 1e-15)
  }
})

test_that("the expected information of an ordinal model is the mean of the observed", {
  case <- ordinal_case("probit", pnorm, c(-4, 4))
  at <- function(y, ...) limited_rows(case, case_indexes(case), y, ...)
  mean <- Reduce(
    `+`, lapply(0:3, function(y) at(y, "value", "probability")[, 1] * at(y, "curvature"))
  )
  expect_close(at(0, "curvature", "expected"), mean, 1e-9, floor = 1e-4)
})
