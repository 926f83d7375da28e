# Saves a fit of every kind, with its results, for test-fit-saved.R. Run it once for
# each new format version. The files of released versions are never rewritten.
library(socreg)
source("tests/testthat/helper-saved.R")
professors <- professors[seq(1, 397, 4), ]
wives <- wives[seq(1, 753, 6), ]
work_hours <- work_hours[seq(1, 753, 5), ]
biochemists <- biochemists[seq(1, 915, 5), ]
plebiscite <- plebiscite[seq(1, 2700, 15), ]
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
  fit_poisson(articles ~ sex | mentor_articles, biochemists, zeros = "inflated")
))
path <- sprintf("tests/testthat/fixtures/fits-%d.rds", fits[[1]]$format_version)
if (file.exists(path)) stop(path, " exists. Raise the format version first.")
saveRDS(list(fits = fits, results = lapply(fits, saved_results)), path, compress = "xz")
