#' Years married and happiness: five fictitious couples
#'
#' The worked example of simple regression in Table 2.1 of the book.
#'
#' @format A data frame of 5 rows:
#' * `years`: years married.
#' * `happiness`: a score for marital happiness.
#' @source DeMaris, A. (2004). *Regression with Social Data*. Wiley. Table 2.1.
#' @examples
#' fit_ols(happiness ~ years, marriages)
"marriages"

#' Professors' salaries at one US college, 2008-09
#'
#' The college gathered these to watch for differences in pay between women and men.
#'
#' @format A data frame of 397 rows:
#' * `salary`: for nine months, in dollars.
#' * `rank`: assistant, associate or full.
#' * `discipline`: a theoretical or an applied department.
#' * `years_since_phd`, `years_of_service`.
#' * `sex`: female or male.
#' @source `Salaries` in the carData package (GPL 2 or later) of John Fox, Sanford
#'   Weisberg and Brad Price, with the variables and categories renamed.
#' @examples
#' fit_ols(salary ~ rank + discipline + sex, professors)
"professors"

#' Married women's paid work, from the Panel Study of Income Dynamics
#'
#' Whether each of 753 married women in the United States did paid work in 1975.
#'
#' @format A data frame of 753 rows:
#' * `working`: whether she is in the labour force, no or yes.
#' * `young_children`: her number of children aged 5 or under.
#' * `older_children`: her number aged 6 to 18.
#' * `age`: in years.
#' * `college`, `husband_college`: whether each attended college.
#' * `log_wage`: the log of her wage, imputed by regression if she is not working.
#' * `other_income`: the family's income without hers, in thousands of dollars.
#' @source Mroz, T. A. (1987). The sensitivity of an empirical model of married
#'   women's hours of work to economic and statistical assumptions.
#'   *Econometrica*, 55, 765-799. Taken from `Mroz` in the carData package (GPL 2
#'   or later) of John Fox, Sanford Weisberg and Brad Price, with the variables
#'   renamed.
#' @examples
#' fit_logit(working ~ ., wives)
"wives"

#' Voting intentions in Chile's 1988 plebiscite
#'
#' A national survey taken in April and May 1988, before the vote on whether
#' Augusto Pinochet should stay in power. Some values are missing.
#'
#' @format A data frame of 2,700 rows:
#' * `vote`: no (against Pinochet), yes, undecided or abstain.
#' * `status_quo`: a scale of support for the status quo.
#' * `age`: in years.
#' * `sex`: female or male.
#' * `education`: primary, secondary or higher.
#' * `income`: monthly, in pesos.
#' * `region`: Central, Metropolitan (around Santiago), North, South or Santiago.
#' * `population`: of the respondent's community.
#' @source FLACSO/Chile. Taken from `Chile` in the carData package (GPL 2 or
#'   later) of John Fox, Sanford Weisberg and Brad Price, with the variables and
#'   categories renamed.
#' @examples
#' fit_logit(vote ~ status_quo + sex, plebiscite, subset = vote %in% c("no", "yes"))
"plebiscite"

#' Simulated couples, in the image of the book's Table 7.1
#'
#' **These data are simulated.** The book's survey data on violence in couples are
#' not available, so each couple's outcome was drawn from the logit model in its
#' Table 7.1. They are for learning the methods, and are evidence of nothing.
#'
#' The sample size, the 555 violent couples and the continuous predictors' SDs are
#' the book's. The predictors' shapes, and their independence of each other, are
#' invented. The draw is the first whose logit slopes all came within half a
#' standard error of the book's.
#'
#' @format A data frame of 4,095 rows. Each column has a `label`, and the continuous
#'   ones are centred on 0.
#' * `violent`: 1 if the couple reported violence.
#' * `duration`: of the relationship, in years.
#' * `cohabiting`, `minority`: 1 if so.
#' * `age_at_union`: the woman's, in years.
#' * `isolation`: the man's score on a scale.
#' * `disadvantage`: a score for economic disadvantage.
#' * `substance_problem`: 1 if there is a problem with alcohol or drugs.
#' @source Simulated from DeMaris, A. (2004). *Regression with Social Data*. Wiley.
#'   Table 7.1.
#' @examples
#' fit_logit(violent ~ ., simulated_couples)
"simulated_couples"

