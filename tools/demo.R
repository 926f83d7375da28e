# Installs socreg, and prints an analysis of a real survey beside glm's.
source("tools/install.R")
install_socreg()

library(socreg)
fit <- fit_logit(working ~ young_children + age + college + other_income, wives)
cat("\n")
print(fit)
cat("\n")
print(compare_with_base(fit))
