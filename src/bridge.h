// Conversions between R's lists and the engine's types. R/engine-model.R builds
// the lists. The engine borrows their vectors, so they must outlive it.
#pragma once

#include <Rcpp/Light>
#include <map>
#include <string>
#include <string_view>

#include "pass/model.h"

namespace socreg {

// A list's element, or NULL: R drops one that is set to NULL. Rcpp's own lookup
// protects each list anew, which a small fit would feel.
SEXP element(SEXP list, std::string_view name);
// A real, integer or logical vector, from a zero-based element on.
Source view_column(SEXP x, std::ptrdiff_t from);
// A numeric vector or matrix, or a list that describes a factor.
Variable as_variable(SEXP x, std::ptrdiff_t size);
Runtime current_runtime();
// One number gives a constant, and NULL gives the constant `absent`.
Source as_source(SEXP x, std::ptrdiff_t size, double absent = 0);
// NULL gives all `size` rows.
Rows as_rows(SEXP numbers, std::ptrdiff_t size);
Model as_model(SEXP model);
// What maps working parameters to coefficients. `model` needs only `indexes`,
// and an index that has a `basis` needs nothing else.
Sparse as_basis_map(SEXP model);
RiskSets as_risk_sets(SEXP risk, std::ptrdiff_t size);
Request as_request(const std::string& name);
Vector as_vector(const Rcpp::NumericVector& x, std::ptrdiff_t size);
Matrix as_square(const Rcpp::NumericVector& x, std::ptrdiff_t size);
// Model coefficients as working parameters.
Vector as_working(const Model& model, const Rcpp::NumericVector& coefficients);

Rcpp::NumericVector wrap_vector(const Vector& x);
Rcpp::NumericMatrix wrap_matrix(const Matrix& x);
Rcpp::List wrap_basis(const Basis& basis);
// The vectors, all of this size, as columns.
Rcpp::NumericMatrix wrap_columns(const std::map<int, Vector>& columns,
                                 int size);

}  // namespace socreg
