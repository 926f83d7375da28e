#include "design/basis.h"

#include <numeric>

namespace socreg {

Basis Basis::plain(const int columns) {
  Basis basis{Vector::Zero(columns), std::vector<int>(columns), {}};
  std::iota(basis.kept.begin(), basis.kept.end(), 0);
  return basis;
}

Sparse Basis::combinations() const {
  Sparse matrix(length(centre), rank());
  matrix.reserve(rank());
  for (int j = 0; j < rank(); ++j) {
    matrix.startVec(j);
    const auto found = replaced.find(kept[j]);
    if (found == replaced.end()) {
      matrix.insertBack(kept[j], j) = 1;
      continue;
    }
    for (int k = 0; k <= kept[j]; ++k) {
      if (found->second[k] != 0) matrix.insertBack(k, j) = found->second[k];
    }
  }
  matrix.finalize();
  return matrix;
}

Sparse Basis::to_model() const {
  Sparse map = combinations();
  if (floats) return map;
  const Vector shift = map.transpose() * centre;
  Sparse intercept(length(centre), rank());
  intercept.reserve(rank());
  for (int j = 0; j < rank(); ++j) {
    intercept.startVec(j);
    if (shift[j] != 0) intercept.insertBack(0, j) = shift[j];
  }
  intercept.finalize();
  return map - intercept;
}

// Back substitution: the kept rows of to_model() are unit upper triangular.
Vector Basis::to_working(Vector coefficients) const {
  const Sparse map = to_model();
  Vector working(rank());
  for (int j = rank() - 1; j >= 0; --j) {
    working[j] = coefficients[kept[j]];
    for (Sparse::InnerIterator entry(map, j); entry; ++entry) {
      coefficients[entry.row()] -= entry.value() * working[j];
    }
  }
  return working;
}

Sparse joint_map(const std::vector<const Basis*>& bases) {
  if (bases.size() == 1) return bases[0]->to_model();
  Entries entries;
  int first_row = 0;
  int first = 0;
  for (const Basis* basis : bases) {
    const Sparse map = basis->to_model();
    for (int j = 0; j < map.cols(); ++j) {
      for (Sparse::InnerIterator entry(map, j); entry; ++entry) {
        entries.emplace_back(first_row + static_cast<int>(entry.row()),
                             first + j, entry.value());
      }
    }
    if (basis != bases[0] && bases[0]->floats) {
      const Vector shift = bases[0]->shift();
      for (int j = 0; j < length(shift); ++j) {
        entries.emplace_back(first_row, j, basis->uptake * shift[j]);
      }
    }
    first_row += length(basis->centre);
    first += basis->rank();
  }
  return sparse_from(first_row, first, entries);
}

}  // namespace socreg
