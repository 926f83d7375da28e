// The links of a binary response.
#pragma once

#include "families/binary.h"
#include "kernels/normal_tail.h"

namespace socreg::SOCREG_TARGET {

struct Logit {
  static constexpr int kIndexes = 1;
  static constexpr double kMedian = 0;
  static SOCREG_INLINE Outcomes<1> at(const Vec index) {
    const Logistic p = logistic(index);
    const Vec density = p.lower * p.upper;
    return {{p.lower, p.log_lower, {p.upper}, {density}},
            {p.upper, p.log_upper, {-p.lower}, {density}}};
  }
  static SOCREG_INLINE Outcome<1> density(const Vec index) {
    const Logistic p = logistic(index);
    const Vec height = p.lower * p.upper;
    return {
        height, p.log_lower + p.log_upper, {p.upper - p.lower}, {2.0 * height}};
  }
};

struct Probit {
  static constexpr int kIndexes = 1;
  static constexpr double kMedian = 0;
  static SOCREG_INLINE Outcomes<1> at(const Vec index) {
    const auto [p, q] = normal_areas(index);
    return {{p.area, p.log_area, {p.slope}, {p.curvature}},
            {q.area, q.log_area, {-q.slope}, {q.curvature}}};
  }
  static SOCREG_INLINE Outcome<1> density(const Vec index) {
    const Vec logarithm = -0.5 * index * index - kLogRootTwoPi;
    return {exp(logarithm), logarithm, {-index}, {splat(1.0)}};
  }
};

// P = 1 - exp(-hazard), with derivatives with respect to log(hazard).
SOCREG_INLINE Outcomes<1> from_hazard(const Vec hazard, const Vec log_hazard) {
  static constexpr double kBernoulli[] = {1.0 / 12, -1.0 / 720, 1.0 / 30240,
                                          -1.0 / 1209600};
  const Exponential survival = exponential(-hazard);
  const Vec q = survival.value;
  const Vec p = -survival.less_one;
  // The slope is hazard * q / p, and its gap to 1 - hazard cancels near zero.
  const Vec square = hazard * hazard;
  const Vec series = 0.5 * hazard + square * polynomial(square, kBernoulli);
  const Vec slope =
      hazard < 0.0625 ? 1.0 - hazard + series : portion(q, hazard / p);
  const Vec gap = hazard < 0.0625 ? series : slope + hazard - 1.0;
  // Below 1e-300, p is the hazard, which may have underflowed.
  const Vec log_p = hazard < 1e-300 ? log_hazard : logarithm(p, -q);
  return {{p, log_p, {slope}, {portion(slope, gap)}},
          {q, -hazard, {-hazard}, {hazard}}};
}

struct Cloglog {
  static constexpr int kIndexes = 1;
  static constexpr double kMedian = -0.36651292058166435;  // log(log(2))
  static SOCREG_INLINE Outcomes<1> at(const Vec log_hazard) {
    return from_hazard(exp(log_hazard), log_hazard);
  }
  static SOCREG_INLINE Outcome<1> density(const Vec index) {
    const Vec hazard = exp(index);
    return {exp(index - hazard), index - hazard, {1.0 - hazard}, {hazard}};
  }
};

// P = exp(-exp(-index)): the cloglog of the other outcome, mirrored.
struct Loglog {
  static constexpr int kIndexes = 1;
  static SOCREG_INLINE Outcomes<1> at(const Vec index) {
    auto [other, event] = Cloglog::at(-index);
    event.slope[0] = -event.slope[0];
    other.slope[0] = -other.slope[0];
    return {event, other};
  }
};

// Nagler (1994). The second index is log(alpha), and the hazard is
// alpha * log(1 + exp(index)).
struct Scobit {
  static constexpr int kIndexes = 2;
  static SOCREG_INLINE Outcomes<2> at(const Vec eta, const Vec log_alpha) {
    // Gregory's series for rate - upper, which cancels for a rare event.
    static constexpr double kBend[] = {1.0 / 2,     -1.0 / 12,  -1.0 / 24,
                                       -19.0 / 720, -3.0 / 160, -863.0 / 60480};
    const Vec alpha = exp(log_alpha);
    const Logistic base = logistic(eta);
    const Vec softplus = -base.log_upper;
    const Vec hazard = alpha * softplus;
    // Far below zero the softplus is exp(eta), which may have underflowed.
    const Outcomes<1> both = from_hazard(hazard, log_alpha + eta);
    const Outcome<1>& p = both.event;
    // The slope of log(hazard) in eta, and minus its second derivative.
    const Vec rate = eta < -600.0 ? splat(1.0) : base.lower / softplus;
    const Vec bend =
        rate * (base.lower < 0.002 ? base.lower * polynomial(base.lower, kBend)
                                   : rate - base.upper);
    const Vec shift = alpha * base.lower;
    return {{p.probability,
             p.log_probability,
             {p.slope[0] * rate, p.slope[0]},
             {p.curvature[0] * rate * rate + p.slope[0] * bend,
              p.curvature[0] * rate, p.curvature[0]}},
            {both.other.probability,
             -hazard,
             {-shift, -hazard},
             {shift * base.upper, shift, hazard}}};
  }
};

}  // namespace socreg::SOCREG_TARGET
