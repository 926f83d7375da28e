# Peak memory beyond the data, as Linux counts it, in a fresh process for each fit.

#' Bytes for each row by which one fit raises the process's peak resident size
#' @param fitter String: a fitter's name.
#' @param outcome String.
#' @param path String: a file that holds the data.
extra_bytes <- function(fitter, outcome, path) {
  callr::r(function(fitter, outcome, path) {
    resident <- function(field) {
      line <- grep(field, readLines("/proc/self/status"), value = TRUE)
      1024 * as.numeric(gsub("\\D", "", line))
    }
    data <- readRDS(path)
    fit <- getExportedValue("socreg", fitter)
    formula <- reformulate(grep("^x", names(data), value = TRUE), outcome)
    gc()
    writeLines("5", "/proc/self/clear_refs")
    before <- resident("VmRSS")
    summary(fit(formula, data))
    (resident("VmHWM") - before) / nrow(data)
  }, list(fitter, outcome, path))
}

if (grepl(Sys.getenv("SOCREG_BENCH_ONLY"), "memory")) {
  cat(
    "\n## Memory\n\n| Fit, 1,000,000 by 20 | Bytes a row beyond the data | Goal |\n|---|--:|--:|\n"
  )
  path <- tempfile()
  saveRDS(simulate_numbers(1e6, 20, "scobit"), path, compress = FALSE)
  for (fitter in c("fit_ols", "fit_logit", "fit_probit", "fit_cloglog", "fit_scobit")) {
    bytes <- extra_bytes(fitter, if (fitter == "fit_ols") "y" else "event", path)
    cat(sprintf("| `%s` | %.1f | 40 |\n", fitter, bytes))
  }
}
