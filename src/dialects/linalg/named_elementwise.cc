// linalg.elementwise, the older elemwise_unary and elemwise_binary, and linalg.add with its family.
#include <algorithm>

#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"

namespace runir::dialects {
namespace {

using enum ScalarOp;

struct Function {
  std::string_view kind;
  int arity;
  Scalar (*compute)(Builder& b, Scalars x);
  std::string_view op = {};  // The op of its own, if it has one.
};

template <ScalarOp kOp>
Scalar Primitive(Builder& b, Scalars x) {
  return b.Apply(kOp, x);
}

template <ScalarOp kForFloats, ScalarOp kForIntegers>
Scalar ByType(Builder& b, Scalars x) {
  if (x[0].type().is_float()) return b.Apply(kForFloats, x);
  if (kForFloats == kDivF) CheckDivisor(b, x[0], x[1]);
  return b.Apply(kForIntegers, x);
}

Scalar SoftPlus(Builder& b, Scalars x) { return b.Apply(kLog, {1 + b.Apply(kExp, x)}); }

constexpr Function kFunctions[] = {
    {"exp", 1, Primitive<kExp>, "exp"},
    {"log", 1, Primitive<kLog>, "log"},
    {"abs", 1, [](Builder&, Scalars x) { return Abs(AsSigned(x[0])); }, "abs"},
    {"ceil", 1, Primitive<kCeil>, "ceil"},
    {"floor", 1, Primitive<kFloor>, "floor"},
    {"negf", 1, Primitive<kNegF>, "negf"},
    {"reciprocal", 1, [](Builder& b, Scalars x) { return b.Apply(kDivF, {Like(x[0], 1), x[0]}); },
     "reciprocal"},
    {"round", 1, Primitive<kRound>, "round"},
    {"sqrt", 1, Primitive<kSqrt>, "sqrt"},
    {"rsqrt", 1, Primitive<kRsqrt>, "rsqrt"},
    {"square", 1, [](Builder&, Scalars x) { return x[0] * x[0]; }, "square"},
    {"tanh", 1, Primitive<kTanh>, "tanh"},
    {"erf", 1, Primitive<kErf>, "erf"},
    {"sin", 1, Primitive<kSin>},
    {"cos", 1, Primitive<kCos>},
    {"tan", 1, Primitive<kTan>},
    {"asin", 1, Primitive<kAsin>},
    {"acos", 1, Primitive<kAcos>},
    {"atan", 1, Primitive<kAtan>},
    {"asinh", 1, Primitive<kAsinh>},
    {"acosh", 1, Primitive<kAcosh>},
    {"atanh", 1, Primitive<kAtanh>},
    {"log2", 1, Primitive<kLog2>},
    {"log10", 1, Primitive<kLog10>},
    {"log1p", 1, Primitive<kLog1p>},
    {"soft_plus", 1, SoftPlus, "soft_plus_2d"},
    {"add", 2, [](Builder&, Scalars x) { return AddElements(x[0], x[1]); }, "add"},
    {"sub", 2, ByType<kSubF, kSubI>, "sub"},
    {"mul", 2, [](Builder&, Scalars x) { return MultiplyElements(x[0], x[1]); }, "mul"},
    {"div", 2, ByType<kDivF, kDivS>, "div"},
    {"div_unsigned", 2, ByType<kDivF, kDivU>, "div_unsigned"},
    {"max_signed", 2, ByType<kMaximumF, kMaxS>, "max"},
    {"min_signed", 2, ByType<kMinimumF, kMinS>, "min"},
    {"max_unsigned", 2, ByType<kMaximumF, kMaxU>},
    {"min_unsigned", 2, ByType<kMinimumF, kMinU>},
    {"powf", 2, Primitive<kPow>, "powf"},
    {"select", 3, Primitive<kSelect>, "select"},
};

const Function& FindFunction(std::string_view kind) {
  const auto* found = std::ranges::find(kFunctions, kind, &Function::kind);
  if (found == std::end(kFunctions)) {
    FailUnsupported("the elementwise function '{}' is not supported", kind);
  }
  return *found;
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
Handler Prepare(const ir::Op& op, const Function& function, bool casts) {
  if (InputCount(op) != function.arity || op.operands.size() != function.arity + 1) {
    FailInvalid("'{}' takes {} inputs and one output", function.kind, function.arity);
  }
  StructuredOp structured = DescribeElementwise(op);
  if (HasRegion(op)) return WithRegionAsBody(op, std::move(structured));
  structured.overwrites = {true};
  return [structured, &function, casts, is_unsigned = CastsUnsigned(op)](OpContext& c) {
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      ScalarList x = point.inputs;
      const ElementType type = point.accumulators[0].type();
      for (Scalar& input : x) {
        if (casts) input = CastNumber(c.builder(), input, type, is_unsigned);
      }
      return {function.compute(c.builder(), x)};
    });
  };
}

lower::Preparer CastingPreparer(std::string_view default_kind) {
  return [default_kind](const ir::Op& op) {
    const ir::Attribute kind = op.Find("fun");
    return Prepare(op, FindFunction(kind ? kind.AsEnum() : default_kind), true);
  };
}

}  // namespace

void AddLinalgElementwiseOps(OpTable& table) {
  for (const Function& function : kFunctions) {
    if (function.op.empty()) continue;
    AddStructuredOp(table, function.op, {},
                    [&function](const ir::Op& op) { return Prepare(op, function, false); });
  }
  AddStructuredOp(table, "elementwise", "kind indexing_maps", [](const ir::Op& op) {
    return Prepare(op, FindFunction(op.attribute("kind").AsEnum()), false);
  });
  AddStructuredOp(table, "elemwise_unary", "fun cast", CastingPreparer("exp"));
  AddStructuredOp(table, "elemwise_binary", "fun cast", CastingPreparer("add"));
}

}  // namespace runir::dialects
