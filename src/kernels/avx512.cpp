// The kernels on eight-lane vectors.
#include "kernels/kernels.h"

#ifdef SOCREG_WIDE_VECTORS
#include <immintrin.h>

#define SOCREG_TARGET avx512

// No library header may be included below: its inline functions would be
// compiled for this target and could then be linked into baseline code.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,fma"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq,fma")
#endif

namespace socreg::avx512 {

using Vec = double __attribute__((vector_size(64)));

inline Vec widen(const int* x) {
  return _mm512_maskz_cvtepi32_pd(
      0xFF, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(x)));
}

inline Vec product_error(const Vec a, const Vec b, const Vec product) {
  return _mm512_fmsub_pd(a, b, product);
}

}  // namespace socreg::avx512

#include "kernels/table.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace socreg {
extern constexpr Kernels kAvx512Kernels = avx512::make_table("avx512");
}
#endif
