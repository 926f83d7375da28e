#include "solver/firth.h"

#include <limits>

#include "solver/factor.h"

namespace socreg {

namespace {

// A risk set has no leverage. The penalty's slope is half the trace of the
// inverse times the information's slope, which differences of the fourth order
// give to about twelve digits.
Totals penalise_partial(const Model& model, const Vector& working, Totals plain,
                        const Factor& factor) {
  const Matrix inverse = factor.inverse(model.runtime);
  const Vector reach = find_reach(model);
  for (Eigen::Index j = 0; j < working.size(); ++j) {
    const double step = 2e-3 / reach[j];
    const auto at = [&](const double steps) {
      const Vector moved =
          working + Vector::Unit(working.size(), j) * (steps * step);
      return inverse
          .cwiseProduct(evaluate(model, moved, Request::kObserved).information)
          .sum();
    };
    plain.gradient[j] += (8 * (at(1) - at(-1)) - at(2) + at(-2)) / (24 * step);
  }
  plain.value += 0.5 * factor.unexplained.array().log().sum();
  return plain;
}

}  // namespace

Totals evaluate_firth(const Model& model, const Vector& working) {
  Totals plain = evaluate(model, working, Request::kExpected);
  const Factor factor = factorise(model.runtime, plain.information);
  if (!factor.is_complete()) {
    plain.value = -std::numeric_limits<double>::infinity();
    return plain;
  }
  if (model.risk) return penalise_partial(model, working, plain, factor);
  const std::vector<Matrix> pairs =
      model.to_pool_pairs(factor.inverse(model.runtime));
  Totals penalised = add_up(model, working, true, [&](Block& block) {
    block.evaluate(Request::kExpected);
    block.set_index_covariance(pairs);
    double* slope = block.slope[0];
    double* curvature = block.curvature[0];
    for (std::ptrdiff_t i = 0; i < block.rows.count; ++i) {
      const double leverage = curvature[i] * block.covariance[0][i];
      const double probability = block.response[0][i] - slope[i];
      slope[i] += leverage * (0.5 - probability);
      curvature[i] *= 1 + leverage;
    }
    block.apply_weights();
  });
  penalised.value += 0.5 * factor.unexplained.array().log().sum();
  return penalised;
}

}  // namespace socreg
