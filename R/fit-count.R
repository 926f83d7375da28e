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
#'   Stata's do; `vcov = "expected"` gives those of `MASS::glm.nb()`. The deviance of
#'   a plain Poisson is [glm()]'s, and every other is -2 times the log likelihood. An
#'   inflated model's likelihood can have several peaks, so it is climbed from three
#'   starts.
#' @inheritSection limited-responses Infinite estimates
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
    distribution = distribution, zeros = zeros, hurdle = 0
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

#' The log likelihood of a Poisson model that fits every count exactly
#' @param fit An unclassed fit with its `tallies`.
#' @noRd
saturated_poisson <- function(fit) {
  sum(fit$tallies$weights * stats::dpois(fit$tallies$y, fit$tallies$y, log = TRUE))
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
  is_truncated <- fit$zeros %in% c("truncated", "hurdle")
  top <- if (is_truncated) stats::pnbinom(0, theta, mu = mean, lower.tail = FALSE) else 1
  y <- stats::qnbinom(top * stats::runif(length(mean)), theta, mu = mean, lower.tail = FALSE)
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
  starts = count_starts, condense = function(fit) fit$tallies, draw = draw_counts,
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
      ancillary_line(fit, "log_theta", "Theta", exp, function(theta) {
        paste0(" (alpha = 1 / theta = ", format_figure(1 / theta), ")")
      })
    }
  },
  tests = function(fit) list("Overdispersion test" = overdispersion_test, "Link test" = link_test)
)
