# A fit's twin is the same model as an `lm` or `glm`, for the tools that know no other. Its
# call holds the fit's own rows, so whatever refits it never sees the user's data.

# What a tool may assume, each level including those before it:
#   estimates     nothing: it computes its own variance, or none
#   cases         that the rows were sampled with equal chances
#   independence  that they are not clustered
#   variance      that the model's own variance is right
twin_needs <- c("estimates", "cases", "independence", "variance")

#' Why a fit's twin would not serve a tool, or `NULL` if it would
#' @param fit A fit.
#' @param needs String: one of `twin_needs`.
#' @noRd
twin_obstacle <- function(fit, needs) {
  level <- match(needs, twin_needs)
  if (!has_twin(fit)) {
    paste0("This fit is: ", model_title(fit), ".")
  } else if (!is.null(fit$frame$counts) && weighs_as(fit$frame, "precision")) {
    "This fit has both frequencies and precisions."
  } else if (level >= 2 && has_sampling_weights(fit)) {
    "This fit has sampling weights."
  } else if (level >= 3 && !is.null(fit$frame$cluster)) {
    "This fit's cases are clustered."
  } else if (level >= 4 && fit$variance$is_sandwich) {
    paste0("This fit's standard errors are ", fit$variance$label, ".")
  }
}

#' Do `lm` or `glm` fit this model, with no parameter held?
#' @param fit A fit.
#' @noRd
has_twin <- function(fit) {
  can(fit, "ordinary") ||
    (!is.null(model_of(fit)[["glm"]]) && can(fit, "scores") && length(ancillary_names(fit)) == 0)
}

#' A fit's twin, or the reason that it has none
#' @inheritParams twin_obstacle
#' @param what String: the tool, for messages.
#' @noRd
base_twin <- function(fit, what, needs = "variance") {
  fit <- check_intact(fit)
  check_twin(fit, what, needs)
  check_estimator(fit, what)
  check_finite_fit(fit, what)
  build_twin(fit)
}

#' Refuse a tool that a fit's twin would not serve
#' @inheritParams base_twin
#' @noRd
check_twin <- function(fit, what, needs) {
  obstacle <- twin_obstacle(fit, needs)
  if (!is.null(obstacle)) {
    abort(
      "invalid_statistic", "{what} is written for a plain {.fn lm} or {.fn glm}.", x = "{obstacle}",
      i = "{.fn summary} lists this model's own tests, and {.fn plot} draws its diagnostics.",
      i = if (can(fit, "ordinary") || !is.null(model_of(fit)[["glm"]])) {
        "To go on with base R's assumptions, use {.fn {base_converter(fit)}}."
      }
    )
  }
}

#' The name of the function that gives users a fit's base R object
#' @param fit A fit.
#' @noRd
base_converter <- function(fit) {
  if (can(fit, "ordinary")) "as_lm" else "as_glm"
}

#' A fit's twin, unchecked
#' @param fit A fit that `as_lm()` or `as_glm()` takes.
#' @noRd
build_twin <- function(fit) {
  repeated <- repeat_cases(fit)
  twin <- if (can(fit, "ordinary")) {
    run_base(repeated, quote(lm), list())
  } else {
    run_glm(repeated, list(start = fit$solution$finite[seq_along(fit_design(fit)$names)]))
  }
  twin$call[c("subset", "weights", "offset")] <- NULL
  twin$call$na.action <- if (inherits(twin$na.action, "exclude")) quote(na.exclude)
  twin$call$contrasts <- fit$spec$contrasts
  added <- twin$model[names(twin$model) %in% c("(weights)", "(offset)")]
  twin$call[gsub("[()]", "", names(added))] <- lapply(names(added), as.name)
  if (!is.null(fit$frame$response) && is.null(fit$frame$trials)) {
    added[names(twin$model)[1]] <- twin$model[1]
    twin$call$formula[[2]] <- as.name(names(twin$model)[1])
  }
  twin$call$data <- as.call(list(function() {
    # Unless cases are repeated, the rows with missing values stay, as they would in base R.
    whole <- repeated
    if (is.null(repeated$cases)) whole$frame$rows <- NULL
    data <- with_other_columns(input_frame(whole), whole)
    rows <- if (is.null(repeated$cases)) match(seq_len(nrow(data)), used_rows(fit$frame))
    data[names(added)] <- lapply(added, take_rows, rows)
    data
  }))
  twin
}

