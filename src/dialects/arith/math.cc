#include <cmath>

#include "runtime/float_format.h"
#include "src/dialects/dialects.h"
#include "src/dialects/elementwise.h"

namespace runir::dialects {
namespace {

using enum ScalarOp;

constexpr std::pair<std::string_view, ScalarOp> kMathPrimitives[] = {
    {"absf", kAbsF},         {"acos", kAcos},
    {"acosh", kAcosh},       {"asin", kAsin},
    {"asinh", kAsinh},       {"atan", kAtan},
    {"atan2", kAtan2},       {"atanh", kAtanh},
    {"cbrt", kCbrt},         {"ceil", kCeil},
    {"copysign", kCopySign}, {"cos", kCos},
    {"cosh", kCosh},         {"ctlz", kCountLeadingZeros},
    {"ctpop", kPopCount},    {"cttz", kCountTrailingZeros},
    {"erf", kErf},           {"erfc", kErfc},
    {"exp", kExp},           {"exp2", kExp2},
    {"expm1", kExpm1},       {"floor", kFloor},
    {"fma", kFma},           {"log", kLog},
    {"log10", kLog10},       {"log1p", kLog1p},
    {"log2", kLog2},         {"powf", kPow},
    {"round", kRound},       {"roundeven", kRoundEven},
    {"rsqrt", kRsqrt},       {"sin", kSin},
    {"sinh", kSinh},         {"sqrt", kSqrt},
    {"tan", kTan},           {"tanh", kTanh},
    {"trunc", kTrunc},
};

// Up to this exponent, multiplying is about as accurate as pow.
constexpr int64_t kMaxMultipliedExponent = 4;

Scalar FloatToIntPower(Builder& b, Scalars x, ElementType to) {
  const Scalar exponent = b.Convert(kExtS, x[1], kI64);
  if (exponent.known() && exponent.AsInt() > 0 && exponent.AsInt() <= kMaxMultipliedExponent) {
    const Scalar base = b.Convert(kConvertF, x[0], to == kF64 ? kF64 : kF32);
    Scalar power = base;
    for (int64_t i = 1; i < exponent.AsInt(); ++i) power = power * base;
    return b.Convert(kConvertF, power, to);
  }
  // The sign comes from the integer, since a float may not hold an exponent's last bit.
  const Scalar base = b.Convert(kConvertF, x[0], kF64);
  const Scalar magnitude = b.Apply(kPow, {Abs(base), b.Convert(kSToF, exponent, kF64)});
  const Scalar odd = Ne(exponent & 1, 0);
  return b.Convert(kConvertF, Select(odd, b.Apply(kCopySign, {magnitude, base}), magnitude), to);
}

Scalar IntPower(Builder& b, Scalars x, ElementType) {
  const Scalar negative = b.Apply(kLtS, {x[1], Like(x[1], 0)});
  b.Assert(Not(negative & Eq(x[0], 0)), "integer division by zero: 0 to a negative power");
  Scalar power = Like(x[0], 1);
  Scalar square = x[0];
  for (int bit = 0; bit < x[1].type().bits; ++bit) {
    const Scalar rest = b.Apply(kShrU, {x[1], Like(x[1], bit)});
    if (rest.known() && rest.bits() == 0) break;
    power = Select(Ne(rest & 1, 0), power * square, power);
    square = square * square;
  }
  return Select(negative & Ne(x[0], 1) & Ne(x[0], -1), Like(x[0], 0), power);
}

Scalar IsFinite(const Scalar& x) { return Le(Abs(x), FormatOf(x.type()).largest()); }

// The calls that a math op becomes when it is lowered to the C library.
void AddLibmFunctions(OpTable& table, std::string_view math_name, ScalarOp op) {
  const std::string_view name = op == kAbsF ? "fabs" : op == kPow ? "pow" : math_name;
  const Handler handler = Elementwise(prim::ArityOf(op), {Applying(op)});
  table.AddExternal(name, handler, FactsOf(op));
  table.AddExternal(fmt::format("{}f", name), handler, FactsOf(op));
}

}  // namespace

void AddMathOps(OpTable& table) {
  for (const auto& [name, op] : kMathPrimitives) {
    AddElementwise(table, fmt::format("math.{}", name), op);
    if (prim::TakesFloats(op)) AddLibmFunctions(table, name, op);
  }
  AddLibmFunctions(table, "fmod", kRemF);
  AddElementwise(table, "math.fpowi", 2, kComputes, FloatToIntPower);
  AddElementwise(table, "math.ipowi", 2, kComputes, IntPower);
  AddElementwise(table, "math.absi", 1, kComputes,
                 [](Builder& b, Scalars x, ElementType) { return b.Apply(kMaxS, {x[0], -x[0]}); });
  AddElementwise(table, "math.clampf", 3, kComputes, [](Builder& b, Scalars x, ElementType) {
    return b.Apply(kMaximumF, {b.Apply(kMinimumF, {x[0], x[2]}), x[1]});
  });
  AddElementwise(table, "math.isnan", 1, kCompares,
                 [](Builder&, Scalars x, ElementType) { return IsNan(x[0]); });
  AddElementwise(table, "math.isinf", 1, kCompares, [](Builder&, Scalars x, ElementType) {
    return Gt(Abs(x[0]), FormatOf(x[0].type()).largest());
  });
  AddElementwise(table, "math.isfinite", 1, kCompares,
                 [](Builder&, Scalars x, ElementType) { return IsFinite(x[0]); });
  AddElementwise(table, "math.isnormal", 1, kCompares, [](Builder&, Scalars x, ElementType) {
    return IsFinite(x[0]) & Ge(Abs(x[0]), SmallestNormal(x[0].type()));
  });
  table.Add("math.sincos", Elementwise(1, {Applying(kSin), Applying(kCos)}), kComputes)
      .Expect({}, {}, CheckElementwise);
}

}  // namespace runir::dialects
