#include "pass/totals.h"

#include <cmath>
#include <utility>

#include "pass/direct.h"

namespace socreg {

namespace {

Sums zero_for_each_pool(const Model& model) {
  Sums sums;
  for (const Index& index : model.indexes) {
    sums.emplace_back(Matrix::Zero(index.design.pool_size(), 1));
  }
  return sums;
}

}  // namespace

Totals add_up(const Model& model, const Vector& working,
              const bool with_information,
              const std::function<void(Block&)>& fill) {
  // The sums are each index's gradient, the two scalars, and then the pairs.
  const int indexes = length(model.indexes);
  const int first_pair = indexes + 1;
  Sums zero = zero_for_each_pool(model);
  zero.emplace_back(Matrix::Zero(2, 1));
  for (int a = 0; with_information && a < indexes; ++a) {
    for (int b = 0; b <= a; ++b) {
      zero.emplace_back(Matrix::Zero(model.design(a).pool_size(),
                                     model.design(b).pool_size()));
    }
  }
  const std::vector<Vector> coefficients = model.to_pools(working);
  const Sums sums = sweep(model, std::move(zero), [&](Block& block, Sums& out) {
    block.set_indexes(coefficients);
    fill(block);
    out[indexes](0) += block.kernels.sum(block.value[0], block.padded);
    out[indexes](1) += block.kernels.sum(block.weight[0], block.padded);
    for (int a = 0; a < indexes; ++a) {
      block.pool(a).add_projection(block.slope[a], out[a].data());
      for (int b = 0; with_information && b <= a; ++b) {
        const int pair = pair_position(a, b);
        block.pool(a).add_cross(block.pool(b), block.curvature[pair],
                                out[first_pair + pair]);
      }
    }
  });
  Totals totals{
      sums[indexes](0), sums[indexes](1), Vector(model.parameters()),
      with_information ? model.from_pool_pairs(&sums[first_pair]) : Matrix()};
  for (int a = 0; a < indexes; ++a) {
    const Sparse& map = model.design(a).to_pool();
    totals.gradient.segment(model.first_parameter(a), map.cols()) =
        map.transpose() * sums[a];
  }
  return totals;
}

Totals evaluate(const Model& model, const Vector& working,
                const Request request, const bool with_information) {
  if (model.risk && !is_prediction(request)) {
    return model.risk->first != nullptr
               ? evaluate_direct(model, working)
               : evaluate_partial(model, working, with_information);
  }
  return add_up(model, working, with_information && !is_prediction(request),
                [request](Block& block) {
                  block.evaluate(request);
                  block.apply_weights();
                });
}

Vector find_reach(const Model& model) {
  const std::vector<Sums> chunks = sweep_chunks(
      model, zero_for_each_pool(model), [](Block& block, Sums& out) {
        for (int a = 0; a < block.indexes; ++a) {
          block.pool(a).widen_reach(out[a].data());
        }
      });
  Vector reach = Vector::Zero(model.parameters());
  for (int a = 0; a < length(model.indexes); ++a) {
    const Sparse& map = model.design(a).to_pool();
    for (int j = 0; j < map.cols(); ++j) {
      double& most = reach[model.first_parameter(a) + j];
      for (Sparse::InnerIterator entry(map, j); entry; ++entry) {
        for (const Sums& chunk : chunks) {
          most =
              std::max(most, std::abs(entry.value()) * chunk[a](entry.row()));
        }
      }
    }
  }
  return reach;
}

}  // namespace socreg
