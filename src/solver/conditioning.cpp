#include "solver/conditioning.h"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

namespace socreg {

namespace {

// Each round resolves about six more digits, so this is never reached in
// practice. After it, any column still in doubt counts as aliased.
constexpr int kMostRounds = 20;
constexpr double kDataRounding = 4 * std::numeric_limits<double>::epsilon();

// From the first pass: each model column's spread, and its length uncentred.
void measure_columns(const Design& design, const Totals& first, Vector& spread,
                     Vector& lengths) {
  spread = first.information.diagonal();
  lengths = spread.cwiseSqrt() +
            design.basis().centre.cwiseAbs() * std::sqrt(first.weight);
  if (design.has_intercept()) {
    const Vector sums = first.information.col(0);
    spread = (spread - sums.cwiseProduct(sums / first.weight)).cwiseMax(0);
  }
}

// The unexplained sum of squares at which each working column is aliased.
Vector alias_floors(const Basis& basis, const Vector& spread,
                    const Vector& lengths, const double tolerance) {
  const Vector rounding =
      kDataRounding * (basis.combinations().cwiseAbs().transpose() * lengths);
  Vector floors(basis.rank());
  for (int j = 0; j < basis.rank(); ++j) {
    floors[j] = std::max(tolerance * tolerance * spread[basis.kept[j]],
                         rounding[j] * rounding[j]);
  }
  return floors;
}

// Drops aliased columns and replaces weak ones. Returns whether any changed.
bool improve(Basis& basis, const Factor& factor, const Vector& floors,
             const bool last_round, std::map<int, Vector>& dependencies) {
  const Basis old = basis;
  const Sparse combinations = old.combinations();
  bool changed = false;
  basis.kept.clear();
  for (int j = 0; j < old.rank(); ++j) {
    const int column = old.kept[j];
    const bool skipped = factor.precision[j] == 0;
    if (skipped &&
        (last_round || factor.unexplained[j] + factor.noise(j) <= floors[j])) {
      dependencies[column] = old.to_model() * factor.directions.col(j);
      basis.replaced.erase(column);
      changed = true;
      continue;
    }
    basis.kept.push_back(column);
    if (!last_round &&
        (skipped || factor.gross[j] * factor.precision[j] > kMostErrorGrowth)) {
      basis.replaced[column] = combinations * factor.directions.col(j);
      changed = true;
    }
  }
  // A replacement made in an earlier round may use a column dropped since.
  for (auto& replacement : basis.replaced) {
    for (const auto& dropped : dependencies) {
      replacement.second[dropped.first] = 0;
    }
  }
  return changed;
}

}  // namespace

Conditioned condition(Model& model, const double tolerance) {
  Design& design = model.indexes[0].design;
  const std::vector<std::ptrdiff_t> sample = model.sample_rows();
  const double level = sample_median({model.responses[0]}, sample) -
                       sample_median({model.indexes[0].offset}, sample);
  Basis basis = design.centred_basis(sample);
  Conditioned result;
  Vector lengths;
  for (int round = 0;; ++round) {
    design.set_basis(basis);
    result.start = Vector::Zero(basis.rank());
    if (design.has_intercept() && basis.rank() > 0) result.start[0] = level;
    result.totals = evaluate(model, result.start, Request::kObserved);
    if (!result.totals.information.allFinite() ||
        !std::isfinite(result.totals.value)) {
      throw std::range_error("the cross-products overflow");
    }
    if (round == 0) {
      measure_columns(design, result.totals, result.spread, lengths);
    }
    const Vector floors =
        alias_floors(basis, result.spread, lengths, tolerance);
    result.factor = factorise(model.runtime, result.totals.information, floors);
    if (!improve(basis, result.factor, floors, round >= kMostRounds,
                 result.dependencies)) {
      return result;
    }
  }
}

}  // namespace socreg
