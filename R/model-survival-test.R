#' Log-rank tests
#'
#' Tests whether groups have the same survival curve. At each event time it sets each group's
#' events beside those that its share of the cases at risk would give, and adds up the gaps.
#'
#' @inheritParams survival_table
#' @param formula A formula whose outcome is a [duration][durations], with the groups on its
#'   right. A term `strata(g)` compares the groups only within each value of `g`.
#' @param method String: how the times are weighted. `"logrank"` weights them alike.
#'   `"peto"` weights them by the share with no event yet, `"wilcoxon"` (Gehan's) by the number at
#'   risk, and `"tarone_ware"` by its root, so these three stress early differences.
#' @return An `htest`, whose `table` has each group's `observed` and `expected` events.
#' @details With competing causes it compares the event's own hazards. Under sampling weights or
#'   clusters, the variance comes from each case's score.
#' @references Harrington, D. P. and Fleming, T. R. (1982). A class of rank test procedures for
#'   censored survival data. *Biometrika*, 69, 553-566.
#'
#' Mantel, N. (1966). Evaluation of survival data and two new rank order statistics arising in its
#' consideration. *Cancer Chemotherapy Reports*, 50, 163-170.
#' @examples
#' log_rank_test(Surv(week, arrested) ~ aid, prisoners)
#' log_rank_test(Surv(week, arrested) ~ aid + strata(married), prisoners, method = "peto")
#' @export
log_rank_test <- function(formula, data = NULL, ..., method = "logrank", event = NULL,
                          censored = NULL, id = NULL, weights = NULL, subset = NULL,
                          na.action = getOption("na.action"), weight_type = NULL, cluster = NULL) {
  request <- read_request("log_rank_test", match.call(), environment(), parent.frame())
  method <- check_choice(method, names(rank_methods))
  frame <- spells_frame(request, list(event = event, censored = censored))
  positions <- seq_along(attr(frame$terms, "variables"))[-(1:2)] - 1
  groups <- spell_groups(frame, setdiff(positions, strata_positions(frame)))
  if (length(groups$rows) < 2) {
    abort("bad_formula", "The formula must give two groups or more, as in {.code ~ sex}.")
  }
  frame$rows <- unlist(groups$rows)
  group <- rep(seq_along(groups$rows), lengths(groups$rows))
  runs <- risk_runs(frame, frame_strata(frame))
  weights <- row_weights(frame) %||% rep(1, length(group))
  by_group <- function(total) {
    matrix(unlist(lapply(split(seq_along(group), group), total)), length(runs$time))
  }
  at_risk <- by_group(
    function(k) risk_totals(c(lapply(runs[c("first", "last")], `[`, k), runs["time"]), weights[k])
  )
  events <- by_group(
    function(k) sum_by_code(weights[k], (runs$last * runs$is_event)[k], length(runs$time))
  )
  times <- list(at_risk = rowSums(at_risk), events = rowSums(events), stratum = runs$stratum)
  times$shares <- at_risk / times$at_risk
  times$stress <- rank_methods[[method]]$stress(times)
  gaps <- colSums(times$stress * (events - times$events * times$shares))
  covariance <- if (is_complex_sample(list(frame = frame))) {
    summed_covariance(frame, rank_scores(runs, times, group) * weights)
  } else {
    spread <- times$stress^2 * times$events * (times$at_risk - times$events) / pmax(
      times$at_risk - 1, 1
    )
    diag(colSums(spread * times$shares)) - crossprod(times$shares * spread, times$shares)
  }
  # The gaps add up to 0, and a group that is never at risk beside another adds nothing.
  factored <- qr(covariance[-1, -1, drop = FALSE], tol = 1e-9)
  kept <- factored$pivot[seq_len(factored$rank)] + 1
  if (length(kept) == 0) {
    abort("invalid_statistic", "The groups are never at risk together when an event comes.")
  }
  new_test(
    score_result(frame, gaps[kept], covariance[kept, kept, drop = FALSE]),
    rank_methods[[method]]$title,
    frame$terms, "the groups have the same survival curve",
    table = cbind(
      groups$labels, observed = colSums(events), expected = colSums(times$events * times$shares),
      row.names = NULL
    ),
    titles = c(observed = "Events", expected = "Expected")
  )
}

rank_methods <- list(
  logrank = list(title = "Log-rank test", stress = function(times) rep(1, length(times$events))),
  peto = list(title = "Peto and Peto's test", stress = function(times) {
    stats::ave(1 - times$events / times$at_risk, times$stratum, FUN = function(x) {
      cumprod(c(1, x))[seq_along(x)]
    })
  }),
  wilcoxon = list(title = "Gehan's Wilcoxon test", stress = function(times) times$at_risk),
  tarone_ware = list(title = "Tarone and Ware's test", stress = function(times) sqrt(times$at_risk))
)

#' Each row's share in each group's gap between observed and expected events
#' @param runs Result of `risk_runs()`.
#' @param times List: each event time's `at_risk`, `events`, `shares` and `stress`.
#' @param group Integer vector: each row's.
#' @noRd
rank_scores <- function(runs, times, group) {
  hazard <- times$stress * times$events / times$at_risk
  over_spell <- function(steps) {
    totals <- c(0, cumsum(steps))
    totals[runs$last + 1] - totals[runs$first]
  }
  at_exit <- function(x) runs$is_event * c(0, times$stress * x)[runs$last + 1]
  residuals <- at_exit(1) - over_spell(hazard)
  vapply(seq_len(ncol(times$shares)), function(j) {
    (group == j) * residuals - at_exit(times$shares[, j]) + over_spell(hazard * times$shares[, j])
  }, residuals)
}
