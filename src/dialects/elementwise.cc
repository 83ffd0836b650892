#include "src/dialects/elementwise.h"

#include <array>

#include "runtime/float_format.h"

namespace runir::dialects {
namespace {

void MapTensors(OpContext& c, int arity, const std::vector<ElementFunction>& results) {
  Builder& b = c.builder();
  std::vector<View> inputs;
  const Dims* shape = nullptr;
  for (int i = 0; i < arity; ++i) {
    inputs.push_back(c.operand(i).is_scalar() ? b.Splat(c.scalar(i), {}) : c.tensor(i));
    if (c.operand(i).is_scalar()) continue;
    if (shape != nullptr) CheckSameShape(c, *shape, c.tensor(i).shape());
    shape = &c.tensor(i).shape();
  }
  for (size_t i = 0; i < results.size(); ++i) {
    const ElementType to = c.result_type(i).ScalarOrThrow();
    c.SetResult(i, prim::Map(b, inputs, to, [&](Scalars x) { return results[i](b, x, to); }));
  }
}

// Whether its `fastmath` has the flag `contract`, which `fast` includes.
bool AllowsFma(const ir::Op& op) {
  const ir::Attribute flags = op.Find("fastmath");
  return flags.is(ir::AttributeKind::kDialect) &&
         (flags.HasFlag("contract") || flags.HasFlag("fast"));
}

// `with_fma`, if there is one, serves the ops that allow an FMA.
lower::Preparer RoundingToNearest(Handler plain, Handler with_fma = nullptr) {
  const auto handlers =
      std::make_shared<const std::pair<Handler, Handler>>(std::move(plain), std::move(with_fma));
  return [handlers](const ir::Op& op) -> Handler {
    if (RoundingOf(op) != Rounding::kNearestEven) {
      FailUnsupported("the rounding mode of '{}' is not supported", op.name);
    }
    return std::cref(handlers->second && AllowsFma(op) ? handlers->second : handlers->first);
  };
}

}  // namespace

Handler Elementwise(int arity, std::vector<ElementFunction> results) {
  return [arity, results = std::move(results)](OpContext& c) {
    if (c.operand_count() != arity) {
      FailInvalid("'{}' takes {} operands, not {}", c.op().name, arity, c.operand_count());
    }
    std::array<Scalar, 3> x;
    for (int i = 0; i < arity; ++i) {
      const Value& operand = c.operand(i);
      if (!operand.is_scalar()) return MapTensors(c, arity, results);
      x[i] = operand.scalar();
    }
    for (size_t i = 0; i < results.size(); ++i) {
      const ElementType to = c.result_type(i).ScalarOrThrow();
      c.SetResult(i, results[i](c.builder(), Scalars(x.data(), arity), to));
    }
  };
}

ElementFunction Applying(ScalarOp op) {
  return [op](Builder& b, Scalars x, ElementType) { return b.Apply(op, x); };
}

void CheckElementwise(const ir::Op& op) {
  const ir::Type like = op.result().type;
  for (const ir::ValueSpan values : {op.operands, op.results}) {
    for (const ir::Value* value : values) {
      if (value->type.is_shaped() == like.is_shaped() && AreCompatible(value->type, like)) continue;
      FailInvalid("'{}' is elementwise, so it cannot mix {} with {}", op.name, value->type.text(),
                  like.text());
    }
  }
}

void AddElementwise(OpTable& table, std::string_view name, int arity, const OpFacts& facts,
                    ElementFunction function) {
  table.AddPrepared(name, RoundingToNearest(Elementwise(arity, {std::move(function)})), facts)
      .Expect({}, "roundingmode", CheckElementwise);
}

void AddElementwise(OpTable& table, std::string_view name, ScalarOp op) {
  const auto apply = [op](Builder& b, Scalars x, ElementType to) {
    return prim::IsConversion(op) ? b.Convert(op, x[0], to) : b.Apply(op, x);
  };
  Handler with_fma;
  if (op == ScalarOp::kAddF || op == ScalarOp::kSubF || op == ScalarOp::kMulF) {
    with_fma = Elementwise(
        2, {[op](Builder& b, Scalars x, ElementType) { return b.ApplyAllowingFma(op, x); }});
  }
  table
      .AddPrepared(name,
                   RoundingToNearest(Elementwise(prim::ArityOf(op), {apply}), std::move(with_fma)),
                   FactsOf(op))
      .Expect({}, "roundingmode", CheckElementwise);
}

Scalar SmallestNormal(ElementType type) {
  return Scalar::Float(type, FormatOf(type).smallest_normal());
}

Rounding RoundingOf(const ir::Op& op) {
  constexpr std::string_view kNames[] = {"to_nearest_even", "downward", "upward", "toward_zero",
                                         "to_nearest_away"};
  const ir::Attribute mode = op.Find("roundingmode");
  return mode ? static_cast<Rounding>(EnumIndex(mode, kNames)) : Rounding::kNearestEven;
}

}  // namespace runir::dialects
