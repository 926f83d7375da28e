# Who is calling. Some packages ask a method a question whose answer depends on who asks, or
# keep from it an argument that matters. Nothing else justifies a look at their frames.

#' The frame of the nearest running function of a package, or `NULL`
#' @param package String.
#' @param name String: which function of that package, or `NULL` for any.
#' @param is_outermost Logical: take the furthest instead, which the user called?
#' @noRd
running_frame <- function(package, name = NULL, is_outermost = FALSE) {
  if (!isNamespaceLoaded(package)) {
    return(NULL)
  }
  namespace <- asNamespace(package)
  for (k in sort(seq_len(sys.nframe()), decreasing = !is_outermost)) {
    running <- sys.function(k)
    if (identical(environment(running), namespace) &&
      (is.null(name) || any(vapply(mget(name, namespace), identical, NA, running)))) {
      return(sys.frame(k))
    }
  }
}

#' Is a function of a package running?
#' @inheritParams running_frame
#' @noRd
is_running <- function(package, name = NULL) {
  !is.null(running_frame(package, name))
}

#' Was an argument given to a running function?
#' @param frame Its frame.
#' @param name String.
#' @noRd
is_given <- function(frame, name) {
  exists(name, frame, inherits = FALSE) && !eval(call("missing", as.name(name)), frame)
}

#' Is a likelihood wanted for a test that is pooled over imputations?
#' @noRd
is_pooling_likelihoods <- function() {
  is_running("mitml") || (is_running("mice", "D3") && !is_running("mice", "get.glanced"))
}
