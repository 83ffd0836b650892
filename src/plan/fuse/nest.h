// The planner's loop nest, over numbered arrays: in a trace, and then in the fusion graph.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/constant.h"
#include "src/prim/layout.h"
#include "src/prim/loop_nest.h"

namespace runir::plan {

using prim::Body;
using prim::Instruction;
using prim::ScalarOp;

using ArrayId = int32_t;
inline constexpr ArrayId kNoArray = -1;

// Flat storage. A run-time scalar is an array of one element.
struct Array {
  ElementType type;  // Signless.
  int64_t count = 0;
  ConstantPtr constant;  // Set if the elements are known when planning.
};

struct Access {
  ArrayId array = kNoArray;
  prim::Layout layout;
  ArrayId shift = kNoArray;  // An i64 that is added to the offset at run time.

  friend bool operator==(const Access&, const Access&) = default;
};

struct Output {
  Access window;  // Its array is a new one, which the nest defines.
  Access init;    // What that array starts as. Unset if the window overwrites all of it.

  bool is_partial() const { return init.array != kNoArray; }
};

// One future kernel. It is one of these:
// - Sequential, as every nest is when recorded: the points run in order, in place on the inits,
//   which `body` reads as accumulators. A nest that ClassifyNests leaves so is never fused.
// - A map: `body` at each point, in any order.
// - A row: a map whose last axis is special, since `body` reduces along it with kReduce, or since
//   an output has one element for each row.
// - A reduction: it has reduction axes. A contraction is one, and its epilogue is `body`.
struct Nest : prim::LoopNest<Access, Output> {
  bool sequential = false;
  bool removed = false;
  std::vector<Origin> origins;  // Of the ops that it computes.

  bool is_row() const;
  bool is_map() const { return !sequential && !is_reduction() && !is_row(); }
  // A map that only moves elements.
  bool is_copy() const;
  bool can_fail() const;
  // Whether its outputs can be computed wherever they are read.
  bool can_be_inlined() const;
  bool uses_index(int axis) const;
  // How many of its operands read `array`.
  int Mentions(ArrayId array) const;
  // Of the output that writes `array`.
  const Access& WindowOf(ArrayId array) const;
};

// A nest with no operands yet, for a trace.
Nest SequentialNest(Dims extents, Origin origin);

// Calls `visit` on the inputs and the output windows: the accesses that have the nest's axes.
template <typename NestType, typename Visitor>
void ForEachStrided(NestType& nest, Visitor visit) {
  for (auto& input : nest.inputs) visit(input);
  for (auto& output : nest.outputs) visit(output.window);
}

// Calls `visit(array, is_plain)` on each mention of an array that the nest reads. A plain read is
// an input with no run-time shift: only those can follow a change of layout, or be computed in
// place.
template <typename NestType, typename Visitor>
void ForEachRead(NestType& nest, Visitor visit) {
  const auto read = [&](auto& access, bool is_input) {
    visit(access.array, is_input && access.shift == kNoArray);
    if (access.shift != kNoArray) visit(access.shift, false);
  };
  for (auto& input : nest.inputs) read(input, true);
  for (auto& table : nest.tables) read(table, false);
  for (auto& output : nest.outputs) {
    if (output.is_partial()) read(output.init, false);
    if (output.window.shift != kNoArray) visit(output.window.shift, false);
  }
}

// Calls `visit` on every access: the inputs, the tables, and each output's init and window.
template <typename NestType, typename Visitor>
void ForEachAccess(NestType& nest, Visitor visit) {
  for (auto& input : nest.inputs) visit(input);
  for (auto& table : nest.tables) visit(table);
  for (auto& output : nest.outputs) {
    if (output.is_partial()) visit(output.init);
    visit(output.window);
  }
}

}  // namespace runir::plan
