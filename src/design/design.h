// A recipe for a model matrix that is never built.
//
// A pass works on the design's pool of columns, in this order:
//   cells     one indicator for each cell of a many-levelled term, times that
//             term's numbers; a row touches one cell, so these are summed by
//             code
//   dense     products of the data's vectors, less their centres
//   derived   the basis's replacements, combined from the columns above
// to_pool() then applies the contrasts and the basis to the small result.
#pragma once

#include <vector>

#include "design/basis.h"
#include "design/source.h"

namespace socreg {

// A numeric variable has `columns`. A categorical one has `codes`, and a
// `coding` with one row per level and one column per contrast.
struct Variable {
  std::vector<Source> columns;
  const int* codes = nullptr;
  int first_code = 1;
  Sparse coding;

  bool is_categorical() const { return codes != nullptr; }
  int levels() const { return static_cast<int>(coding.rows()); }
  int width() const {
    return is_categorical() ? static_cast<int>(coding.cols()) : length(columns);
  }
};

// The variables multiplied in one term. The intercept has none.
using Term = std::vector<Variable>;

struct DenseColumn {
  Product product;
  int model_column;
};

struct CellGroup {
  struct Digit {
    const int* codes;
    int first_code;
    int place;
  };
  std::vector<Digit> digits;  // a row's cell, in mixed radix
  Product product;
  int first_cell;
  int cells;
};

class Design {
 public:
  explicit Design(const std::vector<Term>& terms);

  void set_basis(Basis basis);
  // A plain basis with each dense column centred, if there is an intercept.
  Basis centred_basis(const std::vector<std::ptrdiff_t>& sample_rows) const;

  const Basis& basis() const { return basis_; }
  bool has_intercept() const { return has_intercept_; }
  int model_columns() const { return static_cast<int>(expansion_.cols()); }
  int cells() const { return cells_; }
  int pool_size() const { return static_cast<int>(to_pool_.rows()); }
  const std::vector<CellGroup>& groups() const { return groups_; }
  const std::vector<DenseColumn>& dense() const { return dense_; }
  // Each derived column's weights on the cells and dense columns.
  const std::vector<Vector>& derived() const { return derived_; }
  // Maps working coefficients to coefficients of the pool.
  const Sparse& to_pool() const { return to_pool_; }

 private:
  void add_dense(const Term& term, int first_column, int columns);
  void add_cells(const Term& term, int first_column, int columns, int cells,
                 Entries& entries);

  bool has_intercept_;
  int cells_ = 0;
  std::vector<CellGroup> groups_;
  std::vector<DenseColumn> dense_;
  std::vector<Vector> derived_;
  Sparse expansion_;  // the model's columns in terms of cells and dense columns
  Sparse to_pool_;
  Basis basis_;
};

// The median of a product over a few rows. As a centre it is never further
// than one SD from the mean, ignores outliers, and keeps whole numbers whole.
double sample_median(const Product& product,
                     const std::vector<std::ptrdiff_t>& sample_rows);

}  // namespace socreg
