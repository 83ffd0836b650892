#pragma once

#include "absl/functional/function_ref.h"
#include "src/plan/fuse/graph.h"
#include "src/plan/fuse/key.h"

namespace runir::plan {

// Gives constants to the outputs of a nest that reads only constants. Returns false if it faults.
using ConstantFolder = absl::FunctionRef<bool(const Nest& nest)>;

// Removes dead code, reads through copies, computes broadcast values once, folds constants, and
// computes equal nests once (CSE).
void Simplify(Graph& graph, ConstantFolder fold);

// Equal for nests that compute the same from the same arrays, as `identify` names those.
Key KeyOf(const Graph& graph, const Nest& nest, absl::FunctionRef<int64_t(ArrayId)> identify);

}  // namespace runir::plan
