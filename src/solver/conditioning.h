// Finds a design's rank and a well-conditioned basis for it.
#pragma once

#include <map>

#include "pass/totals.h"
#include "solver/factor.h"

namespace socreg {

// Rounding errors may grow by this factor, which costs four digits of sixteen.
constexpr double kMostErrorGrowth = 2e4;

struct Conditioned {
  // The least squares pass in the final basis, at `start`, and its factor.
  Vector start;
  Totals totals;
  Factor factor;
  // The weighted sum of squares of each model column, about its mean if the
  // design has an intercept.
  Vector spread;
  // For each aliased model column, model coefficients that give an index of 0.
  std::map<int, Vector> dependencies;
};

// Sets the basis of a one-index least squares model. A column is aliased when
// the earlier ones leave less than `tolerance` of its centred length, or no
// more than the rounding in the data.
//
// Ordinary data take one pass. A column that cross-products cannot resolve is
// replaced by its unexplained part, computed from the rows, and the pass is
// repeated: Cholesky QR2 (Fukaya and others 2014) on those columns alone.
//
// Throws std::range_error if the cross-products overflow.
Conditioned condition(Model& model, double tolerance);

}  // namespace socreg
