// Makes functions of ops that lack a function's start or its end.
#pragma once

#include <span>
#include <string_view>

#include "parser/op_parser.h"
#include "src/ir/op.h"

namespace runir::parser {

// The values that are still undefined become its arguments. Its results are those of a final
// terminator, or else the unused values.
const ir::Op* MakeFragment(OpParser& parser, std::string_view name,
                           std::span<const ir::Op* const> ops);

// Makes a function whose text stops early return its unused values. False if it lacked only its
// closing brace.
bool CloseCutFunction(OpParser& parser, OpDraft& function);

}  // namespace runir::parser
