# Every fitter with every tool, under every kind of sample. Each sample is written in two
# ways that must give the same numbers, or the same refusal.
for (name in names(every_model)) {
  test_that(paste("every tool agrees with itself on every kind of sample:", name), {
    skip_on_cran()
    withr::local_pdf(NULL)
    plain <- fit_sample(every_model[[name]], every_sample$frequencies$b)
    # What a model refuses outright, it is asked for only once.
    is_refused <- function(tool) identical(run_tool(tool, plain), "socreg_invalid_statistic")
    tools <- Filter(Negate(is_refused), names(every_tool))
    for (kind in names(every_sample)) {
      sample <- every_sample[[kind]]
      fits <- lapply(sample[c("a", "b")], fit_sample, model = every_model[[name]])
      if (is.character(fits$a) || is.character(fits$b)) {
        if (!name %in% sample$refusable) expect_identical(fits$a, fits$b, label = paste(name, kind))
        next
      }
      compared <- if (!name %in% sample$except) sample$keep %||% names(every_tool)
      if (name %in% sample$unanchored) {
        compared <- setdiff(compared, c("prediction", "means", "curve"))
      }
      for (tool in tools) {
        found <- run_tool(tool, fits$a)
        if (tool %in% compared) {
          expect_same_outcome(found, run_tool(tool, fits$b), paste(name, kind, tool))
        }
      }
    }
  })
}
