# Installs socreg from this checkout, and whatever it needs. The other scripts
# source this one; run them from the package's root.

#' The packages that some fields of DESCRIPTION name
#' @param fields Character vector.
#' @return Named character vector of the least versions allowed.
declared <- function(fields) {
  entries <- trimws(unlist(strsplit(read.dcf("DESCRIPTION", fields), ",")))
  versions <- ifelse(grepl(">=", entries), gsub(".*>= *|\\)", "", entries), "0.0")
  setNames(versions, sub(" .*", "", entries))
}

#' Install from CRAN the packages that are absent or too old
#' @param wanted Named character vector from `declared()`.
provide <- function(wanted) {
  lacking <- function() {
    unique(names(wanted)[!mapply(function(name, version) {
      nzchar(system.file(package = name)) && packageVersion(name) >= version
    }, names(wanted), wanted)])
  }
  if (length(lacking()) == 0) {
    return(invisible())
  }
  repos <- getOption("repos")
  if (length(repos) == 0 || "@CRAN@" %in% repos) chooseCRANmirror(ind = 1)
  install.packages(lacking(), Ncpus = 2)
  if (length(lacking()) > 0) stop("Could not install: ", toString(lacking()))
}

#' Run `R CMD` with this session's libraries, and stop if it fails
#' @param arguments Character vector.
r_cmd <- function(arguments) {
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = "-j2")
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  status <- system2(file.path(R.home("bin"), "R"), c("CMD", shQuote(arguments)))
  if (status != 0) stop("R CMD ", arguments[1], " failed.")
}

#' Install the checkout
#' @param library String: a folder.
install_socreg <- function(library = .libPaths()[1]) {
  provide(declared(c("Imports", "LinkingTo")))
  # make does not track headers, so objects from an earlier build are removed.
  unlink(list.files("src", "\\.(o|so|dll)$", recursive = TRUE, full.names = TRUE))
  r_cmd(c("INSTALL", "-l", library, "."))
}

# A script cannot answer R's question about creating a personal library.
if (file.access(.libPaths()[1], 2) != 0) {
  personal <- path.expand(strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1])
  dir.create(personal, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(personal, .libPaths()))
}
