#include "design/design.h"

#include <utility>

namespace socreg {

namespace {

// Up to this many contrasts, vector arithmetic beats summing by code.
constexpr double kMostDenseContrasts = 4;
// Reduced contrasts can leave far more cells than columns.
constexpr double kMostCellsPerContrast = 4;

// Which of each variable's columns a term's column multiplies. As in R's
// model.matrix, the first variable varies fastest.
std::vector<int> split_column(const Term& term, int column) {
  std::vector<int> parts;
  for (const Variable& variable : term) {
    parts.push_back(column % variable.width());
    column /= variable.width();
  }
  return parts;
}

Source contrast_source(const Variable& variable, const int contrast) {
  Source source;
  source.integers = variable.codes;
  source.lookup.resize(variable.first_code + variable.levels());
  for (Sparse::InnerIterator entry(variable.coding, contrast); entry; ++entry) {
    source.lookup[variable.first_code + entry.row()] = entry.value();
  }
  return source;
}

// The cells that one column covers, and its value in each.
using CellValues = std::vector<std::pair<int, double>>;

CellValues cross_with(const CellValues& so_far, const Variable& variable,
                      const int contrast, const int place) {
  CellValues crossed;
  for (Sparse::InnerIterator entry(variable.coding, contrast); entry; ++entry) {
    for (const auto& [cell, value] : so_far) {
      crossed.emplace_back(cell + place * static_cast<int>(entry.row()),
                           value * entry.value());
    }
  }
  return crossed;
}

}  // namespace

Design::Design(const std::vector<Term>& terms)
    : has_intercept_(!terms.empty() && terms[0].empty()) {
  Entries entries;
  int first_column = 0;
  for (const Term& term : terms) {
    int columns = 1;
    double contrasts = 1;
    double cells = 1;
    for (const Variable& variable : term) {
      columns *= variable.width();
      if (!variable.is_categorical()) continue;
      contrasts *= variable.width();
      cells *= variable.levels();
    }
    if (contrasts > kMostDenseContrasts &&
        cells <= kMostCellsPerContrast * contrasts) {
      add_cells(term, first_column, columns, static_cast<int>(cells), entries);
    } else {
      add_dense(term, first_column, columns);
    }
    first_column += columns;
  }
  for (int j = 0; j < length(dense_); ++j) {
    entries.emplace_back(cells_ + j, dense_[j].model_column, 1);
  }
  expansion_ = sparse_from(cells_ + length(dense_), first_column, entries);
  set_basis(Basis::plain(first_column));
}

void Design::add_dense(const Term& term, const int first_column,
                       const int columns) {
  for (int column = 0; column < columns; ++column) {
    const std::vector<int> parts = split_column(term, column);
    Product product;
    for (int k = 0; k < length(term); ++k) {
      product.push_back(term[k].is_categorical()
                            ? contrast_source(term[k], parts[k])
                            : term[k].columns[parts[k]]);
    }
    dense_.push_back({std::move(product), first_column + column});
  }
}

// Makes one group of cells for each combination of the term's numeric columns.
void Design::add_cells(const Term& term, const int first_column,
                       const int columns, const int cells, Entries& entries) {
  const int first_group = length(groups_);
  for (int column = 0; column < columns; ++column) {
    const std::vector<int> parts = split_column(term, column);
    CellGroup group{{}, {}, cells_, cells};
    CellValues values = {{0, 1}};
    int cell_place = 1;
    int group_place = 1;
    int position = first_group;
    for (int k = 0; k < length(term); ++k) {
      const Variable& variable = term[k];
      if (variable.is_categorical()) {
        group.digits.push_back(
            {variable.codes, variable.first_code, cell_place});
        values = cross_with(values, variable, parts[k], cell_place);
        cell_place *= variable.levels();
      } else {
        group.product.push_back(variable.columns[parts[k]]);
        position += group_place * parts[k];
        group_place *= variable.width();
      }
    }
    if (position == length(groups_)) {
      groups_.push_back(std::move(group));
      cells_ += cells;
    }
    for (const auto& [cell, value] : values) {
      entries.emplace_back(groups_[position].first_cell + cell,
                           first_column + column, value);
    }
  }
}

void Design::set_basis(Basis basis) {
  basis_ = std::move(basis);
  derived_.clear();
  const int underived = static_cast<int>(expansion_.rows());
  Entries entries;
  for (int j = 0; j < basis_.rank(); ++j) {
    const auto found = basis_.replaced.find(basis_.kept[j]);
    if (found != basis_.replaced.end()) {
      entries.emplace_back(underived + length(derived_), j, 1);
      derived_.emplace_back(expansion_ * found->second);
      continue;
    }
    for (Sparse::InnerIterator entry(expansion_, basis_.kept[j]); entry;
         ++entry) {
      entries.emplace_back(static_cast<int>(entry.row()), j, entry.value());
    }
  }
  to_pool_ = sparse_from(underived + length(derived_), basis_.rank(), entries);
}

Basis Design::centred_basis(
    const std::vector<std::ptrdiff_t>& sample_rows) const {
  Basis basis = Basis::plain(model_columns());
  for (int j = 1; has_intercept_ && j < length(dense_); ++j) {
    basis.centre[dense_[j].model_column] =
        sample_median(dense_[j].product, sample_rows);
  }
  return basis;
}

double sample_median(const Product& product,
                     const std::vector<std::ptrdiff_t>& sample_rows) {
  if (sample_rows.empty()) return 0;
  std::vector<double> values;
  values.reserve(sample_rows.size());
  for (const std::ptrdiff_t row : sample_rows) {
    values.push_back(product_at(product, row));
  }
  const auto middle = values.begin() + length(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace socreg
