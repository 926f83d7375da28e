#include "pass/sweep.h"

#include <utility>

namespace socreg {

namespace {

// Few enough rows to balance the threads, and enough to repay starting one.
constexpr std::ptrdiff_t kLeastBlocksPerChunk = 32;
constexpr std::ptrdiff_t kMostChunks = 64;
// Each chunk has its own sums, so a wide model gets fewer chunks.
constexpr std::ptrdiff_t kSumsBudget = 1 << 20;

int count_chunks(const std::ptrdiff_t blocks, const Sums& sums) {
  std::ptrdiff_t entries = 1;
  for (const Matrix& sum : sums) entries += sum.size();
  const std::ptrdiff_t affordable =
      std::clamp<std::ptrdiff_t>(kSumsBudget / entries / 2 * 2, 2, kMostChunks);
  return static_cast<int>(
      std::clamp<std::ptrdiff_t>(blocks / kLeastBlocksPerChunk, 1, affordable));
}

}  // namespace

std::vector<Sums> sweep_chunks(const Model& model, Sums zero,
                               const Visitor& visit) {
  const std::ptrdiff_t spacing =
      static_cast<std::ptrdiff_t>(model.sample_every) * kBlockRows;
  const std::ptrdiff_t blocks = (model.rows.count + spacing - 1) / spacing;
  const int chunks = count_chunks(blocks, zero);
  std::vector<Sums> sums(chunks - 1, zero);
  sums.push_back(std::move(zero));
  in_parallel(model.runtime, chunks, [&](Worker& worker) {
    Block block(model);
    for (int chunk = 0; worker.take(chunk);) {
      const std::ptrdiff_t end = blocks * (chunk + 1) / chunks;
      for (std::ptrdiff_t i = blocks * chunk / chunks;
           i < end && worker.carry_on(); ++i) {
        block.load(model.rows.run(i * spacing, kBlockRows));
        visit(block, sums[chunk]);
      }
    }
  });
  return sums;
}

Sums sweep(const Model& model, Sums zero, const Visitor& visit) {
  std::vector<Sums> chunks = sweep_chunks(model, std::move(zero), visit);
  Sums total = std::move(chunks[0]);
  for (int chunk = 1; chunk < length(chunks); ++chunk) {
    for (int k = 0; k < length(total); ++k) total[k] += chunks[chunk][k];
  }
  return total;
}

}  // namespace socreg
