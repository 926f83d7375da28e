# The reference files cannot be redistributed, so tests that need them skip
# unless SOCREG_REFERENCE names their folder.
reference <- function(...) {
  folder <- Sys.getenv("SOCREG_REFERENCE")
  skip_if(!nzchar(folder), "SOCREG_REFERENCE is not set")
  utils::read.csv(file.path(folder, ...))
}

# Published figures for one case, as text, named by what follows "quantity:".
published <- function(case, quantity) {
  reference("published.csv")
  table <- utils::read.csv(
    file.path(Sys.getenv("SOCREG_REFERENCE"), "published.csv"),
    colClasses = "character"
  )
  rows <- table[table$case == case & sub(":.*", "", table$quantity) == quantity, ]
  stopifnot(nrow(rows) > 0)
  stats::setNames(rows$value, sub("^[^:]*:", "", rows$quantity))
}

# A simulated survey with every kind of column.
simulated_survey <- function(n = 300, seed = 1, missing = 0) {
  withr::local_seed(seed)
  pick <- function(x) sample(x, n, replace = TRUE)
  data <- data.frame(
    x = rnorm(n), z = rexp(n) + 1, age = pick(18:80),
    group = factor(pick(c("b", "a", "c")), levels = c("b", "a", "c")),
    region = pick(c("north", "south", "east", "west", "centre", "isles", "coast")),
    grade = ordered(pick(c("low", "mid", "top"))),
    urban = pick(c(TRUE, FALSE)), school = pick(1:25),
    w = runif(n, 0.5, 3), count = pick(1:4)
  )
  index <- 0.6 * data$x - 0.3 * data$z + 0.4 * data$urban + (data$group == "a")
  data$y <- 2 + index + rnorm(n) * sqrt(data$z)
  data$event <- as.integer(index + rlogis(n) > 0)
  for (name in c("x", "group", "region", "y", "event")) {
    data[[name]][runif(n) < missing] <- NA
  }
  data
}

random_formula <- function(outcome) {
  pieces <- c(
    "x", "log(z)", "age", "group", "region", "grade", "urban", "poly(z, 2)",
    "splines::ns(age, 3)", "I(x^2)", "factor(count)", "scale(z)", "cbind(x, w)"
  )
  terms <- replicate(sample(1:3, 1), {
    chosen <- sample(pieces, sample(1:2, 1))
    paste(chosen, collapse = sample(c(":", "*", "/", "+"), 1))
  })
  extras <- c("0", "offset(w / 5)")[runif(2) < 0.25]
  stats::reformulate(c(terms, extras), outcome, env = globalenv())
}
