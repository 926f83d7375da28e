// R's entry points for a design's recipe, whose fields R/design-recipe.R lists.
#include <string>
#include <vector>

#include "bridge.h"

using Rcpp::Named;
using namespace socreg;

namespace {

// A piece of a column's name, which keeps its bytes unless it is marked.
struct Text {
  std::string bytes;
  bool is_marked = false;

  static Text from(SEXP x) {
    const cetype_t encoding = Rf_getCharCE(x);
    const bool is_marked = encoding == CE_UTF8 || encoding == CE_LATIN1;
    return {is_marked ? Rf_translateCharUTF8(x) : CHAR(x), is_marked};
  }
  Text operator+(const Text& other) const {
    return {bytes + other.bytes, is_marked || other.is_marked};
  }
};

Rcpp::CharacterVector wrap_texts(const std::vector<Text>& texts) {
  Rcpp::CharacterVector out(texts.size());
  for (int k = 0; k < length(texts); ++k) {
    SET_STRING_ELT(out, k,
                   Rf_mkCharCE(texts[k].bytes.c_str(),
                               texts[k].is_marked ? CE_UTF8 : CE_NATIVE));
  }
  return out;
}

// The coding of a term's k-th variable, or NULL if it is a number.
SEXP coding_at(SEXP term, const int k) {
  SEXP codings = element(term, "codings");
  return k < Rf_length(codings) ? VECTOR_ELT(codings, k) : R_NilValue;
}

int width_of(SEXP variable, SEXP coding) {
  if (coding != R_NilValue) return Rf_length(element(coding, "names"));
  return Rf_isMatrix(variable) == FALSE ? 1 : Rf_ncols(variable);
}

// What follows a variable's name in the names of its columns.
std::vector<Text> suffixes_of(SEXP variable, SEXP coding) {
  std::vector<Text> suffixes(width_of(variable, coding));
  if (coding == R_NilValue && length(suffixes) == 1) return suffixes;
  SEXP names = coding != R_NilValue
                   ? element(coding, "names")
                   : Rf_GetColNames(Rf_getAttrib(variable, R_DimNamesSymbol));
  for (int j = 0; j < length(suffixes); ++j) {
    suffixes[j] = TYPEOF(names) == STRSXP ? Text::from(STRING_ELT(names, j))
                                          : Text{std::to_string(j + 1)};
  }
  return suffixes;
}

// `labels` has a name for each of the frame's variables.
std::vector<Text> name_columns(SEXP term, SEXP variables, SEXP labels) {
  const Rcpp::IntegerVector positions(element(term, "variables"));
  std::vector<Text> names(1);
  for (int k = 0; k < positions.size(); ++k) {
    const Text label = Text{k == 0 ? "" : ":"} +
                       Text::from(STRING_ELT(labels, positions[k] - 1));
    std::vector<Text> crossed;
    for (const Text& suffix : suffixes_of(
             VECTOR_ELT(variables, positions[k] - 1), coding_at(term, k))) {
      for (const Text& name : names) crossed.push_back(name + label + suffix);
    }
    names = std::move(crossed);
  }
  return names;
}

// `use` has, for each variable, 0 if the term lacks it, 1 for its contrasts and
// 2 for all its levels. `width` receives the term's number of columns.
Rcpp::List plan_term(const std::vector<int>& use, SEXP variables, SEXP codings,
                     double& width) {
  std::vector<int> positions;
  std::vector<int> categorical;
  std::vector<SEXP> own;
  width = 1;
  for (int i = 0; i < length(use); ++i) {
    if (use[i] == 0) continue;
    positions.push_back(i + 1);
    SEXP coding = VECTOR_ELT(codings, i);
    if (coding != R_NilValue) {
      coding = VECTOR_ELT(coding, use[i] - 1);
      categorical.push_back(length(positions));
      own.resize(positions.size(), R_NilValue);
      own.back() = coding;
    }
    width *= width_of(VECTOR_ELT(variables, i), coding);
  }
  if (own.empty()) return Rcpp::List::create(Named("variables") = positions);
  return Rcpp::List::create(
      Named("variables") = positions, Named("categorical") = categorical,
      Named("codings") = Rcpp::List(own.begin(), own.end()));
}

}  // namespace

// `codings` has, for each categorical variable, the coding of its contrasts and
// that of all its levels. Beyond `most` columns, only the terms' `widths` come.
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_design(SEXP terms, SEXP variables, SEXP codings,
                         SEXP contrasts, const int most) {
  SEXP factors = Rf_getAttrib(terms, Rf_install("factors"));
  SEXP term_labels = Rf_getAttrib(terms, Rf_install("term.labels"));
  const int first = Rf_asInteger(Rf_getAttrib(terms, Rf_install("intercept")));
  const int count = first + Rf_length(term_labels);
  const int rows = count > first ? Rf_nrows(factors) : 0;
  Rcpp::List recipes(count);
  Rcpp::CharacterVector labels(count);
  std::vector<double> widths(count);
  bool has_constant = first == 1;
  double total = 0;
  for (int j = 0; j < count; ++j) {
    std::vector<int> use(rows);
    for (int i = 0; i < rows && j >= first; ++i) {
      use[i] = INTEGER_ELT(factors, i + R_xlen_t{rows} * (j - first));
      // The first factor takes a missing intercept's place.
      if (!has_constant && use[i] > 0 && VECTOR_ELT(codings, i) != R_NilValue) {
        use[i] = 2;
        has_constant = true;
      }
    }
    recipes[j] = plan_term(use, variables, codings, widths[j]);
    labels[j] = j < first ? Rf_mkChar("(Intercept)")
                          : STRING_ELT(term_labels, j - first);
    total += widths[j];
  }
  if (total > most) {
    return Rcpp::List::create(Named("labels") = labels,
                              Named("widths") = widths);
  }
  std::vector<Text> names(first, Text{"(Intercept)"});
  std::vector<int> term_of(first, 1);
  for (int j = first; j < count; ++j) {
    const std::vector<Text> own =
        name_columns(recipes[j], variables,
                     Rf_GetRowNames(Rf_getAttrib(factors, R_DimNamesSymbol)));
    names.insert(names.end(), own.begin(), own.end());
    term_of.resize(names.size(), j + 1);
  }
  return Rcpp::List::create(
      Named("terms") = recipes, Named("labels") = labels,
      Named("names") = wrap_texts(names), Named("term_of") = term_of,
      Named("intercept") = first == 1, Named("takes_offset") = true,
      Named("contrasts") = contrasts);
}

// The names of one term's columns.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector engine_term_names(SEXP term, SEXP variables) {
  return wrap_texts(
      name_columns(term, variables, Rf_getAttrib(variables, R_NamesSymbol)));
}

// For each term, a list of its variables, each factor together with its coding.
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_attach_data(const Rcpp::List& terms,
                              const Rcpp::List& variables) {
  Rcpp::List attached(terms.size());
  for (R_xlen_t j = 0; j < terms.size(); ++j) {
    const Rcpp::IntegerVector positions(element(terms[j], "variables"));
    Rcpp::List parts(positions.size());
    for (int k = 0; k < positions.size(); ++k) {
      SEXP variable = variables.at(positions[k] - 1);
      SEXP coding = coding_at(terms[j], k);
      if (coding == R_NilValue) {
        parts[k] = variable;
      } else {
        parts[k] =
            Rcpp::List::create(Named("codes") = variable,
                               Named("levels") = element(coding, "levels"),
                               Named("coding") = element(coding, "coding"));
      }
    }
    attached[j] = parts;
  }
  return attached;
}
