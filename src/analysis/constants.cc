#include "src/analysis/constants.h"

#include "runtime/element_bits.h"

namespace runir::analysis {

std::optional<int64_t> ConstantInt(const ir::Value& value) {
  if (value.op == nullptr || !value.op->operands.empty()) return std::nullopt;
  const ir::Attribute constant = value.op->Find("value");
  if (!constant.is(ir::AttributeKind::kInteger)) return std::nullopt;
  return constant.AsInt();
}

std::optional<double> ConstantNumber(const ir::Value& value) {
  if (const std::optional<int64_t> integer = ConstantInt(value)) return *integer;
  if (value.op == nullptr) return std::nullopt;
  const ir::Attribute constant = value.op->Find("value");
  if (constant.is(ir::AttributeKind::kFloat)) return constant.AsDouble();
  if (!constant.is(ir::AttributeKind::kElements)) return std::nullopt;
  const ir::Elements& elements = constant.AsElements();
  if (!elements.splat || !elements.type.scalar()) return std::nullopt;
  return BitsToDouble(*elements.type.scalar(), *elements.splat);
}

}  // namespace runir::analysis
