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
  const auto blend = [](Vec fresh, Vec stale, int words) {
    if (words <= 0) return stale;
    return words >= 8 ? fresh : stale.ApplyImm(Op::kBlendFixed, (1 << words) - 1, fresh);
  };
  if (!old.wide()) return {blend(updated.low, old.low, lanes)};
  return {blend(updated.low, old.low, 2 * lanes), blend(updated.high, old.high, 2 * lanes - 8)};
}

}  // namespace

Value Identity(Builder& builder, const Term& reduction) {
  const bool finds_nan = reduction.immediate == Term::kFindNan;
  return Splat(builder, reduction.type, finds_nan ? 0 : IdentityBits(reduction.op, reduction.type));
}

Value Accumulate(const Term& reduction, const Value& partial, const Value& a, const Value& b,
                 int lanes) {
  const Value updated = reduction.immediate == Term::kProducts
                            ? Apply(ScalarOp::kFma, reduction.type, reduction.type, a, b, partial)
                            : Combine(reduction, a, partial);
  return InFirstLanes(lanes, updated, partial);
}

Value Combine(const Term& reduction, const Value& a, const Value& b) {
  // A true mask is itself a NaN, so it stays true.
  if (reduction.immediate == Term::kFindNan) return Map(EitherIsNan, b, a);
  return Apply(reduction.op, reduction.type, reduction.type, a, b);
}

Value CombineLanes(const Term& reduction, Value partial) {
  const auto combine_with = [&](Op shuffle, int pattern) {
    const auto swap = [&](Vec x) { return x.ApplyImm(shuffle, pattern); };
    partial = Combine(reduction, Map(swap, partial), partial);
  };
  if (partial.wide()) {
    partial = Combine(reduction, {partial.low, partial.low}, {partial.high, partial.high});
  } else {
    combine_with(Op::kShuffle32, 0b10'11'00'01);
  }
  combine_with(Op::kShuffle32, 0b01'00'11'10);
  const auto swap_halves = [](Vec x) { return x.ApplyImm(Op::kPermuteHalves, 1, x); };
  return Combine(reduction, Map(swap_halves, partial), partial);
}

}  // namespace runir::jit::vec
