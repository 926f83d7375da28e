#' Poisson and negative binomial regression
#'
#' Models a count whose mean is \eqn{\mu = e^{x'b}}. The Poisson's variance is
#' \eqn{\mu}. The negative binomial's is \eqn{\mu + \mu^2 / \theta}, which allows for
#' overdispersion; Stata's alpha is \eqn{1 / \theta}. To model a rate, add
#' `offset(log(exposure))` to the formula.
#'
#' | `zeros` | The zeros | The second part is a logit of |
#' |---|---|---|
#' | `"none"` | come from the count's own distribution | |
#' | `"truncated"` | cannot be observed | |
#' | `"inflated"` | also come from cases that could have no other count | being such a case |
#' | `"hurdle"` | are a separate choice, and the other counts are truncated | a count above 0 |
#'
#' @inheritParams fit_logit
#' @param formula A formula. With inflated zeros or a hurdle it may be `y ~ x | z`,
#'   where `z` predicts the second part. Without a bar both parts have the same terms,
#'   and an offset belongs to the count alone.
#' @param zeros String: see the table.
#' @return A fit. A negative binomial's last coefficient is `log_theta`. A two-part
#'   model's are prefixed `count_` and `zero_`, as in pscl.
#' @details A negative binomial's standard errors use the observed information, as
#'   Stata's do; `vcov = "expected"` gives those of `MASS::glm.nb()`. With `zeros = "none"` the
#'   deviance is that of [glm()] or `MASS::glm.nb()`.
#' @inheritSection limited-responses Infinite estimates
#' @inheritSection limited-responses Several peaks
#' @seealso [overdispersion_test()], [rate_ratios()], and `plot(fit, "counts")`.
#' @references DeMaris (2004), chapter 10.
#'
#' Lambert, D. (1992). Zero-inflated Poisson regression, with an application to
#' defects in manufacturing. *Technometrics*, 34, 1-14.
#'
#' Mullahy, J. (1986). Specification and testing of some modified count data models.
#' *Journal of Econometrics*, 33, 341-365.
#' @examples
#' fit_poisson(articles ~ sex + young_children + mentor_articles, biochemists)
#' fit_negbin(articles ~ sex + young_children | mentor_articles, biochemists, zeros = "hurdle")
#' @export
fit_poisson <- function(formula, data = NULL, ...,
                        zeros = c("none", "truncated", "inflated", "hurdle"), weights = NULL,
                        subset = NULL, na.action = getOption("na.action"), offset = NULL,
                        contrasts = NULL, weight_type = NULL, vcov = "model", cluster = NULL,
                        start = NULL, control = list()) {
  request <- read_request("fit_poisson", match.call(), environment(), parent.frame())
  new_fit(request, count_name("poisson", zeros), start = start, control = control)
}

#' @rdname fit_poisson
#' @export
fit_negbin <- function(formula, data = NULL, ...,
                       zeros = c("none", "truncated", "inflated", "hurdle"), weights = NULL,
                       subset = NULL, na.action = getOption("na.action"), offset = NULL,
                       contrasts = NULL, weight_type = NULL, vcov = "model", cluster = NULL,
                       start = NULL, control = list()) {
  request <- read_request("fit_negbin", match.call(), environment(), parent.frame())
  new_fit(request, count_name("negbin", zeros), start = start, control = control)
}

#' The name of a count model's description and family
#' @param distribution String: "poisson" or "negbin".
#' @param zeros The user's value.
#' @noRd
count_name <- function(distribution, zeros) {
  zeros <- check_choice(zeros, c("none", "truncated", "inflated", "hurdle"))
  if (zeros == "none") distribution else paste0(distribution, "_", zeros)
}

description_poisson <- function() {
  extend(
    plain_counts(count_description("poisson", "none")),
    information = "expected", sigma = glm_sigma,
    glm = function(fit) list(family = stats::poisson()),
    measures = function(fit) {
      c(count_measures(fit), deviance = 1 - fit$solution$deviance / fit$solution$null.deviance)
    }
  )
}

description_negbin <- function() {
  extend(
    plain_counts(count_description("negbin", "none")),
    null = negbin_null, counterpart = glm_nb_counterpart,
    glm = function(fit) {
      rlang::check_installed("MASS")
      list(family = MASS::negative.binomial(count_theta(fit)))
    },
    upgrade = function(fit, old) {
      fit$solution$deviance <- 2 * (
        saturated_counts(fit) - fit$solution$log_likelihood
      ) * sample_scale(fit)
      record_null(fit)
    }
  )
}

