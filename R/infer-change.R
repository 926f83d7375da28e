#' Test whether coefficients change when predictors are added
#'
#' For each slope that two nested models share, tests the difference
#' \eqn{d = b_{reduced} - b_{full}}. A change shows that the added predictors
#' confound or mediate that one.
#'
#' @param reduced,full Fits on the same rows. The full model has every column of the
#'   reduced one, and more.
#' @param terms Character vector: the coefficients to test. The default is every
#'   shared slope.
#' @return An `htest` whose `estimate`, `stderr`, `statistic` and `p.value` have an
#'   element for each coefficient. They are also in its `table`.
#'
#' @details The variance of \eqn{d} is that of Clogg, Petkova and Haritou. For a
#'   linear model it is \eqn{V_f - V_r \, MSE_f / MSE_r}. For a likelihood model it is
#'   \eqn{V_f + V_r J V_r - 2 V_r}, where \eqn{J} is the shared columns' block of the
#'   full model's information. Under robust or clustered errors or sampling weights,
#'   for all but logit, probit and cloglog, and wherever that formula is not positive, it
#'   comes from the two fits' scores together.
#'
#'   A binary model's coefficients are relative to its latent error, so they grow
#'   when a predictor is added even if it is unrelated to the others. The `split`
#'   table takes \eqn{d} apart as Karlson, Holm and Breen do: `confounding` is the
#'   change on the full model's scale, with its own test, and `rescaling` is the rest.
#' @references Clogg, C. C., Petkova, E. and Haritou, A. (1995). Statistical methods
#'   for comparing regression coefficients between models. *American Journal of
#'   Sociology*, 100, 1261-1293.
#'
#' Karlson, K. B., Holm, A. and Breen, R. (2012). Comparing regression coefficients
#' between same-sample nested models using logit and probit. *Sociological
#' Methodology*, 42, 286-313.
#' @examples
#' # How much of the gap between women and men does rank account for?
#' gap <- fit_ols(salary ~ sex, professors)
#' coef_change_test(gap, update(gap, . ~ . + rank))
#'
#' work <- fit_logit(working ~ college + age, wives)
#' coef_change_test(work, update(work, . ~ . + log_wage))
#' @export
coef_change_test <- function(reduced, full, terms = NULL) {
  for (fit in list(check_intact(reduced), check_intact(full))) {
    check_estimator(fit, "A test of change")
    check_finite_fit(fit, "A test of change")
  }
  pairs <- shared_slopes(reduced, full, terms)
  names <- names(reduced$coefficients)[pairs$reduced]
  change <- unname(reduced$coefficients[pairs$reduced] - full$coefficients[pairs$full])
  variances <- change_variances(reduced, full, pairs)
  table <- cbind(
    data.frame(
      term = names, reduced = unname(reduced$coefficients[pairs$reduced]),
      full = unname(full$coefficients[pairs$full])
    ),
    estimate_table(change, sqrt(variances), full$variance$df)
  )
  named <- function(x) stats::setNames(x, names)
  structure(list(
    statistic = named(table$statistic), p.value = named(table$p.value),
    parameter = if (is.finite(full$variance$df)) c(df = full$variance$df),
    estimate = named(change), stderr = named(table$std.error), table = table,
    split = if (inherits(full, "socreg_binary")) rescaling_split(reduced, full, pairs, table),
    method = "Test of change in coefficients", titles = inference_titles(full, 0.95),
    data.name = vapply(list(reduced, full), function(x) expression_name(stats::formula(x)), ""),
    notes = c("Each difference is the reduced coefficient less the full one.", variance_note(full))
  ), class = c("socreg_change_test", "htest"))
}

#' The positions in each fit of the slopes to test, and the fits' `nesting`
#' @inheritParams coef_change_test
#' @noRd
shared_slopes <- function(reduced, full, terms) {
  check_comparable(reduced, full)
  if (reduced$family != full$family) {
    abort("not_nested", "The models' links differ, so their coefficients are on different scales.")
  }
  if (reduced$rank >= full$rank) {
    abort(
      "not_nested",
      "{.arg full} must have more coefficients than {.arg reduced}, which comes first."
    )
  }
  check_same_variance(reduced, full)
  nesting <- nest(reduced, full)
  names <- names(reduced$coefficients)[seq_len(ncol(nesting$columns))]
  partner <- match(names, names(full$coefficients))
  involved <- involved_columns(full, nesting$columns)
  is_shared <- colSums(involved) == 1 & involved[cbind(partner, seq_along(partner))] %in% TRUE &
    abs(nesting$columns[cbind(partner, seq_along(partner))] - 1) < 1e-8
  is_shared <- is_shared & !is.na(
    reduced$coefficients[seq_along(partner)] + full$coefficients[partner]
  )
  columns <- if (is.null(terms)) {
    intersect(which(is_shared), which(coefficient_roles(reduced)$is_slope))
  } else {
    check_coefficients(terms, names)
  }
  if (length(columns) == 0 || !all(is_shared[columns])) {
    abort(
      "not_nested", "The full model does not have the reduced one's slopes, coded the same way.",
      i = "Make it by adding terms, as in {.code update(reduced, . ~ . + z)}."
    )
  }
  list(reduced = columns, full = partner[columns], nesting = nesting)
}

