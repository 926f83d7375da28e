// R's entry points to single passes over a model.
#include "bridge.h"
#include "pass/row_values.h"
#include "pass/sandwich.h"
#include "pass/totals.h"

using Rcpp::Named;
using namespace socreg;

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_totals(const Rcpp::List& model,
                         const Rcpp::NumericVector& coefficients,
                         const std::string& request,
                         const bool with_information) {
  const Model source = as_model(model);
  const Totals totals = evaluate(source, as_working(source, coefficients),
                                 as_request(request), with_information);
  return Rcpp::List::create(
      Named("value") = totals.value, Named("weight") = totals.weight,
      Named("gradient") = wrap_vector(totals.gradient),
      Named("information") = wrap_matrix(totals.information));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_rows(const Rcpp::List& model,
                                const Rcpp::NumericVector& coefficients,
                                const std::string& request,
                                const std::string& wanted,
                                const Rcpp::NumericVector& covariance) {
  static const std::map<std::string, RowValue> kinds = {
      {"index", RowValue::kIndex},
      {"value", RowValue::kValue},
      {"slope", RowValue::kSlope},
      {"curvature", RowValue::kCurvature},
      {"value_variance", RowValue::kValueVariance},
      {"leverage", RowValue::kLeverage}};
  const Model source = as_model(model);
  const RowValue kind = kinds.at(wanted);
  const int columns = columns_of(source, kind);
  Rcpp::NumericVector out = Rcpp::no_init(source.rows.count * columns);
  fill_row_values(
      source, as_working(source, coefficients), as_request(request), kind,
      as_square(covariance, uses_covariance(kind) ? source.parameters() : 0),
      out.begin());
  if (columns > 1)
    out.attr("dim") = Rcpp::Dimension(source.rows.count, columns);
  return out;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_case_meat(const Rcpp::List& model,
                            const Rcpp::NumericVector& coefficients,
                            const int leverage_power,
                            const Rcpp::NumericMatrix& bread) {
  const Model source = as_model(model);
  bool any_pinned = false;
  const Matrix meat =
      case_meat(source, as_working(source, coefficients), leverage_power,
                as_square(bread, source.parameters()), any_pinned);
  return Rcpp::List::create(Named("meat") = wrap_matrix(meat),
                            Named("any_pinned") = any_pinned);
}
