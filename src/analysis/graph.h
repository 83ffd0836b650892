// Small questions about ops and values.
#pragma once

#include "src/analysis/module_facts.h"

namespace runir::analysis {

// Whether ops can write into the value: a memref, a !torch.tensor or a dispatch's tensor.
bool IsBuffer(const ir::Value* value);

// The op that gives a value, or whose region it is an argument of.
const ir::Op& OwnerOf(const ir::Value& value);
bool IsWithin(const ir::Op& op, const ir::Op& outer);

}  // namespace runir::analysis
