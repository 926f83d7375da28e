# The same models from socreg and from base R.
base_pairs <- function(data = limited_survey(missing = 0.03)) {
  settle <- function(fit) stats::update(fit, start = coef(fit), data = data, epsilon = 1e-14)
  list(
    ols = list(fit_ols(y ~ x * group + log(z), data), lm(y ~ x * group + log(z), data)),
    wls = list(fit_wls(y ~ x + group, data, weights = w), lm(y ~ x + group, data, weights = w)),
    logit = list(
      fit_logit(event ~ x * group + z, data),
      settle(glm(event ~ x * group + z, binomial, data, epsilon = 1e-14))
    ),
    poisson = list(
      fit_poisson(visits ~ x + group + offset(log(w)), data),
      settle(glm(visits ~ x + group + offset(log(w)), poisson, data, epsilon = 1e-14))
    )
  )
}

# Each pair's results from one function, compared as numbers.
expect_as_base <- function(tool, tolerance = 1e-6, pairs = base_pairs()) {
  for (pair in pairs) expect_close(tool(pair[[1]]), tool(pair[[2]]), tolerance, floor = 1e-6)
}

# Some releases of marginaleffects use an operator that base R gained in 4.4.
local_null_default <- function(env = parent.frame()) {
  if (!exists("%||%", baseenv())) {
    attach(list("%||%" = rlang::`%||%`), name = "null_default", warn.conflicts = FALSE)
    withr::defer(detach("null_default"), env)
  }
}
