# Runs every benchmark and prints Markdown tables. bench/run calls this.
# SOCREG_BENCH_ONLY, a regular expression, selects rows by their labels, and
# SOCREG_BENCH_ROWS, such as "213,4095", the sizes.
library(socreg)
options(socreg.threads = 2)
fixest::setFixest_nthreads(2)
fixest::setFixest_notes(FALSE)
collapse::set_collapse(nthreads = 2)

for (file in c("data", "timing", "fits", "models", "durations", "tools", "scale")) {
  source(file.path("bench", paste0(file, ".R")))
}

cat("\n", R.version.string, "; ", basename(extSoftVersion()[["BLAS"]]), "\n", sep = "")
base <- rownames(installed.packages(priority = "base"))
for (package in setdiff(sort(loadedNamespaces()), base)) {
  cat(package, " ", format(packageVersion(package)), ", ", sep = "")
}
cat("\n")
