// Small questions about ops and values.
#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/module_facts.h"

namespace runir::analysis {

// Whether ops can write into the value: a memref, a !torch.tensor or a dispatch's tensor.
bool IsBuffer(const ir::Value* value);

// The op that gives a value, or whose region it is an argument of.
const ir::Op& OwnerOf(const ir::Value& value);
bool IsWithin(const ir::Op& op, const ir::Op& outer);
// Whether the op is directly in the body of a function.
bool IsTopLevel(const ir::Op& op);
// Whether the op, or one around it, maps elements. What its body defines are then single elements.
bool IsOrIsInElementMap(const ModuleFacts& facts, const ir::Op* op);

// The function that an op is in. Null for an op in an initializer, or in none.
const ir::Function* FunctionAround(const ir::Module& module, const ir::Op& op);
// The name of the outermost executable that an op is in. Empty if there is none.
std::string_view ExecutableAround(const ir::Op& op);
// `function`, and all that it can call or dispatch.
std::vector<const ir::Function*> FunctionsReached(const ModuleFacts& facts,
                                                  const ir::Function& function);

// The globals that some op reads, and that no initializer stores to.
absl::flat_hash_set<const ir::Op*> GlobalsReadUnset(const ModuleFacts& facts);

// Whether it is private, and no op of the module can see what is stored in it.
bool IsNeverRead(const ModuleFacts& facts, const ir::Op& global);

// An op's operands, then the values from outside that its regions use. None repeats.
ValueList Uses(const ir::Op& op);
// The same, less those of which only the shape matters.
ValueList DataUses(const ModuleFacts& facts, const ir::Op& op);

// Whether the op computes or rounds elements itself, rather than only holding or moving them.
bool Computes(const ModuleFacts& facts, const ir::Op& op);

}  // namespace runir::analysis
