// Least squares around an exponential mean: y = exp(index) + error. Its
// expected information is the Gauss-Newton matrix.
#pragma once

#include "kernels/elementary.h"

namespace socreg::SOCREG_TARGET {

inline void exponential_mean(const Request request, const FamilyRows& block) {
  for (std::ptrdiff_t i = 0; i < block.rows; i += kLanes) {
    const Vec mean = exp(load(block.index + i));
    const Vec residual = load(block.response + i) - mean;
    const Vec slope = residual * mean;
    const bool wants_mean = request == Request::kMean;
    store(wants_mean ? mean : -0.5 * residual * residual, block.value + i);
    store(wants_mean ? mean : slope, block.slope + i);
    store(request == Request::kOuterProduct ? slope * slope
          : request == Request::kObserved   ? mean * mean - slope
                                            : mean * mean,
          block.curvature + i);
  }
}

}  // namespace socreg::SOCREG_TARGET
