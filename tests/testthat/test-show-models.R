work <- fit_logit(working ~ age + college, wives)

test_that("Table 7.1's layout comes from one call, with the data's labels", {
  expect_equal(c(nrow(simulated_couples), sum(simulated_couples$violent)), c(4095, 555))
  local_reproducible_output(width = 110)
  expect_snapshot(model_table(
    OLS = fit_lpm(violent ~ ., simulated_couples, vcov = "model"),
    Logit = fit_logit(violent ~ ., simulated_couples),
    Probit = fit_probit(violent ~ ., simulated_couples)
  ))
})

test_that("the cells are glm's figures, on the rows of their own terms", {
  table <- model_table(A = fit_logit(working ~ college, wives), B = work, digits = 4)
  base <- tight_glm(working ~ age + college, wives)
  expected <- coef(summary(base))
  rows <- match(rownames(expected), table$term)
  stars <- c("***", "**", "*", "")[findInterval(expected[, 4], c(0, 0.001, 0.01, 0.05))]
  expect_identical(table[rows, "B b"], paste0(sprintf("%.4f", expected[, 1]), stars))
  expect_identical(table[rows, "B SE"], sprintf("%.4f", expected[, 2]))
  expect_identical(table[rows, "B z"], sprintf("%.2f", expected[, 3]))
  expect_identical(table[table$term == "age", "A b"], "")
  expect_identical(
    table[table$term == "Model chi-squared", "B b"],
    sprintf("%.3f***", base$null.deviance - deviance(base))
  )
})

test_that("a note says when the models rest on different rows", {
  has_note <- function(...) any(grepl("different rows", format(model_table(...))))
  expect_false(has_note(work, update(work, . ~ age)))
  expect_true(has_note(update(work, subset = 1:600), update(work, subset = 101:700)))
  expect_true(has_note(work, update(work, weights = as.numeric(age > 35))))
})

test_that("an interaction has one row, whichever way round it was written", {
  table <- model_table(
    fit_ols(mpg ~ wt * hp, mtcars), fit_ols(mpg ~ hp * wt + qsec, mtcars)
  )
  expect_length(grep(":", table$term), 1)
})

test_that("users' text is escaped in names, labels, levels and notes", {
  text <- "<b>R&D</b> 5% $x_1$ a|b *c* \\d{e} [f](g)"
  data <- data.frame(y = rep(c("no", text, text), 8), g = rep(c("0", text), 12), x = sin(1:24))
  fit <- fit_logit(y ~ x + g, data, event = text)
  table <- model_table(setNames(list(fit), text), labels = c(x = text))
  escaped <- c(
    html = "&lt;b&gt;R&amp;D&lt;/b&gt; 5% $x_1$ a|b *c* \\d{e} [f](g)",
    markdown =
      "&lt;b&gt;R&amp;D&lt;/b&gt; 5% \\$x\\_1\\$ a\\|b \\*c\\* \\\\d\\{e\\} &#91;f&#93;(g)",
    latex =
      "R\\&D\\textless{}/b\\textgreater{} 5\\% \\$x\\_1\\$ a\\textbar{}b *c* \\textbackslash{}d"
  )
  for (style in names(escaped)) {
    lines <- format(table, style)
    # The name, label and level. The note quotes the text, which doubles its backslash.
    expect_length(grep(escaped[[style]], lines, fixed = TRUE), 3)
    expect_false(any(grepl("<b>|R&D", lines)))
  }
  broken <- model_table(fit, labels = c(x = "two\nlines"))
  expect_false(any(grepl("\n", format(broken, "markdown"))))
})

test_that("a knitr document gets the style that it needs", {
  skip_if_not_installed("knitr")
  old <- knitr::opts_knit$get()
  withr::defer(knitr::opts_knit$restore(old))
  starts <- c(html = "<table", latex = "\\begin{tabular}", docx = "| :-- |")
  for (to in names(starts)) {
    knitr::opts_knit$set(rmarkdown.pandoc.to = to)
    expect_match(knitr::knit_print(model_table(work)), starts[[to]], fixed = TRUE)
  }
})

test_that("each style, and a mixture of models, prints in full", {
  small <- model_table(Line = fit_ols(happiness ~ years, marriages), show = "p")
  vote <- vote == "yes" ~ status_quo
  expect_snapshot({
    writeLines(format(small, "markdown"))
    writeLines(format(small, "latex"))
    writeLines(format(small, "html"))
    model_table(
      fit_scobit(vote, plebiscite), fit_cloglog(vote, plebiscite, cluster = ~region),
      fit_probit(vote, plebiscite, weights = age, weight_type = "sampling"),
      show = "se"
    )
  })
  expect_snapshot(error = TRUE, {
    model_table()
    model_table(work, Base = lm(age ~ college, wives))
    model_table(work, labels = "Age")
    format(small, "word")
  })
})
