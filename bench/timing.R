# Side-by-side timing, with a check that every contender gives the same answer.

#' Seconds for one call, averaged over enough calls to fill the clock
#' @param work Function of no arguments.
seconds_for <- function(work) {
  gc()
  calls <- 0
  began <- Sys.time()
  repeat {
    work()
    calls <- calls + 1
    elapsed <- as.numeric(Sys.time() - began, units = "secs")
    if (elapsed > 0.2) {
      return(elapsed / calls)
    }
  }
}

#' Time socreg against its peers, in turn, and print one row of a Markdown table
#' @param label String.
#' @param goal Number: the ratio aimed at.
#' @param ours Function that returns the answer as numbers.
#' @param peers Named list of such functions.
#' @param tolerance Number: the relative difference allowed in any of them.
#' @param rounds Integer: the median of this many rounds is reported.
race <- function(label, goal, ours, peers, tolerance = 1e-3, rounds = 5) {
  if (!grepl(Sys.getenv("SOCREG_BENCH_ONLY"), label)) {
    return(invisible())
  }
  answer <- as.vector(ours())
  first <- vapply(names(peers), function(name) {
    seconds <- system.time(theirs <- as.vector(peers[[name]]()))[["elapsed"]]
    stopifnot(length(theirs) == length(answer))
    # Peers stop iterating early, so tiny values are judged against typical ones.
    gap <- max(abs(theirs - answer) / pmax(abs(answer), 1e-3 * median(abs(answer))))
    if (!isTRUE(gap < tolerance)) stop(label, ": ", name, " differs by ", gap)
    seconds
  }, 0)
  # A peer that is far behind on its first run is not run again.
  peers <- peers[first < 3 * min(first) + 0.1]
  times <- replicate(rounds, vapply(c(socreg = ours, peers), seconds_for, 0))
  times <- 1000 * apply(times, 1, median)
  best <- which.min(times[-1]) + 1
  cat(sprintf(
    "| %s | %s | %s | %s | %.1f | %s |\n", label, format(signif(times[1], 3)),
    names(best), format(signif(times[best], 3)), times[best] / times[1], goal
  ))
}

#' Print a table's heading
#' @param title String.
start_table <- function(title) {
  cat(
    "\n## ", title, "\n\n| Work | socreg, ms | Fastest peer | Its ms | Ratio | Goal |\n",
    "|---|--:|---|--:|--:|--:|\n",
    sep = ""
  )
}
