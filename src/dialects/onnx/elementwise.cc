// The elementwise ops of ONNX.
#include <cmath>

#include "runtime/float_format.h"
#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/activation.h"
#include "src/prim/ops/quantize.h"
#include "src/prim/ops/special.h"

namespace runir::dialects::onnx {
namespace {

using enum prim::ScalarOp;

// Of one operand in its ComputeType, and of the op's attributes.
template <auto kFunction>
TensorResults Activation(TensorCall& c) {
  return Compute(c.b, {c[0]}, c.type, [&](Scalars e) { return kFunction(e[0], c); });
}

View Fold(const TensorCall& c, Scalar (*combine)(const Scalar&, const Scalar&), int divisor = 1) {
  Views inputs = c.From(1);
  inputs.insert(inputs.begin(), c[0]);
  return Compute(c.b, inputs, c.type, [&](Scalars e) {
    Scalar result = e[0];
    for (const Scalar& element : e.subspan(1)) result = combine(result, element);
    return divisor == 1 ? result : result / divisor;
  });
}

TensorResults Divide(TensorCall& c) {
  return MapTo(c.b, {c[0], c[1]}, c.type, [&](Scalars e) {
    if (c.type.is_integer()) CheckDivisor(c.b, e[0], e[1]);
    if (c.op.name == "onnx.Div") return e[0] / e[1];
    return c.Flag("fmod") ? e[0] % e[1] : Remainder(e[0], e[1]);
  });
}

// The exponent has a type of its own.
TensorResults Pow(TensorCall& c) {
  const ElementType type =
      c.type.is_integer() && c[1].type.is_float() ? kF64 : prim::ComputeType(c.type);
  return MapTo(c.b, {c[0], c[1]}, c.type,
               [&](Scalars e) { return Power(Cast(e[0], type), Cast(e[1], type)); });
}

TensorResults Clip(TensorCall& c) {
  const auto bound = [&](int operand, std::string_view name) -> std::optional<Scalar> {
    if (c.Has(operand)) return c.Sole(operand);
    return c.op.Find(name) ? std::optional(Scalar::Float(c.type, c.Float(name, 0))) : std::nullopt;
  };
  const std::optional<Scalar> low = bound(1, "min");
  const std::optional<Scalar> high = bound(2, "max");
  return MapTo(c.b, {c[0]}, c.type, [&](Scalars e) {
    const Scalar raised = low ? Max(e[0], *low) : e[0];
    return high ? Min(raised, *high) : raised;
  });
}

// The declared type says what `to` does. A value too large for an 8-bit float saturates.
TensorResults CastOp(TensorCall& c) {
  if (!c.type.is_float() || c.type.bits > 8) return c[0];
  const FloatFormat& format = FormatOf(c.type);
  const bool saturates = c.Int("saturate", 1) != 0;
  if (format.has_sign() && !saturates) return c[0];
  return MapTo(c.b, {c[0]}, c.type, [&](Scalars e) {
    if (format.has_sign()) return Clamp(Cast(e[0], kF64), -format.largest(), format.largest());
    const auto rounding =
        static_cast<prim::PowerRounding>(c.Choice("round_mode", "up down nearest"));
    const Scalar power = RoundToPowerOfTwo(e[0], rounding);
    const Scalar fitted = Clamp(power, format.smallest_positive(), format.largest());
    return saturates ? fitted : Select(Eq(fitted, power), power, Like(power, std::nan("")));
  });
}

// A bool is a byte here.
TensorResults BitCast(TensorCall& c) {
  const auto stored = [](ElementType type) {
    return type.is_bool() ? ElementType::Unsigned(8) : type;
  };
  return BitcastPacked(c.b, To(c.b, c[0], stored(c[0].type)), stored(c.type), c[0].shape());
}

TensorResults BitShift(TensorCall& c) {
  if (c.Choice("direction", "LEFT RIGHT") == 0) return Primitive<kShl>(c);
  return c.type.is_unsigned() ? Primitive<kShrU>(c) : Primitive<kShrS>(c);
}

Scalar EluOf(const Scalar& x, double alpha, double scale, double input_scale) {
  return Elu(x, Like(x, alpha), Like(x, scale), Like(x, input_scale));
}
Scalar SwishOf(const Scalar& x, const TensorCall& c) {
  return x * Sigmoid(c.Float("alpha", 1) * x);
}
Scalar GeluOf(const Scalar& x, const TensorCall& c) {
  return Gelu(x, c.Choice("approximate", "none tanh") == 1);
}

template <auto kActivation>
TensorResults Gated(TensorCall& c) {
  return Compute(c.b, {c[0], c[1]}, c.type, [&](Scalars e) { return kActivation(e[0], c) * e[1]; });
}

#define RUNIR_OF_X(expression) \
  Activation<[](const Scalar& x, [[maybe_unused]] const TensorCall& c) { return expression; }>
#define RUNIR_OF_X_Y(expression) Binary<[](const Scalar& x, const Scalar& y) { return expression; }>

constexpr TensorOpRow kElementwiseOps[] = {
    {"Acos", 1, "", Primitive<kAcos>},
    {"Acosh", 1, "", Primitive<kAcosh>},
    {"Asin", 1, "", Primitive<kAsin>},
    {"Asinh", 1, "", Primitive<kAsinh>},
    {"Atan", 1, "", Primitive<kAtan>},
    {"Atanh", 1, "", Primitive<kAtanh>},
    {"Ceil", 1, "", Primitive<kCeil>},
    {"Cos", 1, "", Primitive<kCos>},
    {"Cosh", 1, "", Primitive<kCosh>},
    {"Erf", 1, "", Primitive<kErf>},
    {"Exp", 1, "", Primitive<kExp>},
    {"Floor", 1, "", Primitive<kFloor>},
    {"Log", 1, "", Primitive<kLog>, kNeedsPositive},
    {"Round", 1, "", Primitive<kRoundEven>},
    {"Sin", 1, "", Primitive<kSin>},
    {"Sinh", 1, "", Primitive<kSinh>},
    {"Sqrt", 1, "", Primitive<kSqrt>, kNeedsPositive},
    {"Tan", 1, "", Primitive<kTan>},
    {"Tanh", 1, "", Primitive<kTanh>},
    {"Expm1", 1, "", Primitive<kExpm1>},
    {"Log1p", 1, "", Primitive<kLog1p>, kNeedsPositive},
    {"Abs", 1, "", RUNIR_OF_X(Abs(x))},
    {"Neg", 1, "", RUNIR_OF_X(-x)},
    {"Sign", 1, "", RUNIR_OF_X(x.type().is_float() ? Select(IsNan(x), x, Sign(x)) : Sign(x))},
    {"Reciprocal", 1, "", RUNIR_OF_X(1 / x), {.role = Role::kQuotient}},
    {"Not BitwiseNot", 1, "", Unary<[](const Scalar& x) { return Not(x); }>},
    {"IsNaN", 1, "", Unary<[](const Scalar& x) { return IsNan(x); }>, kCompares},
    {"IsInf", 1, "detect_negative detect_positive",
     [](TensorCall& c) -> TensorResults {
       const auto detects = [&](std::string_view name) {
         return Scalar::Bool(c.Int(name, 1) != 0);
       };
       return MapTo(c.b, {c[0]}, kI1, [&](Scalars e) {
         return IsInf(e[0]) &
                Select(Lt(e[0], 0), detects("detect_negative"), detects("detect_positive"));
       });
     },
     kCompares},

    {"Relu", 1, "", RUNIR_OF_X(Max(x, 0))},
    {"Sigmoid", 1, "", RUNIR_OF_X(Sigmoid(x))},
    {"Softplus", 1, "", RUNIR_OF_X(-LogSigmoid(-x))},
    {"Softsign", 1, "", RUNIR_OF_X(x / (1 + Abs(x)))},
    {"Mish", 1, "", RUNIR_OF_X(Mish(x))},
    {"Swish", 1, "alpha", Activation<SwishOf>},
    {"SwiGLU", 2, "alpha", Gated<SwishOf>},
    {"Gelu", 1, "approximate", Activation<GeluOf>},
    {"GeGLU", 2, "approximate", Gated<GeluOf>},
    {"LeakyRelu", 1, "alpha", RUNIR_OF_X(Leak(x, Like(x, c.Float("alpha", 0.01))))},
    {"ThresholdedRelu", 1, "alpha", RUNIR_OF_X(OrZero(Gt(x, c.Float("alpha", 1)), x))},
    {"Elu", 1, "alpha", RUNIR_OF_X(EluOf(x, c.Float("alpha", 1), 1, 1))},
    {"Celu", 1, "alpha", RUNIR_OF_X(EluOf(x, c.Float("alpha", 1), 1, 1 / c.Float("alpha", 1)))},
    {"Selu", 1, "alpha gamma",
     RUNIR_OF_X(
         EluOf(x, c.Float("alpha", prim::kSeluAlpha), c.Float("gamma", prim::kSeluScale), 1))},
    {"HardSigmoid", 1, "alpha beta",
     RUNIR_OF_X(Clamp(c.Float("alpha", 0.2) * x + c.Float("beta", 0.5), 0, 1))},
    {"HardSwish", 1, "", RUNIR_OF_X(x* Clamp(x / 6 + 0.5, 0, 1))},
    {"Shrink", 1, "bias lambd",
     RUNIR_OF_X(OrZero(Gt(Abs(Cast(x, kF64)), c.Float("lambd", 0.5)),
                       Cast(x, kF64) - Sign(Cast(x, kF64)) * c.Float("bias", 0)))},
    {"PRelu", 2, "", RUNIR_OF_X_Y(Leak(x, y))},
    {"Clip", 3, "min max", Clip},

    {"Add", 2, "", RUNIR_OF_X_Y(x + y), kAdds},
    {"Sub", 2, "", RUNIR_OF_X_Y(x - y), kSubtracts},
    {"Mul", 2, "", RUNIR_OF_X_Y(x* y), kMultiplies},
    {"Div Mod", 2, "fmod", Divide, {.role = Role::kQuotient}},
    {"Pow", 2, "", Pow, {.role = Role::kPower}},
    {"And BitwiseAnd", 2, "", Primitive<kAnd>},
    {"Or BitwiseOr", 2, "", Primitive<kOr>},
    {"Xor BitwiseXor", 2, "", Primitive<kXor>},
    {"BitShift", 2, "direction", BitShift},
    {"Equal", 2, "", RUNIR_OF_X_Y(Eq(x, y)), kCompares},
    {"Greater", 2, "", RUNIR_OF_X_Y(Gt(x, y)), kCompares},
    {"GreaterOrEqual", 2, "", RUNIR_OF_X_Y(Ge(x, y)), kCompares},
    {"Less", 2, "", RUNIR_OF_X_Y(Lt(x, y)), kCompares},
    {"LessOrEqual", 2, "", RUNIR_OF_X_Y(Le(x, y)), kCompares},
    {"Where", 3, "", SelectElements, {.role = Role::kSelect}},
    {"Max", kAny, "", [](TensorCall& c) -> TensorResults { return Fold(c, prim::Max); }, kJoins},
    {"Min", kAny, "", [](TensorCall& c) -> TensorResults { return Fold(c, prim::Min); }, kJoins},
    {"Sum", kAny, "", [](TensorCall& c) -> TensorResults { return Fold(c, prim::Accumulate); },
     kAdds},
    {"Mean", kAny, "",
     [](TensorCall& c) -> TensorResults { return Fold(c, prim::Accumulate, c.size()); }},

    {"Cast CastLike", 2, "to saturate round_mode", CastOp, {.role = Role::kConvert, .unread = {1}}},
    {"BitCast", 1, "to", BitCast, kPicks},
};

#undef RUNIR_OF_X
#undef RUNIR_OF_X_Y

}  // namespace

void AddElementwiseOps(OpTable& table) { AddOps(table, kElementwiseOps); }

}  // namespace runir::dialects::onnx
