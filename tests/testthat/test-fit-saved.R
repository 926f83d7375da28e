test_that("fits saved in every format open whole", {
  for (version in seq_len(format_version)) {
    saved <- readRDS(test_path("fixtures", sprintf("fits-%d.rds", version)))
    for (k in seq_along(saved$fits)) {
      fit <- saved$fits[[k]]
      expect_equal(saved_results(fit), saved$results[[k]], tolerance = 1e-10)
      expect_output(print(summary(fit)), "SE")
      expect_equal(coef(estimate(fit)), coef(fit), tolerance = 1e-6)
    }
  }
})
