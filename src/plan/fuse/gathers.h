// What the planner can see of a gather: that its offset is a sum of bounded terms, one for each
// axis of its table.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Replaces each constant input of a gather that only counts along one axis by that axis' index.
// torch-mlir indexes so along the axes that it takes whole.
void ReadCountsAsIndices(const Graph& graph, Nest& nest);

// The nest's body, with each load from `array` moved. `move` gets a layout with an axis for each
// term of the offset, and gives the new one. Nothing if it does not, or if a term has no bounds.
using LoadMover = absl::FunctionRef<std::optional<prim::Layout>(const prim::Layout& terms)>;
std::optional<Body> MoveLoads(const Nest& nest, ArrayId array, LoadMover move);

// The axis along which a map reads neighbouring elements of a table that is no constant, or -1.
int ContiguousAxisOfLoads(const Graph& graph, const Nest& nest);

}  // namespace runir::plan
