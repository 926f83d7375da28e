// R's entry points to the solvers.
#include "bridge.h"
#include "solver/least_squares.h"
#include "solver/likelihood.h"

using Rcpp::Named;
using namespace socreg;

namespace {

const char* name_of(const NewtonStatus status) {
  switch (status) {
    case NewtonStatus::kConverged:
      return "converged";
    case NewtonStatus::kFlat:
      return "flat";
    case NewtonStatus::kIterationLimit:
      return "iteration_limit";
    case NewtonStatus::kNoAscent:
      return "no_ascent";
    case NewtonStatus::kBadStart:
      break;
  }
  return "bad_start";
}

// One row for each iteration: five figures, and then the coefficients.
Matrix history_table(const NewtonResult& result, const Sparse& to_model) {
  Matrix table(length(result.history), 5 + to_model.rows());
  for (int i = 0; i < length(result.history); ++i) {
    const Iteration& at = result.history[i];
    table.row(i).head(5) << at.value, at.decrement, at.step_size, at.fraction,
        at.repaired ? 1.0 : 0.0;
    table.row(i).tail(to_model.rows()) = Vector(to_model * at.estimate);
  }
  return table;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_least_squares(const Rcpp::List& model,
                                const double tolerance) {
  Model linear = as_model(model);
  const LeastSquares fit = solve_least_squares(linear, tolerance);
  const Conditioned& columns = fit.conditioned;
  return Rcpp::List::create(
      Named("coefficients") = wrap_vector(fit.coefficients),
      Named("basis") = wrap_basis(linear.design(0).basis()),
      Named("dependencies") =
          wrap_columns(columns.dependencies, length(fit.coefficients)),
      Named("bread") = wrap_matrix(columns.factor.inverse(linear.runtime)),
      Named("residual_squares") = fit.residual_squares,
      Named("total_squares") = fit.total_squares,
      Named("sequential_squares") = wrap_vector(fit.sequential_squares),
      Named("spread") = wrap_vector(columns.spread));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_prepare(const Rcpp::List& model, const int index,
                          const double tolerance) {
  Model prepared = as_model(model);
  const Design& design = prepared.indexes.at(index - 1).design;
  const PreparedIndex found = prepare_index(prepared, index - 1, tolerance);
  return Rcpp::List::create(Named("basis") = wrap_basis(design.basis()),
                            Named("reach") = wrap_vector(found.reach),
                            Named("dependencies") = wrap_columns(
                                found.dependencies, design.model_columns()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_reach(const Rcpp::List& model) {
  return wrap_vector(find_reach(as_model(model)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_maximise(const Rcpp::List& model,
                           const Rcpp::NumericVector& start,
                           const Rcpp::NumericVector& reach,
                           const Rcpp::List& options) {
  const Model likelihood = as_model(model);
  std::vector<int> held = options["held"];
  for (int& column : held) {
    if (column < 1 || column > start.size()) Rcpp::stop("no such coefficient");
    --column;
  }
  const NewtonResult result =
      maximise_likelihood(likelihood, as_working(likelihood, start),
                          as_vector(reach, likelihood.parameters()),
                          {{options["max_iterations"], options["tolerance"],
                            options["stop_when_flat"], options["unit"]},
                           held,
                           as_request(options["curvature"]),
                           options["firth"],
                           options["warm_up"]});
  const Sparse to_model = likelihood.to_model();
  return Rcpp::List::create(
      Named("status") = name_of(result.status),
      Named("coefficients") = wrap_vector(to_model * result.estimate),
      Named("value") = result.totals.value,
      Named("gradient") = wrap_vector(result.totals.gradient),
      Named("information") = wrap_matrix(result.totals.information),
      Named("history") = wrap_matrix(history_table(result, to_model)));
}

// The inverse of a positive definite matrix, or NULL if it is not one.
// [[Rcpp::export(rng = false)]]
SEXP engine_invert(const Rcpp::NumericMatrix& x) {
  const Runtime host = current_runtime();
  const Factor factor = factorise(host, as_square(x, x.nrow()));
  if (!factor.is_complete()) return R_NilValue;
  return wrap_matrix(factor.inverse(host));
}

// The matrix that maps working parameters to coefficients.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix engine_basis_map(const Rcpp::List& model) {
  return wrap_matrix(as_basis_map(model));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix engine_model_covariance(
    const Rcpp::List& model, const Rcpp::NumericMatrix& working) {
  const Sparse map = as_basis_map(model);
  const Matrix half = map * as_square(working, map.cols());
  const Matrix whole = half * map.transpose();
  return wrap_matrix(whole.selfadjointView<Eigen::Lower>());
}
