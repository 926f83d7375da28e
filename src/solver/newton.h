// The one Newton-Raphson solver.
#pragma once

#include <functional>
#include <vector>

#include "pass/totals.h"

namespace socreg {

// Gives the value to maximise, its gradient, and minus its Hessian.
using Objective = std::function<Totals(const Vector&)>;

struct NewtonControl {
  int max_iterations;
  double tolerance;
  // Whether to give up, as kFlat, once steps stay long and gain nothing.
  bool stop_when_flat;
  // The size of one case's share of the objective: 1 for a log likelihood.
  double unit;
};

enum class NewtonStatus {
  kConverged,
  kFlat,  // as under separation, where the maximum is at infinity
  kIterationLimit,
  kNoAscent,
  kBadStart  // the objective is not finite there
};

struct Iteration {
  Vector estimate;
  double value;
  double decrement;  // gradient' information^-1 gradient
  double step_size;  // see maximise()
  double fraction;   // the share of the Newton step that was taken
  bool repaired;     // the information was not positive definite
};

struct NewtonResult {
  NewtonStatus status;
  Vector estimate;
  Totals totals;  // before the last step, which is below the tolerance
  std::vector<Iteration> history;
};

// `reach` is the most that a unit of each parameter moves any row's index. A
// step's size is the largest such move, relative to 1 plus the parameter's own
// share of the index. It has converged when that and the decrement per unit of
// weight are both small, so rescaling a column or the weights changes nothing.
NewtonResult maximise(const Runtime& runtime, const Objective& objective,
                      const Vector& start, const Vector& reach,
                      const NewtonControl& control);

}  // namespace socreg
