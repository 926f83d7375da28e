# What happens when the package loads.

.onLoad <- function(libname, pkgname) {
  promise_descriptions()
  # marginaleffects takes other packages' models only if this option lists them.
  known <- getOption("marginaleffects_model_classes")
  options(marginaleffects_model_classes = union(known, "socreg_fit"))
}
