// The inner loops, as a table of functions compiled once per instruction set.
//
// A "column" here is an array of doubles in a block buffer. Adjacent columns
// lie kColumnStride apart. Unless a kernel says otherwise, `rows` is a multiple
// of kRowGroup and at most kBlockRows. No pointer needs to be aligned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "families/family.h"

// GCC on Windows misaligns AVX spills, so Windows runs the baseline.
#if defined(__x86_64__) && !defined(_WIN32)
#define SOCREG_WIDE_VECTORS 1
#endif

namespace socreg {

struct Columns {
  const double* first;
  std::ptrdiff_t count;
};

// Where the next block starts in each data column. Memory is the slowest part
// of a pass, so the cross-product fetches these while it computes.
struct Upcoming {
  const std::uintptr_t* addresses;
  std::ptrdiff_t count;
};

// What one read of a data column learns. The hash depends on the values and
// their positions, and not on the instruction set.
struct Digest {
  std::uint64_t hash;
  double lowest;
  double highest;
  bool any_missing;
  // A sum weighted by position. Unlike the hash, rounding barely changes it.
  double checksum;
};

// A number held as an unevaluated sum, good to about 32 digits.
struct Compensated {
  double high;
  double low;
};

struct Kernels {
  const char* name;

  // out = x - shift, for any number of rows.
  void (*read_reals)(const double* x, double shift, int rows, double* out);
  void (*read_integers)(const int* x, double shift, int rows, double* out);
  // out = a * b - shift.
  void (*multiply)(const double* a, const double* b, double shift, int rows,
                   double* out);
  // x *= weight, and 0 where the weight is 0, even if x is not finite.
  void (*weigh)(const double* weight, int rows, double* x);
  double (*sum)(const double* x, int rows);
  // For any number of rows.
  double (*largest_magnitude)(const double* x, int rows);
  // out += X coefficients.
  void (*combine)(Columns x, const double* coefficients, int rows, double* out);
  // out += X' v.
  void (*project)(Columns x, const double* v, int rows, double* out);
  // out += A' diag(weight) B, where out's columns lie `stride` apart. If A and
  // B are the same columns, only the lower triangle is meaningful.
  void (*cross)(Columns a, Columns b, const double* weight, int rows,
                double* out, std::ptrdiff_t stride, Upcoming upcoming);

  // (high, low) += scale * x, without rounding the products.
  void (*add_scaled_exactly)(const double* x, double scale, int rows,
                             double* high, double* low);
  // total += x' (high + low), without rounding the products.
  void (*add_dot_exactly)(const double* x, const double* high,
                          const double* low, int rows, Compensated& total);

  // Elements [first, last) of a data column of any length.
  Digest (*digest_reals)(const double* x, std::ptrdiff_t first,
                         std::ptrdiff_t last);
  Digest (*digest_integers)(const int* x, std::ptrdiff_t first,
                            std::ptrdiff_t last);

  const Family* families;
  int family_count;
};

// The tables that this processor can run, fastest first.
const std::vector<const Kernels*>& available_kernels();

// Throws std::invalid_argument for an unknown name.
const Family& find_family(const Kernels& kernels, const std::string& name);

}  // namespace socreg
