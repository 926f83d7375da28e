#include "pass/sandwich.h"

#include <atomic>
#include <utility>

#include "pass/totals.h"

namespace socreg {

namespace {

// A leverage this close to 1 is 1 but for rounding.
constexpr double kLeastResidualShare = 1e-9;

}  // namespace

Matrix case_meat(const Model& model, const Vector& working,
                 const int leverage_power, const Matrix& bread,
                 bool& any_pinned) {
  const std::vector<Matrix> pairs =
      leverage_power > 0 ? model.to_pool_pairs(bread) : Sums();
  std::atomic<bool> pinned{false};
  Totals totals = add_up(model, working, true, [&](Block& block) {
    double* count = block.spare[0];
    double* leverage = block.spare[1];
    model.counts.read(block.kernels, block.rows, 0, count);
    if (leverage_power > 0) {
      block.evaluate(Request::kExpected);
      block.set_index_covariance(pairs);
      block.leverage(leverage);
    }
    for (std::ptrdiff_t i = 0; i < block.rows.count; ++i) {
      double& weight = block.weight[0][i];
      if (weight == 0) continue;
      const double case_weight = weight / count[i];
      weight *= case_weight;
      if (leverage_power == 0) continue;
      const double share = 1 - case_weight * leverage[i];
      if (share < kLeastResidualShare) {
        pinned = true;
        weight = 0;
      } else {
        weight /= leverage_power == 1 ? share : share * share;
      }
    }
    block.evaluate(Request::kOuterProduct);
    block.apply_weights();
  });
  any_pinned = pinned;
  return std::move(totals.information);
}

Matrix cluster_scores(const Model& model, const Vector& working,
                      const int* codes, const int first_code,
                      const int clusters) {
  // The clusters act as one more factor, crossed with each index's pool.
  Variable membership{{}, codes, first_code, Sparse(clusters, clusters)};
  membership.coding.setIdentity();
  const Design indicators({{membership}});
  Sums zero;
  for (const Index& index : model.indexes) {
    zero.emplace_back(Matrix::Zero(index.design.pool_size(), clusters));
  }
  const std::vector<Vector> coefficients = model.to_pools(working);
  const Sums sums = sweep(model, std::move(zero), [&](Block& block, Sums& out) {
    block.set_indexes(coefficients);
    block.evaluate(Request::kObserved);
    block.apply_weights();
    Pool members(indicators, block.kernels);
    members.load(block.rows);
    for (int a = 0; a < block.indexes; ++a) {
      block.pool(a).add_cross(members, block.slope[a], out[a]);
    }
  });
  Matrix scores(model.parameters(), clusters);
  for (int a = 0; a < length(model.indexes); ++a) {
    const Sparse& map = model.design(a).to_pool();
    scores.middleRows(model.first_parameter(a), map.cols()) =
        map.transpose() * sums[a];
  }
  return scores;
}

}  // namespace socreg
