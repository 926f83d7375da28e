#include "pass/exact_residuals.h"

namespace socreg {

namespace {

// Leaves the residuals as high + low, with high the nearest double.
void exact_residuals(const Block& block, const Vector& negated, double* high,
                     double* low) {
  const Pool& pool = block.pool(0);
  const Columns dense = pool.dense();
  const Kernels& kernels = block.kernels;
  double* rest = block.index[0];
  block.model.indexes[0].offset.read(kernels, block.rows, 0, rest);
  std::copy_n(block.response[0], block.padded, high);
  std::fill_n(low, block.padded, 0.0);
  kernels.add_scaled_exactly(rest, -1, block.padded, high, low);
  std::fill_n(rest, block.padded, 0.0);
  pool.add_cell_index(negated.data(), rest);
  kernels.add_scaled_exactly(rest, 1, block.padded, high, low);
  for (std::ptrdiff_t j = 0; j < dense.count; ++j) {
    kernels.add_scaled_exactly(dense.first + j * kColumnStride,
                               negated[negated.size() - dense.count + j],
                               block.padded, high, low);
  }
  std::copy_n(low, block.padded, rest);
  std::fill_n(low, block.padded, 0.0);
  kernels.add_scaled_exactly(rest, 1, block.padded, high, low);
}

}  // namespace

Totals evaluate_residuals_exactly(const Model& model, const Vector& working) {
  const Design& design = model.design(0);
  const Vector negated = -model.to_pools(working)[0];
  // The gradient's high and low parts, and the sum of squares.
  const Sums zero = {Matrix::Zero(design.pool_size(), 2), Matrix::Zero(1, 1)};
  const Sums sums = sweep(model, zero, [&](Block& block, Sums& out) {
    double* high = block.spare[0];
    double* low = block.spare[1];
    exact_residuals(block, negated, high, low);
    std::copy_n(high, block.padded, block.value[0]);
    block.kernels.weigh(block.weight[0], block.padded, high);
    block.kernels.weigh(block.weight[0], block.padded, low);
    block.kernels.project(block.value.all(), high, block.padded, out[1].data());
    block.pool(0).add_cell_projection(high, out[0].data());
    const Columns dense = block.pool(0).dense();
    for (std::ptrdiff_t j = 0; j < dense.count; ++j) {
      auto entry = out[0].row(design.cells() + j);
      Compensated total = {entry[0], entry[1]};
      block.kernels.add_dot_exactly(dense.first + j * kColumnStride, high, low,
                                    block.padded, total);
      entry << total.high, total.low;
    }
  });
  const Vector gradient = sums[0].col(0) + sums[0].col(1);
  return {-0.5 * sums[1](0), 0, design.to_pool().transpose() * gradient, {}};
}

}  // namespace socreg
