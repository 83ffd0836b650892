// The form in which nests are simplified and fused.
#pragma once

#include <array>
#include <vector>

#include "src/plan/dataflow.h"
#include "src/plan/fuse/body_builder.h"

namespace runir::plan {

// One future kernel. It is one of these:
// - A map: `finish` at each point.
// - A row: a map whose last axis is special, since `finish` reduces along it, or since an output
//   has one element for each row.
// - A fold: accumulators go from `start`, through `step` along the folded axes, into `finish`.
//   A contraction is a fold, and its epilogue is `finish`.
struct Node {
  struct Output {
    Access window;
    Access background;  // What the rest of the array holds, if the window leaves any.

    bool is_partial() const { return background.array != kNoArray; }
  };

  Dims extents;  // The parallel axes, then the folded ones.
  int parallel_rank = 0;
  std::vector<Access> inputs;
  std::vector<Access> tables;
  std::vector<Output> outputs;
  Body start;
  Body step;
  Body finish;
  // Points write the same elements, in a way that no fold describes. Such a node is never changed:
  // it runs in order, in place on its backgrounds, which `finish` reads as accumulators.
  bool sequential = false;
  bool removed = false;
  std::vector<Origin> origins;

  int rank() const { return static_cast<int>(extents.size()); }
  bool is_fold() const { return parallel_rank < rank(); }
  bool is_row() const;
  bool is_map() const { return !sequential && !is_fold() && !is_row(); }
  // A map that only moves elements.
  bool is_copy() const;
  bool can_fail() const;
  // Whether its outputs can be computed wherever they are read.
  bool can_be_inlined() const;
  bool uses_index(int axis) const;

  std::array<Body*, 3> bodies() { return {&start, &step, &finish}; }
  std::array<const Body*, 3> bodies() const { return {&start, &step, &finish}; }
};

// Calls `visit` on the inputs and the output windows: the accesses that have the node's axes.
template <typename NodeType, typename Visitor>
void ForEachStrided(NodeType& node, Visitor visit) {
  for (auto& input : node.inputs) visit(input);
  for (auto& output : node.outputs) visit(output.window);
}

// Calls `visit(array, is_plain)` on each mention of an array that the node reads. A plain read is
// an input with no run-time shift: only those can follow a change of layout, or be computed in
// place.
template <typename NodeType, typename Visitor>
void ForEachRead(NodeType& node, Visitor visit) {
  const auto read = [&](auto& access, bool is_input) {
    visit(access.array, is_input && access.shift == kNoArray);
    if (access.shift != kNoArray) visit(access.shift, false);
  };
  for (auto& input : node.inputs) read(input, true);
  for (auto& table : node.tables) read(table, false);
  for (auto& output : node.outputs) {
    if (output.is_partial()) read(output.background, false);
    if (output.window.shift != kNoArray) visit(output.window.shift, false);
  }
}

struct Graph {
  std::vector<Array> arrays;
  std::vector<bool> is_result;
  std::vector<Node> nodes;  // Each after those that it reads.

  ArrayId AddArray(Array array);
  ElementType type(const Access& access) const { return arrays[access.array].type; }
  bool is_constant(const Access& access) const {
    return arrays[access.array].constant != nullptr && access.shift == kNoArray;
  }
};

// Who writes and who reads each array.
struct Uses {
  static constexpr int kNoNode = -1;

  explicit Uses(const Graph& graph);
  void AddReader(const Node& node, int number);
  void RemoveReader(const Node& node, int number);

  std::vector<int> writer;
  std::vector<std::vector<int>> readers;  // Each node once.
};

// Whether every point reads the same element.
bool IsSplat(const prim::Layout& layout);

// A node that copies `from` to `to`, which have one shape.
Node MakeCopy(const Graph& graph, Access from, Access to, std::vector<Origin> origins);

// Simplifies the bodies, turns splat constants into literals, merges equal inputs, and drops the
// inputs, tables and accumulators that nothing needs.
void Tidy(const Graph& graph, Node& node);
void DropUnusedOperands(Node& node);

}  // namespace runir::plan
