#' Check a fit against `lm` or `glm`
#'
#' Fits the same model with base R at its default settings, and sets the two side
#' by side. Where they differ, it says why. Both sets of coefficients are put
#' through the same exact formula for the log likelihood, so it also shows which
#' is the better estimate.
#'
#' @param fit A socreg fit.
#' @return A data frame with a row for each coefficient: `term`, `estimate`,
#'   `base_estimate`, `std.error` and `base_std.error`. Its attributes are
#'   `differences` (the largest in the estimates and in the standard errors,
#'   relative to their size), `log_likelihood` (at each set of estimates),
#'   `agrees` and `reasons`.
#' @details Base R is given the fit's own rows and cleaned variables, so this
#'   compares the arithmetic. [survey-data] says where the cleaning itself departs
#'   from base R. For scobit, `glm` is given the link at the estimated alpha.
#'
#'   Four more models are checked against packages that come with R: multinomial against
#'   `nnet::multinom()`, ordinal against `MASS::polr()`, negative binomial against
#'   `MASS::glm.nb()`, and tobit against `survival::survreg()`.
#' @examples
#' compare_with_base(fit_logit(working ~ young_children + age, wives))
#'
#' # glm stops far from the maximum here.
#' compare_with_base(fit_cloglog(rank == "full" ~ years_of_service, professors))
#' @export
compare_with_base <- function(fit) {
  fit <- check_intact(fit)
  base <- suppressWarnings(base_counterpart(fit))
  name <- base$fitter
  ours <- coefficient_table(fit)
  shared <- seq_along(base$coefficients)
  theirs <- cbind(base$coefficients, base$errors)
  theirs <- theirs[match(seq_len(nrow(ours)), shared), , drop = FALSE]
  relative <- abs(ours[, 1:2, drop = FALSE] - theirs) / cbind(
    pmax(abs(ours[, 1]), ours[, 2], na.rm = TRUE), ours[, 2]
  )
  differences <- apply(relative, 2, function(x) max(0, x[is.finite(x)]))
  names(differences) <- c("estimate", "std.error")
  likelihoods <- c(
    exact_likelihood(fit, fit$solution$finite[shared], is_own = TRUE),
    exact_likelihood(fit, replace(base$coefficients, is.na(base$coefficients), 0))
  )
  names(likelihoods) <- c("socreg", name)
  same_pattern <- identical(
    unname(is.finite(ours[shared, 1])), unname(is.finite(theirs[shared, 1]))
  )
  structure(
    data.frame(
      term = as.character(rownames(ours)), estimate = ours[, 1], base_estimate = theirs[, 1],
      std.error = ours[, 2], base_std.error = theirs[, 2], row.names = NULL
    ),
    differences = differences, log_likelihood = likelihoods,
    agrees = same_pattern && all(differences < 1e-3), title = model_title(fit),
    reasons = c(
      error_reasons(fit, name, differences), estimate_reasons(fit, base, differences[[1]]),
      convention_reasons(fit)
    ),
    class = c("socreg_comparison", "data.frame")
  )
}

#' The same model from base R or a recommended package
#'
#' A model that is neither an `lm` nor a `glm` may have a `counterpart(fit)`, which gives the
#' `fitter`, and named `coefficients` and `errors`.
#' @param fit A fit.
#' @return List of those, in the fit's order. For `lm` and `glm` it has their own fields too.
#' @noRd
base_counterpart <- function(fit) {
  description <- model_of(fit)
  if (!is.null(description$counterpart)) {
    found <- guard_peer(description$counterpart(fit))
    for (part in c("coefficients", "errors")) {
      found[[part]] <- found[[part]][names(fit$coefficients)]
    }
    return(found)
  }
  is_linear <- can(fit, "ordinary")
  if (!is_linear && is.null(description[["glm"]])) {
    abort(
      "invalid_statistic", "No fitter that comes with R gives this model: {model_title(fit)}.",
      i = if (can(fit, "linear")) {
        "{.fn show_work} shows its calculation."
      } else {
        "{.code vignette(\"validation\")} checks it against other packages."
      }
    )
  }
  base <- guard_peer(if (is_linear) as_lm(fit) else as_glm(fit))
  c(base, list(fitter = if (is_linear) "lm" else "glm", errors = sqrt(diag(stats::vcov(base)))))
}

