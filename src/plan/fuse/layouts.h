#pragma once

#include <span>
#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Reorders the axes of intermediate arrays so that kernels store whole vectors. A contraction with
// constant weights puts its columns last, and every other nest follows what it reads. So channels
// go last at the first convolution, and stay there through pads, pools and activations.
void ChooseLayouts(Graph& graph);

// Points `input` to a new, dense array of `type`, and returns the map that fills that array. Its
// axes are in row-major order, but for those that `innermost` lists, from the inside out.
Nest RedirectToDenseCopy(Graph& graph, Access& input, ElementType type,
                         std::span<const int> innermost = {});

}  // namespace runir::plan
