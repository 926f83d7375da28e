// A hazard in each whole period, which is a link of the first index plus a
// baseline. The other indexes are the baseline's coefficients, and the
// responses are as in durations.h.
//
// The constants are the number of periods, and then for each: a fixed part of
// its baseline, its number of other parts, and each one's index and multiplier.
#pragma once

#include "families/durations.h"

namespace socreg::SOCREG_TARGET {

// Steps through the periods, for one vector of rows.
template <class Link>
class Periods {
 public:
  explicit Periods(const Row& row)
      : row_(row), next_(row.block.constants + 1) {}

  // Moves to the next period, unless no row's time reaches into it.
  SOCREG_INLINE bool advance() {
    if (number >= row_.block.constants[0] || !any(row_.response() > number)) {
      return false;
    }
    number += 1;
    own_ = next_;
    next_ += 2 + 2 * count();
    return true;
  }
  SOCREG_INLINE Outcomes<1> outcomes() const {
    Vec index = row_.index(0) + own_[0];
    for (int k = 0; k < count(); ++k)
      index += times(k) * row_.index(position(k));
    return Link::at(index);
  }
  SOCREG_INLINE void add_slope(const Vec slope) const {
    add_to(slope, row_.slope(0));
    for (int k = 0; k < count(); ++k)
      add_to(times(k) * slope, row_.slope(position(k)));
  }
  SOCREG_INLINE void add_curvature(const Vec curvature) const {
    add_to(curvature, row_.curvature(0, 0));
    for (int k = 0; k < count(); ++k) {
      add_to(times(k) * curvature, row_.curvature(position(k), 0));
      for (int l = 0; l <= k; ++l) {
        add_to(times(k) * times(l) * curvature,
               row_.curvature(position(k), position(l)));
      }
    }
  }

  double number = 0;

 private:
  std::ptrdiff_t count() const { return static_cast<std::ptrdiff_t>(own_[1]); }
  int position(const std::ptrdiff_t k) const {
    return static_cast<int>(own_[2 + 2 * k]);
  }
  double times(const std::ptrdiff_t k) const { return own_[3 + 2 * k]; }

  const Row& row_;
  const double* own_ = nullptr;
  const double* next_;
};

template <class Link>
Vec discrete_likelihood(const Row& row) {
  Vec value{};
  for (Periods<Link> period(row); period.advance();) {
    const Mask is_at_risk =
        (row.response(2) < period.number) & (row.response() >= period.number);
    const auto [event, other] = period.outcomes();
    const Term<1> term = either(
        is_at_risk,
        either(row.response(1) == period.number, log_of(event), log_of(other)),
        Term<1>{});
    value += term.value;
    period.add_slope(term.slope[0]);
    period.add_curvature(term.curvature[0]);
  }
  return value;
}

template <class Link>
Vec discrete_hazard(const Row& row, const bool is_cumulative) {
  Vec value{};
  for (Periods<Link> period(row); period.advance();) {
    const Outcome<1> event = period.outcomes().event;
    const Mask counts = is_cumulative ? row.response() >= period.number
                                      : row.response() == period.number;
    const Vec hazard = counts ? event.probability : Vec{};
    value += hazard;
    period.add_slope(portion(hazard, event.slope[0]));
  }
  return value;
}

// How much the chance of lasting beyond some periods counts in a prediction.
SOCREG_INLINE Vec survival_share(const Vec time, const double passed,
                                 const Request request) {
  if (request == Request::kRestrictedMean) {
    return min(splat(1.0), max(Vec{}, time - passed));
  }
  return time == passed ? splat(1.0) : Vec{};
}

// Each of these adds up survival at some times. A period's hazard moves every
// term from its own on.
template <class Link>
Vec discrete_survival(const Row& row, const Request request) {
  const Vec time = row.response();
  Vec total = survival_share(time, 0, request);
  Vec later{};
  for (int round = 0; round < 2; ++round) {
    Vec lasting = splat(1.0);
    for (Periods<Link> period(row); period.advance();) {
      const Outcome<1> other = period.outcomes().other;
      lasting *= other.probability;
      const Vec term = lasting * survival_share(time, period.number, request);
      if (round == 0) {
        later += term;
        continue;
      }
      const Vec slope = portion(lasting == 0.0 ? Vec{} : later, other.slope[0]);
      period.add_slope(request == Request::kIncidence ? -slope : slope);
      later -= term;
    }
    if (round == 0) total += later;
  }
  return request == Request::kIncidence ? 1.0 - total : total;
}

template <class Link>
void discrete(const Request request, const FamilyRows& block) {
  const int pairs = is_prediction(request) ? 0 : pair_count(block.indexes);
  __builtin_memset(block.slope, 0,
                   block.indexes * kColumnStride * sizeof(double));
  __builtin_memset(block.curvature, 0, pairs * kColumnStride * sizeof(double));
  const bool is_hazard =
      request == Request::kHazard || request == Request::kCumulativeHazard;
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    store(!is_prediction(request) ? discrete_likelihood<Link>(row)
          : is_hazard ? discrete_hazard<Link>(row, request != Request::kHazard)
                      : discrete_survival<Link>(row, request),
          block.value + row.first);
  }
  derive_from_slopes(request, block);
}

}  // namespace socreg::SOCREG_TARGET
