// R's entry points for reading data columns before a fit.
#include <cstring>
#include <limits>
#include <unordered_map>

#include "bridge.h"
#include "pass/scan.h"

using Rcpp::Named;
using namespace socreg;

namespace {

// code_of(i) is where the code of the i-th value is kept, and holds 0 at first.
template <class CodeOf>
Rcpp::List code_values(const int size, const int most, const CodeOf& code_of) {
  std::vector<int> firsts;
  Rcpp::IntegerVector codes = Rcpp::no_init(size);
  int* const out = codes.begin();
  for (int i = 0; i < size; ++i) {
    int& code = code_of(i);
    if (code == 0) {
      firsts.push_back(i + 1);
      code = length(firsts);
      if (code > most) return Rcpp::List::create(Named("firsts") = firsts);
    }
    out[i] = code;
  }
  return Rcpp::List::create(Named("firsts") = firsts, Named("codes") = codes);
}

// Each Key holds the bits of one value.
template <class Key, class Value>
Rcpp::List code_by_key(const Value* values, const int size, const int most) {
  std::unordered_map<Key, int> seen;
  return code_values(size, most, [&](const int i) -> int& {
    Key key = 0;
    std::memcpy(&key, values + i, sizeof key);
    return seen[key];
  });
}

// Integers in a narrow range index a table, which is quicker than hashing.
Rcpp::List code_integers(const int* values, const int size, const int most) {
  const Digest range =
      available_kernels().front()->digest_integers(values, 0, size);
  const double span = range.highest - range.lowest;
  if (span < 0 || span > size) return code_by_key<int>(values, size, most);
  std::vector<int> table(static_cast<std::size_t>(span) + 2);
  const int lowest = static_cast<int>(range.lowest);
  return code_values(size, most, [&](const int i) -> int& {
    return values[i] == NA_INTEGER ? table.back() : table[values[i] - lowest];
  });
}

}  // namespace

// A row for each column: its range, whether it has a missing value, the two
// halves of its hash, and its checksum. Sixteen digits cannot hold the `probe`,
// so it shows whether the table was saved as text.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix digest(const Rcpp::List& columns) {
  std::vector<DataColumn> views;
  for (SEXP column : columns) {
    views.push_back({view_column(column, 0), Rf_xlength(column)});
  }
  const std::vector<Digest> digests = digest_columns(current_runtime(), views);
  Matrix table(length(digests), 7);
  for (int k = 0; k < length(digests); ++k) {
    const Digest& found = digests[k];
    table.row(k) << found.lowest, found.highest, found.any_missing ? 1.0 : 0.0,
        static_cast<double>(found.hash >> 32),
        static_cast<double>(found.hash & 0xFFFFFFFFU), found.checksum,
        0.30000000000000004;
  }
  Rcpp::NumericMatrix out = wrap_matrix(table);
  out.attr("dimnames") = Rcpp::List::create(
      Rf_getAttrib(columns, R_NamesSymbol),
      Rcpp::CharacterVector{"lowest", "highest", "missing", "hash_high",
                            "hash_low", "checksum", "probe"});
  return out;
}

// The positions of the columns that are of a kind. R would take a call to ask
// about each. Those that are "irregular" are anything but bare numbers or
// TRUE/FALSE values, and a "category" is a factor or such values. Expressions
// are "computed" unless they are names.
// [[Rcpp::export(rng = false)]]
std::vector<int> engine_which(const Rcpp::List& columns,
                              const std::string& kind) {
  using Test = bool (*)(SEXP);
  static const std::map<std::string, Test> tests = {
      {"irregular",
       [](SEXP x) {
         return Rf_isObject(x) != FALSE || Rf_isNumeric(x) == FALSE ||
                Rf_isArray(x) != FALSE;
       }},
      {"computed", [](SEXP x) { return TYPEOF(x) != SYMSXP; }},
      {"factor", [](SEXP x) { return Rf_isFactor(x) != FALSE; }},
      {"category",
       [](SEXP x) {
         return Rf_isFactor(x) != FALSE ||
                (Rf_isLogical(x) != FALSE && Rf_isArray(x) == FALSE);
       }},
      {"labelled", [](SEXP x) {
         return Rf_getAttrib(x, Rf_install("labels")) != R_NilValue;
       }}};
  const Test test = tests.at(kind);
  std::vector<int> positions;
  for (int k = 0; k < columns.size(); ++k) {
    if (test(VECTOR_ELT(columns, k))) positions.push_back(k + 1);
  }
  return positions;
}

