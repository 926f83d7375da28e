#include "design/pool.h"

#include <cmath>

namespace socreg {

Pool::Pool(const Design& design, const Kernels& kernels)
    : design_(design),
      kernels_(kernels),
      groups_(length(design.groups())),
      dense_(design.pool_size() - design.cells()),
      cell_values_(groups_),
      cells_(design.groups().size() * kBlockRows),
      spare_(1) {}

const int* Pool::cells(const std::ptrdiff_t group) const {
  return cells_.data() + group * kBlockRows;
}

void Pool::load_group(const int group, const Rows& rows) {
  const CellGroup& recipe = design_.groups()[group];
  int* cell = cells_.data() + static_cast<std::ptrdiff_t>(group) * kBlockRows;
  std::fill_n(cell, count_, recipe.first_cell);
  for (const CellGroup::Digit digit : recipe.digits) {
    for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
      cell[i] += digit.place * (digit.codes[rows[i]] - digit.first_code);
    }
  }
  read_product(recipe.product, kernels_, rows, 0, spare_[0],
               cell_values_[group]);
}

void Pool::load(const Rows& rows, const std::ptrdiff_t following) {
  upcoming_.clear();
  count_ = static_cast<int>(rows.count);
  padded_ = rows.padded();
  for (int group = 0; group < groups_; ++group) load_group(group, rows);
  const int underived = length(design_.dense());
  for (int j = 0; j < underived; ++j) {
    const DenseColumn& column = design_.dense()[j];
    if (!column.product.empty())
      upcoming_.push_back(column.product.back().address(following));
    read_product(column.product, kernels_, rows,
                 design_.basis().centre[column.model_column], spare_[0],
                 dense_[j]);
  }
  for (int j = 0; j < length(design_.derived()); ++j) {
    const double* weights = design_.derived()[j].data();
    double* out = dense_[underived + j];
    std::fill_n(out, padded_, 0.0);
    kernels_.combine({dense_[0], underived}, weights + design_.cells(), padded_,
                     out);
    add_cell_index(weights, out);
  }
}

void Pool::add_cell_index(const double* coefficients, double* out) const {
  for (int group = 0; group < groups_; ++group) {
    const int* cell = cells(group);
    const double* value = cell_values_[group];
    for (int i = 0; i < count_; ++i) out[i] += coefficients[cell[i]] * value[i];
  }
}

void Pool::add_index(const double* coefficients, double* out) const {
  kernels_.combine(dense(), coefficients + design_.cells(), padded_, out);
  add_cell_index(coefficients, out);
}

void Pool::add_cell_projection(const double* v, double* out) const {
  for (int group = 0; group < groups_; ++group) {
    const int* cell = cells(group);
    const double* value = cell_values_[group];
    for (int i = 0; i < count_; ++i) out[cell[i]] += value[i] * v[i];
  }
}

void Pool::add_projection(const double* v, double* out) const {
  kernels_.project(dense(), v, padded_, out + design_.cells());
  add_cell_projection(v, out);
}

// This pool's cells against the other's dense columns, and its cells if asked.
void Pool::add_cell_cross(const Pool& other, const double* weight,
                          const bool with_cells, double* out,
                          const std::ptrdiff_t own_stride,
                          const std::ptrdiff_t other_stride) const {
  const Columns columns = other.dense();
  double* const dense_out = out + other.design_.cells() * other_stride;
  for (int group = 0; group < groups_; ++group) {
    const int* cell = cells(group);
    kernels_.multiply(cell_values_[group], weight, 0, padded_, spare_[0]);
    const double* value = spare_[0];
    for (int i = 0; i < count_; ++i) {
      const double scale = value[i];
      const double* x = columns.first + i;
      double* line = dense_out + cell[i] * own_stride;
      for (std::ptrdiff_t j = 0; j < columns.count; ++j) {
        line[j * other_stride] += scale * x[j * kColumnStride];
      }
    }
    if (!with_cells) continue;
    for (int k = &other == this ? group : 0; k < other.groups_; ++k) {
      const int* other_cell = other.cells(k);
      const double* other_value = other.cell_values_[k];
      for (int i = 0; i < count_; ++i) {
        out[cell[i] * own_stride + other_cell[i] * other_stride] +=
            value[i] * other_value[i];
      }
    }
  }
}

void Pool::add_cross(const Pool& other, const double* weight,
                     Matrix& out) const {
  if (out.size() == 0) return;
  const std::ptrdiff_t stride = out.rows();
  if (dense().count > 0 && other.dense().count > 0) {
    kernels_.cross(dense(), other.dense(), weight, padded_,
                   &out(design_.cells(), other.design_.cells()), stride,
                   {upcoming_.data(), &other == this ? length(upcoming_) : 0});
  }
  other.add_cell_cross(*this, weight, true, out.data(), stride, 1);
  if (&other != this) {
    add_cell_cross(other, weight, false, out.data(), 1, stride);
  }
}

void Pool::add_by_code(const double* weight, const int* codes,
                       Matrix& out) const {
  const Columns columns = dense();
  for (int i = 0; i < count_; ++i) {
    // With many codes, each row's line is a miss of the cache.
    const int ahead = codes[std::min(i + 12, count_ - 1)];
    __builtin_prefetch(&out(0, ahead), 1);
    __builtin_prefetch(&out(out.rows() / 2, ahead), 1);
    __builtin_prefetch(&out(out.rows() - 1, ahead), 1);
    double* const line = out.data() + codes[i] * out.rows();
    double* const dense_line = line + design_.cells();
    const double scale = weight[i];
    for (std::ptrdiff_t j = 0; j < columns.count; ++j) {
      dense_line[j] += scale * columns.first[j * kColumnStride + i];
    }
    for (int group = 0; group < groups_; ++group) {
      line[cells(group)[i]] += scale * cell_values_[group][i];
    }
  }
}

void Pool::bilinear(const Pool& other, const Matrix& form, double* out) const {
  std::fill_n(out, padded_, 0.0);
  double* const index = spare_[0];
  for (std::ptrdiff_t j = 0; j < dense().count; ++j) {
    std::fill_n(index, padded_, 0.0);
    other.add_index(form.col(design_.cells() + j).data(), index);
    kernels_.multiply(index, dense_[j], 0, padded_, index);
    const double one = 1;
    kernels_.combine({index, 1}, &one, padded_, out);
  }
  for (int group = 0; group < groups_; ++group) {
    for (int i = 0; i < count_; ++i) {
      const double* line = form.col(cells(group)[i]).data();
      double total = 0;
      for (std::ptrdiff_t j = 0; j < other.dense().count; ++j) {
        total += line[other.design_.cells() + j] * other.dense_[j][i];
      }
      for (int k = 0; k < other.groups_; ++k) {
        total += line[other.cells(k)[i]] * other.cell_values_[k][i];
      }
      out[i] += cell_values_[group][i] * total;
    }
  }
}

void Pool::widen_reach(double* reach) const {
  for (int group = 0; group < groups_; ++group) {
    for (int i = 0; i < count_; ++i) {
      const int cell = cells(group)[i];
      reach[cell] = std::max(reach[cell], std::abs(cell_values_[group][i]));
    }
  }
  for (std::ptrdiff_t j = 0; j < dense().count; ++j) {
    double& entry = reach[design_.cells() + j];
    entry = std::max(entry, kernels_.largest_magnitude(dense_[j], count_));
  }
}

}  // namespace socreg
