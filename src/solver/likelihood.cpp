#include "solver/likelihood.h"

#include <utility>

#include "solver/conditioning.h"
#include "solver/firth.h"
#include "solver/restriction.h"

namespace socreg {

namespace {

// A subsample's estimate is rough however long it is polished.
constexpr int kWarmUpIterations = 15;
constexpr double kWarmUpTolerance = 0.05;

// The subsamples that are large enough to be of use, smallest first. Each is an
// eighth of the next.
std::vector<int> subsample_spacings(const Model& model, const int columns) {
  // A pass over risk sets visits every slot, however few its rows.
  const int slots = model.risk ? model.risk->slot_count : 0;
  const std::ptrdiff_t least = std::max({4096, 100 * columns, slots / 4});
  std::vector<int> spacings;
  for (int every = 8 * model.sample_every; model.rows.count / every >= least;
       every *= 8) {
    spacings.insert(spacings.begin(), every);
  }
  return spacings;
}

}  // namespace

PreparedIndex prepare_index(Model& model, const int index,
                            const double tolerance) {
  Model linear = model;
  linear.family = &find_family(*model.runtime.kernels, "least_squares");
  linear.indexes = {{model.design(index), Source()}};
  linear.responses = {Source()};
  linear.risk.reset();
  std::vector<int> spacings =
      subsample_spacings(model, model.design(index).model_columns());
  spacings.push_back(1);
  PreparedIndex prepared;
  for (const int every : spacings) {
    linear.sample_every = every;
    prepared.dependencies = condition(linear, tolerance).dependencies;
    if (prepared.dependencies.empty()) break;
  }
  prepared.reach = find_reach(linear);
  model.indexes[index].design.set_basis(linear.design(0).basis());
  return prepared;
}

NewtonResult maximise_likelihood(Model model, const Vector& start,
                                 const Vector& reach,
                                 const LikelihoodOptions& options) {
  const Sparse to_model = model.to_model();
  Entries choice;
  for (int k = 0; k < length(options.held); ++k) {
    choice.emplace_back(options.held[k], k, 1);
  }
  const Sparse held =
      Sparse(to_model.transpose()) *
      sparse_from(static_cast<int>(to_model.rows()), length(choice), choice);
  const Objective objective = [&](const Vector& working) {
    return options.firth ? evaluate_firth(model, working)
                         : evaluate(model, working, options.curvature);
  };
  const int sample_every = model.sample_every;
  Vector estimate = start;
  for (const int every : options.warm_up
                             ? subsample_spacings(model, model.parameters())
                             : std::vector<int>()) {
    model.sample_every = every;
    NewtonResult rough = maximise_holding(
        model.runtime, objective, estimate, reach, held,
        {kWarmUpIterations, kWarmUpTolerance, true, options.control.unit});
    if (rough.status == NewtonStatus::kConverged) {
      estimate = std::move(rough.estimate);
    }
  }
  model.sample_every = sample_every;
  return maximise_holding(model.runtime, objective, estimate, reach, held,
                          options.control);
}

}  // namespace socreg
