# Adds socreg to a CRAN-style repository in the folder given as the argument: its
# source and, on Windows and macOS, a binary for this version of R.
source("tools/install.R")
provide(c(declared(c("Imports", "LinkingTo")), declared("Suggests")[c("knitr", "rmarkdown")]))

repository <- commandArgs(trailingOnly = TRUE)
if (length(repository) != 1) stop("Name the folder: Rscript tools/repository.R FOLDER")
dir.create(repository, recursive = TRUE, showWarnings = FALSE)
repository <- normalizePath(repository)
checkout <- getwd()

#' Run a build command in the repository's folder for one type of package, and index it
#' @param type String: as in `contrib.url()`.
#' @param arguments Character vector: those of `R CMD`.
#' @return The folder.
publish <- function(type, arguments) {
  folder <- contrib.url(repository, type)
  dir.create(folder, recursive = TRUE, showWarnings = FALSE)
  previous <- setwd(folder)
  on.exit(setwd(previous))
  r_cmd(arguments)
  tools::write_PACKAGES(".", type = sub("^(mac.binary).*", "\\1", type))
  folder
}

sources <- publish("source", c("build", checkout))
if (.Platform$pkgType != "source") {
  tarball <- file.path(sources, paste0("socreg_", read.dcf("DESCRIPTION", "Version"), ".tar.gz"))
  scratch <- tempfile("library")
  dir.create(scratch)
  publish(.Platform$pkgType, c("INSTALL", "--build", "-l", scratch, tarball))
}
