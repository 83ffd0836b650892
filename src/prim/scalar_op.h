// The operations on single elements that every op is built from.
#pragma once

#include <cstdint>
#include <string_view>

#include "runir/element_type.h"

namespace runir::prim {

// Each is defined for all operands, so none can trap. Signs belong to the op, never to the type.
// Operands and result have one type, unless a comment says otherwise.
// clang-format off
enum class ScalarOp : uint8_t {
  // Floats.
  kAddF, kSubF, kMulF, kDivF, kRemF /* C's fmod */, kNegF, kAbsF, kFma, kCopySign,
  kMaximumF, kMinimumF,  // NaN wins, and -0 is below +0.
  kMaxNumF, kMinNumF,    // NaN loses, and -0 is below +0.
  kPickGreaterF,         // a > b ? a : b
  kPickLessF,            // a < b ? a : b
  kFloor, kCeil, kTrunc, kRound /* ties away from zero */, kRoundEven,
  kSqrt, kRsqrt, kCbrt, kExp, kExp2, kExpm1, kLog, kLog2, kLog10, kLog1p, kPow,
  kSin, kCos, kTan, kAsin, kAcos, kAtan, kAtan2,
  kSinh, kCosh, kTanh, kAsinh, kAcosh, kAtanh, kErf, kErfc,
  // Integers, which wrap. Dividing by zero gives 0, with remainder 0.
  kAddI, kSubI, kMulI, kMulHighS, kMulHighU, kDivS, kDivU, kRemS, kRemU,
  kAnd, kOr, kXor,
  kShl, kShrS, kShrU,  // The amount is unsigned. The width or more shifts every bit out.
  kMaxS, kMaxU, kMinS, kMinU, kCountLeadingZeros, kCountTrailingZeros, kPopCount,
  // Comparisons give an i1. Those of floats are false for NaN.
  kEqF, kLtF, kLeF, kEqI, kLtS, kLtU,
  // Conversions, to any type of the right family. Those to floats round once, to nearest even.
  kExtS, kExtU, kTruncI, kConvertF, kSToF, kUToF,
  kFToS, kFToU,  // Round toward zero and saturate. NaN gives 0.
  kBitcast,
  kSelect,  // An i1, then the values for true and for false.
};
// clang-format on

inline constexpr int kScalarOpCount = static_cast<int>(ScalarOp::kSelect) + 1;

std::string_view NameOf(ScalarOp op);
int ArityOf(ScalarOp op);
bool IsCommutative(ScalarOp op);

constexpr bool IsComparison(ScalarOp op) { return op >= ScalarOp::kEqF && op <= ScalarOp::kLtU; }
constexpr bool IsConversion(ScalarOp op) {
  return op >= ScalarOp::kExtS && op <= ScalarOp::kBitcast;
}
// Whether its operands are floats. kBitcast and kSelect take either family.
constexpr bool TakesFloats(ScalarOp op) {
  return op <= ScalarOp::kErfc || (op >= ScalarOp::kEqF && op <= ScalarOp::kLeF) ||
         op == ScalarOp::kConvertF || op == ScalarOp::kFToS || op == ScalarOp::kFToU;
}
// Whether it costs many times what an addition does.
constexpr bool IsTranscendental(ScalarOp op) {
  return op >= ScalarOp::kCbrt && op <= ScalarOp::kErfc;
}

// The meaning of `op`, on bit patterns (see runtime/element_bits.h), with libm for the functions.
// `operand` is the type of the last operand.
uint64_t Evaluate(ScalarOp op, ElementType result, ElementType operand, uint64_t a, uint64_t b = 0,
                  uint64_t c = 0);

// The bits from which a reduction by kMaxNumF or kMinNumF starts: NaN, if the type has one.
uint64_t IdentityOfNumberExtreme(ScalarOp op, ElementType type);

}  // namespace runir::prim
