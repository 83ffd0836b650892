#include "src/analysis/constants.h"

#include <algorithm>

#include "runtime/element_bits.h"

namespace runir::analysis {
namespace {

bool HasConstant(const ir::Op& op, bool (*test)(const ir::Elements&)) {
  return std::ranges::any_of(op.attributes, [test](const ir::NamedAttribute& attribute) {
    return attribute.value.is(ir::AttributeKind::kElements) && test(attribute.value.AsElements());
  });
}

void AddIntegers(const ir::AffineExpr& expression, std::vector<int64_t>& integers) {
  if (expression.kind == ir::AffineExpr::Kind::kConstant) integers.push_back(expression.value);
  for (const ir::AffineExpr* side : {expression.lhs, expression.rhs}) {
    if (side != nullptr) AddIntegers(*side, integers);
  }
}

}  // namespace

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

std::vector<int64_t> IntegersIn(ir::Attribute attribute) {
  if (attribute.is(ir::AttributeKind::kInteger)) return {attribute.AsInt()};
  if (attribute.is(ir::AttributeKind::kIntArray)) return attribute.AsInts();
  std::vector<int64_t> integers;
  if (attribute.is(ir::AttributeKind::kArray)) {
    for (const ir::Attribute item : attribute.AsArray()) {
      if (item.is(ir::AttributeKind::kInteger)) integers.push_back(item.AsInt());
    }
  } else if (attribute.is(ir::AttributeKind::kAffineMap)) {
    for (const ir::AffineExpr* result : attribute.AsAffineMap().results) {
      AddIntegers(*result, integers);
    }
  }
  return integers;
}

bool LacksData(const ir::Op& op) {
  return HasConstant(op, [](const ir::Elements& elements) { return elements.data == nullptr; });
}

bool NamesResource(const ir::Op& op) {
  return HasConstant(op, [](const ir::Elements& elements) { return !elements.key.empty(); });
}

const ir::Elements* ElementsWithoutData(const ir::Op& op) {
  for (const ir::NamedAttribute& entry : op.attributes) {
    if (!entry.value.is(ir::AttributeKind::kElements)) continue;
    const ir::Elements& elements = entry.value.AsElements();
    if (!elements.data && elements.type.scalar() && elements.type.has_static_shape()) {
      return &elements;
    }
  }
  return nullptr;
}

}  // namespace runir::analysis
