# Survival curves from a Cox fit, with Breslow's baseline. Each step of the baseline is
# estimated too, so a curve's error has a part for the coefficients and a part for the steps.

#' A Cox fit's types of prediction
#' @param fit A fit.
#' @noRd
cox_types <- function(fit) {
  check_steady(fit, "A prediction")
  types <- c("survival", "incidence", "cumulative_hazard", "restricted_mean")
  c(
    list(
      response = one_target("x'b, the log of the relative hazard", "link"),
      median = function(fit, nothing) {
        check_one_cause(fit, "median")
        structure(list(median_target(baseline_of(fit))), phrase = "the median duration")
      },
      hazard = function(fit, times) {
        abort(
          "invalid_statistic", "Cox's model gives no hazard at a single time.",
          i = "Use {.code type = \"cumulative_hazard\"}, or {.fn fit_duration}."
        )
      }
    ),
    timed_targets(types, function(fit, type, times) {
      is_competing <- length(fit$frame$causes) > 1 && type == "incidence"
      if (is_competing) check_first_events(fit$frame, type) else check_one_cause(fit, type)
      baselines <- lapply(c(list(fit), if (is_competing) competing_fits(fit)), baseline_of)
      curve <- if (type == "restricted_mean") mean_curve else step_curve
      if (is_competing) curve <- incidence_curve
      lapply(times, function(time) curve_target(baselines, type, time, curve))
    })
  )
}

#' The same model of each cause that competes with a fit's own
#' @param fit A fit.
#' @noRd
competing_fits <- function(fit) {
  fit <- unclass(fit)
  lapply(seq_along(fit$frame$causes)[-1], function(k) {
    frame <- fit$frame
    frame$spells$cause <- as.integer(frame$spells$cause == k)
    frame$risk <- risk_layout(frame, fit$spec$options)
    refit(fit, frame = frame, vcov = "model")
  })
}

#' What curves need of a fit
#' @param fit A fit.
#' @return Its `partial_parts()`, with the `fit`, each event `time` and its `stratum`, and for each
#'   stratum, how long somebody is `watched`.
#' @noRd
baseline_of <- function(fit) {
  fit <- unclass(fit)
  check_estimator(fit, "A survival curve")
  if (!all(is.finite(fit$coefficients))) {
    abort(
      "invalid_statistic",
      "A curve for {fit$frame$causes[1]} needs finite coefficients, and
       {name_listing(names(which(!is.finite(fit$coefficients))))} cannot be estimated.",
      i = "Leave those terms out, or merge sparse categories."
    )
  }
  frame <- fit$frame
  frame$rows <- weighted_rows(frame)
  rows <- split(frame$rows, frame_strata(frame, fit$spec$options$strata) %||% 1L)
  watched <- lapply(rows, function(own) watched_until(frame$spells$entry[own], frame$response[own]))
  c(
    partial_parts(fit, fit$variance$is_sandwich), frame$risk[c("time", "stratum")],
    list(fit = fit, watched = watched)
  )
}

#' A frame's rows by stratum, each with its index under some baselines
#' @param baselines List of results of `baseline_of()`.
#' @param frame A frame.
#' @return For each stratum: its `rows` among those used, their `indexes` with a column for each
#'   baseline, each baseline's `steps` there, and how long it is `watched`.
#' @noRd
curve_groups <- function(baselines, frame) {
  position <- baselines[[1]]$fit$spec$options$strata
  if (any(names(frame$variables)[position] %in% names(frame$shares))) {
    abort(
      "no_typical_case", "Each stratum has its own baseline, so there is none at the means.",
      i = "Use {.code others = \"observed\"}, or set the stratum in {.arg at}."
    )
  }
  indexes <- do.call(cbind, lapply(baselines, function(baseline) {
    row_values(curve_model(baseline, frame), engine_coefficients(baseline$fit), "index")
  }))
  groups <- split(seq_len(nrow(indexes)), frame_strata(frame, position) %||% 1L)
  Map(function(rows, stratum) {
    list(
      rows = rows, indexes = indexes[rows, , drop = FALSE],
      steps = lapply(baselines, function(baseline) which(baseline$stratum == as.integer(stratum))),
      watched = baselines[[1]]$watched[[stratum]] %||% -1
    )
  }, groups, names(groups))
}

#' The engine model of a baseline's index on another frame
#' @param baseline Result of `baseline_of()`.
#' @param frame A frame.
#' @noRd
curve_model <- function(baseline, frame) {
  frame$risk <- NULL
  engine_model(baseline$fit, frame, frame$rows)
}

