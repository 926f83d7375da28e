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

#' A survey with an outcome for every model: skewed, correlated and integer columns,
#' factors, 5% of rows incomplete, weights, clusters and a rare event
#' @inheritParams simulate_numbers
simulate_survey <- function(rows, seed = 8) {
  data <- simulate_numbers(rows, 6, seed = seed)
  data$x1 <- data$x1 / 20000
  data$sex <- factor(sample(c("female", "male"), rows, replace = TRUE))
  data$region <- factor(sample(letters[1:4], rows, replace = TRUE, prob = 4:1 + 2))
  index <- (data$y - 100) / 40 + (data$x3 - 3) / 2 + 0.3 * (data$sex == "male")
  error <- rnorm(rows)
  data <- within(data, {
    w <- rgamma(rows, 4, 4)
    school <- sample(max(30, rows %/% 50), rows, replace = TRUE)
    rare <- as.integer(index + rlogis(rows) > if (rows < 1000) 2 else 3.8)
    rating <- cut(index + rlogis(rows), c(-Inf, -1.5, -0.3, 0.6, 1.8, Inf), letters[1:5])
    choice <- factor(max.col(cbind(0, index, -index, index / 2) - log(rexp(4 * rows))))
    visits <- rnbinom(rows, 2, mu = exp(0.8 + index / 2))
    trips <- visits * (rlogis(rows) > -1 - index)
    spent <- pmax(0, 0.5 + index + error)
    score <- abs(2 + index + error)
    chosen <- 0.3 + (x2 - 45) / 15 + index / 2 + 0.5 * error + 0.87 * rnorm(rows) > 0
    pay <- ifelse(chosen, 2 + index + error, NA)
  })
  for (name in c("x1", "x4", "region")) data[[name]][runif(rows) < 0.05 / 3] <- NA
  data
}

#' An outcome's formula in that survey, with 11 slopes and an interaction among them
#' @param outcome String.
survey_formula <- function(outcome) {
  reformulate(c(paste0("x", 1:6), "sex", "region", "sex:x3"), outcome, env = globalenv())
}
