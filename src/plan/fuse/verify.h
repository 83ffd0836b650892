// What every pass may assume of nests and graphs, and must leave true. Each function throws an
// Error that says what is wrong.
#pragma once

#include "absl/functional/function_ref.h"
#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Its accesses have its extents and stay in their arrays, its bodies fit its operands, and unless
// it is sequential, no two parallel points write one element.
void Verify(const Nest& nest, absl::FunctionRef<Array(ArrayId)> array_of);

// Also, an array has at most one writer, which comes before its readers, and no result is lost.
void Verify(const Graph& graph);

}  // namespace runir::plan
