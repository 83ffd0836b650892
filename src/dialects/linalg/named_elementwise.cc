// linalg.elementwise, the older elemwise_unary and elemwise_binary, and linalg.add with its family.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"

namespace runir::dialects {
namespace {

using enum ScalarOp;

// What is computed of one element of each input.
struct Formula {
  Scalar (*compute)(Builder& b, Scalars x);
  OpFacts (*facts)(bool is_float);
};

struct ElementwiseKind {
  std::string_view name;
  int arity;
  Formula formula;
  std::string_view op = {};  // The op of its own, if it has one.
};

template <ScalarOp kForFloats, ScalarOp kForIntegers>
Scalar ByType(Builder& b, Scalars x) {
  if (x[0].type().is_float()) return b.Apply(kForFloats, x);
  if (kForFloats == kDivF) CheckDivisor(b, x[0], x[1]);
  return b.Apply(kForIntegers, x);
}

template <ScalarOp kForFloats, ScalarOp kForIntegers>
OpFacts FactsByType(bool is_float) {
  return FactsOf(is_float ? kForFloats : kForIntegers);
}

template <Role kRole>
OpFacts FactsOfRole(bool) {
  return {.role = kRole};
}

template <ScalarOp kForFloats, ScalarOp kForIntegers = kForFloats>
constexpr Formula kPrimitive = {ByType<kForFloats, kForIntegers>,
                                FactsByType<kForFloats, kForIntegers>};

Scalar Absolute(Builder&, Scalars x) { return Abs(AsSigned(x[0])); }
Scalar Reciprocal(Builder& b, Scalars x) { return b.Apply(kDivF, {Like(x[0], 1), x[0]}); }
Scalar Square(Builder&, Scalars x) { return x[0] * x[0]; }
Scalar Sum(Builder&, Scalars x) { return AddElements(x[0], x[1]); }
Scalar Product(Builder&, Scalars x) { return MultiplyElements(x[0], x[1]); }
Scalar SoftPlus(Builder& b, Scalars x) { return b.Apply(kLog, {1 + b.Apply(kExp, x)}); }

constexpr ElementwiseKind kKinds[] = {
    {"exp", 1, kPrimitive<kExp>, "exp"},
    {"log", 1, kPrimitive<kLog>, "log"},
    {"abs", 1, {Absolute, FactsOfRole<Role::kCompute>}, "abs"},
    {"ceil", 1, kPrimitive<kCeil>, "ceil"},
    {"floor", 1, kPrimitive<kFloor>, "floor"},
    {"negf", 1, kPrimitive<kNegF>, "negf"},
    {"reciprocal", 1, {Reciprocal, FactsOfRole<Role::kQuotient>}, "reciprocal"},
    {"round", 1, kPrimitive<kRound>, "round"},
    {"sqrt", 1, kPrimitive<kSqrt>, "sqrt"},
    {"rsqrt", 1, kPrimitive<kRsqrt>, "rsqrt"},
    {"square", 1, {Square, FactsOfRole<Role::kCompute>}, "square"},
    {"tanh", 1, kPrimitive<kTanh>, "tanh"},
    {"erf", 1, kPrimitive<kErf>, "erf"},
    {"sin", 1, kPrimitive<kSin>},
    {"cos", 1, kPrimitive<kCos>},
    {"tan", 1, kPrimitive<kTan>},
    {"asin", 1, kPrimitive<kAsin>},
    {"acos", 1, kPrimitive<kAcos>},
    {"atan", 1, kPrimitive<kAtan>},
    {"asinh", 1, kPrimitive<kAsinh>},
    {"acosh", 1, kPrimitive<kAcosh>},
    {"atanh", 1, kPrimitive<kAtanh>},
    {"log2", 1, kPrimitive<kLog2>},
    {"log10", 1, kPrimitive<kLog10>},
    {"log1p", 1, kPrimitive<kLog1p>},
    {"soft_plus", 1, {SoftPlus, FactsOfRole<Role::kCompute>}, "soft_plus_2d"},
    {"add", 2, {Sum, FactsByType<kAddF, kAddI>}, "add"},
    {"sub", 2, kPrimitive<kSubF, kSubI>, "sub"},
    {"mul", 2, {Product, FactsByType<kMulF, kMulI>}, "mul"},
    {"div", 2, kPrimitive<kDivF, kDivS>, "div"},
    {"div_unsigned", 2, kPrimitive<kDivF, kDivU>, "div_unsigned"},
    {"max_signed", 2, kPrimitive<kMaximumF, kMaxS>, "max"},
    {"min_signed", 2, kPrimitive<kMinimumF, kMinS>, "min"},
    {"max_unsigned", 2, kPrimitive<kMaximumF, kMaxU>},
    {"min_unsigned", 2, kPrimitive<kMinimumF, kMinU>},
    {"powf", 2, kPrimitive<kPow>, "powf"},
    {"select", 3, kPrimitive<kSelect>, "select"},
};

const ElementwiseKind& FindKind(std::string_view name,
                                std::string_view ElementwiseKind::* key = &ElementwiseKind::name) {
  const auto* found = std::ranges::find(kKinds, name, key);
  if (found == std::end(kKinds)) {
    FailUnsupported("the elementwise function '{}' is not supported", name);
  }
  return *found;
}

const ElementwiseKind& KindByOpName(const ir::Op& op) {
  return FindKind(NameInDialect(op), &ElementwiseKind::op);
}

const ElementwiseKind& KindByAttribute(const ir::Op& op) {
  return FindKind(op.attribute("kind").AsEnum());
}

const ElementwiseKind& KindOfOldOp(const ir::Op& op) {
  const ir::Attribute function = op.Find("fun");
  return FindKind(function ? function.AsEnum() : op.name.ends_with("unary") ? "exp" : "add");
}

// Without maps, operands of rank 0 are broadcast.
StructuredOp DescribeElementwise(const ir::Op& op) {
  if (const ir::Attribute maps = op.Find("indexing_maps")) return StructuredOp::Of(op, maps);
  StructuredOp structured = {op.operands.back()->type.rank(), InputCount(op)};
  for (const ir::Value* operand : op.operands) {
    structured.maps.push_back(
        IndexMap::OfLoops(Iota(operand->type.rank() == 0 ? 0 : structured.loop_count)));
  }
  return structured;
}

// If it `casts`, the inputs take the output's type first.
Handler Prepare(const ir::Op& op, const ElementwiseKind& kind, bool casts) {
  if (InputCount(op) != kind.arity || op.operands.size() != kind.arity + 1) {
    FailInvalid("'{}' takes {} inputs and one output", kind.name, kind.arity);
  }
  StructuredOp structured = DescribeElementwise(op);
  if (HasRegion(op)) return WithRegionAsBody(op, std::move(structured));
  structured.overwrites = {true};
  return [structured, &kind, casts, is_unsigned = CastsUnsigned(op)](OpContext& c) {
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      ScalarList x = point.inputs;
      const ElementType type = point.accumulators[0].type();
      for (Scalar& input : x) {
        if (casts) input = CastNumber(c.builder(), input, type, is_unsigned);
      }
      return {kind.formula.compute(c.builder(), x)};
    });
  };
}

