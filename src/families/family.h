// What a model says about one row, given that row's linear indexes.
#pragma once

#include "kernels/block_shape.h"

namespace socreg {

// The first three give the log likelihood and its slope, and differ in the
// curvature. The last gives the mean and its slope, and no curvature.
enum class Request {
  kObserved,      // minus the second derivatives
  kExpected,      // the expected information
  kOuterProduct,  // the slope's outer product, averaged over a group's rows
  kMean
};

// The position of indexes a >= b among the columns of a curvature.
constexpr int pair_position(const int a, const int b) {
  return a * (a + 1) / 2 + b;
}

constexpr int pair_count(const int indexes) {
  return pair_position(indexes, 0);
}

// Columns of a block, kColumnStride apart. The results are unweighted.
struct FamilyRows {
  int rows;
  int indexes;
  const double* index;     // one column per index
  const double* response;  // as many columns as the family reads
  double* value;
  double* slope;      // one column per index
  double* curvature;  // one column per pair of indexes
};

struct Family {
  const char* name;
  int indexes;
  int responses;
  void (*evaluate)(Request request, const FamilyRows& block);
};

}  // namespace socreg
