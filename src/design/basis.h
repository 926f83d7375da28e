// The working columns in which a model is solved.
//
// Cross-products of the model's own columns can lose every digit. The working
// columns span the same space and are well conditioned: each is a model column
// less its centre or, where earlier columns nearly explain it, the part that
// they leave unexplained. Aliased columns have no working column.
#pragma once

#include <map>
#include <vector>

#include "design/matrix.h"

namespace socreg {

struct Basis {
  // One for each model column. All are 0 unless the first is the intercept, or
  // the basis floats.
  Vector centre;
  // The model column behind each working column, in increasing order.
  std::vector<int> kept;
  // For each replaced model column, the weights of the centred model columns
  // in its replacement: 1 on itself and 0 on every later column.
  std::map<int, Vector> replaced;

  // With no intercept to take up the centres, as in an ordinal model, the
  // model's thresholds do.
  bool floats = false;
  // How much of a floating first index's shift this index's constant takes up.
  double uptake = 1;

  // Every column kept, as it is.
  static Basis plain(int columns);

  int rank() const { return length(kept); }
  // The working columns as combinations of the centred model columns.
  Sparse combinations() const;
  // What each working column has had taken from it by centring.
  Vector shift() const { return combinations().transpose() * centre; }
  // Maps working coefficients to model coefficients.
  Sparse to_model() const;
  // The inverse map. The coefficients of aliased columns are ignored.
  Vector to_working(Vector coefficients) const;
};

// The same map for several indexes, whose parameters follow one another.
Sparse joint_map(const std::vector<const Basis*>& bases);

}  // namespace socreg
