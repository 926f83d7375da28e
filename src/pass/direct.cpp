#include "pass/direct.h"

#include <cmath>
#include <limits>

namespace socreg {

namespace {

constexpr int kTasks = 16;

// The working columns, a column for each row, and what else a risk set needs.
struct Cases {
  explicit Cases(const Model& source)
      : model(source),
        risk(*source.risk),
        columns(source.parameters(), source.rows.count) {
    Model whole = model;
    whole.sample_every = 1;
    sweep(whole, {}, [&](Block& block, Sums&) {
      for (int a = 0; a < block.indexes; ++a) {
        const Matrix map = model.design(a).to_pool();
        for (Eigen::Index j = 0; j < map.cols(); ++j) {
          std::fill_n(block.spare[0], block.padded, 0.0);
          block.pool(a).add_index(map.col(j).data(), block.spare[0]);
          columns.row(model.first_parameter(a) + j)
              .segment(block.rows.first, block.rows.count) =
              Eigen::Map<const Vector>(block.spare[0], block.rows.count);
        }
      }
    });
  }

  const Model& model;
  const RiskSets& risk;
  Matrix columns;
};

// One risk set, with its events first.
struct Members {
  Members(const Cases& cases, const int time, const Vector& working) {
    const Model& model = cases.model;
    std::vector<int> others;
    for (int i = 0; i < model.rows.count; ++i) {
      const std::ptrdiff_t row = model.rows[i];
      if (cases.risk.first[row] > time + 1 || cases.risk.last[row] <= time ||
          model.weights.at(row) == 0) {
        continue;
      }
      const bool ends = cases.risk.last[row] == time + 1 &&
                        cases.risk.slot_is_event[cases.risk.slots[0][row]] != 0;
      (ends ? positions : others).push_back(i);
    }
    events = length(positions);
    if (events > 0)
      positions.insert(positions.end(), others.begin(), others.end());
    const int size = length(positions);
    columns.resize(working.size(), size);
    index.resize(size);
    weights.resize(size);
    counts.resize(size);
    for (int k = 0; k < size; ++k) {
      const std::ptrdiff_t row = model.rows[positions[k]];
      columns.col(k) = cases.columns.col(positions[k]);
      index[k] = model.indexes[0].offset.at(row);
      weights[k] = model.weights.at(row);
      counts[k] = model.counts.at(row);
    }
    if (events == 0) return;
    if (length(model.indexes) > 1) {
      columns.bottomRows(model.design(1).basis().rank()) *=
          cases.risk.clock[time];
    }
    index += columns.transpose() * working;
    // Only differences within a risk set matter.
    Eigen::Index top = 0;
    index.array() -= index.maxCoeff(&top);
    columns.colwise() -= Vector(columns.col(top));
  }

  std::vector<int> positions;
  int events;
  Matrix columns;
  Vector index, weights, counts;
};

// What Efron's or Breslow's rule makes of a risk set.
struct Moments {
  Moments(const Members& set, const bool is_efron)
      : scores(set.weights.cwiseProduct(set.index.array().exp().matrix())),
        total(scores.sum()),
        weight(set.weights.head(set.events).sum()),
        mean(set.columns * scores / total),
        own(set.columns.leftCols(set.events) * scores.head(set.events) / total),
        ties(set.counts.head(set.events).sum(),
             scores.head(set.events).sum() / total, is_efron) {}

