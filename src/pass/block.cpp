#include "pass/block.h"

namespace socreg {

Block::Block(const Model& source)
    : model(source),
      kernels(*source.runtime.kernels),
      indexes(length(source.indexes)),
      weight(1),
      response(length(source.responses)),
      index(indexes),
      value(1),
      slope(indexes),
      curvature(pair_count(indexes)),
      covariance(pair_count(indexes)),
      spare(2),
      pools_(indexes) {
  for (int a = 0; a < indexes; ++a) {
    if (model.pool_of(a) == a) pools_[a].emplace(model.design(a), kernels);
  }
}

void Block::load(const Rows& next) {
  rows = next;
  padded = rows.padded();
  const std::ptrdiff_t following = model.rows[std::min(
      rows.first + static_cast<std::ptrdiff_t>(model.sample_every) * kBlockRows,
      model.rows.count - 1)];
  for (std::optional<Pool>& own : pools_) {
    if (own) own->load(rows, following);
  }
  // The padding gets weight 0, which keeps it out of every sum.
  model.weights.read(kernels, rows, 0, weight[0]);
  for (int k = 0; k < length(model.responses); ++k) {
    model.responses[k].read(kernels, rows, 0, response[k]);
  }
}

void Block::set_indexes(const std::vector<Vector>& coefficients) {
  for (int a = 0; a < indexes; ++a) {
    model.indexes[a].offset.read(kernels, rows, 0, index[a]);
    pool(a).add_index(coefficients[a].data(), index[a]);
  }
}

void Block::choose_index() {
  const int chosen = static_cast<int>(response[0][0]);
  for (int a = 0; a < indexes; ++a) {
    std::fill_n(slope[a], padded, a == chosen ? 1.0 : 0.0);
    if (a == chosen) std::copy_n(index[a], padded, value[0]);
  }
}

void Block::evaluate(const Request request) {
  if (request == Request::kLink) return choose_index();
  model.family->evaluate(
      request, {padded, indexes, index[0], response[0], value[0], slope[0],
                curvature[0], model.constants});
}

void Block::apply_weights() {
  for (const ColumnBuffer* buffer : {&value, &slope, &curvature}) {
    for (std::ptrdiff_t k = 0; k < buffer->all().count; ++k) {
      kernels.weigh(weight[0], padded, (*buffer)[k]);
    }
  }
}

void Block::set_index_covariance(const std::vector<Matrix>& pairs) {
  for (int a = 0; a < indexes; ++a) {
    for (int b = 0; b <= a; ++b) {
      const int pair = pair_position(a, b);
      pool(b).bilinear(pool(a), pairs[pair], covariance[pair]);
    }
  }
}

void Block::leverage(double* out) const {
  std::fill_n(out, padded, 0.0);
  for (int a = 0; a < indexes; ++a) {
    for (int b = 0; b <= a; ++b) {
      const double* information = curvature[pair_position(a, b)];
      const double* variance = covariance[pair_position(a, b)];
      const double times = a == b ? 1 : 2;
      for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
        out[i] += times * information[i] * variance[i];
      }
    }
  }
}

}  // namespace socreg
