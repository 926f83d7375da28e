#include "pass/partial.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace socreg {

namespace {

// Risk scores are held relative to exp(scale). Every scale is 0 unless some
// index is beyond this.
constexpr double kFarIndex = 150;
constexpr double kNoScale = -std::numeric_limits<double>::infinity();

double rescaling(const double from, const double to) {
  return from == to ? 1 : std::exp(from - to);
}

class Partial {
 public:
  Partial(const Model& model, const Vector& working)
      : model_(model),
        risk_(*model.risk),
        pool_(model.design(0).pool_size()),
        coefficients_(model.to_pools(working)),
        slot_scale_(Vector::Zero(risk_.slot_count)),
        time_scale_(Vector::Zero(risk_.times)) {
    Sums sums = sum_slots();
    if (sums[1](0) > 0) {
      find_scales();
      sums = sum_slots();
    }
    gather(sums[0]);
  }

  // Calls visit(time, ties, risk, weight, mean, own) at each time with events:
  // the risk set's total score, the events' weight, and the sums of the risk
  // set's columns and of the events' own, each over that total.
  template <class Visit>
  void for_each_time(const Visit& visit) {
    for (int time = 0; time < risk_.times; ++time) {
      const double weight = own_(pool_ + 1, time);
      const double total = weight > 0 ? all_(pool_, time) : 0;
      auto mean = all_.col(time).head(pool_);
      auto own = own_.col(time).head(pool_);
      mean *= total > 0 ? 1 / total : 0;
      own *= total > 0 ? 1 / total : 0;
      if (weight == 0) continue;
      const double lost = std::min(1.0, own_(pool_, time) / total);
      visit(time, Ties(own_(pool_ + 2, time), lost, risk_.is_efron), total,
            weight, mean, own);
    }
  }

  // Each slot's sum of some columns over its times, on its own scale. An
  // event's slot has its own time's `relief` taken off.
  Matrix accumulate(const Matrix& steps, const Matrix& relief) const {
    Matrix sums = Matrix::Zero(steps.rows(), risk_.slot_count);
    Vector running(steps.rows());
    risk_.outward([&](int) { running.setZero(); },
                  [&](const int slot, const int next) {
                    const int time = risk_.slot_time[slot];
                    sums.col(slot) = running;
                    if (risk_.slot_is_event[slot] != 0) {
                      sums.col(slot) -= relief.col(time) * to_time(slot, time);
                    }
                    running *= rescaling(slot_scale_[next], slot_scale_[slot]);
                  },
                  [&](const int time, const int slot) {
                    running += steps.col(time) * to_time(slot, time);
                  });
    return sums;
  }

  // Calls visit(slots) for each piece of a block's rows, with their risk scores
  // in its `value`. `slots` has a slot for each row, 0 if it has no weight.
  template <class Visit>
  void for_each_piece(Block& block, const Visit& visit) const {
    std::array<int, kBlockRows> slots{};
    if (is_scaled_) std::copy_n(block.index[0], block.padded, block.spare[1]);
    for (const int* const piece : risk_.slots) {
      if (piece == nullptr) continue;
      for (int i = 0; i < block.rows.count; ++i) {
        slots[i] = block.weight[0][i] == 0 ? 0 : piece[block.rows[i]];
      }
      for (int i = 0; is_scaled_ && i < block.rows.count; ++i) {
        block.index[0][i] =
            slots[i] == 0 ? 0 : block.spare[1][i] - slot_scale_[slots[i]];
      }
      if (is_scaled_ || piece == risk_.slots[0]) block.evaluate(Request::kMean);
      if (piece == risk_.slots[1] && risk_.row_factors != nullptr) {
        for (int i = 0; i < block.rows.count; ++i) {
          block.value[0][i] *= risk_.row_factors[block.rows[i]];
        }
      }
      visit(slots);
    }
    if (is_scaled_) std::copy_n(block.spare[1], block.padded, block.index[0]);
  }

  // Leaves each row's expected events in the block's `curvature`, and its
  // events less those in its `slope`.
  void fill_residuals(Block& block, const Matrix& exposure) const {
    double* const expected = block.spare[0];
    std::fill_n(expected, block.padded, 0.0);
    for_each_piece(block, [&](const std::array<int, kBlockRows>& slots) {
      for (int i = 0; i < block.rows.count; ++i) {
        expected[i] += block.value[0][i] * exposure(slots[i]);
      }
    });
    for (int i = 0; i < block.rows.count; ++i) {
      const int slot = risk_.slots[0][block.rows[i]];
      const double event = risk_.slot_is_event[slot];
      block.value[0][i] = event * block.index[0][i];
      block.slope[0][i] = event * emphasis(risk_.slot_time[slot]) - expected[i];
      block.curvature[0][i] = expected[i];
    }
  }

