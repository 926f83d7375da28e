#' Durations
#'
#' How to write the time until an event, and what its models predict.
#'
#' @section Writing a duration:
#' The outcome is `Surv(time, status)`, written in the formula or made by the survival package,
#' which need not be installed.
#'
#' | Write | For |
#' |---|---|
#' | `Surv(time, status)` | spells watched from time 0 |
#' | `Surv(start, stop, status)` | late entry, or a row for each value of a changing predictor |
#' | `Surv(lower, upper, type = "interval2")` | an event between two times; `NA` is an open end |
#' | `Surv(time, status, type = "left")` | a status of 0 means that the event came before `time` |
#'
#' A spell is *censored* if observation ended before any event. A status of 0, `FALSE`, `"no"`,
#' `"none"`, `"alive"` or `"censored"` says so. If one other value remains, it is the event. For any
#' other coding, name the event with `event`, and if need be, censoring with `censored`. Values that
#' are neither are *competing causes*: they end a spell in another way, and a model of the event's
#' hazard treats them as censoring.
#'
#' Times that differ only by rounding error are tied. A negative time, a spell that does not
#' start before it stops, and overlapping spells of one `id` are errors that name the rows.
#' Errors are clustered by `id` where a case has several events, or where they are robust.
#'
#' @section What a model predicts:
#' These are the values of `type` in [predict()][predict.socreg_fit], [adjusted_means()],
#' [partial_effects()] and [plot_effect()]. The first five need `times`.
#'
#' | `type` | Is |
#' |---|---|
#' | `"survival"` | the probability of no event by each time |
#' | `"incidence"` | the probability of the event by each time |
#' | `"hazard"` | the rate of the event at each time; not from Cox's model |
#' | `"cumulative_hazard"` | that rate, added up to each time |
#' | `"restricted_mean"` | the mean time without the event, up to each time |
#' | `"median"` | the time by which half have had the event; from Cox's model it has no error |
#'
#' A prediction holds the predictors fixed from time 0. From Cox's model it is `NA` beyond the last
#' time observed. With competing causes, Cox's `"incidence"` fits the same model to each of them,
#' and the types that would ignore them are refused. Where an `id` is still at risk after an
#' event, only the hazards are given, and the cumulative one is the mean number of events.
#'
#' A martingale residual is a spell's number of events, 0 or 1, less the number expected. It is
#' the default, and is also what `"response"` gives.
#' @examples
#' fit <- fit_cox(Surv(week, arrested) ~ aid + age, prisoners)
#' predict(fit, data.frame(aid = "yes", age = 25), "survival", times = c(26, 52))
#' @name durations
NULL
