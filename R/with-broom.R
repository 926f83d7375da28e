#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

#' A fit as tidy data frames
#'
#' `tidy()` gives a row for each coefficient, `glance()` one for the model, and
#' `augment()` one for each case, with the columns that broom gives for an `lm` or `glm`.
#' mice, modelsummary and texreg read a fit through them.
#'
#' @param x A socreg fit.
#' @param conf.int Logical: add Wald intervals?
#' @param conf.level Number: their level.
#' @param exponentiate Logical: give the estimates and intervals as \eqn{e^b}? Ancillary
#'   parameters, such as `log_theta`, stay as they are.
#' @param data Data frame: the fitted data, to keep its other columns. The default is the
#'   model's own variables.
#' @param newdata Data frame to predict.
#' @param type.predict String: a type of [prediction][predict.socreg_fit]. As in broom, the
#'   default is `"link"` for the models that `glm` fits, and `"class"` for categories.
#' @param type.residuals String: a type of [residual][residuals.socreg_fit].
#' @param se_fit Logical: add the predictions' standard errors?
#' @param interval String: `"none"`, `"confidence"` or `"prediction"`.
#' @param ... Other packages' own arguments. One that would change the figures is an error.
#' @return A tibble. A term has its coefficient's full name. In a model of several
#'   equations, `y.level` or `component` says which it is in.
#' @seealso [other-packages]
#' @examples
#' fit <- fit_logit(working ~ young_children + age, wives)
#' tidy(fit, conf.int = TRUE, exponentiate = TRUE)
#' glance(fit)
#' head(augment(fit, type.predict = "response"))
#' @export
tidy.socreg_fit <- function(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, ...) {
  x <- check_fit(x)
  refuse_arguments(c("vcov", "standardize", "bootstrap", "p_adjust", "ci_method", "robust"), ...)
  table <- coefficient_table(x)
  # broom.helpers looks for each term among the model matrix's columns.
  terms <- if (is_running("broom.helpers")) equation_names(x) else names(x$coefficients)
  columns <- c(list(term = terms), lapply(asplit(table, 2), as.vector))
  names(columns)[-1] <- c("estimate", "std.error", "statistic", "p.value")
  columns$df <- x$variance$coefficient_df
  if (check_flag(conf.int)) {
    limits <- if (can(x, "inference")) stats::confint(x, level = conf.level) else NA * table
    columns[c("conf.low", "conf.high")] <- list(unname(limits[, 1]), unname(limits[, 2]))
  }
  if (check_flag(exponentiate)) {
    scaled <- intersect(c("estimate", "conf.low", "conf.high"), names(columns))
    is_ratio <- seq_along(columns$term) <= length(columns$term) - length(ancillary_names(x))
    columns[scaled] <- lapply(columns[scaled], function(column) {
      ifelse(is_ratio, exp(column), column)
    })
  }
  as_tibble(c(columns, model_of(x)$tidy_columns(x)))
}

#' Columns as a tibble, which is a plain data frame to anyone without that package
#' @param columns Named list.
#' @noRd
as_tibble <- function(columns) {
  structure(
    columns, row.names = .set_row_names(NROW(columns[[1]])),
    class = c("tbl_df", "tbl", "data.frame")
  )
}

#' @rdname tidy.socreg_fit
#' @export
glance.socreg_fit <- function(x, ...) {
  x <- check_fit(x)
  if (length(x$spec$indexes) > 1 && is_pooling_likelihoods()) {
    abort(
      "invalid_statistic", "{.fn D3} can refit only a model with one equation and nothing else.",
      i = "Use {.fn D1}."
    )
  }
  likelihood <- if (has_likelihood(x) || is_pooling_likelihoods()) {
    list(logLik = as.numeric(stats::logLik(x)), AIC = stats::AIC(x), BIC = stats::BIC(x))
  } else {
    list(logLik = NA_real_, AIC = NA_real_, BIC = NA_real_)
  }
  first <- if (can(x, "squares")) {
    r2 <- linear_r_squared(x)
    test <- model_test(x)
    test <- list(statistic = test$statistic, p.value = test$p.value, df = test$df[1])
    if (!can(x, "inference") || test$df == 0) test[] <- NA_real_
    c(list(r.squared = r2[["r2"]], adj.r.squared = r2[["adjusted"]], sigma = stats::sigma(x)), test)
  } else {
    list(
      null.deviance = x[["null.deviance"]] %||% NA_real_, df.null = x[["df.null"]] %||% NA_integer_
    )
  }
  as_tibble(c(
    first, likelihood,
    list(
      deviance = x$solution$deviance, df.residual = stats::df.residual(x), nobs = stats::nobs(x)
    )
  ))
}

#' @rdname tidy.socreg_fit
#' @export
augment.socreg_fit <- function(x, data = NULL, newdata = NULL, type.predict = NULL,
                               type.residuals = NULL, se_fit = FALSE, interval = "none",
                               conf.level = 0.95, ...) {
  x <- check_intact(x)
  x$spec$na.action <- NULL
  type <- type.predict %||% model_of(x)$augments %||% "response"
  predicted <- stats::predict(x, newdata, type, se_fit, interval, conf.level)
  fitted <- if (se_fit) predicted$fit else predicted
  added <- if (interval == "none") list(fitted) else asplit(fitted, length(dim(fitted)))
  names(added) <- c(".fitted", ".lower", ".upper")[seq_along(added)]
  if (se_fit) added$.se.fit <- predicted$se.fit
  if (is.null(newdata) && !can(x, "categories")) {
    added <- c(
      added, list(.resid = stats::residuals(x, type.residuals)), case_columns(x, type.residuals)
    )
  }
  rows <- if (!is.null(newdata)) {
    as.data.frame(newdata)
  } else if (is.null(data)) {
    stats::model.frame(x)
  } else {
    fitted_rows(x, as.data.frame(data))
  }
  added <- lapply(added, function(column) {
    if (length(dim(column)) == 1) as.vector(column) else column
  })
  names <- if (!identical(rownames(rows), as.character(seq_len(nrow(rows))))) {
    list(.rownames = rownames(rows))
  }
  as_tibble(c(names, rows[!names(rows) %in% names(added)], lapply(added, drop_row_names)))
}

#' A vector or matrix without its rows' names
#' @param x Vector or matrix.
#' @noRd
drop_row_names <- function(x) {
  if (is.matrix(x)) `rownames<-`(x, NULL) else unname(x)
}

#' The rows of some data that a fit used
#' @param fit A fit.
#' @param data Data frame: the whole data, or just those rows.
#' @noRd
fitted_rows <- function(fit, data) {
  rows <- source_rows(fit$frame)
  if (nrow(data) == length(rows) && nrow(data) != source_size(fit$frame)) {
    return(data)
  }
  original_data(fit, data, emptyenv())[rows, , drop = FALSE]
}

#' broom's measures of influence, where the model has them
#' @param fit A fit.
#' @param type String: the residual to standardize, or `NULL`.
#' @noRd
case_columns <- function(fit, type) {
  parts <- tryCatch(influence_parts(fit), socreg_error = function(e) NULL)
  if (is.null(parts)) {
    return(NULL)
  }
  residuals <- if (identical(type, "pearson")) parts$pearson else parts$deviance
  columns <- list(
    .hat = parts$leverage, .sigma = parts$sigma, .cooksd = case_measures(parts)$cooks_d,
    .std.resid = residuals / sqrt(parts$dispersion * parts$share)
  )
  lapply(
    columns, take_rows, if (!is.null(parts$kept)) match(seq_along(used_rows(fit$frame)), parts$kept)
  )
}
