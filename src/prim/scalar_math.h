// Arithmetic on scalars that reads like arithmetic. Each function picks its op by the type: float,
// signed, or unsigned (ElementType::is_unsigned). Both operands have one type; a C++ number takes
// the other operand's. Known operands give a known result.
#pragma once

#include <concepts>

#include "src/prim/scalar_op.h"
#include "src/prim/value.h"

namespace runir::prim {

// Any op but a conversion.
Scalar Apply(ScalarOp op, const Scalar& a);
Scalar Apply(ScalarOp op, const Scalar& a, const Scalar& b);
Scalar Apply(ScalarOp op, const Scalar& a, const Scalar& b, const Scalar& c);
Scalar Convert(ScalarOp op, const Scalar& a, ElementType to);

// Converts the value as C++ would, minding both signs. To an i1 it is `a != 0`.
Scalar Cast(const Scalar& a, ElementType to);

// A constant of the same type as `like`.
inline Scalar Like(const Scalar& like, std::integral auto value) {
  return Scalar::Int(like.type(), value);
}
inline Scalar Like(const Scalar& like, double value) { return Scalar::Float(like.type(), value); }

// Declares `name` for two scalars, and defines it for a scalar and a number in either order.
#define RUNIR_SCALAR_BINARY(name)                \
  Scalar name(const Scalar& a, const Scalar& b); \
  template <typename T>                          \
    requires std::is_arithmetic_v<T>             \
  Scalar name(const Scalar& a, T b) {            \
    return name(a, Like(a, b));                  \
  }                                              \
  template <typename T>                          \
    requires std::is_arithmetic_v<T>             \
  Scalar name(T a, const Scalar& b) {            \
    return name(Like(b, a), b);                  \
  }

RUNIR_SCALAR_BINARY(operator+)
RUNIR_SCALAR_BINARY(operator-)
RUNIR_SCALAR_BINARY(operator*)
// Integer division truncates, and gives 0 for a zero divisor: assert first where that is a fault.
RUNIR_SCALAR_BINARY(operator/)
RUNIR_SCALAR_BINARY(operator%)
RUNIR_SCALAR_BINARY(FloorDiv)  // Integers only, as are the next two.
RUNIR_SCALAR_BINARY(CeilingDiv)
RUNIR_SCALAR_BINARY(FloorMod)  // Has the divisor's sign.
RUNIR_SCALAR_BINARY(operator&)
RUNIR_SCALAR_BINARY(operator|)
RUNIR_SCALAR_BINARY(operator^)
RUNIR_SCALAR_BINARY(operator<<)
RUNIR_SCALAR_BINARY(operator>>)
RUNIR_SCALAR_BINARY(Max)  // NaN wins.
RUNIR_SCALAR_BINARY(Min)
// With a NaN, only Ne holds.
RUNIR_SCALAR_BINARY(Eq)
RUNIR_SCALAR_BINARY(Ne)
RUNIR_SCALAR_BINARY(Lt)
RUNIR_SCALAR_BINARY(Le)
RUNIR_SCALAR_BINARY(Gt)
RUNIR_SCALAR_BINARY(Ge)

#undef RUNIR_SCALAR_BINARY

// a * b + c, for an op that leaves its rounding open. The interpreter rounds twice, and the JIT may
// round once.
Scalar MultiplyAdd(const Scalar& a, const Scalar& b, const Scalar& c);

Scalar operator-(const Scalar& a);
Scalar Not(const Scalar& a);  // Of every bit.
Scalar Abs(const Scalar& a);
Scalar IsNan(const Scalar& a);
Scalar Select(const Scalar& condition, const Scalar& if_true, const Scalar& if_false);

}  // namespace runir::prim
