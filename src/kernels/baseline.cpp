// The kernels on two-lane vectors: SSE2 on x86, NEON on Arm.
#include "kernels/kernels.h"

#define SOCREG_TARGET baseline

namespace socreg::baseline {

using Vec = double __attribute__((vector_size(16)));

inline Vec widen(const int* x) {
  return Vec{static_cast<double>(x[0]), static_cast<double>(x[1])};
}

// The rounding error of product = a * b.
inline Vec product_error(const Vec a, const Vec b, const Vec product) {
#if defined(__FP_FAST_FMA) || defined(__aarch64__) || defined(__FMA__)
  return Vec{__builtin_fma(a[0], b[0], -product[0]),
             __builtin_fma(a[1], b[1], -product[1])};
#else
  // Dekker (1971). Safe here only because nothing can be fused.
  const Vec a_scaled = a * 134217729.0;
  const Vec b_scaled = b * 134217729.0;
  const Vec a_high = a_scaled - (a_scaled - a);
  const Vec b_high = b_scaled - (b_scaled - b);
  const Vec a_low = a - a_high;
  const Vec b_low = b - b_high;
  return (a_high * b_high - product + a_high * b_low + a_low * b_high) +
         a_low * b_low;
#endif
}

}  // namespace socreg::baseline

#include "kernels/table.h"

namespace socreg {
extern constexpr Kernels kBaselineKernels = baseline::make_table("baseline");
}