description_poisson_truncated <- function() count_description("poisson", "truncated")
description_negbin_truncated <- function() count_description("negbin", "truncated")
description_poisson_inflated <- function() two_part_counts("poisson", "inflated")
description_negbin_inflated <- function() two_part_counts("negbin", "inflated")
description_poisson_hurdle <- function() two_part_counts("poisson", "hurdle")
description_negbin_hurdle <- function() two_part_counts("negbin", "hurdle")

#' What every count model shares
#' @inheritParams count_name
#' @noRd
count_description <- function(distribution, zeros) {
  is_negbin <- distribution == "negbin"
  name <- if (is_negbin) "negative binomial" else "Poisson"
  title <- switch(
    zeros, none = name, hurdle = paste(name, "hurdle"), paste0("zero-", zeros, " ", name)
  )
  extend(
    plain_description(),
    classes = c(paste0("socreg_", distribution), "socreg_count", "socreg_limited"),
    family = count_name(distribution, zeros), lineage = count_name("poisson", zeros), zeros = zeros,
    can = c(
      "inference", "likelihood", "scores", "infinite", "restart",
      "counts", if (!is_negbin) "expected"
    ),
    title = function(fit) capitalise(paste(title, "regression by maximum likelihood")),
    code_outcome = function(frame, options) code_counts(frame, zeros),
    indexes = function(fit) c(list(list(design = fit_design(fit))), theta_index(fit)),
    has_dispersion = is_negbin,
    holds = if (is_negbin) list(model = count_name("poisson", zeros), at = Inf),
    is_canonical = !is_negbin, summarise = response_table, starts = count_starts,
    condense = function(fit) fit$solution$outcome, boundaries = count_boundaries,
    without_index = "log_theta falls",
    targets = count_types, sampler = index_sampler(draw_counts),
    residual_types = c("pearson", "response"),
    residuals = count_residuals, measures = count_measures,
    heading = count_line, statistics = count_lines,
    ratio = list(name = "Rate ratio"), glm_link = function(fit) "log",
    tests = c("overdispersion_test", "link_test")
  )
}

#' A count model whose zeros are like its other counts
#' @param description Its description.
#' @noRd
plain_counts <- function(description) {
  extend(
    description,
    can = c("expected", "leverage", "deviance", "link_scale"), saturated = saturated_counts,
    residual_types = glm_residual_types, augments = "link"
  )
}

#' A count model with a hurdle or inflated zeros
#' @inheritParams count_name
#' @noRd
two_part_counts <- function(distribution, zeros) {
  is_hurdle <- zeros == "hurdle"
  second <- if (is_hurdle) "logit of a count above 0" else "logit of an excess zero"
  note <- function(fit) {
    paste0("The count's are rate ratios. The others are odds ratios, from the ", second, ".")
  }
  description <- extend(
    count_description(distribution, zeros),
    can = "second_formula",
    indexes = function(fit) {
      count <- list(design = fit_design(fit), prefix = "count_", title = "Count")
      if (is_hurdle) count[c("title", "is_partial")] <- list("Count, if above 0", TRUE)
      c(list(count, second_index(fit, "zero_", capitalise(second))), theta_index(fit))
    },
    informs = function(fit) frame_response(fit$frame) != 0, latent = function(fit) 2,
    ratio = list(name = "Ratio", note = note), table_note = function(fit) second,
    tidy_columns = component_column(c("count", "zero"))
  )
  if (is_hurdle) {
    return(description)
  }
  extend(
    description,
    cannot = "expected", is_canonical = FALSE, is_mixture = TRUE, scout = scout_zeros,
    vanished = function(fit, model) {
      if (max(row_values(model, fit$solution$finite, "index")[, 2]) < -15) "zeros"
    }
  )
}

count_boundaries <- list(
  zeros = c(
    "There are no excess zeros: their probability runs to 0 for every row, and the
     other estimates are those of the plain count model.",
    "Report that model, with `zeros = \"none\"`."
  ),
  "log_theta rises" = c(
    "There is no overdispersion: theta runs to infinity, where the negative binomial
     becomes the Poisson. The coefficients are those of that limit.",
    "Report it as a Poisson model, with `fit_poisson()`."
  ),
  "log_theta falls" = c(
    "Theta runs to 0 and the count's intercept to minus infinity, where the positive
     counts follow a logarithmic series. The other estimates are those of that limit.",
    "The counts are too skewed to estimate a mean for the zeros. Try `zeros = \"none\"`."
  )
)

