// Outcomes with several categories, which the response numbers from 0.
#pragma once

#include "families/interval.h"

namespace socreg::SOCREG_TARGET {

// Category 0 is the reference, and index a is the log odds of category a + 1.
inline void multinomial(const Request request, const FamilyRows& block) {
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    const Vec y = row.response();
    Vec top{}, leader{}, chosen{};
    for (int a = 0; a < block.indexes; ++a) {
      leader = row.index(a) > top ? splat(a + 1) : leader;
      top = max(row.index(a), top);
      chosen = y == splat(a + 1) ? row.index(a) : chosen;
    }
    // The leader's odds are 1, and are kept apart so that small ones still
    // count.
    Vec rest = leader == 0.0 ? Vec{} : exp(-top);
    for (int a = 0; a < block.indexes; ++a) {
      const Vec odds = exp(row.index(a) - top);
      store(odds, row.slope(a));
      rest += leader == splat(a + 1) ? Vec{} : odds;
    }
    store(chosen - top - log1p(rest), block.value + row.first);
    const Vec scale = 1.0 / (1.0 + rest);
    for (int a = block.indexes - 1; a >= 0; --a) {
      const Vec p = load(row.slope(a)) * scale;
      const Vec q = leader == splat(a + 1) ? rest * scale : 1.0 - p;
      store(p * q, row.curvature(a, a));
      for (int b = 0; b < a; ++b) {
        store(-p * scale * load(row.slope(b)), row.curvature(a, b));
      }
      store(y == splat(a + 1) ? q : -p, row.slope(a));
    }
  }
  derive_from_slopes(request, block);
}

// The log probability of category y, in the thresholds below and above it.
template <class Link>
SOCREG_INLINE Term<2> ordered_category(const Row& row, const Vec y) {
  Vec lower = splat(-kFarAway);
  Vec upper = splat(kFarAway);
  for (int a = 1; a < row.block.indexes; ++a) {
    const Vec gap = row.index(a) - row.index(0);
    lower = y == splat(a) ? gap : lower;
    upper = y == splat(a - 1) ? gap : upper;
  }
  return interval<Link>(lower, upper);
}

// Adds a curvature in category y's two thresholds to the row's own.
SOCREG_INLINE void add_ordered_curvature(const Row& row, const Vec y,
                                         const Vec below, const Vec across,
                                         const Vec above) {
  const Vec none{};
  add_to(below + 2.0 * across + above, row.curvature(0, 0));
  for (int a = 1; a < row.block.indexes; ++a) {
    const Mask is_below = y == splat(a);
    const Mask is_above = y == splat(a - 1);
    add_to(is_below ? -below - across : (is_above ? -above - across : none),
           row.curvature(a, 0));
    add_to(is_below ? below : (is_above ? above : none), row.curvature(a, a));
    if (a > 1) add_to(is_above ? across : none, row.curvature(a, a - 1));
  }
}

inline void clear_curvature(const FamilyRows& block) {
  __builtin_memset(block.curvature, 0,
                   sizeof(double) * kColumnStride * pair_count(block.indexes));
}

// McCullagh (1980). Index 0 is x'b and the others are the thresholds:
// P(y < a) = F(index a - index 0).
template <class Link>
void ordinal(const Request request, const FamilyRows& block) {
  clear_curvature(block);
  // The expected information sums over every category, after the row's own.
  const int extra = request == Request::kExpected ? block.indexes : 0;
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    for (int k = -1; k < extra; ++k) {
      const Vec y = k < 0 ? row.response() : splat(k);
      const auto [value, slope, curvature] = ordered_category<Link>(row, y);
      if (k >= 0) {
        const Vec p = exp(value);
        add_ordered_curvature(row, y, portion(p, slope[0] * slope[0]),
                              portion(p, slope[0] * slope[1]),
                              portion(p, slope[1] * slope[1]));
        continue;
      }
      store(value, block.value + row.first);
      store(-slope[0] - slope[1], row.slope(0));
      for (int a = 1; a < block.indexes; ++a) {
        store(y == splat(a) ? slope[0] : (y == splat(a - 1) ? slope[1] : Vec{}),
              row.slope(a));
      }
      if (request == Request::kObserved) {
        add_ordered_curvature(row, y, curvature[0], curvature[1], curvature[2]);
      }
    }
  }
  derive_from_slopes(request, block);
}

// A separate binary model of y <= a for each index a, for Brant's (1990) test.
// Its "expected" curvature is the covariance of those models' scores.
template <class Link>
void ordinal_splits(const Request request, const FamilyRows& block) {
  clear_curvature(block);
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    Vec total{};
    for (int a = 0; a < block.indexes; ++a) {
      const auto [event, other] = Link::at(row.index(a));
      const Term<1> term =
          either(row.response() <= splat(a), log_of(event), log_of(other));
      total += term.value;
      store(term.slope[0], row.slope(a));
      store(term.curvature[0], row.curvature(a, a));
      for (int b = 0; request == Request::kExpected && b <= a; ++b) {
        store(-Link::at(row.index(b)).other.slope[0] * event.slope[0],
              row.curvature(a, b));
      }
    }
    store(total, block.value + row.first);
  }
  derive_from_slopes(request, block);
}

}  // namespace socreg::SOCREG_TARGET
