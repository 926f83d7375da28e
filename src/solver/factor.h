// The one matrix factorisation: Gram-Schmidt carried out on cross-products.
#pragma once

#include <vector>

#include "design/matrix.h"
#include "pass/parallel.h"

namespace socreg {

// Columns are taken in order, as lm takes them. One that the earlier columns
// explain is skipped, and later columns do not use it.
struct Factor {
  // Column j combines columns up to j, with weight 1 on j, into the part of j
  // that the earlier ones leave unexplained. It is upper triangular.
  Matrix directions;
  // The sum of squares of that part, and of the pieces that cancel in it.
  // Their ratio is the factor by which rounding errors grow.
  Vector unexplained;
  Vector gross;
  // 1 / unexplained, and 0 for a skipped column.
  Vector precision;

  bool is_complete() const { return (precision.array() > 0).all(); }
  // The most that rounding can have changed unexplained[j].
  double noise(int j) const;
  Vector solve(const Vector& right) const;
  Matrix inverse(const Runtime& runtime) const;
};

// Skips column j where its unexplained part is lost in rounding, or is at most
// floors[j]. Without floors, is_complete() tells whether the matrix is
// positive definite.
Factor factorise(const Runtime& runtime, const Matrix& cross_products,
                 const Vector& floors = Vector());

}  // namespace socreg
