// The elementwise ops of TOSA, whose integer arithmetic is exact to the bit.
#include "src/dialects/elementwise.h"

#include <cmath>

#include "src/dialects/tosa/tosa.h"
#include "src/ir/encoded_type.h"
#include "src/prim/ops/quantize.h"

namespace runir::dialects::tosa {
namespace {

using enum prim::ScalarOp;

TensorResults Extreme(TensorCall& c, bool greatest) {
  return MapTo(c.b, {c[0], c[1]}, c.type, [&](Scalars x) {
    if (IgnoresNan(c)) return Apply(greatest ? kMaxNumF : kMinNumF, x[0], x[1]);
    return greatest ? Max(x[0], x[1]) : Min(x[0], x[1]);
  });
}

// Before TOSA 1.0 there is a pair of bounds for integers and one for floats. reluN has no lower
// one.
TensorResults ClampOp(TensorCall& c) {
  const ElementType type = c[0].type;
  const auto bound = [&](std::string_view side) {
    ir::Attribute value = c.op.Find(fmt::format("{}_val", side));
    if (!value) value = c.op.Find(fmt::format("{}_{}", side, type.is_float() ? "fp" : "int"));
    if (!value && side == "min" && c.op.name == "tosa.reluN") return Scalar::Int(type, 0);
    if (!value) FailInvalid("'{}' lacks its bound {}_val", c.op.name, side);
    if (type.is_float()) return Scalar::Float(type, value.AsDouble());
    const bool has_own_width = value.type().scalar() && value.type().scalar()->bits == type.bits;
    return has_own_width ? Scalar::FromBits(type, value.AsBits())
                         : Saturate(Scalar::Int(kI64, value.AsInt()), type);
  };
  return MapTo(c.b, {c[0]}, type, [&](Scalars x) {
    return Min(IgnoresNan(c) ? Apply(kMaxNumF, x[0], bound("min")) : Max(x[0], bound("min")),
               bound("max"));
  });
}

TensorResults Multiply(TensorCall& c) {
  const Scalar shift = c.Has(2) ? Cast(c.Sole(2), kI64) : Scalar::Int(kI64, c.Int("shift", 0));
  return MapTo(c.b, {c[0], c[1]}, c.type, [&](Scalars x) {
    if (c.type.is_float() || IsKnownToBe(shift, 0)) return Cast(x[0], c.type) * Cast(x[1], c.type);
    return ApplyScale(Cast(x[0], kI64), Cast(x[1], kI64), shift);
  });
}

TensorResults Negate(TensorCall& c) {
  const Scalar offset = ZeroPoint(c, 1, c.op.Find("input1_zp") ? "input1_zp" : "input_zp") +
                        ZeroPoint(c, 2, "output_zp");
  return MapTo(c.b, {c[0]}, c.type, [&](Scalars x) {
    return c.type.is_float() ? -x[0] : Saturate(offset - Cast(x[0], kI64), c.type);
  });
}

TensorResults ShiftRight(TensorCall& c) {
  return MapTo(c.b, {c[0], c[1]}, c.type, [&](Scalars x) {
    const Scalar shifted = Apply(kShrS, x[0], x[1]);
    return c.Flag("round") ? shifted + OrZero(Gt(x[1], 0), Apply(kShrS, x[0], x[1] - 1) & 1)
                           : shifted;
  });
}

TensorResults Divide(TensorCall& c) {
  return MapTo(c.b, {c[0], c[1]}, c.type, [&](Scalars x) {
    CheckDivisor(c.b, x[0], x[1]);
    return x[0] / x[1];
  });
}

TensorResults CastOp(TensorCall& c) {
  return MapTo(c.b, {c[0]}, c.type, [&](Scalars x) {
    if (x[0].type().is_integer()) return c.Flag("input_unsigned") ? AsUnsigned(x[0]) : x[0];
    return c.type.is_float() || c.type.is_bool() ? x[0] : CastSaturating(RoundEven(x[0]), c.type);
  });
}

// An i16 interpolates on its low 7 bits, and gives a value that is 128 times too large.
TensorResults Table(TensorCall& c) {
  return MapTo(c.b, {c[0]}, c.type, [&](Scalars x) {
    const auto entry = [&](const Scalar& index) {
      return Cast(c.b.Extract(c[1], {&index, 1}), kI32);
    };
    const Scalar value = Cast(AsSigned(x[0]), kI32);
    if (c[0].type.bits <= 8) return entry(value + 128);
    const Scalar index = (value + 32768) >> 7;
    return (entry(index) << 7) + (entry(index + 1) - entry(index)) * (value & 127);
  });
}

bool RoundsTwice(const ir::Op& op) {
  constexpr std::string_view kModes[] = {"SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"};
  const ir::Attribute mode = op.Find("rounding_mode");
  return mode ? EnumIndex(mode, kModes) == 2 : OptionalFlag(op, "double_round");
}

TensorResults Rescale(TensorCall& c) {
  const auto per_channel = [&](int operand, std::string_view name) {
    View list = c.Has(operand) ? c[operand] : View();
    if (!c.Has(operand)) {
      const Dims values = c.Ints(name);
      list = prim::Tabulate({std::ssize(values)}, kI64,
                            [values](int64_t i) { return static_cast<double>(values[i]); });
    }
    return Broadcast(list.count() == 1 ? c.b.Reshape(list, {}) : list, c[0].shape());
  };
  const bool reads_unsigned = c.Flag("input_unsigned");
  const bool writes_unsigned = c.Flag("output_unsigned");
  const Scalar input_zero = ZeroPoint(c, 3, "input_zp", reads_unsigned);
  const Scalar output_zero = ZeroPoint(c, 4, "output_zp", writes_unsigned);
  const bool rounds_twice = RoundsTwice(c.op) && c.Flag("scale32");
  return MapTo(
      c.b, {c[0], per_channel(1, "multiplier"), per_channel(2, "shift")}, c.type, [&](Scalars x) {
        const Scalar value = Cast(reads_unsigned ? AsUnsigned(x[0]) : x[0], kI64) - input_zero;
        return Saturate(
            ApplyScale(value, Cast(x[1], kI64), Cast(x[2], kI64), rounds_twice) + output_zero,
            writes_unsigned ? ElementType::Unsigned(c.type.bits) : c.type);
      });
}

// A converter normalises each multiplier, and its scales bring sums of products back to 8 bits.
std::vector<lower::UsualRange> ScaleRanges(const ir::Op& op) {
  if (op.operands.size() < 3) return {};
  const int top = ir::StoredTypeOrThrow(op.operand(1).type).bits == 16 ? 14 : 30;
  return {{&op.operand(1), std::ldexp(1.0, top), std::ldexp(2.0, top)},
          {&op.operand(2), top + 8.0, top + 11.0}};
}

constexpr OpFacts kRescales = {.role = Role::kCompute, .ranges = ScaleRanges};

// What lowering a rescale to linalg leaves in the body.
Handler PrepareApplyScale(const ir::Op& op) {
  return Elementwise(3, {[rounds_twice = RoundsTwice(op)](Builder&, Scalars x, ElementType to) {
                       const ScalarList wide = CastAll(x, kI64);
                       return Cast(ApplyScale(wide[0], wide[1], wide[2], rounds_twice), to);
                     }});
}

constexpr TensorOpRow kElementwiseOps[] = {
    {"abs", 1, "", Unary<[](const Scalar& x) { return Abs(x); }>},
    {"bitwise_not logical_not", 1, "", Unary<[](const Scalar& x) { return Not(x); }>},
    {"ceil", 1, "", Primitive<kCeil>},
    {"clz", 1, "", Primitive<kCountLeadingZeros>},
    {"cos", 1, "", Primitive<kCos>},
    {"erf", 1, "", Primitive<kErf>},
    {"exp", 1, "", Primitive<kExp>},
    {"floor", 1, "", Primitive<kFloor>},
    {"log", 1, "", Primitive<kLog>, kNeedsPositive},
    {"rsqrt", 1, "", Primitive<kRsqrt>, kNeedsPositive},
    {"sin", 1, "", Primitive<kSin>},
    {"tanh", 1, "", Primitive<kTanh>},
    {"reciprocal", 1, "", Unary<[](const Scalar& x) { return 1 / x; }>, {.role = Role::kQuotient}},
    {"sigmoid", 1, "", Unary<[](const Scalar& x) { return Sigmoid(x); }>},
    {"negate", 3, "quantization_info input1_zp output_zp", Negate},
    {"clamp reluN", 1, "min_val max_val min_int max_int min_fp max_fp nan_mode", ClampOp},
    {"cast", 1, "input_unsigned", CastOp, kConverts},
    {"add", 2, "", Binary<[](const Scalar& x, const Scalar& y) { return x + y; }>, kAdds},
    {"sub", 2, "", Binary<[](const Scalar& x, const Scalar& y) { return x - y; }>, kSubtracts},
    {"mul", 3, "shift", Multiply, kMultiplies},
    {"intdiv", 2, "", Divide, {.role = Role::kQuotient}},
    {"pow",
     2,
     "",
     Binary<[](const Scalar& x, const Scalar& y) { return Power(x, y); }>,
     {.role = Role::kPower}},
    {"maximum", 2, "nan_mode", [](TensorCall& c) { return Extreme(c, true); }, kJoins},
    {"minimum", 2, "nan_mode", [](TensorCall& c) { return Extreme(c, false); }, kJoins},
    {"bitwise_and logical_and", 2, "", Primitive<kAnd>},
    {"bitwise_or logical_or", 2, "", Primitive<kOr>},
    {"bitwise_xor logical_xor", 2, "", Primitive<kXor>},
    {"logical_left_shift", 2, "", Primitive<kShl>},
    {"logical_right_shift", 2, "", Primitive<kShrU>},
    {"arithmetic_right_shift", 2, "round", ShiftRight},
    {"equal", 2, "", Binary<[](const Scalar& x, const Scalar& y) { return Eq(x, y); }>, kCompares},
    {"greater", 2, "", Binary<[](const Scalar& x, const Scalar& y) { return Gt(x, y); }>,
     kCompares},
    {"greater_equal", 2, "", Binary<[](const Scalar& x, const Scalar& y) { return Ge(x, y); }>,
     kCompares},
    {"select", 3, "", SelectElements, {.role = Role::kSelect}},
    {"table", 2, "", Table},
    {"rescale", 5,
     "input_zp output_zp multiplier shift scale32 double_round rounding_mode per_channel "
     "input_unsigned output_unsigned",
     Rescale, kRescales},
};

}  // namespace

Scalar ApplyScale(const Scalar& value, const Scalar& multiplier, const Scalar& shift,
                  bool rounds_twice) {
  Scalar half = Like(value, 1) << (shift - 1);
  if (rounds_twice) {
    const Scalar more = Like(value, 1 << 30);
    half = half + OrZero(Gt(shift, 31), Select(Lt(value, 0), -more, more));
  }
  return (value * multiplier + half) >> shift;
}

Scalar Saturate(const Scalar& x, ElementType to) {
  if (to.bits == 64) return Cast(x, to);
  return Cast(Min(Max(x, Cast(prim::Lowest(to), kI64)), Cast(prim::Highest(to), kI64)), to);
}

void AddElementwiseOps(OpTable& table) {
  AddOps(table, kElementwiseOps);
  table.AddPrepared("tosa.apply_scale", PrepareApplyScale, kRescales)
      .Expect({}, "double_round rounding_mode", CheckElementwise);
}

}  // namespace runir::dialects::tosa
