// One read of a data column: its range, missing values and fingerprint.
// Saved fits hold these hashes, so changing the hash changes the fit's format.
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

constexpr std::uint64_t kPositionKey = 0x9E3779B97F4A7C15U;

SOCREG_INLINE Vec load_marking_missing(const double* x) { return load(x); }

SOCREG_INLINE Vec load_marking_missing(const int* x) {
  const Vec v = load(x);
  return v == -2147483648.0 ? splat(__builtin_nan("")) : v;
}

SOCREG_INLINE Bits mix(const Vec v, const Bits key) {
  const Bits keyed = (to_bits(v) ^ (to_bits(v) >> 32)) + key;
  return keyed ^ (keyed >> 29);
}

template <class Number>
Digest digest(const Number* x, const std::ptrdiff_t first,
              const std::ptrdiff_t last) {
  constexpr double kInfinity = __builtin_inf();
  Bits key{}, hash{}, missing{};
  for (int lane = 0; lane < kLanes; ++lane) {
    key[lane] = static_cast<std::uint64_t>(first + lane) * kPositionKey;
  }
  Vec lowest = splat(kInfinity);
  Vec highest = -lowest;
  Number rest[kLanes];
  for (std::ptrdiff_t i = first; i < last; i += kLanes) {
    const Number* next = x + i;
    if (__builtin_expect(i + kLanes > last, 0)) {
      // Spare lanes repeat a value, which leaves the range as it is. Their
      // share of the hash is taken out in advance.
      for (int lane = 0; lane < kLanes; ++lane) {
        rest[lane] = next[i + lane < last ? lane : 0];
      }
      next = rest;
      const Bits spare = mix(load_marking_missing(next), key);
      for (std::ptrdiff_t lane = last - i; lane < kLanes; ++lane) {
        hash[lane] -= spare[lane];
      }
    }
    const Vec v = load_marking_missing(next);
    hash += mix(v, key);
    key += static_cast<std::uint64_t>(kLanes) * kPositionKey;
    lowest = min(v, lowest);
    highest = max(v, highest);
    missing |= reinterpret_cast<Bits>(v != v);
  }
  Digest result = {0, kInfinity, -kInfinity, false};
  for (int lane = 0; lane < kLanes; ++lane) {
    result.hash += hash[lane];
    if (lowest[lane] < result.lowest) result.lowest = lowest[lane];
    if (highest[lane] > result.highest) result.highest = highest[lane];
    if (missing[lane] != 0) result.any_missing = true;
  }
  return result;
}

}  // namespace socreg::SOCREG_TARGET
