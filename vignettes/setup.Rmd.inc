```{r, include = FALSE}
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 6.5, fig.height = 4, dpi = 84
)
options(width = 84, cli.unicode = FALSE)
number <- function(x, decimals = 2) {
  formatC(as.numeric(x), format = "f", digits = decimals, big.mark = ",")
}
dollars <- function(x) paste0("\\$", number(x, 0))
percent <- function(x, decimals = 0) paste0(number(100 * x, decimals), "%")
```
