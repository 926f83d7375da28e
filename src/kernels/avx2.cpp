// The kernels on four-lane vectors.
#include "kernels/kernels.h"

#ifdef SOCREG_WIDE_VECTORS
#include <immintrin.h>

#define SOCREG_TARGET avx2

// No library header may be included below: its inline functions would be
// compiled for this target and could then be linked into baseline code.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma")
#endif

namespace socreg::avx2 {

using Vec = double __attribute__((vector_size(32)));

inline Vec widen(const int* x) {
  return _mm256_cvtepi32_pd(
      _mm_loadu_si128(reinterpret_cast<const __m128i*>(x)));
}

inline Vec product_error(const Vec a, const Vec b, const Vec product) {
  return _mm256_fmsub_pd(a, b, product);
}

}  // namespace socreg::avx2

#include "kernels/table.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace socreg {
extern constexpr Kernels kAvx2Kernels = avx2::make_table("avx2");
}
#endif
