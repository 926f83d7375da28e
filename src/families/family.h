// What a model says about one row, given that row's linear indexes.
#pragma once

#include "kernels/block_shape.h"

namespace socreg {

// The first three give the log likelihood and its slope, and differ in the
// curvature. The rest give a prediction and its slope, and no curvature.
enum class Request {
  kObserved,      // minus the second derivatives
  kExpected,      // the expected information, where the family has one
  kOuterProduct,  // the slope's outer product, averaged over a group's rows
  kMean,
  kConditionalMean,  // given that the case is past its hurdle or inside limits
  kLatentMean,       // before any zeros are changed, or limits applied
  kSelection,        // the probability that a two-part model's condition holds
  kProbability,      // of the response that is given
  kMedian,           // of a duration; the next five are at the time given
  kSurvival,
  kIncidence,
  kHazard,
  kCumulativeHazard,
  kRestrictedMean,
  kLink  // the index that the response numbers, from 0
};

constexpr bool is_prediction(const Request request) {
  return request >= Request::kMean;
}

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
  const double* constants;
};

struct Family {
  const char* name;
  int indexes;  // 0 for one less than there are categories, or as many
  int responses;
  void (*evaluate)(Request request, const FamilyRows& block);
};

}  // namespace socreg
