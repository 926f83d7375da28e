# The estimates of `survival_table()`, and their variances.
#
# Each is a smooth function of the hazards d / Y at the event times. Its error at time t is a sum,
# over the times up to t, of (p - g(t) v) dM + q dM1, where dM is the events less those expected,
# dM1 the same for one cause, and v = 1 / (Y - d). A *form* has those weights, and a `scale`.

#' One curve as a table
#' @param counts Result of `event_counts()` or `life_counts()`.
#' @param type String.
#' @param cause Integer: the cause's position, or 0 for all together.
#' @param times Numeric vector, or `NULL` for the event times.
#' @param level Number.
#' @noRd
curve_table <- function(counts, type, cause, times, level) {
  if (type == "median") {
    return(median_row(curve_table(counts, "survival", 0, NULL, level), counts))
  }
  all <- rowSums(counts$events)
  own <- if (cause > 0) counts$events[, cause] else all
  is_everywhere <- is.null(times)
  times <- times %||% counts$time[own > 0 | isTRUE(counts$is_grouped)]
  passed <- findInterval(times * (1 + 4e-15), counts$time)
  form <- curve_form(counts, all, own, type, times, passed)
  variance <- if (is.null(counts$units)) {
    greenwood_variance(counts, all, own, form, passed, type == "cumulative_hazard")
  } else {
    influence_variance(counts, all, own, cause, form, passed)
  }
  error <- form$scale * sqrt(pmax(0, variance))
  # Once everybody has left, nothing more can happen.
  is_unknown <- times > counts$watched[1] * (1 + 4e-15) &
    (form$lasting > 0 | type == "cumulative_hazard")
  estimate <- replace(form$estimate, is_unknown, NA)
  error[is_unknown] <- NA
  df <- if (isTRUE(counts$units$is_clustered)) counts$units$count - 1 else Inf
  limits <- curve_limits(estimate, error, type, level, df)
  list2DF(list(
    time = times, n_risk = if (is_everywhere) counts$at_risk[passed] else at_risk_at(counts, times),
    n_event = diff(c(0, c(0, cumsum(own))[passed + 1])), estimate = estimate, std.error = error,
    conf.low = limits[, 1], conf.high = limits[, 2]
  ))
}

#' A curve's estimates at some times, with the form of their errors
#' @inheritParams curve_table
#' @param all,own Numeric vectors: the events at each event time, of all causes and of this one.
#' @param passed Integer vector: how many event times each of `times` has reached.
#' @noRd
curve_form <- function(counts, all, own, type, times, passed) {
  at_risk <- counts$at_risk
  is_emptied <- at_risk - all <= 1e-12 * at_risk
  lasting <- c(1, cumprod(ifelse(is_emptied, 0, 1 - all / at_risk)))
  before <- lasting[seq_along(all)]
  v <- ifelse(is_emptied, 0, 1 / (at_risk - all))
  at <- function(steps) c(0, cumsum(steps))[passed + 1]
  form <- list(v = v, p = 0, q = 0, g = 0, scale = 1, lasting = lasting[passed + 1])
  found <- switch(type,
    survival = list(estimate = form$lasting, p = v, scale = form$lasting),
    cumulative_hazard = list(estimate = at(own / at_risk), q = 1 / at_risk),
    incidence = {
      steps <- before * own / at_risk
      list(estimate = at(steps), p = cumsum(steps) * v, q = before / at_risk, g = at(steps))
    },
    restricted_mean = {
      areas <- diff(c(0, counts$time)) * before
      mean <- at(areas) + (times - c(0, counts$time)[passed + 1]) * form$lasting
      list(estimate = mean, p = cumsum(areas) * v, g = mean)
    }
  )
  replace(form, names(found), found)
}

