# These read the R sources, which an installed copy lacks.
layers <- c(
  "base", "frame", "design", "engine", "core", "model", "infer", "diagnose", "show", "plot", "with"
)

read_definitions <- function() {
  paths <- list.files(test_path("..", "..", "R"), "\\.R$", full.names = TRUE)
  skip_if(length(paths) == 0, "The sources are not here.")
  do.call(c, lapply(paths, function(path) {
    layer <- match(sub("-.*", "", basename(path)), layers, nomatch = 1)
    code <- Filter(function(x) rlang::is_call(x, "<-"), as.list(parse(path, keep.source = FALSE)))
    lapply(code, function(x) list(name = as.character(x[[2]]), value = x[[3]], layer = layer))
  }))
}

test_that("no call points up the layers", {
  skip_if_not_installed("codetools")
  definitions <- read_definitions()
  names <- vapply(definitions, `[[`, "", "name")
  heights <- vapply(definitions, `[[`, 0, "layer")
  upward <- lapply(definitions, function(x) {
    used <- suppressWarnings(codetools::findGlobals(as.function(list(x$value))))
    sprintf("%s calls %s", x$name, intersect(used, names[heights > x$layer]))
  })
  expect_identical(unlist(upward), character())
})

test_that("only a model's own files ask which model a fit has", {
  classes <- unique(unlist(lapply(all_descriptions(), `[[`, "classes")))
  question <- paste0(
    "spec\\$(model|family) *(==|!=|%in%)|(identical|switch)\\(\\w+\\$spec\\$(model|family),|",
    "inherits\\([^)]*\"(", paste(classes, collapse = "|"), ")\""
  )
  tools <- Filter(function(x) !layers[x$layer] %in% c("model", "engine"), read_definitions())
  asking <- Filter(function(x) grepl(question, deparse1(x$value)), tools)
  expect_identical(vapply(asking, `[[`, "", "name"), character())
})

test_that("no name is defined twice", {
  names <- vapply(read_definitions(), `[[`, "", "name")
  expect_identical(names[duplicated(names)], character())
})
