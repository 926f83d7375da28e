# The models and tests that tools/levels.R simulates. Each new test belongs here.
#
# A scenario takes the predictors `d`, a function `u` that draws uniform errors, and `k`,
# which is 0 under every null and 1 under a real departure. It gives the `data`, and `tests`:
# a function of `fit(fitter, formula, ...)` that lists a function for each p-value.

# An interval as a test of its true value. Under a departure, that value is false.
covers <- function(limits, value) as.numeric(limits[[1]] <= value && value <= limits[[2]])
limits_of <- function(table, row = 1) table[row, c("conf.low", "conf.high")]
last_p <- function(table, row = nrow(table)) table[row, ncol(table)]
term_p <- function(fit, name) coef(summary(fit))[name, 4]

# Rounded, so that a frequency table has rows that repeat.
normal <- function(u) round(4 * qnorm(u())) / 4

# The tests that every model has, of a fit whose z, g and treated have no effect under the null.
shared_tests <- function(fit, prefix = "") {
  list(
    "t or z, a case's predictor" = function() term_p(fit, paste0(prefix, "z")),
    "t or z, a cluster's predictor" = function() term_p(fit, paste0(prefix, "treated")),
    "wald_test" = function() wald_test(fit, "g")$p.value,
    "drop1" = function() last_p(drop1(fit, "g")),
    "partial_effects" = function() partial_effects(fit, "z")$p.value[1]
  )
}
index_of <- function(d, k) 0.5 * d$x + k * (0.4 * d$z + d$treated + 0.8 * (d$g == 2))
whole <- y ~ x + z + g + treated

# A scenario of those tests alone.
plain_scenario <- function(draw, fitter, prefix = "", ...) {
  function(d, u, k) {
    d$y <- draw(index_of(d, k), u)
    list(data = d, tests = function(fit) shared_tests(fit(fitter, whole, ...), prefix))
  }
}
draw_event <- function(index, u) as.integer(index + qlogis(u()) > 0.3)
draw_negbin <- function(index, u) qnbinom(u(), 2, mu = exp(0.8 + index))
draw_choice <- function(index, u) {
  factor(max.col(cbind(0, index, -index / 2) - log(-log(cbind(u(), u(), u())))))
}

# Durations, censored at a random half, or all, of the `longest` time.
spells <- Surv(time, ended) ~ x + z + g + treated
with_spells <- function(d, wait, longest = 2) {
  seen <- sample(longest / 1:2, nrow(d), replace = TRUE)
  transform(d, time = pmin(wait, seen), ended = as.integer(wait <= seen))
}
spell_scenario <- function(draw, fitter, longest = 2) {
  function(d, u, k) {
    d <- with_spells(d, draw(index_of(d, k), u), longest)
    list(data = d, tests = function(fit) shared_tests(fit(fitter, spells)))
  }
}

