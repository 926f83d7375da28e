#' Leverage, outliers and influence
#'
#' `influence_table()` gives each case's measures and flags the extreme ones. The
#' other functions give one measure each, with the values that [lm()] and [glm()]
#' give. None refits the model.
#'
#' | Column | Measures | Flagged beyond |
#' |---|---|---|
#' | `leverage` | how unusual the case's predictors are | \eqn{2p/n} |
#' | `studentized` | its residual, in SDs estimated without it | 2 |
#' | `dffits` | how far it moves its own fitted value, in SEs | \eqn{2\sqrt{p/n}} |
#' | `cooks_d` | how far it moves all the coefficients | |
#' | `covratio` | the factor by which it changes their generalised variance | |
#' | `dfbetas_` and a term | how far it moves that coefficient, in SEs | \eqn{2/\sqrt{n}} |
#'
#' @param fit,model A socreg fit.
#' @param type String: the residual to standardize, `"deviance"` or `"pearson"`. For least
#'   squares, `"predictive"` gives each case's error when it is left out.
#' @param ... Base R's arguments for ready-made parts, such as `infl`, are errors.
#' @return `influence_table()` gives a data frame with a row for each row of
#'   positive weight, whose `flags` name the limits that it passes. Printing it
#'   shows the flagged cases with the largest Cook's distances.
#' @details For a binary model the measures are Pregibon's one-step approximations.
#'   They use the model's own variance, whatever the fit's `vcov`. Under frequency
#'   weights they are for one of the row's cases, and for a grouped outcome they are
#'   for the whole row. A case of leverage 1 has no other measure.
#' @references DeMaris (2004), chapter 6.
#'
#' Belsley, D. A., Kuh, E. and Welsch, R. E. (1980). *Regression Diagnostics*. Wiley.
#'
#' Cook, R. D. (1977). Detection of influential observation in linear regression.
#' *Technometrics*, 19, 15-18.
#'
#' Pregibon, D. (1981). Logistic regression diagnostics. *Annals of Statistics*, 9,
#' 705-724.
#' @examples
#' fit <- fit_ols(salary ~ years_since_phd + discipline, professors)
#' influence_table(fit)
#' head(dfbetas(fit))
#' @export
influence_table <- function(fit) {
  fit <- check_fit(fit)
  parts <- influence_parts(fit)
  n <- parts$n
  p <- parts$rank
  limits <- c(
    leverage = 2 * p / n, studentized = 2, dffits = 2 * sqrt(p / n), dfbetas = 2 / sqrt(n)
  )
  measures <- case_measures(parts)
  changes <- with_progress("Computing", coefficient_changes(fit, parts, scaled = TRUE))
  largest <- do.call(pmax, c(lapply(unname(changes), abs), 0))
  sizes <- c(measures[names(limits)[1:3]], list(largest))
  code <- 1
  for (k in 1:4) code <- code + 2^(k - 1) * (abs(sizes[[k]]) > limits[k] & !is.na(sizes[[k]]))
  flags <- vapply(0:15, function(bits) {
    paste(
      c("leverage", "residual", "dffits", "dfbetas")[bitwAnd(bits, 2^(0:3)) > 0], collapse = ", "
    )
  }, "")
  names(changes) <- sprintf("dfbetas_%s", names(changes))
  rows <- row_labels(fit$frame, parts$rows)
  structure(
    c(list(row = rows), measures, changes, list(flags = flags[code])),
    row.names = if (is.character(fit$frame$row_names)) make.unique(rows) else seq_along(code),
    limits = limits, size = length(code), class = c("socreg_influence", "data.frame")
  )
}

