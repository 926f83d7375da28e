// R's entry points to risk sets and the partial likelihood.
#include "bridge.h"
#include "pass/direct.h"

using Rcpp::Named;
using namespace socreg;

namespace {

// An integer vector of a given length, within a given range.
const int* checked(SEXP x, const std::ptrdiff_t size, const int lowest,
                   const int highest) {
  const int* const values = view_column(x, 0).integers;
  bool is_valid = values != nullptr && Rf_xlength(x) == size;
  if (is_valid && size > 0) {
    const Digest range =
        available_kernels().front()->digest_integers(values, 0, size);
    is_valid = !range.any_missing && range.lowest >= lowest &&
               range.highest <= highest;
  }
  if (!is_valid) Rcpp::stop("socreg's engine was given bad risk sets");
  return values;
}

// `runs` has each row's `first` and `last` times and `is_event`, and each
// time's `stratum`.
Spells as_spells(SEXP runs) {
  const int rows = Rf_length(element(runs, "last"));
  const Rcpp::IntegerVector strata(element(runs, "stratum"));
  const int times = length(strata);
  std::vector<int> starts(times);
  for (int k = 1; k < times; ++k) {
    starts[k] = strata[k] == strata[k - 1] ? starts[k - 1] : k;
  }
  return {rows, checked(element(runs, "first"), rows, 1, times + 1),
          checked(element(runs, "last"), rows, 0, times),
          checked(element(runs, "is_event"), rows, 0, 1), starts};
}

}  // namespace

RiskSets socreg::as_risk_sets(SEXP risk, const std::ptrdiff_t size) {
  const int slots = Rf_length(element(risk, "slot_time"));
  const int times = Rf_length(element(risk, "time"));
  SEXP other = element(risk, "other_slot");
  SEXP first = element(risk, "first");
  const auto reals = [risk](const char* name, const std::ptrdiff_t count) {
    SEXP x = element(risk, name);
    return Rf_xlength(x) == count ? view_column(x, 0).reals : nullptr;
  };
  return {
      {checked(element(risk, "last_slot"), size, 0, slots - 1),
       Rf_length(other) == 0 ? nullptr : checked(other, size, 0, slots - 1)},
      checked(element(risk, "slot_time"), slots, 0, times - 1),
      checked(element(risk, "slot_is_event"), slots, 0, 1),
      slots,
      Rcpp::as<std::vector<int>>(element(risk, "chain_end")),
      Rcpp::as<std::vector<int>>(element(risk, "chain_anchor")),
      times,
      Rf_asLogical(element(risk, "is_efron")) == TRUE,
      reals("emphasis", times),
      reals("time_factors", times) == nullptr ? slots : slots - times,
      reals("row_factors", size),
      reals("time_factors", times),
      first == R_NilValue ? nullptr : checked(first, size, 0, times + 1),
      first == R_NilValue ? nullptr
                          : checked(element(risk, "last"), size, 0, times),
      Rf_asLogical(element(risk, "is_exact")) == TRUE,
      reals("clock", times)};
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_lay_out(SEXP runs) {
  const RiskLayout layout = lay_out(as_spells(runs));
  return Rcpp::List::create(Named("last_slot") = layout.last_slot,
                            Named("other_slot") = layout.other_slot,
                            Named("slot_time") = layout.slot_time,
                            Named("slot_is_event") = layout.slot_is_event,
                            Named("chain_end") = layout.chain_end,
                            Named("chain_anchor") = layout.chain_anchor);
}

// [[Rcpp::export(rng = false)]]
double engine_concordance(SEXP runs, SEXP ranks,
                          const Rcpp::NumericVector& weights) {
  const Spells spells = as_spells(runs);
  return concordance(spells, checked(ranks, spells.rows, 1, spells.rows),
                     as_vector(weights, spells.rows).data());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_partial_parts(const Rcpp::List& model,
                                const Rcpp::NumericVector& coefficients,
                                const bool with_scores) {
  const Model source = as_model(model);
  if (!source.risk) Rcpp::stop("socreg's engine was given no risk sets");
  const PartialParts parts =
      source.risk->clock != nullptr
          ? direct_parts(source, as_working(source, coefficients))
          : partial_parts(source, as_working(source, coefficients),
                          with_scores);
  return Rcpp::List::create(
      Named("log_hazard") = wrap_vector(parts.log_hazard),
      Named("relative_variance") = wrap_vector(parts.relative_variance),
      Named("events") = wrap_vector(parts.events),
      Named("event_means") = wrap_matrix(parts.event_means),
      Named("hazard_means") = wrap_matrix(parts.hazard_means),
      Named("residuals") = wrap_vector(parts.residuals),
      Named("scores") = wrap_matrix(parts.scores));
}
