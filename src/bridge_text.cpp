// R's entry points for screening a factor's levels. Compiling a regular
// expression for each would take longer than a small fit.
#include <string>
#include <string_view>

#include "bridge.h"

namespace {

bool is_space(const char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

}  // namespace

// Which strings hold only white space, no-break spaces included.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector is_blank(const Rcpp::CharacterVector& text) {
  Rcpp::LogicalVector blank(text.size());
  for (R_xlen_t i = 0; i < text.size(); ++i) {
    const char* at = CHAR(STRING_ELT(text, i));
    while (is_space(*at) || (at[0] == '\xc2' && at[1] == '\xa0')) {
      at += is_space(*at) ? 1 : 2;
    }
    blank[i] = *at == '\0';
  }
  return blank;
}

// Each string without ASCII white space, and with ASCII capitals lowered.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector engine_fold_text(const Rcpp::CharacterVector& text) {
  Rcpp::CharacterVector folded = Rcpp::clone(text);
  for (R_xlen_t i = 0; i < text.size(); ++i) {
    SEXP given = STRING_ELT(text, i);
    if (given == NA_STRING) continue;
    std::string kept;
    for (const char byte : std::string_view(CHAR(given))) {
      if (is_space(byte)) continue;
      const bool is_capital = byte >= 'A' && byte <= 'Z';
      kept += is_capital ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    SET_STRING_ELT(folded, i, Rf_mkCharCE(kept.c_str(), Rf_getCharCE(given)));
  }
  return folded;
}

// How many of each string's bytes lie from `lowest` to `highest`.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector engine_count_bytes(const Rcpp::CharacterVector& text,
                                       const int lowest, const int highest) {
  Rcpp::IntegerVector counts(text.size());
  for (R_xlen_t i = 0; i < text.size(); ++i) {
    for (const char byte : std::string_view(CHAR(STRING_ELT(text, i)))) {
      const int code = static_cast<unsigned char>(byte);
      if (code >= lowest && code <= highest) ++counts[i];
    }
  }
  return counts;
}
