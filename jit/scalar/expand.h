// Rewrites every op into the few that the emitter has instructions for:
//
// - at any width, kAddI, kSubI, kMulI, the bitwise ops, kSelect and the integer conversions;
// - on i64, the other integer ops except minima and maxima, and shifts by less than 64;
// - on f32 and f64, arithmetic, rounding, kSqrt, minima, maxima and comparisons;
// - kBitcast; kConvertF between f32 and either f16 or f64; kSToF from i64; kFToS from f64 to i64.
//
// What is rare becomes a call of prim::Evaluate.
#pragma once

#include "jit/scalar/writer.h"

namespace runir::jit::scalar {

// `type` is signless, and the op does not fold.
Value Expand(Writer& writer, prim::ScalarOp op, ElementType type, Value a, Value b, Value c);

// The element's bits, at the low end of an i64 whose other bits are zero.
Value CleanBits(Writer& writer, Value value);

}  // namespace runir::jit::scalar
