#include "bridge.h"

#include <utility>

namespace socreg {

namespace {

void require(const bool condition, const char* what) {
  if (!condition) Rcpp::stop("socreg's engine was given %s", what);
}

// A contrast matrix, or the level that dummy coding omits (0 for none).
Sparse as_coding(SEXP coding, const int levels) {
  Entries entries;
  if (Rf_isMatrix(coding) == FALSE) {
    const int omitted = Rcpp::as<int>(coding) - 1;
    for (int level = 0; level < levels; ++level) {
      if (level != omitted) entries.emplace_back(level, length(entries), 1);
    }
    return sparse_from(levels, length(entries), entries);
  }
  const Rcpp::NumericMatrix contrasts(coding);
  require(contrasts.nrow() == levels, "contrasts of the wrong size");
  for (int j = 0; j < contrasts.ncol(); ++j) {
    for (int level = 0; level < levels; ++level) {
      const double value = contrasts(level, j);
      if (value != 0) entries.emplace_back(level, j, value);
    }
  }
  return sparse_from(levels, contrasts.ncol(), entries);
}

Basis as_basis(SEXP list, const int columns) {
  Basis basis{as_vector(element(list, "centre"), columns), {}, {}};
  for (const int column : Rcpp::IntegerVector(element(list, "kept"))) {
    require(column >= 1 && column <= columns, "a basis of another design");
    basis.kept.push_back(column - 1);
  }
  basis.floats = element(list, "floats") != R_NilValue;
  SEXP uptake = element(list, "uptake");
  if (uptake != R_NilValue) basis.uptake = Rf_asReal(uptake);
  const Rcpp::IntegerVector replaced = element(list, "replaced");
  const Vector weights =
      as_vector(element(list, "weights"), replaced.size() * columns);
  for (Eigen::Index k = 0; k < replaced.size(); ++k) {
    basis.replaced[replaced[k] - 1] = weights.segment(k * columns, columns);
  }
  return basis;
}

Index as_index(SEXP list, const std::ptrdiff_t size) {
  std::vector<Term> terms;
  for (SEXP term : Rcpp::List(element(list, "terms"))) {
    require(TYPEOF(term) == VECSXP || term == R_NilValue,
            "a term that is not a list");
    terms.emplace_back();
    for (R_xlen_t k = 0; k < Rf_xlength(term); ++k) {
      terms.back().push_back(as_variable(VECTOR_ELT(term, k), size));
    }
  }
  Index index{Design(terms), as_source(element(list, "offset"), size)};
  SEXP basis = element(list, "basis");
  if (basis != R_NilValue) {
    index.design.set_basis(as_basis(basis, index.design.model_columns()));
  }
  return index;
}

bool has_same_columns(SEXP a, SEXP b) {
  return R_compute_identical(element(a, "terms"), element(b, "terms"), 0) !=
             FALSE &&
         R_compute_identical(element(a, "basis"), element(b, "basis"), 0) !=
             FALSE;
}

}  // namespace

SEXP element(SEXP list, const std::string_view name) {
  require(TYPEOF(list) == VECSXP, "something other than a list");
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (name == CHAR(STRING_ELT(names, i))) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

Source view_column(SEXP x, const std::ptrdiff_t from) {
  Source source;
  if (TYPEOF(x) == REALSXP) {
    source.reals = REAL_RO(x) + from;
  } else {
    require(TYPEOF(x) == INTSXP || TYPEOF(x) == LGLSXP, "a non-numeric column");
    source.integers =
        (TYPEOF(x) == INTSXP ? INTEGER_RO(x) : LOGICAL_RO(x)) + from;
  }
  return source;
}

Variable as_variable(SEXP x, const std::ptrdiff_t size) {
  Variable variable;
  if (TYPEOF(x) != VECSXP) {
    const int columns = Rf_isMatrix(x) == FALSE ? 1 : Rf_ncols(x);
    require(Rf_xlength(x) == size * columns, "a column of the wrong length");
    for (int j = 0; j < columns; ++j) {
      variable.columns.push_back(view_column(x, j * size));
    }
    return variable;
  }
  SEXP codes = element(x, "codes");
  variable.codes = view_column(codes, 0).integers;
  require(variable.codes != nullptr && Rf_xlength(codes) == size, "bad codes");
  variable.first_code = TYPEOF(codes) == LGLSXP ? 0 : 1;
  variable.coding =
      as_coding(element(x, "coding"), Rf_asInteger(element(x, "levels")));
  return variable;
}

Source as_source(SEXP x, const std::ptrdiff_t size, const double absent) {
  if (x != R_NilValue && Rf_xlength(x) != 1) {
    require(Rf_xlength(x) == size, "a vector of the wrong length");
    return view_column(x, 0);
  }
  Source source;
  source.constant = x == R_NilValue ? absent : view_column(x, 0).at(0);
  return source;
}

Rows as_rows(SEXP numbers, const std::ptrdiff_t size) {
  if (numbers == R_NilValue) return {nullptr, 0, size};
  require(TYPEOF(numbers) == INTSXP, "rows that are not integers");
  const Rows rows{INTEGER_RO(numbers), 0, Rf_xlength(numbers)};
  const Digest range =
      available_kernels().front()->digest_integers(rows.numbers, 0, rows.count);
  require(!range.any_missing && range.lowest >= 1 &&
              range.highest <= static_cast<double>(size),
          "rows outside the data");
  return rows;
}

Model as_model(SEXP model) {
  const int size = Rf_asInteger(element(model, "size"));
  const Runtime runtime = current_runtime();
  Model result{
      runtime,
      &find_family(*runtime.kernels, CHAR(Rf_asChar(element(model, "family")))),
      {},
      {},
      as_source(element(model, "weights"), size, 1),
      as_source(element(model, "counts"), size, 1),
      as_rows(element(model, "rows"), size),
      Rf_asInteger(element(model, "sample_every"))};
  const Rcpp::List indexes(element(model, "indexes"));
  for (SEXP index : indexes) {
    result.indexes.push_back(as_index(index, size));
    for (int a = length(result.indexes) - 2; a >= 0; --a) {
      if (has_same_columns(index, indexes[a])) result.indexes.back().twin = a;
    }
  }
  for (SEXP response : Rcpp::List(element(model, "responses"))) {
    result.responses.push_back(as_source(response, size));
  }
  require((result.family->indexes == 0
               ? !result.indexes.empty()
               : length(result.indexes) == result.family->indexes) &&
              (result.family->indexes == 0
                   ? length(result.responses) >= result.family->responses
                   : length(result.responses) == result.family->responses),
          "a model that does not suit its family");
  SEXP constants = element(model, "constants");
  if (constants != R_NilValue)
    result.constants = view_column(constants, 0).reals;
  SEXP risk = element(model, "risk");
  if (risk != R_NilValue) result.risk = as_risk_sets(risk, size);
  return result;
}

Sparse as_basis_map(SEXP model) {
  std::vector<Basis> bases;
  for (SEXP index : Rcpp::List(element(model, "indexes"))) {
    SEXP basis = element(index, "basis");
    bases.push_back(basis != R_NilValue
                        ? as_basis(basis, Rf_length(element(basis, "centre")))
                        : as_index(index, Rf_asInteger(element(model, "size")))
                              .design.basis());
  }
  std::vector<const Basis*> each;
  each.reserve(bases.size());
  for (const Basis& basis : bases) each.push_back(&basis);
  return joint_map(each);
}

Request as_request(const std::string& name) {
  static const std::map<std::string, Request> requests = {
      {"observed", Request::kObserved},
      {"expected", Request::kExpected},
      {"outer_product", Request::kOuterProduct},
      {"mean", Request::kMean},
      {"conditional", Request::kConditionalMean},
      {"latent", Request::kLatentMean},
      {"selection", Request::kSelection},
      {"probability", Request::kProbability},
      {"median", Request::kMedian},
      {"survival", Request::kSurvival},
      {"incidence", Request::kIncidence},
      {"hazard", Request::kHazard},
      {"cumulative_hazard", Request::kCumulativeHazard},
      {"restricted_mean", Request::kRestrictedMean},
      {"link", Request::kLink}};
  return requests.at(name);
}

Vector as_vector(const Rcpp::NumericVector& x, const std::ptrdiff_t size) {
  require(x.size() == size, "parameters of the wrong length");
  return Eigen::Map<const Vector>(x.begin(), size);
}

Matrix as_square(const Rcpp::NumericVector& x, const std::ptrdiff_t size) {
  require(x.size() == size * size, "a matrix of the wrong size");
  return Eigen::Map<const Matrix>(x.begin(), size, size);
}

Vector as_working(const Model& model, const Rcpp::NumericVector& coefficients) {
  int columns = 0;
  for (const Index& index : model.indexes) {
    columns += index.design.model_columns();
  }
  return model.to_working(as_vector(coefficients, columns));
}

Rcpp::NumericVector wrap_vector(const Vector& x) {
  return {x.data(), x.data() + x.size()};
}

Rcpp::NumericMatrix wrap_matrix(const Matrix& x) {
  return {static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.data()};
}

Rcpp::NumericMatrix wrap_columns(const std::map<int, Vector>& columns,
                                 const int size) {
  Matrix matrix(size, length(columns));
  Eigen::Index k = 0;
  for (const auto& column : columns) matrix.col(k++) = column.second;
  return wrap_matrix(matrix);
}

Rcpp::List wrap_basis(const Basis& basis) {
  std::vector<int> kept = basis.kept;
  for (int& column : kept) ++column;
  std::vector<int> replaced;
  replaced.reserve(basis.replaced.size());
  for (const auto& column : basis.replaced)
    replaced.push_back(column.first + 1);
  return Rcpp::List::create(
      Rcpp::Named("centre") = wrap_vector(basis.centre),
      Rcpp::Named("kept") = kept, Rcpp::Named("replaced") = replaced,
      Rcpp::Named("weights") =
          wrap_columns(basis.replaced, length(basis.centre)));
}

}  // namespace socreg
