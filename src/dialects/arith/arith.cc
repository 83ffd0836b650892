// The arith and index dialects.
#include "runtime/float_format.h"
#include "src/dialects/dialects.h"
#include "src/dialects/elementwise.h"

namespace runir::dialects {
namespace {

using enum ScalarOp;
using prim::Not;

struct Primitive {
  std::string_view arith;
  ScalarOp op;
  std::string_view index = {};
};

constexpr Primitive kPrimitives[] = {
    {"addf", kAddF},           {"subf", kSubF},          {"mulf", kMulF},
    {"divf", kDivF},           {"remf", kRemF},          {"negf", kNegF},
    {"maximumf", kMaximumF},   {"minimumf", kMinimumF},  {"maxnumf", kMaxNumF},
    {"minnumf", kMinNumF},     {"addi", kAddI, "add"},   {"subi", kSubI, "sub"},
    {"muli", kMulI, "mul"},    {"andi", kAnd, "and"},    {"ori", kOr, "or"},
    {"xori", kXor, "xor"},     {"shli", kShl, "shl"},    {"shrsi", kShrS, "shrs"},
    {"shrui", kShrU, "shru"},  {"maxsi", kMaxS, "maxs"}, {"maxui", kMaxU, "maxu"},
    {"minsi", kMinS, "mins"},  {"minui", kMinU, "minu"}, {"extsi", kExtS},
    {"extui", kExtU},          {"trunci", kTruncI},      {"convertf", kConvertF},
    {"sitofp", kSToF},         {"uitofp", kUToF},        {"fptosi", kFToS},
    {"fptoui", kFToU},         {"bitcast", kBitcast},    {"maximumnumf", kMaxNumF},
    {"minimumnumf", kMinNumF},
};

struct Division {
  std::string_view arith;
  std::string_view index;
  Scalar (*divide)(Builder& b, const Scalar& x, const Scalar& y);
};

template <ScalarOp kOp>
Scalar Truncating(Builder& b, const Scalar& x, const Scalar& y) {
  return b.Apply(kOp, {x, y});
}

constexpr Division kDivisions[] = {
    {"divsi", "divs", Truncating<kDivS>},
    {"divui", "divu", Truncating<kDivU>},
    {"remsi", "rems", Truncating<kRemS>},
    {"remui", "remu", Truncating<kRemU>},
    {"floordivsi", "floordivs",
     [](Builder&, const Scalar& x, const Scalar& y) { return FloorDiv(AsSigned(x), AsSigned(y)); }},
    {"ceildivsi", "ceildivs",
     [](Builder&, const Scalar& x, const Scalar& y) {
       return CeilingDiv(AsSigned(x), AsSigned(y));
     }},
    {"ceildivui", "ceildivu",
     [](Builder&, const Scalar& x, const Scalar& y) {
       return CeilingDiv(AsUnsigned(x), AsUnsigned(y));
     }},
};

// One primitive comparison, perhaps of the swapped operands, and perhaps negated.
struct Comparison {
  ScalarOp op;
  bool swapped;
  bool negated;

