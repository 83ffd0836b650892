#pragma once

#include "src/plan/fuse/graph.h"
#include "src/plan/fuse/pass_log.h"

namespace runir::plan {

// Merges nests into the nests that read them, wherever that repeats no work: chains of maps into
// one map, reductions and maps over the same rows into one row, and a reduction into its reader.
// The log is told why each other pair stays apart.

void Fuse(Graph& graph, PassLog& log);

}  // namespace runir::plan
