large <- simulated_survey(90000, missing = 0.01)

fit_all <- function() {
  fits <- list(
    fit_ols(y ~ x + region * z, large, cluster = ~school),
    fit_probit(event ~ x + region, large, vcov = "HC3"),
    quietly(fit_scobit(event ~ x + z + group, large))
  )
  lapply(fits, function(fit) list(coef(fit), vcov(fit), deviance(fit)))
}

test_that("the number of threads never changes a bit", {
  results <- lapply(c(1, 2, 5), function(threads) {
    withr::with_options(list(socreg.threads = threads), fit_all())
  })
  expect_identical(results[[2]], results[[1]])
  expect_identical(results[[3]], results[[1]])
})

test_that("forked processes get the same bits", {
  skip_on_os("windows")
  skip_on_cran()
  expected <- fit_all()
  expect_identical(parallel::mclapply(1:2, function(i) fit_all(), mc.cores = 2)[[2]], expected)
})

test_that("large fits, which start from subsamples, match base R", {
  formula <- event ~ x + z + region
  for (link in names(binary_fitters)) {
    fit <- binary_fitters[[link]](formula, large)
    base <- glm(formula, binomial(link), large, start = coef(fit))
    expect_same_fit(fit, base, 1e-7)
  }
  # A level that the subsample misses.
  large$region[c(500, 501, 502)] <- "rare"
  large$event[c(500, 501, 502)] <- c(0, 1, 1)
  large$x[c(500, 501, 502)] <- 0
  expect_same_fit(fit_logit(formula, large), tight_glm(formula, large), 1e-7)
})

test_that("an R error raised during a pass stops the threads and leaves R sound", {
  fit <- fit_logit(event ~ x + z, large)
  model <- engine_model(fit)
  Sys.sleep(0.15)
  expect_error(with_progress("Fitting", {
    runtime_state$task$began <- "spoilt"
    engine_totals(model, coef(fit), "observed", TRUE)
  }))
  expect_identical(coef(fit_logit(event ~ x + z, large)), coef(fit))
})

test_that("progress is shown after two seconds and not before", {
  withr::local_options(cli.dynamic = FALSE, cli.progress_handlers_only = "cli")
  expect_silent(with_progress("Fitting", progress_tick()))
  shown <- capture_messages(with_progress("Fitting", {
    runtime_state$task$began <- proc.time()[[3]] - 3
    progress_tick()
  }))
  expect_match(shown, "Fitting", all = FALSE)
  expect_null(runtime_state$task)
})

test_that("a fit leaves the data, the options and the random seed alone", {
  data <- simulated_survey(missing = 0.05)
  copy <- rlang::duplicate(data)
  withr::local_seed(1)
  before <- list(options(), .Random.seed)
  capture.output(summary(quietly(fit_scobit(event ~ x + region, data))))
  predict(fit_wls(y ~ poly(x, 2) + region, data, weights = w), data)
  expect_identical(list(options(), .Random.seed), before)
  expect_identical(data, copy)
})

test_that("bad options are named", {
  withr::local_options(socreg.threads = "many")
  expect_error(fit_ols(happiness ~ years, marriages), "socreg.threads", class = "socreg_error")
  withr::local_options(socreg.threads = 1, socreg.instructions = "abacus")
  expect_error(fit_ols(happiness ~ years, marriages), "baseline", class = "socreg_error")
})
