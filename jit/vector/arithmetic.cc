#include "jit/vector/arithmetic.h"

#include <cmath>

#include "jit/vector/conversions.h"
#include "jit/vector/functions.h"
#include "jit/vector/integer_ops.h"
#include "jit/vector/narrow_floats.h"
#include "runtime/float_format.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using UnaryFunction = Vec (*)(Vec);

struct VectorFunction {
  ScalarOp op;
  UnaryFunction emit;
  bool takes_f64;
};

constexpr VectorFunction kFunctions[] = {
    {ScalarOp::kExp, Exp, true},    {ScalarOp::kExpm1, Expm1, true},
    {ScalarOp::kLog, Log, true},    {ScalarOp::kLog1p, Log1p, true},
    {ScalarOp::kTanh, Tanh, true},  {ScalarOp::kErf, Erf, false},
    {ScalarOp::kErfc, Erfc, false}, {ScalarOp::kExp2, Exp2, false},
    {ScalarOp::kLog2, Log2, false}, {ScalarOp::kLog10, Log10, false},
    {ScalarOp::kSin, Sin, false},   {ScalarOp::kCos, Cos, false},
    {ScalarOp::kTan, Tan, false},
};

UnaryFunction FindFunction(ScalarOp op, bool wide) {
  for (const VectorFunction& function : kFunctions) {
    if (function.op == op && (function.takes_f64 || !wide)) return function.emit;
  }
  return nullptr;
}

// Taken both ways round, the instruction gives each operand once if they tie or one is NaN.
Vec Minimum(Vec a, Vec b) {
  const Vec one_way = PickLess(a, b);
  return one_way | PickLess(b, a);
}

Vec Extreme(Vec a, Vec b, bool greatest) {
  if (a.constant()) std::swap(a, b);
  if (const std::optional<double> bound = b.constant_float(); bound && !std::isnan(*bound)) {
    const Vec picked = greatest ? PickGreater(b, a) : PickLess(b, a);
    // A tie gives `a`, which is right unless the bound is the zero that should win.
    if (*bound != 0 || std::signbit(*bound) == greatest) return picked;
    if (greatest) return picked + 0.0;
  }
  return greatest ? -Minimum(-a, -b) : Minimum(a, b);
}

Vec ExtremeNumber(Vec a, Vec b, bool greatest) {
  const Vec first = Select(IsNan(a), b, a);
  return Extreme(first, Select(IsNan(b), a, b), greatest);
}

Vec RoundHalfAway(Vec x) {
  const double below_half = x.wide ? 0x1.fffffffffffffp-2 : 0x1.fffffep-2;
  return Round(x + CopySign(x.Float(below_half), x), Rounding::kTowardZero);
}

// Some formats lack the -0 that negating gives, or the 8 that is the ceiling of their largest
// value.
bool HoldsExactResults(const FloatFormat& format) {
  return format.has_negative_zero() && format.largest() == std::floor(format.largest());
}

// The ops whose result has no more significant bits than their operands have.
std::optional<Vec> ApplyExactFloat(ScalarOp op, Vec a, Vec b) {
  // clang-format off
  switch (op) {
    case ScalarOp::kNegF:         return -a;
    case ScalarOp::kAbsF:         return Abs(a);
    case ScalarOp::kCopySign:     return CopySign(a, b);
    case ScalarOp::kMaximumF:     return Extreme(a, b, true);
    case ScalarOp::kMinimumF:     return Extreme(a, b, false);
    case ScalarOp::kMaxNumF:      return ExtremeNumber(a, b, true);
    case ScalarOp::kMinNumF:      return ExtremeNumber(a, b, false);
    case ScalarOp::kPickGreaterF: return PickGreater(a, b);
    case ScalarOp::kPickLessF:    return PickLess(a, b);
    case ScalarOp::kFloor:        return Round(a, Rounding::kDown);
    case ScalarOp::kCeil:         return Round(a, Rounding::kUp);
    case ScalarOp::kTrunc:        return Round(a, Rounding::kTowardZero);
    case ScalarOp::kRoundEven:    return Round(a, Rounding::kNearestEven);
    case ScalarOp::kRound:        return RoundHalfAway(a);
    case ScalarOp::kEqF:          return a.reg == b.reg ? ~IsNan(a) : Equal(a, b);
    case ScalarOp::kLtF:          return Less(a, b);
    case ScalarOp::kLeF:          return LessOrEqual(a, b);
    default:                      return std::nullopt;
  }
  // clang-format on
}

