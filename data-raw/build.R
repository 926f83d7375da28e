# Builds everything in data/. Run from the package's root; needs carData.
ship <- function(name, data) {
  rownames(data) <- NULL
  assign(name, data)
  save(list = name, file = file.path("data", paste0(name, ".rda")), compress = "xz")
}

recode <- function(x, labels) {
  factor(x, levels = names(labels), labels = labels)
}

dir.create("data", showWarnings = FALSE)

# DeMaris (2004), Table 2.1.
ship("marriages", data.frame(years = c(1, 3, 4, 9, 20), happiness = c(5, 2, 6, 3, 8)))

ship("professors", with(carData::Salaries, data.frame(
  salary = salary,
  rank = recode(rank, c(AsstProf = "assistant", AssocProf = "associate", Prof = "full")),
  discipline = recode(discipline, c(A = "theoretical", B = "applied")),
  years_since_phd = yrs.since.phd,
  years_of_service = yrs.service,
  sex = recode(sex, c(Female = "female", Male = "male"))
)))

ship("wives", with(carData::Mroz, data.frame(
  working = lfp, young_children = k5, older_children = k618, age = age,
  college = wc, husband_college = hc, log_wage = lwg, other_income = inc
)))

ship("plebiscite", with(carData::Chile, data.frame(
  vote = recode(vote, c(N = "no", Y = "yes", U = "undecided", A = "abstain")),
  status_quo = statusquo,
  age = age,
  sex = recode(sex, c(F = "female", M = "male")),
  education = recode(education, c(P = "primary", S = "secondary", PS = "higher")),
  income = income,
  region = recode(region, c(
    C = "Central", M = "Metropolitan", N = "North", S = "South", SA = "Santiago"
  )),
  population = population
)))
