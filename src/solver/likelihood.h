// Maximum likelihood for any family.
#pragma once

#include <map>
#include <vector>

#include "solver/newton.h"

namespace socreg {

struct PreparedIndex {
  Vector reach;
  std::map<int, Vector> dependencies;  // as in Conditioned
};

// Sets the basis of one index. A subsample serves if it has full rank.
PreparedIndex prepare_index(Model& model, int index, double tolerance);

struct LikelihoodOptions {
  NewtonControl control;
  std::vector<int> held;  // model coefficients that keep their starting values
  Request curvature;      // kExpected gives Fisher scoring, or Gauss-Newton
  bool firth;
  // Whether to improve the start on subsamples, which saves full passes.
  bool warm_up;
};

NewtonResult maximise_likelihood(Model model, const Vector& start,
                                 const Vector& reach,
                                 const LikelihoodOptions& options);

}  // namespace socreg