  Scalar operator()(Builder& b, Scalars x, ElementType) const {
    const Scalar holds = b.Apply(op, {x[swapped], x[!swapped]});
    return negated ? Not(holds) : holds;
  }
};

constexpr std::string_view kIntPredicates[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                               "sge", "ult", "ule", "ugt", "uge"};
constexpr Comparison kIntComparisons[] = {
    {kEqI, false, false}, {kEqI, false, true}, {kLtS, false, false}, {kLtS, true, true},
    {kLtS, true, false},  {kLtS, false, true}, {kLtU, false, false}, {kLtU, true, true},
    {kLtU, true, false},  {kLtU, false, true}};

lower::Preparer IntComparison(std::string_view attribute) {
  return [attribute](const ir::Op& op) {
    return Elementwise(2, {kIntComparisons[EnumIndex(op.attribute(attribute), kIntPredicates)]});
  };
}

ElementFunction FloatComparison(std::string_view predicate) {
  if (predicate == "oeq" || predicate == "une") return Comparison{kEqF, false, predicate == "une"};
  if (predicate == "olt" || predicate == "uge") return Comparison{kLtF, false, predicate == "uge"};
  if (predicate == "ogt" || predicate == "ule") return Comparison{kLtF, true, predicate == "ule"};
  if (predicate == "ole" || predicate == "ugt") return Comparison{kLeF, false, predicate == "ugt"};
  if (predicate == "oge" || predicate == "ult") return Comparison{kLeF, true, predicate == "ult"};
  return [predicate](Builder& b, Scalars x, ElementType) {
    if (predicate == "true" || predicate == "false") return Scalar::Bool(predicate == "true");
    const Scalar holds = predicate == "ord" || predicate == "uno"
                             ? b.Apply(kEqF, {x[0], x[0]}) & b.Apply(kEqF, {x[1], x[1]})
                             : b.Apply(kLtF, {x[0], x[1]}) | b.Apply(kLtF, {x[1], x[0]});
    return predicate.front() == 'u' ? Not(holds) : holds;
  };
}

constexpr std::string_view kFloatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                 "one",   "ord", "ueq", "ugt", "uge", "ult",
                                                 "ule",   "une", "uno", "true"};

Handler PrepareFloatComparison(const ir::Op& op) {
  return Elementwise(2, {FloatComparison(PredicateOf(op))});
}

// Corrects the nearest value by one step where `mode` asks for its neighbour.
Scalar Narrow(Builder& b, const Scalar& x, ElementType to, Rounding mode) {
  const Scalar nearest = b.Convert(kConvertF, x, to);
  if (mode == Rounding::kNearestEven) return nearest;
  if (!FormatOf(to).has_infinity()) {
    FailUnsupported("rounding to {} is supported only to nearest even", to.ToString());
  }
  const auto magnitude = [&](const Scalar& narrow) {
    return Abs(b.Convert(kConvertF, narrow, x.type()));
  };
  const auto step = [&](const Scalar& narrow, int away_from_zero) {
    const Scalar bits = b.Convert(kBitcast, narrow, ElementType::Int(to.bits));
    return b.Convert(kBitcast, bits + away_from_zero, to);
  };
  const Scalar inner = Select(Gt(magnitude(nearest), Abs(x)), step(nearest, -1), nearest);
  if (mode == Rounding::kTowardZero) return inner;
  const Scalar outer = step(inner, 1);
  const Scalar gap = Abs(x) - magnitude(inner);
  if (mode == Rounding::kNearestAway) {
    return Select(Eq(gap, magnitude(outer) - Abs(x)), outer, nearest);
  }
  const Scalar outward = mode == Rounding::kUpward ? Gt(x, 0) : Lt(x, 0);
  return Select(outward & Gt(gap, 0), outer, inner);
}

template <bool kWidens>
void CheckFloatCast(const ir::Op& op) {
  CheckElementwise(op);
  if (op.operands.empty()) return;
  const ElementType from = op.operands[0]->type.ScalarOrThrow();
  const ElementType to = op.result().type.ScalarOrThrow();
  if (kWidens ? to.bits < from.bits : to.bits > from.bits) {
    FailInvalid("'{}' cannot turn {} into {}, which is {}", op.name, from.ToString(), to.ToString(),
                kWidens ? "narrower" : "wider");
  }
}

Handler PrepareTruncF(const ir::Op& op) {
  return Elementwise(1, {[mode = RoundingOf(op)](Builder& b, Scalars x, ElementType to) {
                       return Narrow(b, x[0], to, mode);
                     }});
}

Scalar ExtendFloat(Builder& b, Scalars x, ElementType to) { return b.Convert(kConvertF, x[0], to); }

// The scale of a scaling op, which is its second operand.
Scalar ScaleAs(Builder& b, Scalars x, ElementType to) {
  if (!x[1].type().is_float() || FormatOf(x[1].type()).fraction_bits > 0) {
    FailUnsupported("a scale of {} is not supported: round it to f8E8M0FNU first",
                    x[1].type().ToString());
  }
  return b.Convert(kConvertF, x[1], to);
}

Scalar ExtendAndScale(Builder& b, Scalars x, ElementType to) {
  return b.Convert(kConvertF, x[0], to) * ScaleAs(b, x, to);
}

Scalar ScaleAndTruncate(Builder& b, Scalars x, ElementType to) {
  return b.Convert(kConvertF, x[0] / ScaleAs(b, x, x[0].type()), to);
}

Handler SelectHandler() {
  return [per_element = Elementwise(3, {[](Builder& b, Scalars x, ElementType) {
                                      return b.Apply(kSelect, x);
                                    }})](OpContext& c) {
    const Value& if_true = c.operand(1);
    const bool whole =
        c.operand(0).is_scalar() && !if_true.is_scalar() &&
        (c.scalar(0).known() || !if_true.is_tensor() || if_true.shape() != c.operand(2).shape());
    if (!whole) return per_element(c);
    if (!c.scalar(0).type().is_bool()) FailInvalid("the condition must be an i1");
    c.SetResult(c.Take(c.builder().ReadInt(c.scalar(0)) != 0 ? 1 : 2));
  };
}

void AddExtendedOps(OpTable& table) {
  const ElementFunction carry = [](Builder& b, Scalars x, ElementType) {
    return b.Apply(kLtU, {b.Apply(kAddI, x), x[0]});
  };
  const auto add = [&](std::string_view name, ScalarOp low, ElementFunction high) {
    table.Add(name, Elementwise(2, {Applying(low), std::move(high)}), kComputes)
        .Expect({}, {}, CheckElementwise);
  };
  add("arith.addui_extended", kAddI, carry);
  add("arith.subui_extended", kSubI, Applying(kLtU));
  add("arith.mulsi_extended", kMulI, Applying(kMulHighS));
  add("arith.mului_extended", kMulI, Applying(kMulHighU));
}

ElementFunction IndexCast(bool is_unsigned) {
  return [is_unsigned](Builder& b, Scalars x, ElementType to) {
    return b.Convert(to.bits < x[0].type().bits ? kTruncI : is_unsigned ? kExtU : kExtS, x[0], to);
  };
}

Scalar FlushDenormals(Builder& b, Scalars x, ElementType to) {
  return Select(Lt(Abs(x[0]), SmallestNormal(to)), b.Apply(kCopySign, {Like(x[0], 0), x[0]}), x[0]);
}

}  // namespace

