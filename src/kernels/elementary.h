// Exponentials and logarithms, good to a few units in the last place.
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

constexpr double kLogTwo = 0.6931471805599453;
constexpr double kLogTwoHigh = 0.6931471803691238;
constexpr double kLogTwoLow = 1.9082149292705877e-10;

// Adding this rounds to a whole number and leaves it in the lowest bits.
constexpr double kRounder = 0x1.8p52;

struct Exponential {
  Vec value;
  Vec less_one;
};

// exp(x) and exp(x) - 1, for any x.
SOCREG_INLINE Exponential exponential(const Vec any) {
  static constexpr double kTaylor[] = {
      1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
      1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
      1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
  // Beyond these the result is exactly 0 or infinite.
  const Vec x = min(splat(710.0), max(splat(-746.0), any));
  const Vec rounded = x * (1 / kLogTwo) + kRounder;
  const Vec power = rounded - kRounder;
  const Vec r = (x - power * kLogTwoHigh) - power * kLogTwoLow;
  const Vec fraction = r + (r * r) * polynomial(r, kTaylor);
  // 2^power is applied in halves so that it underflows gradually.
  const Bits half = to_bits(power * 0.5 + kRounder);
  const Vec value = (1.0 + fraction) * from_bits((half + 1023) << 52) *
                    from_bits((to_bits(rounded) - half + 1023) << 52);
  return {value, power == 0.0 ? fraction : value - 1.0};
}

SOCREG_INLINE Vec exp(const Vec x) { return exponential(x).value; }

// log(x), for positive, normal, finite x, given x - 1 to full precision.
SOCREG_INLINE Vec logarithm(const Vec x, const Vec less_one) {
  static constexpr double kAtanh[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,
                                      2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17,
                                      2.0 / 19, 2.0 / 21};
  constexpr std::uint64_t kOne = 0x3FF0000000000000U;
  constexpr std::uint64_t kRootHalf = 0x3FE6A09E667F3BCDU;
  constexpr std::uint64_t kMantissa = 0x000FFFFFFFFFFFFFU;
  // x = 2^power (1 + f), with 1 + f between the roots of 1/2 and 2.
  const Bits shifted = to_bits(x) + (kOne - kRootHalf);
  const Vec power =
      from_bits((shifted >> 52) + to_bits(splat(kRounder))) - (kRounder + 1023);
  const Vec f = power == 0.0
                    ? less_one
                    : from_bits((shifted & kMantissa) + kRootHalf) - 1.0;
  const Vec s = f / (2.0 + f);
  const Vec square = s * s;
  return power * kLogTwo + (f - s * (f - square * polynomial(square, kAtanh)));
}

SOCREG_INLINE Vec log(const Vec x) { return logarithm(x, x - 1.0); }
SOCREG_INLINE Vec log1p(const Vec x) { return logarithm(1.0 + x, x); }

// The logistic distribution at x.
struct Logistic {
  Vec lower;  // 1 / (1 + exp(-x))
  Vec upper;
  Vec log_lower;
  Vec log_upper;
};

SOCREG_INLINE Logistic logistic(const Vec x) {
  const Vec odds = exp(-abs(x));
  const Vec body = 1.0 / (1.0 + odds);
  const Vec tail = odds * body;
  const Vec log_body = -log1p(odds);
  return {x < 0.0 ? tail : body, x < 0.0 ? body : tail,
          log_body + min(Vec{}, x), log_body - max(Vec{}, x)};
}

}  // namespace socreg::SOCREG_TARGET
