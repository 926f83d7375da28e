// Dot products in twice the working precision (Ogita, Rump and Oishi 2005).
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

template <class Number>
SOCREG_INLINE void add_exactly(const Number x, Number& high, Number& low) {
  const Number total = high + x;
  const Number taken = total - high;
  low += (high - (total - taken)) + (x - taken);
  high = total;
}

SOCREG_INLINE void add_product_exactly(const Vec a, const Vec b, Vec& high,
                                       Vec& low) {
  const Vec product = a * b;
  low += product_error(a, b, product);
  add_exactly(product, high, low);
}

inline void add_scaled_exactly(const double* x, const double scale,
                               const int rows, double* high, double* low) {
  for (std::ptrdiff_t i = 0; i < rows; i += kLanes) {
    Vec sum_high = load(high + i);
    Vec sum_low = load(low + i);
    add_product_exactly(load(x + i), splat(scale), sum_high, sum_low);
    store(sum_high, high + i);
    store(sum_low, low + i);
  }
}

inline void add_dot_exactly(const double* x, const double* high,
                            const double* low, const int rows,
                            Compensated& total) {
  Vec sum_high{}, sum_low{};
  for (std::ptrdiff_t i = 0; i < rows; i += kLanes) {
    add_product_exactly(load(x + i), load(high + i), sum_high, sum_low);
    sum_low += load(x + i) * load(low + i);
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    add_exactly<double>(sum_high[lane], total.high, total.low);
    total.low += sum_low[lane];
  }
}

}  // namespace socreg::SOCREG_TARGET
