// Weighted sums over the rows, with derivatives in the working parameters.
#pragma once

#include <functional>

#include "pass/sweep.h"

namespace socreg {

struct Totals {
  double value = 0;
  double weight = 0;
  Vector gradient;
  Matrix information;  // empty unless asked for
};

// Sums what `fill` leaves in each block's value, slope and curvature, already
// weighted. The block's indexes are those of `working` when it is called.
Totals add_up(const Model& model, const Vector& working, bool with_information,
              const std::function<void(Block&)>& fill);

// The family's own quantities. A prediction has no information.
Totals evaluate(const Model& model, const Vector& working, Request request,
                bool with_information = true);

// The largest magnitude of each working column, or a bound on it: the most
// that a unit change in its parameter moves any row's index.
Vector find_reach(const Model& model);

}  // namespace socreg