std::string_view PredicateOf(const ir::Op& comparison) {
  using Names = std::span<const std::string_view>;
  const Names names = comparison.name == "arith.cmpf" ? Names(kFloatPredicates) : kIntPredicates;
  return names[EnumIndex(comparison.attribute("predicate"), names)];
}

void AddArithOps(OpTable& table) {
  for (const Primitive& row : kPrimitives) {
    AddElementwise(table, fmt::format("arith.{}", row.arith), row.op);
    if (!row.index.empty()) AddElementwise(table, fmt::format("index.{}", row.index), row.op);
  }
  for (const Division& row : kDivisions) {
    const ElementFunction divide = [&row](Builder& b, Scalars x, ElementType) {
      CheckDivisor(b, x[0], x[1]);
      return row.divide(b, x[0], x[1]);
    };
    AddElementwise(table, fmt::format("arith.{}", row.arith), 2, {.role = Role::kQuotient}, divide);
    AddElementwise(table, fmt::format("index.{}", row.index), 2, {.role = Role::kQuotient}, divide);
  }
  AddExtendedOps(table);
  AddElementwise(table, "arith.index_cast", 1, kConverts, IndexCast(false));
  AddElementwise(table, "arith.index_castui", 1, kPicks, IndexCast(true));
  AddElementwise(table, "index.casts", 1, kConverts, IndexCast(false));
  AddElementwise(table, "index.castu", 1, kPicks, IndexCast(true));
  AddElementwise(table, "arith.flush_denormals", 1, kComputes, FlushDenormals);
  table.AddPrepared("arith.truncf", PrepareTruncF, kConverts)
      .Expect({}, "roundingmode", CheckFloatCast<false>);
  table.Add("arith.extf", Elementwise(1, {ExtendFloat}), kConverts)
      .Expect({}, {}, CheckFloatCast<true>);
  AddElementwise(table, "arith.scaling_extf", 2, {.role = Role::kProduct}, ExtendAndScale);
  AddElementwise(table, "arith.scaling_truncf", 2, {.role = Role::kQuotient}, ScaleAndTruncate);
  table.AddPrepared("arith.cmpf", PrepareFloatComparison, kCompares)
      .Expect({}, "predicate", CheckElementwise);
  table.AddPrepared("arith.cmpi", IntComparison("predicate"), kCompares)
      .Expect({}, "predicate", CheckElementwise);
  table.AddPrepared("index.cmp", IntComparison("pred"), kCompares)
      .Expect("index, index -> i1", "pred");
  table.Add("arith.select", SelectHandler(), {.role = Role::kSelect, .aliases = true})
      .Expect("any, any<T>, any<T> -> any<T>");
  table.AddPrepared("arith.constant", PrepareConstant, kGivesNoData).Expect("-> encoded", "value");
  table.AddPrepared("index.constant", PrepareConstant, kGivesNoData).Expect("-> index", "value");
  table.AddPrepared("index.bool.constant", PrepareConstant, kGivesNoData).Expect("-> i1", "value");
  table
      .Add(
          "index.sizeof", [](OpContext& c) { c.SetResult(Scalar::Index(kIndex.bits)); },
          kGivesNoData)
      .Expect("-> index");
}

}  // namespace runir::dialects