  Vector scores;
  double total, weight;
  Vector mean, own;
  Ties ties;
};

void add_approximate(const Members& set, const bool is_efron, Totals& totals) {
  const Moments at(set, is_efron);
  const auto [a, b, c] = at.ties.second;
  Vector expected = at.scores * (at.weight * at.ties.first[0] / at.total);
  expected.head(set.events) *= 1 - at.ties.first[1] / at.ties.first[0];
  totals.value -= at.weight * (std::log(at.total) + at.ties.log_share);
  totals.gradient -= set.columns * expected;
  totals.information +=
      set.columns * expected.asDiagonal() * set.columns.transpose() -
      at.weight * (at.mean * (a * at.mean - b * at.own).transpose() -
                   at.own * (b * at.mean - c * at.own).transpose());
}

// The sum over every way of choosing as many cases as had the event (Gail,
// Lubin and Rubinstein 1981). For each number chosen, it keeps that sum's
// logarithm, and the mean and covariance of the chosen cases' total.
void add_exact(const Members& set, Worker& worker, Totals& totals) {
  const int chosen =
      static_cast<int>(std::round(set.counts.head(set.events).sum()));
  const Eigen::Index size = set.columns.rows();
  std::vector<double> logs(chosen + 1,
                           -std::numeric_limits<double>::infinity());
  logs[0] = 0;
  Matrix means = Matrix::Zero(size, chosen + 1);
  std::vector<Matrix> spreads(chosen + 1, Matrix::Zero(size, size));
  Vector gap(size);
  int seen = 0;
  for (int k = 0; k < length(set.positions) && worker.carry_on(); ++k) {
    for (int copy = 0; copy < std::round(set.counts[k]); ++copy) {
      seen = std::min(seen + 1, chosen);
      for (int j = seen; j > 0; --j) {
        const double with = logs[j - 1] + set.index[k];
        const double odds = std::exp(-std::abs(with - logs[j]));
        const double share = (with > logs[j] ? 1 : odds) / (1 + odds);
        const double rest = (with > logs[j] ? odds : 1) / (1 + odds);
        logs[j] = std::max(with, logs[j]) + std::log1p(odds);
        gap = means.col(j - 1) + set.columns.col(k) - means.col(j);
        spreads[j] = rest * spreads[j] + share * spreads[j - 1];
        spreads[j].noalias() += share * rest * gap * gap.transpose();
        means.col(j) += share * gap;
      }
    }
  }
  totals.value -= logs[chosen];
  totals.gradient -= means.col(chosen);
  totals.information += spreads[chosen];
}

}  // namespace

Totals evaluate_direct(const Model& model, const Vector& working) {
  const Cases cases(model);
  const Eigen::Index size = working.size();
  Totals totals{0, 0, Vector::Zero(size), Matrix::Zero(size, size)};
  std::vector<Totals> parts(kTasks, totals);
  in_parallel(model.runtime, kTasks, [&](Worker& worker) {
    for (int task = 0; worker.take(task);) {
      for (int time = task; time < cases.risk.times && worker.carry_on();
           time += kTasks) {
        const Members set(cases, time, working);
        if (set.events == 0) continue;
        Totals& part = parts[task];
        const auto weights = set.weights.head(set.events);
        part.value += weights.dot(set.index.head(set.events));
        part.gradient += set.columns.leftCols(set.events) * weights;
        if (cases.risk.is_exact) {
          add_exact(set, worker, part);
        } else {
          add_approximate(set, cases.risk.is_efron, part);
        }
      }
    }
  });
  for (const Totals& part : parts) {
    totals.value += part.value;
    totals.gradient += part.gradient;
    totals.information += part.information;
  }
  for (int i = 0; i < model.rows.count; ++i) {
    totals.weight += model.weights.at(model.rows[i]);
  }
  return totals;
}

PartialParts direct_parts(const Model& model, const Vector& working) {
  const Cases cases(model);
  PartialParts parts;
  parts.residuals.setZero(model.rows.count);
  parts.scores.setZero(model.rows.count, working.size());
  for (int time = 0; time < cases.risk.times; ++time) {
    model.runtime.poll();
    const Members set(cases, time, working);
    if (set.events == 0) continue;
    const Moments at(set, cases.risk.is_efron);
    const auto [a, b, c] = at.ties.second;
    const auto [whole, lost] = at.ties.first;
    const Vector centres[] = {a * at.mean - b * at.own,
                              (a - b) * at.mean - (b - c) * at.own};
    for (int k = 0; k < length(set.positions); ++k) {
      const int ends = k < set.events ? 1 : 0;
      const double rate = std::exp(set.index[k]) * at.weight / at.total;
      const double residual = ends - rate * (whole - ends * lost);
      parts.residuals[set.positions[k]] += residual;
      parts.scores.row(set.positions[k]) +=
          residual * set.columns.col(k) + rate * centres[ends] -
          ends * (whole * at.mean - lost * at.own);
    }
  }
  return parts;
}

}  // namespace socreg