Vec ApplyRoundedFloat(ScalarOp op, Vec a, Vec b, Vec c) {
  const ElementType type = a.wide ? kF64 : kF32;
  if (IsLaneByLane(op, type)) return EvaluateWhere(a.AllOnes(), a, op, type, a, b);
  // clang-format off
  switch (op) {
    case ScalarOp::kAddF:  return a + b;
    case ScalarOp::kSubF:  return a - b;
    case ScalarOp::kMulF:  return a * b;
    case ScalarOp::kDivF:  return a / b;
    case ScalarOp::kFma:   return Fma(a, b, c);
    case ScalarOp::kSqrt:  return Sqrt(a);
    case ScalarOp::kRsqrt: return a.Float(1) / Sqrt(a);  // Estimates differ between CPUs.
    case ScalarOp::kPow:   return Pow(a, b);
    default:               return FindFunction(op, a.wide)(a);
  }
  // clang-format on
}

Value ApplyFloat(ScalarOp op, ElementType type, const Value& a, const Value& b, const Value& c) {
  if (op == ScalarOp::kFma && IsNarrowFloat(type)) {  // Through an f32 it would round twice.
    const auto widen = [&](const Value& x) { return Convert(ScalarOp::kConvertF, x, type, kF64); };
    return Convert(ScalarOp::kConvertF, ApplyFloat(op, kF64, widen(a), widen(b), widen(c)), kF64,
                   type);
  }
  const auto apply = [&](Vec x, Vec y, Vec z) {
    if (op == ScalarOp::kPow && IsNarrowFloat(type)) {
      // prim::Evaluate makes a narrow NaN quiet as it widens it, and pow(1, NaN) is 1 only then.
      x = x * 1.0;
      y = y * 1.0;
    }
    const std::optional<Vec> exact = ApplyExactFloat(op, x, y);
    if (exact && (IsComparison(op) || HoldsExactResults(FormatOf(type)))) return *exact;
    return RoundTo(type, exact ? *exact : ApplyRoundedFloat(op, x, y, z));
  };
  return Map(apply, a, b, c);
}

Value ApplyBool(ScalarOp op, const Value& a, const Value& b) {
  if (op == ScalarOp::kAnd) return {a.low & b.low};
  if (op == ScalarOp::kOr) return {a.low | b.low};
  if (op == ScalarOp::kXor) return {a.low ^ b.low};
  if (op == ScalarOp::kEqI) return {a.low ^ ~b.low};
  const Value result = ApplyInteger(op, 1, ToBits(a, kI1), ToBits(b, kI1));
  return IsComparison(op) ? result : FromBits(result, kI1);
}

}  // namespace

Value Apply(ScalarOp op, ElementType result, ElementType operand, const Value& a, const Value& b,
            const Value& c) {
  if (IsConversion(op)) return Convert(op, a, operand, result);
  if (op == ScalarOp::kSelect) return Map(Select, b.wide() ? WidenCondition(a.low) : a, b, c);
  const Value& second = b.is_set() ? b : a;
  if (operand.is_bool()) return ApplyBool(op, a, second);
  const Value value = operand.is_float() ? ApplyFloat(op, operand, a, second, c.is_set() ? c : a)
                                         : ApplyInteger(op, operand.bits, a, second);
  return IsComparison(op) && value.wide() ? Value{NarrowCondition(value)} : value;
}

bool IsLaneByLane(ScalarOp op, ElementType operand) {
  if (op == ScalarOp::kPow) return operand == kF64;
  return op == ScalarOp::kRemF || (IsTranscendental(op) && !FindFunction(op, operand == kF64));
}

}  // namespace runir::jit::vec
