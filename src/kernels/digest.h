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

// Each lane's part of a digest.
struct LaneDigests {
  Bits hash, missing;
  Vec lowest, highest, checksum;

  // The product ties a value to its position, so that a swap changes the sum.
  SOCREG_INLINE void add(const Vec v, const Bits key, const Bits is_used) {
    const Bits place = key ^ (key >> 29) ^ (key << 23);
    const Bits keyed = to_bits(v) ^ place;
    hash += ((keyed & 0xFFFFFFFFU) * (keyed >> 32) + keyed) & is_used;
    const Vec weight = from_bits((key >> 12) | to_bits(splat(1.0))) - 1.5;
    const Bits is_finite = reinterpret_cast<Bits>(abs(v) < __builtin_inf());
    checksum += from_bits(to_bits(v) & is_finite & is_used) * weight;
    lowest = min(v, lowest);
    highest = max(v, highest);
    missing |= reinterpret_cast<Bits>(v != v);
  }
};

template <class Number>
Digest digest(const Number* x, const std::ptrdiff_t first,
              const std::ptrdiff_t last) {
  constexpr double kInfinity = __builtin_inf();
  Bits position{};
  for (int lane = 0; lane < kLanes; ++lane) position[lane] = lane;
  Bits key = (position + first) * kPositionKey;
  LaneDigests lanes{{}, {}, splat(kInfinity), splat(-kInfinity), {}};
  std::ptrdiff_t i = first;
  for (; i + kLanes <= last; i += kLanes) {
    lanes.add(load_marking_missing(x + i), key, ~Bits{});
    key += static_cast<std::uint64_t>(kLanes) * kPositionKey;
  }
  if (i < last) {
    // Spare lanes repeat a value, which leaves the range as it is.
    Number rest[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      rest[lane] = x[i + lane < last ? i + lane : i];
    }
    const auto count = static_cast<std::uint64_t>(last - i);
    lanes.add(load_marking_missing(rest), key,
              reinterpret_cast<Bits>(position < count));
  }
  // Indexing the running sums themselves would keep them out of registers.
  const LaneDigests ends = lanes;
  Digest result = {0, kInfinity, -kInfinity, false, 0};
  for (int lane = 0; lane < kLanes; ++lane) {
    result.hash += ends.hash[lane];
    result.checksum += ends.checksum[lane];
    if (ends.lowest[lane] < result.lowest) result.lowest = ends.lowest[lane];
    if (ends.highest[lane] > result.highest) {
      result.highest = ends.highest[lane];
    }
    if (ends.missing[lane] != 0) result.any_missing = true;
  }
  return result;
}

}  // namespace socreg::SOCREG_TARGET
