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
#' @param method String: `"scores"` or `"clogg"`.
#' @return An `htest` whose `estimate`, `stderr`, `statistic` and `p.value` have an
#'   element for each coefficient. They are also in its `table`.
#'
#' @details `"scores"` takes the variance from each case's, or cluster's, contributions to
#'   both fits. It tests whether the coefficient changes in the population.
#'
#'   A coefficient of a logit or probit equation is relative to a latent error, so it grows
#'   when a predictor is added even if that is unrelated to the others. The `split` table
#'   takes \eqn{d} apart as Karlson, Holm and Breen do: `confounding` is the change on the
#'   full model's scale, and `rescaling` is the rest. For such a coefficient the estimate
#'   that is tested is the confounding.
#'
#'   `"clogg"` tests \eqn{d} with the variance of Clogg, Petkova and Haritou, which holds the
#'   predictors fixed: with one added predictor, it is the test of that predictor. For a
#'   linear model it is \eqn{V_f - V_r \, MSE_f / MSE_r}. For a likelihood model it is
#'   \eqn{V_f + V_r J V_r - 2 V_r}, where \eqn{J} is the shared columns' block of the
#'   full model's information. It warns where that is far below the scores' variance.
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
coef_change_test <- function(reduced, full, terms = NULL, method = c("scores", "clogg")) {
  reduced <- check_intact(reduced)
  full <- check_intact(full)
  method <- check_choice(method, c("scores", "clogg"))
  for (fit in list(reduced, full)) {
    check_estimator(fit, "A test of change")
    check_finite_fit(fit, "A test of change")
  }
  pairs <- shared_slopes(reduced, full, terms)
  table <- data.frame(
    term = names(reduced$coefficients)[pairs$reduced],
    reduced = unname(reduced$coefficients[pairs$reduced]),
    full = unname(full$coefficients[pairs$full])
  )
  tested <- with_progress("Testing", tested_changes(reduced, full, pairs))
  is_latent <- coefficient_roles(full)$index[pairs$full] %in% model_of(full)$latent(full)
  split <- if (any(is_latent)) {
    rescaling <- table$reduced - table$full - tested$estimate
    cbind(table[1], rescaling, confounding = tested$estimate, tested[-1])[is_latent, ]
  }
  if (method == "clogg") tested <- clogg_changes(reduced, full, pairs, table, tested)
  table <- cbind(table, tested)
  named <- function(x) stats::setNames(x, table$term)
  df <- tested$df %||% full$variance$df
  structure(list(
    statistic = named(table$statistic), p.value = named(table$p.value),
    parameter = if (is.finite(full$variance$df)) stats::setNames(df, rep("df", length(df))),
    estimate = named(table$estimate), stderr = named(table$std.error), table = table,
    split = split, is_confounding = method == "scores" && any(is_latent),
    method = paste0(
      "Test of change in coefficients", if (method == "clogg") ", predictors held fixed"
    ),
    titles = inference_titles(full, 0.95),
    data.name = vapply(list(reduced, full), function(x) expression_name(stats::formula(x)), ""),
    notes = c(
      "Each difference is the reduced coefficient less the full one.", variance_note(full, table)
    )
  ), class = c("socreg_change_test", "htest"))
}

