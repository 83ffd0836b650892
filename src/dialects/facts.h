// The facts that families of ops share. src/lower/op_facts.h says what each means.
#pragma once

#include "src/lower/op_facts.h"
#include "src/prim/scalar_op.h"

namespace runir::dialects {

using lower::Boundary;
using lower::IndexUses;
using lower::OperandSet;
using lower::OpFacts;
using lower::Rigor;
using lower::Role;
using lower::Ties;

inline constexpr OpFacts kGivesNoData = {.role = Role::kNone};
inline constexpr OpFacts kComputes = {.role = Role::kCompute};
inline constexpr OpFacts kComputesExactly = {.role = Role::kCompute, .rigor = Rigor::kIeee};
inline constexpr OpFacts kReshapes = {.role = Role::kReshape};
inline constexpr OpFacts kBroadcasts = {.role = Role::kBroadcast};
inline constexpr OpFacts kConverts = {.role = Role::kConvert};
inline constexpr OpFacts kPicks = {.role = Role::kPick};
inline constexpr OpFacts kJoins = {.role = Role::kJoin};
inline constexpr OpFacts kCompares = {.role = Role::kCompare};
inline constexpr OpFacts kDraws = {.role = Role::kCompute, .draws = true};
// Like rand_like: only the shape of its first operand matters.
inline constexpr OpFacts kDrawsLike = {.role = Role::kCompute, .unread = {0}, .draws = true};
// Like tensor.empty: its operands are only extents.
inline constexpr OpFacts kAllocates = {.role = Role::kNone, .unread = OperandSet::From(0)};
inline constexpr OpFacts kMeasures = {.role = Role::kNone, .unread = {0}, .measures = true};

// A cast or a reshape, whose result is the operand's own buffer if that is one.
inline constexpr OpFacts kAliasingReshape = {.role = Role::kReshape, .aliases = true};
// It puts its first operand into its second, a buffer, or gives a tensor in that one's place.
inline constexpr OpFacts kCopiesIntoSecond = {.role = Role::kPick, .unread = {1}, .writes = {1}};
inline constexpr OpFacts kComputesOuts = {.role = Role::kCompute, .has_outs = true};
// Like scf.if: it runs one of its regions, and gives what that yields.
inline constexpr OpFacts kRunsOnce = {
    .role = Role::kNone, .aliases = true, .ties = Ties::kValues, .runs_once = true};
// Like scf.for: it carries its last operands through its trips.
inline constexpr OpFacts kCountedLoop = {.role = Role::kNone, .aliases = true, .ties = Ties::kLoop};
// Like scf.parallel: its results come from what its body yields at each point.
inline constexpr OpFacts kYieldsResults = {.role = Role::kNone, .ties = Ties::kResults};

// Those of an elementwise op that is this primitive.
OpFacts FactsOf(prim::ScalarOp op);

// For OpFacts::indices. Each number is an operand's position.

// The last operands are an index for each axis of the table.
IndexUses FindElementIndices(const ir::Op& op, int table);
// The operand segment after the table holds the dynamic entries of `static_offsets`.
IndexUses FindSliceOffsets(const ir::Op& op, int table);
// A rotary embedding has its positions before or after its two tables of angles.
IndexUses PositionsOfAngles(const ir::Op& op);

template <int kTable>
IndexUses ElementIndices(const ir::Op& op) {
  return FindElementIndices(op, kTable);
}
template <int kTable>
IndexUses SliceOffsets(const ir::Op& op) {
  return FindSliceOffsets(op, kTable);
}
// One tensor holds the indices for several of the table's axes.
template <int kTable, int kIndices>
IndexUses IndicesOfAnyAxis(const ir::Op& op) {
  return {{&op.operand(kIndices), &op.operand(kTable)}};
}

// Like tensor.extract, tensor.insert and memref.store.
inline constexpr OpFacts kLoadsElement = {
    .role = Role::kPick, .addresses = true, .indices = ElementIndices<0>};
inline constexpr OpFacts kInsertsElement = {
    .role = Role::kJoin, .addresses = true, .indices = ElementIndices<1>};
inline constexpr OpFacts kStoresElement = {
    .role = Role::kPick, .addresses = true, .writes = {1}, .indices = ElementIndices<1>};
// The same for several elements, or where a map lies between the operands and the indices.
inline constexpr OpFacts kLoads = {.role = Role::kPick, .addresses = true};
inline constexpr OpFacts kStores = {.role = Role::kPick, .addresses = true, .writes = {1}};

}  // namespace runir::dialects
