# What a user must be told about a finished fit. Each notice is a warning when
# the model is fitted, and a note under its printout.

#' The notices of a fit, as a named list of sentences: the finding, then advice
#' @param fit A fit.
#' @noRd
fit_notices <- function(fit) {
  solution <- fit$solution
  notices <- list()
  if (length(solution$dependencies) > 0) notices$aliased <- aliased_notice(fit)
  if (!is.null(solution$separation)) notices$separation <- separation_notice(fit)
  if (!is.null(solution$boundary)) notices$boundary <- boundary_notice(fit)
  if (isFALSE(solution$converged)) notices$not_converged <- convergence_notice(fit)
  if (fit$variance$is_sandwich) notices <- c(notices, variance_notices(fit, fit$frame$cluster))
  if (!is.null(solution$peaks)) notices$rival_peaks <- peaks_notice(fit)
  own <- model_of(fit)$notices(fit)
  c(notices, own[lengths(own) > 0])
}

#' Raise a fit's notices as warnings
#' @param notices Named list of character vectors.
#' @noRd
announce <- function(notices) {
  for (cause in names(notices)) {
    lines <- notices[[cause]]
    if (!is.null(lines) && !isTRUE(attr(lines, "is_quiet"))) {
      warn(cause, "{lines[1]}", i = "{lines[2]}")
    }
  }
}

#' Say what each aliased column depends on
#' @param fit A fit.
#' @noRd
aliased_notice <- function(fit) {
  names <- coefficient_names(fit)
  involved <- involved_columns(fit, fit$solution$dependencies)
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
      switch(fit$solution$status,
        iteration_limit = paste("it was still moving after", fit$solution$iter, "iterations."),
        "the likelihood is too flat here to locate its maximum."
      )
    ),
    if (fit$solution$status == "iteration_limit" && fit$solution$iter < 200) {
      "Allow more with `control = list(max_iterations = 500)`, or simplify the model."
    } else {
      "Simplify the model, merge sparse categories, or look for extreme predictor values."
    }
  )
}

#' Say which parameters are on their boundary
#' @param fit A fit.
#' @noRd
boundary_notice <- function(fit) {
  lines <- do.call(rbind, model_of(fit)$boundaries[fit$solution$boundary])
  c(paste(lines[, 1], collapse = " "), lines[nrow(lines), 2])
}

#' Name the separating terms and count the rows
#' @param fit A separated fit.
#' @noRd
separation_notice <- function(fit) {
  separation <- fit$solution$separation
  frame <- fit$frame
  names <- coefficient_names(fit)[seq_along(separation$direction)]
  infinite <- names[separation$direction != 0]
  causes <- intersect(infinite, names[coefficient_roles(fit)$is_slope])
  if (length(causes) == 0) causes <- infinite
  unknown <- setdiff(names[separation$undetermined], infinite)
  category <- separated_reference(fit)
  count <- function(rows) {
    cases <- sum(frame_counts(frame)[rows])
    paste0(
      format_count(length(rows)), if (length(rows) == 1) " row" else " rows",
      if (cases > length(rows)) paste0(" (", format_count(cases), " cases)")
    )
  }
  c(
    paste0(
      "Separation: ", category %||% name_listing(causes),
      if (length(causes) == 1 || !is.null(category)) " predicts" else " predict",
      if (can(fit, "binary")) {
        " the outcome perfectly in "
      } else {
        " for certain that some outcomes do not occur in "
      },
      count(separation$rows), ", so the ",
      if (length(infinite) == 1) "coefficient is" else "coefficients are", " infinite",
      if (!is.null(category)) paste(" for", name_listing(infinite)), ". ",
      if (!can(fit, "binary")) {
        "The other estimates are those of that limit."
      } else if (length(separation$remaining) > 0) {
        paste0("Other estimates rest on the remaining ", count(separation$remaining), ".")
      } else {
        "No rows remain."
      },
      if (length(unknown) > 0) paste0(" Nothing is left to determine ", name_listing(unknown), ".")
    ),
    if (can(fit, "binary")) {
      "For finite estimates, use `fit_logit(firth = TRUE)` or merge sparse categories."
    } else {
      "For finite estimates, merge sparse categories or leave those terms out."
    }
  )
}

#' The categories that are separated, if a reference category is among them. It
#' has no coefficient of its own to be named by.
#' @param fit A separated fit.
#' @noRd
separated_reference <- function(fit) {
  separation <- fit$solution$separation
  factors <- Filter(is_category, fit$frame$variables[predictor_positions(fit)])
  for (name in names(factors)) {
    x <- factors[[name]]
    found <- unique(as.character(x[separation$rows]))
    others <- setdiff(weighted_rows(fit$frame), separation$rows)
    is_whole <- length(others) > 0 && !any(x[others] %in% found)
    if (is_whole && category_levels(x)[1] %in% found) {
      return(paste(name_listing(name), "being", listing(found)))
    }
  }
}
