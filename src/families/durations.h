// Parametric models of a duration. The responses are two times between which
// it ends, which are equal if the end was seen, and then the time of entry. A
// prediction reads only the first.
#pragma once

#include "families/censored.h"

namespace socreg::SOCREG_TARGET {

// The logarithm of a time, which may be 0 or infinite.
SOCREG_INLINE Vec log_time(const Vec time) {
  const Vec far = time > 1.0 ? splat(__builtin_inf()) : splat(-__builtin_inf());
  return (time > 1e-300) & (time < __builtin_inf()) ? log(time) : far;
}

template <int N>
SOCREG_INLINE Dual<N> minus(const Term<N>& term) {
  Dual<N> dual{-term.value, {}};
  for (int a = 0; a < N; ++a) dual.slope[a] = -term.slope[a];
  return dual;
}

// The integral of a prediction from `from` to `to`, by Gauss and Legendre's
// rule on many short panels. An Integrand has at(), which gives a Dual<2>.
template <class Integrand>
Dual<2> integrate(const Integrand& integrand, const Vec from, const Vec to) {
  static constexpr int kPanels = 64;
  static constexpr double kNodes[] = {0.1834346424956498, 0.5255324099163290,
                                      0.7966664774136267, 0.9602898564975363};
  static constexpr double kWeights[] = {0.3626837833783620, 0.3137066458778873,
                                        0.2223810344533745, 0.1012285362903763};
  const Vec half = (to - from) / (2.0 * kPanels);
  Dual<2> total{};
  for (int panel = 0; panel < kPanels; ++panel) {
    for (int k = 0; k < 8; ++k) {
      const double node = 2 * panel + 1 + (k < 4 ? -1 : 1) * kNodes[k % 4];
      total = total + integrand.at(from + half * node) *
                          Dual<2>{half * kWeights[k % 4], {}};
    }
  }
  return total;
}

// What follows from the logarithm of a survival function.
template <int N>
SOCREG_INLINE Dual<N> from_survival(const Term<N>& survival,
                                    const Request request) {
  if (request == Request::kCumulativeHazard) return minus(survival);
  Dual<N> dual = exp(survival);
  if (request == Request::kIncidence) {
    dual.value = -exponential(survival.value).less_one;
    for (int a = 0; a < N; ++a) dual.slope[a] = -dual.slope[a];
  }
  return dual;
}

// log(time) = index + sigma * error. The last index is log(sigma).
template <class Link>
struct Accelerated {
  static constexpr int kIndexes = 2;
  explicit Accelerated(const FamilyRows&) {}

  static SOCREG_INLINE Term<2> spell(const Scaled<Link>& law, const Row& row) {
    const Vec lower = log_time(row.response());
    const Mask is_seen = row.response() == row.response(1);
    Term<2> seen = law.density(is_seen ? lower : law.mean);
    seen.value -= lower;
    Term<2> term = either(is_seen, seen, law.tail(lower, Mask{}));
    const Mask is_bounded = ~is_seen & (row.response(1) < __builtin_inf());
    if (any(is_bounded)) {
      term = either(is_bounded, law.between(lower, log_time(row.response(1))),
                    term);
    }
    if (any(row.response(2) > 0.0)) {
      term = term - law.tail(log_time(row.response(2)), Mask{});
    }
    return term;
  }

  // Time times its density, along the standardized error.
  struct Moment {
    Vec location;
    Vec sigma;
    SOCREG_INLINE Dual<2> at(const Vec u) const {
      const Vec value =
          exp(location + sigma * u + Link::density(u).log_probability);
      return {value, {value, value * sigma * u}};
    }
  };

  static Dual<2> at_time(const Scaled<Link>& law, const Vec time,
                         const Request request) {
    const Vec sigma = 1.0 / law.precision;
    if (request == Request::kMedian) {
      const Vec shift = sigma * Link::kMedian;
      const Vec median = exp(law.mean + shift);
      return {median, {median, median * shift}};
    }
    const Vec y = log_time(time);
    const Term<2> survival = law.tail(y, Mask{});
    if (request == Request::kHazard) {
      Term<2> hazard = law.density(y) - survival;
      hazard.value -= y;
      return exp(hazard);
    }
    if (request != Request::kRestrictedMean)
      return from_survival(survival, request);
    // Moving the limit adds to the integral what it takes from those beyond it.
    const Vec u = min(splat(40.0), max(splat(-1e3), law.standardize(y)));
    Dual<2> mean = integrate(Moment{law.mean, sigma}, min(u, Vec{}) - 40.0, u);
    mean.value += time * exp(survival.value);
    return mean;
  }

  SOCREG_INLINE Term<2> likelihood(const Row& row, Request) const {
    return spell({row.index(0), row.index(1)}, row);
  }
  Dual<2> predict(const Row& row, const Request request) const {
    return at_time({row.index(0), row.index(1)}, row.response(), request);
  }
};

// The Weibull model whose sigma is 1.
struct ConstantHazard {
  static constexpr int kIndexes = 1;
  explicit ConstantHazard(const FamilyRows&) {}

