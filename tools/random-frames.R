# Feeds random, often malformed, data frames to every fitter and method. Each call
# must succeed or raise a socreg_error. tools/sanitize runs this.
library(socreg)
trials <- as.integer(Sys.getenv("SOCREG_TRIALS", 1500))

#' One of a list's members
#' @param choices List or vector.
one_of <- function(choices) choices[[sample(length(choices), 1)]]

#' A random column, now and then a broken one
#' @param n Integer.
random_column <- function(n) {
  draw <- function(values) values[sample(length(values), n, replace = TRUE)]
  if (runif(1) < 0.08) {
    return(switch(sample(9, 1),
      structure(draw(c(-1L, 1L, 9L)), levels = c("a", "b"), class = "factor"),
      draw(c(Inf, -Inf, NaN, 1, 1e308, 5e-324)),
      as.list(seq_len(n)),
      rnorm(n + 1),
      draw(c("1", "2,5", ".", "", "\xff")),
      draw(c(.Machine$integer.max, -.Machine$integer.max)),
      structure(rnorm(n), class = "integer64"),
      matrix(0, n, 0),
      rep(NA, n)
    ))
  }
  column <- switch(sample(8, 1),
    rnorm(n) * 10^sample(-12:12, 1),
    rexp(n) + 10^sample(0:12, 1),
    draw(0:3),
    draw(c(TRUE, FALSE)),
    draw(letters[seq_len(sample(9, 1))]),
    factor(draw(1:7), levels = 0:8),
    as.Date("2000-01-01") + draw(1:99),
    cbind(draw(0:3), draw(0:3))
  )
  if (runif(1) < 0.3) column[runif(length(column)) < 0.1] <- NA
  column
}

formulas <- c(
  y ~ a, y ~ a * b, y ~ 0 + a:b + c, y ~ ., y ~ a / c + offset(w), y ~ 1, y ~ 0, c ~ a,
  w ~ a + b, w ~ a | b
)
fitters <- grep("^fit_", getNamespaceExports("socreg"), value = TRUE)
methods <- list(
  function(fit, data) capture.output(print(fit), summary(fit)),
  function(fit, data) predict(fit, data, se.fit = TRUE, interval = "confidence"),
  function(fit, data) lapply(c("deviance", "working", "partial"), residuals, object = fit),
  function(fit, data) lapply(c("HC3", "robust"), vcov, object = fit),
  function(fit, data) capture.output(anova(fit), drop1(fit)),
  function(fit, data) confint(fit, method = "profile"),
  function(fit, data) capture.output(compare_with_base(fit)),
  function(fit, data) capture.output(partial_effects(fit), model_table(fit), show_work(fit)),
  function(fit, data) list(tidy(fit), glance(fit), augment(fit), simulate(fit)),
  function(fit, data) capture.output(bootstrap_fit(fit, 3), influence_table(fit))
)

unexpected <- 0
attempt <- function(trial, code) {
  tryCatch(suppressWarnings(code), socreg_error = function(e) NULL, error = function(e) {
    unexpected <<- unexpected + 1
    cat("Trial", trial, ":", conditionMessage(e), "in", deparse(conditionCall(e))[1], "\n")
  })
}

fitted <- 0
for (trial in seq_len(trials)) {
  set.seed(trial)
  n <- one_of(c(0:3, 8, 31, 33, 100, 100, 257, 600, if (trial %% 20 == 0) rep(20000, 10)))
  data <- structure(
    list(
      y = rbinom(n, 1, 0.4), w = rpois(n, 2),
      a = random_column(n), b = random_column(n), c = random_column(n)
    ),
    class = "data.frame", row.names = seq_len(n)
  )
  arguments <- c(list(one_of(formulas), quote(data)), one_of(list(
    NULL, NULL, list(vcov = "HC2"), list(cluster = ~c), list(subset = quote(w > 1)),
    list(weights = quote(w), weight_type = one_of(c("frequency", "sampling"))),
    list(weights = quote(b))
  )))
  fitter <- one_of(sort(fitters))
  arguments <- c(arguments, switch(fitter,
    fit_heckman = list(selection = w > 1 ~ a + c, method = one_of(c("ml", "twostep"))),
    fit_poisson = ,
    fit_negbin = list(zeros = one_of(c("none", "truncated", "inflated", "hurdle"))),
    fit_ridge = list(k = 0.1)
  ))
  fit <- attempt(trial, do.call(fitter, arguments))
  if (!is.null(fit)) {
    fitted <- fitted + 1
    for (method in methods) attempt(trial, method(fit, data))
  }
}
cat(trials, "frames,", fitted, "fitted,", unexpected, "unclassed errors\n")
if (unexpected > 0) stop("Some errors were not socreg's own.")
