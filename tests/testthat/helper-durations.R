# The simulated survey with spells: tied times, late entry and two causes.
spell_survey <- function(n = 300, seed = 4) {
  data <- simulated_survey(n, seed)
  withr::local_seed(seed + 200)
  wait <- 8 * rweibull(n, 1.3) * exp(-0.5 * data$x + 0.3 * (data$group == "a"))
  data$time <- ceiling(pmin(wait, runif(n, 2, 25)))
  data$ended <- as.integer(wait <= data$time)
  data$entry <- floor(runif(n) * data$time * (runif(n) < 0.5))
  data$cause <- factor(data$ended * (1 + (runif(n) < 0.4)), 0:2, c("none", "job", "school"))
  data
}

rossi_formula <- Surv(week, arrested) ~ aid + age + race + worked + married + parole + convictions

# A formula for survival's own functions, which need theirs in scope.
for_survival <- function(formula) {
  environment(formula) <- list2env(
    list(Surv = survival::Surv, strata = survival::strata), parent = parent.frame()
  )
  formula
}

# Efron's partial likelihood, with each risk set built afresh on the log scale.
oracle_likelihood <- function(index, time, ended, entry = -1) {
  sum(vapply(unique(time[ended == 1]), function(now) {
    at_risk <- entry < now & time >= now
    ends <- time == now & ended == 1
    scores <- exp(index - max(index[at_risk]))
    lost <- (seq_len(sum(ends)) - 1) / sum(ends) * sum(scores[ends])
    sum(index[ends] - max(index[at_risk])) - sum(log(sum(scores[at_risk]) - lost))
  }, 0))
}
