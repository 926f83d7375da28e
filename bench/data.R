# Simulated data for the benchmarks: correlated, uncentred, skewed and integer
# columns, as a survey has.

#' A data frame of predictors x1, x2, ..., an outcome `y` and an `event`
#' @param rows,columns Integers.
#' @param link String: the link that generates `event`.
#' @param seed Integer.
simulate_numbers <- function(rows, columns, link = "logit", seed = 1) {
  set.seed(seed)
  shared <- rnorm(rows)
  index <- -0.5
  data <- list()
  for (j in seq_len(columns)) {
    latent <- 0.6 * shared + 0.8 * rnorm(rows)
    x <- switch(j %% 4 + 1,
      50 + 10 * latent,
      exp(10 + 0.7 * latent),
      as.integer(round(45 + 12 * latent)),
      latent + 3
    )
    data[[paste0("x", j)]] <- x
    index <- index + (-1)^(j %% 3) * (x - mean(x)) / sd(x) / sqrt(columns)
  }
  data$y <- 100 + 10 * index + rnorm(rows, sd = 15)
  probability <- if (link == "scobit") 1 - plogis(-index)^0.5 else binomial(link)$linkinv(index)
  data$event <- as.integer(runif(rows) < probability)
  as.data.frame(data)
}

#' The same with factors of 50 and 30 levels, and 5% of rows incomplete
#' @inheritParams simulate_numbers
simulate_factors <- function(rows, columns, seed = 2) {
  data <- simulate_numbers(rows, columns, seed = seed)
  data$state <- factor(sample(50, rows, replace = TRUE, prob = sqrt(1:50)))
  data$industry <- factor(sample(30, rows, replace = TRUE))
  for (name in c("x1", "x2", "x3", "x4", "state")) {
    data[[name]][runif(rows) < 0.01] <- NA
  }
  data
}

#' The formula of an outcome on every predictor in the data
#' @param outcome String.
#' @param data Data frame.
all_predictors <- function(outcome, data) {
  reformulate(setdiff(names(data), c("y", "event")), outcome, env = globalenv())
}
