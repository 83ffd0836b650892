#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Turns each nest into a map, a fold or a sequential node.
Graph Import(Dataflow dataflow);

}  // namespace runir::plan
