// The shape of the block of rows that a pass holds in cache.
#pragma once

#include <cstddef>

namespace socreg {

constexpr int kBlockRows = 256;

// A short block is padded with zeros to four of the widest vectors.
constexpr int kRowGroup = 32;

// One cache line more than a block, so that columns do not share cache sets.
constexpr std::ptrdiff_t kColumnStride = kBlockRows + 8;

}  // namespace socreg
