// Cuts the scan of one long row into lines, which lanes and threads can share.
#pragma once

#include <vector>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// The nests that compute a scan, in order. That is the scan itself unless its rows are few and
// long, and its op is associative.
std::vector<Nest> SplitLongScan(Graph& graph, Nest scan);

}  // namespace runir::plan
