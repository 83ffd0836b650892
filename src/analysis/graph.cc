#include "src/analysis/graph.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/lower/declared.h"

namespace runir::analysis {
namespace {

ValueList CollectUses(const ir::Op& op,
                      absl::FunctionRef<bool(const ir::Op& user, size_t operand)> counts) {
  ValueList uses;
  absl::flat_hash_set<const ir::Value*> seen;
  ir::Walk(op, [&](const ir::Op& user) {
    for (size_t index = 0; index < user.operands.size(); ++index) {
      const ir::Value* value = user.operands[index];
      if (IsWithin(OwnerOf(*value), op) || !counts(user, index)) continue;
      if (seen.insert(value).second) uses.push_back(value);
    }
  });
  return uses;
}

}  // namespace

bool IsBuffer(const ir::Value* value) {
  return lower::Declared::Of(value->type).kind == lower::Value::Kind::kMemRef;
}

const ir::Op& OwnerOf(const ir::Value& value) {
  return value.op != nullptr ? *value.op : *value.block->parent->parent;
}

bool IsWithin(const ir::Op& op, const ir::Op& outer) {
  const ir::Op* around = &op;
  while (around != nullptr && around != &outer) around = around->parent_op();
  return around != nullptr;
}

bool IsTopLevel(const ir::Op& op) {
  return op.parent_op() != nullptr && op.parent_op()->is_function();
}

bool IsOrIsInElementMap(const ModuleFacts& facts, const ir::Op* op) {
  while (op != nullptr && !facts.MapsElements(*op)) op = op->parent_op();
  return op != nullptr;
}

const ir::Function* FunctionAround(const ir::Module& module, const ir::Op& op) {
  const ir::Op* outer = &op;
  while (outer != nullptr && !outer->is_function()) outer = outer->parent_op();
  const auto found = std::ranges::find(module.functions(), outer, &ir::Function::op);
  return found == module.functions().end() ? nullptr : &*found;
}

std::string_view ExecutableAround(const ir::Op& op) {
  std::string_view name;
  for (const ir::Op* outer = &op; outer != nullptr; outer = outer->parent_op()) {
    if (ir::IsExecutable(*outer)) name = outer->symbol();
  }
  return name;
}

std::vector<const ir::Function*> FunctionsReached(const ModuleFacts& facts,
                                                  const ir::Function& function) {
  std::vector<const ir::Function*> reached = {&function};
  absl::flat_hash_set<const ir::Function*> seen = {&function};
  for (size_t next = 0; next < reached.size(); ++next) {
    ir::Walk(*reached[next]->op, [&](const ir::Op& op) {
      for (const ir::Function* used : facts.FunctionsUsedBy(op)) {
        if (seen.insert(used).second) reached.push_back(used);
      }
    });
  }
  return reached;
}

absl::flat_hash_set<const ir::Op*> GlobalsReadUnset(const ModuleFacts& facts) {
  absl::flat_hash_set<const ir::Op*> globals;
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    if (facts.UsesGlobal(op) && !facts.Of(op).stores_global)
      globals.insert(facts.GlobalNamedBy(op));
  });
  for (const ir::Function& initializer : facts.module().initializers()) {
    for (const ir::Function* function : FunctionsReached(facts, initializer)) {
      ir::Walk(*function->op, [&](const ir::Op& op) {
        if (facts.Of(op).stores_global) globals.erase(facts.GlobalNamedBy(op));
      });
    }
  }
  return globals;
}

bool IsNeverRead(const ModuleFacts& facts, const ir::Op& global) {
  const ir::Attribute visibility = global.Find("sym_visibility");
  if (!visibility.is(ir::AttributeKind::kString) || visibility.AsString() != "private")
    return false;
  absl::flat_hash_set<const ir::Value*> loaded;
  bool is_read = false;
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    if (facts.GlobalNamedBy(op) == &global) loaded.insert(op.results.begin(), op.results.end());
    is_read = is_read || op.is_guessed;
    for (size_t index = 0; index < op.operands.size(); ++index) {
      if (!loaded.contains(op.operands[index])) continue;
      const OpFacts own = facts.Of(op);
      const bool only_writes =
          IsBuffer(op.operands[index]) && MayWrite(op, own, index) && op.results.empty() &&
          (CopiesFirstInput(own.role) ? index > 0 : own.unread.contains(index));
      is_read = is_read || !only_writes;
    }
  });
  return !is_read;
}

ValueList Uses(const ir::Op& op) {
  return CollectUses(op, [](const ir::Op&, size_t) { return true; });
}

ValueList DataUses(const ModuleFacts& facts, const ir::Op& op) {
  return CollectUses(op, [&](const ir::Op& user, size_t operand) {
    return facts.MapsElements(user) ? user.body().arguments[operand]->use_count > 0
                                    : !facts.Of(user).unread.contains(operand);
  });
}

bool Computes(const ModuleFacts& facts, const ir::Op& op) {
  if (op.operands.empty() || facts.MapsElements(op)) return false;
  const OpFacts own = facts.Of(op);
  return own.accumulates || own.role == Role::kCompute || own.role == Role::kConvert ||
         own.role >= Role::kCompare;
}

}  // namespace runir::analysis
