# From formula and data frame to coefficients and standard errors.

#' Every peer's least squares fit
#' @param formula Formula whose outcome is `y`.
#' @param data Data frame without missing values.
linear_peers <- function(formula, data) {
  list(
    lm = function() estimates(lm(formula, data)),
    fixest = function() as.matrix(fixest::coeftable(fixest::feols(formula, data))[, 1:2]),
    speedglm = function() {
      fit <- speedglm::speedlm(formula, data)
      cbind(coef(fit), sqrt(diag(vcov(fit))))
    },
    fastglm = function() {
      fit <- fastglm::fastglm(model.matrix(formula, data), data$y, method = 2)
      cbind(fit$coefficients, fit$se)
    },
    # flm gives no standard errors, so it is let off computing them.
    collapse = local({
      errors <- estimates(fit_ols(formula, data))[, 2]
      function() cbind(collapse::flm(data$y, model.matrix(formula, data), method = "chol"), errors)
    })
  )
}

#' Every peer's binary fit
#' @param formula Formula whose outcome is `event`.
#' @param data Data frame without missing values.
#' @param link String.
binary_peers <- function(formula, data, link) {
  family <- binomial(link)
  list(
    glm = function() estimates(glm(formula, family, data)),
    fixest = function() {
      fit <- fixest::feglm(formula, data, family, ssc = fixest::ssc(K.adj = FALSE))
      as.matrix(fixest::coeftable(fit)[, 1:2])
    },
    speedglm = function() {
      fit <- speedglm::speedglm(formula, data, family)
      cbind(coef(fit), sqrt(diag(vcov(fit))))
    },
    fastglm = function() {
      fit <- fastglm::fastglm(model.matrix(formula, data), data$event, family = family, method = 2)
      cbind(fit$coefficients, fit$se)
    }
  )
}

#' Race each kind of fit on plain columns
#' @param rows,columns Integers.
#' @param goals Numeric vector: for least squares, and for binary models.
#' @param links Character vector.
#' @param note String added to each label.
race_fits <- function(rows, columns, goals, links = "logit", note = "") {
  size <- paste0(", ", figure_in_full(rows), " by ", columns, note)
  if (!any(is_wanted(paste0(c("OLS", links), size)))) {
    return(invisible())
  }
  data <- simulate_numbers(rows, columns)
  formula <- all_predictors("y", data)
  race(
    paste0("OLS", size), goals[1],
    function() estimates(fit_ols(formula, data)), linear_peers(formula, data)
  )
  formula <- all_predictors("event", data)
  for (link in links) {
    data <- simulate_numbers(rows, columns, link)
    fitter <- get(paste0("fit_", link))
    race(
      paste0(link, size), goals[2],
      function() estimates(fitter(formula, data)), binary_peers(formula, data, link)
    )
  }
}

start_table("The goals")
race_fits(1e6, 20, c(15, 10), c("logit", "probit", "cloglog"))
race_fits(1e5, 10, c(10, 10))
race_fits(4095, 7, c(2, 2))
race_fits(213, 4, c(2, 2))
for (shape in list(c(4095, 7), c(213, 4))) {
  data <- simulate_numbers(shape[1], shape[2])
  formula <- all_predictors("y", data)
  race(
    paste0("OLS, ", figure_in_full(shape[1]), " by ", shape[2], ", against lm alone"), 2,
    function() estimates(fit_ols(formula, data)), linear_peers(formula, data)["lm"]
  )
}

for (rows in c(4095, 213)) {
  data <- na.omit(simulate_survey(rows))
  data <- data[sample(nrow(data), rows, replace = TRUE), ]
  rownames(data) <- NULL
  size <- paste0(", ", figure_in_full(rows), " with factors, against ")
  linear <- survey_formula("y")
  binary <- survey_formula("event")
  peers <- c(linear_peers(linear, data)["lm"], binary_peers(binary, data, "logit"))
  race(paste0("OLS", size, "lm"), 2, function() estimates(fit_ols(linear, data)), peers["lm"])
  for (peer in c("glm", "fastglm")) {
    race(paste0("logit", size, peer), 2, function() estimates(fit_logit(binary, data)), peers[peer])
  }
  fit <- fit_ols(linear, transform(data, y = rev(y)))
  race(
    paste0("refit to a new outcome", size, "lm"), 10,
    function() socreg:::refit(fit, outcome = data$y, is_brief = TRUE)$coefficients,
    list(lm = function() coef(lm(linear, data)))
  )
  fit <- fit_ols(linear, data)
  race(
    paste0("refit to new weights", size, "lm"), 10,
    function() socreg:::refit(fit, draw = list(weights = data$w), is_brief = TRUE)$coefficients,
    list(lm = function() coef(do.call(lm, list(linear, quote(data), weights = quote(w)))))
  )
}

if (is_wanted("CR2, 20,000 by 10 in 50 clusters")) {
  data <- simulate_numbers(20000, 10)
  formula <- all_predictors("y", data)
  data$school <- factor(rep_len(1:50, 20000))
  race(
    "CR2, 20,000 by 10 in 50 clusters", 5,
    function() estimates(fit_ols(formula, data, cluster = ~school)),
    list(dfadjust = function() {
      found <- dfadjust::dfadjustSE(lm(formula, data), data$school, IK = FALSE)
      found$coefficients[, c("Estimate", "HC2 se")]
    })
  )
}

if (is_wanted("two factors")) {
  data <- simulate_factors(1e6, 8)
  slopes <- function(fit) estimates(fit)[2:9, ]
  absorbed <- function(outcome) {
    as.formula(paste(outcome, "~", paste0("x", 1:8, collapse = "+"), "| state + industry"))
  }
  table_of <- function(fit) as.matrix(fixest::coeftable(fit, vcov = "iid")[, 1:2])
  race(
    "OLS, 1,000,000 by 8 and two factors, missing values", 5,
    function() slopes(fit_ols(all_predictors("y", data), data)),
    list(fixest = function() table_of(fixest::feols(absorbed("y"), data)))
  )
  race(
    "logit, 1,000,000 by 8 and two factors, missing values", 5,
    function() slopes(fit_logit(all_predictors("event", data), data)),
    list(fixest = function() table_of(fixest::feglm(absorbed("event"), data, binomial)))
  )
}

if (is_wanted("scobit, 1,000,000")) {
  data <- simulate_numbers(1e6, 20, "scobit")
  formula <- all_predictors("event", data)
  race(
    "scobit, 1,000,000 by 20", 0.2, function() nobs(fit_scobit(formula, data)),
    list("our logit" = function() nobs(fit_logit(formula, data)))
  )
}

local({
  old <- options(socreg.threads = 1, socreg.instructions = "baseline")
  on.exit(options(old))
  race_fits(1e6, 20, c(2, 2), c("logit", "probit"), ", one baseline thread")
})
