#include "solver/firth.h"

#include <limits>

#include "solver/factor.h"

namespace socreg {

Totals evaluate_firth(const Model& model, const Vector& working) {
  Totals plain = evaluate(model, working, Request::kExpected);
  const Factor factor = factorise(model.runtime, plain.information);
  if (!factor.is_complete()) {
    plain.value = -std::numeric_limits<double>::infinity();
    return plain;
  }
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
