#include "src/analysis/causes.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/graph.h"

namespace runir::analysis {

bool Causes::MayInclude(const ir::Value* argument) const {
  return is_partial || std::ranges::count(values, argument) > 0;
}

Causes FindCauses(const ModuleFacts& facts, const ir::Function& function, int64_t offset) {
  Causes causes;
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    if (op.offset == offset && causes.op == nullptr) causes.op = &op;
  });
  causes.is_partial = causes.op == nullptr || causes.op == function.op ||
                      !IsWithin(*causes.op, *function.op) || function.body->blocks.size() > 1;
  absl::flat_hash_set<const ir::Op*> seen_ops;
  absl::flat_hash_set<const ir::Value*> seen_values;
  const auto add = [&](const ir::Op* op) {
    for (; op != nullptr && !op->is_function() && seen_ops.insert(op).second;
         op = op->parent_op()) {
      causes.is_partial |= facts.UsesGlobal(*op);
      for (const ir::Value* value : Uses(*op)) {
        if (seen_values.insert(value).second) causes.values.push_back(value);
      }
    }
  };
  add(causes.op);
  for (size_t next = 0; next < causes.values.size(); ++next) {
    const ir::Value* value = causes.values[next];
    causes.is_partial |= IsBuffer(value);
    add(&OwnerOf(*value));
  }
  return causes;
}

}  // namespace runir::analysis
