test_that("add1 and step choose as they do for base R's fits", {
  data <- limited_survey()
  scope <- ~ x + z + group + age + urban
  pairs <- list(
    list(fit_ols(y ~ age, data), lm(y ~ age, data)),
    list(fit_logit(event ~ age, data), glm(event ~ age, binomial, data))
  )
  for (pair in pairs) {
    test <- if (inherits(pair[[2]], "glm")) "LRT" else "F"
    expect_close(add1(pair[[1]], scope), add1(pair[[2]], scope, test = test), 1e-5)
    expect_close(
      coef(step(pair[[1]], scope, trace = 0)), coef(step(pair[[2]], scope, trace = 0)), 1e-6
    )
  }
  chosen <- step(fit_ordinal(rating ~ age + z, data), scope, trace = 0, k = 6)
  expect_true("x" %in% names(coef(chosen)) && !"age" %in% names(coef(chosen)))
  data$z[1] <- NA
  expect_error(add1(fit_ols(y ~ x, data), ~ . + z), class = "socreg_different_rows")
})

test_that("simulate draws as it does for base R's fits, and keeps the session's stream", {
  withr::local_seed(1)
  before <- .Random.seed
  expect_as_base(function(fit) simulate(fit, 2, seed = 4), pairs = base_pairs()[1:3])
  expect_identical(.Random.seed, before)
})

test_that("refitting a simulated outcome recovers each model's coefficients", {
  data <- limited_survey(4000)
  for (name in names(limited_models)) {
    fit <- fit_model(name, data, "x")
    drawn <- data
    drawn[[limited_models[[name]][[2]]]] <- simulate(fit, seed = 2)$sim_1
    drawn$chosen <- !is.na(drawn$pay)
    again <- fit_model(name, drawn, "x")
    expect_lt(max(abs(coef(again) - coef(fit)) / errors_of(again)), 4, label = name)
  }
})

test_that("fits by group, and ggplot2's smooths, are base R's", {
  slopes <- vapply(
    split(professors, ~rank), function(x) coef(lm(salary ~ years_since_phd, x))[[2]], 0
  )
  fits <- lapply(split(professors, ~rank), fit_ols, formula = salary ~ years_since_phd)
  expect_close(sapply(fits, coef)[2, ], slopes)
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(professors, rank)
  expect_close(
    dplyr::summarise(grouped, b = coef(fit_ols(salary ~ years_since_phd))[[2]])$b, slopes
  )
  skip_if_not_installed("ggplot2")
  smooth <- function(...) {
    plot <- ggplot2::ggplot(
      wives, ggplot2::aes(age, as.numeric(working == "yes"), colour = college)
    )
    ggplot2::layer_data(plot + ggplot2::geom_smooth(formula = y ~ x, ...))[c("y", "ymin", "ymax")]
  }
  expect_close(
    smooth(method = fit_logit), smooth(method = glm, method.args = list(family = binomial)), 1e-4
  )
  expect_close(smooth(method = fit_ols), smooth(method = lm))
})

test_that("loading socreg loads none of the packages that it has methods for", {
  skip_if_not_installed("callr")
  skip_if(nzchar(Sys.getenv("SOCREG_SANITIZED")) || pkgload::is_dev_package("socreg"))
  loaded <- callr::r(function() {
    library(socreg)
    loadedNamespaces()
  })
  suggested <- trimws(sub("\\(.*", "", strsplit(packageDescription("socreg")$Suggests, ",")[[1]]))
  expect_length(intersect(loaded, suggested), 0)
})

test_that("simulated rows have distinct names, even if the outcome's repeat", {
  y <- c(a = 1, a = 3, b = 2, c = 5)
  x <- 1:4
  expect_identical(rownames(simulate(fit_ols(y ~ x), seed = 1)), c("a", "a.1", "b", "c"))
})
