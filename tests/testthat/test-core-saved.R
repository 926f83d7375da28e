saved_files <- list.files(test_path("fixtures"), "^fits-.*rds$", full.names = TRUE)

test_that("fits saved in every format keep their results", {
  for (saved in lapply(saved_files, readRDS)) {
    for (k in seq_along(saved$fits)) {
      fit <- saved$fits[[k]]
      expect_equal(saved_results(fit), saved$results[[k]], tolerance = 1e-10)
      expect_identical(check_fit(fit)$format_version, format_version)
      expect_equal(coef(quietly(update(fit, data = model_data(fit)))), coef(fit), tolerance = 1e-6)
    }
  }
})

test_that("they work in every tool, as the same model does when fitted now", {
  withr::local_pdf(NULL)
  for (fit in readRDS(test_path("fixtures", "fits-1-more.rds"))$fits) {
    is_clustered <- !is.null(fit$frame$cluster) && !has_sampling_weights(fit)
    now <- quietly(update(fit, data = model_data(fit)))
    # A saved fit keeps its own degrees of freedom.
    now$variance$df <- fit$variance$df
    for (name in setdiff(names(every_tool), if (is_clustered) tests_by_refitting)) {
      expect_same_outcome(run_tool(name, fit), run_tool(name, now), paste(name, deparse1(fit$call)))
    }
  }
})

test_that("one saved as text opens, and one edited in place does not", {
  skip_if_not_installed("data.table")
  fit <- readRDS(test_path("fixtures", "fits-1.rds"))$fits[[1]]
  as_text <- unserialize(serialize(fit, NULL, ascii = TRUE))
  expect_close(residuals(as_text), residuals(fit), 1e-8)
  data.table::set(list2DF(.subset2(fit, "frame")$variables[1]), 1L, 1L, 1L)
  expect_error(residuals(fit), class = "socreg_data_changed")
  expect_output(print(fit), "SE")
})

test_that("a saved fit has its robust variance, and one rule for all its tests", {
  skip_if_not_installed("sandwich")
  for (fit in readRDS(test_path("fixtures", "fits-1-more.rds"))$fits) {
    if (!can(check_fit(fit), "ordinary") || !can(check_fit(fit), "inference")) next
    expect_identical(quietly(sandwich::vcovHC(fit)), quietly(sandwich::vcovHC(check_fit(fit))))
    expect_equal(refit(check_fit(fit))$variance$df, fit$variance$df)
  }
})
