// Questions about a module's graph.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runir/diff.h"
#include "runir/program.h"
#include "src/ir/module.h"

namespace runir::tools {

using ValueList = std::vector<const ir::Value*>;

// Searches the text without paging in its weights.
bool Mentions(const Document& document, std::string_view word, int64_t from = 0);

const ir::Function& GraphOf(const Program& program, const Function& function);

// The value that "%N" names in `function`, or that "@f:%N" names. Throws an Error if there is
// none, if there are several, or if it is in the body of a linalg op.
const ir::Value& FindValue(const ir::Module& module, const ir::Function& function,
                           std::string_view name);

// The op that gives a value, or whose region it is an argument of.
const ir::Op& OwnerOf(const ir::Value& value);
// The function that an op is in. Null for an op in an initializer, or in none.
const ir::Function* FunctionAround(const ir::Module& module, const ir::Op& op);
// Whether the op is directly in the body of a function.
bool IsTopLevel(const ir::Op& op);
bool IsWithin(const ir::Op& op, const ir::Op& outer);

// Null unless the op calls a function that the module defines.
const ir::Function* CalleeOf(const ir::Module& module, const ir::Op& op);
// `function`, and all that it can call.
std::vector<const ir::Function*> FunctionsReached(const ir::Module& module,
                                                  const ir::Function& function);

// An op's operands, then the values from outside that its regions use. None repeats.
ValueList Uses(const ir::Op& op);
// The same, less those of which only the shape matters.
ValueList DataUses(const ir::Op& op);

// Whether the op does arithmetic of its own, rather than only holding or moving elements.
bool Computes(const ir::Op& op);

// Whether the op holds a constant that the text gives no data for.
bool LacksData(const ir::Op& op);
// Whether it holds one that refers to a resource or a parameter by name.
bool NamesResource(const ir::Op& op);

OpPlace PlaceOf(const ir::Module& module, const ir::Op& op, const ir::Value* value = nullptr);

// Such as "%5 (linalg.generic, log.txt:120)".
std::string Describe(const OpPlace& place);

}  // namespace runir::tools