template <const ElementwiseKind& (*kKindOf)(const ir::Op&)>
void AddElementwiseOp(OpTable& table, std::string_view name, std::string_view attributes,
                      bool casts) {
  const auto refine = [](const ir::Op& op, OpFacts& facts) {
    const ElementwiseKind& kind = kKindOf(op);
    facts = Structured(kind.formula.facts(op.operand(kind.arity).type.ScalarOrThrow().is_float()));
    facts.unread = {kind.arity};
  };
  AddStructuredOp(table, name, attributes,
                  [casts](const ir::Op& op) { return Prepare(op, kKindOf(op), casts); },
                  {.role = Role::kCompute, .refine = refine});
}

}  // namespace

void AddLinalgElementwiseOps(OpTable& table) {
  for (const ElementwiseKind& kind : kKinds) {
    if (!kind.op.empty()) AddElementwiseOp<KindByOpName>(table, kind.op, {}, /*casts=*/false);
  }
  AddElementwiseOp<KindByAttribute>(table, "elementwise", "kind indexing_maps", /*casts=*/false);
  for (const char* name : {"elemwise_unary", "elemwise_binary"}) {
    AddElementwiseOp<KindOfOldOp>(table, name, "fun cast", /*casts=*/true);
  }
}

}  // namespace runir::dialects
