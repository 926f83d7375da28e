# Side-by-side timing, with a check that every contender gives the same answer.

sizes <- as.numeric(strsplit(Sys.getenv("SOCREG_BENCH_ROWS", "213,4095,1e5,1e6"), ",")[[1]])

estimates <- function(fit) coef(summary(fit))[, 1:2]

is_wanted <- function(label) grepl(Sys.getenv("SOCREG_BENCH_ONLY"), label)

#' Seconds for one call, averaged over enough calls to fill the clock
#' @param work Function of no arguments.
seconds_for <- function(work) {
  calls <- 0
  # A difference of times would take 50 microseconds, which is as long as some of the work.
  began <- unclass(Sys.time())
  repeat {
    work()
    calls <- calls + 1
    elapsed <- unclass(Sys.time()) - began
    if (elapsed > 0.1) {
      return(elapsed / calls)
    }
  }
}

#' Time socreg and its peers in turn
#'
#' Each time is the median of five rounds. A contender that takes over two seconds, or
#' three times as long as the best peer, is run only once.
#' @param label String.
#' @param ours Function that returns the answer as numbers.
#' @param peers Named list of such functions.
#' @param tolerance Number: the relative difference allowed in any of them.
#' @param pause Seconds to wait before each timing.
#' @return Named vector of milliseconds: socreg's, and then the fastest peer's.
contest <- function(label, ours, peers, tolerance = 1e-3, pause = 0) {
  contenders <- c(socreg = ours, peers)
  answer <- as.numeric(unlist(ours()))
  seconds <- vapply(names(contenders), function(name) {
    seconds <- system.time(theirs <- as.numeric(unlist(contenders[[name]]())))[["elapsed"]]
    if (length(theirs) != length(answer)) stop(label, ": ", name, " gives another shape")
    # Peers stop iterating early, so small values are judged against typical ones.
    gap <- max(0, abs(theirs - answer) / pmax(abs(answer), median(abs(answer)), 1e-300))
    if (!isTRUE(gap < tolerance)) stop(label, ": ", name, " differs by ", gap)
    seconds
  }, 0)
  again <- seconds < pmin(2, 3 * min(seconds[-1], Inf) + 0.1) | names(seconds) == "socreg"
  times <- replicate(5, vapply(contenders[again], function(work) {
    Sys.sleep(pause)
    seconds_for(work)
  }, 0))
  seconds[again] <- apply(matrix(times, sum(again)), 1, median)
  1000 * seconds[c(1, which.min(seconds[-1]) + 1)]
}

figure <- function(x) format(signif(x, if (x < 100) 2 else 3), big.mark = ",", scientific = FALSE)

#' Run one contest, and print it as a row of a Markdown table
#' @inheritParams contest
#' @param goal Number: the ratio aimed at.
race <- function(label, goal, ours, peers, tolerance = 1e-3) {
  if (is_wanted(label)) {
    # OpenBLAS's idle threads spin for a tenth of a second, which takes a core from the next.
    times <- suppressWarnings(contest(label, ours, peers, tolerance, pause = 0.2))
    cat(sprintf(
      "| %s | %s | %s | %s | %s | %s |\n", label, figure(times[1]), names(times)[2],
      figure(times[2]), figure(times[2] / times[1]), goal
    ))
  }
}

#' Print a table's heading
#' @param title String.
#' @param columns Character vector.
start_table <- function(title,
                        columns = c("socreg, ms", "Fastest peer", "Its ms", "Ratio", "Goal")) {
  cat("\n## ", title, "\n\n| Work | ", paste(columns, collapse = " | "), " |\n", sep = "")
  cat("|---|", strrep("--:|", length(columns)), "\n", sep = "")
}

#' Run some contests at every size, and print a table of socreg's times and ratios
#' @param title String.
#' @param contests Function of the survey that gives a named list. Each element has
#'   socreg's function, then its named peers, and perhaps a `tolerance`.
race_sizes <- function(title, contests) {
  cells <- list()
  for (rows in sizes) {
    all <- contests(simulate_survey(rows))
    for (label in names(all)[is_wanted(names(all))]) {
      entry <- Filter(is.function, all[[label]])
      times <- suppressWarnings(contest(
        label, entry[[1]], entry[-1], all[[label]]$tolerance %||% 1e-3
      ))
      ratio <- if (length(times) > 1) paste0(" (", figure(times[2] / times[1]), "x)")
      cells[[label]]$times <- c(cells[[label]]$times, paste0(figure(times[1]), ratio))
      cells[[label]]$peers <- union(cells[[label]]$peers, names(times)[-1])
    }
  }
  if (length(cells) > 0) start_table(title, c("Fastest peer", vapply(sizes, figure_in_full, "")))
  for (label in names(cells)) {
    row <- c(label, toString(cells[[label]]$peers), cells[[label]]$times)
    cat("|", paste(row, collapse = " | "), "|\n")
  }
}

figure_in_full <- function(x) format(x, big.mark = ",", scientific = FALSE)
