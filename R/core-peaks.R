# Likelihoods with several peaks. A fit that has rivals lists them in its `peaks`.

# No more rivals than this are kept.
most_rivals <- 3

#' The climb to report, and its rivals
#'
#' A limit that only a wider search finds is named and not reported. It rests on a few
#' extreme rows, and has no estimates to offer.
#' @param best The best climb from the usual starts.
#' @param climbs List of every climb from the model's own starts. Each says if it `is_peak`.
#' @param given The climb from the user's start, or `NULL`.
#' @return List of the one `chosen`, and `peaks`: it and then its rivals, highest first.
#' @noRd
choose_peak <- function(best, climbs, given = NULL) {
  climbs <- Filter(
    function(climb) is.finite(climb$value), c(climbs, if (!is.null(given)) list(given))
  )
  values <- vapply(climbs, `[[`, 0, "value")
  is_peak <- vapply(climbs, `[[`, NA, "is_peak")
  if (!is.finite(best$value)) best$value <- -Inf
  margin <- 1e-6 + 1e-10 * max(0, abs(values))
  top <- which.max(replace(values, !is_peak, NA))
  chosen <- if (isTRUE(values[top] > best$value + margin)) climbs[[top]] else best
  if (isTRUE(given$is_peak) || isTRUE(given$value > chosen$value + margin)) chosen <- given
  peaks <- list(chosen)
  for (k in order(-values)) {
    is_new <- all(abs(values[k] - vapply(peaks, `[[`, 0, "value")) > 100 * margin)
    is_rival <- is_peak[k] || (values[k] == max(values) && values[k] > chosen$value + 0.01)
    if (is_new && is_rival) peaks <- c(peaks, climbs[k])
  }
  list(chosen = chosen, peaks = utils::head(peaks, 1 + most_rivals))
}

#' A fit's `peaks`, or `NULL` if it has no rival
#' @param peaks List from `choose_peak()`.
#' @param fit An unclassed fit with its estimates.
#' @noRd
peak_table <- function(peaks, fit) {
  if (length(peaks) > 1) {
    list2DF(list(
      log_likelihood = vapply(peaks, `[[`, 0, "value") * sample_scale(fit),
      is_infinite = !vapply(peaks, `[[`, NA, "is_peak"),
      start = lapply(
        peaks, function(peak) stats::setNames(peak$coefficients, names(fit$coefficients))
      )
    ))
  }
}

#' Name a fit's rival peaks. It is a warning only if the user's start chose a lower one.
#' @param fit A fit.
#' @noRd
peaks_notice <- function(fit) {
  peaks <- fit$solution$peaks
  gains <- (peaks$log_likelihood - peaks$log_likelihood[1])[-1]
  is_infinite <- peaks$is_infinite[-1]
  marks <- vapply(peaks$start[-1], model_of(fit)$peak_mark, "")
  rivals <- paste0(
    "(", seq_along(gains) + 1, ") ",
    ifelse(is_infinite, "a limit with infinite estimates", "a peak"),
    marks, ", ", format_fixed(abs(gains), 2), ifelse(gains > 0, " higher", " lower")
  )
  is_lower <- any(gains > 0 & !is_infinite)
  structure(is_quiet = !is_lower, c(
    paste0(
      if (is_lower) {
        "This is the peak that `start` leads to, and not the maximum."
      } else if (peaks$is_infinite[1]) {
        "The likelihood is highest at this limit."
      } else {
        "This is the highest finite peak that was found."
      },
      " The log likelihood also has ", paste(rivals, collapse = "; "), "."
    ),
    "To fit one, pass its row of `peaks`, as in `update(fit, start = fit$peaks$start[[2]])`."
  ))
}
