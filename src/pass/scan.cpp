#include "pass/scan.h"

#include <cmath>
#include <limits>

#include "design/column_buffer.h"

namespace socreg {

namespace {

// The elements in one task: about what repays starting a thread.
constexpr std::ptrdiff_t kSegment = 1 << 16;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Calls work(first, last, segment) on consecutive parts of [0, size).
template <class Work>
void for_each_segment(const Runtime& runtime, const std::ptrdiff_t size,
                      const Work& work) {
  const int segments = static_cast<int>((size + kSegment - 1) / kSegment);
  in_parallel(runtime, segments, [&](Worker& worker) {
    for (int segment = 0; worker.take(segment);) {
      work(segment * kSegment, std::min(size, (segment + 1) * kSegment),
           segment);
    }
  });
}

// Quicker than trunc(), which is a call on the baseline instruction set.
bool is_whole(const double v) {
  return !(std::abs(v) < 0x1p52) ||
         v == static_cast<double>(static_cast<std::int64_t>(v));
}

}  // namespace

std::vector<Digest> digest_columns(const Runtime& runtime,
                                   const std::vector<DataColumn>& columns) {
  std::ptrdiff_t longest = 0;
  for (const DataColumn& column : columns) {
    longest = std::max(longest, column.size);
  }
  std::vector<Digest> total(columns.size(),
                            {0, kInfinity, -kInfinity, false, 0});
  std::vector<std::vector<Digest>> parts(longest / kSegment + 1, total);
  for_each_segment(runtime, longest, [&](auto first, auto last, int segment) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const Source& x = columns[k].source;
      const std::ptrdiff_t end = std::min(last, columns[k].size);
      parts[segment][k] =
          x.reals != nullptr
              ? runtime.kernels->digest_reals(x.reals, first, end)
              : runtime.kernels->digest_integers(x.integers, first, end);
    }
  });
  for (const std::vector<Digest>& part : parts) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      total[k] = {total[k].hash + part[k].hash,
                  std::min(total[k].lowest, part[k].lowest),
                  std::max(total[k].highest, part[k].highest),
                  total[k].any_missing || part[k].any_missing,
                  total[k].checksum + part[k].checksum};
    }
  }
  return total;
}

std::vector<char> mark_missing(const Runtime& runtime,
                               const std::vector<Source>& columns,
                               const Rows& rows) {
  constexpr int kMissingInteger = std::numeric_limits<int>::min();
  std::vector<char> missing(rows.count);
  for_each_segment(runtime, rows.count, [&](auto first, auto last, int) {
    // Copies, which the compiler knows that writing a char cannot change.
    const Rows used = rows;
    char* const out = missing.data();
    for (const Source& column : columns) {
      if (const double* x = column.reals) {
        for (auto i = first; i < last; ++i) out[i] |= std::isnan(x[used[i]]);
      } else if (const int* codes = column.integers) {
        for (auto i = first; i < last; ++i) {
          out[i] |= codes[used[i]] == kMissingInteger;
        }
      }
    }
  });
  return missing;
}

Tally tally(const Kernels& kernels, const Source& x, const Source& weights,
            const Rows& rows) {
  Tally result{0, 0, 0, kInfinity, -kInfinity, true};
  const ColumnBuffer buffer(3);
  double* const value = buffer[0];
  double* const weight = buffer[1];
  for (std::ptrdiff_t from = 0; from < rows.count; from += kBlockRows) {
    const Rows run = rows.run(from, kBlockRows);
    x.read(kernels, run, 0, value);
    weights.read(kernels, run, 0, weight);
    std::ptrdiff_t used = run.count;
    const double* counted = value;
    if (!weights.is_constant() || weights.constant == 0) {
      used = 0;
      for (std::ptrdiff_t i = 0; i < run.count; ++i) {
        buffer[2][used] = value[i];
        used += weight[i] != 0 ? 1 : 0;
      }
      counted = buffer[2];
    }
    const Digest range = kernels.digest_reals(counted, 0, used);
    result.lowest = std::min(result.lowest, range.lowest);
    result.highest = std::max(result.highest, range.highest);
    if (x.reals != nullptr && result.all_whole) {
      result.all_whole = std::all_of(counted, counted + used, is_whole);
    }
    result.rows += used;
    result.weight += kernels.sum(weight, run.padded());
    kernels.weigh(weight, run.padded(), value);
    result.total += kernels.sum(value, run.padded());
  }
  return result;
}

}  // namespace socreg
