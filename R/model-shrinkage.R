#' Ridge and principal components regression
#'
#' Two remedies for collinearity, which accept some bias for a smaller variance.
#' Both work on standardized variables, with \eqn{R} the predictors' correlation
#' matrix and \eqn{r} their correlations with the outcome.
#' * `fit_ridge()`: the standardized coefficients are \eqn{(R + kI)^{-1} r}.
#' * `fit_pcr()`: they are \eqn{\sum u_j u_j' r / \lambda_j}, over the eigenvectors
#'   \eqn{u_j} and eigenvalues \eqn{\lambda_j} of \eqn{R} that are kept.
#'
#' @inheritParams fit_ols
#' @param k Number, 0 or more: the ridge constant. The default is Hoerl, Kennard
#'   and Baldwin's. `MASS::lm.ridge()`'s `lambda` is \eqn{n k}.
#' @param drop Integer: how many components to leave out, smallest first.
#' @return A fit. `coef()` gives the coefficients in the data's units, and
#'   `summary(fit)$standardized` the standardized ones. A ridge fit's `$vif` are the
#'   diagonal of \eqn{(R + kI)^{-1} R (R + kI)^{-1}}. A components fit's
#'   `$components` is the regression on each component.
#' @details The standard errors use the mean square error of the least squares
#'   fit. They measure variance and not bias, so there are no p-values, tests or
#'   intervals.
#' @references DeMaris (2004), chapter 6.
#'
#' Hoerl, A. E. and Kennard, R. W. (1970). Ridge regression: biased estimation for
#' nonorthogonal problems. *Technometrics*, 12, 55-67.
#'
#' Massy, W. F. (1965). Principal components regression in exploratory statistical
#' research. *Journal of the American Statistical Association*, 60, 234-256.
#' @seealso [ridge_trace()] to choose `k`, and [collinearity()].
#' @examples
#' fit_ridge(salary ~ years_since_phd + years_of_service, professors, k = 0.1)
#' fit_pcr(salary ~ years_since_phd + years_of_service, professors, drop = 1)
#' @export
fit_ridge <- function(formula, data = NULL, ..., k = NULL, weights = NULL, subset = NULL,
                      na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
                      weight_type = NULL, vcov = "model", cluster = NULL) {
  request <- read_request("fit_ridge", match.call(), environment(), parent.frame())
  new_fit(request, "ridge", list(tol = rank_tolerance, k = if (!is.null(k)) check_number(k, 0)))
}

#' @rdname fit_ridge
#' @export
fit_pcr <- function(formula, data = NULL, ..., drop = 1, weights = NULL, subset = NULL,
                    na.action = getOption("na.action"), offset = NULL, contrasts = NULL,
                    weight_type = NULL, vcov = "model", cluster = NULL) {
  request <- read_request("fit_pcr", match.call(), environment(), parent.frame())
  new_fit(request, "pcr", list(tol = rank_tolerance, drop = check_number(drop, 0, whole = TRUE)))
}

description_ridge <- function() {
  linear_description(
    c("socreg_ridge", "socreg_shrunk"),
    cannot = c("inference", "likelihood", "ordinary", "restart"), estimate = estimate_shrunk,
    title = function(fit) {
      paste0(
        "Ridge regression with k = ", format(fit$solution$k, digits = 4),
        if (is.null(fit$spec$options$k)) ", by Hoerl, Kennard and Baldwin's rule"
      )
    },
    classical = function(fit, model, bread) {
      list(working = fit$solution$shrinkage$variance, df = fit$solution$df.residual)
    },
    statistics = function(fit) {
      c(
        paste0(
          "R-squared = ", format_fixed(linear_r_squared(fit)[["r2"]]),
          ", largest VIF = ", format_fixed(max(fit$solution$vif))
        ),
        "These estimates are biased on purpose, so they have no p-values."
      )
    },
    work = function(fit, ...) shrinkage_work(fit), vif = function(fit) fit$solution$vif
  )
}

description_pcr <- function() {
  extend(
    replace(description_ridge(), "classes", list(c("socreg_shrunk", "socreg_linear"))),
    classes = "socreg_pcr",
    title = function(fit) {
      kept <- fit$solution$components$kept
      paste(
        "Principal components regression on", length(kept) - fit$spec$options$drop,
        "of", length(kept), "components"
      )
    },
    details = function(fit) {
      c(
        "The regression on each component, in the outcome's units",
        table_lines(fit$solution$components)
      )
    }
  )
}

