withr::local_pdf(NULL)
data <- simulated_survey(missing = 0.03)
linear <- fit_wls(y ~ x + z, data, weights = w)
base <- lm(y ~ x + z, data, weights = w)
binary <- fit_logit(event ~ x + z, data)

test_that("the scatter plot returns the cases, the line and its band", {
  drawn <- plot(fit_ols(happiness ~ years, marriages), level = 0.9)
  line <- lm(happiness ~ years, marriages)
  expect_close(drawn[-1], c(marriages$years, marriages$happiness, fitted(line)))
  curve <- attr(drawn, "curve")
  band <- predict(line, data.frame(years = curve$x), interval = "confidence", level = 0.9)
  expect_close(curve[c("estimate", "conf.low", "conf.high")], band, 1e-9)
})

test_that("the scatter plot leaves out rows that hold no cases", {
  table <- data.frame(x = c(1, 2, 3, 2), y = c(1, 3, 2, 99), n = c(2, 3, 2, 0))
  expect_equal(plot(fit_ols(y ~ x, table, weights = n, weight_type = "frequency"))$y, c(1, 3, 2))
})

test_that("diagnostic plots return lm's measures, and label the extreme cases", {
  extremes <- function(x) names(sort(-abs(x)))[1:2]
  drawn <- plot(linear, labels = 2)
  expect_close(drawn[c("fitted", "residual")], c(fitted(base), weighted.residuals(base)), 1e-9)
  expect_setequal(drawn$row[drawn$labelled], extremes(weighted.residuals(base)))
  drawn <- plot(linear, "quantile")
  expect_close(drawn[2:3], qqnorm(sort(rstudent(base)), plot.it = FALSE), 1e-9, floor = 1)
  drawn <- plot(linear, "influence", labels = 2)
  expect_close(drawn[2:4], c(hatvalues(base), rstudent(base), cooks.distance(base)), 1e-9)
  expect_setequal(drawn$row[drawn$labelled], extremes(cooks.distance(base)))
  drawn <- plot(linear, "partial", terms = "x")
  expect_close(drawn[c("x", "y")], residuals(lm(cbind(x, y) ~ z, data, weights = w)), 1e-8)
})

test_that("each link's calibration, binned and ROC plots return their groups", {
  for (fitter in c(binary_fitters, fit_scobit)) {
    fit <- fitter(vote == "yes" ~ status_quo, plebiscite, vcov = "robust")
    table <- hosmer_lemeshow_test(fit, 6)$table
    drawn <- plot(fit, "calibration", groups = 6)
    wilson <- prop.test(table$observed[4], table$n[4], correct = FALSE)
    point <- drawn[4, c("observed", "conf.low", "conf.high")]
    expect_close(point, wilson[c("estimate", "conf.int")])
    drawn <- plot(fit, "binned", groups = 6)
    expect_close(drawn$residual, (table$observed - table$expected) / table$n)
    expect_identical(plot(fit, "roc"), discrimination(fit)$roc)
  }
})

test_that("effect plots return predictions for each group and each model", {
  fit <- fit_probit(event ~ x * group + z, data)
  drawn <- plot_effect(fit, "x", by = "group", at = list(z = 2))
  grid <- data.frame(x = drawn$x, group = sub("group = ", "", drawn$series), z = 2)
  expect_close(drawn[3:5], predict(fit, grid, interval = "confidence"), 1e-9)
  means <- adjusted_means(fit, ~group)
  expect_close(plot_effect(fit, "group", others = "observed")[3:5], means[-c(1, 3)])
  both <- plot_effect(list(Linear = fit_lpm(event ~ x + z, data), Logit = binary), "x")
  expect_close(both$estimate[both$series == "Logit"], plot_effect(binary, "x")$estimate)
})

test_that("the links' curves are their distributions, standardized on request", {
  drawn <- plot_links(c("probit", "scobit"), alpha = 2)
  index <- unique(drawn$index)
  expect_close(drawn$probability, c(pnorm(index), 1 - (1 + exp(index))^-2), 1e-9)
  expect_close(drawn$density, c(dnorm(index), 2 * exp(index) * (1 + exp(index))^-3), 1e-9)
  drawn <- plot_links(standardize = TRUE)
  for (curve in split(drawn, drawn$link)) {
    moments <- colSums(outer(curve$index, 0:2, "^") * curve$density) * diff(curve$index[1:2])
    expect_close(moments, c(1, 0, 1), 0.12, floor = 1)
  }
})

test_that("every plot returns its data invisibly, and restores par", {
  withr::local_par(mfrow = c(2, 1), cex = 0.7, mar = c(3, 3, 1, 1))
  settings <- function() par(c("mfrow", "cex", "mex", "mar", "oma", "las", "xpd", "pty", "lwd"))
  before <- settings()
  many <- simulated_survey(6000)
  for (code in expression(
    plot(linear), plot(linear, "partial"), plot(linear, "quantile"), plot(linear, "influence"),
    plot(binary), plot(binary, "calibration"), plot(discrimination(binary)), plot_links(),
    plot_effect(binary, main = "Title"), plot(ridge_trace(linear)),
    plot(ridge_trace(linear), "vif"), plot(fit_ols(y ~ group, data)), plot(fit_ols(y ~ x, many))
  )) {
    expect_s3_class(expect_invisible(eval(code)), "data.frame")
    expect_identical(settings(), before)
  }
  expect_error(plot(linear, "partial", xlim = "wide"))
  expect_identical(settings(), before)
})

test_that("a plot that does not suit the fit is refused", {
  expect_snapshot(error = TRUE, {
    plot(linear, "fit")
    plot(linear, "roc")
    plot(binary, "quantile")
    plot_effect(linear, "age")
    plot_links("cauchit")
  })
})

test_that("a time difference can be the axis of several categories' curves", {
  withr::local_pdf(NULL)
  data <- transform(professors, time = as.difftime(years_of_service, units = "days"))
  drawn <- plot_effect(fit_multinomial(rank ~ time, data), "time")
  plain <- plot_effect(fit_multinomial(rank ~ years_of_service, data), "years_of_service")
  expect_close(drawn$estimate, plain$estimate, 1e-6)
})
