// Every family, under the name that R uses for it.
#pragma once

#include "families/binary_links.h"
#include "families/categories.h"
#include "families/counts.h"
#include "families/discrete.h"
#include "families/exponential.h"
#include "families/least_squares.h"
#include "families/piecewise.h"
#include "families/selection.h"

namespace socreg::SOCREG_TARGET {

template <class Kind>
constexpr Family family_of(const char* name, const int responses = 1) {
  return {name, Kind::kIndexes, responses, from_terms<Kind>};
}

constexpr Family kFamilies[] = {
    {"least_squares", 1, 1, least_squares},
    {"exponential", 1, 1, exponential_mean},
    {"logit", 1, 1, binary<Logit>},
    {"probit", 1, 1, binary<Probit>},
    {"cloglog", 1, 1, binary<Cloglog>},
    {"loglog", 1, 1, binary<Loglog>},
    {"scobit", 2, 1, binary<Scobit>},
    {"multinomial", 0, 1, multinomial},
    {"ordinal_logit", 0, 1, ordinal<Logit>},
    {"ordinal_probit", 0, 1, ordinal<Probit>},
    {"ordinal_cloglog", 0, 1, ordinal<Cloglog>},
    {"splits_logit", 0, 1, ordinal_splits<Logit>},
    {"splits_probit", 0, 1, ordinal_splits<Probit>},
    {"splits_cloglog", 0, 1, ordinal_splits<Cloglog>},
    family_of<Limited<false>>("tobit", 3),
    family_of<Limited<true>>("truncated", 3),
    family_of<Cragg>("cragg", 3),
    family_of<Heckman>("heckman"),
    family_of<HeckmanSteps>("heckman_steps", 2),
    family_of<Count<Poisson, Zeros::kPlain>>("poisson"),
    family_of<Count<Poisson, Zeros::kTruncated>>("poisson_truncated"),
    family_of<Count<Poisson, Zeros::kInflated>>("poisson_inflated"),
    family_of<Count<Poisson, Zeros::kHurdle>>("poisson_hurdle"),
    family_of<Count<NegativeBinomial, Zeros::kPlain>>("negbin"),
    family_of<Count<NegativeBinomial, Zeros::kTruncated>>("negbin_truncated"),
    family_of<Count<NegativeBinomial, Zeros::kInflated>>("negbin_inflated"),
    family_of<Count<NegativeBinomial, Zeros::kHurdle>>("negbin_hurdle"),
    family_of<Accelerated<Cloglog>>("weibull", 3),
    family_of<Accelerated<Probit>>("lognormal", 3),
    family_of<Accelerated<Logit>>("loglogistic", 3),
    family_of<ConstantHazard>("constant_hazard", 3),
    family_of<Gompertz>("gompertz", 3),
    {"piecewise", 0, 3, piecewise},
    {"discrete_logit", 0, 3, discrete<Logit>},
    {"discrete_cloglog", 0, 3, discrete<Cloglog>},
    {"risk_score", 0, 1, exponential_mean},
};

}  // namespace socreg::SOCREG_TARGET