#' The principal components of a linear fit's slope columns
#' @param fit A least squares fit.
#' @return `centred_moments()` and `unit_svd()` together, with each component's
#'   correlation with the outcome (`scores`), and least squares' `error_share`
#'   (1 - R2) and `df`.
#' @noRd
principal_components <- function(fit) {
  design <- fit_design(fit)
  if (!design$intercept || length(design$names) < 2) {
    abort("bad_formula", "Ridge and components regression need an intercept and a predictor.")
  }
  moments <- centred_moments(fit)
  slopes <- seq_along(moments$names)
  constant <- moments$names[
    moments$lengths[slopes] <= 1e-13 * abs(moments$means[slopes]) * sqrt(moments$weight)
  ]
  if (length(constant) > 0) {
    abort(
      "bad_variable",
      "{name_listing(constant)} cannot be standardized: it is constant in the rows used.",
      i = "Leave it out of the formula, or merge empty categories."
    )
  }
  parts <- unit_svd(moments$root[, slopes, drop = FALSE])
  parts$d[parts$d < rank_tolerance] <- 0
  outcome <- moments$root[, -slopes] / moments$lengths[-slopes]
  scores <- drop(crossprod(parts$u, outcome)) * (parts$d > 0)
  c(moments, parts, list(
    scores = scores, error_share = sum((outcome - parts$u %*% scores)^2),
    df = fit$frame$n - 1 - sum(parts$d > 0)
  ))
}

#' Standardized coefficients and their VIFs when each eigenvalue is inverted so
#' @param parts List from `principal_components()`.
#' @param inverses Numeric vector: what stands for 1 over each eigenvalue.
#' @noRd
shrink <- function(parts, inverses) {
  inverses[parts$d == 0] <- 0
  list(
    inverses = inverses, standardized = drop(parts$v %*% (inverses * parts$d * parts$scores)),
    vif = stats::setNames(drop(parts$v^2 %*% (inverses * parts$d)^2), parts$names),
    error_share = parts$error_share + sum(((1 - inverses * parts$d^2) * parts$scores)^2)
  )
}

#' Three rules for the ridge constant
#' @inheritParams shrink
#' @noRd
suggested_k <- function(parts) {
  variance <- parts$error_share / parts$df
  p <- length(parts$d)
  squares <- sum(shrink(parts, parts$d^-2)$standardized^2)
  c(
    hkb = p * variance / squares, modified_hkb = max(0, p - 2) * variance / squares,
    lawless_wang = max(0, p - 2) * variance / sum(parts$scores^2)
  )
}

#' What stands for 1 over each eigenvalue, under a fit's options
#' @inheritParams shrink
#' @param options List with `k` or `drop`.
#' @noRd
eigenvalue_inverses <- function(parts, options) {
  p <- length(parts$d)
  if (is.null(options$drop)) {
    if (!is.finite(options$k)) {
      abort(
        "bad_argument", "There are too few rows to suggest {.arg k}.", i = "Give a value for it."
      )
    }
    return(1 / (parts$d^2 + options$k))
  }
  if (options$drop >= p) {
    abort("bad_argument", "{.arg drop} must be less than {p}, the number of components.")
  }
  ifelse(seq_len(p) <= p - options$drop, parts$d^-2, 0)
}

#' Estimate a ridge or components model
#' @param fit An unclassed fit.
#' @noRd
estimate_shrunk <- function(fit) {
  fit <- estimate_least_squares(fit)
  parts <- principal_components(fit)
  options <- fit$spec$options
  if (is.null(options$drop)) options$k <- options$k %||% suggested_k(parts)[["hkb"]]
  found <- shrink(parts, eigenvalue_inverses(parts, options))
  slopes <- seq_along(parts$d)
  lengths <- parts$lengths[slopes]
  b <- found$standardized * parts$lengths[-slopes] / lengths
  # Working columns centred on their means leave the intercept uncorrelated.
  fit$spec$indexes[[1]]$basis <- plain_basis(c(0, parts$means[slopes]))
  df <- fit$solution$df.residual
  error_variance <- mean_square_error(fit)
  fit <- set_coefficients(fit, c(parts$means[-slopes] - sum(b * parts$means[slopes]), b))
  spectral <- function(values) {
    matrix <- diag(1 / parts$weight, length(b) + 1)
    matrix[-1, -1] <- tcrossprod(sweep(parts$v / lengths, 2, sqrt(values), "*"))
    matrix
  }
  fit$solution$bread <- spectral(found$inverses)
  fit$solution$df.residual <- df
  fit$solution$deviance <- found$error_share * fit$solution$null.deviance
  fit$solution$dependencies <- matrix(0, length(b) + 1, 0)
  fit$solution$sequential_squares <- NULL
  fit$solution$shrinkage <- list(variance = error_variance * spectral((found$inverses * parts$d)^2))
  fit$solution$vif <- found$vif
  if (is.null(options$drop)) {
    fit$solution$k <- options$k
  } else {
    fit$solution$components <- component_table(fit, parts, found)
  }
  if (!is.null(fit$solution$unweighted_squares)) {
    fit$solution$unweighted_squares <- unweighted_squares(fit)
  }
  fit
}

#' The outcome's regression on each component of the standardized predictors
#' @param fit An unclassed fit.
#' @inheritParams shrink
#' @param found List from `shrink()`.
#' @noRd
component_table <- function(fit, parts, found) {
  sd <- parts$lengths[length(parts$lengths)] / sqrt(parts$weight * (1 - 1 / fit$frame$n))
  d <- replace(parts$d, parts$d == 0, NA)
  data.frame(
    component = seq_along(d), eigenvalue = parts$d^2, estimate = sd * parts$scores / d,
    std.error = sd * sqrt(parts$error_share / parts$df) / d, kept = found$inverses > 0
  )
}
