#pragma once

#include "src/ir/module.h"

namespace runir::ir {

// Throws a located error unless every value in `function` is defined on all paths to its uses.
void VerifyDominance(const Function& function);

}  // namespace runir::ir
