#include "src/dialects/facts.h"

#include <algorithm>

namespace runir::dialects {
namespace {

OpFacts RoleAndNeedsOf(prim::ScalarOp op) {
  using enum prim::ScalarOp;
  // clang-format off
  switch (op) {
    case kAddF: return {.role = Role::kSum, .addends = {0, 1}};
    case kSubF: return {.role = Role::kCompute, .addends = {0, 1}};
    case kFma: return {.role = Role::kCompute, .addends = {2}};
    case kAddI: return {.role = Role::kSum};
    case kMulF: case kMulI: return {.role = Role::kProduct};
    case kDivF: case kRemF: case kDivS: case kDivU: case kRemS: case kRemU:
    case kShl: case kShrS: case kShrU:
      return {.role = Role::kQuotient};
    case kSqrt: case kRsqrt: case kLog: case kLog2: case kLog10:
      return {.role = Role::kCompute, .positive = {0}};
    case kPow: return {.role = Role::kPower};
    case kMaxS: case kMaxU: case kMinS: case kMinU: return kJoins;
    case kConvertF: case kSToF: return kConverts;
    case kExtS: case kExtU: case kTruncI: case kUToF: case kFToS: case kFToU: return kPicks;
    case kSelect: return {.role = Role::kSelect};
    default: return prim::IsComparison(op) ? kCompares : kComputes;
  }
  // clang-format on
}

Rigor RigorOf(prim::ScalarOp op) {
  using enum prim::ScalarOp;
  if (op >= kMaximumF && op <= kRoundEven) return Rigor::kIeeeButZeros;
  return prim::IsTranscendental(op) || op == kRsqrt ? Rigor::kByRole : Rigor::kIeee;
}

}  // namespace

OpFacts FactsOf(prim::ScalarOp op) {
  OpFacts facts = RoleAndNeedsOf(op);
  facts.rigor = RigorOf(op);
  facts.commutes = prim::IsCommutative(op);
  return facts;
}

IndexUses FindElementIndices(const ir::Op& op, int table) {
  const ir::Value& indexed = op.operand(table);
  const int rank = indexed.type.rank();
  IndexUses uses;
  for (int axis = 0; axis < rank; ++axis) {
    uses.push_back({&op.operand(std::ssize(op.operands) - rank + axis), &indexed, axis});
  }
  return uses;
}

IndexUses PositionsOfAngles(const ir::Op& op) {
  if (op.operands.size() < 4) return {};
  return {{&op.operand(op.operand(1).type.ScalarOrThrow().is_float() ? 3 : 1), &op.operand(2), 0}};
}

IndexUses FindSliceOffsets(const ir::Op& op, int table) {
  const Dims offsets = op.attribute("static_offsets").AsInts();
  const Dims sizes = op.attribute("static_sizes").AsInts();
  const Dims strides = op.attribute("static_strides").AsInts();
  const ir::ValueSpan dynamic = op.segment(table + 1);
  const size_t rank = std::min({offsets.size(), sizes.size(), strides.size()});
  IndexUses uses;
  for (size_t axis = 0, next = 0; axis < rank && next < dynamic.size(); ++axis) {
    if (offsets[axis] != ir::kDynamic) continue;
    const ir::Value* offset = dynamic[next++];
    if (sizes[axis] > 0 && strides[axis] == 1) {
      uses.push_back({offset, &op.operand(table), axis, sizes[axis]});
    }
  }
  return uses;
}

}  // namespace runir::dialects