#' A fit with a row for each case that its frequencies count, and in `cases`, which row each was
#' @param fit A fit.
#' @noRd
repeat_cases <- function(fit) {
  frame <- fit$frame
  if (!weighs_as(frame, "frequency") || is_grouped(frame)) {
    return(fit)
  }
  if (frame$n > most_repeated_cases) {
    abort(
      "invalid_statistic",
      "This needs a row for each case, and the limit is {format_count(most_repeated_cases)}.",
      i = "socreg's own tools, such as {.fn adjusted_means}, take any frequencies."
    )
  }
  fit$cases <- rep(seq_along(used_rows(frame)), round(row_weights(frame)))
  frame$rows <- used_rows(frame)[fit$cases]
  frame$weight_type <- fit$spec$na.action <- NULL
  fit$frame <- replace_weights(frame, NULL)
  fit
}

#' Clusters as another package's user gives them, on the rows of a fit's twin
#' @param fit A fit.
#' @param cluster One-sided formula, vector or list of vectors; `NULL` for the fit's own.
#' @param env Environment in which the fit's data may be found.
#' @return Data frame, or `NULL`.
#' @noRd
twin_clusters <- function(fit, cluster, env) {
  frame <- fit$frame
  columns <- if (is.null(cluster)) {
    lapply(frame$cluster, take_rows, frame$rows)
  } else if (inherits(cluster, "formula")) {
    lapply(outside_variables(fit, cluster, NULL, env, "cluster"), take_rows, frame$rows)
  } else {
    lapply(as.data.frame(cluster), function(x) {
      if (length(x) == source_size(frame)) x[source_rows(frame)] else x
    })
  }
  if (any(lengths(columns) != length(used_rows(frame)))) {
    abort("bad_argument", "{.arg cluster} must have a value for each row of the data or the fit.")
  }
  if (length(columns) > 0) list2DF(lapply(columns, take_rows, repeat_cases(fit)$cases))
}

#' The family of the `glm` that a fit is
#' @param fit A fit.
#' @noRd
fit_family <- function(fit) {
  if (can(fit, "linear")) {
    return(stats::gaussian())
  }
  if (is.null(model_of(fit)[["glm"]]) || !can(fit, "link_scale")) abort_no_link(fit)
  model_of(fit)[["glm"]](fit)$family
}

#' The error for a package that wants a link which a model lacks
#' @param fit A fit.
#' @noRd
abort_no_link <- function(fit) {
  abort(
    "invalid_statistic", "This model has no family or link that gives its mean from x'b alone.",
    x = "It is: {model_title(fit)}.",
    i = "Use {.fn predict}, {.fn adjusted_means} or {.fn plot_effect}."
  )
}

#' Refuse a tool that reads a fit's own fields as those of an `lm` or `glm`, if they are not
#' @inheritParams base_twin
#' @noRd
check_plain_rows <- function(fit, what, needs) {
  check_twin(fit, what, needs)
  if (!is.null(repeat_cases(fit)$cases)) {
    abort(
      "invalid_statistic", "{what} would take each frequency for one case.",
      i = "Use socreg's own, such as {.fn influence_table} or {.fn breusch_pagan_test}."
    )
  }
}

#' The QR decomposition from which `dffits()` and its like start
#' @param fit A fit.
#' @noRd
twin_qr <- function(fit) {
  what <- "A tool that needs a QR decomposition"
  check_plain_rows(fit, what, "cases")
  # MASS goes on to read a glm's working weights as a field.
  if (!can(fit, "linear") && is_running("MASS")) {
    abort("invalid_statistic", "MASS would take this model for a linear one.", i = base_advice)
  }
  base_twin(fit, what, "cases")$qr
}