scenarios <- list(
  "least squares" = function(d, u, k) {
    d$y <- index_of(d, k) + normal(u)
    d$curved <- d$x * (0.5 + k * d$treated + 0.4 * k * d$x) + normal(u)
    d$uneven <- d$x + normal(u) * exp(0.4 * k * d$x)
    d$bent <- (d$x - 0.3 - 0.4 * k)^2 + normal(u)
    d$m <- round(k * d$z + rnorm(nrow(d)))
    d$mediated <- d$z + d$m + normal(u)
    list(data = d, tests = function(fit) {
      main <- fit(fit_ols, whole)
      curved <- fit(fit_ols, curved ~ x)
      uneven <- fit(fit_ols, uneven ~ x + z)
      change <- function(...) {
        coef_change_test(fit(fit_ols, mediated ~ z), fit(fit_ols, mediated ~ z + m), ...)$p.value
      }
      case <- data.frame(x = 1, z = 1, g = "2", treated = 1)
      c(shared_tests(main), list(
        "model F" = function() glance(fit(fit_ols, y ~ z + g))$p.value,
        "anova, nested" = function() last_p(anova(fit(fit_ols, y ~ x + treated), main)),
        "pairs of adjusted_means" = function() min(pairs(adjusted_means(main, ~g))$p.value),
        "confidence interval of predict" = function() {
          covers(predict(main, case, interval = "c")[-1], 0.5)
        },
        "turning_point" = function() {
          covers(limits_of(turning_point(fit(fit_ols, bent ~ x + I(x^2)))), 0.3)
        },
        "chow_test" = function() {
          chow_test(fit(fit_ols, curved ~ x + treated), ~treated, FALSE)$p.value
        },
        "link_test" = function() link_test(curved)$p.value,
        "lack_of_fit_test" = function() lack_of_fit_test(curved)$p.value,
        "white_test" = function() white_test(uneven)$p.value,
        "breusch_pagan_test" = function() breusch_pagan_test(uneven)$p.value,
        "equal_variance_test" = function() equal_variance_test(uneven, ~ x > 0)$p.value,
        "coef_change_test" = change,
        "coef_change_test, clogg" = function() change(method = "clogg"),
        "wald_test, HC1" = function() {
          wald_test(fit(fit_ols, whole, vcov = "HC1"), c("g", "treated"))$p.value
        },
        "bootstrap_fit" = function() {
          covers(limits_of(bootstrap_fit(fit(fit_ols, y ~ treated), 199), 2), 0)
        }
      ))
    })
  },
  "weighted least squares" = plain_scenario(
    function(index, u) index + normal(u) * exp(index / 3), fit_wls,
    variance = ~x
  ),
  exponential = plain_scenario(function(index, u) exp(1 + index / 2) + normal(u), fit_exponential),
  "linear probability" = function(d, u, k) {
    d$y <- as.integer(u() < 0.32 + 0.2 * d$x + 0.1 * k * (d$z + 1 + d$treated * 2 + 2 * (d$g == 2)))
    list(data = d, tests = function(fit) {
      c(shared_tests(fit(fit_lpm, whole)), list(
        "t, two steps" = function() term_p(fit(fit_lpm, y ~ x + z, method = "wls"), "z")
      ))
    })
  },
  logit = function(d, u, k) {
    d$y <- draw_event(index_of(d, k), u)
    d$curved <- draw_event(d$x * (0.8 + 0.9 * k * d$x) + d$z * (0.5 + k * d$x), u)
    d$m <- round(k * d$z + rnorm(nrow(d)))
    d$mediated <- draw_event(d$z + d$m, u)
    # The area under the ROC curve of x alone, where its slope is 0.5.
    shares <- plogis(0.5 * -3:3 / 2 - 0.3)
    area <- sum(outer(shares, 1 - shares) * (sign(outer(1:7, 1:7, "-")) + 1) / 2) /
      sum(outer(shares, 1 - shares))
    d$sharp <- draw_event((0.5 + k) * d$x, u)
    list(data = d, tests = function(fit) {
      main <- fit(fit_logit, whole)
      curved <- fit(fit_logit, curved ~ x + z)
      c(shared_tests(main), list(
        "anova, score" = function() {
          last_p(anova(fit(fit_logit, y ~ x + treated), main, test = "Rao"))
        },
        "profile interval" = function() covers(confint(main, "z", method = "profile"), 0),
        "interval of adjusted_means" = function() {
          covers(limits_of(adjusted_means(main, at = list(x = 1))), plogis(0.2))
        },
        "hosmer_lemeshow_test" = function() hosmer_lemeshow_test(curved)$p.value,
        "pearson_test" = function() pearson_test(curved)$p.value,
        "link_test" = function() link_test(curved)$p.value,
        "chow_test" = function() chow_test(curved, ~ x > 0, FALSE)$p.value,
        "coef_change_test" = function() {
          coef_change_test(fit(fit_logit, mediated ~ z), fit(fit_logit, mediated ~ z + m))$p.value
        },
        "discrimination" = function() {
          covers(discrimination(fit(fit_logit, sharp ~ x))$conf.int, area)
        },
        "Firth, drop1" = function() last_p(drop1(fit(fit_logit, whole, firth = TRUE), "g"))
      ))
    })
  },
  probit = plain_scenario(function(index, u) as.integer(index + qnorm(u()) > 0.3), fit_probit),
  "log-log" = plain_scenario(
    function(index, u) as.integer(u() < exp(-exp(-index))), fit_loglog
  ),
  cloglog = plain_scenario(
    function(index, u) as.integer(u() < -expm1(-exp(index - 1))), fit_cloglog
  ),
  scobit = function(d, u, k) {
    d$y <- as.integer(
      u() < 1 - (1 + exp((2.5 + 7.5 * k) * (d$x + 0.4 * d$z) + 8 * k))^-(1 - 0.9 * k)
    )
    list(data = d, tests = function(fit) {
      main <- fit(fit_scobit, y ~ x + z)
      list(
        "against logit" = function() last_p(anova(fit(fit_logit, y ~ x + z), main)),
        "peak_sensitivity" = function() covers(limits_of(peak_sensitivity(main)), 0.5)
      )
    })
  },
  multinomial = function(d, u, k) {
    d$y <- draw_choice(index_of(d, k), u)
    d$curved <- draw_choice(d$x * (1 + 1.5 * k * d$x) + d$z / 2, u)
    d$merged <- ifelse(draw_event(d$x, u) == 1, 1 + draw_event(k * d$z, u), 0)
    list(data = d, tests = function(fit) {
      main <- fit(fit_multinomial, whole)
      c(shared_tests(main, "2:"), list(
        "category_contrasts" = function() with(category_contrasts(main), p.value[term == "z"][3]),
        "merge_test" = function() merge_test(fit(fit_multinomial, merged ~ x + z), 1:2)$p.value,
        "hosmer_lemeshow_test" = function() {
          hosmer_lemeshow_test(fit(fit_multinomial, curved ~ x + z))$p.value
        }
      ))
    })
  },
  ordinal = function(d, u, k) {
    d$y <- findInterval(index_of(d, k) + qlogis(u()), c(-1, 0.2, 1.5))
    d$uneven <- findInterval(0.5 * d$x + qlogis(u()) * exp(0.4 * k * d$z), c(-1, 1))
    list(data = d, tests = function(fit) {
      uneven <- fit(fit_ordinal, uneven ~ x + z)
      c(shared_tests(fit(fit_ordinal, whole)), list(
        "proportional_odds_test" = function() proportional_odds_test(uneven)$p.value,
        "proportional_odds_test, score" = function() proportional_odds_test(uneven, "score")$p.value
      ))
    })
  },
  tobit = function(d, u, k) {
    d$y <- pmax(0, 0.3 + index_of(d, k) + qnorm(u()))
    d$hurdled <- pmax(0, 0.3 + 0.5 * d$x + qnorm(u())) * (u() > k * (d$x > 0) / 2)
    list(data = d, tests = function(fit) {
      main <- fit(fit_tobit, whole)
      c(shared_tests(main), list(
        "mcdonald_moffitt" = function() covers(limits_of(mcdonald_moffitt(main, "z")), 0),
        "cragg_test" = function() cragg_test(fit(fit_tobit, hurdled ~ x))$p.value
      ))
    })
  },
  truncated = plain_scenario(
    function(index, u) 1 + index - qnorm(u() * pnorm(1 + index)), fit_truncated
  ),
  Cragg = plain_scenario(function(index, u) pmax(0, 0.8 + index + qnorm(u())), fit_cragg),
  Heckman = function(d, u, k) {
    error <- qnorm(u())
    d$chosen <- 0.4 + 0.9 * d$z + 0.3 * d$x + error > 0
    d$y <- ifelse(d$chosen, d$x + k * d$treated + 0.5 * error + 0.87 * qnorm(u()), NA)
    d$unbiased <- ifelse(d$chosen, d$x + 0.9 * k * error + sqrt(1 - 0.8 * k) * qnorm(u()), NA)
    list(data = d, tests = function(fit) {
      heckman <- function(formula, ...) fit(fit_heckman, formula, selection = chosen ~ x + z, ...)
      list(
        "t or z, a cluster's predictor" = function() term_p(heckman(y ~ x + treated), "treated"),
        "the same, two steps" = function() {
          term_p(heckman(y ~ x + treated, method = "twostep"), "treated")
        },
        "selection_test" = function() selection_test(heckman(unbiased ~ x))$p.value,
        "selection_test, two steps" = function() {
          selection_test(heckman(unbiased ~ x, method = "t"))$p.value
        }
      )
    })
  },
  Poisson = function(d, u, k) {
    d$y <- qpois(u(), exp(0.5 + index_of(d, k)))
    d$spread <- qnbinom(u(), if (k == 0) Inf else 2, mu = exp(1 + d$x / 2))
    d$m <- round(k * d$z + rnorm(nrow(d)))
    d$mediated <- qpois(u(), exp(0.5 + 0.3 * d$z + 0.3 * d$m))
    list(data = d, tests = function(fit) {
      spread <- fit(fit_poisson, spread ~ x)
      c(shared_tests(fit(fit_poisson, whole)), list(
        "overdispersion_test" = function() overdispersion_test(spread)$p.value,
        "overdispersion_test, regression" = function() {
          overdispersion_test(spread, "regression")$p.value
        },
        "coef_change_test" = function() {
          coef_change_test(
            fit(fit_poisson, mediated ~ z), fit(fit_poisson, mediated ~ z + m)
          )$p.value
        }
      ))
    })
  },
  "negative binomial" = plain_scenario(draw_negbin, fit_negbin),
  hurdle = plain_scenario(
    function(index, u) {
      draw_event(index + 1, u) * qpois(1 - u() * -expm1(-exp(1 + index)), exp(1 + index))
    },
    fit_poisson, "count_",
    zeros = "hurdle"
  ),
  "zero-inflated" = plain_scenario(
    function(index, u) draw_event(1 - 0 * index, u) * qpois(u(), exp(1.2 + index)),
    fit_poisson, "count_",
    zeros = "inflated"
  ),
  Cox = function(d, u, k) {
    d <- with_spells(d, -log(u()) / exp(index_of(d, k)))
    # Under the departure, the shape of the hazard depends on x.
    d$bent <- pmin(2, (-log(u()) / exp(d$x / 2))^exp(-0.4 * k * d$x))
    list(data = d, tests = function(fit) {
      c(shared_tests(fit(fit_cox, spells)), list(
        "proportional_hazards_test" = function() {
          proportional_hazards_test(fit(fit_cox, Surv(bent, bent < 2) ~ x + z))$p.value
        },
        "an effect that varies" = function() {
          term_p(fit(fit_cox, Surv(ceiling(20 * bent), bent < 2) ~ x, varying = ~x), "time:x")
        },
        "pairs of adjusted survival" = function() {
          means <- adjusted_means(fit(fit_cox, spells), ~g, type = "survival", times = 0.5)
          min(pairs(means)$p.value)
        }
      ))
    })
  },
  "survival curves" = function(d, u, k) {
    d <- with_spells(d, -log(u()) / exp(0.8 * k * (d$g == 2) + 0.5 * k))
    list(data = d, tests = function(fit) {
      interval <- function(type, value) {
        covers(limits_of(fit(survival_table, Surv(time, ended) ~ 1, times = 1, type = type)), value)
      }
      list(
        "log_rank_test" = function() fit(log_rank_test, Surv(time, ended) ~ g)$p.value,
        "interval of survival" = function() interval("survival", exp(-1)),
        "interval of a restricted mean" = function() interval("restricted_mean", 1 - exp(-1))
      )
    })
  },
  Weibull = spell_scenario(function(index, u) (-log(u()))^0.7 * exp(-index), fit_duration),
  "discrete time" = spell_scenario(
    function(index, u) 1 + qgeom(u(), plogis(index - 1)), fit_discrete_time,
    longest = 6
  ),
  "Fine and Gray" = function(d, u, k) {
    share <- 1 - u()^exp(-index_of(d, k))
    is_first <- share < 0.6
    d <- with_spells(d, ifelse(is_first, -log1p(-pmin(share / 0.6, 1)), rexp(nrow(d))))
    d$ended <- d$ended * (2 - is_first)
    list(data = d, tests = function(fit) shared_tests(fit(fit_subhazard, spells, event = 1)))
  }
)
