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
  check_dots(...)
  request <- read_request("fit_poisson")
  fit_count(request, "poisson", zeros, start, control)
}

#' @rdname fit_poisson
#' @export
fit_negbin <- function(formula, data = NULL, ...,
                       zeros = c("none", "truncated", "inflated", "hurdle"), weights = NULL,
                       subset = NULL, na.action = getOption("na.action"), offset = NULL,
                       contrasts = NULL, weight_type = NULL, vcov = "model", cluster = NULL,
                       start = NULL, control = list()) {
  check_dots(...)
  request <- read_request("fit_negbin")
  fit_count(request, "negbin", zeros, start, control)
}

#' Fit a count model
#' @param request List from `read_request()`.
#' @param distribution String: "poisson" or "negbin".
#' @param zeros,start,control The user's values.
#' @noRd
fit_count <- function(request, distribution, zeros, start, control) {
  zeros <- check_choice(zeros, c("none", "truncated", "inflated", "hurdle"))
  has_two_parts <- zeros %in% c("inflated", "hurdle")
  fit <- new_limited_fit(
    if (has_two_parts) split_at_bar(request) else request, "count",
    count_family(distribution, zeros),
    c(paste0("socreg_", distribution), "socreg_count"), function(frame) code_counts(frame, zeros),
    control,
    distribution = distribution, zeros = zeros
  )
  if (fit$family == "poisson") fit$information <- "expected"
  indexes <- fit$indexes
  if (zeros == "inflated") {
    indexes[[1]][c("prefix", "title")] <- c("count_", "Count")
    indexes[[2]] <- second_index(fit, "zero_", "Logit of an excess zero")
  } else if (zeros == "hurdle") {
    indexes[[1]][c("prefix", "title", "where")] <- c("count_", "Count, if above 0", "passed")
    indexes[[2]] <- second_index(fit, "zero_", "Logit of a count above 0")
  }
  if (distribution == "negbin") indexes <- c(indexes, list(ancillary_index("log_theta")))
  finish_limited_fit(fit, indexes, start)
}

#' The engine's name for a count model
#' @inheritParams fit_count
#' @noRd
count_family <- function(distribution, zeros) {
  if (zeros == "none") distribution else paste0(distribution, "_", zeros)
}

#' @export
estimator.socreg_count <- function(fit) {
  function(fit) {
    fit$tallies <- response_table(fit)
    fit <- estimate_limited(fit)
    fit$count_summary <- count_summary(fit$tallies)
    fit$tallies <- NULL
    fit
  }
}

#' The mean and variance of some counts, and their share of zeros
#' @param tallies List from `response_table()`.
#' @noRd
count_summary <- function(tallies) {
  shares <- tallies$weights / sum(tallies$weights)
  mean <- sum(shares * tallies$y)
  c(mean = mean, variance = sum(shares * (tallies$y - mean)^2), zeros = sum(shares[tallies$y == 0]))
}

