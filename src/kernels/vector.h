// Basic operations on Vec, a vector of doubles as wide as the target allows.
// Arithmetic, comparisons and ?: work lane by lane, and ?: evaluates both arms.
#pragma once

#define SOCREG_INLINE inline __attribute__((always_inline))

namespace socreg::SOCREG_TARGET {

using Bits = std::uint64_t __attribute__((vector_size(sizeof(Vec))));

constexpr std::ptrdiff_t kLanes = sizeof(Vec) / sizeof(double);

SOCREG_INLINE Vec splat(const double x) { return x - Vec{}; }

SOCREG_INLINE Vec load(const double* x) {
  Vec v;
  __builtin_memcpy(&v, x, sizeof v);
  return v;
}

SOCREG_INLINE Vec load(const int* x) { return widen(x); }

SOCREG_INLINE void store(const Vec v, double* out) {
  __builtin_memcpy(out, &v, sizeof v);
}

SOCREG_INLINE void add_to(const Vec v, double* out) {
  store(load(out) + v, out);
}

// An address, not a pointer, because it may lie past the end of a column.
SOCREG_INLINE void prefetch(const std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
}

SOCREG_INLINE Bits to_bits(const Vec v) { return reinterpret_cast<Bits>(v); }
SOCREG_INLINE Vec from_bits(const Bits b) { return reinterpret_cast<Vec>(b); }

SOCREG_INLINE Vec abs(const Vec v) {
  return from_bits(to_bits(v) & 0x7FFFFFFFFFFFFFFFU);
}

// Both return b if either is NaN.
SOCREG_INLINE Vec min(const Vec a, const Vec b) { return a < b ? a : b; }
SOCREG_INLINE Vec max(const Vec a, const Vec b) { return a > b ? a : b; }

using Mask = decltype(Vec{} < Vec{});

SOCREG_INLINE bool any(const Mask holds) {
  bool found = false;
  for (int lane = 0; lane < kLanes; ++lane) found |= holds[lane] != 0;
  return found;
}

// share * x, and 0 where the share is 0, even if x is not finite.
SOCREG_INLINE Vec portion(const Vec share, const Vec x) {
  return share == 0.0 ? Vec{} : share * x;
}

template <std::ptrdiff_t First = 0, std::ptrdiff_t Count = kLanes>
SOCREG_INLINE double add_lanes(const Vec v) {
  if constexpr (Count == 1) {
    return v[First];
  } else {
    return add_lanes<First, Count / 2>(v) +
           add_lanes<First + Count / 2, Count / 2>(v);
  }
}

// c[0] + c[1] x + ..., two terms at a time to halve the dependency chain.
template <int From = 0, int Size>
SOCREG_INLINE Vec polynomial(const Vec x, const double (&c)[Size]) {
  static_assert(Size % 2 == 0);
  const Vec pair = c[From] + c[From + 1] * x;
  if constexpr (From + 2 == Size) {
    return pair;
  } else {
    return pair + (x * x) * polynomial<From + 2>(x, c);
  }
}

}  // namespace socreg::SOCREG_TARGET
