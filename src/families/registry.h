// Every family, under the name that R uses for it.
#pragma once

#include "families/binary_links.h"
#include "families/exponential.h"
#include "families/least_squares.h"

namespace socreg::SOCREG_TARGET {

constexpr Family kFamilies[] = {
    {"least_squares", 1, 1, least_squares},
    {"exponential", 1, 1, exponential_mean},
    {"logit", 1, 1, binary<Logit>},
    {"probit", 1, 1, binary<Probit>},
    {"cloglog", 1, 1, binary<Cloglog>},
    {"scobit", 2, 1, binary<Scobit>},
};

}  // namespace socreg::SOCREG_TARGET
