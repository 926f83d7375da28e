// Working space for a few columns of one block.
#pragma once

#include <cstdint>
#include <memory>

#include "kernels/kernels.h"

namespace socreg {

class ColumnBuffer {
 public:
  explicit ColumnBuffer(const std::ptrdiff_t count)
      : count_(count), storage_(new double[count * kColumnStride + kLine]()) {
    // Vector loads that straddle two cache lines take twice as long.
    const auto address = reinterpret_cast<std::uintptr_t>(storage_.get());
    first_ = storage_.get() + (kLine - address / sizeof(double) % kLine);
  }

  double* operator[](const std::ptrdiff_t column) const {
    return first_ + column * kColumnStride;
  }
  Columns all() const { return {first_, count_}; }

 private:
  static constexpr std::ptrdiff_t kLine = 8;
  std::ptrdiff_t count_;
  std::unique_ptr<double[]> storage_;
  double* first_;
};

}  // namespace socreg
