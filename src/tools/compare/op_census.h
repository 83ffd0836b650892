// What the ops that a function computes with say about its results, without running it.
#pragma once

#include <string_view>

#include "runir/function.h"
#include "src/analysis/module_facts.h"

namespace runir::tools {

// For where rounding cannot be measured: the share that suits the coarsest float type in which the
// function computes.
double AssumedShare(const Function& function);

// Whether it is a function of floats, such as tanh or GELU, that a lowering may approximate.
bool IsApproximable(const analysis::ModuleFacts& facts, const ir::Op& op);

// Whether such a function, which `earlier` computes, is gone, as after a lowering.
bool ReplacesFunctions(const Function& earlier, const Function& later);

// Whether they name the same ways to round, such as toward zero.
bool HaveSameRoundingModes(const Function& a, const Function& b);

// Whether some op makes an integer overflow poison, by flags that include `flag`.
bool AssumesNoOverflow(const Function& function, std::string_view flag);

}  // namespace runir::tools
