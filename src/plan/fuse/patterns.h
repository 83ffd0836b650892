// Recognises, by structure alone, the folds that have faster kernels than the general one.
#pragma once

#include <optional>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// An f32 fold whose whole step is `accumulator + lhs * rhs`, with 16-bit operands widened at most.
struct Contraction {
  int lhs = 0;  // Input numbers. The rhs is the one that is packed into panels.
  int rhs = 0;
  int column_axis = 0;  // The lanes run along it. Only the rhs varies there.
};

// The two inputs that the step multiplies, in no particular order.
std::optional<std::pair<int, int>> MatchProduct(const Node& node);

// Nothing for products that reuse too little to gain from tiles, such as depthwise convolutions.
std::optional<Contraction> MatchContraction(const Graph& graph, const Node& node);

// The share of a contraction's lanes that do useful work.
double LaneUse(int64_t columns);

// Turns a fold of associative reductions along a contiguous axis into a row, if it is one.
void ConvertToRow(Node& node);

// If a fold is such a row but for further folded axes, as a batch norm's statistics are, returns
// the row, and leaves the node to fold its results.
std::optional<Node> SplitOffRows(Graph& graph, Node& node);

}  // namespace runir::plan
