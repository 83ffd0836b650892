// How complex and quantised tensors reach the ops of StableHLO.
#include "src/dialects/hlo/hlo.h"

#include "src/dialects/dialects.h"
#include "src/prim/ops/quantize.h"

namespace runir::dialects {
namespace hlo {
namespace {

prim::QuantizationParameters ParametersOf(Builder& b, const ir::Quantization& type,
                                          const Dims& shape) {
  Dims counts(shape.size(), 1);
  for (const auto& [axis, block] : type.blocks) {
    const int64_t extent = shape[CheckedAxis(axis, std::ssize(shape))];
    counts[axis] = CeilDiv(extent, AllPositive("a block's size", {block})[0]);
  }
  if (ElementCount(counts) != std::ssize(type.scales)) {
    FailInvalid("the type has {} scales, but the shape {} needs {}", type.scales.size(),
                DimsToString(shape), ElementCount(counts));
  }
  const auto spread = [&](const std::vector<double>& values, ElementType element) {
    View view = prim::Tabulate(counts, element, [values](int64_t i) { return values[i]; });
    for (const auto& [axis, block] : type.blocks)
      view = RepeatBlocks(b, view, axis, block, shape[axis]);
    return view;
  };
  return {spread(type.scales, type.expressed), spread(type.zero_points, kI64)};
}

View QuantizeAs(Builder& b, const View& x, ir::Type tensor) {
  const ir::Quantization type = ir::Quantization::Of(tensor);
  View stored = Quantize(b, x, ParametersOf(b, type, x.shape()), type.stored,
                         prim::ZeroPoint::kBeforeRounding);
  if (!type.range) return stored;
  return MapTo(b, {stored}, type.stored, [range = *type.range](Scalars e) {
    return Min(Max(e[0], range.first), range.second);
  });
}

void RunReal(TensorCall& c, const TensorOpRow& row) {
  if (ir::Touches(c.op, ir::IsComplex))
    FailUnsupported("'{}' is not supported on complex numbers", c.op.name);
  RunOnPairs(c, row.meaning);
}

void RunMoving(TensorCall& c, const TensorOpRow& row) {
  const ir::Type result = c.context.result_type();
  // Elements that keep their one scale move as they are stored, which loses nothing.
  const auto keeps_scale = [&](const ir::Value* operand) {
    return !ir::IsQuantized(operand->type) || operand->type.element() == result.element();
  };
  if (ir::IsQuantized(result) && ir::Quantization::Of(result).blocks.empty() &&
      std::ranges::all_of(c.op.operands, keeps_scale)) {
    return c.context.SetResult(std::move(row.meaning(c).views[0]));
  }
  RunOnPairs(c, row.meaning);
}

}  // namespace

void RunOnPairs(TensorCall& c, absl::FunctionRef<TensorResults(TensorCall&)> meaning) {
  for (int i = 0; i < c.size(); ++i) {
    if (!ir::IsQuantized(c.op.operand(i).type)) continue;
    const ir::Quantization type = ir::Quantization::Of(c.op.operand(i).type);
    c.operands[i] = Dequantize(c.b, c[i], ParametersOf(c.b, type, c[i].shape()));
  }
  if (ir::IsQuantized(c.context.result_type()))
    c.type = ir::Quantization::Of(c.context.result_type()).expressed;
  Views results = meaning(c).views;
  for (size_t i = 0; i < results.size(); ++i) {
    const ir::Type type = c.context.result_type(i);
    c.context.SetResult(
        i, ir::IsQuantized(type) ? QuantizeAs(c.b, results[i], type) : std::move(results[i]));
  }
}

void AddRealOps(OpTable& table, std::string_view prefix, std::span<const TensorOpRow> rows) {
  AddRows(table, prefix, {kAnyTensors}, rows, RunReal);
}

void AddMovingOps(OpTable& table, std::span<const TensorOpRow> rows) {
  AddRows(table, "stablehlo.", {.types = kAnyTensors, .complexes = lower::Complexes::kByParts},
          rows, RunMoving);
}

void AddOpsOnPairs(OpTable& table, std::span<const TensorOpRow> rows) {
  AddRows(table, "stablehlo.", {kAnyTensors}, rows,
          [](TensorCall& c, const TensorOpRow& row) { RunOnPairs(c, row.meaning); });
}

bool IsComplexOperand(const TensorCall& c, int index) {
  return ir::IsComplex(c.op.operand(index).type);
}

Views PartsOf(const TensorCall& c, int first, int count) {
  Views parts;
  for (int i = first; i < first + count; ++i) {
    parts.push_back(IsComplexOperand(c, i) ? PartOf(c[i], 0) : c[i]);
    if (IsComplexOperand(c, i)) parts.push_back(PartOf(c[i], 1));
  }
  if (parts.empty()) FailInvalid("'{}' needs more operands", c.op.name);
  return parts;
}

ScalarList RunOnElements(const TensorCall& c, int region, Scalars parts) {
  const ir::Block& body = c.op.body(region);
  Values arguments;
  for (const ir::Value* argument : body.arguments) {
    const size_t width = ir::IsComplex(argument->type) ? 2 : 1;
    if (parts.size() < width) FailInvalid("the region has too many arguments");
    if (width == 2) {
      const ElementType type = ir::StoredTypeOrThrow(argument->type);
      arguments.emplace_back(FromElements(c.b, type, {2}, CastAll(parts.first(2), type)));
    } else {
      arguments.emplace_back(Cast(parts[0], argument->type.ScalarOrThrow()));
    }
    parts = parts.subspan(width);
  }
  if (!parts.empty()) FailInvalid("the region has too few arguments");
  ScalarList results;
  const Values values = c.context.RunRegion(region, std::move(arguments));
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].is_scalar()) {
      results.push_back(values[i].scalar());
    } else if (ir::IsComplex(body.terminator().operand(i).type)) {
      for (int part = 0; part < 2; ++part)
        results.push_back(c.b.Extract(PartOf(values[i].tensor(), part), {}));
    } else {
      results.push_back(c.b.Extract(values[i].tensor(), {}));
    }
  }
  if (results.empty()) FailInvalid("the region must return a value");
  return results;
}

Dims ListIn(ir::Attribute numbers, std::string_view name) {
  const ir::Attribute list = numbers.Parameter(name);
  if (!list) return {};
  return list.is(ir::AttributeKind::kInteger) ? Dims{list.AsInt()} : list.AsInts();
}

}  // namespace hlo

void AddHloOps(lower::OpTable& table) {
  hlo::AddControlOps(table);
  hlo::AddCollectiveOps(table);
  hlo::AddRandomOps(table);
  hlo::AddShapeDialectOps(table);
  hlo::AddElementwiseOps(table);
  hlo::AddIndexingOps(table);
  hlo::AddLinearOps(table);
  hlo::AddFactorOps(table);
  hlo::AddCustomCalls(table);
  hlo::AddReductionOps(table);
  hlo::AddShapeOps(table);
}

}  // namespace runir::dialects
