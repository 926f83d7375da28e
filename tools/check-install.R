# Installs the committed package by each route that the docs give, in an empty library
# outside the checkout, and runs the README's example there.
source("tools/install.R")
provide(c(remotes = "0.0", callr = "0.0"))

readme <- readLines("README.md")
start <- grep("^library\\(socreg\\)", readme)[1]
example <- readme[start:(start + match("```", readme[-seq_len(start)]) - 1)]

repository <- tempfile("repository")
stopifnot(system2(file.path(R.home("bin"), "Rscript"), c("tools/repository.R", repository)) == 0)
tarball <- list.files(repository, "^socreg_.*tar.gz$", recursive = TRUE, full.names = TRUE)
routes <- list(
  tarball = bquote(install.packages(.(tarball), repos = NULL)),
  repository = bquote(install.packages("socreg", repos = .(paste0("file://", repository)))),
  git = bquote(remotes::install_git(
    .(paste0("file://", getwd())),
    git = "external", upgrade = "never", force = TRUE
  ))
)

for (route in names(routes)) {
  library <- tempfile("library")
  dir.create(library)
  pages <- callr::r(
    function(install, example) {
      eval(install)
      stopifnot(dirname(find.package("socreg")) == .libPaths()[1])
      source(exprs = parse(text = example), print.eval = TRUE)
      topics <- utils::vignette(package = "socreg")$results[, "Item"]
      sum(vapply(topics, function(topic) {
        page <- utils::vignette(topic, package = "socreg")
        file.exists(file.path(page$Dir, "doc", page$PDF))
      }, NA))
    },
    list(routes[[route]], example),
    libpath = c(library, .libPaths()), wd = tempdir()
  )
  cat(route, ": the example ran, and ", pages, " vignettes open\n", sep = "")
  # install_git() builds no vignettes unless asked.
  stopifnot(route == "git" || pages == length(list.files("vignettes", "\\.Rmd$")))
}
