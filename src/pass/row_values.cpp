#include "pass/row_values.h"

#include "pass/sweep.h"

namespace socreg {

namespace {

const double* value_variance(const Block& block) {
  double* out = block.spare[0];
  std::fill_n(out, block.padded, 0.0);
  for (int a = 0; a < block.indexes; ++a) {
    for (int b = 0; b <= a; ++b) {
      const double* covariance = block.covariance[pair_position(a, b)];
      for (std::ptrdiff_t i = 0; i < block.rows.count; ++i) {
        out[i] += (a == b ? 1 : 2) * block.slope[a][i] * block.slope[b][i] *
                  covariance[i];
      }
    }
  }
  return out;
}

const double* first_column(const Block& block, const RowValue wanted) {
  switch (wanted) {
    case RowValue::kIndex:
      return block.index[0];
    case RowValue::kValue:
      return block.value[0];
    case RowValue::kSlope:
      return block.slope[0];
    case RowValue::kCurvature:
      return block.curvature[0];
    case RowValue::kValueVariance:
      return value_variance(block);
    case RowValue::kLeverage:
      block.leverage(block.spare[0]);
      break;
  }
  return block.spare[0];
}

}  // namespace

int columns_of(const Model& model, const RowValue wanted) {
  const int indexes = length(model.indexes);
  if (wanted == RowValue::kCurvature) return pair_count(indexes);
  return wanted == RowValue::kIndex || wanted == RowValue::kSlope ? indexes : 1;
}

void fill_row_values(const Model& model, const Vector& working,
                     const Request request, const RowValue wanted,
                     const Matrix& covariance, double* out) {
  const std::vector<Vector> coefficients = model.to_pools(working);
  const std::vector<Matrix> pairs =
      uses_covariance(wanted) ? model.to_pool_pairs(covariance) : Sums();
  const int columns = columns_of(model, wanted);
  sweep(model, {}, [&](Block& block, Sums&) {
    block.set_indexes(coefficients);
    if (wanted != RowValue::kIndex) block.evaluate(request);
    if (uses_covariance(wanted)) block.set_index_covariance(pairs);
    const double* result = first_column(block, wanted);
    for (int k = 0; k < columns; ++k) {
      std::copy_n(result + k * kColumnStride, block.rows.count,
                  out + k * model.rows.count + block.rows.first);
    }
  });
}

}  // namespace socreg
