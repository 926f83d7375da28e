#' Simulate outcomes from a fit
#'
#' Draws a new outcome for each row used, from the fitted model with its estimates taken
#' as true.
#'
#' @param object A socreg fit.
#' @param nsim Integer: the number of draws.
#' @param seed Integer, for [set.seed()]. The session's own random stream is put back
#'   afterwards. With `NULL`, that stream is used.
#' @param ... Not used.
#' @return A data frame with a column for each draw, as [simulate()] gives for an `lm`. A
#'   binary outcome is 1 for the event, or with grouped data the share of events. An
#'   outcome that was not selected is `NA`.
#' @examples
#' head(simulate(fit_negbin(articles ~ sex + mentor_articles, biochemists), 3, seed = 1))
#' @export
simulate.socreg_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_dots(simulate.socreg_fit, ...)
  fit <- unclass(check_intact(object))
  check_number(nsim, 1, whole = TRUE)
  draw <- model_of(fit)$sampler(fit)
  draw_all <- function() lapply(seq_len(nsim), function(k) pad_excluded(fit, unname(draw())))
  draws <- if (is.null(seed)) {
    draw_all()
  } else {
    keep_seed({
      set.seed(check_number(seed, -.Machine$integer.max, .Machine$integer.max))
      draw_all()
    })
  }
  rows <- names(pad_excluded(fit, name_rows(used_rows(fit$frame), fit$frame)))
  # A subset may name a row twice, and an outcome's own names may repeat.
  if (!is.null(fit$frame$row_names)) rows <- make.unique(rows)
  structure(
    lapply(draws, unname),
    names = paste0("sim_", seq_len(nsim)), row.names = rows, class = "data.frame", seed = seed
  )
}
