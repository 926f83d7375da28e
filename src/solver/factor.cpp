#include "solver/factor.h"

#include <limits>

namespace socreg {

namespace {

// The columns handled by one matrix product, and between two polls.
constexpr Eigen::Index kPanel = 64;

}  // namespace

double Factor::noise(const int j) const {
  return 256 * std::numeric_limits<double>::epsilon() * gross[j];
}

Vector Factor::solve(const Vector& right) const {
  const Vector parts = directions.transpose() * right;
  return directions * parts.cwiseProduct(precision);
}

Matrix Factor::inverse(const Runtime& runtime) const {
  const Eigen::Index size = precision.size();
  Matrix lower = Matrix::Zero(size, size);
  for (Eigen::Index first = 0; first < size; first += kPanel) {
    runtime.poll();
    const Eigen::Index width = std::min(kPanel, size - first);
    const Eigen::Index end = first + width;
    const Matrix root =
        directions.block(0, first, end, width) *
        precision.segment(first, width).cwiseSqrt().asDiagonal();
    lower.topLeftCorner(end, end).selfadjointView<Eigen::Lower>().rankUpdate(
        root);
  }
  return lower.selfadjointView<Eigen::Lower>();
}

Factor factorise(const Runtime& runtime, const Matrix& cross_products,
                 const Vector& floors) {
  const Eigen::Index size = cross_products.rows();
  const Vector squares = cross_products.diagonal().cwiseAbs();
  Factor factor{Matrix::Identity(size, size), Vector(size), Vector(size),
                Vector::Zero(size)};
  for (Eigen::Index first = 0; first < size; first += kPanel) {
    runtime.poll();
    const Eigen::Index width = std::min(kPanel, size - first);
    auto panel = factor.directions.block(0, first, first + width, width);
    Matrix left = cross_products.block(first, first, width, width);
    if (first > 0) {
      // Take the earlier panels out of this one, all at once.
      const auto earlier = factor.directions.topLeftCorner(first, first)
                               .triangularView<Eigen::Upper>();
      const Matrix shared =
          earlier.transpose() * cross_products.block(0, first, first, width);
      const Matrix slopes = factor.precision.head(first).asDiagonal() * shared;
      left.noalias() -= shared.transpose() * slopes;
      panel.topRows(first).noalias() -= earlier * slopes;
    }
    for (Eigen::Index k = 0; k < width; ++k) {
      const int j = static_cast<int>(first + k);
      const auto direction = panel.col(k).head(j + 1);
      factor.unexplained[j] = left(k, k);
      factor.gross[j] = direction.cwiseAbs2().dot(squares.head(j + 1));
      const double least =
          std::max({factor.noise(j), floors.size() > 0 ? floors[j] : 0,
                    std::numeric_limits<double>::min()});
      if (!(left(k, k) > least)) continue;
      factor.precision[j] = 1 / left(k, k);
      for (Eigen::Index later = k + 1; later < width; ++later) {
        const double slope = left(later, k) / left(k, k);
        panel.col(later).head(j + 1) -= slope * direction;
        left.col(later).tail(width - later) -=
            slope * left.col(k).tail(width - later);
      }
    }
  }
  return factor;
}

}  // namespace socreg
