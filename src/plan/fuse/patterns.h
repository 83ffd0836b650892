// Recognises, by structure alone, the reductions that have faster kernels than the general one.
#pragma once

#include <optional>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// An f32 or f64 reduction whose whole update is `accumulator + lhs * rhs`, with narrower operands
// widened at most.
struct Contraction {
  int lhs = 0;  // Input numbers. The rhs is the one that is packed into panels.
  int rhs = 0;
  int column_axis = 0;  // The lanes run along it. Only the rhs varies there.
};

// The type of a reduction's first accumulator.
ElementType SumType(const Nest& nest);

// The update, giving the element that each accumulator takes in, if all are associative reductions.
std::optional<Body> ReducedElements(const Body& update);

// The two values of the update whose product it adds to its one accumulator, if that is all it
// does.
std::optional<std::pair<int32_t, int32_t>> MatchProduct(const Nest& nest);
// The same as two inputs, in no particular order, in f32 or f64.
std::optional<std::pair<int, int>> MatchSumOfProducts(const Nest& nest);

// If the update adds to an i32 the product of two integers of up to 16 bits, and tiles would gain,
// a map over the nest's axes that computes each. They have no outputs yet.
std::vector<Nest> MatchSmallFactors(const Nest& nest);

// Nothing for products that reuse too little to gain from tiles, such as depthwise convolutions.
std::optional<Contraction> MatchContraction(const Graph& graph, const Nest& nest);
// The same for the product of the inputs `a` and `b`.
std::optional<Contraction> ChooseRoles(const Graph& graph, const Nest& nest, int a, int b);

// The fraction of a contraction's lanes that do useful work.
double LaneUse(int64_t columns);

// Turns a reduction into a row, if its ops are associative and its one reduction axis is the best
// for the lanes.
void ConvertToRow(Nest& nest);

// If a reduction is such a row but for further reduction axes, as a batch norm's statistics are,
// returns the row, and leaves the nest to reduce the row's results.
std::optional<Nest> SplitOffRows(Graph& graph, Nest& nest);

// The same for a long sum whose neighbouring elements lie along another of its reduction axes, as a
// group norm's do with channels last. Returns a reduction that keeps that axis for its lanes.
std::optional<Nest> SplitOffColumns(Graph& graph, Nest& nest);

}  // namespace runir::plan
