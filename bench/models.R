# Every fitter on the survey, from formula and data frame to coefficients and errors.

table_of <- function(fit, rows = TRUE) cbind(coef(fit), sqrt(diag(vcov(fit))))[rows, ]

#' A peer that takes matrices, with the model frame that it needs first
#' @param formula Formula.
#' @param data Data frame.
#' @param fit Function of the model matrix, the outcome and the rows used.
on_matrix <- function(formula, data, fit) {
  function() {
    frame <- model.frame(formula, data)
    fit(model.matrix(formula, frame), model.response(frame), -attr(frame, "na.action"))
  }
}

#' The contest for a model that `glm` fits
#' @param fitter Function.
#' @param outcome String.
#' @param family A family.
#' @inheritParams on_matrix
glm_contest <- function(fitter, outcome, family, data) {
  formula <- survey_formula(outcome)
  list(
    function() estimates(fitter(formula, data)),
    glm = function() estimates(glm(formula, family, data)),
    fixest = function() {
      table_of(fixest::feglm(formula, data, family, ssc = fixest::ssc(K.adj = FALSE), vcov = "iid"))
    },
    fastglm = on_matrix(formula, data, function(x, y, rows) {
      fastglm::fastglm(x, y, family = family, method = 2)[c("coefficients", "se")]
    })
  )
}

#' The contests of chapters 2 to 7
#' @inheritParams on_matrix
linear_contests <- function(data) {
  formula <- survey_formula("y")
  list(
    "`fit_ols`" = list(
      function() coef(fit_ols(formula, data)),
      lm = function() coef(lm(formula, data)),
      fixest = function() coef(fixest::feols(formula, data)),
      collapse = on_matrix(formula, data, function(x, y, rows) collapse::flm(y, x, method = "chol"))
    ),
    "`fit_wls`, given weights" = list(
      function() coef(fit_wls(formula, data, weights = w)),
      lm = function() coef(lm(formula, data, weights = w)),
      fixest = function() coef(fixest::feols(formula, data, weights = ~w)),
      collapse = on_matrix(formula, data, function(x, y, rows) {
        collapse::flm(y, x, data$w[rows], method = "chol")
      })
    ),
    "`fit_wls`, variance model" = list(
      function() coef(fit_wls(formula, data, variance = ~x3)),
      collapse = on_matrix(formula, data, function(x, y, rows) {
        z <- x[, c(1, 4)]
        logs <- log((y - x %*% collapse::flm(y, x, method = "chol"))^2)
        collapse::flm(
          y, x, drop(exp(-z %*% collapse::flm(logs, z, method = "chol"))), method = "chol"
        )
      })
    ),
    "`fit_ols`, clustered" = list(
      function() estimates(fit_ols(formula, data, cluster = ~school)),
      fixest = function() table_of(fixest::feols(formula, data, cluster = ~school)),
      # fixest has no CR2, so only the estimates are the same.
      tolerance = 0.3
    ),
    "`fit_lpm`" = list(
      function() estimates(fit_lpm(survey_formula("event"), data)),
      fixest = function() table_of(fixest::feols(survey_formula("event"), data, vcov = "hetero"))
    ),
    "`fit_ridge`" = local({
      lambda <- 0.1 * sum(complete.cases(data[all.vars(formula)]))
      list(
        function() coef(fit_ridge(formula, data, k = 0.1)),
        MASS = function() coef(MASS::lm.ridge(formula, data, lambda = lambda))
      )
    }),
    "`fit_pcr`" = list(
      function() coef(fit_pcr(formula, data))[-1],
      prcomp = on_matrix(formula, data, function(x, y, rows) {
        parts <- prcomp(x[, -1], scale. = TRUE, rank. = ncol(x) - 2)
        parts$rotation %*% (crossprod(parts$x, y) / colSums(parts$x^2)) / parts$scale
      })
    ),
    "`fit_exponential`" = glm_contest(fit_exponential, "score", gaussian("log"), data)[-3],
    "`fit_logit`, rare event" = glm_contest(fit_logit, "rare", binomial(), data),
    "`fit_probit`" = glm_contest(fit_probit, "event", binomial("probit"), data),
    "`fit_cloglog`" = glm_contest(fit_cloglog, "event", binomial("cloglog"), data),
    "`fit_logit`, sampling weights" = list(
      function() {
        estimates(fit_logit(survey_formula("event"), data, weights = w, weight_type = "sampling"))
      },
      fixest = function() {
        table_of(fixest::feglm(
          survey_formula("event"), data, binomial, weights = ~w, vcov = "hetero"
        ))
      },
      tolerance = 0.05
    ),
    "`fit_logit`, Firth" = list(
      function() coef(fit_logit(survey_formula("rare"), data, firth = TRUE)),
      fastglm = on_matrix(survey_formula("rare"), data, function(x, y, rows) {
        fastglm::fastglm(x, y, family = binomial(), method = 2, firth = TRUE)$coefficients
      })
    ),
    "`fit_scobit`" = list(function() logLik(fit_scobit(survey_formula("event"), data)))
  )
}

