# Threads, instruction sets and progress reports.

runtime_state <- new.env(parent = emptyenv())

#' Record what the machine offers
#' @noRd
detect_runtime <- function() {
  checking <- any(nzchar(Sys.getenv(
    c("_R_CHECK_LIMIT_CORES_", "_R_CHECK_PACKAGE_NAME_")
  )))
  runtime_state$most_threads <- if (checking) 2 else 64
  # A pass is limited by memory speed, so more than this gains little.
  runtime_state$default_threads <- min(engine_cores(), 8)
}

#' How the engine should run, as the list that C++ reads
#' @noRd
engine_runtime <- function() {
  threads <- getOption("socreg.threads")
  instructions <- getOption("socreg.instructions")
  if (!is.null(threads)) {
    check_number(threads, 1, whole = TRUE, name = "options(socreg.threads)")
  }
  if (!is.null(instructions)) {
    instructions <- check_choice(
      instructions, engine_instruction_sets(), "options(socreg.instructions)"
    )
  }
  list(
    threads = min(
      threads %||% runtime_state$default_threads, runtime_state$most_threads
    ),
    instructions = instructions,
    tick = progress_tick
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
  runtime_state$task <- list(
    label = label, total = total, done = 0, began = proc.time()[[3]],
    owner = environment()
  )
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
