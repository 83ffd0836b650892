// Functions of single elements that several families of torch ops share.
#pragma once

#include <limits>

#include "src/dialects/torch/call.h"
#include "src/prim/scalar_math.h"
#include "src/prim/tensor_ops.h"

namespace runir::torch {

using prim::ScalarOp;
using prim::Scalars;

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

// The weight of a sample at `distance` in cubic convolution with the parameter `a`, for distances
// up to 1 and from 1 to 2. T is a Scalar or a C++ float.
template <typename T>
T CubicNear(const T& distance, double a) {
  return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
}
template <typename T>
T CubicFar(const T& distance, double a) {
  return ((a * distance - 5 * a) * distance + 8 * a) * distance - 4 * a;
}

}  // namespace runir::torch