#' Married women's hours and wages in 1975
#'
#' The women of [wives], with their hours of paid work, which are 0 for 325 of them,
#' and their wages, which are known only for the others.
#'
#' @format A data frame of 753 rows:
#' * `hours`: of paid work in the year.
#' * `wage`: in dollars an hour, and missing if she did no paid work.
#' * `education`, `experience` (of paid work), `age`: in years.
#' * `young_children`, `older_children`, `other_income`: as in [wives].
#' @source Mroz, T. A. (1987). *Econometrica*, 55, 765-799, from the Panel Study of
#'   Income Dynamics. Taken from `PSID1976` in the AER package (GPL 2 or 3) of Christian
#'   Kleiber and Achim Zeileis, with the variables renamed.
#' @examples
#' fit_tobit(hours ~ education + young_children, work_hours)
"work_hours"

#' Articles by doctoral students in biochemistry
#'
#' How many articles each of 915 students published in the last three years of the PhD.
#'
#' @format A data frame of 915 rows:
#' * `articles`: the student's count.
#' * `sex`: male or female.
#' * `married`: no or yes.
#' * `young_children`: the number aged 5 or under.
#' * `prestige`: a score for the department.
#' * `mentor_articles`: the mentor's count in the same three years.
#' @source Long, J. S. (1990). The origins of sex differences in science. *Social
#'   Forces*, 68, 1297-1316. Taken from `PhDPublications` in the AER package (GPL 2 or
#'   3) of Christian Kleiber and Achim Zeileis, with the variables renamed.
#' @examples
#' fit_negbin(articles ~ ., biochemists)
"biochemists"

#' Arrests in the year after prison, from an experiment with financial aid
#'
#' 432 men left Maryland's prisons in the 1970s. Half were given money, by lot, and all were
#' followed for 52 weeks.
#'
#' @format A data frame of 432 rows:
#' * `week`: of the first arrest, or 52 if there was none.
#' * `arrested`: 1 or 0.
#' * `aid`: whether he was given money.
#' * `age`: at release.
#' * `race`: black or other.
#' * `worked`: whether he had held a full-time job.
#' * `married`, `parole`: at release.
#' * `convictions`: the number before this one.
#' @source Rossi, P. H., Berk, R. A. and Lenihan, K. J. (1980). *Money, Work, and Crime*. Academic
#'   Press. From `Rossi` in the carData package (GPL 2 or later) of John Fox, Sanford Weisberg and
#'   Brad Price, with the variables renamed.
#' @examples
#' survival_table(Surv(week, arrested) ~ aid, prisoners, times = 52)
"prisoners"

#' Spells without work, and how they ended
#'
#' Workers who had lost a job, from the Displaced Workers Supplements to the US Current Population
#' Survey of 1986 to 1992.
#'
#' @format A data frame of 3,343 rows:
#' * `spell`: its length, in periods of two weeks.
#' * `exit`: to a full-time job, a part-time job or another job whose hours are not known; or
#'   censored, if no new job was recorded.
#' * `insured`: whether the worker claimed unemployment insurance.
#' * `age`, and years of `tenure` in the job that was lost.
#' * `replacement`: the share of the lost earnings that insurance would pay.
#' * `log_wage`: the log of weekly earnings in that job, in 1985 dollars.
#' @source McCall, B. P. (1996). Unemployment insurance rules, joblessness, and part-time work.
#'   *Econometrica*, 64, 647-682. From `UnempDur` in the Ecdat package (GPL 2 or later) of Yves
#'   Croissant and Spencer Graves, with the variables renamed.
#' @examples
#' survival_table(Surv(spell, exit) ~ insured, jobless, times = 13)
"jobless"
