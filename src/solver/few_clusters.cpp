#include "solver/few_clusters.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

namespace socreg {
namespace {

// A leverage this close to 0 or 1 is that but for rounding.
constexpr double kLeastLeverage = 1e-13;
constexpr double kLeastResidualShare = 1e-9;

// Orthonormal columns that span x's. The cost falls with the rank, which is low
// in a small cluster.
Matrix span_of(Matrix x) {
  Matrix span(x.rows(), std::min(x.rows(), x.cols()));
  const double least = 1e-26 * x.squaredNorm();
  Eigen::Index rank = 0;
  for (Eigen::Index pivot = 0; rank < span.cols(); ++rank) {
    if (!(x.colwise().squaredNorm().maxCoeff(&pivot) > least)) break;
    Vector next = x.col(pivot);
    next -= span.leftCols(rank) * (span.leftCols(rank).transpose() * next);
    span.col(rank) = next.normalized();
    x -= span.col(rank) * (span.col(rank).transpose() * x);
  }
  return span.leftCols(rank);
}

// An observed information can leave a cluster with a leverage above 1.
double inflation(const double leverage) {
  const double share = std::abs(1 - leverage);
  return share < kLeastResidualShare ? 0 : 1 / std::sqrt(share);
}

struct OneCluster {
  Vector score;
  Matrix directions;
  Vector values;
};

// `lift` has a column for each pool column: its image in the new basis.
OneCluster adjust(ClusterSums& sums, const Matrix& lift) {
  const int size = length(sums.columns);
  if (size > kMostClusterColumns) throw std::length_error("wide cluster");
  Matrix own(lift.rows(), size);
  for (int k = 0; k < size; ++k) own.col(k) = lift.col(sums.columns[k]);
  OneCluster cluster{own * sums.score, {}, {}};
  // Columns of one length, so that the rank does not depend on their units.
  const Vector lengths = own.colwise().norm();
  for (int k = 0; k < size; ++k) own.col(k).normalize();
  Matrix& information = sums.information;
  information = lengths.asDiagonal() * information * lengths.asDiagonal();
  const Matrix span = span_of(own * span_of(information));
  if (span.cols() == 0) return cluster;

  const Matrix half = own.transpose() * span;
  const Eigen::SelfAdjointEigenSolver<Matrix> parts(
      Matrix(half.transpose() * information * half));
  const Matrix directions = span * parts.eigenvectors();
  const Vector& values = parts.eigenvalues();
  const Vector gains = values.unaryExpr(&inflation).array() - 1;
  cluster.score +=
      directions * gains.cwiseProduct(directions.transpose() * cluster.score);
  const Eigen::Index kept = (values.array() > kLeastLeverage).count();
  cluster.directions = directions.rightCols(kept);
  cluster.values = values.tail(kept).unaryExpr([](const double value) {
    return inflation(value) == 0 ? 1 : std::min(value, 1 - 1e-4 * (value > 1));
  });
  return cluster;
}

// The sum of the variances of the elements that one pair of clusters adds.
double spread(const Eigen::Ref<const Matrix>& block) {
  return block.cwiseProduct(block.transpose()).sum() +
         block.trace() * block.trace();
}

// The spread over every pair of a cluster on the left and one on the right.
double spread_between(const Eigen::Ref<const Matrix>& left,
                      const Eigen::Ref<const Matrix>& right, const int size) {
  const Matrix products = left.transpose() * right;
  if (size == 1) return 2 * products.squaredNorm();
  double total = 0;
  for (Eigen::Index j = 0; j < products.cols(); j += size) {
    for (Eigen::Index i = 0; i < products.rows(); i += size) {
      total += spread(products.block(i, j, size, size));
    }
  }
  return total;
}

// The same over all pairs, from the lower triangle of the sum of the clusters'
// outer products, each with its columns set end to end.
double spread_within(const Matrix& lower, const int size) {
  const Matrix sums = lower.selfadjointView<Eigen::Lower>();
  const Eigen::Index rows = sums.rows() / size;
  double total = sums.squaredNorm();
  for (int s = 0; s < size; ++s) {
    for (int t = 0; t < size; ++t) {
      total += sums.block(s * rows, t * rows, rows, rows)
                   .cwiseProduct(sums.block(t * rows, s * rows, rows, rows))
                   .sum();
    }
  }
  return total;
}

// One test's contrasts as each cluster sees them.
class Loadings {
 public:
  Loadings(const ClusterLeverages& leverages,
           const Eigen::Ref<const Matrix>& contrasts)
      : leverages_(leverages) {
    const auto values = leverages.values.array();
    shares_ = (values < 1).select(values.sqrt(), 0).matrix().asDiagonal() *
              (leverages.directions.transpose() * contrasts);
    const Eigen::SelfAdjointEigenSolver<Matrix> total(
        Matrix(shares_.transpose() * shares_));
    shares_ *= total.operatorInverseSqrt();
    pulls_ = (values < 1).select((values / (1 - values)).sqrt(), 0);
  }

  double own_spread(const int g) const {
    return spread(rows(shares_, g).transpose() * rows(shares_, g));
  }

