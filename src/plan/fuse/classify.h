#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Turns each nest of a trace into a map or a reduction. One whose points write the same elements in
// a way that no reduction describes stays sequential.
void ClassifyNests(Graph& graph);

}  // namespace runir::plan
