// Between what the user sees and the graph: finding a value by its name, and showing an op.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runir/diff.h"
#include "runir/program.h"
#include "src/analysis/module_facts.h"

namespace runir::tools {

using ir::ValueList;
using OpList = std::vector<const ir::Op*>;

// Searches the text without paging in its weights.
bool Mentions(const Document& document, std::string_view word,
              ir::TextRange range = {0, INT64_MAX});

const ir::Function& GraphOf(const Program& program, const Function& function);

// The value that "%N" names in `function`, or that "@f:%N" names. Throws an Error if there is
// none, if there are several, or if it is in the body of a linalg op.
const ir::Value& FindValue(const analysis::ModuleFacts& facts, const ir::Function& function,
                           std::string_view name);

OpPlace PlaceOf(const ir::Module& module, const ir::Op& op, const ir::Value* value = nullptr);

// Such as "%5 (linalg.generic, log.txt:120)".
std::string Describe(const OpPlace& place);

}  // namespace runir::tools
