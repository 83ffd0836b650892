// What the ops that a function computes with say about its results, without running it.
#pragma once

#include <string_view>

#include "runir/function.h"
#include "src/tools/graph.h"

namespace runir::tools {

// Those of the function, and of all that it calls.
OpList OpsOf(const Function& function);

// Whether it has several results, and each depends only on the values that lead to it. Effects and
// branches would let other ops bear on it.
bool HasSeparateResults(const Function& function);
// The ops that lead to one of those.
OpList OpsBehind(const Function& function, int result);

// For where rounding cannot be measured: the share that suits the coarsest float type in which the
// function computes.
double AssumedShare(const Function& function);

// Whether it is a function of floats, such as tanh or GELU, that a lowering may approximate.
bool IsApproximable(const analysis::ModuleFacts& facts, const ir::Op& op);

// Whether they name the same ways to round, such as toward zero.
bool HaveSameRoundingModes(const Function& a, const Function& b);

// Whether some op makes an integer overflow poison, by flags that include `flag`.
bool AssumesNoOverflow(const Function& function, std::string_view flag);

}  // namespace runir::tools
