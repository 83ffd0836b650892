#pragma once

#include "src/analysis/module_facts.h"

namespace runir::analysis {

// What can decide whether an op fails: its operands, theirs in turn, and the bounds and conditions
// of the ops around them.
struct Causes {
  const ir::Op* op = nullptr;
  ValueList values;  // The nearest first.
  // The trail ended in memory, a call or a branch, so any argument may be a cause too.
  bool is_partial = false;

  bool MayInclude(const ir::Value* argument) const;
};

// Of the op whose name is at `offset`, in a call of `function`. Partial if there is no such op.
Causes FindCauses(const ModuleFacts& facts, const ir::Function& function, int64_t offset);

}  // namespace runir::analysis