#' What the measures are made of, on the rows of positive weight
#' @param fit The user's value.
#' @noRd
influence_parts <- function(fit) {
  fit <- check_intact(fit)
  check_estimator(fit, "A measure of influence")
  check_finite_fit(fit, "A measure of influence")
  if (!can(fit, "leverage")) {
    abort(
      "invalid_statistic",
      "Leverage and influence are not defined for this model: {model_title(fit)}.",
      i = "Look at its {.fn residuals}, or refit it without the cases in doubt."
    )
  }
  frame <- fit$frame
  model <- engine_model(fit)
  if (is_grouped(frame)) model <- with_values(model, counts = NULL)
  bread <- leverage_bread(fit, model)
  weights <- row_weights(frame) %||% 1
  kept <- if (frame$n_rows < length(used_rows(frame))) which(weights > 0)
  counts <- take_rows(model$counts, frame$rows) %||% 1
  residual <- function(type) take_rows(row_residuals(fit, type) / sqrt(counts), kept)
  leverage <- take_rows(case_leverage(fit, model, bread), kept)
  leverage[leverage > 1 - 1e-10] <- 1
  is_linear <- can(fit, "squares")
  parts <- list(
    model = model, bread = bread / sample_scale(fit), kept = kept, rows = weighted_rows(frame),
    n = if (is_grouped(frame)) frame$n_rows else frame$n, rank = sum(diag(bread) > 0),
    is_linear = is_linear,
    case_weights = weights * sample_scale(fit) / counts, leverage = leverage,
    # A case that the fit passes through has no residual to judge it by.
    share = replace(1 - leverage, leverage == 1, NaN), deviance = residual("deviance"),
    dispersion = if (is_linear) mean_square_error(fit) else 1
  )
  parts$pearson <- if (is_linear) parts$deviance else residual("pearson")
  total <- if (is_grouped(frame) || isTRUE(model_of(fit)$has_dispersion)) {
    sum(parts$deviance^2 * take_rows(rep_len(counts, length(used_rows(frame))), kept))
  } else {
    fit$solution$deviance
  }
  parts$variance <- total / (parts$n - parts$rank)
  parts$sigma <- sqrt(pmax(0, total - parts$deviance^2 / parts$share) / (parts$n - parts$rank - 1))
  parts
}

#' The measures that have one value for each case
#' @param parts List from `influence_parts()`.
#' @noRd
case_measures <- function(parts) {
  odds <- parts$leverage / parts$share
  deleted <- parts$deviance / (parts$sigma * sqrt(parts$share))
  list(
    leverage = parts$leverage,
    studentized = if (parts$is_linear) {
      deleted
    } else {
      sign(parts$deviance) * sqrt(parts$deviance^2 + odds * parts$pearson^2)
    },
    dffits = deleted * sqrt(odds),
    cooks_d = parts$pearson^2 * odds / (parts$share * parts$dispersion * parts$rank),
    covratio = (parts$sigma^2 / parts$variance)^parts$rank / parts$share
  )
}

#' How much each case changes each coefficient
#' @param fit A fit.
#' @param parts List from `influence_parts()`.
#' @param scaled Logical: in standard errors?
#' @return Named list of vectors.
#' @noRd
coefficient_changes <- function(fit, parts, scaled) {
  model <- parts$model
  curvature <- as.matrix(row_values(model, fit$solution$finite, "curvature", "expected"))
  indexes <- seq_along(model$indexes)
  # A negative binomial's theta is held, and its curvature may be negative in a row.
  roots <- sqrt(
    pmax(curvature[, indexes * (indexes + 1) / 2, drop = FALSE], 0) * parts$case_weights
  )
  covariance <- engine_model_covariance(model, parts$bread)
  pull <- parts$deviance / parts$share / if (scaled) parts$sigma else 1
  columns <- estimated_columns(fit)
  columns <- columns[diag(covariance)[columns] > 0]
  changes <- lapply(columns, function(j) {
    change <- take_rows(along_rows(model, covariance[, j], roots), parts$kept) * pull
    if (scaled) change / sqrt(covariance[j, j]) else change
  })
  stats::setNames(changes, names(fit$coefficients)[columns])
}

