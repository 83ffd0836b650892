#include "src/dialects/torch/pointwise.h"

#include <cmath>
#include <numbers>

namespace runir::torch {
namespace {

using enum Rule;
using enum prim::ScalarOp;

// What the operands are converted to before they are widened for computing.
ElementType OperandType(Call& c, Rule rule, const std::vector<Argument>& operands) {
  if (rule == kLogical) return kBool;
  ElementType type = CommonType(operands);
  if (rule == kComparison) return type;
  if (rule == kBitwise && type.is_float()) operands[0].Invalid("and its partner must be integers");
  if (const auto declared = c.DeclaredType(); declared && rule != kBitwise) {
    type = PromoteTypes(type, *declared);
  }
  return rule == kFloat ? FloatType(type) : type;
}

Results FloatFunction(Call& c, int op) {
  std::vector<Argument> operands = {c["self"]};
  if (c.size() == 2) operands.push_back(c["other"]);
  return Pointwise(c, kFloat, operands, [&](Scalars x) { return c.b.Apply(ScalarOp(op), x); });
}

Results Rounding(Call& c, int op) {
  return Pointwise(c, kArithmetic, {c["self"]}, [&](Scalars x) {
    return x[0].type().is_float() ? Apply(ScalarOp(op), x[0]) : x[0];
  });
}

Results RoundToDecimals(Call& c) {
  const double decimals = c["decimals"].Float();
  if (decimals == 0) return Rounding(c, static_cast<int>(kRoundEven));
  const double scale = std::pow(10.0, std::abs(decimals));
  return Pointwise(c, kFloat, {c["self"]}, [&](Scalars x) {
    return decimals < 0 ? RoundEven(x[0] / scale) * scale : RoundEven(x[0] * scale) / scale;
  });
}

Results AddOrSubtract(Call& c, int subtracts) {
  const auto formula = [&](Scalars x) {
    const Scalar term = x.size() > 2 ? Scaled(x[1], x[2]) : x[1];
    return subtracts ? x[0] - term : x[0] + term;
  };
  std::vector<Argument> alpha;
  if (c["alpha"]) alpha.push_back(c["alpha"]);
  return Pointwise(c, kArithmetic, {c["self"], c["other"]}, formula, alpha);
}

Results Divide(Call& c) {
  const std::vector<Argument> operands = {c["self"], c["other"]};
  const Argument mode = c["rounding_mode"];
  if (mode && mode.Choice({"trunc", "floor"}) == 1) {
    return Pointwise(c, kDivision, operands, [](Scalars x) { return FloorDivide(x[0], x[1]); });
  }
  // Where integers are declared to give an integer, f32 would lose their low bits.
  const bool truncates = mode || c.DeclaredType().value_or(kF32).is_integer();
  return Pointwise(c, truncates ? kDivision : kFloat, operands, [&](Scalars x) {
    return truncates && x[0].type().is_float() ? Apply(kTrunc, x[0] / x[1]) : x[0] / x[1];
  });
}

Results ClampBetween(Call& c) {
  std::vector<Argument> operands = {c["self"]};
  const bool has_min = static_cast<bool>(c["min"]);
  const bool has_max = static_cast<bool>(c["max"]);
  if (has_min) operands.push_back(c["min"]);
  if (has_max) operands.push_back(c["max"]);
  return Pointwise(c, kArithmetic, operands, [&](Scalars x) {
    const Scalar raised = has_min ? Max(x[0], x[1]) : x[0];
    return has_max ? Min(raised, x.back()) : raised;
  });
}

View Choose(Call& c, const View& condition, const Argument& if_true, const Argument& if_false,
            ElementType type) {
  const auto tensor = [&](const Argument& operand) {
    return operand.value().is_scalar() ? c.b.Splat(operand.Number(type), {}) : operand.Tensor();
  };
  return MapTo(c.b, {condition, tensor(if_true), tensor(if_false)}, type, [&](Scalars x) {
    return Select(Cast(x[0], kBool), Cast(x[1], type), Cast(x[2], type));
  });
}

Results Where(Call& c) {
  const ElementType type = c.ResultType(CommonType({c["self"], c["other"]}));
  return Choose(c, c["condition"].Tensor(), c["self"], c["other"], type);
}

Results MaskedFill(Call& c) {
  return Choose(c, c["mask"].Tensor(), c["value"], c["self"], c["self"].Tensor().type);
}

Results NanToNum(Call& c) {
  const View self = c["self"].Tensor();
  if (self.type.is_integer()) return self;
  const Scalar nan = c["nan"].NumberOr(self.type, 0);
  const Scalar high = c["posinf"].NumberOr(self.type, LargestFinite(self.type));
  const Scalar low = c["neginf"].NumberOr(self.type, -LargestFinite(self.type));
  return MapTo(c.b, {self}, self.type, [&](Scalars x) {
    return Select(IsNan(x[0]), nan, Select(IsInf(x[0]), Select(Gt(x[0], 0), high, low), x[0]));
  });
}

Results Logit(Call& c) {
  const Argument eps = c["eps"];
  const bool clamps = eps.FloatOr(-1) >= 0;
  return Pointwise(c, kFloat, {c["self"]}, [&](Scalars x) {
    Scalar p = x[0];
    if (clamps) {
      const Scalar low = eps.Number(p.type());
      p = Select(Lt(p, low), low, Select(Gt(p, 1 - low), 1 - low, p));
    }
    return Log(p / (1 - p));
  });
}

Results IsClose(Call& c) {
  const double rtol = c["rtol"].Float();
  const double atol = c["atol"].Float();
  const Scalar equal_nan = c["equal_nan"].Number(kBool);
  return Pointwise(c, kComparison, {c["self"], c["other"]}, [&](Scalars x) {
    const Scalar a = Cast(x[0], FloatType(x[0].type()));
    const Scalar b = Cast(x[1], a.type());
    const Scalar near = Lt(Abs(a - b), kInfinity) & Le(Abs(a - b), atol + Abs(rtol * b));
    return Eq(x[0], x[1]) | near | (equal_nan & IsNan(a) & IsNan(b));
  });
}

Results FloatPower(Call& c) {
  return Compute(c.b, {c["self"].Tensor(), c["exponent"].Tensor()}, kF64,
                 [](Scalars x) { return Power(x[0], x[1]); });
}

Scalar Lerp(const Scalar& start, const Scalar& end, const Scalar& weight) {
  const Scalar span = end - start;
  return Select(Lt(Abs(weight), 0.5), start + weight * span, end - span * (1 - weight));
}

Scalar Hypot(const Scalar& a, const Scalar& b) {
  const Scalar large = Max(Abs(a), Abs(b));
  const Scalar length = large * Sqrt(1 + Square(Min(Abs(a), Abs(b)) / large));
  return Select(IsInf(a) | IsInf(b), Like(a, kInfinity), OrZero(Ne(large, 0), length));
}

Scalar SignBit(const Scalar& x) {
  return Lt(x.type().is_float() ? Apply(kCopySign, Like(x, 1), x) : x, 0);
}

constexpr OpRow kArithmeticOps[] = {
    {"add[_].Tensor add[_].Scalar", "self other alpha?", {AddOrSubtract, false}, kAdds},
    {"sub[_].Tensor sub[_].Scalar subtract[_].Tensor subtract[_].Scalar",
     "self other alpha?",
     {AddOrSubtract, true},
     kSubtracts},
    {"rsub.Tensor rsub.Scalar", "other self alpha?", {AddOrSubtract, true}, kSubtracts},
    {"mul[_].Tensor mul[_].Scalar multiply[_].Tensor multiply[_].Scalar", "self other",
     Of<kArithmetic>([](Scalars x) { return Scaled(x[0], x[1]); }), kMultiplies},
    {"div[_].Tensor div[_].Scalar divide[_].Tensor divide[_].Scalar true_divide[_].Tensor "
     "true_divide[_].Scalar",
     "self other", Divide, kDivides},
    {"div[_].Tensor_mode div[_].Scalar_mode divide[_].Tensor_mode divide[_].Scalar_mode",
     "self other rounding_mode", Divide, kDivides},
    {"floor_divide floor_divide_.Tensor floor_divide[_].Scalar", "self other",
     Of<kDivision>([](Scalars x) { return FloorDivide(x[0], x[1]); }), kDivides},
    {"remainder[_].Tensor remainder[_].Scalar remainder.Scalar_Tensor", "self other",
     Of<kDivision>([](Scalars x) { return Remainder(x[0], x[1]); }), kDivides},
    {"fmod[_].Tensor fmod[_].Scalar", "self other",
     Of<kDivision>([](Scalars x) { return x[0] % x[1]; }), kDivides},
    {"pow.Tensor_Tensor pow_.Tensor pow.Tensor_Scalar pow_.Scalar", "self exponent",
     Of<kArithmetic>([](Scalars x) { return Power(x[0], x[1]); }), kRaises},
    {"pow.Scalar", "base exponent", Of<kArithmetic>([](Scalars x) { return Power(x[0], x[1]); }),
     kRaises, Strides::kUsual},
    {"float_power.Tensor_Tensor float_power_.Tensor float_power.Tensor_Scalar float_power_.Scalar",
     "self exponent", FloatPower, kRaises},
    {"maximum max.other", "self other", Of<kArithmetic>([](Scalars x) { return Max(x[0], x[1]); })},
    {"minimum min.other", "self other", Of<kArithmetic>([](Scalars x) { return Min(x[0], x[1]); })},
    {"fmax", "self other", Of<kArithmetic>([](Scalars x) {
       return x[0].type().is_float() ? Apply(kMaxNumF, x[0], x[1]) : Max(x[0], x[1]);
     })},
    {"fmin", "self other", Of<kArithmetic>([](Scalars x) {
       return x[0].type().is_float() ? Apply(kMinNumF, x[0], x[1]) : Min(x[0], x[1]);
     })},
    {"clamp[_] clamp[_].Tensor clip[_] clip[_].Tensor", "self min max", ClampBetween},
    {"clamp_min[_] clamp_min[_].Tensor", "self min", ClampBetween},
    {"clamp_max[_] clamp_max[_].Tensor", "self max", ClampBetween},
    {"addcmul[_]",
     "self tensor1 tensor2 value",
     Of<kArithmetic, 3>([](Scalars x) { return x[0] + Scaled(x[1], x[3]) * x[2]; }),
     {.role = Role::kCompute, .addends = {0}}},
    {"addcdiv[_]",
     "self tensor1 tensor2 value",
     Of<kFloat, 3>([](Scalars x) { return x[0] + Scaled(x[1], x[3]) / x[2]; }),
     {.role = Role::kCompute, .addends = {0}}},
    {"lerp[_].Tensor lerp[_].Scalar", "self end weight",
     Of<kFloat>([](Scalars x) { return Lerp(x[0], x[1], x[2]); })},
    {"heaviside[_]", "self values", Of<kArithmetic>([](Scalars x) {
       return Select(Eq(x[0], 0), x[1], Cast(Gt(x[0], 0), x[0].type()));
     })},
    {"neg[_] negative[_]", "self", Of<kArithmetic>([](Scalars x) { return -x[0]; })},
    {"abs[_] absolute[_]", "self", Of<kArithmetic>([](Scalars x) { return Abs(x[0]); })},
    {"sign[_] sgn[_]", "self", Of<kArithmetic>([](Scalars x) { return Sign(x[0]); })},
    {"square[_]", "self",
     [](Call& c) {
       const View self = c["self"].Tensor();
       return Compute(c.b, {self}, c.ResultType(self.type.is_bool() ? kLong : self.type),
                      [](Scalars x) { return Square(x[0]); });
     }},
    {"floor[_]", "self", {Rounding, kFloor}},
    {"ceil[_]", "self", {Rounding, kCeil}},
    {"trunc[_] fix[_]", "self", {Rounding, kTrunc}},
    {"round[_]", "self", {Rounding, kRoundEven}},
    {"round[_].decimals", "self decimals", RoundToDecimals},
    {"where.self where.Scalar where.ScalarSelf where.ScalarOther",
     "condition self other",
     Where,
     {.role = Role::kSelect}},
    {"masked_fill[_].Scalar masked_fill[_].Tensor", "self mask value", MaskedFill, Strides::kUsual},
    {"nan_to_num[_]", "self nan posinf neginf", NanToNum},
};

constexpr OpRow kFloatOps[] = {
    {"sqrt[_] torch.prims.sqrt", "self", {FloatFunction, kSqrt}, kNeedsPositive},
    {"rsqrt[_]", "self", {FloatFunction, kRsqrt}, kNeedsPositive},
    {"exp[_]", "self", {FloatFunction, kExp}},
    {"exp2[_] special_exp2", "self", {FloatFunction, kExp2}},
    {"expm1[_] special_expm1", "self", {FloatFunction, kExpm1}},
    {"log[_]", "self", {FloatFunction, kLog}, kNeedsPositive},
    {"log2[_]", "self", {FloatFunction, kLog2}, kNeedsPositive},
    {"log10[_]", "self", {FloatFunction, kLog10}, kNeedsPositive},
    {"log1p[_] special_log1p", "self", {FloatFunction, kLog1p}},
    {"sin[_]", "self", {FloatFunction, kSin}},
    {"cos[_]", "self", {FloatFunction, kCos}},
    {"tan[_]", "self", {FloatFunction, kTan}},
    {"asin[_] arcsin[_]", "self", {FloatFunction, kAsin}},
    {"acos[_] arccos[_]", "self", {FloatFunction, kAcos}},
    {"atan[_] arctan[_]", "self", {FloatFunction, kAtan}},
    {"sinh[_]", "self", {FloatFunction, kSinh}},
    {"cosh[_]", "self", {FloatFunction, kCosh}},
    {"tanh[_]", "self", {FloatFunction, kTanh}},
    {"asinh[_] arcsinh[_]", "self", {FloatFunction, kAsinh}},
    {"acosh[_] arccosh[_]", "self", {FloatFunction, kAcosh}},
    {"atanh[_] arctanh[_]", "self", {FloatFunction, kAtanh}},
    {"erf[_] special_erf", "self", {FloatFunction, kErf}},
    {"erfc[_] special_erfc", "self", {FloatFunction, kErfc}},
    {"atan2[_] arctan2[_]", "self other", {FloatFunction, kAtan2}},
    {"copysign[_].Tensor copysign[_].Scalar", "self other", {FloatFunction, kCopySign}},
    {"reciprocal[_]", "self", Of<kFloat>([](Scalars x) { return 1 / x[0]; }), kSums},
    {"frac[_]", "self", Of<kFloat>([](Scalars x) { return x[0] - Apply(kTrunc, x[0]); })},
    {"deg2rad[_]", "self", Of<kFloat>([](Scalars x) { return x[0] * (std::numbers::pi / 180); })},
    {"rad2deg[_]", "self", Of<kFloat>([](Scalars x) { return x[0] * (180 / std::numbers::pi); })},
    {"sinc[_]", "self", Of<kFloat>([](Scalars x) {
       const Scalar angle = x[0] * std::numbers::pi;
       return Select(Eq(angle, 0), Like(angle, 1), Apply(kSin, angle) / angle);
     })},
    {"logit[_]", "self eps", Logit, kNeedsPositive},
    {"hypot[_]", "self other", Of<kFloat>([](Scalars x) { return Hypot(x[0], x[1]); })},
    {"ldexp.Tensor ldexp_", "self other",
     Of<kFloat>([](Scalars x) { return x[0] * Apply(kExp2, x[1]); }), Strides::kUsual},
    {"xlogy[_].Tensor xlogy[_].Scalar_Other xlogy.Scalar_Self", "self other",
     Of<kFloat>([](Scalars x) { return XLogY(x[0], x[1]); })},
    {"logaddexp", "self other", Of<kFloat>([](Scalars x) { return LogAddExp(x[0], x[1]); })},
    {"logaddexp2", "self other", Of<kFloat>([](Scalars x) {
       const Scalar rest = Log1p(Apply(kExp2, -Abs(x[0] - x[1]))) * std::numbers::log2e;
       return Select(IsInf(x[0]) & Eq(x[0], x[1]), x[0], Max(x[0], x[1]) + rest);
     })},
};

constexpr OpRow kPredicateOps[] = {
    {"eq[_].Tensor eq[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Eq(x[0], x[1]); }), kCompares},
    {"ne[_].Tensor ne[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Ne(x[0], x[1]); }), kCompares},
    {"lt[_].Tensor lt[_].Scalar less[_].Tensor less[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Lt(x[0], x[1]); }), kCompares},
    {"le[_].Tensor le[_].Scalar less_equal[_].Tensor less_equal[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Le(x[0], x[1]); }), kCompares},
    {"gt[_].Tensor gt[_].Scalar greater[_].Tensor greater[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Gt(x[0], x[1]); }), kCompares},
    {"ge[_].Tensor ge[_].Scalar greater_equal[_].Tensor greater_equal[_].Scalar", "self other",
     Of<kComparison>([](Scalars x) { return Ge(x[0], x[1]); }), kCompares},
    {"isnan", "self", Of<kComparison>([](Scalars x) { return Ne(x[0], x[0]); })},
    {"isinf", "self", Of<kComparison>([](Scalars x) { return IsInf(x[0]); })},
    {"isposinf", "self", Of<kComparison>([](Scalars x) { return IsInf(x[0]) & Gt(x[0], 0); })},
    {"isneginf", "self", Of<kComparison>([](Scalars x) { return IsInf(x[0]) & Lt(x[0], 0); })},
    {"isfinite", "self",
     Of<kComparison>([](Scalars x) { return Eq(x[0], x[0]) & Not(IsInf(x[0])); })},
    {"signbit", "self", Of<kComparison>([](Scalars x) { return SignBit(x[0]); })},
    {"isclose", "self other rtol atol equal_nan", IsClose, Strides::kUsual},
    {"logical_not[_]", "self", Of<kLogical>([](Scalars x) { return Not(x[0]); })},
    {"logical_and[_]", "self other", Of<kLogical>([](Scalars x) { return x[0] & x[1]; })},
    {"logical_or[_]", "self other", Of<kLogical>([](Scalars x) { return x[0] | x[1]; })},
    {"logical_xor[_]", "self other", Of<kLogical>([](Scalars x) { return x[0] ^ x[1]; })},
};

constexpr OpRow kBitwiseOps[] = {
    {"bitwise_not[_]", "self", Of<kBitwise>([](Scalars x) { return Not(x[0]); })},
    {"bitwise_and[_].Tensor bitwise_and[_].Scalar bitwise_and.Scalar_Tensor __[i]and__.Tensor "
     "__[i]and__.Scalar",
     "self other", Of<kBitwise>([](Scalars x) { return x[0] & x[1]; })},
    {"bitwise_or[_].Tensor bitwise_or[_].Scalar bitwise_or.Scalar_Tensor __[i]or__.Tensor "
     "__[i]or__.Scalar",
     "self other", Of<kBitwise>([](Scalars x) { return x[0] | x[1]; })},
    {"bitwise_xor[_].Tensor bitwise_xor[_].Scalar bitwise_xor.Scalar_Tensor __[i]xor__.Tensor "
     "__[i]xor__.Scalar",
     "self other", Of<kBitwise>([](Scalars x) { return x[0] ^ x[1]; })},
    {"bitwise_left_shift[_].Tensor bitwise_left_shift[_].Tensor_Scalar "
     "bitwise_left_shift.Scalar_Tensor __[i]lshift__.Tensor __[i]lshift__.Scalar",
     "self other", Of<kBitwise>([](Scalars x) { return x[0] << x[1]; }), kDivides},
    {"bitwise_right_shift[_].Tensor bitwise_right_shift[_].Tensor_Scalar "
     "bitwise_right_shift.Scalar_Tensor __[i]rshift__.Tensor __[i]rshift__.Scalar",
     "self other", Of<kBitwise>([](Scalars x) { return x[0] >> x[1]; }), kDivides},
};

}  // namespace

ElementType CommonType(const std::vector<Argument>& operands) {
  Promotion promotion;
  for (const Argument& operand : operands) {
    if (operand.value().is_scalar()) {
      promotion.Add(operand.Number().type(), Promotion::kNumber);
    } else {
      const View tensor = operand.Tensor();
      promotion.Add(tensor.type, tensor.rank() == 0 ? Promotion::kZeroDim : Promotion::kTensor);
    }
  }
  return promotion.Result();
}

View Pointwise(Call& c, Rule rule, const std::vector<Argument>& operands, Element formula,
               const std::vector<Argument>& parameters) {
  const ElementType type = OperandType(c, rule, operands);
  const bool keeps_bools = rule == kBitwise || rule == kLogical || rule == kComparison;
  const ElementType wide = keeps_bools && type.is_bool() ? type : ComputeType(type);

  // Numbers skip the narrow type, as in PyTorch's kernels, except where they are compared.
  Views tensors;
  std::vector<Scalar> x(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].value().is_scalar()) {
      x[i] = Cast(operands[i].Number(rule == kComparison ? type : wide), wide);
    } else {
      tensors.push_back(operands[i].Tensor());
    }
  }
  for (const Argument& parameter : parameters) x.push_back(parameter.Number(wide));

  return MapTo(c.b, tensors, rule == kComparison ? kBool : type, [&](Scalars elements) {
    std::vector<Scalar> all = x;
    for (size_t i = 0, next = 0; i < operands.size(); ++i) {
      if (!operands[i].value().is_scalar()) all[i] = Cast(Cast(elements[next++], type), wide);
    }
    if (rule == kDivision && wide.is_integer()) c.b.Assert(Ne(all[1], 0), "division by zero");
    return formula(all);
  });
}

View Pointwise(Call& c, Rule rule, int operand_count, Scalar (*formula)(Scalars)) {
  std::vector<Argument> operands;
  std::vector<Argument> parameters;
  for (int i = 0; i < c.size(); ++i) (i < operand_count ? operands : parameters).push_back(c.at(i));
  return Pointwise(c, rule, operands, formula, parameters);
}

void AddPointwiseOps(OpSet& ops) {
  ops.Add(kArithmeticOps, kComputes, Strides::kElementwise);
  ops.Add(kFloatOps, kComputes, Strides::kElementwise);
  ops.Add(kPredicateOps, kComputes, Strides::kElementwise);
  ops.Add(kBitwiseOps, kComputes, Strides::kElementwise);
}

}  // namespace runir::torch
