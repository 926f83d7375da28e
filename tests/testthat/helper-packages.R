# Other packages look for a model's data by name, so these are attached for the length of a test.
local_pair_data <- function(env = parent.frame()) {
  skip_on_cran()
  data <- limited_survey(240, missing = 0.04)
  # marginaleffects keeps the name `group` for itself.
  data <- transform(data, kind = factor(as.character(group)), group = NULL)
  data$school <- rep_len(1:12, 240)
  attach(list(pair_data = data), name = "pair_data", warn.conflicts = FALSE)
  withr::defer(detach("pair_data"), env)
  local_null_default(env)
  withr::local_pdf(NULL, .local_envir = env)
}

# The same models from socreg and from base R, with missing rows, a subset, weights and an offset.
package_pairs <- function() {
  evalq(envir = globalenv(), list(
    linear = list(
      socreg::fit_ols(y ~ x + log(z) + kind, pair_data), lm(y ~ x + log(z) + kind, pair_data)
    ),
    logit = list(
      socreg::fit_logit(event ~ x + z + kind, pair_data),
      glm(event ~ x + z + kind, binomial, pair_data, control = list(epsilon = 1e-14))
    ),
    poisson = list(
      socreg::fit_poisson(visits ~ x + kind + offset(log(w)), pair_data),
      glm(visits ~ x + kind + offset(log(w)), poisson, pair_data, control = list(epsilon = 1e-14))
    ),
    weighted = list(
      socreg::fit_wls(y ~ x + kind, pair_data, weights = w, subset = age > 22),
      lm(y ~ x + kind, pair_data, weights = w, subset = age > 22)
    )
  ))
}

# The numbers in any result.
numbers_in <- function(x) {
  if (is.list(x)) {
    return(unlist(lapply(unname(as.list(unclass(x))), numbers_in)))
  }
  if (is.numeric(x)) as.vector(unclass(x))
}

# One call's result on a model, or its error, with nothing printed.
outcome_of <- function(call, model, env) {
  scope <- list2env(list(m = model), parent = env)
  result <- NULL
  withr::with_seed(1, utils::capture.output(
    result <- tryCatch(suppressMessages(suppressWarnings(eval(call, scope))), error = identity)
  ))
  result
}

# Each call, which names its model `m`, must give for a fit what it gives for base R's. One in
# `may_refuse` may instead be a classed refusal. A call that base R's model fails is passed over.
expect_like_base <- function(must_work, may_refuse = list(), reduce = identity, tolerance = 1e-5,
                             pairs = package_pairs(), env = parent.frame()) {
  calls <- c(must_work, may_refuse)
  for (k in seq_along(calls)) {
    compared <- 0
    for (name in names(pairs)) {
      found <- lapply(pairs[[name]], outcome_of, call = calls[[k]], env = env)
      label <- paste(name, deparse1(calls[[k]]))
      if (inherits(found[[2]], "error")) next
      compared <- compared + 1
      if (inherits(found[[1]], "error")) {
        is_allowed <- k > length(must_work) && inherits(found[[1]], "socreg_error")
        expect(is_allowed, paste(label, "failed:", conditionMessage(found[[1]])))
      } else {
        figures <- lapply(found, function(x) numbers_in(reduce(x)))
        expect_gt(length(figures[[2]]), 0, label = label)
        expect_equal(figures[[1]], figures[[2]], tolerance = tolerance, label = label)
      }
    }
    expect(compared > 0 || k > length(must_work), paste("Base R fails", deparse1(calls[[k]])))
  }
}

# Each call must run on each fit, or be a classed refusal.
expect_runs_or_refuses <- function(calls, fits = unusual_fits(), env = parent.frame()) {
  for (name in names(fits)) {
    for (call in calls) {
      found <- outcome_of(call, fits[[name]], env)
      is_fault <- inherits(found, "error") && !inherits(found, "socreg_error")
      expect(!is_fault, paste(name, deparse1(call), if (is_fault) conditionMessage(found)))
    }
  }
}

# Models and samples that base R does not have.
unusual_fits <- function() {
  quietly(evalq(envir = new.env(parent = asNamespace("socreg")), list(
    clustered = fit_logit(event ~ x + kind, pair_data, cluster = ~school),
    frequencies = fit_ols(y ~ x + kind, pair_data, weights = count, weight_type = "frequency"),
    sampled = fit_poisson(visits ~ x + kind, pair_data, weights = w, weight_type = "sampling"),
    negbin = fit_negbin(visits ~ x + kind, pair_data),
    hurdle = fit_poisson(visits ~ x + kind | z, pair_data, zeros = "hurdle"),
    tobit = fit_tobit(spent ~ x + kind, pair_data),
    ordinal = fit_ordinal(rating ~ x + kind, pair_data),
    multinomial = fit_multinomial(choice ~ x + kind, pair_data)
  )))
}
