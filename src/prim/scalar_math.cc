#include "src/prim/scalar_math.h"

#include <bit>

#include "src/prim/builder.h"
#include "src/prim/builder_internal.h"

namespace runir::prim {
namespace {

using enum ScalarOp;

Scalar ApplyTo(ScalarOp op, std::initializer_list<Scalar> list) {
  const std::span<const Scalar> operands(list.begin(), list.size());
  for (const Scalar& operand : operands) {
    if (!operand.known()) return operand.builder()->Apply(op, operands);
  }
  return FoldConstants(op, ResultType(op, operands), operands);
}

ScalarOp ByType(const Scalar& a, ScalarOp for_float, ScalarOp for_signed, ScalarOp for_unsigned) {
  return a.type().is_float() ? for_float : a.type().is_unsigned() ? for_unsigned : for_signed;
}

ScalarOp ByType(const Scalar& a, ScalarOp for_float, ScalarOp for_integer) {
  return ByType(a, for_float, for_integer, for_integer);
}

ScalarOp BySign(const Scalar& a, ScalarOp for_signed, ScalarOp for_unsigned) {
  return ByType(a, for_signed, for_signed, for_unsigned);
}

bool IsPositiveConstant(const Scalar& a) { return a.known() && a.AsInt() > 0; }

bool IsPowerOfTwo(const Scalar& a) {
  return IsPositiveConstant(a) && std::has_single_bit(a.bits());
}

// Whether the exact quotient lies below the truncated one, given the remainder of dividing by `b`.
Scalar TruncatedUp(const Scalar& remainder, const Scalar& b) {
  return IsPositiveConstant(b) ? Lt(remainder, 0) : Ne(remainder, 0) & Lt(remainder ^ b, 0);
}

}  // namespace

Scalar Apply(ScalarOp op, const Scalar& a) { return ApplyTo(op, {a}); }
Scalar Apply(ScalarOp op, const Scalar& a, const Scalar& b) { return ApplyTo(op, {a, b}); }
Scalar Apply(ScalarOp op, const Scalar& a, const Scalar& b, const Scalar& c) {
  return ApplyTo(op, {a, b, c});
}

Scalar Convert(ScalarOp op, const Scalar& a, ElementType to) {
  if (!a.known()) return a.builder()->Convert(op, a, to);
  CheckConversion(op, a.type(), to);
  return FoldConstants(op, to, {&a, 1});
}

Scalar MultiplyAdd(const Scalar& a, const Scalar& b, const Scalar& c) {
  Builder* builder = (a.known() ? b : a).builder();
  if (builder == nullptr || !a.type().is_float()) return a * b + c;
  const Scalar factors[] = {a, b};
  const Scalar terms[] = {builder->ApplyAllowingFma(kMulF, factors), c};
  return builder->ApplyAllowingFma(kAddF, terms);
}

Scalar Cast(const Scalar& a, ElementType to) {
  const ElementType from = a.type();
  if (from.signless() == to.signless()) return a.WithType(to);
  if (to.is_bool()) return Ne(a, 0).WithType(to);
  if (to.is_float()) return Convert(ByType(a, kConvertF, kSToF, kUToF), a, to);
  if (from.is_float()) return Convert(to.is_unsigned() ? kFToU : kFToS, a, to);
  return Convert(to.bits < from.bits ? kTruncI : BySign(a, kExtS, kExtU), a, to);
}

Scalar operator+(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kAddF, kAddI), a, b); }
Scalar operator-(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kSubF, kSubI), a, b); }
Scalar operator*(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kMulF, kMulI), a, b); }
Scalar operator/(const Scalar& a, const Scalar& b) {
  return Apply(ByType(a, kDivF, kDivS, kDivU), a, b);
}
Scalar operator%(const Scalar& a, const Scalar& b) {
  return Apply(ByType(a, kRemF, kRemS, kRemU), a, b);
}

Scalar FloorDiv(const Scalar& a, const Scalar& b) {
  if (a.type().is_unsigned()) return a / b;
  if (IsPowerOfTwo(b)) return Apply(kShrS, a, Like(b, std::countr_zero(b.bits())));
  const Scalar quotient = Apply(kDivS, a, b);
  return Select(TruncatedUp(a % b, b), quotient - 1, quotient);
}

Scalar CeilingDiv(const Scalar& a, const Scalar& b) {
  const Scalar quotient = FloorDiv(a, b);
  return Select(Eq(a % b, 0), quotient, quotient + 1);
}

Scalar FloorMod(const Scalar& a, const Scalar& b) {
  if (a.type().is_unsigned()) return a % b;
  if (IsPowerOfTwo(b)) return a & (b - 1);
  const Scalar remainder = Apply(kRemS, a, b);
  return Select(TruncatedUp(remainder, b), remainder + b, remainder);
}

Scalar operator&(const Scalar& a, const Scalar& b) { return Apply(kAnd, a, b); }
Scalar operator|(const Scalar& a, const Scalar& b) { return Apply(kOr, a, b); }
Scalar operator^(const Scalar& a, const Scalar& b) { return Apply(kXor, a, b); }
Scalar operator<<(const Scalar& a, const Scalar& b) { return Apply(kShl, a, b); }
Scalar operator>>(const Scalar& a, const Scalar& b) { return Apply(BySign(a, kShrS, kShrU), a, b); }

Scalar Max(const Scalar& a, const Scalar& b) {
  return Apply(ByType(a, kMaximumF, kMaxS, kMaxU), a, b);
}
Scalar Min(const Scalar& a, const Scalar& b) {
  return Apply(ByType(a, kMinimumF, kMinS, kMinU), a, b);
}

Scalar Eq(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kEqF, kEqI), a, b); }
Scalar Ne(const Scalar& a, const Scalar& b) { return Not(Eq(a, b)); }
Scalar Lt(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kLtF, kLtS, kLtU), a, b); }
Scalar Gt(const Scalar& a, const Scalar& b) { return Apply(ByType(a, kLtF, kLtS, kLtU), b, a); }
Scalar Le(const Scalar& a, const Scalar& b) {
  return a.type().is_float() ? Apply(kLeF, a, b) : Not(Gt(a, b));
}
Scalar Ge(const Scalar& a, const Scalar& b) {
  return a.type().is_float() ? Apply(kLeF, b, a) : Not(Lt(a, b));
}

Scalar operator-(const Scalar& a) { return a.type().is_float() ? Apply(kNegF, a) : 0 - a; }
Scalar Not(const Scalar& a) { return a ^ -1; }

Scalar Abs(const Scalar& a) {
  if (a.type().is_float()) return Apply(kAbsF, a);
  return a.type().is_unsigned() ? a : Max(a, -a);
}

Scalar IsNan(const Scalar& a) { return a.type().is_float() ? Ne(a, a) : Scalar::Bool(false); }

Scalar Select(const Scalar& condition, const Scalar& if_true, const Scalar& if_false) {
  return Apply(kSelect, condition, if_true, if_false);
}

}  // namespace runir::prim
