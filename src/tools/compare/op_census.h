// What the ops that a function computes with say about its results, without running it.
#pragma once

#include <string_view>

#include "runir/function.h"

namespace runir::tools {

// For where rounding cannot be measured: the share that suits the coarsest float type in which the
// function computes.
double AssumedShare(const Function& function);

// Whether a function such as tanh or GELU, which `earlier` computes, is gone, as after a lowering.
bool ReplacesFunctions(const Function& earlier, const Function& later);

// Whether they name the same ways to round, such as toward zero.
bool HaveSameRoundingModes(const Function& a, const Function& b);

// Whether some op makes an integer overflow poison, by flags that include `flag`.
bool AssumesNoOverflow(const Function& function, std::string_view flag);

}  // namespace runir::tools
