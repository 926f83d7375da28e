// A normal outcome with limits. The responses are y and its lower and upper
// limits, either of which may be infinite. The last index is log(sigma).
#pragma once

#include "families/binary_links.h"
#include "families/interval.h"

namespace socreg::SOCREG_TARGET {

// Terms in the location and log(sigma) of an error with a link's distribution.
template <class Link>
struct Scaled {
  SOCREG_INLINE Scaled(const Vec location, const Vec log_scale)
      : mean(location), log_sigma(log_scale), precision(exp(-log_scale)) {}

  SOCREG_INLINE Vec standardize(const Vec y) const {
    return max(splat(-kFarAway), min(splat(kFarAway), (y - mean) * precision));
  }
  // A term in u = standardize(y), by the chain rule.
  SOCREG_INLINE Term<2> through(const Vec u, const Term<1>& term) const {
    const Vec slope = term.slope[0];
    const Vec bend = term.curvature[0] * u - slope;
    return {term.value,
            {-slope * precision, -slope * u},
            {term.curvature[0] * precision * precision, bend * precision,
             bend * u}};
  }
  SOCREG_INLINE Term<2> density(const Vec y) const {
    const Vec u = (y - mean) * precision;
    Term<2> term = through(u, log_of(Link::density(u)));
    term.value -= log_sigma;
    term.slope[1] -= 1.0;
    return term;
  }
  SOCREG_INLINE Term<2> tail(const Vec limit, const Mask below) const {
    const Vec u = standardize(limit);
    const auto [lower, upper] = Link::at(u);
    return through(u, either(below, log_of(lower), log_of(upper)));
  }
  Term<2> between(const Vec left, const Vec right) const {
    const Vec a = standardize(left);
    const Vec b = standardize(right);
    const auto [value, s, c] = interval<Link>(a, b);
    Term<2> term = through(a, {value, {s[0]}, {c[0]}}) +
                   through(b, {Vec{}, {s[1]}, {c[2]}});
    term.curvature[0] += 2.0 * c[1] * precision * precision;
    term.curvature[1] += c[1] * (a + b) * precision;
    term.curvature[2] += 2.0 * c[1] * a * b;
    return term;
  }

  Vec mean;
  Vec log_sigma;
  Vec precision;
};

struct Normal : Scaled<Probit> {
  SOCREG_INLINE Normal(const Vec location, const Vec log_scale)
      : Scaled(location, log_scale) {}

  // The mean of the values in a range, given that range's log probability.
  SOCREG_INLINE Dual<2> mean_within(const Term<2>& range) const {
    const Vec variance = 1.0 / (precision * precision);
    return {mean + variance * range.slope[0],
            {1.0 - variance * range.curvature[0],
             variance * (2.0 * range.slope[0] - range.curvature[1])}};
  }
  // Tobin (1958): a value at a limit stands for all that lie beyond it.
  SOCREG_INLINE Term<2> censored(const Row& row) const {
    const Vec y = row.response();
    const Mask is_low = y <= row.response(1);
    return either(is_low | (y >= row.response(2)), tail(y, is_low), density(y));
  }
};

// A limit as a constant that multiplies its probability, which is 0 if it is
// infinite.
template <int N>
SOCREG_INLINE Dual<N> finite_limit(const Vec limit) {
  return {abs(limit) < __builtin_inf() ? limit : Vec{}, {}};
}

template <bool IsTruncated>
struct Limited {
  static constexpr int kIndexes = 2;
  explicit Limited(const FamilyRows&) {}

  SOCREG_INLINE Term<2> likelihood(const Row& row, Request) const {
    const Normal normal(row.index(0), row.index(1));
    if constexpr (IsTruncated) {
      return normal.density(row.response()) -
             normal.between(row.response(1), row.response(2));
    } else {
      return normal.censored(row);
    }
  }

  Dual<2> predict(const Row& row, const Request request) const {
    if (request == Request::kLatentMean)
      return variable<Dual<2>>(row.index(0), 0);
    const Normal normal(row.index(0), row.index(1));
    const Vec left = row.response(1);
    const Vec right = row.response(2);
    const Term<2> inside = normal.between(left, right);
    if (request == Request::kSelection) return exp(inside);
    const Dual<2> mean = normal.mean_within(inside);
    if (IsTruncated || request == Request::kConditionalMean) return mean;
    return exp(inside) * mean +
           exp(normal.tail(left, ~Mask{})) * finite_limit<2>(left) +
           exp(normal.tail(right, Mask{})) * finite_limit<2>(right);
  }
};

// Cragg (1971): a probit of passing the hurdle, which is the lower limit if
// there is one, and a truncated regression beyond it. A second limit censors.
struct Cragg {
  static constexpr int kIndexes = 3;
  explicit Cragg(const FamilyRows&) {}

  SOCREG_INLINE Term<3> likelihood(const Row& row, Request) const {
    const Normal normal(row.index(0), row.index(2));
    const Mask is_upper = row.response(1) == -__builtin_inf();
    const Vec hurdle = is_upper ? row.response(2) : row.response(1);
    const auto [passes, stays] = Probit::at(row.index(1));
    const Term<2> amount = normal.censored(row) - normal.tail(hurdle, is_upper);
    return either(row.response() == hurdle, in_second_part<3>(stays),
                  in_outcome<3>(amount) + in_second_part<3>(passes));
  }

  Dual<3> predict(const Row& row, const Request request) const {
    if (request == Request::kLatentMean)
      return variable<Dual<3>>(row.index(0), 0);
    const auto [passes, stays] = Probit::at(row.index(1));
    const Dual<3> passing = exp(in_second_part<3>(passes));
    if (request == Request::kSelection) return passing;
    const Normal normal(row.index(0), row.index(2));
    const Mask is_upper = row.response(1) == -__builtin_inf();
    const Vec hurdle = is_upper ? row.response(2) : row.response(1);
    const Vec cap = is_upper ? splat(__builtin_inf()) : row.response(2);
    const Term<2> beyond = normal.tail(hurdle, is_upper);
    const Term<2> inside = normal.between(row.response(1), row.response(2));
    const Dual<3> amount = in_outcome<3>(
        exp(inside - beyond) * normal.mean_within(inside) +
        exp(normal.tail(cap, Mask{}) - beyond) * finite_limit<2>(cap));
    if (request == Request::kConditionalMean) return amount;
    return passing * amount +
           exp(in_second_part<3>(stays)) * finite_limit<3>(hurdle);
  }
};

}  // namespace socreg::SOCREG_TARGET
