# Every tool, as a function of a fit that gives numbers. Each new tool belongs here.
every_tool <- local({
  first <- function(fit) names(list_foci(fit))[1]
  last_term <- function(fit) utils::tail(attr(terms(fit), "term.labels"), 1)
  smaller <- function(fit) {
    update(fit, reformulate(paste(". -", last_term(fit)), "."), data = model_data(fit))
  }
  case <- function(fit) model_data(fit)[check_fit(fit)$frame$rows[1] %||% 1, , drop = FALSE]
  halves <- function(fit) {
    x <- as.name(first(fit))
    value <- case(fit)[[first(fit)]]
    eval(if (is.numeric(value)) bquote(~ I(.(x) > .(value))) else bquote(~ .(x)))
  }
  printed <- function(x) 0 * length(utils::capture.output(print(x)))
  of_test <- function(test) function(fit) test(fit)[c("statistic", "parameter", "p.value")]
  list(
    table = function(fit) tidy(fit, conf.int = TRUE, exponentiate = TRUE), glance = glance,
    printouts = function(fit) printed(fit) + printed(summary(fit)) + printed(model_table(fit)),
    work = function(fit) printed(show_work(fit)), sigma = sigma, r_squared = r_squared,
    robust = function(fit) vcov(fit, "robust"), hc3 = function(fit) vcov(fit, "HC3"),
    profile = function(fit) confint(fit, 2, method = "profile"),
    prediction = function(fit) predict(fit, case(fit), interval = "confidence"),
    terms = function(fit) predict(fit, case(fit), "terms"),
    effects = partial_effects,
    typical = function(fit) partial_effects(fit, at = "means", change = "sd"),
    link_effects = function(fit) partial_effects(fit, type = "link"),
    means = function(fit) adjusted_means(fit, first(fit)),
    pairs = function(fit) pairs(adjusted_means(fit, first(fit))),
    curve = function(fit) plot_effect(fit, first(fit)), turning_point = turning_point,
    wald = of_test(function(fit) wald_test(fit, last_term(fit))),
    anova = anova, adjusted = function(fit) anova(fit, type = "adjusted"), drop1 = drop1,
    nested = function(fit) anova(smaller(fit), fit),
    score = function(fit) anova(smaller(fit), fit, test = "Rao"),
    change = function(fit) coef_change_test(smaller(fit), fit)$table,
    chow = of_test(function(fit) chow_test(fit, halves(fit))),
    link = of_test(link_test), lack_of_fit = of_test(lack_of_fit_test),
    pearson = of_test(pearson_test),
    hosmer_lemeshow = of_test(hosmer_lemeshow_test), white = of_test(white_test),
    breusch_pagan = of_test(breusch_pagan_test),
    equal_variance = of_test(function(fit) equal_variance_test(fit, halves(fit))),
    overdispersion = of_test(overdispersion_test), parallel = of_test(proportional_odds_test),
    cragg = of_test(cragg_test), selection = of_test(selection_test), merge = merge_test,
    contrasts = category_contrasts, decomposition = mcdonald_moffitt, ratios = odds_ratios,
    standardized = standardized_coefficients, correlations = partial_correlations,
    sensitivity = peak_sensitivity, collinearity = function(fit) collinearity(fit)$vif,
    ridge_trace = ridge_trace, classification = function(fit) classification_table(fit)$rates,
    discrimination = function(fit) discrimination(fit)[1:3], counts = plot_counts,
    influence = function(fit) sapply(influence_table(fit)[2:5], max, -Inf, na.rm = TRUE),
    residuals = function(fit) range(residuals(fit, "response"), na.rm = TRUE),
    augment = function(fit) max(as.numeric(augment(fit)$.fitted), -Inf, na.rm = TRUE),
    plot = function(fit) 0 * length(plot(fit)), simulate = function(fit) ncol(simulate(fit, 2, 1)),
    bootstrap = function(fit) withr::with_seed(1, bootstrap_fit(fit, 4))$estimate,
    hazard_ratios = hazard_ratios, time_ratios = time_ratios,
    proportional = of_test(proportional_hazards_test),
    survival = function(fit) adjusted_means(fit, first(fit), type = "survival", times = c(2, 6)),
    lifetime = function(fit) partial_effects(fit, type = "restricted_mean", times = 6),
    base = function(fit) compare_with_base(fit)$estimate
  )
})

# The tools whose tests take their degrees of freedom from a new fit.
tests_by_refitting <- c("nested", "change", "chow", "link", "anova", "adjusted")

# A tool's numbers, or the class of its refusal. Any other error is let through.
run_tool <- function(name, fit) {
  numbers <- function(x) {
    if (is.list(x)) unlist(lapply(unname(unclass(x)), numbers)) else if (is.numeric(x)) as.vector(x)
  }
  # A backtrace of every refusal would take most of the time.
  withr::local_options("rlang:::disable_trace_capture" = TRUE)
  tryCatch(
    as.numeric(numbers(quietly(every_tool[[name]](fit)))),
    socreg_error = function(e) class(e)[1],
    error = function(e) stop(name, " on ", deparse1(fit$call), ": ", conditionMessage(e))
  )
}

expect_same_outcome <- function(actual, expected, label, tolerance = 1e-5) {
  is_same <- if (is.character(actual) || is.character(expected)) {
    identical(actual, expected)
  } else {
    length(actual) == length(expected) && identical(is.na(actual), is.na(expected)) &&
      all(
        actual == expected | abs(actual - expected) <= tolerance * (0.01 + abs(expected)),
        na.rm = TRUE
      )
  }
  expect(
    is_same,
    paste0(label, ": ", toString(head(actual, 12)), " is not ", toString(head(expected, 12)))
  )
}
