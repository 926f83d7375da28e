# A model is one description, which a fit finds by name so that it holds no code. The
# function `description_<name>()` of a model-* file gives it. Tools read it with
# `model_of()`, `can()` and `need()`, and what it does not declare is refused.

# What a model can declare. Each is put as it completes "... applies only to".
abilities <- c(
  inference = "estimates that are not biased on purpose",
  likelihood = "models with a likelihood", penalty = "penalised likelihoods",
  expected = "models with an expected information", leverage = "models with leverages",
  scores = "least squares or an ordinary maximum likelihood fit",
  deviance = "models with a saturated model", infinite = "likelihoods that may have no maximum",
  restart = "models that one run of the solver fits", second_formula = "models of two parts",
  link_scale = "models whose mean is a fixed function of one index",
  squares = "least squares", linear = "linear models", ordinary = "linear least squares",
  standardizing = "linear and binary models", binary = "models of a binary outcome",
  binary_link = "logit, probit and the other binary links",
  calibration = "binary and multinomial likelihoods", categories = "models of categories",
  contrasts = "multinomial models", thresholds = "ordinal models", counts = "count models",
  limits = "models of an outcome with limits", two_margins = "tobit and Cragg models",
  selection = "Heckman's model", durations = "models of durations",
  accelerated = "models in which predictors stretch time",
  proportional = "models of proportional hazards", risk_sets = "Cox's model and its kin",
  periods = "models in discrete time", subhazard = "Fine and Gray's model"
)

#' The description that every other extends: a likelihood that declares nothing
#'
#' A model must add its engine `family`, `title(fit)`, `code_outcome(frame, options)`,
#' `starts(fit, model)`, `targets(fit)`, `sampler(fit)` and `measures(fit)`. Fields that are
#' `NULL` here are explained where they are read.
#' @noRd
plain_description <- function() {
  unchanged <- function(fit) fit
  nothing <- function(fit, ...) NULL
  list(
    can = list(), classes = "socreg_likelihood",
    # Its specification: checks of a new fit; its indexes, given the first design.
    specify = unchanged, indexes = function(fit) list(list(design = fit_design(fit))),
    # Its estimation: estimated weights; the outcome in brief; the solution; last touches.
    reweigh = unchanged, summarise = nothing, estimate = estimate_likelihood, finish = unchanged,
    information = "observed", is_canonical = FALSE, null = climb_null, condense = nothing,
    # A likelihood whose unit is not a row gives a fit whose rows have its scores.
    saturated = function(fit) 0, by_rows = unchanged,
    # Its boundaries: the search for one; what to say of it; how its indexes go to infinity.
    unbounded = follow_unbounded, ridge = nothing, vanished = nothing, boundaries = list(),
    margins = separate_margins, peak_mark = function(start) "", notices = nothing,
    # What it predicts and prints.
    residual_types = "response", residuals = plain_residuals, observed = "response",
    latent = function(fit) integer(), tests = character(),
    heading = nothing, statistics = likelihood_lines, details = nothing, table_note = nothing,
    # Other packages, and fits of the first format.
    tidy_columns = nothing, upgrade = function(fit, old) fit
  )
}

#' A description with some fields replaced, and some abilities added or taken away
#' @param description A description.
#' @param ... Its new fields.
#' @param can,cannot Character vectors: names of `abilities`.
#' @param classes Character vector: the classes that its fits gain, for users' own methods.
#' @noRd
extend <- function(description, ..., can = NULL, cannot = NULL, classes = NULL) {
  stopifnot(c(can, cannot) %in% names(abilities))
  description$can[can] <- TRUE
  description$can[cannot] <- NULL
  description$classes <- c(classes, description$classes)
  replace(description, ...names(), list(...))
}

descriptions <- new.env(parent = emptyenv())

#' Make each description ready to be built when it is first read
#' @noRd
promise_descriptions <- function() {
  lapply(ls(topenv(), pattern = "^description_"), function(name) {
    delayedAssign(sub("description_", "", name), get(name)(), assign.env = descriptions)
  })
}

#' Every model's description, by name
#' @noRd
all_descriptions <- function() {
  mget(ls(descriptions), descriptions)
}

#' The description of a fit's model
#' @param fit A fit.
#' @noRd
model_of <- function(fit) {
  descriptions[[.subset2(fit, "spec")$model]]
}

#' Does a fit's model declare an ability?
#' @param fit A fit.
#' @param ability String: a name of `abilities`.
#' @noRd
can <- function(fit, ability) {
  !is.null(descriptions[[.subset2(fit, "spec")$model]]$can[[ability]])
}

#' A user's fit with its data intact, whose model has the ability that a statistic needs
#' @param fit The user's value.
#' @inheritParams can
#' @param what String: the statistic, to start a sentence.
#' @noRd
need <- function(fit, ability, what) {
  fit <- check_intact(fit)
  if (!can(fit, ability)) {
    abort(
      "invalid_statistic", "{what} applies only to {abilities[[ability]]}.",
      x = "This fit is: {model_title(fit)}."
    )
  }
  fit
}
