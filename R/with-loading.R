# Methods that are registered when another package loads. NAMESPACE cannot hold these, because
# their generics are internal, or are missing from some versions.

# Generics that are answered by a fit's twin, under what each assumes (see core-twin.R).
twin_generics <- list(
  base = list(estimates = "kappa"),
  stats = list(
    estimates = c("alias", "case.names", "dummy.coef", "effects", "proj"),
    variance = "profile"
  ),
  car = list(
    estimates = "hccm",
    cases = c(
      "avPlot", "avPlots", "ceresPlot", "ceresPlots", "crPlot", "crPlots", "dfbetaPlots",
      "dfbetasPlots", "infIndexPlot", "influencePlot", "inverseResponsePlot", "leveragePlot",
      "mcPlot", "mcPlots", "mmp", "qqPlot", "sigmaHat", "spreadLevelPlot"
    ),
    independence = c(
      "Boot", "boxCox", "durbinWatsonTest", "leveneTest", "ncvTest", "outlierTest", "powerTransform"
    ),
    variance = c(
      "brief", "confidenceEllipse", "confidenceEllipses", "Predict", "residualPlot",
      "residualPlots", "S"
    )
  ),
  clubSandwich = list(
    estimates = c("model_matrix", "residuals_CS", "targetVariance", "v_scale", "weightMatrix")
  ),
  performance = list(
    cases = c(
      "check_distribution", "check_model", "check_outliers", "check_predictions",
      "check_zeroinflation", "performance_logloss", "performance_mae",
      "r2_coxsnell", "r2_efron", "r2_kullback", "r2_mcfadden", "r2_mckelvey", "r2_nagelkerke",
      "r2_tjur"
    ),
    independence = c(
      "check_autocorrelation", "check_heteroscedasticity", "check_homogeneity", "check_normality",
      "check_overdispersion", "check_residuals"
    )
  )
)

# Generics that are answered by our function `<generic>.socreg_fit`.
late_generics <- list(
  broom.helpers = c(
    "model_get_coefficients_type", "model_get_model_matrix", "model_get_n", "model_get_terms",
    "model_get_xlevels"
  ),
  ggeffects = "get_predictions", marginaleffects = "sanitize_model_specific",
  modelsummary = "glance_custom_internal", sandwich = "vcovBS"
)

#' A method that runs a generic on the twin of its first argument
#' @param generic Function.
#' @param name String: its name.
#' @param needs String: one of `twin_needs`.
#' @noRd
twin_method <- function(generic, name, needs) {
  force(generic)
  what <- paste0("`", name, "()`")
  first <- as.name(names(formals(generic))[1])
  rlang::new_function(
    c(formals(generic)[1], formals(function(...) NULL)),
    bquote({
      .(first) <- base_twin(.(first), what, .(needs))
      generic(.(first), ...)
    })
  )
}

#' Register those methods for the generics that a loaded package has
#' @param package String.
#' @param ... What the hook passes on.
#' @noRd
register_methods <- function(package, ...) {
  namespace <- asNamespace(package)
  is_there <- function(names) intersect(names, names(namespace))
  for (needs in names(twin_generics[[package]])) {
    for (name in is_there(twin_generics[[package]][[needs]])) {
      registerS3method(name, "socreg_fit", twin_method(namespace[[name]], name, needs), namespace)
    }
  }
  for (name in is_there(late_generics[[package]])) {
    registerS3method(name, "socreg_fit", get(paste0(name, ".socreg_fit")), namespace)
  }
}

.onLoad <- function(libname, pkgname) {
  promise_descriptions()
  for (package in union(names(twin_generics), names(late_generics))) {
    setHook(packageEvent(package, "onLoad"), register_methods)
    if (isNamespaceLoaded(package)) register_methods(package)
  }
  # marginaleffects takes other packages' models only if this option lists them.
  known <- getOption("marginaleffects_model_classes")
  options(marginaleffects_model_classes = union(known, "socreg_fit"))
}
