#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Merges nodes into the nodes that read them, wherever that repeats no work: chains of maps into
// one map, reductions and maps over the same rows into one row, and a fold into the map after it.
void Fuse(Graph& graph);

}  // namespace runir::plan