#' A list of the index of log(theta), if the model has one
#' @inheritParams count_theta
#' @noRd
theta_index <- function(fit) {
  if (model_of(fit)$has_dispersion) list(ancillary_index("log_theta"))
}

#' A negative binomial's null model. As in MASS, its deviance is measured at the fitted theta.
#' @inheritParams count_theta
#' @noRd
negbin_null <- function(fit) {
  null <- climb_null(fit)
  start <- replace(null$coefficients, null$rank, log(count_theta(fit)))
  held <- maximise(
    engine_model(null$fit), start, null$fit$solution$reach, null$fit$spec$control, null$rank
  )
  c(null, list(comparable = held$value))
}

#' The mean and variance of a fit's counts, and their share of zeros
#' @inheritParams count_theta
#' @noRd
count_summary <- function(fit) {
  y <- fit$solution$outcome$y
  shares <- proportions(fit$solution$outcome$weights)
  mean <- sum(shares * y)
  c(mean = mean, variance = sum(shares * (y - mean)^2), zeros = sum(shares[y == 0]))
}

#' The heading's line on the counts
#' @inheritParams count_theta
#' @noRd
count_line <- function(fit) {
  found <- count_summary(fit)
  c(Counts = paste0(
    "mean ", format_figure(found[["mean"]]), ", variance ", format_figure(found[["variance"]]),
    ", ", format_fixed(100 * found[["zeros"]], 1), "% zeros"
  ))
}

#' The lines under a count model's table
#' @inheritParams count_theta
#' @noRd
count_lines <- function(fit) {
  alpha <- function(theta) paste0(" (alpha = 1 / theta = ", format_figure(1 / theta), ")")
  c(
    likelihood_lines(fit),
    if (model_of(fit)$has_dispersion) ancillary_line(fit, 1, "Theta", exp, alpha)
  )
}

#' Starting values for a count model
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @noRd
count_starts <- function(fit, model) {
  found <- count_summary(fit)
  mean <- max(found[["mean"]], 1e-10)
  count <- level_start(fit, model, log(mean))
  theta <- if (model_of(fit)$has_dispersion) {
    log(mean^2 / max(found[["variance"]] - mean, mean^2 / 20))
  }
  zeros <- min(max(found[["zeros"]], 1e-6), 1 - 1e-6)
  if (!model_of(fit)$zeros %in% c("inflated", "hurdle")) {
    return(list(c(count, theta)))
  }
  flat <- function(share) level_start(fit, model, stats::qlogis(share), 2)
  if (model_of(fit)$zeros == "hurdle") {
    return(list(c(count, flat(1 - zeros), theta)))
  }
  y <- model$responses[[1]]
  count <- fit_part(fit, model, 1, "poisson", y, count)$coefficients
  logit <- fit_part(fit, model, 2, "logit", y == 0, flat(zeros))$coefficients
  # Every zero is excess, or some are, or few are and those the likeliest.
  list(
    c(count, logit, theta), c(count, flat(zeros / 3), theta), c(count, 3 * logit + flat(0.2), theta)
  )
}

#' The log likelihood of a plain count model that fits every count exactly
#' @inheritParams count_theta
#' @noRd
saturated_counts <- function(fit) {
  counts <- fit$solution$outcome
  rows <- list(response = counts$y, weights = counts$weights, size = length(counts$y))
  rows$offset <- log(pmax(counts$y, 1e-300))
  exact <- respecify(
    fit, replace(keep_terms(fit_design(fit), integer()), "takes_offset", TRUE), frame = rows
  )
  theta <- utils::tail(fit$solution$finite, length(fit$spec$indexes) - 1)
  engine_totals(engine_model(exact), theta, "observed", FALSE)$value
}

#' A count model's theta, which is infinite for a Poisson
#' @param fit A count fit.
#' @noRd
count_theta <- function(fit) {
  if (model_of(fit)$has_dispersion) exp(utils::tail(fit$solution$finite, 1)) else Inf
}
