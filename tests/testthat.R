library(testthat)
library(socreg)

test_check("socreg")