#' The log likelihood at any coefficients, never clamped
#' @param fit A fit.
#' @param coefficients Numeric vector for the design's columns.
#' @param is_own Logical: the fit's own, whose separated rows add nothing?
#' @noRd
exact_likelihood <- function(fit, coefficients, is_own = FALSE) {
  model <- if (is_own) engine_model(fit) else engine_model(fit, rows = fit$frame$rows)
  model <- without_bases(model)
  coefficients <- replace(fit$solution$finite, seq_along(coefficients), coefficients)
  value <- engine_totals(model, coefficients, "observed", FALSE)$value * sample_scale(fit)
  if (can(fit, "squares")) normal_likelihood(fit, -2 * value) else value
}

#' Why the coefficients differ, if they do
#' @param fit A fit.
#' @param base Its `lm` or `glm`.
#' @param difference Number: the largest relative difference.
#' @noRd
estimate_reasons <- function(fit, base, difference) {
  ours <- fit$coefficients[seq_along(base$coefficients)]
  if (!is.null(fit$solution$separation)) {
    return(paste("The data are separated, so the likelihood has no maximum.", base$fitter, "prints
      the large values at which it happened to stop; socreg shows them as infinite."))
  }
  if (!can(fit, "binary") && !is.null(fit$solution$boundary)) {
    return(paste("A parameter is on its boundary, and", base$fitter, "stops on the way there."))
  }
  if (!is.null(model_of(fit)$estimates_differ)) {
    return(model_of(fit)$estimates_differ)
  }
  if (isFALSE(fit$solution$converged)) {
    return("socreg's fit did not converge, so its estimates are not final.")
  }
  if (any(is.na(ours) != is.na(base$coefficients))) {
    return(paste(
      "The two disagree on whether",
      name_listing(names(ours)[is.na(ours) != is.na(base$coefficients)]),
      "can be estimated. socreg judges columns after centring them, so a large
       mean does not hide their variation."
    ))
  }
  if (difference < 1e-6) {
    return(NULL)
  }
  if (!base$fitter %in% c("lm", "glm")) {
    return(paste0("The estimates differ by how close to the maximum ", base$fitter, " stops."))
  }
  if (base$fitter == "lm") {
    return("The predictors are nearly collinear, and rounding costs lm some digits.
      socreg refines its solution in higher precision.")
  }
  glm_reason(base, difference)
}

#' Why `glm` missed a maximum
#' @inheritParams estimate_reasons
#' @noRd
glm_reason <- function(base, difference) {
  is_clamped <- grepl("binomial", base$family$family) &&
    any(abs(base$fitted.values - 0.5) > 0.5 - 1e-12)
  if (!base$converged) {
    "glm did not converge. It takes each step whether or not the likelihood
     rises, whereas socreg shortens a step until it does."
  } else if (difference < 1e-3) {
    "The small difference in b is glm's stopping rule: it stops once the deviance
     changes by less than 1e-8 of itself."
  } else if (is_clamped) {
    "glm reports convergence, but is not at the maximum. It keeps probabilities
     from coming within about 1e-16 of 0 or 1, so it underrates how badly the
     most extreme rows fit."
  } else {
    "glm reports convergence, but stopped short of the maximum, where the
     deviance was changing slowly."
  }
}

#' Why the standard errors differ, if they do
#' @param fit A fit.
#' @param name String: "lm" or "glm".
#' @param differences Numeric vector: in the estimates, and in the errors.
#' @noRd
error_reasons <- function(fit, name, differences) {
  variance <- fit$variance
  if (differences[[2]] < 1e-6) {
    NULL
  } else if (variance$is_sandwich) {
    paste0("socreg's standard errors are ", variance$label, ", and ", name, "'s are model-based.")
  } else if (name == "lm" && weighs_as(fit$frame, "frequency")) {
    "lm reads frequencies as precisions, so it counts rows where socreg counts cases."
  } else if (!is.null(model_of(fit)$errors_differ)) {
    model_of(fit)$errors_differ
  } else if (name == "glm.nb" && identical(variance$label, "observed information")) {
    "socreg's standard errors use the observed information. vcov = \"expected\" gives glm.nb's."
  } else if (name == "glm" && identical(variance$label, "observed information") &&
    !model_of(fit)$is_canonical) {
    "socreg's standard errors use the observed information, and glm's the expected."
  } else if (name == "glm" && differences[[1]] < 1e-3 && is.null(fit$solution$separation)) {
    "glm computes its standard errors one step before its final estimates, which
     changes their last digits."
  }
}

#' The conventions in which socreg departs from base R on purpose
#' @param fit A fit.
#' @noRd
convention_reasons <- function(fit) {
  frame <- fit$frame
  c(
    if (is_grouped(frame)) {
      "For grouped data, socreg's likelihood, deviance and n are those of the
       single cases. glm's treat each row as one binomial count."
    },
    if (!is.null(fit$solution$unweighted_squares)) {
      "socreg's R-squared for a weighted fit is that of the unweighted outcome."
    },
    if (can(fit, "binary_link")) {
      "Two defaults differ: predict() gives probabilities (type = \"link\" gives
       glm's), and confint() gives Wald intervals (method = \"profile\" gives glm's)."
    }
  )
}

#' @export
print.socreg_comparison <- function(x, digits = 7, ...) {
  likelihoods <- attr(x, "log_likelihood")
  if (is.null(likelihoods) || ncol(x) != 5) {
    return(NextMethod())
  }
  name <- names(likelihoods)[2]
  columns <- lapply(x[-1], function(column) {
    if (all(is.na(column) | abs(log10(abs(column))) < 5)) {
      format_fixed(
        column, max(1, digits - floor(log10(max(1, abs(column), na.rm = TRUE)))), missing = "NA"
      )
    } else {
      trimws(formatC(column, digits, format = "g", flag = "#"))
    }
  })
  names(columns) <- paste(rep(c("b,", "SE,"), each = 2), c("socreg", name))
  differences <- format(attr(x, "differences"), digits = 1, scientific = TRUE)
  gap <- likelihoods[[1]] - likelihoods[[2]]
  is_level <- !isTRUE(abs(gap) > 1e-9 * max(1, abs(likelihoods[[1]])))
  print_blocks(
    wrap(paste0(attr(x, "title"), ", beside ", name)),
    format_table(c(list(x$term), columns)),
    wrap(exdent = 2, c(
      paste0(
        "socreg and ", name, if (attr(x, "agrees")) " agree." else " differ.",
        " Largest relative differences: ", differences[1], " in b, ", differences[2], " in SE."
      ),
      paste0(
        "Log likelihood by one exact formula: ",
        paste(names(likelihoods), format_fixed(likelihoods, 6), collapse = ", "), ". ",
        if (is_level) "They are equal." else paste0(names(which.max(likelihoods)), "'s is higher.")
      )
    )),
    wrap(sprintf("- %s", attr(x, "reasons")), exdent = 2)
  )
  invisible(x)
}

#' Run another fitter, and say so if it fails
#' @param code Expression, evaluated lazily.
#' @noRd
guard_peer <- function(code) {
  withCallingHandlers(code, error = function(e) {
    if (!inherits(e, c("rlib_error_package_not_found", "socreg_error"))) {
      abort("base_failed", "The other fitter failed on this model.", x = "{conditionMessage(e)}")
    }
  })
}