#' The positions in each fit of the slopes to test, and the fits' `nesting`
#' @inheritParams coef_change_test
#' @noRd
shared_slopes <- function(reduced, full, terms) {
  check_comparable(reduced, full)
  if (length(reduced$spec$indexes) != length(full$spec$indexes)) {
    abort("not_nested", "The models' links differ, so their coefficients are on different scales.")
  }
  if (reduced$solution$rank >= full$solution$rank) {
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

#' Each change, or on a latent scale its confounding, tested by the scores
#' @inheritParams coef_change_test
#' @param pairs List from `shared_slopes()`.
#' @noRd
tested_changes <- function(reduced, full, pairs) {
  # Both fits' scores must lie on the same rows and clusters.
  own <- align_frame(reduced$frame, full$frame)
  reduced$frame <- full$frame
  reduced$frame[c("variables", "offset", "gappy")] <- list(own$variables, own$offset, own$gappy)
  reduced$spec$vcov <- full$spec$vcov
  index <- coefficient_roles(full)$index[pairs$full]
  tables <- lapply(split(seq_along(index), index), function(k) {
    own <- lapply(pairs[c("reduced", "full")], `[`, k)
    found <- if (index[k[1]] %in% model_of(full)$latent(full) || can(full, "linear")) {
      projected_change(reduced, full, own, index[k[1]])
    } else {
      plain_change(reduced, full, own)
    }
    errors <- stacked_errors(found$fits, found$gradients)
    # An equation that gained no predictor has no confounding.
    errors$error[errors$error < 1e-7 * standard_errors(full)[own$full]] <- NA
    inference_table(found$estimate, errors$error, errors$df, shows_df = !is.null(full$variance$few))
  })
  table <- do.call(rbind, unname(tables))[order(order(index)), ]
  `rownames<-`(table, NULL)
}

#' Some differences, with the `fits` and `gradients` that `stacked_errors()` takes
#' @inheritParams tested_changes
#' @noRd
plain_change <- function(reduced, full, pairs) {
  reduced$variance <- compute_variance(unclass(reduced), full$spec$vcov, full$frame$cluster)
  rows <- function(fit, columns) basis_map(fit)[columns, , drop = FALSE]
  list(
    estimate = reduced$coefficients[pairs$reduced] - full$coefficients[pairs$full],
    fits = list(full, reduced),
    gradients = list(-rows(full, pairs$full), rows(reduced, pairs$reduced))
  )
}

#' The same on the full model's scale, where the reduced coefficients are those of its
#' index regressed on the reduced model's columns
#' @inheritParams tested_changes
#' @param k Integer: the index.
#' @noRd
projected_change <- function(reduced, full, pairs, k) {
  design <- reduced$spec$indexes[[k]]$design
  columns <- pairs$reduced - sum(coefficient_roles(reduced)$index < k) + has_thresholds(full)
  if (has_thresholds(full)) design <- with_intercept(design)
  design[c("takes_offset", "offsets")] <- list(FALSE, NULL)
  full <- by_single_outcomes(full)
  frame <- by_single_outcomes(reduced)$frame
  model <- engine_model(full)
  outer <- linear_model(model, index_terms(model, k))
  is_own <- coefficient_roles(full)$index == k
  frame$response <- over_data_rows(times_columns(outer, full$solution$finite[is_own])[, 1], frame)
  auxiliary <- auxiliary_regression(full, frame, design)
  inner <- engine_model(auxiliary)
  unscaled <- engine_model_covariance(inner, auxiliary$solution$bread)
  map <- engine_basis_map(model)
  # The confounding is linear in the full model's coefficients, given the predictors.
  gradients <- do.call(rbind, Map(function(column, partner) {
    outer <- with_values(
      outer, over_data_rows(times_columns(inner, unscaled[, column])[, 1], frame)
    )
    slopes <- engine_totals(outer, numeric(sum(is_own)), "observed", FALSE)$gradient
    slopes <- replace(0 * is_own, is_own, slopes) - (seq_along(is_own) == partner)
    slopes %*% map
  }, columns, pairs$full))
  list(
    estimate = auxiliary$coefficients[columns] - full$coefficients[pairs$full],
    fits = list(full, auxiliary),
    gradients = list(gradients, engine_basis_map(inner)[columns, , drop = FALSE])
  )
}

#' Each difference, tested with the predictors held fixed
#' @inheritParams tested_changes
#' @param table Data frame of the two fits' coefficients.
#' @param by_scores Result of `tested_changes()`.
#' @noRd
clogg_changes <- function(reduced, full, pairs, table, by_scores) {
  check_likelihood_valid(full, "Clogg, Petkova and Haritou's formula")
  own <- diag(full$variance$covariance)[pairs$full]
  theirs <- diag(reduced$variance$covariance)[pairs$reduced]
  variances <- if (can(full, "squares")) {
    own - theirs * mean_square_error(full) / mean_square_error(reduced)
  } else {
    covariance <- engine_model_covariance(reduced$spec, reduced$variance$working)
    shared <- seq_len(ncol(pairs$nesting$columns))
    directions <- matrix(0, length(full$solution$finite), length(own))
    directions[seq_along(pairs$nesting$shift), ] <- pairs$nesting$columns %*% covariance[
      shared, pairs$reduced
    ]
    kept <- estimated_columns(full)
    map <- basis_map(full)[kept, , drop = FALSE]
    working <- solve(map, directions[kept, , drop = FALSE], tol = 0)
    own + colSums(working * invert(full$variance$working) %*% working) - 2 * theirs
  }
  # Added columns that are orthogonal to this one leave it exactly as it was.
  errors <- sqrt(ifelse(variances > 1e-12 * own, variances, NA))
  is_small <- (errors < 0.8 * by_scores$std.error) %in% TRUE
  if (any(is_small)) {
    warn(
      "fixed_predictors",
      "For {name_listing(table$term[is_small])}, this test will find a change too often in a
       sample from a population: it leaves out the chance relation between the predictors.",
      i = "Use {.code method = \"scores\"}."
    )
  }
  inference_table(table$reduced - table$full, errors, full$variance$df)
}

#' @export
print.socreg_change_test <- function(x, ...) {
  titles <- c(
    x$titles,
    reduced = "Reduced", full = "Full", estimate = "Difference", rescaling = "Rescaling",
    confounding = "Confounding"
  )
  table <- x$table
  if (x$is_confounding) {
    # The test of a difference on a latent scale is in the split.
    is_split <- table$term %in% x$split$term
    table$estimate <- table$reduced - table$full
    table[is_split, -(1:4)] <- NA
    if (all(is_split)) table <- table[1:4]
  }
  print_blocks(
    wrap(c(x$method, paste(c("Reduced:", "Full:"), x$data.name)), exdent = 2),
    table_lines(table, titles),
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
