// Fills the kernel table. The including file defines SOCREG_TARGET, and in that
// namespace Vec, widen() and product_error().
#pragma once

#include "families/registry.h"
#include "kernels/compensated.h"
#include "kernels/digest.h"
#include "kernels/linear_algebra.h"

namespace socreg::SOCREG_TARGET {

constexpr Kernels make_table(const char* name) {
  return {name,
          read<double>,
          read<int>,
          multiply,
          weigh,
          sum,
          largest_magnitude,
          combine,
          project,
          cross,
          add_scaled_exactly,
          add_dot_exactly,
          digest<double>,
          digest<int>,
          kFamilies,
          sizeof(kFamilies) / sizeof(Family)};
}

}  // namespace socreg::SOCREG_TARGET
