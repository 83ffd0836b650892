#pragma once

#include <span>
#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Reorders the axes of intermediate arrays so that kernels store whole vectors. A contraction with
// constant weights puts its columns last, and every other nest follows what it reads. So channels
// go last at the first convolution, and stay there through pads, pools, norms and gathers.
void ChooseLayouts(Graph& graph);

// If the lanes would run along a short axis, only because some small inputs keep it from merging
// with the one before, has the nest read wider copies of those. A group norm's means are such, with
// channels last. Returns the maps that make the copies.
std::vector<Nest> WidenShortRows(Graph& graph, Nest& nest);

// Points `input` to a new, dense array of `type`, and returns the map that fills that array. Its
// axes are in row-major order, but for those that `innermost` lists, from the inside out, and along
// which it has elements even if the input repeats.
Nest RedirectToDenseCopy(Graph& graph, Access& input, ElementType type,
                         std::span<const int> innermost = {});

}  // namespace runir::plan