#' The variance of each change
#' @inheritParams coef_change_test
#' @param pairs List from `shared_slopes()`.
#' @noRd
change_variances <- function(reduced, full, pairs) {
  own <- diag(full$variance$covariance)[pairs$full]
  variances <- rep(NA_real_, length(own))
  if (!full$variance$is_sandwich && full$family == "least_squares") {
    scale <- mean_square_error(full) / mean_square_error(reduced)
    variances <- own - scale * diag(reduced$variance$covariance)[pairs$reduced]
    # Added columns that are orthogonal to this one leave it exactly as it was.
    return(ifelse(variances > 1e-12 * own, variances, 0))
  }
  if (!full$variance$is_sandwich && inherits(full, "socreg_binary") && full$family != "scobit") {
    covariance <- engine_model_covariance(engine_model(reduced), reduced$variance$working)
    directions <- pairs$nesting$columns %*% covariance[, pairs$reduced, drop = FALSE]
    kept <- estimated_columns(full)
    map <- engine_basis_map(engine_model(full))[kept, , drop = FALSE]
    working <- backsolve(map, directions[kept, , drop = FALSE])
    variances <- own + colSums(working * invert(full$variance$working) %*% working) -
      2 * diag(covariance)[pairs$reduced]
  }
  for (k in which(is.na(variances) | variances <= 0)) {
    ours <- coefficient_scores(full, pairs$full[k])
    gap <- summed_variance(full, coefficient_scores(reduced, pairs$reduced[k]) - ours)
    # The full fit's own small-sample factor carries over.
    variances[k] <- gap * if (full$variance$is_sandwich) own[k] / summed_variance(full, ours) else 1
  }
  variances
}

#' Each row's first-order contribution to one coefficient
#' @param fit A fit.
#' @param column Integer: the coefficient's position.
#' @return Matrix, as `case_squares()` takes.
#' @noRd
coefficient_scores <- function(fit, column) {
  model <- engine_model(fit)
  information <- variance_information(fit, fit$variance$type)
  map <- engine_basis_map(model)
  direction <- drop(map %*% crossprod(bread_for(fit, model, information), map[column, ]))
  weights <- row_weights(fit$frame) %||% 1
  contribution <- function(response, share) {
    model$responses[[1]] <- response
    slopes <- row_values(model, fit$finite_solution, "slope", "observed")
    replace(along_rows(model, direction, slopes) * weights * share, weights * share == 0, 0)
  }
  if (!inherits(fit, "socreg_binary")) {
    return(cbind(contribution(model$responses[[1]], 1)))
  }
  y <- row_response(fit$frame)
  cbind(contribution(1, y), contribution(0, 1 - y))
}

#' The variance of a sum of rows' contributions, under a fit's clusters
#' @inheritParams case_squares
#' @noRd
summed_variance <- function(fit, totals) {
  frame <- fit$frame
  if (is.null(frame$cluster)) {
    return(sum(case_squares(fit, totals)))
  }
  totals <- rowSums(totals)
  over_clusterings(frame, frame$cluster, function(codes) {
    sum(rowsum(totals, take_rows(codes, frame$rows), reorder = FALSE)^2)
  })$meat
}

#' Each change as confounding plus rescaling
#'
#' On the full model's scale, the reduced coefficients are those of its index
#' regressed on the reduced model's columns.
#' @inheritParams change_variances
#' @param table The test's table.
#' @noRd
rescaling_split <- function(reduced, full, pairs, table) {
  frame <- full$frame
  model <- engine_model(full)
  columns <- seq_along(fit_design(full)$names)
  index <- over_data_rows(times_columns(model, full$finite_solution[columns])[, 1], frame)
  linear <- full
  linear$family <- "least_squares"
  linear$tol <- rank_tolerance
  linear$indexes <- list(list(design = fit_design(reduced)))
  linear$frame[c("variables", "response", "offset")] <- list(
    align_frame(reduced$frame, frame)$variables, index, NULL
  )
  class(linear) <- c("socreg_linear", "socreg_fit")
  linear <- estimate(linear)
  unscaled <- engine_model_covariance(engine_model(linear), linear$bread)
  map <- engine_basis_map(model)
  # The confounding is linear in the full model's coefficients, given the predictors.
  gradients <- do.call(rbind, lapply(seq_along(pairs$full), function(k) {
    weights <- over_data_rows(
      times_columns(engine_model(linear), unscaled[, pairs$reduced[k]])[, 1], frame
    )
    projection <- linear_model(model, model$indexes[[1]]$terms, weights)
    slopes <- engine_totals(projection, 0 * columns, "observed", FALSE)$gradient
    (slopes - (columns == pairs$full[k])) %*% map[columns, , drop = FALSE]
  }))
  confounding <- unname(linear$coefficients[pairs$reduced]) - table$full
  error <- sqrt(delta_errors(full, gradients)^2 + standard_errors(linear)[pairs$reduced]^2)
  tested <- estimate_table(confounding, error, full$variance$df)
  data.frame(term = table$term, rescaling = table$estimate - confounding, confounding, tested[-1])
}

#' @export
print.socreg_change_test <- function(x, ...) {
  titles <- c(
    x$titles,
    reduced = "Reduced", full = "Full", estimate = "Difference", rescaling = "Rescaling",
    confounding = "Confounding"
  )
  print_blocks(
    wrap(c(x$method, paste(c("Reduced:", "Full:"), x$data.name)), exdent = 2),
    table_lines(x$table, titles),
    if (!is.null(x$split)) {
      c(
        "Karlson-Holm-Breen split of each difference, with the test of confounding",
        table_lines(x$split, titles)
      )
    },
    wrap(x$notes)
  )
  invisible(x)
}