  // How the cluster's error reaches the other clusters' residuals.
  Matrix reach(const int g) const {
    return leverages_.directions.middleCols(first(g), rank(g)) *
           (pulls_.segment(first(g), rank(g)).asDiagonal() * rows(shares_, g));
  }

  double largest_pull(const int g) const {
    return rank(g) == 0 ? 0 : pulls_.segment(first(g), rank(g)).maxCoeff();
  }

 private:
  int first(const int g) const { return g == 0 ? 0 : leverages_.ends[g - 1]; }
  int rank(const int g) const { return leverages_.ends[g] - first(g); }
  Eigen::Block<const Matrix> rows(const Matrix& x, const int g) const {
    return x.middleRows(first(g), rank(g));
  }

  const ClusterLeverages& leverages_;
  Matrix shares_;
  Vector pulls_;
};

// Few clusters are taken pair by pair. Many are summed first, apart from those
// whose own term would swamp the rest.
double one_df(const ClusterLeverages& leverages,
              const Eigen::Ref<const Matrix>& contrasts, Worker& worker) {
  constexpr int kPanel = 128;
  const Loadings loadings(leverages, contrasts);
  const int clusters = length(leverages.ends);
  const int size = static_cast<int>(contrasts.cols());
  const Eigen::Index width = contrasts.size();
  // Among very many, the slightest change the df by a part in a thousand.
  const double slight = std::pow(width, 2) * clusters > 1e9 ? 0.03 : 0;
  std::vector<int> paired;
  std::vector<int> summed;
  double total = 0;
  for (int g = 0; g < clusters; ++g) {
    total += loadings.own_spread(g);
    const double pull = loadings.largest_pull(g);
    if (pull > slight) {
      (clusters <= width || pull > 10 ? paired : summed).push_back(g);
    }
  }
  const auto gather = [&](const int* which, const Eigen::Index count) {
    Matrix reaches(contrasts.rows(), count * size);
    for (Eigen::Index k = 0; k < count; ++k) {
      reaches.middleCols(k * size, size) = loadings.reach(which[k]);
    }
    return reaches;
  };
  const Matrix few = gather(paired.data(), length(paired));
  for (Eigen::Index k = size; k < few.cols() && worker.carry_on(); k += size) {
    total += 2 * spread_between(few.leftCols(k), few.middleCols(k, size), size);
  }
  if (summed.empty()) return size * (size + 1) / total;

  Matrix sums = Matrix::Zero(width, width);
  for (int k = 0; k < length(summed) && worker.carry_on(); k += kPanel) {
    const int count = std::min(kPanel, length(summed) - k);
    const Matrix panel = gather(&summed[k], count);
    sums.selfadjointView<Eigen::Lower>().rankUpdate(
        Eigen::Map<const Matrix>(panel.data(), width, count));
    total += 2 * spread_between(few, panel, size);
    for (Eigen::Index j = 0; j < panel.cols(); j += size) {
      const auto own = panel.middleCols(j, size);
      total -= spread_between(own, own, size);
    }
  }
  return size * (size + 1) / (total + spread_within(sums, size));
}

}  // namespace

AdjustedClusters adjust_clusters(const Model& model, const Vector& working,
                                 const Request information,
                                 const std::vector<int>& steps,
                                 const Clustering& clusters,
                                 const Matrix& root) {
  const Matrix lift = Matrix(to_stacked_pools(model) * root).transpose();
  std::vector<OneCluster> found(clusters.count);
  for_each_cluster(model, working, information, steps, clusters,
                   [&](const int cluster, ClusterSums& sums) {
                     found[cluster] = adjust(sums, lift);
                   });
  AdjustedClusters result{Matrix(lift.rows(), clusters.count), {}};
  ClusterLeverages& all = result.leverages;
  int end = 0;
  for (const OneCluster& cluster : found) {
    all.ends.push_back(end += length(cluster.values));
  }
  all.directions.resize(lift.rows(), end);
  all.values.resize(end);
  for (int g = 0; g < clusters.count; ++g) {
    const OneCluster cluster = std::move(found[g]);
    const int rank = length(cluster.values);
    result.scores.col(g) = cluster.score;
    if (rank == 0) continue;
    all.directions.middleCols(all.ends[g] - rank, rank) = cluster.directions;
    all.values.segment(all.ends[g] - rank, rank) = cluster.values;
  }
  return result;
}

Vector wishart_df(const Runtime& runtime, const ClusterLeverages& leverages,
                  const Matrix& contrasts, const int size) {
  const int tests = static_cast<int>(contrasts.cols()) / size;
  Vector df(tests);
  // A small job is not worth a thread.
  Runtime host = runtime;
  if (leverages.directions.size() * tests < 100000) host.threads = 1;
  in_parallel(host, tests, [&](Worker& worker) {
    for (int test = 0; worker.take(test);) {
      df[test] = one_df(
          leverages,
          contrasts.middleCols(static_cast<Eigen::Index>(test) * size, size),
          worker);
    }
  });
  return df;
}

}  // namespace socreg
