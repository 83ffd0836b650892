// Which functions of a dump `diff` runs.
#pragma once

#include <vector>

#include "src/analysis/module_facts.h"

namespace runir::tools {

using FunctionList = std::vector<const ir::Function*>;

// The public functions of the outermost module that has any functions, or else those that no other
// calls.
FunctionList EntryPoints(const analysis::ModuleFacts& facts);

// The function that `function` does nothing but call, as an ABI stub does. Else null.
const ir::Function* WrappedBy(const analysis::ModuleFacts& facts, const ir::Function& function);

// Whether some of what `function` runs lies in that stretch of the text. A dump of one function is
// laid over earlier dumps, and running those again would say nothing about it.
bool RunsTextIn(const analysis::ModuleFacts& facts, const ir::Function& function,
                ir::TextRange range);

}  // namespace runir::tools
