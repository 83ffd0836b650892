#include "jit/vector/reduction.h"

#include "jit/vector/arithmetic.h"
#include "jit/vector/conversions.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;

uint64_t IdentityBits(ScalarOp op, ElementType type) {
  const uint64_t sign = uint64_t{1} << (type.bits - 1);
  // clang-format off
  switch (op) {
    case ScalarOp::kAddF:         return DoubleToBits(type, -0.0);
    case ScalarOp::kMulF:         return DoubleToBits(type, 1);
    case ScalarOp::kPickGreaterF: return DoubleToBits(type, FormatOf(type).lowest());
    case ScalarOp::kPickLessF:    return DoubleToBits(type, FormatOf(type).highest());
    case ScalarOp::kMaxNumF:
    case ScalarOp::kMinNumF:      return prim::IdentityOfNumberExtreme(op, type);
    case ScalarOp::kAddI:
    case ScalarOp::kOr:
    case ScalarOp::kXor:
    case ScalarOp::kMaxU:         return 0;
    case ScalarOp::kMulI:         return 1;
    case ScalarOp::kAnd:
    case ScalarOp::kMinU:         return WidthMask(type.bits);
    case ScalarOp::kMaxS:         return sign;
    case ScalarOp::kMinS:         return sign - 1;
    default: FailInternal("op {} cannot reduce a row", static_cast<int>(op));
  }
  // clang-format on
}

// `updated` in the first `lanes`, and `old` in the others.
Value InFirstLanes(int lanes, const Value& updated, const Value& old) {
  const uint32_t bits = (1U << lanes) - 1;
  const Vec low = SelectLanes(bits, updated.low, old.low);
  if (!old.wide()) return {low};
  return {low, SelectLanes(bits >> low.lanes(), updated.high, old.high)};
}

}  // namespace

Value Identity(Builder& builder, const Term& reduction) {
  const bool finds_nan = reduction.immediate == Term::kFindNan;
  return Splat(builder, reduction.type, finds_nan ? 0 : IdentityBits(reduction.op, reduction.type));
}

Value Accumulate(const Term& reduction, const Value& partial, const Value& a, const Value& b,
                 int lanes) {
  const auto with_product = [&](const Value& factor) {
    return InFirstLanes(
        lanes, Apply(ScalarOp::kFma, reduction.type, reduction.type, a, factor, partial), partial);
  };
  if (reduction.immediate == Term::kProducts) return with_product(b);
  if (reduction.op == ScalarOp::kAddF && a.low.node().op == Op::kF32ToF64) {
    // The conversions keep some CPUs' adders busy, while their multipliers idle.
    return with_product(Splat(*a.low.builder, kF64, DoubleToBits(kF64, 1)));
  }
  return InFirstLanes(lanes, Combine(reduction, a, partial), partial);
}

Value Combine(const Term& reduction, const Value& a, const Value& b) {
  if (reduction.immediate == Term::kFindNan) {
    // A lane of all ones is itself a NaN, so it stays set. That saves an instruction, unless the
    // comparison has to come back from a mask register.
    if (!a.low.builder->unit().has_masks()) return Map(EitherIsNan, b, a);
    return Map([](Vec x, Vec so_far) { return so_far | IsNan(x); }, a, b);
  }
  return Apply(reduction.op, reduction.type, reduction.type, a, b);
}

Value CombineLanes(const Term& reduction, Value partial) {
  if (partial.wide()) {
    partial = Combine(reduction, {partial.low, partial.low}, {partial.high, partial.high});
  }
  const auto moved = [&](absl::FunctionRef<int(int)> source) {
    return Map([&](Vec x) { return Shuffle(x, source); }, partial);
  };
  for (int distance = partial.low.lanes() / 2; distance > 0; distance /= 2) {
    // Swapping lanes gives the two the operands in opposite orders, and so perhaps different NaNs.
    // Only lanes that share a vector on every unit may differ so.
    const bool may_swap = distance * partial.low.lane_bits() < 32 * kNarrowUnit.lanes;
    const Value first = may_swap ? partial : moved([&](int i) { return i & ~distance; });
    partial = Combine(reduction, first,
                      moved([&](int i) { return may_swap ? i ^ distance : i | distance; }));
  }
  return partial;
}

}  // namespace runir::jit::vec
