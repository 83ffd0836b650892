#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Merges nests into the nests that read them, wherever that repeats no work: chains of maps into
// one map, reductions and maps over the same rows into one row, and a reduction into its reader.

void Fuse(Graph& graph);

}  // namespace runir::plan
