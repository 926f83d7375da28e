# Simulates the level and power of every test and interval under every kind of sample, and
# writes vignettes/levels.csv for the validation page. Run it by hand, with socreg installed:
#   Rscript tools/levels.R [draws] [cores] [pattern of scenarios]
# It fails if a default rejects a true null over 7.5% of the time, or has no power.
library(socreg)
source("tools/levels-scenarios.R")
arguments <- commandArgs(trailingOnly = TRUE)
draws <- if (length(arguments) > 0) as.integer(arguments[1]) else 2000
cores <- if (length(arguments) > 1) as.integer(arguments[2]) else 2
models <- names(scenarios)
if (length(arguments) > 2) scenarios <- scenarios[grepl(arguments[3], names(scenarios))]
options(socreg.threads = 1, "rlang:::disable_trace_capture" = TRUE)

samples <- c(plain = 0, frequency = 0, sampling = 0, "6" = 6, "12" = 12, "50" = 50)

#' The predictors of 504 cases, and a source of uniform errors that clusters share
#' @param clusters Number of equal clusters, or 0.
draw_cases <- function(clusters) {
  n <- if (clusters == 50) 500 else 504
  id <- if (clusters > 0) rep(seq_len(clusters), each = n / clusters) else seq_len(n)
  pick <- function(values) sample(values, n, replace = TRUE)
  data <- data.frame(
    id,
    x = pick(-3:3 / 2), z = pick(-1:1), g = factor(pick(1:3)), treated = id %% 2
  )
  # A normal copula leaves each case's own distribution as the model has it.
  share <- if (clusters > 0) 0.15 else 0
  uniform <- function() pnorm(sqrt(share) * rnorm(n)[id] + sqrt(1 - share) * rnorm(n))
  list(data = data, uniform = uniform)
}

#' A function that fits a model to some data as one kind of sample
#' @param data Data frame.
#' @param sample String: a name of `samples`.
sample_fitter <- function(data, sample) {
  design <- if (samples[[sample]] > 0) list(cluster = ~id)
  if (sample == "sampling") {
    data$w <- exp(0.2 * data$x + rnorm(nrow(data), 0, 0.5))
    design <- list(weights = quote(w), weight_type = "sampling")
  }
  if (sample == "frequency") {
    key <- do.call(paste, data[names(data) != "id"])
    data <- transform(data[!duplicated(key), ], w = tabulate(match(key, unique(key))))
    design <- list(weights = quote(w), weight_type = "frequency")
  }
  function(fitter, formula, ...) do.call(fitter, c(list(formula, data, ...), design))
}

#' One draw's p-values: NA where a test refuses or gives none, and negated where it warns
#' @param scenario Function from levels-scenarios.R.
#' @inheritParams sample_fitter
#' @param k Number: 0 under the nulls, and 1 under the departures.
one_draw <- function(scenario, sample, k) {
  cases <- draw_cases(samples[[sample]])
  made <- scenario(cases$data, cases$uniform, k)
  tests <- suppressWarnings(made$tests(sample_fitter(made$data, sample)))
  vapply(tests, function(test) {
    way <- 1
    p <- withCallingHandlers(
      tryCatch(test(), socreg_error = function(e) NA_real_),
      socreg_warning = function(w) {
        if (inherits(w, level_warnings)) way <<- -1
        invokeRestart("muffleWarning")
      }
    )
    way * (unname(p) + 1e-300)
  }, 0)
}
level_warnings <- paste0("socreg_", c("few_clusters", "fixed_predictors", "extreme_weights"))

jobs <- expand.grid(sample = names(samples), scenario = names(scenarios), stringsAsFactors = FALSE)
table <- do.call(rbind, parallel::mclapply(seq_len(nrow(jobs)), function(job) {
  sample <- jobs$sample[job]
  scenario <- jobs$scenario[job]
  set.seed(sum(utf8ToInt(paste(sample, scenario))))
  null <- rbind(replicate(draws, one_draw(scenarios[[scenario]], sample, 0)))
  departure <- rbind(replicate(draws %/% 10, one_draw(scenarios[[scenario]], sample, 1)))
  rejected <- function(p) round(100 * rowMeans(abs(p) < 0.05, na.rm = TRUE), 1)
  data.frame(
    model = scenario, test = rownames(null), sample,
    level = rejected(null), power = rejected(departure),
    none = round(100 * rowMeans(is.na(null))),
    warned = round(100 * rowMeans(null < 0, na.rm = TRUE))
  )
}, mc.cores = cores, mc.preschedule = FALSE))

if (draws >= 2000) {
  others <- read.csv("vignettes/levels.csv")
  others <- others[others$model %in% setdiff(models, table$model), ]
  whole <- rbind(others, table)
  whole <- whole[order(match(whole$model, models)), ]
  write.csv(whole, "vignettes/levels.csv", row.names = FALSE)
}
is_given <- table$none < 95
is_high <- is_given & table$level > 7.5 & table$warned < 50
is_weak <- is_given & !(table$power > 2 * pmax(table$level, 5))
print(table[which(is_high | is_weak | is_given & table$level < 2), ], row.names = FALSE)
quit(status = any(is_high, is_weak, na.rm = TRUE))