  SOCREG_INLINE Term<1> likelihood(const Row& row, Request) const {
    const Term<2> term =
        Accelerated<Cloglog>::spell({row.index(0), Vec{}}, row);
    return {term.value, {term.slope[0]}, {term.curvature[0]}};
  }
  Dual<1> predict(const Row& row, const Request request) const {
    const Dual<2> dual = Accelerated<Cloglog>::at_time({row.index(0), Vec{}},
                                                       row.response(), request);
    return {dual.value, {dual.slope[0]}};
  }
};

// Gompertz (1825): log(hazard) = index + shape * time. The last index is the
// shape.
struct Gompertz {
  static constexpr int kIndexes = 2;
  explicit Gompertz(const FamilyRows&) {}

  struct Law {
    Vec level;
    Vec shape;

    // The logarithm of the hazard accumulated between two times.
    SOCREG_INLINE Term<2> exposure(const Vec from, const Vec to) const {
      static constexpr double kSlope[] = {1.0 / 12, -1.0 / 720, 1.0 / 30240,
                                          -1.0 / 1209600};
      static constexpr double kBend[] = {1.0 / 12, -1.0 / 240, 1.0 / 6048,
                                         -1.0 / 172800};
      const Vec span = to - from;
      const Vec z = shape * span;
      const Vec size = max(abs(z), splat(1e-200));
      const Exponential decay = exponential(-size);
      const Vec share = -decay.less_one;
      // These are the mean and variance of a share of the span, weighted by the
      // hazard. Their plain forms cancel near 0.
      const Mask is_small = size < 0.1;
      const Vec lean = is_small ? size * polynomial(z * z, kSlope)
                                : 1.0 / share - 1.0 / size - 0.5;
      const Vec spread = is_small
                             ? polynomial(z * z, kBend)
                             : 1.0 / (z * z) - decay.value / (share * share);
      const Vec mean = from + span * (0.5 + (z < 0.0 ? -lean : lean));
      return {level + shape * from + max(z, Vec{}) +
                  log_time(span * (share / size)),
              {splat(1.0), mean},
              {Vec{}, Vec{}, -spread * span * span}};
    }
    // The log probability of an event between two times, or of none.
    SOCREG_INLINE Term<2> chance(const Vec from, const Vec to,
                                 const bool of_event) const {
      const Term<2> inner = exposure(from, to);
      const Outcomes<1> both = Cloglog::at(inner.value);
      const Outcome<1>& outer = of_event ? both.event : both.other;
      const Vec mean = inner.slope[1];
      return {outer.log_probability,
              {outer.slope[0], outer.slope[0] * mean},
              {outer.curvature[0], outer.curvature[0] * mean,
               outer.curvature[0] * mean * mean +
                   outer.slope[0] * inner.curvature[2]}};
    }
    SOCREG_INLINE Term<2> hazard(const Vec time) const {
      return {level + shape * time, {splat(1.0), time}, {}};
    }
    SOCREG_INLINE Dual<2> at(const Vec time) const {
      return exp(chance(Vec{}, time, false));
    }
    // When this much hazard has accumulated, which may be never.
    SOCREG_INLINE Vec time_of(const double total) const {
      const Vec plain = total * exp(-level);
      const Vec z = shape * plain;
      const Vec time = abs(z) < 1e-200 ? plain : log1p(z) / shape;
      return (z > -1.0) & (z < __builtin_inf()) ? time : splat(__builtin_inf());
    }
  };

  SOCREG_INLINE Term<2> likelihood(const Row& row, Request) const {
    const Law law{row.index(0), row.index(1)};
    const Vec time = row.response();
    const Mask is_seen = time == row.response(1);
    Term<2> end = either(is_seen, law.hazard(time), Term<2>{});
    const Mask is_bounded = ~is_seen & (row.response(1) < __builtin_inf());
    if (any(is_bounded)) {
      end = either(is_bounded, law.chance(time, row.response(1), true), end);
    }
    return end + law.chance(row.response(2), time, false);
  }

  Dual<2> predict(const Row& row, const Request request) const {
    const Law law{row.index(0), row.index(1)};
    const Vec time = row.response();
    if (request == Request::kHazard) return exp(law.hazard(time));
    if (request == Request::kRestrictedMean) {
      // A falling hazard bends the curve early, and then leaves it flat.
      const Vec end = min(time, law.time_of(40));
      const Vec bend = min(end, 40.0 / abs(law.shape));
      return integrate(law, Vec{}, bend) + integrate(law, bend, end);
    }
    if (request != Request::kMedian) {
      return from_survival(law.chance(Vec{}, time, false), request);
    }
    const Vec median = law.time_of(kLogTwo);
    const Vec pace = -kLogTwo * exp(-law.hazard(median).value);
    return {median, {pace, pace * law.exposure(Vec{}, median).slope[1]}};
  }
};

}  // namespace socreg::SOCREG_TARGET
