errors_of <- function(fit, ...) sqrt(diag(vcov(fit, ...)))

tight_glm <- function(formula, data, link = "logit", ...) {
  control <- stats::glm.control(epsilon = 1e-14, maxit = 200)
  arguments <- list(formula, stats::binomial(link), data, control = control, ...)
  first <- suppressWarnings(do.call(stats::glm, arguments))
  # Scoring converges slowly, and glm's errors lag one step, so run it on.
  for (again in 1:6) {
    arguments$start <- replace(coef(first), is.na(coef(first)), 0)
    arguments$control <- stats::glm.control(epsilon = 1e-9)
    first <- suppressWarnings(do.call(stats::glm, arguments))
  }
  first
}

binary_fitters <- list(logit = fit_logit, probit = fit_probit, cloglog = fit_cloglog)

# Every element within a relative tolerance, where expect_equal() would average.
expect_close <- function(actual, expected, tolerance = 1e-10, floor = 0) {
  actual <- as.vector(unlist(actual))
  expected <- as.vector(unlist(expected))
  expect_identical(is.na(actual), is.na(expected))
  gap <- ifelse(actual == expected, 0, abs(actual - expected) / pmax(abs(expected), floor))
  expect_lte(max(0, gap, na.rm = TRUE), tolerance)
}

expect_same_fit <- function(fit, other, tolerance = 1e-10) {
  expect_identical(names(coef(fit)), names(coef(other)))
  expect_close(coef(fit), coef(other), tolerance, floor = errors_of(other))
  expect_close(errors_of(fit), errors_of(other), tolerance)
}

# Agreement with a printed figure to its last digit, or as far as its source converged.
expect_printed <- function(actual, printed, slack = 0) {
  if (!is.null(names(actual)) && length(printed) > 1) actual <- actual[names(printed)]
  decimals <- nchar(sub("^[^.]*\\.?", "", printed))
  allowed <- pmax(0.51 * 10^-decimals, slack * abs(as.numeric(printed)))
  expect_lte(max(abs(as.numeric(actual) - as.numeric(printed)) / allowed), 1)
}

quietly <- function(code) suppressWarnings(code, classes = "socreg_warning")

# The simulated survey has 25 schools, which are few for any rule but CR2.
allow_few_clusters <- function(code) suppressWarnings(code, classes = "socreg_few_clusters")

# Silences some of socreg's warnings for the rest of a test.
local_allow <- function(causes, env = parent.frame()) {
  original <- warn
  local_mocked <- function(cause, ..., env = parent.frame()) {
    if (!cause %in% causes) original(cause, ..., env = env)
  }
  namespace <- environment(original)
  rlang::env_binding_unlock(namespace, "warn")
  rlang::local_bindings(warn = local_mocked, .env = namespace, .frame = env)
}
