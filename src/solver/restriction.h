// Maximising with some of the model's coefficients held where they start.
#pragma once

#include <vector>

#include "solver/newton.h"

namespace socreg {

// As maximise(). Each column of `held` is a linear function of the parameters
// that keeps its starting value. The result's totals cover all the parameters.
NewtonResult maximise_holding(const Runtime& runtime,
                              const Objective& objective, const Vector& start,
                              const Vector& reach, const Sparse& held,
                              const NewtonControl& control);

}  // namespace socreg
