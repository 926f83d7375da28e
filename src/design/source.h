// Views of the data's own vectors. Nothing here owns or copies a column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "kernels/kernels.h"

namespace socreg {

// The rows of the data that a model uses, or a run of them.
struct Rows {
  const int* numbers = nullptr;  // one-based; null stands for 1, 2, 3, ...
  std::ptrdiff_t first = 0;
  std::ptrdiff_t count = 0;

  // The zero-based data row at position i.
  std::ptrdiff_t operator[](const std::ptrdiff_t i) const {
    return numbers == nullptr ? first + i : numbers[first + i] - 1;
  }
  Rows run(const std::ptrdiff_t from, const std::ptrdiff_t most) const {
    return {numbers, first + from, std::min(most, count - from)};
  }
  // The length of a block's columns, padding included.
  int padded() const {
    return static_cast<int>((count + kRowGroup - 1) / kRowGroup * kRowGroup);
  }
};

// One number for each data row: reals, integers, integer codes looked up in a
// table, or a constant. The rows read must hold no missing value.
struct Source {
  const double* reals = nullptr;
  const int* integers = nullptr;
  std::vector<double> lookup;
  double constant = 0;

  bool is_constant() const { return reals == nullptr && integers == nullptr; }
  // Where a data row lies in memory, or 0 for a constant.
  std::uintptr_t address(std::ptrdiff_t row) const;
  double at(std::ptrdiff_t row) const;
  // Writes each value less `shift`, and then zeros up to rows.padded().
  void read(const Kernels& kernels, const Rows& rows, double shift,
            double* out) const;
};

// The product of its sources, and 1 where there is none.
using Product = std::vector<Source>;

double product_at(const Product& product, std::ptrdiff_t row);

// As Source::read. `spare` is a column of working space.
void read_product(const Product& product, const Kernels& kernels,
                  const Rows& rows, double shift, double* spare, double* out);

}  // namespace socreg
