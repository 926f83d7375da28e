// Least squares, as a normal log likelihood with unit variance and no constant.
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

inline void least_squares(const Request request, const FamilyRows& block) {
  const Vec one = splat(1.0);
  for (std::ptrdiff_t i = 0; i < block.rows; i += kLanes) {
    const Vec index = load(block.index + i);
    const Vec residual = load(block.response + i) - index;
    const Vec square = residual * residual;
    store(request == Request::kMean ? index : -0.5 * square, block.value + i);
    store(request == Request::kMean ? one : residual, block.slope + i);
    store(request == Request::kOuterProduct ? square : one,
          block.curvature + i);
  }
}

}  // namespace socreg::SOCREG_TARGET
