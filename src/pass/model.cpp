#include "pass/model.h"

namespace socreg {

int Model::first_parameter(const int index) const {
  int first = 0;
  for (int a = 0; a < index; ++a) first += design(a).basis().rank();
  return first;
}

Sparse Model::to_model() const {
  std::vector<const Basis*> bases;
  bases.reserve(indexes.size());
  for (const Index& index : indexes) bases.push_back(&index.design.basis());
  return joint_map(bases);
}

Vector Model::to_working(const Vector& coefficients) const {
  Vector working(parameters());
  int first_row = 0;
  for (int a = 0; a < length(indexes); ++a) {
    const Basis& basis = design(a).basis();
    const int columns = design(a).model_columns();
    working.segment(first_parameter(a), basis.rank()) =
        basis.to_working(coefficients.segment(first_row, columns));
    if (a > 0 && design(0).basis().floats) {
      const Vector shift = design(0).basis().shift();
      working[first_parameter(a)] -=
          basis.uptake * shift.dot(working.head(shift.size()));
    }
    first_row += columns;
  }
  return working;
}

std::vector<Vector> Model::to_pools(const Vector& working) const {
  std::vector<Vector> pools;
  for (int a = 0; a < length(indexes); ++a) {
    const Sparse& map = design(a).to_pool();
    pools.emplace_back(map * working.segment(first_parameter(a), map.cols()));
  }
  return pools;
}

std::vector<Matrix> Model::to_pool_pairs(const Matrix& working) const {
  std::vector<Matrix> pairs;
  for (int a = 0; a < length(indexes); ++a) {
    for (int b = 0; b <= a; ++b) {
      const Sparse& left = design(a).to_pool();
      const Sparse& right = design(b).to_pool();
      const Matrix half =
          left * working.block(first_parameter(a), first_parameter(b),
                               left.cols(), right.cols());
      pairs.emplace_back(half * right.transpose());
    }
  }
  return pairs;
}

Matrix Model::from_pool_pairs(const Matrix* pairs) const {
  Matrix working(parameters(), parameters());
  for (int a = 0; a < length(indexes); ++a) {
    for (int b = 0; b <= a; ++b) {
      const Sparse& left = design(a).to_pool();
      const Sparse& right = design(b).to_pool();
      const Matrix& sums = pairs[pair_position(a, b)];
      Matrix half;
      if (pool_of(a) == pool_of(b)) {
        half = Matrix(sums.selfadjointView<Eigen::Lower>()) * right;
      } else {
        half = sums * right;
      }
      working.block(first_parameter(a), first_parameter(b), left.cols(),
                    right.cols()) = left.transpose() * half;
    }
  }
  return working.selfadjointView<Eigen::Lower>();
}

std::vector<std::ptrdiff_t> Model::sample_rows() const {
  constexpr std::ptrdiff_t kSlices = 31;
  std::vector<std::ptrdiff_t> sample;
  for (std::ptrdiff_t slice = 0; slice < kSlices; ++slice) {
    const std::ptrdiff_t end = rows.count * (slice + 1) / kSlices;
    std::ptrdiff_t i = rows.count * slice / kSlices;
    while (i < end && weights.at(rows[i]) == 0) ++i;
    if (i < end) sample.push_back(rows[i]);
  }
  return sample;
}

}  // namespace socreg
