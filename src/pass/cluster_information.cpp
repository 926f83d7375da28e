#include "pass/cluster_information.h"

#include <numeric>
#include <utility>

#include "pass/sweep.h"

namespace socreg {
namespace {

// The rows in order of their clusters, and where each cluster starts.
struct SortedRows {
  std::vector<int> numbers;
  std::vector<int> starts;
};

SortedRows sort_by_cluster(const Rows& rows, const Clustering& clusters) {
  SortedRows sorted{std::vector<int>(rows.count),
                    std::vector<int>(clusters.count + 1)};
  for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
    ++sorted.starts[clusters.codes[rows[i]]];
  }
  std::partial_sum(sorted.starts.begin(), sorted.starts.end(),
                   sorted.starts.begin());
  std::vector<int> next = sorted.starts;
  for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
    sorted.numbers[next[clusters.codes[rows[i]] - 1]++] =
        static_cast<int>(rows[i] + 1);
  }
  return sorted;
}

// One thread's running sums over the pools, for one cluster.
class PoolSums {
 public:
  explicit PoolSums(const Model& model) : model_(model) {
    for (int a = 0; a < length(model.indexes); ++a) {
      const int size = model.design(a).pool_size();
      scores_.emplace_back(Vector::Zero(size));
      reach_.emplace_back(Vector::Zero(size));
      for (int b = 0; b <= a; ++b) {
        pairs_.emplace_back(Matrix::Zero(size, model.design(b).pool_size()));
      }
    }
  }

  void add(const Block& block, const std::vector<int>& steps) {
    for (int a = 0; a < block.indexes; ++a) {
      block.pool(a).widen_reach(reach_[a].data());
      block.pool(a).add_projection(block.slope[a], scores_[a].data());
      for (int b = 0; b <= a; ++b) {
        if (steps[a] != steps[b]) continue;
        const int pair = pair_position(a, b);
        block.pool(a).add_cross(block.pool(b), block.curvature[pair],
                                pairs_[pair]);
      }
    }
  }

  // Hands over the touched part, and leaves it zero for the next cluster.
  void move_to(ClusterSums& sums) {
    touched_.clear();
    sums.columns.clear();
    for (int a = 0, first = 0; a < length(reach_); ++a) {
      for (int j = 0; j < length(reach_[a]); ++j) {
        if (std::exchange(reach_[a][j], 0) == 0) continue;
        touched_.emplace_back(a, j);
        sums.columns.push_back(first + j);
      }
      first += length(reach_[a]);
    }
    const int size = length(touched_);
    sums.score.resize(size);
    sums.information.resize(size, size);
    for (int k = 0; k < size; ++k) {
      sums.score[k] =
          std::exchange(scores_[touched_[k].first][touched_[k].second], 0);
      for (int l = 0; l <= k; ++l) {
        sums.information(k, l) = sums.information(l, k) = entry(k, l);
      }
    }
    for (int k = 0; k < size; ++k) {
      for (int l = 0; l <= k; ++l) entry(k, l) = 0;
    }
  }

 private:
  // Where two indexes share a pool, only the lower triangle is summed.
  double& entry(const int k, const int l) {
    const auto [a, i] = touched_[k];
    const auto [b, j] = touched_[l];
    Matrix& pair = pairs_[pair_position(a, b)];
    return model_.pool_of(a) == model_.pool_of(b) && i < j ? pair(j, i)
                                                           : pair(i, j);
  }

  const Model& model_;
  std::vector<Vector> scores_, reach_;
  Sums pairs_;
  std::vector<std::pair<int, int>> touched_;  // each as its index and column
};

}  // namespace

Sparse to_stacked_pools(const Model& model) {
  Entries entries;
  int first_row = 0;
  for (int a = 0; a < length(model.indexes); ++a) {
    const Sparse& map = model.design(a).to_pool();
    const int first = model.first_parameter(a);
    for (int j = 0; j < map.cols(); ++j) {
      for (Sparse::InnerIterator entry(map, j); entry; ++entry) {
        entries.emplace_back(first_row + static_cast<int>(entry.row()),
                             first + j, entry.value());
      }
    }
    first_row += model.design(a).pool_size();
  }
  return sparse_from(first_row, model.parameters(), entries);
}

void for_each_cluster(const Model& model, const Vector& working,
                      const Request information, const std::vector<int>& steps,
                      const Clustering& clusters,
                      const std::function<void(int, ClusterSums&)>& visit) {
  const SortedRows sorted = sort_by_cluster(model.rows, clusters);
  const std::vector<Vector> coefficients = model.to_pools(working);
  // A task has about as much work as repays starting a thread.
  const std::ptrdiff_t tasks = std::clamp<std::ptrdiff_t>(
      model.rows.count / 8192 + clusters.count / 32, 1, clusters.count);
  in_parallel(model.runtime, static_cast<int>(tasks), [&](Worker& worker) {
    Block block(model);
    PoolSums running(model);
    ClusterSums sums;
    for (int task = 0; worker.take(task);) {
      const auto first = static_cast<std::ptrdiff_t>(task) * clusters.count;
      for (auto cluster = first / tasks;
           cluster < (first + clusters.count) / tasks; ++cluster) {
        const int start = sorted.starts[cluster];
        const Rows rows{sorted.numbers.data(), start,
                        sorted.starts[cluster + 1] - start};
        for (std::ptrdiff_t from = 0; from < rows.count; from += kBlockRows) {
          if (!worker.carry_on()) return;
          block.load(rows.run(from, kBlockRows));
          block.set_indexes(coefficients);
          block.evaluate(information);
          block.apply_weights();
          running.add(block, steps);
        }
        running.move_to(sums);
        visit(static_cast<int>(cluster), sums);
      }
    }
  });
}

Vector cluster_leverages(const Model& model, const Vector& working,
                         const Request information, const Matrix& bread,
                         const Clustering& clusters) {
  const std::vector<Vector> coefficients = model.to_pools(working);
  const std::vector<Matrix> pairs = model.to_pool_pairs(bread);
  const Sums zero = {Matrix::Zero(clusters.count, 1)};
  return sweep(model, zero, [&](Block& block, Sums& out) {
    block.set_indexes(coefficients);
    block.evaluate(information);
    block.apply_weights();
    block.set_index_covariance(pairs);
    block.leverage(block.spare[0]);
    for (std::ptrdiff_t i = 0; i < block.rows.count; ++i) {
      out[0](clusters.codes[block.rows[i]] - 1) += block.spare[0][i];
    }
  })[0];
}

}  // namespace socreg
