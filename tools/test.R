# Installs socreg in a temporary library and runs its tests. Tests against a peer
# that is not installed are skipped; with --all, every peer is installed first.
# --only=PATTERN runs the test files whose names match, and installs no peer.
source("tools/install.R")
suggested <- declared("Suggests")
quick <- c("testthat", "withr", "callr", "pkgload", "numDeriv", "sandwich", "lpSolve", "MASS")
only <- sub("--only=", "", grep("^--only=", commandArgs(), value = TRUE))
if (length(only) == 0) provide(if ("--all" %in% commandArgs()) suggested else suggested[quick])

library <- Sys.getenv("SOCREG_TEST_LIBRARY", tempfile("library"))
dir.create(library, showWarnings = FALSE)
.libPaths(c(library, .libPaths()))
install_socreg(library)

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat", if (length(only) > 0) only,
  package = "socreg", load_package = "installed", reporter = "summary", stop_on_failure = FALSE
))
failed <- sum(results$failed, results$error, results$warning)
cat(sprintf("%d passed, %d failed\n", sum(results$passed), failed))
quit(status = failed > 0)
