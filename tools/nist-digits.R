# Prints the validation vignette's table of correct digits on NIST's linear sets.
# SOCREG_REFERENCE names the folder that holds nist/.
library(socreg)
read_nist <- function(name) {
  read.csv(file.path(Sys.getenv("SOCREG_REFERENCE"), "nist", paste0(name, ".csv")))
}

#' The fewest correct digits in a fit's coefficients, and in its standard errors
#' @param fit A fit from socreg or `lm`.
#' @param truth Data frame of certified values.
correct_digits <- function(fit, truth) {
  exact <- cbind(truth$estimate, truth$std_error)
  error <- abs(coef(summary(fit))[, 1:2, drop = FALSE] - exact) / ifelse(exact == 0, 1, abs(exact))
  sprintf("%.1f", pmin(15, -log10(apply(error, 2, max))))
}

sets <- read_nist("summary")
certified <- read_nist("certified")
for (k in seq_len(nrow(sets))) {
  name <- sets$dataset[k]
  digits <- sapply(c(fit_ols, lm), function(fitter) {
    tol <- if (name == "Filip") 1e-12 else 1e-7
    suppressWarnings(correct_digits(
      fitter(as.formula(sets$formula[k]), read_nist(name), tol = tol),
      certified[certified$dataset == name, ]
    ))
  })
  cat("|", paste(c(name, t(digits)), collapse = " | "), "|\n")
}
