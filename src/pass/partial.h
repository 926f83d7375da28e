// Cox's (1972) partial likelihood, whose unit is a risk set.
//
// Its information is X' diag(expected events) X, less a sum over event times of
// the risk sets' means. So one sweep sums the risk scores into slots, and an
// ordinary sweep does the rest, with the rows in any order.
#pragma once

#include <array>

#include "pass/totals.h"

namespace socreg {

// Sums over the tied events at one time. Efron (1977) takes the j-th of d to
// face a risk set that has lost f = j / d of their scores, leaving a share s.
struct Ties {
  Ties(double count, double lost, bool is_efron);

  // The means of log(s), of f^k / s and of f^k / s^2.
  double log_share = 0;
  std::array<double, 2> first{};
  std::array<double, 3> second{};
};

Totals evaluate_partial(const Model& model, const Vector& working,
                        bool with_information);

// What the same computation knows of each time and each row.
struct PartialParts {
  // For each time: the baseline hazard's step, where every working column is 0;
  // that step's variance over its square; and the weight of the events.
  Vector log_hazard, relative_variance, events;
  // A column for each time: the mean of the working columns, as the events see
  // it and as the hazard does. Only Efron's ties make them differ.
  Matrix event_means, hazard_means;
  // For each row: its martingale residual, and if asked for, its scores.
  Vector residuals;
  Matrix scores;
};

PartialParts partial_parts(const Model& model, const Vector& working,
                           bool with_scores);

}  // namespace socreg