#' One measure as base R's generics shape it
#' @param fit A fit.
#' @param parts List from `influence_parts()`.
#' @param x Vector or matrix.
#' @param fill What a row that `na.exclude` dropped gets.
#' @noRd
shape_measure <- function(fit, parts, x, fill = NA) {
  frame <- fit$frame
  frame$rows <- parts$rows
  x <- name_rows(x, frame)
  if (!inherits(fit$spec$na.action, "exclude")) {
    return(x)
  }
  position <- pad_excluded(fit, name_rows(seq_along(used_rows(fit$frame)), fit$frame))
  if (!is.null(parts$kept)) position <- position[is.na(position) | position %in% parts$kept]
  padded <- take_rows(x, match(position, parts$kept %||% seq_len(NROW(x))))
  padded[is.na(position)] <- fill
  if (is.matrix(x)) rownames(padded) <- names(position) else names(padded) <- names(position)
  padded
}

#' @rdname influence_table
#' @export
hatvalues.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  shape_measure(model, parts, parts$leverage, 0)
}

#' @rdname influence_table
#' @export
rstandard.socreg_fit <- function(model, type = c("deviance", "pearson"), ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  if (missing(type)) type <- "deviance"
  type <- check_choice(type, c("deviance", "pearson", if (parts$is_linear) c("sd.1", "predictive")))
  scale <- if (type == "predictive") parts$share else sqrt(parts$dispersion * parts$share)
  shape_measure(model, parts, (if (type == "pearson") parts$pearson else parts$deviance) / scale)
}

#' @rdname influence_table
#' @export
rstudent.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  shape_measure(model, parts, case_measures(parts)$studentized)
}

#' @rdname influence_table
#' @export
cooks.distance.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  shape_measure(model, parts, case_measures(parts)$cooks_d)
}

#' @rdname influence_table
#' @export
dfbeta.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  shape_measure(model, parts, do.call(cbind, coefficient_changes(model, parts, FALSE)), 0)
}

#' @rdname influence_table
#' @export
dfbetas.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  refuse_arguments(influence_arguments, ...)
  parts <- influence_parts(model)
  shape_measure(model, parts, do.call(cbind, coefficient_changes(model, parts, TRUE)), 0)
}

#' @rdname influence_table
#' @export
influence.socreg_fit <- function(model, ...) {
  model <- check_fit(model)
  parts <- influence_parts(model)
  shape <- function(x, fill = NA) shape_measure(model, parts, x, fill)
  c(
    list(
      hat = shape(parts$leverage, 0),
      coefficients = shape(do.call(cbind, coefficient_changes(model, parts, FALSE)), 0),
      sigma = shape(parts$sigma, sqrt(parts$variance))
    ),
    if (parts$is_linear) {
      list(wt.res = shape(parts$deviance))
    } else {
      list(dev.res = shape(parts$deviance), pear.res = shape(parts$pearson))
    }
  )
}

#' @export
print.socreg_influence <- function(x, most = 10, ...) {
  limits <- attr(x, "limits")
  measures <- c("leverage", "studentized", "dffits", "cooks_d")
  if (!identical(attr(x, "size"), nrow(x)) || !all(c(measures, "row", "flags") %in% names(x))) {
    return(print(as.data.frame(x), ...))
  }
  flagged <- which(nzchar(x$flags))
  shown <- utils::head(flagged[order(-x$cooks_d[flagged], na.last = FALSE)], most)
  columns <- lapply(unclass(x)[measures], function(column) format_fixed(column[shown]))
  names(columns) <- c("Leverage", "Studentized", "DFFITS", "Cook's D")
  print_blocks(
    wrap(paste0(
      "Influence: ", format_count(length(flagged)), " of ", format_count(nrow(x)),
      " rows are flagged.",
      if (length(flagged) > most) paste(" These", most, "have the largest Cook's distances.")
    )),
    if (length(shown) > 0) {
      format_table(c(list(Row = x$row[shown]), columns, list(Flags = x$flags[shown])), c(1, 6))
    },
    wrap(exdent = 2, paste0(
      "Limits: leverage ", format_figure(limits[1]), ", studentized residual 2, DFFITS ",
      format_figure(limits[3]), ", DFBETAS ", format_figure(limits[4]),
      ". The data frame has every row, and DFBETAS for each coefficient."
    ))
  )
  invisible(x)
}

# What base R's methods take in place of their own computations.
influence_arguments <- c("infl", "res", "sd", "hat", "dispersion")
