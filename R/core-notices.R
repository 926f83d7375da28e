# What a user must be told about a finished fit. Each notice is a warning when
# the model is fitted, and a note under its printout.

#' The notices of a fit, as a named list of sentences: the finding, then advice
#' @param fit A fit.
#' @noRd
fit_notices <- function(fit) {
  notices <- list()
  if (ncol(fit$dependencies) > 0) notices$aliased <- aliased_notice(fit)
  if (!is.null(fit$separation)) notices$separation <- separation_notice(fit)
  if (!is.null(fit$boundary)) {
    notices$boundary <- if (is.null(fit$kind)) alpha_notice(fit) else boundary_notice(fit)
  }
  if (isFALSE(fit$converged)) notices$not_converged <- convergence_notice(fit)
  if (fit$variance$is_sandwich) notices <- c(notices, variance_notices(fit, fit$frame$cluster))
  notices$extreme_weights <- extreme_weights_notice(fit)
  notices$rival_peaks <- peaks_notice(fit)
  notices$exact_fit <- exact_fit_notice(fit)
  notices
}

#' Raise a fit's notices as warnings
#' @param notices Named list of character vectors.
#' @noRd
announce <- function(notices) {
  for (cause in names(notices)) {
    lines <- notices[[cause]]
    if (!is.null(lines) && !isTRUE(attr(lines, "is_quiet"))) warn(cause, "{lines[1]}", i = "{lines[2]}")
  }
}

#' Which coefficients take a real part in each of some combinations of columns
#' @param fit A fit.
#' @param vectors Matrix with a row for each of the first coefficients, or all.
#' @return Logical matrix of the same shape.
#' @noRd
involved_columns <- function(fit, vectors) {
  reach <- column_reach(engine_model(fit, rows = fit$frame$rows))[seq_len(nrow(vectors))]
  share <- abs(vectors) * ifelse(reach > 0, reach, 1)
  share > 1e-9 * rep(apply(share, 2, max), each = nrow(share))
}

#' Say what each aliased column depends on
#' @param fit A fit.
#' @noRd
aliased_notice <- function(fit) {
  names <- coefficient_names(fit)
  involved <- involved_columns(fit, fit$dependencies)
  aliased <- aliased_columns(fit)
  constants <- names[!coefficient_roles(fit)$is_slope]
  reasons <- vapply(utils::head(seq_along(aliased), 3), function(k) {
    others <- names[setdiff(which(involved[, k]), aliased[k])]
    others <- unique(replace(others, others %in% constants, "(Intercept)"))
    paste(name_listing(names[aliased[k]]), if (length(others) == 0) {
      "is 0 in every row that informs it"
    } else if (identical(others, "(Intercept)")) {
      "is constant in the rows used"
    } else {
      paste("is a linear combination of", name_listing(others))
    })
  }, "")
  if (length(aliased) > 3) {
    reasons <- c(reasons, paste(
      name_listing(names[aliased[-(1:3)]]), "also depend on other columns"
    ))
  }
  c(
    paste0(
      if (length(aliased) == 1) {
        "One coefficient is"
      } else {
        paste(length(aliased), "coefficients are")
      },
      " NA (aliased): ", paste(reasons, collapse = "; "), "."
    ),
    "The fit is that of the model without the aliased columns. To choose what
     is left out, remove a term or merge sparse categories."
  )
}

#' Say why Newton-Raphson stopped short
#' @param fit A fit.
#' @noRd
convergence_notice <- function(fit) {
  c(
    paste(
      "The fit did not converge, so these are not the maximum likelihood estimates:",
      switch(fit$status,
        iteration_limit = paste("it was still moving after", fit$iter, "iterations."),
        "the likelihood is too flat here to locate its maximum."
      )
    ),
    if (fit$status == "iteration_limit" && fit$iter < 200) {
      "Allow more with `control = list(max_iterations = 500)`, or simplify the model."
    } else {
      "Simplify the model, merge sparse categories, or look for extreme predictor values."
    }
  )
}

#' Say that least squares has no error left to judge the estimates by
#' @param fit A fit.
#' @noRd
exact_fit_notice <- function(fit) {
  if (!is_least_squares(fit)) {
    return(NULL)
  }
  if (fit$df.residual == 0) {
    c(
      "The model has as many coefficients as cases, so it has no standard errors.",
      "Use more rows or fewer predictors."
    )
  } else if (fit$deviance <= 1e-26 * fit$null.deviance) {
    c(
      "The model fits exactly, so its standard errors and tests mean nothing.",
      "Check whether the outcome was computed from the predictors."
    )
  }
}
