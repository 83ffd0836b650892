#include "src/prim/ops/elements.h"

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::prim {
namespace {

// Whether a truncated remainder has the wrong sign for Python.
Scalar NeedsFlooring(const Scalar& remainder, const Scalar& divisor) {
  return Ne(remainder, 0) & (Lt(divisor, 0) ^ Lt(remainder, 0));
}

Scalar IntegerPower(Scalar base, const Scalar& exponent) {
  const Scalar one = Like(base, 1);
  const Scalar vanishes = Lt(exponent, 0) & Ne(Abs(base), 1);
  Scalar result = one;
  for (int bit = 0; bit < exponent.type().bits; ++bit) {
    const Scalar rest = exponent >> bit;
    if (IsKnownToBe(rest, 0)) break;
    result = result * Select(Ne(rest & 1, 0), base, one);
    base = base * base;
  }
  return OrZero(Not(vanishes), result);
}

}  // namespace

ElementType ComputeType(ElementType type) {
  if (type.is_bool()) return ElementType::Signed(8);
  return IsNarrowFloat(type) ? kF32 : type;
}

Scalar Square(const Scalar& x) { return x * x; }

Scalar Sigmoid(const Scalar& x) { return 1 / (1 + Exp(-x)); }

Scalar LogSigmoid(const Scalar& x) { return Min(x, 0) - Log1p(Exp(-Abs(x))); }

Scalar LogAddExp(const Scalar& a, const Scalar& b) {
  return Select(IsInf(a) & Eq(a, b), a, Max(a, b) + Log1p(Exp(-Abs(a - b))));
}

Scalar XLogY(const Scalar& x, const Scalar& y) { return OrZero(Ne(x, 0) | IsNan(y), x * Log(y)); }

Scalar Sign(const Scalar& x) { return Cast(Gt(x, 0), x.type()) - Cast(Lt(x, 0), x.type()); }

Scalar IsInf(const Scalar& x) {
  return x.type().is_float() ? Gt(Abs(x), FormatOf(x.type()).largest()) : Scalar::Bool(false);
}

Scalar Clamp(const Scalar& x, double low, double high) { return Min(Max(x, low), high); }

Scalar OrZero(const Scalar& condition, const Scalar& x) { return Select(condition, x, Like(x, 0)); }

bool IsKnownToBe(const Scalar& x, double value) {
  return x.known() && Cast(x, kF64).AsDouble() == value;
}

Scalar Scaled(const Scalar& x, const Scalar& factor) {
  return IsKnownToBe(factor, 1) ? x : x * factor;
}

Scalar FloorDivide(const Scalar& a, const Scalar& b) {
  if (a.type().is_integer()) return FloorDiv(a, b);
  // Not floor(a / b), whose rounding can carry the quotient up to a whole number.
  const Scalar remainder = a % b;
  const Scalar quotient = (a - remainder) / b - Cast(NeedsFlooring(remainder, b), a.type());
  const Scalar whole = Floor(quotient);
  const Scalar nearest = Select(Gt(quotient - whole, 0.5), whole + 1, whole);
  const Scalar zero = Apply(ScalarOp::kCopySign, Like(a, 0), a / b);
  return Select(Eq(b, 0), a / b, Select(Eq(quotient, 0), zero, nearest));
}

Scalar Remainder(const Scalar& a, const Scalar& b) {
  if (a.type().is_integer()) return FloorMod(a, b);
  const Scalar remainder = a % b;
  return Select(NeedsFlooring(remainder, b), remainder + b, remainder);
}

Scalar Power(const Scalar& base, const Scalar& exponent) {
  if (base.type().is_integer()) return IntegerPower(base, exponent);
  // These are faster than pow, and PyTorch and XLA have the same special cases.
  if (IsKnownToBe(exponent, 1)) return base;
  if (IsKnownToBe(exponent, 2)) return base * base;
  if (IsKnownToBe(exponent, 3)) return base * base * base;
  if (IsKnownToBe(exponent, 0.5)) return Sqrt(base);
  if (IsKnownToBe(exponent, -0.5)) return Rsqrt(base);
  if (IsKnownToBe(exponent, -1)) return 1 / base;
  if (IsKnownToBe(exponent, -2)) return 1 / (base * base);
  return Apply(ScalarOp::kPow, base, exponent);
}

Scalar Lowest(ElementType type) {
  if (type.is_float()) return Scalar::Float(type, FormatOf(type).lowest());
  return Scalar::FromBits(type, type.is_unsigned() ? 0 : uint64_t{1} << (type.bits - 1));
}

Scalar Highest(ElementType type) {
  if (type.is_float()) return Scalar::Float(type, FormatOf(type).highest());
  return Scalar::FromBits(type, WidthMask(type.bits) >> (type.is_unsigned() ? 0 : 1));
}

Scalar SortsAfter(const Scalar& a, const Scalar& b) {
  return a.type().is_float() ? Not(Le(a, b) | IsNan(b)) : Gt(a, b);
}

Scalar WrapIndex(const Scalar& index, int64_t extent) {
  const Scalar wide = Cast(index, kIndex);
  return Select(Lt(wide, 0) & Ge(wide, -extent), wide + extent, wide);
}

Scalar Accumulate(const Scalar& a, const Scalar& b) { return a.type().is_bool() ? a | b : a + b; }

std::vector<Scalar> CastAll(Scalars elements, ElementType type) {
  std::vector<Scalar> cast;
  for (const Scalar& element : elements) cast.push_back(Cast(element, type));
  return cast;
}

}  // namespace runir::prim
