# Records what every tool gives and prints for every model, to show that a change to the
# code changes no result. Run it before and after, with that version installed:
#   Rscript tools/snapshot.R FILE
# It writes FILE if there is none, and otherwise lists what differs from it.
library(socreg)
grDevices::pdf(NULL)
helpers <- new.env(parent = asNamespace("socreg"))
for (file in list.files("tests/testthat", "^helper", full.names = TRUE)) sys.source(file, helpers)

found <- with(helpers, {
  text_of <- function(code) {
    tryCatch(capture.output(print(quietly(code))), socreg_error = conditionMessage)
  }
  printers <- list(
    identity, summary, show_work, model_table, drop1, partial_effects, compare_with_base
  )
  found <- list()
  for (model in names(every_model)) {
    for (kind in c("subset", "clustered_frequencies", "aliased", "separated")) {
      fit <- fit_sample(every_model[[model]], every_sample[[kind]]$a)
      if (is.character(fit)) next
      results <- lapply(rlang::set_names(names(every_tool)), run_tool, fit)
      results$text <- unlist(lapply(printers, function(printer) text_of(printer(fit))))
      found[paste(model, kind, names(results))] <- results
    }
  }
  found
})

path <- commandArgs(trailingOnly = TRUE)[1]
if (!file.exists(path)) {
  saveRDS(found, path)
  quit()
}
before <- readRDS(path)
differs <- Filter(
  function(name) !isTRUE(all.equal(before[[name]], found[[name]], 1e-6)), names(before)
)
for (name in differs) {
  changes <- list(setdiff(before[[name]], found[[name]]), setdiff(found[[name]], before[[name]]))
  cat(
    name, "\n",
    sprintf("%s %s\n", c("-", "+"), vapply(changes, function(x) toString(head(x, 2)), ""))
  )
}
cat(length(differs), "of", length(before), "results differ\n")
quit(status = length(differs) > 0)
