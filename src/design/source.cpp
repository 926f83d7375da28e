#include "design/source.h"

namespace socreg {

namespace {

template <class Value>
void gather(const Rows& rows, const Value& value, double* out) {
  if (rows.numbers == nullptr) {
#pragma GCC unroll 4
    for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
      out[i] = value(rows.first + i);
    }
    return;
  }
  const int* numbers = rows.numbers + rows.first;
#pragma GCC unroll 4
  for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
    out[i] = value(static_cast<std::ptrdiff_t>(numbers[i]) - 1);
  }
}

}  // namespace

std::uintptr_t Source::address(const std::ptrdiff_t row) const {
  if (is_constant()) return 0;
  return reals != nullptr ? reinterpret_cast<std::uintptr_t>(reals + row)
                          : reinterpret_cast<std::uintptr_t>(integers + row);
}

double Source::at(const std::ptrdiff_t row) const {
  if (is_constant()) return constant;
  if (reals != nullptr) return reals[row];
  return lookup.empty() ? integers[row] : lookup[integers[row]];
}

void Source::read(const Kernels& kernels, const Rows& rows, const double shift,
                  double* out) const {
  const int count = static_cast<int>(rows.count);
  if (is_constant()) {
    std::fill_n(out, count, constant - shift);
  } else if (!lookup.empty()) {
    const double* table = lookup.data();
    gather(
        rows, [=, x = integers](auto row) { return table[x[row]] - shift; },
        out);
  } else if (rows.numbers == nullptr && reals != nullptr) {
    kernels.read_reals(reals + rows.first, shift, count, out);
  } else if (rows.numbers == nullptr) {
    kernels.read_integers(integers + rows.first, shift, count, out);
  } else if (reals != nullptr) {
    gather(
        rows, [=, x = reals](auto row) { return x[row] - shift; }, out);
  } else {
    gather(
        rows, [=, x = integers](auto row) { return x[row] - shift; }, out);
  }
  std::fill(out + count, out + rows.padded(), 0.0);
}

double product_at(const Product& product, const std::ptrdiff_t row) {
  double value = 1;
  for (const Source& source : product) value *= source.at(row);
  return value;
}

void read_product(const Product& product, const Kernels& kernels,
                  const Rows& rows, const double shift, double* spare,
                  double* out) {
  if (product.empty()) return Source().read(kernels, rows, shift - 1, out);
  product[0].read(kernels, rows, product.size() == 1 ? shift : 0, out);
  for (std::size_t k = 1; k < product.size(); ++k) {
    product[k].read(kernels, rows, 0, spare);
    kernels.multiply(out, spare, k + 1 == product.size() ? shift : 0,
                     rows.padded(), out);
  }
}

}  // namespace socreg
