#include "solver/newton.h"

#include <cmath>
#include <utility>

#include "solver/factor.h"

namespace socreg {

namespace {

// A step longer than this comes from a tail where the quadratic model fails.
constexpr double kLongestStep = 32;
constexpr int kMostHalvings = 50;
// The relative rounding in a log likelihood: a step may lose this much.
constexpr double kValueRounding = 1e-13;
// A decrement this small, per unit of weight, gains nothing.
constexpr double kFlatDecrement = 1e-11;
constexpr int kFlatIterations = 3;

bool is_finite(const Totals& totals) {
  return std::isfinite(totals.value) && totals.gradient.allFinite() &&
         totals.information.allFinite();
}

// Where the information is not positive definite, a ridge is added until it is
// (Levenberg 1944), which turns the step toward the gradient.
Vector newton_step(const Runtime& runtime, const Totals& at,
                   const Vector& reach, bool& repaired) {
  Factor factor = factorise(runtime, at.information);
  repaired = !factor.is_complete();
  if (!repaired) return factor.solve(at.gradient);
  const Vector metric = reach.cwiseAbs2();
  const double largest =
      at.information.diagonal().cwiseAbs().cwiseQuotient(metric).maxCoeff();
  for (double ridge = 1e-12 * std::max(largest, 1e-100 * at.weight);
       !factor.is_complete() && std::isfinite(ridge); ridge *= 10) {
    Matrix lifted = at.information;
    lifted.diagonal() += ridge * metric;
    factor = factorise(runtime, lifted);
  }
  return factor.solve(at.gradient);
}

double size_of(const Vector& step, const Vector& estimate,
               const Vector& reach) {
  if (step.size() == 0) return 0;
  return (step.array().abs() * reach.array() /
          (1 + estimate.array().abs() * reach.array()))
      .maxCoeff();
}

// Halves the step until the objective is no worse. Returns the share of it
// that was taken, or 0.
double climb(const Objective& objective, const Vector& step, const double size,
             NewtonResult& result) {
  const double least =
      result.totals.value - kValueRounding * std::abs(result.totals.value);
  double fraction = std::min(1.0, kLongestStep / size);
  for (int halving = 0; halving < kMostHalvings; ++halving, fraction /= 2) {
    Vector trial = result.estimate + fraction * step;
    Totals totals = objective(trial);
    if (is_finite(totals) && totals.value >= least) {
      result.estimate = std::move(trial);
      result.totals = std::move(totals);
      return fraction;
    }
  }
  return 0;
}

}  // namespace

NewtonResult maximise(const Runtime& runtime, const Objective& objective,
                      const Vector& start, const Vector& reach,
                      const NewtonControl& control) {
  NewtonResult result{NewtonStatus::kBadStart, start, objective(start), {}};
  if (!is_finite(result.totals)) return result;
  int flat_run = 0;
  for (int iteration = 0;; ++iteration) {
    bool repaired = false;
    const Vector step = newton_step(runtime, result.totals, reach, repaired);
    const double decrement = step.dot(result.totals.gradient);
    const double gain = decrement / (result.totals.weight * control.unit);
    const double size = size_of(step, result.estimate, reach);
    result.history.push_back(
        {result.estimate, result.totals.value, decrement, size, 0, repaired});
    double& fraction = result.history.back().fraction;
    flat_run = gain < kFlatDecrement ? flat_run + 1 : 0;
    if (!repaired && size <= control.tolerance && gain <= control.tolerance) {
      fraction = 1;
      result.estimate += step;
      result.totals.value += decrement / 2;
      result.status = NewtonStatus::kConverged;
    } else if (control.stop_when_flat && flat_run >= kFlatIterations) {
      result.status = NewtonStatus::kFlat;
    } else if (iteration >= control.max_iterations) {
      result.status = NewtonStatus::kIterationLimit;
    } else {
      fraction = climb(objective, step, size, result);
      if (fraction > 0) continue;
      result.status = NewtonStatus::kNoAscent;
    }
    return result;
  }
}

}  // namespace socreg
