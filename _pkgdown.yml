# docs/ holds the developers' pages, so the site is built beside it.
destination: site
template:
  bootstrap: 5

articles:
  - title: The course
    navbar: ~
    contents:
      - socreg
      - starts_with("chapter")
  - title: Look-up
    navbar: Look-up
    contents:
      - translations
      - validation

reference:
  - title: Every model
    contents:
      - socreg-package
      - survey-data
      - weights-and-errors
      - summary.socreg_fit
      - fit-methods
      - predict.socreg_fit
      - residuals.socreg_fit
      - confint.socreg_fit
      - vcov.socreg_fit
      - update.socreg_fit
      - compare_with_base
      - bootstrap_fit
  - title: "Chapters 1 and 2: models and simple regression"
    contents:
      - fit_ols
      - show_work
      - r_squared
      - lack_of_fit_test
      - plot.socreg_fit
  - title: "Chapter 3: multiple regression"
    contents:
      - anova.socreg_fit
      - wald_test
      - standardized_coefficients
      - partial_correlations
      - coef_change_test
      - model_table
  - title: "Chapter 4: categorical predictors and interaction"
    contents:
      - adjusted_means
      - partial_effects
      - coef.socreg_table
      - chow_test
      - plot_effect
  - title: "Chapter 5: nonlinear relationships"
    contents:
      - turning_point
      - fit_exponential
  - title: "Chapter 6: heteroscedasticity, influence and collinearity"
    contents:
      - white_test
      - fit_wls
      - influence_table
      - collinearity
      - fit_ridge
      - ridge_trace
  - title: "Chapter 7: binary responses"
    contents:
      - fit_lpm
      - fit_logit
      - fit_loglog
      - fit_scobit
      - odds_ratios
      - peak_sensitivity
      - classification_table
      - discrimination
      - hosmer_lemeshow_test
      - plot_links
  - title: "Chapter 8: several categories"
    contents:
      - limited-responses
      - fit_multinomial
      - category_contrasts
      - fit_ordinal
      - proportional_odds_test
  - title: "Chapter 9: censored, truncated and selected samples"
    contents:
      - fit_tobit
      - mcdonald_moffitt
      - cragg_test
      - fit_heckman
  - title: "Chapter 10: counts"
    contents:
      - fit_poisson
      - overdispersion_test
      - plot_counts
  - title: "Chapters 11 and 12: durations"
    contents:
      - durations
      - survival_table
      - log_rank_test
      - fit_cox
      - proportional_hazards_test
      - fit_duration
      - hazard_ratios
      - fit_discrete_time
      - split_spells
      - fit_subhazard
  - title: With other packages
    contents:
      - other-packages
      - tidy.socreg_fit
      - simulate.socreg_fit
      - as_lm
  - title: Data
    contents:
      - has_keyword("datasets")
