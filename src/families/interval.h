// The probability that a latent error lies between two points.
#pragma once

#include "families/term.h"

namespace socreg::SOCREG_TARGET {

// Stands for an open end. Its square is finite.
constexpr double kFarAway = 1e150;

// Its logarithm, with the lower point as index 0 and the upper as index 1. It
// is a difference of two areas in the nearer tail, so no digit is lost there.
template <class Link>
SOCREG_INLINE Term<2> interval(const Vec lower, const Vec upper) {
  const Outcomes<1> low = Link::at(lower);
  const Outcomes<1> high = Link::at(upper);
  const Mask is_left = lower + upper < 0.0;
  const Term<1> large = either(is_left, log_of(high.event), log_of(low.other));
  const Term<1> small = either(is_left, log_of(low.event), log_of(high.other));
  const Exponential ratio = exponential(small.value - large.value);
  const Vec share = -ratio.less_one;
  const Vec odds = ratio.value / share;
  const Vec large_slope = (1.0 + odds) * large.slope[0];
  const Vec small_slope = -portion(odds, small.slope[0]);
  const Vec large_curvature =
      (1.0 + odds) * large.curvature[0] + odds * large_slope * large.slope[0];
  const Vec small_curvature =
      portion(odds, (1.0 + odds) * small.slope[0] * small.slope[0] -
                        small.curvature[0]);
  // Points out of order have no probability.
  const Vec log_share =
      share > 1e-300 ? logarithm(share, -ratio.value) : splat(-__builtin_inf());
  return {
      large.value + log_share,
      {is_left ? small_slope : large_slope,
       is_left ? large_slope : small_slope},
      {is_left ? small_curvature : large_curvature, large_slope * small_slope,
       is_left ? large_curvature : small_curvature}};
}

}  // namespace socreg::SOCREG_TARGET
