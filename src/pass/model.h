// Everything that a pass reads.
#pragma once

#include <optional>
#include <vector>

#include "design/design.h"
#include "pass/parallel.h"
#include "pass/risk_sets.h"

namespace socreg {

// One linear index of the family. An ancillary parameter, such as scobit's
// log(alpha), is an index whose design is an intercept alone.
struct Index {
  Design design;
  Source offset;
  // An earlier index with the same design and basis, whose pool serves, or -1.
  int twin = -1;
};

// The parameters are those of each index in turn. "Working" ones refer to the
// designs' bases, and "coefficients" to the model's own columns.
struct Model {
  Runtime runtime;
  const Family* family;
  std::vector<Index> indexes;
  std::vector<Source> responses;
  Source weights;
  // How many single cases each row stands for.
  Source counts;
  Rows rows;
  // A pass visits one block in this many, which makes a fixed subsample.
  int sample_every = 1;
  // What the family knows besides the rows, such as a baseline's columns.
  const double* constants = nullptr;
  // With these, the likelihood is the partial one of the family's mean.
  std::optional<RiskSets> risk = std::nullopt;

  const Design& design(const int a) const { return indexes[a].design; }
  int pool_of(const int a) const {
    return indexes[a].twin < 0 ? a : indexes[a].twin;
  }
  int first_parameter(int index) const;
  int parameters() const { return first_parameter(length(indexes)); }

  Sparse to_model() const;
  Vector to_working(const Vector& coefficients) const;
  // Working parameters as each index's pool coefficients.
  std::vector<Vector> to_pools(const Vector& working) const;
  // A matrix over the working parameters as one for each pair of indexes
  // a >= b, with a row per pool column of a and a column per pool column of b.
  std::vector<Matrix> to_pool_pairs(const Matrix& working) const;
  // The reverse direction, for sums over rows. Where a and b share a pool,
  // it reads only the lower triangle.
  Matrix from_pool_pairs(const Matrix* pairs) const;

  // A few evenly spread data rows that have positive weight.
  std::vector<std::ptrdiff_t> sample_rows() const;
};

}  // namespace socreg
