// A transposed convolution is an ordinary one over an input that is spread out with zeros. The
// outputs of one *phase*, a stride apart, all meet that input with the same taps, and zeros with
// the rest.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// Arrays that are zero outside a window, with that window.
using SpreadArrays = absl::flat_hash_map<ArrayId, prim::Layout>;

SpreadArrays FindSpreadArrays(const Graph& graph);

// A nest for each phase, without the taps that meet zeros. Just `nest` if it has no phases.
std::vector<Nest> SplitIntoPhases(Codegen& codegen, const SpreadArrays& spread, Nest nest);

}  // namespace runir::plan
