// The layout in which a contraction reads its rhs: panels of columns, each contiguous along the
// sum.
#pragma once

#include <span>
#include <vector>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

struct Packing {
  // Over the contraction's axes. A column's stride holds only for whole panels: inside one, columns
  // are adjacent.
  prim::Layout layout;
  int64_t count = 0;
};

// Axes before `first_axis` are those of a grid, along which the packed copy does not move.
Packing PlanPacking(const Nest& nest, const Access& rhs, int column_axis, int first_axis = 0);

// The maps that fill `packed`: one for the whole panels and one for the last, as needed. Each has
// the columns of a panel as its last axis, and converts floats to the type of `packed`.
std::vector<Nest> PackingMaps(const Graph& graph, const Access& rhs, const Access& packed,
                              int column_axis, int first_axis = 0);

}  // namespace runir::plan