// The halves of the hash that fits of format 1 hold, to check them on opening.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_first_format_hash(SEXP x) {
  const Source source = view_column(x, 0);
  std::uint64_t hash = 0;
  for (std::ptrdiff_t i = 0; i < Rf_xlength(x); ++i) {
    const double value =
        source.integers != nullptr && source.integers[i] == NA_INTEGER
            ? __builtin_nan("")
            : source.at(i);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    bits = (bits ^ (bits >> 32)) + i * 0x9E3779B97F4A7C15U;
    hash += bits ^ (bits >> 29);
  }
  return {static_cast<double>(hash >> 32),
          static_cast<double>(hash & 0xFFFFFFFFU)};
}

// The data rows that are complete, and the positions among `rows` of the rest.
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_complete_rows(const Rcpp::List& columns, SEXP rows,
                                const int size) {
  std::vector<Source> sources;
  for (SEXP column : columns) {
    const Variable variable = as_variable(column, size);
    sources.insert(sources.end(), variable.columns.begin(),
                   variable.columns.end());
  }
  const Rows used = as_rows(rows, size);
  const std::vector<char> missing =
      mark_missing(current_runtime(), sources, used);
  const std::ptrdiff_t complete = std::count(missing.begin(), missing.end(), 0);
  Rcpp::IntegerVector kept = Rcpp::no_init(complete);
  Rcpp::IntegerVector dropped = Rcpp::no_init(used.count - complete);
  int* next_kept = kept.begin();
  int* next_dropped = dropped.begin();
  for (std::ptrdiff_t i = 0; i < used.count; ++i) {
    if (missing[i] != 0) {
      *next_dropped++ = static_cast<int>(i + 1);
    } else {
      *next_kept++ = static_cast<int>(used[i] + 1);
    }
  }
  return Rcpp::List::create(Named("kept") = kept, Named("dropped") = dropped);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List engine_tally(SEXP x, SEXP weights, SEXP rows, const int size) {
  const Tally result = tally(*available_kernels().front(), as_source(x, size),
                             as_source(weights, size, 1), as_rows(rows, size));
  return Rcpp::List::create(
      Named("rows") = result.rows, Named("weight") = result.weight,
      Named("total") = result.total, Named("lowest") = result.lowest,
      Named("highest") = result.highest, Named("all_whole") = result.all_whole);
}

// The sum of x for each code from 1 to `count`. Other codes are passed over.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector sum_by_code(SEXP x, const Rcpp::IntegerVector& codes,
                                const int count) {
  const Source source = as_source(x, codes.size(), 1);
  Rcpp::NumericVector sums(count);
  double* const out = sums.begin();
  const int* const at = codes.begin();
  for (std::ptrdiff_t i = 0, size = codes.size(); i < size; ++i) {
    if (at[i] >= 1 && at[i] <= count) out[at[i] - 1] += source.at(i);
  }
  return sums;
}

// Whether each of a factor's codes has a level.
// [[Rcpp::export(rng = false)]]
bool engine_is_sound(SEXP factor) {
  SEXP levels = Rf_getAttrib(factor, R_LevelsSymbol);
  if (TYPEOF(factor) != INTSXP || TYPEOF(levels) != STRSXP) return false;
  const Digest range = digest_columns(
      current_runtime(), {{view_column(factor, 0), Rf_xlength(factor)}})[0];
  return range.lowest >= 1 && range.highest <= Rf_length(levels);
}

// Whether any of the rows has each code from 1 to `levels`.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector engine_used_codes(const Rcpp::IntegerVector& codes,
                                      const int levels, SEXP rows) {
  const Rows used = as_rows(rows, codes.size());
  const int* const values = codes.begin();
  Rcpp::LogicalVector found(levels);
  int* const out = found.begin();
  int unseen = levels;
  for (std::ptrdiff_t i = 0; i < used.count && unseen > 0; ++i) {
    const int code = values[used[i]];
    if (code >= 1 && code <= levels && out[code - 1] == FALSE) {
      out[code - 1] = TRUE;
      --unseen;
    }
  }
  return found;
}

// Numbers the distinct bit patterns of x in order of appearance: `firsts` holds
// where each first stands. It gives up, with no `codes`, after `most` of them.
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_code_values(SEXP x, const int most) {
  const int size = Rf_length(x);
  if (TYPEOF(x) == STRSXP) {
    return code_by_key<std::uintptr_t>(STRING_PTR_RO(x), size, most);
  }
  const Source source = view_column(x, 0);
  return TYPEOF(x) == REALSXP
             ? code_by_key<std::uint64_t>(source.reals, size, most)
             : code_integers(source.integers, size, most);
}

// bit64 stores each integer in the bits of a double.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector engine_from_integer64(const Rcpp::NumericVector& x) {
  Rcpp::NumericVector out = Rcpp::no_init(x.size());
  std::transform(x.begin(), x.end(), out.begin(), [](const double bits) {
    std::int64_t value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value == std::numeric_limits<std::int64_t>::min()
               ? NA_REAL
               : static_cast<double>(value);
  });
  return out;
}
