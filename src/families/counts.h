// Counts: Poisson and negative binomial, with four treatments of the zeros.
#pragma once

#include "families/binary_links.h"
#include "families/term.h"
#include "kernels/rising_factorial.h"

namespace socreg::SOCREG_TARGET {

// A distribution has at(), the log probability of y, and positive(), that of
// y > 0. Index 0 is the log of its mean.
struct Poisson {
  static constexpr int kIndexes = 1;
  explicit Poisson(const FamilyRows&) : factorial(1) {}

  SOCREG_INLINE Term<1> at(const Vec eta, const Vec y, Request) const {
    // Measured from log(y), so that a large count's digits do not cancel.
    const Vec log_y = log(max(y, splat(1.0)));
    const Vec gap = eta - log_y;
    const Exponential ratio = exponential(gap);
    const Vec mean = max(y, splat(1.0)) * ratio.value;
    const Vec peak = y * (log_y - 1.0) - factorial.at(y).value;
    return {y == 0.0 ? -mean : peak + y * (gap - ratio.less_one),
            {y - mean},
            {mean}};
  }
  SOCREG_INLINE Term<1> positive(const Vec eta) const {
    return log_of(Cloglog::at(eta).event);
  }

  RisingFactorial factorial;
};

// The variance is mean + mean^2 / theta. The last index is log(theta), which
// must be the same in every row.
struct NegativeBinomial {
  static constexpr int kIndexes = 2;
  explicit NegativeBinomial(const FamilyRows& block)
      : log_theta(block.index[(block.indexes - 1) * kColumnStride]),
        theta(exp(splat(log_theta))[0]),
        factorial(1),
        rising(theta) {}

  SOCREG_INLINE Term<2> at(const Vec eta, const Vec y,
                           const Request request) const {
    const auto [p, q, log_p, log_q] = logistic(eta - log_theta);
    const Rising gamma = rising.at(y);
    const Vec excess = theta * log_excess(p, -log_q);
    const Vec slope = y * q - theta * p;
    Vec value =
        gamma.value - factorial.at(y).value + portion(y, log_p + log_theta);
    Vec theta_slope = gamma.first + y * p;
    const Mask is_large = y > theta + 1000;
    if (any(is_large)) {
      const Rising ratio = rising.over_factorial(y);
      value = is_large ? ratio.value + y * log_p : value;
      theta_slope = is_large ? ratio.first - y * q : theta_slope;
    }
    // Theta's own expected information is an endless sum, so as in MASS the
    // observed stands in for it.
    const bool is_expected = request == Request::kExpected;
    return {
        value + theta * log_q,
        {slope, theta_slope - excess},
        {is_expected ? theta * p : (theta + y) * p * q,
         is_expected ? Vec{} : -p * slope, p * slope + excess - gamma.second}};
  }
  // This is scobit's probability at eta - log(theta).
  SOCREG_INLINE Term<2> positive(const Vec eta) const {
    const auto [value, s, c] =
        log_of(Scobit::at(eta - log_theta, splat(log_theta)).event);
    return {value,
            {s[0], s[1] - s[0]},
            {c[0], c[1] - c[0], (c[2] - c[1]) - (c[1] - c[0])}};
  }

  double log_theta;
  double theta;
  RisingFactorial factorial;
  RisingFactorial rising;
};

enum class Zeros { kPlain, kTruncated, kInflated, kHurdle };

// The second part is a logit: of an excess zero (Lambert 1992), or of passing
// the hurdle (Mullahy 1986).
template <class Distribution, Zeros Kind>
struct Count {
  static constexpr int kOwn = Distribution::kIndexes;
  static constexpr bool kHasTwoParts = Kind >= Zeros::kInflated;
  static constexpr int kIndexes = kOwn + (kHasTwoParts ? 1 : 0);
  explicit Count(const FamilyRows& block) : parent(block) {}

  SOCREG_INLINE Term<kIndexes> likelihood(const Row& row,
                                          const Request request) const {
    const Vec y = row.response();
    Term<kOwn> count = parent.at(
        row.index(0), y, Kind == Zeros::kPlain ? request : Request::kObserved);
    if constexpr (Kind == Zeros::kTruncated || Kind == Zeros::kHurdle) {
      count = count - parent.positive(row.index(0));
    }
    if constexpr (Kind == Zeros::kInflated) {
      return inflate(in_outcome<kIndexes>(count), row.index(1), y);
    } else if constexpr (Kind == Zeros::kHurdle) {
      const auto [passes, stays] = Logit::at(row.index(1));
      return either(
          y > 0.0,
          in_outcome<kIndexes>(count) + in_second_part<kIndexes>(passes),
          in_second_part<kIndexes>(stays));
    } else {
      return count;
    }
  }

  // A zero is a mixture, in which `excess` is the chance that it is the extra
  // kind.
  static SOCREG_INLINE Term<kIndexes> inflate(const Term<kIndexes>& count,
                                              const Vec index, const Vec y) {
    const Logistic prior = logistic(index);
    const Logistic excess =
        logistic(y > 0.0 ? splat(-__builtin_inf()) : index - count.value);
    const Vec doubt = excess.lower * excess.upper;
    const Term<kIndexes> gap = variable<Term<kIndexes>>(index, 1) - count;
    Term<kIndexes> term;
    term.value = excess.lower > 0.5
                     ? prior.log_lower - excess.log_lower
                     : prior.log_upper + count.value - excess.log_upper;
    SOCREG_UNROLL
    for (int a = 0; a < kIndexes; ++a) {
      term.slope[a] = portion(excess.upper, count.slope[a]);
      SOCREG_UNROLL
      for (int b = 0; b <= a; ++b) {
        term.curvature[pair_position(a, b)] =
            portion(excess.upper, count.curvature[pair_position(a, b)]) -
            portion(doubt, gap.slope[a] * gap.slope[b]);
      }
    }
    term.slope[1] =
        index > 0.0 ? prior.upper - excess.upper : excess.lower - prior.lower;
    term.curvature[pair_position(1, 1)] += prior.lower * prior.upper;
    return term;
  }

  Dual<kIndexes> predict(const Row& row, const Request request) const {
    const bool is_conditional =
        request == Request::kConditionalMean ||
        (request == Request::kMean &&
         (Kind == Zeros::kTruncated || Kind == Zeros::kHurdle));
    auto log_mean = variable<Term<kOwn>>(row.index(0), 0);
    if (is_conditional) log_mean = log_mean - parent.positive(row.index(0));
    if constexpr (kHasTwoParts) {
      const auto [event, other] = Logit::at(row.index(1));
      if (request == Request::kSelection) {
        return exp(in_second_part<kIndexes>(event));
      }
      const Term<kIndexes> share =
          in_second_part<kIndexes>(Kind == Zeros::kHurdle ? event : other);
      const Term<kIndexes> whole = in_outcome<kIndexes>(log_mean);
      return exp(request == Request::kMean ? whole + share : whole);
    } else {
      return exp(log_mean);
    }
  }

  Distribution parent;
};

}  // namespace socreg::SOCREG_TARGET
