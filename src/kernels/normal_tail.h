// The standard normal distribution on the log scale, at any distance from zero.
#pragma once

#include "kernels/elementary.h"

namespace socreg::SOCREG_TARGET {

constexpr double kLogRootTwoPi = 0.9189385332046728;

// The area on one side of a point. Derivatives are of its logarithm, as the
// point moves so that the area grows.
struct NormalArea {
  Vec area;
  Vec log_area;
  Vec slope;
  Vec curvature;  // minus the second derivative
};

struct NormalAreas {
  NormalArea lower;
  NormalArea upper;
};

// dnorm(x) / pnorm(-x) - x, for x >= 0. Approximating this difference, and not
// the ratio, keeps the curvature exact in the far tail.
// tools/normal-tail-coefficients.R derives the polynomial.
SOCREG_INLINE Vec excess_hazard(const Vec x) {
  static constexpr double kSeries[] = {
      1.8048571559157687,      -1.1822045015192799,
      0.40195670380622861,     0.067517927922846499,
      -0.13822449147872118,    0.033703667650192635,
      0.031656527478706752,    -0.020800454247068063,
      -0.0044885897427399662,  0.007961410440624905,
      -0.00037358715239696629, -0.002485787341256449,
      0.00059486212100708124,  0.00066547317161623281,
      -0.00028931335528228409, -0.00015025894760102609,
      0.00010494035068547954,  2.5434614211576515e-05,
      -3.1799700889909552e-05, -1.1922024853727769e-06,
      8.2244571288818783e-06,  -1.428763505177387e-06,
      -1.7822262287235983e-06, 7.9929692715898267e-07,
      3.0550711106643485e-07,  -2.5940020439035366e-07,
      -3.665185010524945e-08,  5.2984802006655632e-08,
      2.2772033793319571e-09,  -5.2655514424238899e-09};
  const Vec inverse = 1.0 / (x + 4.0);
  return polynomial(1.0 - 8.0 * inverse, kSeries) * inverse;
}

template <class Mask>
SOCREG_INLINE NormalArea choose(const Mask first, const NormalArea& a,
                                const NormalArea& b) {
  return {first ? a.area : b.area, first ? a.log_area : b.log_area,
          first ? a.slope : b.slope, first ? a.curvature : b.curvature};
}

SOCREG_INLINE NormalAreas normal_areas(const Vec x) {
  const Vec distance = abs(x);
  const Vec excess = excess_hazard(distance);
  const Vec hazard = distance + excess;
  const Vec log_density = -0.5 * x * x - kLogRootTwoPi;
  const Vec density = exp(log_density);
  const NormalArea tail = {density / hazard, log_density - log(hazard), hazard,
                           hazard * excess};
  const Vec slope = density / (1.0 - tail.area);
  const NormalArea body = {1.0 - tail.area, log1p(-tail.area), slope,
                           slope * (slope + distance)};
  return {choose(x < 0.0, tail, body), choose(x < 0.0, body, tail)};
}

}  // namespace socreg::SOCREG_TARGET