  double emphasis(const int time) const {
    return risk_.emphasis == nullptr ? 1 : risk_.emphasis[time];
  }
  double scale(const int time) const { return time_scale_[time]; }
  const std::vector<Vector>& coefficients() const { return coefficients_; }
  // What for_each_time() left in the two sets of columns.
  auto means() const { return all_.topRows(pool_); }
  auto owns() const { return own_.topRows(pool_); }

 private:
  double to_time(const int slot, const int time) const {
    return rescaling(slot_scale_[slot], time_scale_[time]) *
           (slot >= risk_.first_tail ? risk_.time_factors[time] : 1);
  }

  // For each slot: the pool's columns times the weighted risk scores, those
  // scores, the weights and the cases. Then the count of far indexes.
  Sums sum_slots() const {
    Sums zero{Matrix::Zero(pool_ + 3, risk_.slot_count), Matrix::Zero(1, 1)};
    return sweep(model_, std::move(zero), [&](Block& block, Sums& out) {
      block.set_indexes(coefficients_);
      if (!is_scaled_ && !(block.kernels.largest_magnitude(
                               block.index[0], block.rows.count) < kFarIndex)) {
        out[1](0) = 1;
        return;
      }
      double* const score = block.spare[0];
      for_each_piece(block, [&](const std::array<int, kBlockRows>& slots) {
        block.kernels.multiply(block.value[0], block.weight[0], 0, block.padded,
                               score);
        block.pool(0).add_by_code(score, slots.data(), out[0]);
        for (int i = 0; i < block.rows.count; ++i) {
          double* const sums = &out[0](pool_, slots[i]);
          sums[0] += score[i];
          sums[1] += block.weight[0][i];
          sums[2] += model_.counts.at(block.rows[i]);
        }
      });
    });
  }

  // A slot's scale is the highest index on its chain so far, and a time's is
  // the highest in its risk set.
  void find_scales() {
    const std::vector<Sums> chunks = sweep_chunks(
        model_, {Matrix::Constant(risk_.slot_count, 1, kNoScale)},
        [&](Block& block, Sums& out) {
          block.set_indexes(coefficients_);
          for_each_piece(block, [&](const std::array<int, kBlockRows>& slots) {
            for (int i = 0; i < block.rows.count; ++i) {
              out[0](slots[i]) = std::max(out[0](slots[i]), block.index[0][i]);
            }
          });
        });
    slot_scale_.setConstant(kNoScale);
    time_scale_.setConstant(kNoScale);
    for (const Sums& chunk : chunks)
      slot_scale_ = slot_scale_.cwiseMax(chunk[0]);
    double highest = kNoScale;
    risk_.inward([&] { highest = kNoScale; },
                 [&](const int slot) {
                   slot_scale_[slot] = highest =
                       std::max(highest, slot_scale_[slot]);
                 },
                 [&](const int time) {
                   time_scale_[time] = std::max(time_scale_[time], highest);
                 });
    is_scaled_ = true;
  }

  void gather(const Matrix& slots) {
    all_.setZero(pool_ + 1, risk_.times);
    own_.setZero(pool_ + 3, risk_.times);
    Vector running(pool_ + 1);
    int last = 0;
    risk_.inward(
        [&] {
          running.setZero();
          last = 0;
        },
        [&](const int slot) {
          if (is_scaled_ && last != 0) {
            running *= rescaling(slot_scale_[last], slot_scale_[slot]);
          }
          last = slot;
          running += slots.col(slot).head(pool_ + 1);
          if (risk_.slot_is_event[slot] == 0) return;
          const int time = risk_.slot_time[slot];
          own_.col(time).head(pool_ + 1) +=
              slots.col(slot).head(pool_ + 1) * to_time(slot, time);
          own_.col(time).tail(2) += slots.col(slot).tail(2);
        },
        [&](const int time) {
          all_.col(time) += running * to_time(last, time);
        });
  }

  const Model& model_;
  const RiskSets& risk_;
  const int pool_;
  const std::vector<Vector> coefficients_;
  bool is_scaled_ = false;
  Vector slot_scale_, time_scale_;
  Matrix all_, own_;  // for each time: over its risk set, and over its events
};

}  // namespace

Ties::Ties(const double count, const double lost, const bool is_efron) {
  const auto steps =
      static_cast<std::int64_t>(is_efron ? std::round(count) : 1);
  double product = 1;
  for (std::int64_t j = 0; j < steps; ++j) {
    const double f = static_cast<double>(j) / static_cast<double>(steps);
    const double share = 1 - f * lost;
    const double inverse = 1 / share;
    product *= share;
    if (product < 1e-200) log_share += std::log(std::exchange(product, 1));
    first[0] += inverse;
    first[1] += f * inverse;
    second[0] += inverse * inverse;
    second[1] += f * inverse * inverse;
    second[2] += f * f * inverse * inverse;
  }
  if (steps <= 1) return;
  log_share = (log_share + std::log(product)) / static_cast<double>(steps);
  for (double& sum : first) sum /= static_cast<double>(steps);
  for (double& sum : second) sum /= static_cast<double>(steps);
}

