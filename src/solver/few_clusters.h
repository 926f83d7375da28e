// The CR2 variance (Bell and McCaffrey 2002) and the degrees of freedom of its
// tests (Pustejovsky and Tipton 2018), for any likelihood.
//
// Everything here is in a basis where the whole information is the identity.
#pragma once

#include <vector>

#include "pass/cluster_information.h"

namespace socreg {

// A cluster that touches more columns than this throws std::length_error.
constexpr int kMostClusterColumns = 1000;

// Each cluster's information, as eigenvectors and their eigenvalues, which are
// leverages. A leverage of exactly 1 marks what that cluster alone determines.
struct ClusterLeverages {
  Matrix directions;
  Vector values;
  std::vector<int> ends;  // one past each cluster's last column
};

struct AdjustedClusters {
  Matrix scores;  // each cluster's, times (I - its information)^(-1/2)
  ClusterLeverages leverages;
};

// `root` times its transpose is the inverse information. The other arguments
// are those of for_each_cluster().
AdjustedClusters adjust_clusters(const Model& model, const Vector& working,
                                 Request information,
                                 const std::vector<int>& steps,
                                 const Clustering& clusters,
                                 const Matrix& root);

// The degrees of freedom of the Wishart distribution that matches the variance
// of each `size` consecutive contrasts. For one contrast it is Satterthwaite's.
Vector wishart_df(const Runtime& runtime, const ClusterLeverages& leverages,
                  const Matrix& contrasts, int size);

}  // namespace socreg
