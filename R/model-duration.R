#' Parametric models of a duration
#'
#' Regression for the time until an event, under a chosen shape of the hazard.
#'
#' | `distribution` | The hazard | Coefficients are effects on | Last |
#' |---|---|---|---|
#' | `"weibull"` | rises or falls as a power of time | log time | `log_sigma` |
#' | `"exponential"` | is constant | log time | |
#' | `"lognormal"`, `"loglogistic"` | may rise and then fall | log time | `log_sigma` |
#' | `"gompertz"` | rises or falls exponentially | the log hazard | `shape` |
#' | `"piecewise"` | is constant between `breaks` | the log hazard | each later piece |
#'
#' The first four have the coefficients of `survival::survreg()`, so a positive one means a
#' longer wait. In the last two it means a higher hazard, and a shorter wait.
#'
#' @inheritParams fit_logit
#' @param formula A formula whose outcome is a [duration][durations]. Late entry and left and
#'   interval censoring are allowed.
#' @param distribution String.
#' @param breaks Numeric vector, for `"piecewise"`: the times at which the hazard changes.
#' @param event,censored Values of the status that mark the event, and censoring. See [durations].
#' @param id A column of `data` that marks one case's spells.
#' @return A fit. Its `"response"` is the median duration.
#' @seealso [durations] for what it predicts, [time_ratios()], [hazard_ratios()]
#' @references Kalbfleisch, J. D. and Prentice, R. L. (2002). *The Statistical Analysis of
#'   Failure Time Data*, 2nd edition. Wiley.
#' @examples
#' fit <- fit_duration(Surv(week, arrested) ~ aid + age + convictions, prisoners)
#' fit
#' time_ratios(fit)
#' adjusted_means(fit, ~aid, type = "survival", times = 52)
#' @export
fit_duration <- function(formula, data = NULL, ..., distribution = "weibull", breaks = NULL,
                         event = NULL, censored = NULL, id = NULL, weights = NULL, subset = NULL,
                         na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
                         weight_type = NULL, vcov = "model", cluster = NULL, start = NULL,
                         control = list()) {
  request <- read_request("fit_duration", match.call(), environment(), parent.frame())
  name <- check_choice(
    distribution, c("weibull", "exponential", "lognormal", "loglogistic", "gompertz", "piecewise")
  )
  if (is.null(breaks) == (name == "piecewise")) {
    abort(
      "bad_argument",
      "{.arg breaks} goes with {.code distribution = \"piecewise\"}, which needs it."
    )
  }
  options <- list(event = event, censored = censored, takes_bounds = TRUE, breaks = breaks)
  new_fit(request, sub("exponential", "constant_hazard", name), options, start, control)
}

#' The description of a parametric model of durations
#' @param name String: its family.
#' @param title String.
#' @param ancillary Character vector: the names of its last parameters.
#' @noRd
duration_description <- function(name, title, ancillary) {
  extend(
    spells_description(),
    classes = "socreg_duration", family = name,
    can = c("likelihood", "scores", "infinite", "restart", "link_scale"),
    title = function(fit) paste(title, "regression of a duration, by maximum likelihood"),
    specify = specify_duration,
    indexes = function(fit) {
      c(list(list(design = fit_design(fit))), lapply(ancillary, ancillary_index, is_tested = TRUE))
    },
    starts = function(fit, model) {
      rate <- log(fit$solution$outcome[["events"]] / max(fit$solution$outcome[["time"]], 1e-300))
      level <- level_start(fit, model, if (can(fit, "accelerated")) -rate else rate)
      list(c(level, numeric(length(model$indexes) - 1)))
    },
    targets = duration_types, residuals = duration_residuals, sampler = duration_sampler,
    tests = "link_test"
  )
}

#' The description of a model in which predictors stretch time
#' @inheritParams duration_description
#' @noRd
accelerated_description <- function(name, title, ancillary = "log_sigma") {
  extend(
    duration_description(name, title, ancillary),
    can = "accelerated", ratio = list(name = "Time ratio"), counterpart = duration_counterpart,
    heading = function(fit) c(spells_heading(fit), "Effects on" = "the log of time"),
    boundaries = list(
      "log_sigma falls" = c(
        "Sigma runs to 0: the predictors give each event's time exactly, so there are no errors.",
        "Use fewer predictors, or `distribution = \"exponential\"`."
      ),
      "log_sigma rises" = c(
        "Sigma runs to infinity, so the data say nothing about when events come.",
        "Use another distribution."
      )
    ),
    without_index = "log_sigma rises",
    sigma = function(fit) if (length(ancillary) > 0) last_sigma(fit) else 1,
    statistics = function(fit) {
      c(likelihood_lines(fit), if (length(ancillary) > 0) ancillary_line(fit, 1, "Sigma", exp))
    }
  )
}