#' Starting values for a count model
#' @param fit An unclassed, prepared fit.
#' @param model Its engine model.
#' @noRd
count_starts <- function(fit, model) {
  found <- count_summary(fit$tallies)
  mean <- max(found[["mean"]], 1e-10)
  count <- index_start(fit, model, 1, log(mean))
  theta <- if (fit$distribution == "negbin") {
    log(mean^2 / max(found[["variance"]] - mean, mean^2 / 20))
  }
  zeros <- min(max(found[["zeros"]], 1e-6), 1 - 1e-6)
  if (!fit$zeros %in% c("inflated", "hurdle")) {
    return(list(c(count, theta)))
  }
  flat <- function(share) index_start(fit, model, 2, stats::qlogis(share))
  if (fit$zeros == "hurdle") {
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

#' Climbs toward the peaks at which the excess zeros lie along one edge of the predictors
#'
#' Such a peak explains a few zeros, so it cannot rival a well supported zero part.
#' @inheritParams count_starts
#' @param best The best climb from the usual starts.
#' @noRd
scout_zeros <- function(fit, model, best) {
  if (fit$zeros != "inflated" || !is.finite(best$value)) {
    return(NULL)
  }
  is_zero_part <- coefficient_roles(fit)$index == 2
  family <- count_family(fit$distribution, "none")
  plain <- fit_part(
    fit, model, seq_along(fit$indexes)[-2], family, model$responses[[1]], best$coefficients[!is_zero_part]
  )
  if (!isTRUE((best$value - plain$value) * sample_scale(fit) < 25)) {
    return(NULL)
  }
  control <- utils::modifyList(fit$control, list(max_iterations = min(fit$control$max_iterations, 60)))
  lapply(edge_indexes(fit, model), function(edge) {
    start <- replace(best$coefficients, is_zero_part, edge)
    start[!is_zero_part] <- plain$coefficients
    climb_from(start, fit, model, FALSE, control)
  })
}

#' Coefficients of the zero part that each pick out the zeros along one edge
#' @inheritParams count_starts
#' @noRd
edge_indexes <- function(fit, model) {
  linear <- linear_model(model, model$indexes[[2]]$terms)
  linear$indexes[[1]]$basis <- fit$indexes[[2]]$basis
  size <- length(fit$indexes[[2]]$basis$kept)
  if (size < 2) {
    return(list())
  }
  map <- engine_basis_map(linear)
  totals <- engine_totals(linear, numeric(nrow(map)), "observed", TRUE)
  # Uncorrelated columns of variance 1, after the first.
  axes <- (map %*% backsolve(chol(totals$information / totals$weight), diag(size)))[, -1, drop = FALSE]
  constant <- level_start(linear, fit$indexes[[2]]$design, 1)
  rows <- weighted_rows(fit$frame)
  linear$rows <- rows[model$responses[[1]][rows] == 0]
  count <- min(32, 4^size, max(8, 5e5 %/% length(rows)))
  # Roberts's sequence spreads the directions evenly, and draws no random number.
  ratio <- 2
  for (step in 1:30) ratio <- (1 + ratio)^(1 / size)
  lapply(seq_len(count), function(k) {
    direction <- stats::qnorm((0.5 + k / ratio^seq_len(size - 1)) %% 1)
    edge <- drop(axes %*% direction) / sqrt(sum(direction^2))
    steepness <- c(2, 6, 15)[k %% 3 + 1]
    steepness * (edge - (max(times_columns(linear, edge)) - 0.3) * constant)
  })
}

#' The log likelihood of a plain count model that fits every count exactly
#' @param fit An unclassed fit with its `tallies`.
#' @noRd
saturated_counts <- function(fit) {
  y <- fit$tallies$y
  fit$indexes[[1]]$design <- keep_terms(fit_design(fit), integer())
  model <- engine_model(fit, list(response = y, weights = fit$tallies$weights, size = length(y)), NULL)
  model$indexes[[1]] <- list(terms = list(), offset = log(pmax(y, 1e-300)))
  engine_totals(model, utils::tail(fit$finite_solution, length(model$indexes) - 1), "observed", FALSE)$value
}

#' A count model's theta, which is infinite for a Poisson
#' @param fit A count fit.
#' @noRd
count_theta <- function(fit) {
  if (fit$distribution == "poisson") Inf else exp(utils::tail(engine_coefficients(fit), 1))
}

#' One count drawn for each row
#' @inheritParams count_theta
#' @param index Matrix of the rows' indexes.
#' @noRd
draw_counts <- function(fit, index) {
  theta <- count_theta(fit)
  mean <- exp(index[, 1])
  draw <- function(size, mean) {
    if (is.finite(theta)) stats::rnbinom(length(mean), size, mu = mean) else stats::rpois(length(mean), mean)
  }
  y <- if (fit$zeros %in% c("truncated", "hurdle")) {
    # The time of the first event, given that there is one, and then the count after it.
    some <- stats::pnbinom(0, theta, mu = mean, lower.tail = FALSE)
    hazard <- -log1p(-some * stats::runif(length(mean)))
    used <- if (is.finite(theta)) theta * expm1(hazard / theta) else hazard
    1 + draw(theta + 1, pmax(0, mean - used) * (1 + 1 / theta) / (1 + used / theta))
  } else {
    draw(theta, mean)
  }
  if (!fit$zeros %in% c("inflated", "hurdle")) {
    return(y)
  }
  y * ((stats::rlogis(length(y)) < index[, 2]) == (fit$zeros == "hurdle"))
}

count_kind <- list(
  title = function(fit) {
    name <- c(poisson = "Poisson", negbin = "negative binomial")[[fit$distribution]]
    capitalise(paste(switch(fit$zeros,
      none = name,
      hurdle = paste(name, "hurdle"),
      paste0("zero-", fit$zeros, " ", name)
    ), "regression"))
  },
  starts = count_starts, scout = scout_zeros, condense = function(fit) fit$tallies, draw = draw_counts,
  targets = function(fit) {
    name <- outcome_phrase(fit)
    mean <- function(request, phrase) one_target(phrase, request, scale = "log")
    c(
      list(
        response = mean("mean", paste("the mean of", name)),
        count = mean("latent", "the count equation's mean"),
        conditional = mean("conditional", paste("the mean of", name, "where it is above 0"))
      ),
      if (fit$zeros %in% c("inflated", "hurdle")) {
        event <- if (fit$zeros == "hurdle") paste(name, "> 0") else "excess zero"
        list(zero = one_target(paste0("P(", event, ")"), "selection", scale = "logit"))
      }
    )
  },
  outcome = function(fit) {
    found <- fit$count_summary
    c(Counts = paste0(
      "mean ", format_figure(found[["mean"]]), ", variance ", format_figure(found[["variance"]]),
      ", ",
      format_fixed(100 * found[["zeros"]], 1), "% zeros"
    ))
  },
  statistics = function(fit) {
    if (fit$distribution == "negbin") {
      ancillary_line(fit, 1, "Theta", exp, function(theta) {
        paste0(" (alpha = 1 / theta = ", format_figure(1 / theta), ")")
      })
    }
  },
  tests = function(fit) list("Overdispersion test" = overdispersion_test, "Link test" = link_test)
)
