# The engine's options, and progress reports.

runtime_state <- new.env(parent = emptyenv())

#' The error for a bad `options(socreg.threads)`, which src/bridge_runtime.cpp reads
#' @noRd
abort_threads <- function() {
  abort("bad_argument", "{.arg options(socreg.threads)} must be one whole number, 1 or more.")
}

#' The same for `options(socreg.instructions)`
#' @noRd
abort_instructions <- function() {
  abort(
    "bad_argument",
    "{.arg options(socreg.instructions)} must be {.or {.val {engine_instruction_sets()}}}."
  )
}

#' Run code, with a progress bar if it lasts over two seconds
#' @param label String: what is being done.
#' @param code Expression, evaluated lazily.
#' @param total Number of steps that `progress_tick(1)` will count, if known.
#' @noRd
with_progress <- function(label, code, total = NA) {
  if (!is.null(runtime_state$task)) {
    return(code)
  }
  runtime_state$task <- list(label = label, total = total, done = 0, owner = environment())
  on.exit(runtime_state$task <- NULL)
  code
}

#' Report progress. The engine calls this ten times a second.
#' @param steps Number of steps finished since the last call.
#' @noRd
progress_tick <- function(steps = 0) {
  task <- runtime_state$task
  if (is.null(task)) {
    return(invisible())
  }
  task$done <- task$done + steps
  now <- proc.time()[[3]]
  task$began <- task$began %||% now
  if (now - task$began >= 2 && now - (task$shown %||% 0) >= 0.2) {
    # cli closes the bar when its owner, with_progress(), returns.
    task$bar <- task$bar %||% cli::cli_progress_bar(
      task$label,
      total = task$total, auto_terminate = FALSE, .envir = task$owner,
      format = if (is.na(task$total)) "{cli::pb_spin} {cli::pb_name}"
    )
    cli::cli_progress_update(id = task$bar, set = task$done, force = TRUE)
    task$shown <- now
  }
  runtime_state$task <- task
  invisible()
}
