// The one loop over the data.
#pragma once

#include <functional>
#include <vector>

#include "pass/block.h"

namespace socreg {

using Sums = std::vector<Matrix>;
using Visitor = std::function<void(Block&, Sums&)>;

// Loads each block and hands it to `visit`, with the sums of its chunk of rows,
// which start as `zero`. The chunks depend on the model alone and never on the
// number of threads, so neither does any result.
std::vector<Sums> sweep_chunks(const Model& model, Sums zero,
                               const Visitor& visit);

// The chunks' sums, added in order.
Sums sweep(const Model& model, Sums zero, const Visitor& visit);

}  // namespace socreg
