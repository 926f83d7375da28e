# Saves a fit of every kind, with its results, for test-fit-saved.R. Run it once for
# each format, with that format's release installed. A released file is never rewritten.
library(socreg)
source("tests/testthat/helper-saved.R")
professors <- professors[seq(1, 397, 4), ]
wives <- wives[seq(1, 753, 6), ]
work_hours <- work_hours[seq(1, 753, 5), ]
biochemists <- biochemists[seq(1, 915, 5), ]
plebiscite <- plebiscite[seq(1, 2700, 15), ]
esoph <- esoph[seq(1, 88, 2), ]
pay <- salary ~ years_since_phd + discipline
work <- working ~ young_children + age
fits <- suppressWarnings(list(
  fit_ols(salary ~ poly(years_since_phd, 2) + rank * discipline, professors, vcov = "HC3"),
  fit_wls(pay, professors, variance = ~years_since_phd),
  fit_ridge(pay, professors, k = 0.1), fit_pcr(pay, professors), fit_exponential(pay, professors),
  fit_lpm(work, wives), fit_logit(work, wives, firth = TRUE), fit_scobit(work, wives),
  fit_probit(work, wives, weights = older_children + 1, weight_type = "sampling", cluster = ~age),
  fit_logit(rank == "assistant" ~ I(years_since_phd > 20) + discipline, professors),
  fit_multinomial(vote ~ status_quo + sex, plebiscite), fit_ordinal(education ~ age, plebiscite),
  fit_tobit(hours ~ education, work_hours), fit_cragg(hours ~ education, work_hours),
  fit_heckman(log(wage) ~ education, work_hours, selection = hours > 0 ~ education + experience),
  fit_negbin(articles ~ mentor_articles, biochemists),
  fit_poisson(articles ~ sex | mentor_articles, biochemists, zeros = "inflated"),
  # Clusters, subsets, two steps and boundaries.
  fit_ols(pay, professors, cluster = ~years_of_service), fit_logit(work, wives, cluster = ~age),
  fit_ols(salary ~ I(years_since_phd - mean(years_since_phd)), professors, subset = sex == "male"),
  fit_wls(
    pay, professors, groups = ~rank, subset = years_of_service > 1, cluster = ~years_since_phd
  ),
  fit_ols(status_quo ~ income + sex, plebiscite, subset = age > 25, na.action = na.exclude),
  fit_logit(work, wives,
    subset = age > 35, weights = older_children + 1, weight_type = "sampling", cluster = ~age
  ),
  fit_logit(rank == "assistant" ~ I(years_since_phd > 20), professors, subset = sex == "male"),
  fit_lpm(cbind(ncases, ncontrols) ~ as.numeric(agegp), esoph, subset = tobgp != "30+"),
  fit_cloglog(cbind(ncases, ncontrols) ~ as.numeric(agegp), esoph, subset = tobgp != "30+"),
  fit_heckman(log(wage) ~ education, work_hours,
    selection = hours > 0 ~ education + experience, method = "twostep", subset = age > 32
  ),
  fit_tobit(pmin(hours, 2000) ~ education, work_hours, right = 2000, subset = age > 32),
  fit_negbin(young_children ~ sex, biochemists, subset = young_children < 2),
  fit_poisson(articles * (prestige > 2) ~ sex + I(prestige > 2), biochemists, zeros = "hurdle"),
  fit_scobit(working == "no" ~ young_children + age + log_wage, wives),
  fit_ols(salary ~ years_since_phd + I(years_of_service == 57 | salary == max(salary)), professors,
    vcov = "HC2", subset = -1
  )
))
path <- commandArgs(trailingOnly = TRUE)[1]
if (is.na(path) || file.exists(path)) stop("Name a new file in tests/testthat/fixtures.")
saveRDS(list(fits = fits, results = lapply(fits, saved_results)), path, compress = "xz")
