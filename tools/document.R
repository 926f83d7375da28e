# Writes NAMESPACE, man/ and the Rcpp exports. It uses the last build of src/.
Rcpp::compileAttributes()
roxygen2::roxygenise(load_code = function(path) {
  pkgload::load_all(path, compile = FALSE, helpers = FALSE, quiet = TRUE)$env
})
