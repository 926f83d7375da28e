// Heckman's (1979) model of a selected sample. The response is NaN in a row
// that was not selected. The first indexes are the outcome's and the probit's.
#pragma once

#include "families/censored.h"

namespace socreg::SOCREG_TARGET {

// `covariance`, that of the two errors, multiplies the inverse Mills ratio.
template <int N>
SOCREG_INLINE Dual<N> predict_selected(const Row& row, const Request request,
                                       const Dual<N>& covariance) {
  const auto latent = variable<Dual<N>>(row.index(0), 0);
  if (request == Request::kLatentMean) return latent;
  const Outcome<1> selected = Probit::at(row.index(1)).event;
  const Dual<N> chance = exp(in_second_part<N>(selected));
  if (request == Request::kSelection) return chance;
  Dual<N> mills{selected.slope[0], {}};
  mills.slope[1] = -selected.curvature[0];
  const Dual<N> mean = latent + covariance * mills;
  return request == Request::kMean ? chance * mean : mean;
}

// The other indexes are log(sigma) and atanh(rho).
struct Heckman {
  static constexpr int kIndexes = 4;
  explicit Heckman(const FamilyRows&) {}

  SOCREG_INLINE Term<4> likelihood(const Row& row, Request) const {
    const Normal normal(row.index(0), row.index(2));
    const Vec y = row.response();
    const Vec z = row.index(1);
    const Vec u = (y - normal.mean) * normal.precision;
    const Exponential up = exponential(row.index(3));
    const Vec sinh = 0.5 * up.less_one * (1.0 + 1.0 / up.value);
    const Vec cosh = 0.5 * (up.value + 1.0 / up.value);
    // The probit's index given the outcome's error, and its derivatives.
    const Vec w = z * cosh + u * sinh;
    const Vec first[] = {-sinh * normal.precision, cosh, -u * sinh,
                         z * sinh + u * cosh};
    const Vec none{};
    const Vec second[] = {none,  //
                          none,
                          none,  //
                          -first[0],
                          none,
                          -first[2],  //
                          -cosh * normal.precision,
                          sinh,
                          -u * cosh,
                          w};
    const Mask is_selected = y == y;
    const auto [event, other] = Probit::at(is_selected ? w : z);
    Term<4> term = in_outcome<4>(normal.density(y));
    term.value += event.log_probability;
    SOCREG_UNROLL
    for (int a = 0; a < kIndexes; ++a) {
      term.slope[a] += event.slope[0] * first[a];
      SOCREG_UNROLL
      for (int b = 0; b <= a; ++b) {
        term.curvature[pair_position(a, b)] +=
            event.curvature[0] * first[a] * first[b] -
            event.slope[0] * second[pair_position(a, b)];
      }
    }
    return either(is_selected, term, in_second_part<4>(other));
  }

  Dual<4> predict(const Row& row, const Request request) const {
    const Vec sigma = exp(row.index(2));
    const Logistic half = logistic(2.0 * row.index(3));
    const Vec covariance = sigma * (half.lower - half.upper);
    return predict_selected<4>(
        row, request,
        {covariance,
         {Vec{}, Vec{}, covariance, 4.0 * sigma * half.lower * half.upper}});
  }
};

// The two steps as one set of estimating equations. The third index is the
// coefficient of the inverse Mills ratio, and the second response is sigma^2.
//
// The "observed" curvature is the equations' Jacobian, but made symmetric: the
// probit's do not in fact depend on the other indexes. The "expected" one is
// their covariance. The value is the probit's log likelihood.
struct HeckmanSteps {
  static constexpr int kIndexes = 3;
  explicit HeckmanSteps(const FamilyRows&) {}

  SOCREG_INLINE Term<3> likelihood(const Row& row,
                                   const Request request) const {
    const auto [event, other] = Probit::at(row.index(1));
    const Vec y = row.response();
    const Vec mills = event.slope[0];
    const Vec pull = -row.index(2) * event.curvature[0];
    const Vec error = y - row.index(0) - row.index(2) * mills;
    const bool is_expected = request == Request::kExpected;
    const Vec own =
        is_expected ? row.response(1) + row.index(2) * pull : splat(1.0);
    const Vec across = is_expected ? Vec{} : pull;
    const Term<3> selected = {event.log_probability,
                              {error, mills, error * mills},
                              {own, across, event.curvature[0], own * mills,
                               across * mills, own * mills * mills}};
    return either(y == y, selected, in_second_part<3>(other));
  }

  Dual<3> predict(const Row& row, const Request request) const {
    return predict_selected(row, request, variable<Dual<3>>(row.index(2), 2));
  }
};

}  // namespace socreg::SOCREG_TARGET
