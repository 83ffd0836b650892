// Functions of single elements, beyond the arithmetic of scalar_math.h.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "src/prim/scalar_math.h"

namespace runir::prim {

using Scalars = std::span<const Scalar>;

// The type of the positions and counts that these ops give.
inline constexpr ElementType kSignedI64 = ElementType::Signed(64);

// What arithmetic on a type is done in: f32 for narrower floats, and a byte for bool.
ElementType ComputeType(ElementType type);

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline Scalar Exp(const Scalar& x) { return Apply(ScalarOp::kExp, x); }
inline Scalar Expm1(const Scalar& x) { return Apply(ScalarOp::kExpm1, x); }
inline Scalar Log(const Scalar& x) { return Apply(ScalarOp::kLog, x); }
inline Scalar Log1p(const Scalar& x) { return Apply(ScalarOp::kLog1p, x); }
inline Scalar Sqrt(const Scalar& x) { return Apply(ScalarOp::kSqrt, x); }
inline Scalar Rsqrt(const Scalar& x) { return Apply(ScalarOp::kRsqrt, x); }
inline Scalar Tanh(const Scalar& x) { return Apply(ScalarOp::kTanh, x); }
inline Scalar Floor(const Scalar& x) { return Apply(ScalarOp::kFloor, x); }
inline Scalar RoundEven(const Scalar& x) { return Apply(ScalarOp::kRoundEven, x); }

Scalar Square(const Scalar& x);
Scalar Sigmoid(const Scalar& x);
Scalar LogSigmoid(const Scalar& x);
Scalar LogAddExp(const Scalar& a, const Scalar& b);
Scalar XLogY(const Scalar& x, const Scalar& y);
Scalar Sign(const Scalar& x);
Scalar IsInf(const Scalar& x);
Scalar Clamp(const Scalar& x, double low, double high);
// `x` where the condition holds, and zero elsewhere.
Scalar OrZero(const Scalar& condition, const Scalar& x);

bool IsKnownToBe(const Scalar& x, double value);
// x * factor, with no multiplication if the factor is known to be 1.
Scalar Scaled(const Scalar& x, const Scalar& factor);

// Python's //, % and **, on integers or floats.
Scalar FloorDivide(const Scalar& a, const Scalar& b);
Scalar Remainder(const Scalar& a, const Scalar& b);
Scalar Power(const Scalar& base, const Scalar& exponent);

// What no element is below, or above.
Scalar Lowest(ElementType type);
Scalar Highest(ElementType type);

// Whether `a` sorts strictly after `b`. NaN is last.
Scalar SortsAfter(const Scalar& a, const Scalar& b);

// Counts a negative index from the end. One that is out of range stays, for the error to show.
Scalar WrapIndex(const Scalar& index, int64_t extent);

// a + b, which for bools is a | b.
Scalar Accumulate(const Scalar& a, const Scalar& b);

std::vector<Scalar> CastAll(Scalars elements, ElementType type);

}  // namespace runir::prim