#' The target of one type of curve at one time
#' @inheritParams curve_groups
#' @param type String.
#' @param time Number.
#' @param curve Function of a stratum's `indexes`, its `steps` up to that time (each with its
#'   `time` and `log_hazard`), the rows' `weights`, the type and the time. It gives each row's
#'   `value` and its `slopes` by the indexes, and the `pulls` of each step's logarithm on the
#'   weighted total.
#' @noRd
curve_target <- function(baselines, type, time, curve) {
  for (gap in baselines[[1]]$watched) if (time > gap[1]) warn_gap(gap)
  evaluate <- function(frame, weights) {
    found <- list(
      values = numeric(length(weights)), slopes = matrix(0, length(weights), length(baselines)),
      pulls = lapply(baselines, function(baseline) 0 * baseline$time)
    )
    for (group in curve_groups(baselines, frame)) {
      passed <- Map(function(baseline, steps) {
        steps[baseline$time[steps] <= time * (1 + 4e-15) & baseline$events[steps] > 0]
      }, baselines, group$steps)
      steps <- Map(
        function(baseline, at) lapply(baseline[c("time", "log_hazard")], `[`, at), baselines, passed
      )
      own <- curve(group$indexes, steps, weights[group$rows], type, time)
      found$values[group$rows] <- if (time <= group$watched[1] * (1 + 4e-15)) own$value else NA
      found$slopes[group$rows, ] <- own$slopes
      for (k in seq_along(baselines)) found$pulls[[k]][passed[[k]]] <- own$pulls[[k]]
    }
    found
  }
  c(new_target(time, type, timed_types[[type]][1]), list(
    values = function(frame) evaluate(frame, numeric(length(used_rows(frame))))$values,
    average = function(frame, weights) {
      curve_result(baselines, frame, weights, evaluate(frame, weights))
    }
  ))
}

#' A weighted total of some curves, with its gradient and its loadings on other errors
#' @inheritParams curve_groups
#' @param weights Numeric vector.
#' @param found What `curve_target()` found for them.
#' @noRd
curve_result <- function(baselines, frame, weights, found) {
  fit <- baselines[[1]]$fit
  gradients <- lapply(seq_along(baselines), function(k) {
    model <- with_offsets(curve_model(baselines[[k]], frame))
    model <- with_values(model, weights = over_data_rows(weights * found$slopes[, k], frame))
    total <- engine_totals(model, 0 * baselines[[k]]$fit$solution$finite, "mean", FALSE)$gradient
    # Each step of the baseline falls as the coefficients raise its risk set's scores.
    total - drop(baselines[[k]]$hazard_means %*% found$pulls[[k]])
  })
  value <- sum(weights * found$values)
  result <- if (fit$variance$is_sandwich) {
    influences <- Reduce(`+`, Map(curve_influences, baselines, gradients, found$pulls))
    c(value, 0 * gradients[[1]], unit_loadings(fit$frame, influences))
  } else {
    others <- Map(function(baseline, gradient) {
      if (length(gradient) > 0) gradient %*% matrix_root(baseline$fit$solution$bread)
    }, baselines[-1], gradients[-1])
    steps <- Map(
      function(baseline, pull) pull * sqrt(baseline$relative_variance), baselines, found$pulls
    )
    c(value, gradients[[1]], unlist(others), unlist(steps))
  }
  result + 0 * value
}

#' Each fitted row's share in the error of a total of curves
#' @param baseline Result of `baseline_of()`, with scores.
#' @param gradient,pulls Numeric vectors: its derivatives by the coefficients and the steps.
#' @noRd
curve_influences <- function(baseline, gradient, pulls) {
  fit <- baseline$fit
  scores <- if (ncol(baseline$scores) > 0) baseline$scores else partial_parts(fit, TRUE)$scores
  steps <- partial_parts(fit, emphasis = pulls / pmax(baseline$events, 1e-300))$residuals
  (steps + drop(scores %*% (fit$solution$bread %*% gradient))) * (row_weights(fit$frame) %||% 1)
}

#' Rows' shares in an error, as loadings on independent errors of variance 1
#' @param frame A frame.
#' @param influences Numeric vector over its rows used.
#' @noRd
unit_loadings <- function(frame, influences) {
  if (length(frame$cluster) > 1) {
    abort("invalid_statistic", "A curve's errors can be clustered in one way only.")
  }
  if (is.null(frame$cluster)) {
    counts <- pmax(1, take_rows(frame_counts(frame), frame$rows) %||% 1)
    return(influences / sqrt(counts) * sqrt(frame$n / (frame$n - 1)))
  }
  codes <- frame$cluster[[1]]
  count <- count_clusters(codes, frame)
  sum_by_code(influences, take_rows(codes, frame$rows), max(codes)) * sqrt(count / (count - 1))
}

