# The calculations of chapter 11, as they are done by hand.

#' A Cox fit's partial likelihood, a factor for each event time, and then its iterations
#' @param fit A fit.
#' @param guess,rows As in `show_work()`.
#' @param work List: the working of the iterations.
#' @noRd
risk_set_work <- function(fit, guess, rows, work) {
  fit <- unclass(fit)
  risk <- fit$frame$risk
  if (!is.null(risk$first) || !is.null(risk$row_factors) || !all(is.finite(fit$coefficients))) {
    return(work)
  }
  frame <- fit$frame
  runs <- risk_runs(frame, frame_strata(frame, fit$spec$options$strata))
  weights <- row_weights(frame) %||% rep(1, length(runs$last))
  index <- predict_rows(fit, frame, link_target)$estimate
  of_events <- function(x) sum_by_code(x, runs$last * runs$is_event, length(runs$time))
  sheet <- data.frame(
    "Time" = runs$time, "At risk" = risk_totals(runs, weights), "Events" = of_events(weights),
    "Events' x'b" = of_events(weights * index),
    "Sum of exp(x'b)" = risk_totals(runs, weights * exp(index)),
    check.names = FALSE
  )
  sheet[["Log of the factor"]] <- sheet[[4]] - sheet$Events * log(sheet[[5]])
  notes <- c(
    "At each event time, the chance that the event came to the case that had it is that case's
     exp(x'b) over the sum for all who were at risk. The partial likelihood multiplies these
     factors, so its logarithm is the sum of the last column.",
    if (risk$is_efron && any(of_events(frame_counts(frame)[used_rows(frame)]) > 1)) {
      paste0(
        "That is Breslow's rule for ties. Efron's lets the risk set shrink as the tied cases leave,
         and gives ", format_fixed(fit$solution$log_likelihood), "."
      )
    }
  )
  work$risk_sets <- sheet
  work$blocks <- c(list(wrap(notes), sheet_lines(sheet, c(3, 6), rows)), work$blocks)
  work
}

#' A survival table's calculation, for each group
#' @param table Result of `survival_table()`.
#' @param rows Integer: the most rows to print.
#' @noRd
survival_work <- function(table, rows) {
  curves <- attr(table, "curves")
  if (!identical(curves$type, "survival")) {
    abort("invalid_statistic", "The working is shown for a whole table of survival.")
  }
  sheets <- lapply(curves$counts, function(counts) {
    events <- rowSums(counts$events)
    lasting <- 1 - events / counts$at_risk
    data.frame(
      "Time" = counts$time, "At risk" = counts$at_risk, "Events" = events,
      "Share lasting" = lasting,
      "Product so far" = cumprod(lasting), check.names = FALSE
    )
  })
  titles <- group_titles(curves$groups)
  blocks <- lapply(seq_along(sheets), function(k) {
    c(stats::na.omit(titles[k]), sheet_lines(sheets[[k]], integer(), rows))
  })
  note <- "To last beyond a time is to last through every event time up to it. So the estimate is
    the product of the shares of those at risk who last through each."
  structure(list(sheets = sheets, blocks = c(list(wrap(note)), blocks)), class = "socreg_work")
}
