#include "solver/restriction.h"

#include <utility>

namespace socreg {

namespace {

Vector without(const Vector& x, const Eigen::Index dropped) {
  Vector rest(x.size() - 1);
  rest << x.head(dropped), x.tail(x.size() - dropped - 1);
  return rest;
}

// Maps the other parameters to all of them, so that row' parameters is 0.
Sparse eliminate(const Vector& row, const Eigen::Index pivot) {
  Entries entries;
  for (int k = 0, column = 0; k < length(row); ++k) {
    if (k == pivot) continue;
    entries.emplace_back(k, column, 1);
    if (row[k] != 0) {
      entries.emplace_back(static_cast<int>(pivot), column,
                           -row[k] / row[pivot]);
    }
    ++column;
  }
  return sparse_from(length(row), length(row) - 1, entries);
}

}  // namespace

NewtonResult maximise_holding(const Runtime& runtime,
                              const Objective& objective, const Vector& start,
                              const Vector& reach, const Sparse& held,
                              const NewtonControl& control) {
  if (held.cols() == 0) {
    return maximise(runtime, objective, start, reach, control);
  }
  Sparse moves(start.size(), start.size());
  moves.setIdentity();
  Vector free_start = start;
  Vector free_reach = reach;
  for (Eigen::Index k = 0; k < held.cols(); ++k) {
    const Vector row = moves.transpose() * Vector(held.col(k));
    Eigen::Index pivot = 0;
    row.cwiseAbs().cwiseQuotient(free_reach).maxCoeff(&pivot);
    moves = Sparse(moves * eliminate(row, pivot));
    free_start = without(free_start, pivot);
    free_reach = without(free_reach, pivot);
  }
  const auto expand = [&](const Vector& free) -> Vector {
    return start + moves * (free - free_start);
  };
  Totals latest;
  const Objective restricted = [&](const Vector& free) -> Totals {
    latest = objective(expand(free));
    const Matrix half = latest.information * moves;
    return {latest.value, latest.weight, moves.transpose() * latest.gradient,
            moves.transpose() * half};
  };
  NewtonResult result =
      maximise(runtime, restricted, free_start, free_reach, control);
  // Carry the gradient through the last step: it is the profile's slope.
  const Vector last_step =
      result.history.empty()
          ? Vector::Zero(free_start.size())
          : Vector(result.estimate - result.history.back().estimate);
  result.totals.gradient =
      latest.gradient - latest.information * (moves * last_step);
  result.totals.information = std::move(latest.information);
  result.estimate = expand(result.estimate);
  for (Iteration& iteration : result.history) {
    iteration.estimate = expand(iteration.estimate);
  }
  return result;
}

}  // namespace socreg