Totals evaluate_partial(const Model& model, const Vector& working,
                        const bool with_information) {
  Partial partial(model, working);
  Matrix hazard = Matrix::Zero(1, model.risk->times);
  Matrix relief = hazard;
  double value = 0;
  bool any_tied = false;
  partial.for_each_time([&](const int time, const Ties& ties,
                            const double total, const double weight, auto& mean,
                            auto& own) {
    const double stress = weight * partial.emphasis(time);
    value -= weight * (std::log(total) + partial.scale(time) + ties.log_share);
    hazard(time) = stress * ties.first[0] / total;
    relief(time) = stress * ties.first[1] / total;
    // The sum of the tied means' squares, as two squares.
    const auto [a, b, c] = ties.second;
    mean = std::sqrt(stress * a) * (mean - b / a * own);
    own *= std::sqrt(stress * std::max(0.0, c - b * b / a));
    any_tied = any_tied || c > 0;
  });
  const Matrix exposure = partial.accumulate(hazard, relief);
  Totals totals = add_up(model, working, with_information, [&](Block& block) {
    partial.fill_residuals(block, exposure);
    block.apply_weights();
  });
  totals.value += value;
  if (with_information && working.size() > 0) {
    Matrix squares =
        Matrix::Zero(partial.means().rows(), partial.means().rows());
    squares.selfadjointView<Eigen::Lower>().rankUpdate(partial.means());
    if (any_tied)
      squares.selfadjointView<Eigen::Lower>().rankUpdate(partial.owns());
    totals.information -= model.from_pool_pairs(&squares);
  }
  return totals;
}

PartialParts partial_parts(const Model& model, const Vector& working,
                           const bool with_scores) {
  Partial partial(model, working);
  const RiskSets& risk = *model.risk;
  const Matrix map = model.design(0).to_pool();
  const Eigen::Index size = map.cols();
  PartialParts parts{Vector::Constant(risk.times, kNoScale),
                     Vector::Zero(risk.times),
                     Vector::Zero(risk.times),
                     Matrix::Zero(size, risk.times),
                     Matrix::Zero(size, risk.times),
                     Vector(model.rows.count),
                     Matrix(model.rows.count, with_scores ? size : 0)};
  // The hazard, and then the hazard times its means.
  Matrix steps = Matrix::Zero(1 + parts.scores.cols(), risk.times);
  Matrix relief = steps;
  partial.for_each_time([&](const int time, const Ties& ties,
                            const double total, const double weight,
                            auto& pool_mean, auto& pool_own) {
    const Vector mean = map.transpose() * pool_mean;
    const Vector own = map.transpose() * pool_own;
    const auto [a, b, c] = ties.second;
    parts.log_hazard[time] =
        std::log(weight * ties.first[0] / total) - partial.scale(time);
    parts.relative_variance[time] =
        a / (weight * ties.first[0] * ties.first[0]);
    parts.events[time] = weight;
    parts.event_means.col(time) = ties.first[0] * mean - ties.first[1] * own;
    parts.hazard_means.col(time) = (a * mean - b * own) / ties.first[0];
    const double rate = weight * partial.emphasis(time) / total;
    steps(0, time) = rate * ties.first[0];
    relief(0, time) = rate * ties.first[1];
    if (!with_scores) return;
    steps.col(time).tail(size) = rate * (a * mean - b * own);
    relief.col(time).tail(size) = rate * (b * mean - c * own);
  });
  const Matrix sums = partial.accumulate(steps, relief);
  const Matrix exposure = sums.topRows(1);
  sweep(model, {}, [&](Block& block, Sums&) {
    const Eigen::Index count = block.rows.count;
    block.set_indexes(partial.coefficients());
    partial.fill_residuals(block, exposure);
    auto residuals = parts.residuals.segment(block.rows.first, count);
    residuals = Eigen::Map<const Vector>(block.slope[0], count);
    if (!with_scores) return;
    auto scores = parts.scores.middleRows(block.rows.first, count);
    for (Eigen::Index j = 0; j < size; ++j) {
      std::fill_n(block.spare[0], block.padded, 0.0);
      block.pool(0).add_index(map.col(j).data(), block.spare[0]);
      scores.col(j) = Eigen::Map<const Vector>(block.spare[0], count)
                          .cwiseProduct(residuals);
    }
    partial.for_each_piece(
        block, [&](const std::array<int, kBlockRows>& slots) {
          for (int i = 0; i < count; ++i) {
            const int time = risk.slot_time[slots[i]];
            scores.row(i) += block.value[0][i] * sums.col(slots[i]).tail(size);
            if (risk.slot_is_event[slots[i]] == 0) continue;
            scores.row(i) -=
                partial.emphasis(time) * parts.event_means.col(time);
          }
        });
  });
  return parts;
}

}  // namespace socreg
