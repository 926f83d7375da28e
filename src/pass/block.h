// One thread's view of a model on one block of rows.
#pragma once

#include <optional>
#include <vector>

#include "design/pool.h"
#include "pass/model.h"

namespace socreg {

struct Block {
  explicit Block(const Model& source);

  // Reads the pools, responses and weights on these rows.
  void load(const Rows& next);
  // Computes `index` from the offsets and each index's pool coefficients.
  void set_indexes(const std::vector<Vector>& coefficients);
  // Asks the family for `value`, `slope` and `curvature`.
  void evaluate(Request request);
  // Multiplies those three by the rows' weights.
  void apply_weights();
  // Computes `covariance`, that of each pair of a row's indexes, from
  // Model::to_pool_pairs() of the parameters' covariance.
  void set_index_covariance(const std::vector<Matrix>& pairs);
  // out = the trace of curvature times covariance: a single case's leverage.
  void leverage(double* out) const;

  const Pool& pool(const int a) const { return *pools_[model.pool_of(a)]; }

  const Model& model;
  const Kernels& kernels;
  const int indexes;
  Rows rows;
  int padded = 0;
  ColumnBuffer weight, response, index, value, slope, curvature, covariance;
  ColumnBuffer spare;  // two columns, for the visitor's own use

 private:
  void choose_index();

  std::vector<std::optional<Pool>> pools_;  // empty for a twin
};

}  // namespace socreg
