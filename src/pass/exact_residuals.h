// The least squares residuals in twice the working precision.
#pragma once

#include "pass/totals.h"

namespace socreg {

// As evaluate() without the information, for a one-index least squares model.
// Cancellation among the dense columns costs no digits.
Totals evaluate_residuals_exactly(const Model& model, const Vector& working);

}  // namespace socreg
