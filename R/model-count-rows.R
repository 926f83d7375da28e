# A count fit's rows: what is predicted, drawn and left over.

#' The probability of each of some counts, as targets
#' @inheritParams read_targets
#' @noRd
count_targets <- function(fit, counts) {
  lowest <- least_count(fit)
  counts <- counts %||% seq(lowest, min(tally(fit$frame, frame_response(fit$frame))$highest, 100))
  if (!is.numeric(counts) || length(counts) == 0 ||
    !all(is.finite(counts) & counts >= lowest & counts == round(counts))) {
    abort("bad_argument", "{.arg counts} must be whole numbers, {lowest} or more.")
  }
  structure(
    lapply(counts, new_target, "probability", "logit"),
    names = format_fixed(counts, 0),
    phrase = paste("the probability of each count of", outcome_phrase(fit))
  )
}

#' One count drawn for each row
#' @inheritParams count_theta
#' @param index Matrix of the rows' indexes.
#' @noRd
draw_counts <- function(fit, index) {
  theta <- count_theta(fit)
  mean <- exp(index[, 1])
  draw <- function(size, mean) {
    if (is.finite(theta)) {
      stats::rnbinom(length(mean), size, mu = mean)
    } else {
      stats::rpois(length(mean), mean)
    }
  }
  y <- if (model_of(fit)$zeros %in% c("truncated", "hurdle")) {
    # The time of the first event, given that there is one, and then the count after it.
    some <- stats::pnbinom(0, theta, mu = mean, lower.tail = FALSE)
    hazard <- -log1p(-some * stats::runif(length(mean)))
    used <- if (is.finite(theta)) theta * expm1(hazard / theta) else hazard
    1 + draw(theta + 1, pmax(0, mean - used) * (1 + 1 / theta) / (1 + used / theta))
  } else {
    draw(theta, mean)
  }
  if (!model_of(fit)$zeros %in% c("inflated", "hurdle")) {
    return(y)
  }
  y * ((stats::rlogis(length(y)) < index[, 2]) == (model_of(fit)$zeros == "hurdle"))
}

#' `MASS::glm.nb()`
#' @inheritParams count_theta
#' @noRd
glm_nb_counterpart <- function(fit) {
  rlang::check_installed("MASS")
  base <- call_on_frame(fit, quote(MASS::glm.nb), list())
  list(
    fitter = "glm.nb", coefficients = c(base$coefficients, log_theta = log(base$theta)),
    errors = c(sqrt(diag(stats::vcov(base))), log_theta = base$SE.theta / base$theta)
  )
}

#' What a count model can predict
#' @inheritParams count_theta
#' @noRd
count_types <- function(fit) {
  name <- outcome_phrase(fit)
  event <- switch(model_of(fit)$zeros, hurdle = paste(name, "> 0"), inflated = "excess zero")
  c(
    list(
      response = one_target(paste("the mean of", name), "mean", "log"),
      count = one_target("the count equation's mean", "latent", "log"),
      conditional = one_target(
        paste("the mean of", name, "where it is above 0"), "conditional", "log"
      )
    ),
    if (!is.null(event)) list(zero = one_target(paste0("P(", event, ")"), "selection", "logit")),
    list(link = one_target("x'b", "link"), probability = count_targets)
  )
}

#' A count model's unweighted residuals
#' @inheritParams count_theta
#' @param type String.
#' @noRd
count_residuals <- function(fit, type) {
  y <- row_response(fit$frame)
  mean <- predict_rows(fit, fit$frame)$estimate
  theta <- count_theta(fit)
  height <- function(mean) stats::dnbinom(y, theta, mu = mean, log = TRUE)
  switch(type,
    response = y - mean,
    working = ifelse(y == 0, -1, y / mean - 1),
    deviance = sign(y - mean) * sqrt(2 * pmax(0, height(y) - height(mean))),
    pearson = {
      # The positive counts are always in the parent distribution's proportions.
      parent <- predict_rows(fit, fit$frame, new_target(0, "latent", "log"))$estimate
      ifelse(y == mean, 0, (y - mean) / sqrt(mean * (1 + parent / theta + (parent - mean))))
    }
  )
}

#' A count model's measures of discriminatory power
#' @inheritParams count_theta
#' @noRd
count_measures <- function(fit) {
  c(likelihood_r_squared(fit), fitted_r_squared(fit))
}

#' The least count that a model allows
#' @inheritParams count_theta
#' @noRd
least_count <- function(fit) {
  as.numeric(model_of(fit)$zeros == "truncated")
}
