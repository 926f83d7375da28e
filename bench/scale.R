# Time, and peak memory beyond the data as Linux counts it, in a fresh process.

#' Seconds and extra bytes for each of some fits
#' @param rows,columns Integers.
#' @param fitters Character vector.
#' @param levels Integer: the levels of one more factor, or 0 for none.
measure_fits <- function(rows, columns, fitters, levels = 0) {
  callr::r(function(rows, columns, fitters, levels) {
    source("bench/data.R", local = TRUE)
    resident <- function(field) {
      1024 * as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE)))
    }
    data <- simulate_numbers(rows, columns)
    if (levels > 0) data$place <- factor(sample(levels, rows, replace = TRUE))
    options(socreg.threads = 2)
    sapply(fitters, function(name) {
      formula <- all_predictors(if (name == "fit_ols") "y" else "event", data)
      fitter <- getExportedValue("socreg", name)
      gc()
      writeLines("5", "/proc/self/clear_refs")
      before <- resident("VmRSS")
      seconds <- system.time(summary(fitter(formula, data)), gcFirst = FALSE)[["elapsed"]]
      bytes <- resident("VmHWM") - before
      if (seconds < 3) {
        seconds <- median(replicate(5, system.time(summary(fitter(formula, data)))[["elapsed"]]))
      }
      c(seconds = seconds, bytes = bytes)
    })
  }, list(rows, columns, fitters, levels))
}

if (is_wanted("scale")) {
  start_table("Scale", c("Seconds", "Megabytes beyond the data", "Bytes a row"))
  both <- c("fit_ols", "fit_logit")
  cases <- list(
    list(1e6, 20, both), list(1e7, 20, both), list(5e7, 10, "fit_logit"), list(1e6, 10, both, 3000)
  )
  for (case in cases) {
    found <- do.call(measure_fits, case)
    for (name in colnames(found)) {
      cat(sprintf(
        "| `%s`, %s by %d%s | %s | %s | %s |\n", name, figure_in_full(case[[1]]), case[[2]],
        if (length(case) > 3) " and a factor of 3,000 levels" else "", figure(found[1, name]),
        figure(found[2, name] / 1e6), figure(found[2, name] / case[[1]])
      ))
    }
  }
}
