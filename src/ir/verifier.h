#pragma once

#include <string_view>

#include "src/ir/module.h"

namespace runir::ir {

// Whether ops of this canonical name end a block.
bool IsTerminator(std::string_view op_name);

// Checks the structure that every walker of the graph relies on: dominance, terminators, the
// arguments of blocks, and the types that branches, yields, returns and calls pass on. What depends
// on an op's meaning or on shapes is checked where the op is evaluated. Throws a located error.
void Verify(const Module& module);

}  // namespace runir::ir
