#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Has each map that gathers a small part of a DeferredConstant, such as a quantised embedding,
// gather the codes instead, and decode only those.
void DecodeGatheredCodes(Graph& graph);

}  // namespace runir::plan