#' The contests of chapters 8 to 10, in which every fitter must reach the same likelihood
#' @inheritParams on_matrix
limited_contests <- function(data) {
  f <- sapply(c("choice", "rating", "spent", "score", "visits", "trips"), survey_formula)
  # Each computes its covariance too.
  reached <- function(fit) as.numeric(logLik(fit)) + 0 * length(vcov(fit))
  wage <- pay ~ x1 + x3 + x4 + sex + region
  selection <- survey_formula("chosen")
  complete <- data[complete.cases(data[all.vars(selection)]), ]
  contests <- list(
    "`fit_multinomial`" = list(
      function() reached(fit_multinomial(f$choice, data)),
      # Its covariance takes far longer than its fit, so it is let off that.
      nnet = function() logLik(nnet::multinom(f$choice, data, trace = FALSE, maxit = 1000))
    ),
    "`fit_ordinal`" = list(
      function() reached(fit_ordinal(f$rating, data)),
      MASS = function() logLik(MASS::polr(f$rating, data)),
      ordinal = function() reached(ordinal::clm(f$rating, data = data))
    ),
    "`fit_tobit`" = list(
      function() reached(fit_tobit(f$spent, data)),
      survival = function() {
        formula <- update(f$spent, survival::Surv(spent, spent > 0, type = "left") ~ .)
        reached(survival::survreg(formula, data, dist = "gaussian"))
      }
    ),
    "`fit_truncated`" = list(
      function() reached(fit_truncated(f$score, data)),
      truncreg = function() reached(truncreg::truncreg(f$score, data, method = "NR"))
    ),
    "`fit_cragg`" = list(function() reached(fit_cragg(f$spent, data))),
    "`fit_heckman`" = list(
      function() reached(fit_heckman(wage, complete, selection = selection)),
      sampleSelection = function() reached(sampleSelection::selection(selection, wage, complete))
    ),
    "`fit_heckman`, two steps" = list(
      function() fit_heckman(wage, complete, selection = selection, method = "twostep")$sigma,
      sampleSelection = function() sampleSelection::heckit(selection, wage, complete)$sigma
    ),
    "`fit_poisson`" = glm_contest(fit_poisson, "visits", poisson(), data),
    "`fit_negbin`" = list(
      function() coef(fit_negbin(f$visits, data))[1:12],
      fixest = function() coef(fixest::fenegbin(f$visits, data))[1:12],
      fastglm = on_matrix(f$visits, data, function(x, y, rows) {
        fastglm::fastglm_nb(x, y)$coefficients
      })
    ),
    "`fit_negbin`, hurdle" = list(
      function() reached(fit_negbin(f$trips, data, zeros = "hurdle")),
      fastglm = function() reached(fastglm::fastglm_hurdle(f$trips, data, dist = "negbin"))
    ),
    "`fit_poisson`, inflated" = list(
      function() reached(fit_poisson(f$trips, data, zeros = "inflated")),
      fastglm = function() reached(fastglm::fastglm_zi(f$trips, data))
    )
  )
  lapply(contests, c, tolerance = 2e-3)
}

race_sizes("Every fitter", function(data) c(linear_contests(data), limited_contests(data)))
