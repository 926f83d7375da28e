// R's entry points for reading a formula, before and after terms() expands it.
#include <algorithm>
#include <string_view>

#include "bridge.h"

using Rcpp::Named;

namespace {

// The name of the function that an expression calls, or nothing.
std::string_view operator_of(SEXP x) {
  if (TYPEOF(x) != LANGSXP || TYPEOF(CAR(x)) != SYMSXP) return {};
  return CHAR(PRINTNAME(CAR(x)));
}

bool is_one_of(const std::string_view name,
               const std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_binary(SEXP x) { return TYPEOF(x) == LANGSXP && Rf_length(x) == 3; }

bool is_dot(SEXP x) { return x == Rf_install("."); }

// How many products of up to `order` of `count` terms there are.
double count_crossings(const double count, const double order) {
  double total = 0;
  double ways = 1;
  for (int k = 1; k <= std::min(order, count) && total < 1e300; ++k) {
    ways *= (count - k + 1) / k;
    total += ways;
  }
  return total;
}

// About how many terms an expression expands to, where a dot stands for `dot`.
double count_terms(SEXP x, const double dot) {
  R_CheckStack();
  double total = 0;
  // A long sum nests to the left, too deeply for recursion.
  for (; is_one_of(operator_of(x), {"+", "-"}) && is_binary(x); x = CADR(x)) {
    total += (operator_of(x) == "+" ? 1 : -1) * count_terms(CADDR(x), dot);
  }
  const std::string_view name = operator_of(x);
  if (name == "(") return total + count_terms(CADR(x), dot);
  if (!is_one_of(name, {"*", ":", "/", "^"}) || !is_binary(x)) {
    return total + (is_dot(x) ? dot : Rf_isNumeric(x) == FALSE ? 1 : 0);
  }
  const double left = count_terms(CADR(x), dot);
  SEXP second = CADDR(x);
  if (name == "^") {
    return total + count_crossings(left, Rf_isNumeric(second) == FALSE
                                             ? 1
                                             : Rf_asReal(second));
  }
  const double right = count_terms(second, dot);
  return total + (name == ":" ? 0 : left + right) +
         (name == "/" ? 0 : left * right);
}

// Is it `x^2`, `x * x` or `x:x`, which a formula reads as plain `x`?
bool is_lost_power(SEXP x) {
  const std::string_view name = operator_of(x);
  if (!is_one_of(name, {"^", "*", ":"}) || !is_binary(x)) return false;
  SEXP second = CADDR(x);
  const bool is_power =
      name == "^" ? Rf_isNumeric(second) == FALSE || Rf_asReal(second) != 1
                  : R_compute_identical(CADR(x), second, 0) != FALSE;
  return is_power && count_terms(CADR(x), 1000) <= 1;
}

struct Findings {
  SEXP lost_power = R_NilValue;
  bool has_dot = false;
};

// A term that is taken out cannot be missed, so it is not `is_kept`.
void search(SEXP x, bool is_kept, Findings& found) {
  R_CheckStack();
  for (; TYPEOF(x) == LANGSXP; x = CADR(x)) {
    const std::string_view name = operator_of(x);
    is_kept = is_kept &&
              is_one_of(name, {"+", "-", "(", "|", "*", ":", "/", "^", "%in%"});
    if (is_kept && is_lost_power(x)) found.lost_power = x;
    for (SEXP rest = CDDR(x); rest != R_NilValue; rest = CDR(rest)) {
      search(CAR(rest), is_kept && name != "-", found);
    }
  }
  found.has_dot = found.has_dot || is_dot(x);
}

}  // namespace

// `dot` is the number of columns that a dot stands for.
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_screen_formula(SEXP formula, const double dot) {
  if (TYPEOF(formula) != LANGSXP) Rcpp::stop("this is not a formula");
  SEXP right = is_binary(formula) ? CADDR(formula) : CADR(formula);
  Findings found;
  search(right, true, found);
  return Rcpp::List::create(Named("terms") = count_terms(right, dot),
                            Named("has_dot") = found.has_dot,
                            Named("lost_power") = found.lost_power);
}

// The positions of a terms object's variables that are in no term and no
// offset. The first is the outcome.
// [[Rcpp::export(rng = false)]]
std::vector<int> removed_variables(SEXP terms) {
  SEXP factors = Rf_getAttrib(terms, Rf_install("factors"));
  SEXP offsets = Rf_getAttrib(terms, Rf_install("offset"));
  const int count = Rf_length(Rf_getAttrib(terms, Rf_install("variables"))) - 1;
  std::vector<char> is_used(count);
  for (R_xlen_t i = 0; i < Rf_xlength(factors); ++i) {
    if (INTEGER_ELT(factors, i) > 0) is_used[i % count] = 1;
  }
  for (int k = 0; k < Rf_length(offsets); ++k) {
    is_used.at(INTEGER_ELT(offsets, k) - 1) = 1;
  }
  std::vector<int> removed;
  for (int k = 1; k < count; ++k) {
    if (is_used[k] == 0) removed.push_back(k + 1);
  }
  return removed;
}

// A terms object's variables, each named if it is a plain name, and else "".
// [[Rcpp::export(rng = false)]]
Rcpp::List engine_term_variables(SEXP terms) {
  SEXP rest = CDR(Rf_getAttrib(terms, Rf_install("variables")));
  Rcpp::List variables(Rf_length(rest));
  Rcpp::CharacterVector names(variables.size());
  for (R_xlen_t k = 0; k < variables.size(); ++k, rest = CDR(rest)) {
    SET_VECTOR_ELT(variables, k, CAR(rest));
    if (TYPEOF(CAR(rest)) == SYMSXP) {
      SET_STRING_ELT(names, k, PRINTNAME(CAR(rest)));
    }
  }
  Rf_setAttrib(variables, R_NamesSymbol, names);
  return variables;
}
