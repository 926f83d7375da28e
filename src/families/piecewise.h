// A hazard that is constant between breaks. The first index is its logarithm
// in the first piece, and each other index is what a later piece adds to that.
// The responses are as in durations.h, followed by the breaks.
#pragma once

#include "families/durations.h"

namespace socreg::SOCREG_TARGET {

// One piece, for one vector of rows.
struct Piece {
  SOCREG_INLINE Piece(const Row& row, const int k)
      : begin(k == 0 ? Vec{} : row.response(2 + k)),
        end(k + 1 == row.block.indexes ? splat(__builtin_inf())
                                       : row.response(3 + k)),
        log_rate(k == 0 ? row.index(0) : row.index(0) + row.index(k)),
        rate(exp(log_rate)),
        is_first(k == 0) {}

  SOCREG_INLINE Vec width(const Vec from, const Vec to) const {
    return max(Vec{}, min(to, end) - max(from, begin));
  }
  SOCREG_INLINE Vec exposure(const Vec from, const Vec to) const {
    return portion(width(from, to), rate);
  }
  SOCREG_INLINE Mask holds(const Vec time) const {
    return (time <= end) & (is_first ? ~Mask{} : time > begin);
  }

  Vec begin, end, log_rate, rate;
  bool is_first;
};

// These leave derivatives by each piece's own log rate, and give the value.
inline Vec piecewise_likelihood(const Row& row) {
  const Vec time = row.response();
  const Mask is_seen = time == row.response(1);
  const Mask is_bounded = ~is_seen & (row.response(1) < __builtin_inf());
  const Vec upper = is_bounded ? row.response(1) : time;
  Vec value{};
  Vec within{};
  for (int k = 0; k < row.block.indexes; ++k) {
    within += Piece(row, k).exposure(time, upper);
  }
  const Exponential decay = exponential(-within);
  const Vec odds = is_bounded ? decay.value / -decay.less_one : Vec{};
  value += is_bounded ? log_time(-decay.less_one) : Vec{};
  for (int a = 0; a < row.block.indexes; ++a) {
    const Piece piece(row, a);
    const Vec before = piece.exposure(row.response(2), time);
    const Vec pull = portion(odds, piece.exposure(time, upper));
    const Mask ends = is_seen & piece.holds(time);
    value += (ends ? piece.log_rate : Vec{}) - before;
    store((ends ? splat(1.0) : Vec{}) - before + pull, row.slope(a));
    for (int b = 0; b <= a; ++b) {
      const Vec other =
          any(is_bounded) ? Piece(row, b).exposure(time, upper) : Vec{};
      store(portion(pull, (1.0 + odds) * other) +
                (a == b ? before - pull : Vec{}),
            row.curvature(a, b));
    }
  }
  return value;
}

inline Vec piecewise_median(const Row& row) {
  Vec median{};
  Vec rate{};
  Vec left = splat(kLogTwo);
  for (int k = 0; k < row.block.indexes; ++k) {
    const Piece piece(row, k);
    const Vec spent = min(left, piece.exposure(Vec{}, piece.end));
    median += portion(spent, 1.0 / piece.rate);
    rate = spent > 0.0 ? piece.rate : rate;
    left -= spent;
    store(spent, row.slope(k));
  }
  for (int k = 0; k < row.block.indexes; ++k) {
    store(-load(row.slope(k)) / rate, row.slope(k));
  }
  return median;
}

// From the last piece back, so that each knows the time lived after it.
inline Vec piecewise_mean(const Row& row) {
  const Vec time = row.response();
  Vec after{};
  for (int k = row.block.indexes - 1; k >= 0; --k) {
    const Piece piece(row, k);
    const Vec width = piece.width(Vec{}, time);
    const Vec spent = piece.exposure(Vec{}, time);
    const Exponential decay = exponential(-spent);
    const Vec own = spent < 1e-200 ? width : width * -decay.less_one / spent;
    store(width * decay.value - own - portion(decay.value * after, spent),
          row.slope(k));
    after = own + decay.value * after;
  }
  Vec before{};
  for (int k = 0; k < row.block.indexes; ++k) {
    store(load(row.slope(k)) * exp(-before), row.slope(k));
    before += Piece(row, k).exposure(Vec{}, time);
  }
  return after;
}

inline Vec piecewise_prediction(const Row& row, const Request request) {
  if (request == Request::kMedian) return piecewise_median(row);
  if (request == Request::kRestrictedMean) return piecewise_mean(row);
  const bool is_rate = request == Request::kHazard;
  Vec total{};
  for (int k = 0; k < row.block.indexes; ++k) {
    const Piece piece(row, k);
    const Vec share = is_rate
                          ? (piece.holds(row.response()) ? piece.rate : Vec{})
                          : piece.exposure(Vec{}, row.response());
    total += share;
    store(share, row.slope(k));
  }
  if (is_rate) return total;
  const Dual<1> dual =
      from_survival(Term<1>{-total, {splat(-1.0)}, {}}, request);
  for (int k = 0; k < row.block.indexes; ++k) {
    store(portion(dual.slope[0], load(row.slope(k))), row.slope(k));
  }
  return dual.value;
}

inline void piecewise(const Request request, const FamilyRows& block) {
  const int count = block.indexes;
  for (Row row{block, 0}; row.first < block.rows; row.first += kLanes) {
    store(is_prediction(request) ? piecewise_prediction(row, request)
                                 : piecewise_likelihood(row),
          block.value + row.first);
    // The first index moves every piece.
    for (int k = 1; k < count; ++k) add_to(load(row.slope(k)), row.slope(0));
    for (int a = 1; a < count && !is_prediction(request); ++a) {
      const Vec own = load(row.curvature(a, 0));
      Vec total = own;
      for (int b = 1; b < count; ++b) {
        total += load(a >= b ? row.curvature(a, b) : row.curvature(b, a));
      }
      store(total, row.curvature(a, 0));
      add_to(total + own, row.curvature(0, 0));
    }
  }
  derive_from_slopes(request, block);
}

}  // namespace socreg::SOCREG_TARGET
