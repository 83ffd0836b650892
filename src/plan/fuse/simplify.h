#pragma once

#include "absl/functional/function_ref.h"
#include "src/plan/fuse/graph.h"
#include "src/plan/fuse/key.h"

namespace runir::plan {

// Gives constants to the outputs of a node that reads only constants. Returns false if it faults.
using ConstantFolder = absl::FunctionRef<bool(const Node& node)>;

// Drops dead work, folds copies into the accesses that read them, computes broadcast values once,
// folds constants, and shares equal nodes.
void Simplify(Graph& graph, ConstantFolder fold);

// Equal for nodes that compute the same from the same arrays, as `identify` names those.
Key KeyOf(const Graph& graph, const Node& node, absl::FunctionRef<int64_t(ArrayId)> identify);

}  // namespace runir::plan
