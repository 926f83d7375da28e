// R's entry points for screening a factor's levels. Compiling a regular
// expression for each would take longer than a small fit.
#include <string>
#include <string_view>

#include "bridge.h"

// Each string without ASCII white space, and with ASCII capitals lowered.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector engine_fold_text(const Rcpp::CharacterVector& text) {
  Rcpp::CharacterVector folded = Rcpp::clone(text);
  for (R_xlen_t i = 0; i < text.size(); ++i) {
    SEXP given = STRING_ELT(text, i);
    if (given == NA_STRING) continue;
    std::string kept;
    for (const char byte : std::string_view(CHAR(given))) {
      if (byte == ' ' || (byte >= '\t' && byte <= '\r')) continue;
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
