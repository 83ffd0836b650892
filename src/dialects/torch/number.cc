// Python's ints, floats and bools, and the ops that ask a tensor about itself.
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {
namespace {

enum Domain {
  kCommon,          // Floats if either operand is one, else integers.
  kNonZeroDivisor,  // The same, and the second must not be zero.
  kFloats,
};

Scalar Binary(Call& c, Domain domain, Scalar (*formula)(const Scalar&, const Scalar&)) {
  const Scalar a = c["a"].Number();
  const Scalar b = c["b"].Number();
  const ElementType type =
      domain == kFloats || a.type().is_float() || b.type().is_float() ? kF64 : kLong;
  if (domain == kNonZeroDivisor && type == kLong) c.b.Assert(Ne(b, 0), "division by zero");
  return formula(Cast(a, type), Cast(b, type));
}

template <Domain kDomain = kCommon, typename Lambda>
constexpr Meaning OfNumbers(Lambda) {
  return [](Call& c) { return Binary(c, kDomain, Lambda()); };
}

using S = const Scalar&;

Results NumberFunction(Call& c, int op) { return Apply(ScalarOp(op), c["a"].Number(kF64)); }

Results RoundToInt(Call& c, int op) {
  const Scalar a = c["a"].Number();
  return a.type().is_float() ? Cast(Apply(ScalarOp(op), a), kLong) : a;
}

Results Item(Call& c) {
  const Scalar a = c["a"].Number();
  return Cast(a, a.type().is_float() ? kF64 : a.type().is_bool() ? kBool : kLong);
}

Results RangeLength(Call& c) {
  const Scalar step = c["step"].Number(kLong);
  c.b.Assert(Ne(step, 0), "the step of a range is zero");
  return Max(CeilingDiv(c["hi"].Number(kLong) - c["lo"].Number(kLong), step), 0);
}

Results ConstrainRange(Call& c, int is_size) {
  const Scalar size = c["size"].Number(kLong);
  if (c["min"] || is_size)
    c.b.Assert(Ge(size, c["min"].NumberOr(kLong, 0)), "{} is below its stated range", size);
  if (c["max"]) c.b.Assert(Le(size, c["max"].Number(kLong)), "{} is above its stated range", size);
  return {};
}

// Strides and devices are no part of a value here, so only the shape and the dtype can be wrong.
Results AssertMetadata(Call& c) {
  const View a = c["a"].Tensor();
  if (c["size"] && c["size"].Ints() != a.shape()) {
    c.b.Assert(Scalar::Bool(false), fmt::format("the shape is {}, not {}", DimsToString(a.shape()),
                                                DimsToString(c["size"].Ints())));
  }
  if (c["dtype"] && c["dtype"].Dtype() != a.type) {
    c.b.Assert(Scalar::Bool(false), fmt::format("the dtype is {}, not {}", a.type.ToString(),
                                                c["dtype"].Dtype().ToString()));
  }
  return {};
}

Scalar Integer(int64_t value) { return Scalar::Int(kLong, value); }

// An operand with no rank is a number.
Results PromoteDtypes(Call& c) {
  const std::vector<Argument> ranks = c["ranks"].Items();
  const std::vector<Argument> dtypes = c["dtypes"].Items();
  if (ranks.size() != dtypes.size()) c["ranks"].Invalid("must be as long as dtypes");
  Promotion promotion;
  for (size_t i = 0; i < ranks.size(); ++i) {
    promotion.Add(dtypes[i].Dtype(), !ranks[i]             ? Promotion::kNumber
                                     : ranks[i].Int() == 0 ? Promotion::kZeroDim
                                                           : Promotion::kTensor);
  }
  return Integer(CodeOfDtype(promotion.Result()));
}

Results Size(Call& c) {
  const View self = c["self"].Tensor(1, kAnyRank);
  return Integer(self.shape()[c["dim"] ? c["dim"].Axis(self.rank()) : 0]);
}

// An overload's name tells its operands' types, which the operands also tell themselves.
#define RUNIR_OVERLOADS(name) \
  name " " name ".int " name ".float " name ".int_float " name ".float_int"

constexpr OpRow kNumberOps[] = {
    {RUNIR_OVERLOADS("add"), "a b", OfNumbers([](S a, S b) { return a + b; }), kAdds},
    {RUNIR_OVERLOADS("sub"), "a b", OfNumbers([](S a, S b) { return a - b; }), kSubtracts},
    {RUNIR_OVERLOADS("mul"), "a b", OfNumbers([](S a, S b) { return a * b; }), kMultiplies},
    {"div div.int div.float", "a b", OfNumbers<kFloats>([](S a, S b) { return a / b; }), kDivides},
    // Unlike Python, TorchScript floors the rounded quotient.
    {RUNIR_OVERLOADS("floordiv"), "a b", OfNumbers<kNonZeroDivisor>([](S a, S b) {
       return a.type().is_float() ? Floor(a / b) : FloorDiv(a, b);
     }),
     kDivides},
    {RUNIR_OVERLOADS("remainder"), "a b",
     OfNumbers<kNonZeroDivisor>([](S a, S b) { return Remainder(a, b); }), kDivides},
    {RUNIR_OVERLOADS("fmod"), "a b", OfNumbers<kNonZeroDivisor>([](S a, S b) { return a % b; }),
     kDivides},
    {"pow.int pow.float pow.int_float pow.float_int pow.Scalar_Scalar", "a b",
     OfNumbers<kFloats>([](S a, S b) { return Power(a, b); }), kRaises},
    {"pow.int_to_int", "a b", OfNumbers([](S a, S b) { return Power(a, b); })},
    {RUNIR_OVERLOADS("eq") " eq.bool", "a b", OfNumbers([](S a, S b) { return Eq(a, b); }),
     kCompares},
    {RUNIR_OVERLOADS("ne") " ne.bool", "a b", OfNumbers([](S a, S b) { return Ne(a, b); }),
     kCompares},
    {RUNIR_OVERLOADS("lt"), "a b", OfNumbers([](S a, S b) { return Lt(a, b); }), kCompares},
    {RUNIR_OVERLOADS("le"), "a b", OfNumbers([](S a, S b) { return Le(a, b); }), kCompares},
    {RUNIR_OVERLOADS("gt"), "a b", OfNumbers([](S a, S b) { return Gt(a, b); }), kCompares},
    {RUNIR_OVERLOADS("ge"), "a b", OfNumbers([](S a, S b) { return Ge(a, b); }), kCompares},
    {RUNIR_OVERLOADS("torch.prim.max"), "a b", OfNumbers([](S a, S b) { return Max(a, b); })},
    {RUNIR_OVERLOADS("torch.prim.min"), "a b", OfNumbers([](S a, S b) { return Min(a, b); })},
    {"__and__.bool __and__.int", "a b", OfNumbers([](S a, S b) { return a & b; })},
    {"__or__.bool __or__.int", "a b", OfNumbers([](S a, S b) { return a | b; })},
    {"__xor__.bool __xor__.int", "a b", OfNumbers([](S a, S b) { return a ^ b; })},
    {"__lshift__.int", "a b", OfNumbers([](S a, S b) { return a << b; }), kDivides},
    {"__rshift__.int", "a b", OfNumbers([](S a, S b) { return a >> b; }), kDivides},
    {"__not__", "a", [](Call& c) { return Not(c["a"].Number(kBool)); }},
    {"neg.int neg.float neg.Scalar", "a", [](Call& c) { return -c["a"].Number(); }},
    {"torch.prim.abs.Scalar torch.prim.abs.int torch.prim.abs.float", "a",
     [](Call& c) { return Abs(c["a"].Number()); }},
    {"sqrt.int sqrt.float sqrt.Scalar", "a", {NumberFunction, ScalarOp::kSqrt}, kNeedsPositive},
    {"log.int log.float log.Scalar", "a", {NumberFunction, ScalarOp::kLog}, kNeedsPositive},
    {"exp.int exp.float exp.Scalar", "a", {NumberFunction, ScalarOp::kExp}},
    {"round.int round.float round.Scalar", "a", {NumberFunction, ScalarOp::kRoundEven}},
    {"ceil.int ceil.float ceil.Scalar", "a", {RoundToInt, ScalarOp::kCeil}},
    {"floor.int floor.float floor.Scalar", "a", {RoundToInt, ScalarOp::kFloor}},
    {"Int.Tensor Int.Scalar Int.float Int.bool IntImplicit torch_c.from_i64 torch_c.to_i64", "a",
     [](Call& c) { return c["a"].Number(kLong); }, kPicks},
    {"Float.Tensor Float.Scalar Float.int Float.bool FloatImplicit torch_c.from_f64 torch_c.to_f64",
     "a", [](Call& c) { return c["a"].Number(kF64); }, kPicks},
    {"Bool.Tensor Bool.int Bool.float is_nonzero torch_c.from_i1 torch_c.to_i1", "a",
     [](Call& c) { return c["a"].Number(kBool); }},
    {"item ScalarImplicit _local_scalar_dense", "a", Item, kPicks},
    {"__range_length", "lo hi step", RangeLength},
    {"__derive_index", "index start step",
     [](Call& c) {
       return c["start"].Number(kLong) + c["index"].Number(kLong) * c["step"].Number(kLong);
     }},
    {"sym_constrain_range", "size min max", {ConstrainRange, false}, kGivesNoData},
    {"sym_constrain_range_for_size", "size min max", {ConstrainRange, true}, kGivesNoData},
    {"_assert_scalar _assert_async _assert_async.msg", "self assert_msg?",
     [](Call& c) {
       c.b.Assert(c["self"].Number(kBool),
                  c["assert_msg"] ? c["assert_msg"].String() : "the assertion failed");
       return Results();
     },
     kGivesNoData},
};

#undef RUNIR_OVERLOADS

constexpr OpRow kQueries[] = {
    {"size.int sym_size.int", "self dim", Size, kMeasures},
    {"len.Tensor", "self", Size, kMeasures},
    {"size sym_size", "self", [](Call& c) { return ListOf(c["self"].Tensor().shape()); },
     kMeasures},
    {"dim", "self", [](Call& c) { return Integer(c["self"].Tensor().rank()); }, kMeasures},
    {"numel sym_numel", "self", [](Call& c) { return Integer(c["self"].Tensor().count()); },
     kMeasures},
    {"is_floating_point", "self",
     [](Call& c) { return Scalar::Bool(c["self"].Tensor().type.is_float()); }},
    {"torch.prim.dtype", "a", [](Call& c) { return Integer(CodeOfDtype(c["a"].Tensor().type)); }},
    {"torch.promote_dtypes", "ranks dtypes", PromoteDtypes, kComputes},
    {"torch.prim.layout", "a", [](Call&) { return Integer(0); }},
    {"torch.prim.device", "a", [](Call&) { return lower::Value::String("cpu"); }},
    {"_assert_tensor_metadata", "a size stride dtype device? layout?", AssertMetadata},
};

}  // namespace

void AddNumberOps(OpSet& ops) {
  ops.AddPlain(kNumberOps, kComputes);
  ops.AddPlain(kQueries, kReadsOnlyType);
}

}  // namespace runir::torch
