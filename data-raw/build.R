# Builds everything in data/. Run from the package's root; needs carData, AER and Ecdat.
ship <- function(name, data) {
  rownames(data) <- NULL
  assign(name, data)
  save(list = name, file = file.path("data", paste0(name, ".rda")), compress = "xz")
}

recode <- function(x, labels) {
  factor(x, levels = names(labels), labels = labels)
}

dir.create("data", showWarnings = FALSE)

# Simulated from the logit column of DeMaris (2004), Table 7.1, with its SDs. The
# dummies' shares are those that its OLS standard errors imply. The book does not
# give the predictors' shapes or correlations, so those are invented.
simulate_couples <- function(n = 4095, events = 555) {
  set.seed(2004, kind = "Mersenne-Twister", normal.kind = "Inversion", sample.kind = "Rejection")
  centred <- function(x, sd) round(sd * (x - mean(x)) / sd(x), 2)
  couples <- data.frame(
    duration = centred(rbeta(n, 1.1, 2.6), 12.823),
    cohabiting = rbinom(n, 1, 0.021),
    minority = rbinom(n, 1, 0.25),
    age_at_union = centred(rbeta(n, 1.5, 7), 7.081),
    isolation = centred(rnorm(n), 6.296),
    disadvantage = centred(rgamma(n, 4), 5.128),
    substance_problem = rbinom(n, 1, 0.06)
  )
  slopes <- c(-0.046, 0.810, 0.221, -0.027, 0.020, 0.023, 1.029)
  probability <- plogis(-2.151 + as.matrix(couples) %*% slopes)
  errors <- c(0.005, 0.241, 0.108, 0.007, 0.008, 0.009, 0.156)
  # The first draw is kept that has the book's number of violent couples, and
  # whose slopes are all within half a standard error of the book's.
  repeat {
    violent <- rbinom(n, 1, probability)
    if (sum(violent) != events) next
    found <- glm.fit(cbind(1, as.matrix(couples)), violent, family = binomial())$coefficients
    if (all(abs(found[-1] - slopes) < errors / 2)) break
  }
  couples <- cbind(violent, couples)
  labels <- c(
    "Couple violence", "Relationship duration", "Cohabiting", "Minority couple",
    "Female's age at union", "Male's isolation", "Economic disadvantage", "Alcohol or drug problem"
  )
  couples[] <- Map(structure, couples, label = labels)
  couples
}
ship("simulated_couples", simulate_couples())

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

# The same women as `wives`, with their hours, from the PSID1976 of AER.
data("PSID1976", package = "AER")
ship("work_hours", with(PSID1976, data.frame(
  hours = hours, wage = ifelse(hours > 0, wage, NA), education = education,
  experience = experience, age = age, young_children = youngkids, older_children = oldkids,
  other_income = round((fincome - hours * wage) / 1000, 3)
)))

data("PhDPublications", package = "AER")
ship("biochemists", with(PhDPublications, data.frame(
  articles = articles, sex = gender, married = married, young_children = kids,
  prestige = prestige, mentor_articles = mentor
)))

ship("prisoners", with(carData::Rossi, data.frame(
  week = week, arrested = arrest, aid = fin, age = age, race = race, worked = wexp,
  married = recode(mar, c("not married" = "no", married = "yes")), parole = paro, convictions = prio
)))

ship("jobless", with(Ecdat::UnempDur, data.frame(
  spell = spell,
  exit = factor(
    censor1 + 2 * censor2 + 3 * censor3, 0:3, c("censored", "full-time", "part-time", "other job")
  ),
  insured = ui, age = age, replacement = reprate, log_wage = logwage, tenure = tenure
)))
