// A design's pool of columns, Z, on one block of rows, and the products that a
// pass needs from it. Row vectors are block columns, padding included. Matrices
// and coefficients have one entry for each pool column.
#pragma once

#include <vector>

#include "design/column_buffer.h"
#include "design/design.h"

namespace socreg {

class Pool {
 public:
  Pool(const Design& design, const Kernels& kernels);

  // `following` is the first data row of the block that will be loaded next.
  void load(const Rows& rows, std::ptrdiff_t following = 0);

  // out += Z coefficients.
  void add_index(const double* coefficients, double* out) const;
  // out += Z' v.
  void add_projection(const double* v, double* out) const;
  // out += Z' diag(weight) Other; the lower triangle only, if other is this
  // pool.
  void add_cross(const Pool& other, const double* weight, Matrix& out) const;
  // Adds each row of Z, times its weight, to the column of `out` that its code
  // numbers.
  void add_by_code(const double* weight, const int* codes, Matrix& out) const;
  // out[i] = other_i' form z_i, for each row i.
  void bilinear(const Pool& other, const Matrix& form, double* out) const;
  // Raises each entry to the largest magnitude of its column on these rows.
  void widen_reach(double* reach) const;

  // The two halves of add_index and add_projection, for exact arithmetic.
  Columns dense() const { return dense_.all(); }
  void add_cell_index(const double* coefficients, double* out) const;
  void add_cell_projection(const double* v, double* out) const;

 private:
  const int* cells(std::ptrdiff_t group) const;
  void load_group(int group, const Rows& rows);
  void add_cell_cross(const Pool& other, const double* weight, bool with_cells,
                      double* out, std::ptrdiff_t own_stride,
                      std::ptrdiff_t other_stride) const;

  const Design& design_;
  const Kernels& kernels_;
  int groups_;
  int count_ = 0;
  int padded_ = 0;
  ColumnBuffer dense_;        // the dense and derived columns
  ColumnBuffer cell_values_;  // for each group, a row's value in its own cell
  std::vector<int> cells_;    // for each group, the pool column of that cell
  ColumnBuffer spare_;
  std::vector<std::uintptr_t> upcoming_;
};

}  // namespace socreg
