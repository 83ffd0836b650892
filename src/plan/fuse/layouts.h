#pragma once

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Reorders the axes of intermediate arrays so that kernels store whole vectors. A contraction with
// constant weights puts its columns last, and every other node follows what it reads. So channels
// go last at the first convolution, and stay there through pads, pools and activations.
void ChooseLayouts(Graph& graph);

}  // namespace runir::plan
