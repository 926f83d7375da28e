// Firth's (1993) penalised likelihood for a logit model.
#pragma once

#include "pass/totals.h"

namespace socreg {

// The log likelihood plus half the log determinant of the information.
//
// The value and gradient are exact. The curvature is that of the data with each
// row's leverage added to its weight (Heinze and Schemper 2002). It bounds the
// true one from above, which would cost a further factor of p to compute.
Totals evaluate_firth(const Model& model, const Vector& working);

}  // namespace socreg
