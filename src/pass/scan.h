// Quick reads of whole data columns, for the checks that precede a fit.
#pragma once

#include <cstddef>
#include <vector>

#include "design/source.h"
#include "pass/parallel.h"

namespace socreg {

struct DataColumn {
  Source source;
  std::ptrdiff_t size;
};

std::vector<Digest> digest_columns(const Runtime& runtime,
                                   const std::vector<DataColumn>& columns);

// For each of the rows, whether any column is missing there.
std::vector<char> mark_missing(const Runtime& runtime,
                               const std::vector<Source>& columns,
                               const Rows& rows);

// A summary of x over the rows that have positive weight.
struct Tally {
  double rows = 0;
  double weight = 0;
  double total = 0;  // of weight times x
  double lowest = 0;
  double highest = 0;
  bool all_whole = true;
};

Tally tally(const Kernels& kernels, const Source& x, const Source& weights,
            const Rows& rows);

}  // namespace socreg
