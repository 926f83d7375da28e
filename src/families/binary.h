// The likelihood of a binary response under any link. The response is the share
// of events in the row, so grouped data have the likelihood of their members.
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

// One outcome's probability, and the derivatives of its logarithm.
template <int Indexes>
struct Outcome {
  Vec probability;
  Vec log_probability;
  Vec slope[Indexes];
  Vec curvature[pair_count(Indexes)];  // minus the second derivatives
};

template <int Indexes>
struct Outcomes {
  Outcome<Indexes> event;
  Outcome<Indexes> other;
};

SOCREG_INLINE Vec blend(const Vec event_share, const Vec event,
                        const Vec other_share, const Vec other) {
  return portion(event_share, event) + portion(other_share, other);
}

template <class Link>
SOCREG_INLINE Outcomes<Link::kIndexes> outcomes_at(const double* index) {
  if constexpr (Link::kIndexes == 1) {
    return Link::at(load(index));
  } else {
    return Link::at(load(index), load(index + kColumnStride));
  }
}

template <class Link, Request Wanted>
void binary_rows(const FamilyRows block) {
  for (std::ptrdiff_t i = 0; i < block.rows; i += kLanes) {
    const auto both = outcomes_at<Link>(block.index + i);
    const auto& event = both.event;
    const auto& other = both.other;
    if constexpr (Wanted == Request::kMean) {
      store(event.probability, block.value + i);
      for (int a = 0; a < Link::kIndexes; ++a) {
        store(portion(event.probability, event.slope[a]),
              block.slope + a * kColumnStride + i);
      }
      continue;
    }
    const Vec y = load(block.response + i);
    const Vec not_y = 1.0 - y;
    store(blend(y, event.log_probability, not_y, other.log_probability),
          block.value + i);
    for (int a = 0; a < Link::kIndexes; ++a) {
      store(blend(y, event.slope[a], not_y, other.slope[a]),
            block.slope + a * kColumnStride + i);
      for (int b = 0; b <= a; ++b) {
        const int pair = pair_position(a, b);
        double* out = block.curvature + pair * kColumnStride + i;
        if constexpr (Wanted == Request::kObserved) {
          store(blend(y, event.curvature[pair], not_y, other.curvature[pair]),
                out);
        } else {
          constexpr bool kExpected = Wanted == Request::kExpected;
          store(blend(kExpected ? event.probability : y,
                      event.slope[a] * event.slope[b],
                      kExpected ? other.probability : not_y,
                      other.slope[a] * other.slope[b]),
                out);
        }
      }
    }
  }
}

// A Link has kIndexes, and at(), which gives the Outcomes of that many vectors.
template <class Link>
void binary(const Request request, const FamilyRows& block) {
  switch (request) {
    case Request::kObserved:
      return binary_rows<Link, Request::kObserved>(block);
    case Request::kExpected:
      return binary_rows<Link, Request::kExpected>(block);
    case Request::kOuterProduct:
      return binary_rows<Link, Request::kOuterProduct>(block);
    default:
      return binary_rows<Link, Request::kMean>(block);
  }
}

}  // namespace socreg::SOCREG_TARGET
