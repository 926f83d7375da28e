// The partial likelihood, summed afresh over each risk set. Its time is rows by
// event times, which exact ties and effects that vary with time both need.
#pragma once

#include "pass/partial.h"

namespace socreg {

Totals evaluate_direct(const Model& model, const Vector& working);

// Only the rows' residuals and scores.
PartialParts direct_parts(const Model& model, const Vector& working);

}  // namespace socreg
