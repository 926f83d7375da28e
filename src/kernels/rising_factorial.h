// log(gamma(theta + y) / gamma(theta) / theta^y), for whole y, with its
// derivatives in log(theta). With theta = 1 it is log(y!).
#pragma once

#include "kernels/normal_tail.h"

namespace socreg::SOCREG_TARGET {

// -log(1 - p) - p, given that logarithm. The two cancel for a small p.
SOCREG_INLINE Vec log_excess(const Vec p, const Vec logarithm) {
  static constexpr double kSeries[] = {1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5,
                                       1.0 / 6, 1.0 / 7, 1.0 / 8, 1.0 / 9};
  return p < 0.01 ? p * p * polynomial(p, kSeries) : logarithm - p;
}

struct Rising {
  Vec value;
  Vec first;
  Vec second;
};

// The first factors come from a table, and the rest from Stirling's series.
class RisingFactorial {
 public:
  explicit RisingFactorial(const double theta) : theta_(theta) {
    double counts[kTabled], logs[kTabled];
    for (int j = 0; j < kTabled; ++j) counts[j] = j;
    for (int j = 0; j < kTabled; j += kLanes) {
      store(log1p(load(counts + j) / theta), logs + j);
    }
    for (int j = 0; j < kTabled; ++j) {
      const double share = j / (theta + j);
      value_[j + 1] = value_[j] + logs[j];
      first_[j + 1] = first_[j] - share;
      second_[j + 1] = second_[j] + share * theta / (theta + j);
    }
  }

  SOCREG_INLINE Rising at(const Vec y) const {
    const Vec tabled = min(max(y, Vec{}), splat(kTabled));
    Rising result{};
    for (int lane = 0; lane < kLanes; ++lane) {
      const int j = static_cast<int>(tabled[lane]);
      result.value[lane] = value_[j];
      result.first[lane] = first_[j];
      result.second[lane] = second_[j];
    }
    if (any(y > double{kTabled})) add_beyond_table(y - tabled, result);
    return result;
  }

  // log(gamma(theta + y) / gamma(theta) / y!) and its first derivative, for y
  // beyond the table. Far above theta, at() less log(y!) would cancel.
  Rising over_factorial(const Vec y) const {
    const Vec base = splat(theta_ + kTabled);
    const Vec top = y + theta_;
    const Vec next = y + 1.0;
    const Vec log_gamma = (base - 0.5) * log(base) - base + kLogRootTwoPi +
                          remainder(base).value - value_[kTabled] -
                          double{kTabled} * log(splat(theta_));
    return {(top - 0.5) * log1p((theta_ - 1) / next) +
                (theta_ - 1) * (log(next) - 1.0) +
                (remainder(top).value - remainder(next).value) - log_gamma,
            theta_ * (log(top / base) + 0.5 / base - 0.5 / top +
                      remainder(top).first - remainder(base).first) +
                (kTabled + first_[kTabled]),
            Vec{}};
  }

 private:
  static constexpr int kTabled = 16;

  // The remainder of Stirling's series, and its derivatives.
  static SOCREG_INLINE Rising remainder(const Vec x) {
    static constexpr double kValue[] = {1.0 / 12,   -1.0 / 360,
                                        1.0 / 1260, -1.0 / 1680,
                                        1.0 / 1188, -691.0 / 360360};
    static constexpr double kFirst[] = {-1.0 / 12, 1.0 / 120,  -1.0 / 252,
                                        1.0 / 240, -1.0 / 132, 691.0 / 32760};
    static constexpr double kSecond[] = {1.0 / 6,   -1.0 / 30, 1.0 / 42,
                                         -1.0 / 30, 5.0 / 66,  -691.0 / 2730};
    const Vec inverse = 1.0 / x;
    const Vec square = inverse * inverse;
    return {inverse * polynomial(square, kValue),
            square * polynomial(square, kFirst),
            inverse * square * polynomial(square, kSecond)};
  }

  void add_beyond_table(const Vec more, Rising& result) const {
    const double base = theta_ + kTabled;
    const Vec p = more / (base + more);
    const Vec growth = log1p(more / base);
    const Vec excess = log_excess(p, growth);
    const Rising from = remainder(splat(base));
    const Rising to = remainder(base + more);
    const Vec digamma = excess + p / (2 * base) + (to.first - from.first);
    const Vec trigamma =
        (to.second - from.second) - p * (2.0 - p) / (2 * base * base);
    result.value += (base + more) * excess - 0.5 * growth +
                    more * log1p(splat(kTabled / theta_)) +
                    (to.value - from.value);
    result.first += theta_ * digamma - p * (more + double{kTabled});
    result.second +=
        theta_ * (digamma + p * (kTabled / base) + theta_ * trigamma);
  }

  double theta_;
  double value_[kTabled + 1] = {};
  double first_[kTabled + 1] = {};
  double second_[kTabled + 1] = {};
};

}  // namespace socreg::SOCREG_TARGET
