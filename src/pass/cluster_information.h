// Each cluster's own score and information, one cluster at a time.
#pragma once

#include <functional>
#include <vector>

#include "pass/model.h"

namespace socreg {

// A cluster's sums over just the columns that its rows touch, so that a model
// with a dummy for each cluster stays cheap.
struct ClusterSums {
  std::vector<int> columns;  // among the indexes' pools, set end to end
  Vector score;
  Matrix information;
};

struct Clustering {
  const int* codes;  // for each data row, from 1 to `count`
  int count;
};

// Maps working parameters to the coefficients of the pools, set end to end.
Sparse to_stacked_pools(const Model& model);

// Calls visit(cluster, sums) for each cluster, from any thread. Indexes in
// different `steps` share no information.
void for_each_cluster(const Model& model, const Vector& working,
                      Request information, const std::vector<int>& steps,
                      const Clustering& clusters,
                      const std::function<void(int, ClusterSums&)>& visit);

// The sum of each cluster's leverages, which bounds its leverage on any one
// contrast. `bread` is the inverse of that information.
Vector cluster_leverages(const Model& model, const Vector& working,
                         Request information, const Matrix& bread,
                         const Clustering& clusters);

}  // namespace socreg
