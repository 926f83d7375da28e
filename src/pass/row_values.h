// Results with one value for each row that the model uses.
#pragma once

#include "pass/model.h"

namespace socreg {

enum class RowValue {
  kIndex,          // one column per index
  kValue,          // the request's log likelihood or mean
  kSlope,          // one column per index
  kCurvature,      // one column per pair of indexes
  kValueVariance,  // by the delta method
  kLeverage        // of a single case of weight 1
};

constexpr bool uses_covariance(const RowValue wanted) {
  return wanted >= RowValue::kValueVariance;
}

int columns_of(const Model& model, RowValue wanted);

// Fills `out`, column by column. `covariance` is that of the working
// parameters.
void fill_row_values(const Model& model, const Vector& working, Request request,
                     RowValue wanted, const Matrix& covariance, double* out);

}  // namespace socreg