#' The logarithms of the running sums of some steps
#' @param logs Numeric vector: the steps' logarithms.
#' @noRd
running_logs <- function(logs) {
  top <- max(logs, -Inf)
  log(cumsum(exp(logs - top))) + top
}

#' A curve that depends only on the hazard accumulated
#' @param indexes,steps,weights,type,time As `curve_target()` gives them.
#' @noRd
step_curve <- function(indexes, steps, weights, type, time) {
  logs <- steps[[1]]$log_hazard
  total <- c(-Inf, running_logs(logs))[length(logs) + 1]
  hazard <- exp(indexes[, 1] + total)
  density <- exp(indexes[, 1] + total - hazard)
  slopes <- switch(type, survival = -density, incidence = density, hazard)
  list(
    value = switch(type, survival = exp(-hazard), incidence = -expm1(-hazard), hazard),
    slopes = slopes, pulls = list(sum(weights * slopes) * exp(logs - total))
  )
}

#' The area under a survival curve
#' @inheritParams step_curve
#' @noRd
mean_curve <- function(indexes, steps, weights, type, time) {
  totals <- running_logs(steps[[1]]$log_hazard)
  widths <- diff(c(0, steps[[1]]$time, time))
  value <- widths[1] + 0 * weights
  slopes <- 0 * weights
  losses <- 0 * totals
  for (k in seq_along(totals)) {
    hazard <- exp(indexes[, 1] + totals[k])
    loss <- widths[k + 1] * exp(indexes[, 1] + totals[k] - hazard)
    value <- value + widths[k + 1] * exp(-hazard)
    slopes <- slopes - loss
    losses[k] <- sum(weights * loss)
  }
  # Each step makes up its share of every later total.
  shares <- exp(steps[[1]]$log_hazard - totals)
  later <- Reduce(
    function(k, after) losses[k] + after * (1 - c(shares, 0)[k + 1]), seq_along(totals), 0,
    right = TRUE, accumulate = TRUE
  )
  list(value = value, slopes = slopes, pulls = list(-shares * unlist(later)[seq_along(totals)]))
}

#' The chance of the first of several causes, as Aalen and Johansen (1978) add it up
#' @inheritParams step_curve
#' @noRd
incidence_curve <- function(indexes, steps, weights, type, time) {
  times <- sort(unique(unlist(lapply(steps, `[[`, "time"))))
  logs <- vapply(steps, function(own) own$log_hazard[match(times, own$time)], times)
  logs <- matrix(replace(logs, is.na(logs), -Inf), length(times), length(steps))
  hazards_at <- function(k) exp(indexes + rep(logs[k, ], each = nrow(indexes)))
  # Among those who leave at a step, the causes share in proportion to their hazards.
  leaving <- function(total) ifelse(total > 1e-200, -expm1(-total) / total, 1)
  value <- total <- 0 * weights
  for (k in seq_along(times)) {
    hazards <- hazards_at(k)
    step <- rowSums(hazards)
    value <- value + exp(-total) * hazards[, 1] * leaving(step)
    total <- total + step
  }
  slopes <- 0 * indexes
  pulls <- 0 * logs
  later <- value
  total <- 0 * weights
  for (k in seq_along(times)) {
    hazards <- hazards_at(k)
    step <- pmax(rowSums(hazards), 1e-200)
    gain <- exp(-total) * hazards[, 1] * leaving(step)
    later <- later - gain
    moves <- hazards * ((exp(-total - step) * hazards[, 1] - gain) / step - later)
    moves[, 1] <- moves[, 1] + gain
    slopes <- slopes + moves
    pulls[k, ] <- colSums(weights * moves)
    total <- total + step
  }
  list(
    value = value, slopes = slopes,
    pulls = lapply(seq_along(steps), function(j) pulls[match(steps[[j]]$time, times), j])
  )
}

#' The time at which each row's curve falls to a half, which has no standard error
#' @param baseline Result of `baseline_of()`.
#' @noRd
median_target <- function(baseline) {
  values <- function(frame) {
    medians <- rep(NA_real_, length(used_rows(frame)))
    for (group in curve_groups(list(baseline), frame)) {
      steps <- group$steps[[1]][baseline$time[group$steps[[1]]] <= group$watched[1]]
      totals <- running_logs(baseline$log_hazard[steps])
      passed <- findInterval(log(log(2)) - group$indexes[, 1], totals, left.open = TRUE)
      medians[group$rows] <- baseline$time[steps][passed + 1]
    }
    medians
  }
  c(new_target(0, "median", "log"), list(values = values, average = function(frame, weights) {
    abort(
      "invalid_statistic",
      "A median from Cox's model jumps between event times, so it has no error.",
      i = "Use {.code type = \"restricted_mean\"}, or {.fn fit_duration}."
    )
  }))
}
