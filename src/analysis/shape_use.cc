#include "src/analysis/shape_use.h"

#include <algorithm>

#include "src/lower/declared.h"

namespace runir::analysis {
namespace {

bool IsInteger(ir::Type type) {
  if (type.is(ir::TypeKind::kTorch) && !type.parameters().empty()) {
    return std::ranges::all_of(type.parameters(), IsInteger);
  }
  if (type.name() == "torch.number") return true;
  const std::optional<ElementType> element = lower::Declared::Of(type).element;
  return element && element->is_integer();
}

// Whether that operand gives an extent, an offset or an axis.
bool IsShapeOperand(const ir::Op& op, const OpFacts& facts, size_t index) {
  const ir::Type type = op.operands[index]->type;
  if (!facts.shapes.empty()) return facts.shapes.contains(index);
  if (type.scalar() != kIndex && !type.is(ir::TypeKind::kTorch)) return false;
  if (type.is_shaped() || !IsInteger(type) || facts.addresses) return false;
  if (type.name() == "torch.list" && type.parameters()[0].is_shaped()) return false;
  return std::ranges::any_of(op.results, [](const ir::Value* v) { return v->type.is_shaped(); });
}

// The operands that a block's argument may come from.
ir::ValueSpan SourcesOfArgument(const ModuleFacts& facts, const ir::Value& argument) {
  const ir::Op* owner = argument.block->parent->parent;
  if (owner == nullptr) return {};
  if (const OpFacts own = facts.Of(*owner); own.bindings != nullptr) {
    const ir::ValueSpan passed = PassedBy(*owner, own);
    return argument.index < passed.size() ? passed.subspan(argument.index, 1) : ir::ValueSpan();
  }
  const bool by_position = owner->operands.size() == argument.block->arguments.size();
  return by_position ? owner->operands.subspan(argument.index, 1) : owner->operands;
}

}  // namespace

absl::flat_hash_set<const ir::Value*> FindShapeSources(const ModuleFacts& facts) {
  absl::flat_hash_set<const ir::Value*> found;
  ValueList pending;
  const auto add = [&](ir::ValueSpan values) {
    for (const ir::Value* value : values) {
      if (IsInteger(value->type) && found.insert(value).second) pending.push_back(value);
    }
  };
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    const OpFacts own = facts.Of(op);
    for (size_t i = 0; i < op.operands.size(); ++i) {
      if (IsShapeOperand(op, own, i)) add(op.operands.subspan(i, 1));
    }
  });
  while (!pending.empty()) {
    const ir::Value* value = pending.back();
    pending.pop_back();
    if (value->op == nullptr) {
      add(SourcesOfArgument(facts, *value));
      continue;
    }
    add(facts.Of(*value->op).measures && !value->op->operands.empty()
            ? value->op->operands.subspan(1)
            : value->op->operands);
    for (const ir::Region* region : value->op->regions) {
      for (const ir::Block* block : region->blocks) {
        if (!block->ops.empty()) add(block->ops.back()->operands);
      }
    }
  }
  return found;
}

}  // namespace runir::analysis