#' The variances of a form, given independent cases
#' @inheritParams curve_form
#' @param form Result of `curve_form()`.
#' @param is_poisson Logical: take the events as Poisson, as Aalen does, and not as binomial?
#' @noRd
greenwood_variance <- function(counts, all, own, form, passed, is_poisson) {
  covariance <- function(p, q, r, s) {
    steps <- own * (p + q) * (r + s) + (all - own) * p * r
    if (!is_poisson) steps <- steps - (all * p + own * q) * (all * r + own * s) / counts$at_risk
    c(0, cumsum(steps))[passed + 1]
  }
  covariance(form$p, form$q, form$p, form$q) - 2 * form$g * covariance(form$p, form$q, form$v, 0) +
    form$g^2 * covariance(form$v, 0, form$v, 0)
}

#' The same from each cluster's or case's influence
#'
#' A unit's influence is a - b g(t) - y (A(t) - g(t) B(t)), where y is its weight at risk. Those
#' three change only when one of its rows enters or leaves, so the sums of their products over the
#' units can be kept up to date, and no table of units by times is needed.
#' @inheritParams greenwood_variance
#' @inheritParams curve_table
#' @noRd
influence_variance <- function(counts, all, own, cause, form, passed) {
  units <- counts$units
  if (units$count < 2) {
    return(NA * passed)
  }
  count <- length(all)
  p <- rep_len(form$p, count)
  q <- rep_len(form$q, count)
  expected <- rbind(
    0, cbind(cumsum((p * all + q * own) / counts$at_risk), cumsum(form$v * all / counts$at_risk))
  )
  rows <- which(units$first <= units$last)
  weights <- rep_len(units$weights, length(units$first))[rows]
  first <- units$first[rows]
  last <- units$last[rows]
  is_event <- units$cause[rows] > 0
  is_own <- if (cause > 0) units$cause[rows] == cause else is_event
  jumps <- cbind(is_event * p[last] + is_own * q[last], is_event * form$v[last])
  changes <- rbind(
    cbind(expected[first, , drop = FALSE], 1), cbind(jumps - expected[last + 1, , drop = FALSE], -1)
  ) * weights
  when <- c(first, last)
  codes <- rep(units$codes[rows], 2)
  ranked <- order(codes, when)
  changes <- changes[ranked, , drop = FALSE]
  starts <- match(codes[ranked], codes[ranked])
  after <- apply(changes, 2, function(x) cumsum(x) - c(0, cumsum(x))[starts])
  before <- after - changes
  factors <- cbind(1, -form$g, form$g * expected[passed + 1, 2] - expected[passed + 1, 1])
  variance <- 0
  for (a in 1:3) {
    for (b in 1:3) {
      steps <- sum_by_code(after[, a] * after[, b] - before[, a] * before[, b], when[ranked], count)
      variance <- variance + factors[, a] * factors[, b] * c(0, cumsum(steps))[passed + 1]
    }
  }
  variance * units$count / (units$count - 1)
}

#' Limits that stay possible
#' @inheritParams wald_interval
#' @param type String.
#' @noRd
curve_limits <- function(estimate, error, type, level, df) {
  limits <- if (type %in% c("survival", "incidence")) {
    share <- if (type == "survival") estimate else 1 - estimate
    logs <- wald_interval(log(-log(share)), error / (share * -log(share)), level, df)
    if (type == "survival") exp(-exp(logs[, 2:1, drop = FALSE])) else -expm1(-exp(logs))
  } else {
    exp(wald_interval(log(estimate), error / estimate, level, df))
  }
  replace(limits, is.nan(limits), NA)
}

#' When a curve, and each side of its band, falls to a half
#' @param curve Result of `curve_table()`, at every event time.
#' @param counts Result of `event_counts()`.
#' @noRd
median_row <- function(curve, counts) {
  half <- function(shares) {
    k <- which(shares <= 0.5 + 1e-12)[1]
    # Where it rests on a half, the middle of that stretch serves, as in a plain median.
    if (isTRUE(shares[k] > 0.5 - 1e-12)) mean(
      c(curve$time, counts$watched[1])[k + 0:1]
    ) else curve$time[k]
  }
  lower <- replace(curve$conf.low, curve$estimate %in% 0, 0)
  data.frame(
    n_event = sum(curve$n_event), estimate = half(curve$estimate), conf.low = half(lower),
    conf.high = half(curve$conf.high)
  )
}
