# Durations, from formula and data frame to coefficients and standard errors.

#' Simulated spells with 10 predictors, in whole days
#' @param rows Integer.
simulate_spells <- function(rows) {
  data <- simulate_numbers(rows, 10)
  wait <- 1000 * rexp(rows)^0.8 * exp(-0.3 * (data$x3 - 3) + 0.02 * (data$x4 - 50))
  seen <- runif(rows, 0, 3650)
  transform(
    data,
    exact = pmin(wait, seen), day = ceiling(pmin(wait, seen)), ended = as.integer(wait < seen),
    entry = floor(pmin(wait, seen) * runif(rows) * (runif(rows) < 0.7)),
    period = pmin(20, ceiling(pmin(wait, seen) / 100)), cause = (wait < seen) * (1 + event)
  )
}

if (is_wanted("durations")) {
  library(survival)
  start_table("Durations")
  duration_race <- function(label, ...) race(paste("durations:", label), ...)
  on_all <- function(outcome) reformulate(paste0("x", 1:10), outcome, env = globalenv())
  from_variance <- function(fit) cbind(fit$coefficients, sqrt(diag(fit$var)))
  bare_cox <- function(fitter, formula, data) {
    function() {
      frame <- model.frame(formula, data)
      from_variance(fitter(
        model.matrix(formula, frame)[, -1], frame[[1]], NULL, NULL, NULL, coxph.control(), NULL,
        "efron", NULL,
        resid = FALSE
      ))
    }
  }
  cox_race <- function(label, goal, outcome, peer, data) {
    formula <- on_all(outcome)
    peers <- setNames(list(bare_cox(get(peer), formula, data)), peer)
    duration_race(label, goal, function() estimates(fit_cox(formula, data)), peers)
  }

  spells <- simulate_spells(1e6)
  cox_race("Cox, 1,000,000 in whole days", 10, "Surv(day, ended)", "coxph.fit", spells)
  cox_race("Cox, no ties", 5, "Surv(exact, ended)", "coxph.fit", spells)
  cox_race("Cox, start-stop", 10, "Surv(entry, day, ended)", "agreg.fit", spells)
  formula <- on_all("Surv(day, ended)")
  duration_race(
    "Weibull, 1,000,000", 25, function() estimates(fit_duration(formula, spells)),
    list(survreg = function() summary(survreg(formula, spells))$table[, 1:2])
  )
  duration_race(
    "Kaplan-Meier, 1,000,000", 10,
    function() survival_table(Surv(day, ended) ~ 1, spells)$estimate,
    list(survfit = function() with(survfit(Surv(day, ended) ~ 1, spells), surv[n.event > 0]))
  )

  spells <- simulate_spells(1e5)
  formula <- on_all("Surv(period, ended)")
  duration_race(
    "discrete time, 100,000 people", 20,
    function() estimates(fit_discrete_time(formula, spells))[1:10, ],
    list(fastglm = function() {
      rows <- rep(seq_len(nrow(spells)), spells$period)
      period <- sequence(spells$period)
      columns <- cbind(model.matrix(formula[-2], spells)[rows, -1], diag(20)[period, ])
      outcome <- spells$ended[rows] * (period == spells$period[rows])
      fit <- fastglm::fastglm(columns, outcome, binomial(), method = 2)
      cbind(fit$coefficients, fit$se)[1:10, ]
    })
  )
  duration_race(
    "Fine and Gray, 100,000", 20,
    function() estimates(fit_subhazard(on_all("Surv(exact, cause)"), spells, event = 1)),
    list(mets = function() {
      fit <- mets::cifreg(on_all("mets::Event(exact, cause)"), spells, cause = 1, propodds = NULL)
      cbind(coef(fit), sqrt(diag(vcov(fit))))
    })
  )
  formula <- Surv(week, arrested) ~ aid + age + race + worked + married + parole + convictions
  duration_race(
    "Cox, Rossi's 432 rows", 2, function() estimates(fit_cox(formula, prisoners)),
    list(coxph = function() from_variance(coxph(formula, prisoners)))
  )
  rm(spells)
}
