// Sums and products over a block's columns. kernels.h states each contract.
#pragma once

#include "kernels/vector.h"

namespace socreg::SOCREG_TARGET {

template <class Number>
void read(const Number* x, const double shift, const int rows, double* out) {
  std::ptrdiff_t i = 0;
  for (; i + kLanes <= rows; i += kLanes) {
    prefetch(reinterpret_cast<std::uintptr_t>(x + i) + kBlockRows * sizeof *x);
    store(load(x + i) - shift, out + i);
  }
  for (; i < rows; ++i) out[i] = x[i] - shift;
}

inline void multiply(const double* a, const double* b, const double shift,
                     const int rows, double* out) {
  for (std::ptrdiff_t i = 0; i < rows; i += kLanes) {
    store(load(a + i) * load(b + i) - shift, out + i);
  }
}

inline void weigh(const double* weight, const int rows, double* x) {
  for (std::ptrdiff_t i = 0; i < rows; i += kLanes) {
    store(portion(load(weight + i), load(x + i)), x + i);
  }
}

inline double sum(const double* x, const int rows) {
  Vec total{};
  for (std::ptrdiff_t i = 0; i < rows; i += 2 * kLanes) {
    total += load(x + i) + load(x + i + kLanes);
  }
  return add_lanes(total);
}

inline double largest_magnitude(const double* x, const int rows) {
  Vec lanes{};
  std::ptrdiff_t i = 0;
  for (; i + kLanes <= rows; i += kLanes) lanes = max(lanes, abs(load(x + i)));
  double largest = 0;
  for (; i < rows; ++i) {
    if (__builtin_fabs(x[i]) > largest) largest = __builtin_fabs(x[i]);
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    if (lanes[lane] > largest) largest = lanes[lane];
  }
  return largest;
}

// Four independent sums, which hide the latency of an addition.
struct Quad {
  Vec a, b, c, d;
};

SOCREG_INLINE Quad load_quad(const double* x) {
  return {load(x), load(x + kLanes), load(x + 2 * kLanes),
          load(x + 3 * kLanes)};
}

SOCREG_INLINE void add_product(const Quad& x, const Quad& y, Quad& total) {
  total.a += x.a * y.a;
  total.b += x.b * y.b;
  total.c += x.c * y.c;
  total.d += x.d * y.d;
}

inline void combine(const Columns x, const double* coefficients, const int rows,
                    double* out) {
  for (std::ptrdiff_t i = 0; i < rows; i += 4 * kLanes) {
    Quad total = load_quad(out + i);
    for (std::ptrdiff_t j = 0; j < x.count; ++j) {
      const Vec b = splat(coefficients[j]);
      add_product(load_quad(x.first + j * kColumnStride + i), {b, b, b, b},
                  total);
    }
    store(total.a, out + i);
    store(total.b, out + i + kLanes);
    store(total.c, out + i + 2 * kLanes);
    store(total.d, out + i + 3 * kLanes);
  }
}

inline void project(const Columns x, const double* v, const int rows,
                    double* out) {
  for (std::ptrdiff_t j = 0; j < x.count; ++j) {
    const double* column = x.first + j * kColumnStride;
    Quad total{};
    for (std::ptrdiff_t i = 0; i < rows; i += 4 * kLanes) {
      add_product(load_quad(column + i), load_quad(v + i), total);
    }
    out[j] += add_lanes((total.a + total.b) + (total.c + total.d));
  }
}

// A cross-product is built from 3 by 3 tiles: nine sums and their operands
// fit the sixteen registers that every target has.
struct Triple {
  Vec a, b, c;
};

struct TileSide {
  const double *a, *b, *c;
  std::ptrdiff_t count;
};

// At the edge of the matrix, the last column stands in for the missing ones.
SOCREG_INLINE TileSide tile_side(const Columns x, const std::ptrdiff_t from) {
  const std::ptrdiff_t count = x.count - from;
  const double* a = x.first + from * kColumnStride;
  const double* b = count > 1 ? a + kColumnStride : a;
  return {a, b, count > 2 ? b + kColumnStride : b, count};
}

SOCREG_INLINE void add_product(const Triple& x, const Vec y, Triple& total) {
  total.a += x.a * y;
  total.b += x.b * y;
  total.c += x.c * y;
}

SOCREG_INLINE void flush(const Triple& total, const std::ptrdiff_t count,
                         double* out) {
  out[0] += add_lanes(total.a);
  if (count > 1) out[1] += add_lanes(total.b);
  if (count > 2) out[2] += add_lanes(total.c);
}

SOCREG_INLINE void cross_tile(const TileSide& left, const TileSide& right,
                              const int rows, double* out,
                              const std::ptrdiff_t stride,
                              const std::uintptr_t fetch_a,
                              const std::uintptr_t fetch_b) {
  Triple first{}, second{}, third{};
  for (std::ptrdiff_t i = 0; i < rows; i += kLanes) {
    prefetch(fetch_a + i * sizeof(double));
    prefetch(fetch_b + i * sizeof(double));
    const Triple x = {load(left.a + i), load(left.b + i), load(left.c + i)};
    add_product(x, load(right.a + i), first);
    add_product(x, load(right.b + i), second);
    add_product(x, load(right.c + i), third);
  }
  flush(first, left.count, out);
  if (right.count > 1) flush(second, left.count, out + stride);
  if (right.count > 2) flush(third, left.count, out + 2 * stride);
}

inline void cross(const Columns a, const Columns b, const double* weight,
                  const int rows, double* out, const std::ptrdiff_t stride,
                  const Upcoming upcoming) {
  // Each tile fetches one column, or two if tiles are fewer than columns.
  const std::ptrdiff_t side = (a.count + 2) / 3;
  const std::ptrdiff_t each = side * (side + 1) / 2 < upcoming.count ? 2 : 1;
  const auto idle = reinterpret_cast<std::uintptr_t>(weight);
  std::ptrdiff_t next = 0;
  for (std::ptrdiff_t j = 0; j < b.count; j += 3) {
    // These three columns are weighted once, for all the tiles that use them.
    alignas(64) double weighted[3][kColumnStride];
    const TileSide plain = tile_side(b, j);
    multiply(plain.a, weight, 0, rows, weighted[0]);
    multiply(plain.b, weight, 0, rows, weighted[1]);
    multiply(plain.c, weight, 0, rows, weighted[2]);
    const TileSide right = {weighted[0], weighted[1], weighted[2], plain.count};
    for (std::ptrdiff_t i = a.first == b.first ? j : 0; i < a.count; i += 3) {
      const std::ptrdiff_t last = next + each - 1;
      cross_tile(tile_side(a, i), right, rows, out + j * stride + i, stride,
                 next < upcoming.count ? upcoming.addresses[next] : idle,
                 last < upcoming.count ? upcoming.addresses[last] : idle);
      next += each;
    }
  }
}

}  // namespace socreg::SOCREG_TARGET
