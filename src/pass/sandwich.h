// The middle of a sandwich variance (Huber 1967; White 1980), over the working
// parameters and without small-sample factors.
#pragma once

#include "pass/model.h"

namespace socreg {

// The sum over single cases of the weighted score's outer product, divided by
// (1 - leverage)^leverage_power (MacKinnon and White 1985). A case with
// leverage 1 adds nothing, and sets `any_pinned`. `bread`, the inverse expected
// information, is read only where the power is positive.
Matrix case_meat(const Model& model, const Vector& working, int leverage_power,
                 const Matrix& bread, bool& any_pinned);

// Each cluster's total score, in its own column. `codes` has one number for
// each data row, from first_code to first_code + clusters - 1 on the rows used.
Matrix cluster_scores(const Model& model, const Vector& working,
                      const int* codes, int first_code, int clusters);

}  // namespace socreg
