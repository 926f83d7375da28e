// The Eigen types that the engine uses.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <vector>

namespace socreg {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;
using Entries = std::vector<Eigen::Triplet<double>>;

inline Sparse sparse_from(const int rows, const int columns,
                          const Entries& entries) {
  Sparse matrix(rows, columns);
  if (rows > 0 && columns > 0) {
    matrix.setFromTriplets(entries.begin(), entries.end());
  }
  return matrix;
}

template <class Container>
int length(const Container& x) {
  return static_cast<int>(x.size());
}

}  // namespace socreg
