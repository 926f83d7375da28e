#' The linear probability model
#'
#' Fits \eqn{P = x'b} to a binary outcome by least squares. Each coefficient is a
#' change in probability, which is easy to read. But the model can predict below 0
#' or above 1, and its error variance, \eqn{P(1 - P)}, is not constant. The
#' printout counts the impossible predictions.
#'
#' @inheritParams fit_logit
#' @param vcov String, as for [fit_ols()]. The default is `"HC1"`, because the
#'   errors cannot have equal variances, unless there are clusters or sampling weights.
#'   `"model"` gives [lm()]'s standard errors, as in the book's Table 7.1.
#' @param method String: `"ols"`, or `"wls"` for Goldberger's two steps, which
#'   weight each row by \eqn{1 / (\hat P (1 - \hat P))} from the OLS fit. A row
#'   with \eqn{\hat P} under 0.01 or over 0.99 is kept, and weighted as if it were on that
#'   bound. It warns if many are near 0 or 1.
#' @inherit fit_ols return
#' @details A grouped outcome is split into a row of events and a row of other
#'   cases for each group, and fitted values and residuals follow those rows.
#' @references DeMaris (2004), chapter 7.
#'
#' Goldberger, A. S. (1964). *Econometric Theory*. Wiley.
#' @examples
#' fit_lpm(working ~ young_children + age + other_income, wives)
#' fit_lpm(working ~ young_children + age + other_income, wives, method = "wls")
#' @export
fit_lpm <- function(formula, data = NULL, ..., weights = NULL, subset = NULL,
                    na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
                    weight_type = NULL, vcov = NULL, cluster = NULL, event = NULL,
                    method = c("ols", "wls")) {
  request <- read_request("fit_lpm", match.call(), environment(), parent.frame())
  request$vcov <- vcov %||% "model"
  new_fit(request, "lpm", list(
    tol = rank_tolerance, event = event, is_robust = is.null(vcov),
    is_weighted = check_choice(method, c("ols", "wls")) == "wls"
  ))
}

description_lpm <- function() {
  binary <- binary_outcome_fields()
  linear_description(
    "socreg_lpm",
    can = "binary", specify = specify_lpm,
    title = function(fit) {
      sub("Linear regression", "Linear probability model", description_ols()$title(fit))
    },
    code_outcome = binary$code_outcome, summarise = binary$summarise, heading = binary$heading,
    sampler = binary$sampler, details = impossible_lines,
    reweigh = function(fit) {
      if (fit$spec$options$is_weighted) reweigh(fit, probability_weights) else fit
    },
    finish = function(fit) {
      fit$solution$impossible <- count_impossible(fit, predict_rows(fit, fit$frame)$estimate)
      fit
    },
    notices = function(fit) {
      list(exact_fit = exact_fit_notice(fit), extreme_weights = extreme_weights_notice(fit))
    },
    upgrade = function(fit, old) {
      fit$spec$options$is_weighted <- !is.null(old$weighting)
      fit
    }
  )
}

#' A new linear probability model, with its default variance and a row for each outcome
#' @param fit An unsolved fit.
#' @noRd
specify_lpm <- function(fit) {
  if (fit$spec$options$is_robust && !is_complex_sample(fit)) fit$spec$vcov <- "HC1"
  if (is_grouped(fit$frame)) {
    fit$frame <- c(split_trials(fit$frame), list(unsplit = fit$frame))
    fit$spec$na.action <- NULL
  }
  if (fit$spec$options$is_weighted && weighs_as(fit$frame, "precision")) {
    abort(
      "bad_weights", "{.code method = \"wls\"} estimates the precision weights itself.",
      i = "Say whether {.arg weights} are frequencies or sampling weights, with {.arg
           weight_type}."
    )
  }
  fit
}

# A fitted probability this close to a bound is on it but for rounding.
bound_rounding <- 1e-10

#' How many cases have fitted values below 0 and above 1, and their range
#' @param fit A fit.
#' @param p Numeric vector: its fitted values.
#' @noRd
count_impossible <- function(fit, p) {
  frame <- fit$frame
  cases <- take_rows(frame_counts(frame), frame$rows)
  if (!is.null(frame$weights)) {
    has_weight <- row_weights(frame) > 0
    p <- p[has_weight]
    cases <- cases[has_weight]
  }
  count <- function(is_outside) if (is.null(cases)) sum(is_outside) else sum(cases[is_outside])
  c(
    below = count(p < -bound_rounding), above = count(p > 1 + bound_rounding),
    lowest = min(p), highest = max(p)
  )
}

#' The weights of the second step
#' @inheritParams variance_model
#' @noRd
probability_weights <- function(ols) {
  p <- predict_rows(ols, ols$frame)$estimate
  count <- function(is_counted) {
    tally(ols$frame, over_data_rows(is_counted, ols$frame), frame_counts(ols$frame))$total
  }
  bounded <- pmin(pmax(p, 0.01), 0.99)
  list(
    precisions = 1 / (bounded * (1 - bounded)), phrase = "1 / (P (1 - P)), with P from the OLS fit",
    moved = count(bounded != p), extreme = count(abs(p - 0.5) > 0.45)
  )
}

#' Say that the weights of the second step make its tests unreliable
#' @param fit A fit.
#' @noRd
extreme_weights_notice <- function(fit) {
  if (isTRUE(fit$frame$weighting$extreme > 0.01 * fit$frame$n)) {
    c(
      paste(
        "P is under 0.05 or over 0.95 for", format_count(fit$frame$weighting$extreme), "cases. Their
         weights are large and poorly estimated, so tests can reject too often."
      ),
      "Use `method = \"ols\"`, whose robust errors hold, or `fit_logit()`."
    )
  }
}

#' The lines on fitted values that are no probabilities
#' @param fit A fit.
#' @noRd
impossible_lines <- function(fit) {
  found <- fit$solution$impossible
  moved <- fit$frame$weighting$moved
  wrap(exdent = 2, c(
    paste0(
      "Fitted values outside [0, 1]: ", format_count(found[["below"]] + found[["above"]]),
      " of ", format_count(fit$frame$n), " (", format_count(found[["below"]]), " below 0, ",
      format_count(found[["above"]]), " above 1). They run from ",
      format_fixed(found[["lowest"]]), " to ", format_fixed(found[["highest"]]), "."
    ),
    if (isTRUE(moved > 0)) {
      paste0(
        "In the OLS step, P was under 0.01 or over 0.99 for ", format_count(moved),
        " cases. Those were kept, and weighted as if P were 0.01 or 0.99."
      )
    }
  ))
}
