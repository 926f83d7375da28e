#include "solver/least_squares.h"

#include "pass/exact_residuals.h"

namespace socreg {

namespace {

// Up to this many numbers, refining takes less time than the call from R.
constexpr std::ptrdiff_t kAlwaysRefine = 20000;
constexpr int kMostRefinements = 4;
// After a relative correction this small, the next would be lost in rounding.
constexpr double kSettled = 1e-10;

void refine(const Model& model, LeastSquares& fit) {
  const Sparse to_model = model.to_model();
  // Even centring rounds, so the residuals come from the columns as given.
  Model plain = model;
  plain.indexes[0].design.set_basis(
      Basis::plain(model.design(0).model_columns()));
  for (int step = 0; step < kMostRefinements; ++step) {
    const Totals exact = evaluate_residuals_exactly(plain, fit.coefficients);
    const Vector gradient = to_model.transpose() * exact.gradient;
    const Vector correction = fit.conditioned.factor.solve(gradient);
    const Vector change = to_model * correction;
    fit.coefficients += change;
    fit.residual_squares =
        std::max(0.0, -2 * exact.value - gradient.dot(correction));
    if ((change.array().abs() <= kSettled * fit.coefficients.array().abs())
            .all()) {
      return;
    }
  }
}

}  // namespace

LeastSquares solve_least_squares(Model& model, const double tolerance) {
  LeastSquares fit{condition(model, tolerance), {}, 0, 0, {}};
  const Totals& totals = fit.conditioned.totals;
  const Factor& factor = fit.conditioned.factor;
  const Vector step = factor.solve(totals.gradient);
  const Vector parts = factor.directions.transpose() * totals.gradient;
  const double start_squares = -2 * totals.value;
  fit.coefficients = model.to_model() * (fit.conditioned.start + step);
  fit.sequential_squares =
      parts.cwiseProduct(parts.cwiseProduct(factor.precision));
  fit.residual_squares = start_squares - fit.sequential_squares.sum();
  fit.total_squares =
      start_squares -
      (model.design(0).has_intercept() ? fit.sequential_squares[0] : 0);
  // The response is judged as one more column: a close fit cancels digits.
  const double gross =
      start_squares + step.cwiseAbs2().dot(totals.information.diagonal());
  if (model.rows.count * step.size() <= kAlwaysRefine ||
      !model.design(0).derived().empty() ||
      gross > kMostErrorGrowth * fit.residual_squares) {
    refine(model, fit);
  }
  return fit;
}

}  // namespace socreg