description_weibull <- function() {
  extend(
    accelerated_description("weibull", "Weibull"),
    can = "proportional", holds = list(model = "constant_hazard", at = 0),
    lineage = "constant_hazard",
    log_hazard_ratios = function(fit, slopes) {
      found <- coefficient_results(fit, c(slopes, length(fit$coefficients)))
      sigma <- found[nrow(found), ]
      found <- found[-nrow(found), , drop = FALSE]
      -(found - outer(found[, 1], replace(sigma, 1, 0))) / exp(sigma[1])
    }
  )
}

description_constant_hazard <- function() {
  extend(
    accelerated_description("constant_hazard", "Exponential", character()),
    can = "proportional",
    log_hazard_ratios = function(fit, slopes) -coefficient_results(fit, slopes)
  )
}

description_lognormal <- function() {
  accelerated_description("lognormal", "Lognormal")
}

description_loglogistic <- function() {
  accelerated_description("loglogistic", "Log-logistic")
}

description_gompertz <- function() {
  unbounded <- c(
    "The shape runs to infinity, so the events all come at one end of the time observed.",
    "Use another distribution."
  )
  extend(
    on_hazard_scale(duration_description("gompertz", "Gompertz", "shape")),
    boundaries = list("shape rises" = unbounded, "shape falls" = unbounded),
    without_index = c("shape rises", "shape falls")
  )
}

description_piecewise <- function() {
  extend(
    on_hazard_scale(duration_description("piecewise", "Piecewise exponential", NULL)),
    specify = specify_pieces, nest_baseline = nest_pieces,
    indexes = function(fit) {
      c(
        list(list(design = fit_design(fit))),
        lapply(
          piece_names(fit$spec$options$breaks)[-1], ancillary_index,
          title = "Later pieces, against the first", is_tested = TRUE
        )
      )
    }
  )
}

#' The checks of a new parametric fit
#' @param fit A fit that is not yet solved.
#' @noRd
specify_duration <- function(fit) {
  frame <- fit$frame
  if (length(strata_positions(frame)) > 0) {
    abort(
      "bad_formula", "A parametric model has one baseline, so it takes no {.fn strata}.",
      i = "Use the variable as a predictor, or use {.fn fit_cox}."
    )
  }
  if (can(fit, "accelerated")) {
    refuse_spells(
      frame, frame$spells$upper == 0, "An event comes at time 0",
      "This model takes the log of time. Give such events a time within the first unit."
    )
  }
  specify_spells(fit)
}

#' The same for a piecewise model, each of whose pieces needs an event
#' @inheritParams specify_duration
#' @noRd
specify_pieces <- function(fit) {
  breaks <- check_breaks(fit$spec$options$breaks)
  fit$spec$options$breaks <- breaks
  frame <- fit$frame
  rows <- weighted_rows(frame)
  rows <- rows[frame$spells$cause[rows] == 1]
  piece <- function(times) findInterval(times[rows], breaks, left.open = TRUE) + 1L
  last <- piece(frame$spells$upper)
  first <- pmin(last, findInterval(frame$response[rows], breaks) + 1L)
  count <- length(breaks) + 1
  open <- cumsum(tabulate(first, count) - tabulate(last + 1L, count))
  for (name in piece_names(breaks)[open == 0]) {
    abort(
      "bad_argument", "No event falls in {name}, so its hazard would be 0.",
      i = "Leave out one of the {.arg breaks} beside it."
    )
  }
  fit <- specify_duration(fit)
  fit$spec$fixed_responses <- c(fit$spec$fixed_responses, as.list(breaks))
  fit
}

#' A piecewise model's later pieces as a finer one's
#' @param smaller,larger Fits.
#' @noRd
nest_pieces <- function(smaller, larger) {
  coarse <- smaller$spec$options$breaks
  fine <- larger$spec$options$breaks
  if (!all(coarse %in% fine)) {
    abort("not_nested", "The models are not nested: the larger lacks some of the other's breaks.")
  }
  outer(findInterval(fine, coarse), seq_along(coarse), "==") + 0
}

#' The inner breaks between some pieces of time
#' @param breaks The user's argument, with or without 0 and Inf.
#' @noRd
check_breaks <- function(breaks) {
  if (!is.numeric(breaks) || anyNA(breaks) || any(breaks < 0) || length(breaks) > 50) {
    abort("bad_argument", "{.arg breaks} must be up to 50 times, 0 or more.")
  }
  sort(unique(breaks[breaks > 0 & breaks < Inf]))
}

#' What to call the pieces between some breaks
#' @param breaks Numeric vector.
#' @noRd
piece_names <- function(breaks) {
  paste0("time(", c(0, breaks), ",", c(breaks, Inf), "]")
}
