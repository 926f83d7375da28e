// Pieces of a log likelihood, and predictions, with their derivatives in a
// row's indexes; and the loop that makes a family of them.
#pragma once

#include "families/binary.h"
#include "kernels/elementary.h"

namespace socreg::SOCREG_TARGET {

// A logarithm, with its slope and minus its second derivatives.
template <int Indexes>
struct Term {
  static constexpr int kPairs = pair_count(Indexes);
  Vec value;
  Vec slope[Indexes];
  Vec curvature[kPairs];
};

// A prediction and its slope.
template <int Indexes>
struct Dual {
  Vec value;
  Vec slope[Indexes];
};

#define SOCREG_UNROLL _Pragma("GCC unroll 10")

template <int N>
SOCREG_INLINE Term<N> log_of(const Outcome<N>& outcome) {
  Term<N> term;
  term.value = outcome.log_probability;
  __builtin_memcpy(term.slope, outcome.slope, sizeof term.slope);
  __builtin_memcpy(term.curvature, outcome.curvature, sizeof term.curvature);
  return term;
}

// Applies `both` to each matching pair of elements.
template <int N, class Operation>
SOCREG_INLINE Term<N> zip(Term<N> x, const Term<N>& y, const Operation& both) {
  x.value = both(x.value, y.value);
  SOCREG_UNROLL
  for (int a = 0; a < N; ++a) x.slope[a] = both(x.slope[a], y.slope[a]);
  SOCREG_UNROLL
  for (int k = 0; k < Term<N>::kPairs; ++k) {
    x.curvature[k] = both(x.curvature[k], y.curvature[k]);
  }
  return x;
}

// Not lambdas, which some compilers build without this target's instructions.
struct Plus {
  double sign;
  SOCREG_INLINE Vec operator()(const Vec x, const Vec y) const {
    return x + sign * y;
  }
};
struct Either {
  Mask first;
  SOCREG_INLINE Vec operator()(const Vec x, const Vec y) const {
    return first ? x : y;
  }
};

template <int N>
SOCREG_INLINE Term<N> operator+(const Term<N>& x, const Term<N>& y) {
  return zip(x, y, Plus{1});
}

template <int N>
SOCREG_INLINE Term<N> operator-(const Term<N>& x, const Term<N>& y) {
  return zip(x, y, Plus{-1});
}

template <int N>
SOCREG_INLINE Term<N> either(const Mask first, const Term<N>& x,
                             const Term<N>& y) {
  return zip(x, y, Either{first});
}

// A two-part model's indexes are the outcome's, the other part's, and then the
// outcome's ancillary ones. These place a term of either part among them.
constexpr int outcome_position(const int a) { return a == 0 ? 0 : a + 1; }

template <int N, int Own>
SOCREG_INLINE Term<N> in_outcome(const Term<Own>& own) {
  Term<N> term{own.value, {}, {}};
  SOCREG_UNROLL
  for (int a = 0; a < Own; ++a) {
    term.slope[outcome_position(a)] = own.slope[a];
    SOCREG_UNROLL
    for (int b = 0; b <= a; ++b) {
      term.curvature[pair_position(outcome_position(a), outcome_position(b))] =
          own.curvature[pair_position(a, b)];
    }
  }
  return term;
}

template <int N, int Own>
SOCREG_INLINE Dual<N> in_outcome(const Dual<Own>& own) {
  Dual<N> dual{own.value, {}};
  for (int a = 0; a < Own; ++a) dual.slope[outcome_position(a)] = own.slope[a];
  return dual;
}

template <int N>
SOCREG_INLINE Term<N> in_second_part(const Outcome<1>& own) {
  Term<N> term{own.log_probability, {}, {}};
  term.slope[1] = own.slope[0];
  term.curvature[pair_position(1, 1)] = own.curvature[0];
  return term;
}

// The index at one position, as a term or a prediction.
template <class Result>
SOCREG_INLINE Result variable(const Vec value, const int position) {
  Result result{};
  result.value = value;
  result.slope[position] = splat(1.0);
  return result;
}

template <int N>
SOCREG_INLINE Dual<N> exp(const Term<N>& term) {
  Dual<N> dual{exp(term.value), {}};
  for (int a = 0; a < N; ++a)
    dual.slope[a] = portion(dual.value, term.slope[a]);
  return dual;
}

template <int N>
SOCREG_INLINE Dual<N> operator+(Dual<N> x, const Dual<N>& y) {
  x.value += y.value;
  for (int a = 0; a < N; ++a) x.slope[a] += y.slope[a];
  return x;
}

template <int N>
SOCREG_INLINE Dual<N> operator*(Dual<N> x, const Dual<N>& y) {
  for (int a = 0; a < N; ++a) {
    x.slope[a] = x.slope[a] * y.value + x.value * y.slope[a];
  }
  x.value *= y.value;
  return x;
}

// Turns a block's log likelihoods and slopes into what the request asks for.
inline void derive_from_slopes(const Request request, const FamilyRows& block) {
  const bool wants_probability = request == Request::kProbability;
  if (!wants_probability && request != Request::kOuterProduct) return;
  for (std::ptrdiff_t i = 0; i < block.rows; i += kLanes) {
    if (wants_probability) store(exp(load(block.value + i)), block.value + i);
    for (int a = 0; a < block.indexes; ++a) {
      const Vec slope = load(block.slope + a * kColumnStride + i);
      if (wants_probability) {
        store(portion(load(block.value + i), slope),
              block.slope + a * kColumnStride + i);
      }
      for (int b = 0; !wants_probability && b <= a; ++b) {
        store(slope * load(block.slope + b * kColumnStride + i),
              block.curvature + pair_position(a, b) * kColumnStride + i);
      }
    }
  }
}

// One vector of a block's rows.
struct Row {
  const FamilyRows& block;
  std::ptrdiff_t first;

  SOCREG_INLINE Vec index(const int a) const {
    return load(block.index + a * kColumnStride + first);
  }
  SOCREG_INLINE Vec response(const int k = 0) const {
    return load(block.response + k * kColumnStride + first);
  }
  SOCREG_INLINE double* slope(const int a) const {
    return block.slope + a * kColumnStride + first;
  }
  SOCREG_INLINE double* curvature(const int a, const int b) const {
    return block.curvature + pair_position(a, b) * kColumnStride + first;
  }
};

// A Kind is built from a block, and has kIndexes, likelihood(row, request),
// which gives a Term, and predict(row, request), which gives a Dual.
template <class Kind>
void from_terms(const Request request, const FamilyRows& block) {
  const Kind kind(block);
  const bool predicts =
      is_prediction(request) && request != Request::kProbability;
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    if (predicts) {
      const auto dual = kind.predict(row, request);
      store(dual.value, block.value + row.first);
      for (int a = 0; a < Kind::kIndexes; ++a)
        store(dual.slope[a], row.slope(a));
      continue;
    }
    const auto term = kind.likelihood(row, request);
    store(term.value, block.value + row.first);
    SOCREG_UNROLL
    for (int a = 0; a < Kind::kIndexes; ++a) {
      store(term.slope[a], row.slope(a));
      SOCREG_UNROLL
      for (int b = 0; b <= a; ++b) {
        store(term.curvature[pair_position(a, b)], row.curvature(a, b));
      }
    }
  }
  derive_from_slopes(request, block);
}

}  // namespace socreg::SOCREG_TARGET
